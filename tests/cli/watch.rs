//! `judge run --watch`.

use std::fs;

use crate::background::Background;
use crate::support::{Folder, eventually, lacks};

/// Saves as many editors do.
fn save_by_renaming(folder: &Folder, name: &str, contents: &str) {
    folder.write(".draft", contents);
    fs::rename(folder.path(".draft"), folder.path(name)).unwrap();
}

#[test]
fn runs_again_on_each_save_and_survives_errors() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = Folder::problem("", &[("1", "right")]);
    let elsewhere = Folder::empty().with("mine.py", "print('first')");
    let path = elsewhere.path("mine.py");
    let mut judge = Background::start(&folder, &["run", path.to_str().unwrap(), "--watch"]);
    judge.wait_for("got      first");
    elsewhere.write("mine.py", "print(");
    judge.wait_for("SyntaxError");
    for answer in ["second", "third"] {
        save_by_renaming(&elsewhere, "mine.py", &format!("print('{answer}')"));
        judge.wait_for(&format!("got      {answer}"));
    }
    folder.write("judge.toml", "time_limt = '1s'");
    judge.wait_for("time_limit");
    folder.write("judge.toml", "");
    folder.write("cases/new/2.in", "2");
    folder.write("cases/new/2.out", "third");
    folder.write("cases/1.out", "third");
    judge.wait_for("Passed every case");
    assert_eq!(judge.interrupt(), Some(130));
}

#[test]
fn a_save_cancels_the_run_in_progress() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = Folder::problem("time_limit = '600s'", &[("1", "1")]).with("mine.py", "print(0)");
    let judge = Background::start(&folder, &["run", "mine.py", "--watch"]);
    judge.wait_for("Watching");
    save_by_renaming(&folder, "mine.py", "import time\ntime.sleep(900)");
    judge.wait_for("Changed: mine.py");
    std::thread::sleep(std::time::Duration::from_millis(500));
    save_by_renaming(&folder, "mine.py", "print(1)");
    judge.wait_for("Passed every case");
    assert!(!judge.stdout().contains("TLE") && !judge.stderr().contains("error"));
}

#[test]
fn the_last_failing_cases_go_first_and_clutter_starts_no_run() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = Folder::problem("", &[("1", "1"), ("2", "2"), ("3", "wrong")])
        .with("solutions/mine.py", "print(input())");
    let judge = Background::start(&folder, &["run", "--watch", "-j", "1", "--format", "junit"]);
    judge.wait_for("Watching");
    for clutter in ["solutions/.mine.py.swp", "solutions/mine.py~", "results.log"] {
        folder.write(clutter, "");
        std::thread::sleep(std::time::Duration::from_millis(150));
    }
    assert!(!judge.stderr().contains("Changed"));

    save_by_renaming(&folder, "solutions/mine.py", "import time\nprint('at', time.monotonic_ns())");
    let times = || -> Vec<u64> {
        let stdout = judge.stdout();
        let times = stdout.lines().filter_map(|line| line.strip_prefix("got      at "));
        times.filter_map(|time| time.parse().ok()).collect()
    };
    eventually("every case has failed", || times().len() >= 3);
    let times = times();
    assert!(times[2] < times[0] && times[0] < times[1], "{times:?}");
}
