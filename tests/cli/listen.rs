//! `judge import --listen`. Each test posts only to the judge that it started, on a free port.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::{Value, json};

use crate::background::Background;
use crate::support::Folder;

const EXTENSION: &str = "Origin: chrome-extension://abc\r\nContent-Type: text/plain\r\n";

fn listen(folder: &Folder, format: &str) -> (Background, SocketAddr) {
    let judge =
        Background::start(folder, &["import", "--listen", "--port", "0", "--format", format]);
    judge.wait_for("Ctrl-C stops");
    let address = judge.stderr().split(' ').nth(2).unwrap().trim_end_matches('.').parse().unwrap();
    (judge, address)
}

/// The status code of the reply.
fn send(address: SocketAddr, request: &str) -> u16 {
    let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_string(&mut reply).unwrap();
    reply.split(' ').nth(1).unwrap().parse().unwrap()
}

fn post(address: SocketAddr, headers: &str, body: &Value) -> u16 {
    let length = body.to_string().len();
    send(address, &format!("POST / HTTP/1.1\r\n{headers}Content-Length: {length}\r\n\r\n{body}"))
}

fn task(name: &str, url: &str) -> Value {
    json!({
        "name": name, "group": "Round 1", "url": url, "interactive": false,
        "timeLimit": 1500, "memoryLimit": 64, "testType": "single",
        "input": { "type": "stdin" }, "output": { "type": "stdout" },
        "tests": [{ "input": "1\n", "output": "2\n" }, { "input": "4\r\n", "output": "8" }],
        "batch": { "id": "1", "size": 3 },
    })
}

fn entries(folder: &Folder, name: &str) -> Vec<String> {
    let entries = folder.path(name).read_dir().unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_contest_becomes_folders_that_can_be_judged() {
    let folder = Folder::empty().with("mine.rs", "pub fn solution(n: i32) -> i32 { 2 * n }");
    let (mut judge, address) = listen(&folder, "json");
    assert!(address.ip().is_loopback());
    let _idle = TcpStream::connect(address).unwrap();
    std::thread::scope(|scope| {
        for (name, url) in [("A. Twice", "a"), ("A. Twice", "other"), ("B. 로봇", "b")] {
            scope.spawn(move || assert_eq!(post(address, EXTENSION, &task(name, url)), 200));
        }
    });
    assert_eq!(entries(&folder, "."), ["a-twice", "a-twice-2", "b-로봇", "mine.rs"]);
    assert_eq!(folder.read("b-로봇/cases/sample/2.out"), "8\n");
    folder.judge(&["-C", "a-twice", "run", "mine.rs"]).exits(0).says("2 cases").says("1.5s, 64");

    let edited = folder.read("b-로봇/judge.toml").replace("1500ms", "9s");
    folder.write("b-로봇/judge.toml", &edited);
    assert_eq!(post(address, "", &task("B. 로봇", "b")), 200);
    assert_eq!(folder.read("b-로봇/judge.toml"), edited);

    assert_eq!(judge.interrupt(), Some(130));
    let json: Value = serde_json::from_str(&judge.stdout()).unwrap();
    assert_eq!(json["problems"][3]["present"], json!(["sample/1", "sample/2"]));
}

#[test]
fn a_name_stays_a_name() {
    let folder = Folder::empty().with("taken/notes.txt", "mine");
    let (judge, address) = listen(&folder, "text");
    let long = "가".repeat(300);
    for name in ["../up", "/", "taken", "x\ncompare = 1\n\x1b[2J", &long] {
        let mut task = task(name, "\nchecker = 'x'");
        task["timeLimit"] = if name == "/" { json!(null) } else { json!(-1) };
        assert_eq!(post(address, EXTENSION, &task), 200);
    }
    let names = ["problem", "taken", "taken-2", "up", "x-compare-1-2j", &"가".repeat(48)];
    assert_eq!(entries(&folder, "."), names);
    assert_eq!(entries(&folder, "taken"), ["notes.txt"]);
    folder.judge(&["-C", "x-compare-1-2j", "run"]).exits(2).says("no solutions");
    assert!(judge.stdout().contains("judge -C up run") && !judge.stdout().contains('\x1b'));
}

#[test]
fn other_requests_are_refused() {
    let folder = Folder::empty();
    let (judge, address) = listen(&folder, "text");
    for page in ["Origin: https://example.com", "Origin: null", "Referer: http://example.com/"] {
        assert_eq!(post(address, &format!("{page}\r\n"), &task("A", "a")), 403);
    }
    assert_eq!(post(address, EXTENSION, &json!({ "name": "A" })), 400);
    for (request, status) in [
        ("GET / HTTP/1.1\r\n\r\n", 405),
        ("POST / HTTP/1.1\r\n\r\n", 411),
        ("POST / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n", 413),
        ("POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{", 408),
        (&format!("POST / HTTP/1.1\r\nLong: {}", "x".repeat(50_000)), 400),
    ] {
        assert_eq!(send(address, request), status);
    }
    assert!(entries(&folder, ".").is_empty());
    judge.wait_for("the web page \"https://example.com\"");
    assert_eq!(post(address, "Origin: moz-extension://abc\r\n", &task("A", "a")), 200);

    let port = address.port().to_string();
    folder.judge(&["import", "--listen", "--port", &port]).exits(2).says("--port");
}
