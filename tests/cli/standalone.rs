//! `explain --standalone`: the file runs with its language's own tools, and prints the same answer.

use std::process::Command;

use crate::support::{Folder, finish, lacks, toolchain};

/// What the standalone file of each source prints for the input, without white space.
#[track_caller]
fn all_print(input: &str, printed: &[&str], sources: &[(&str, &str)]) {
    let answer = if input.starts_with("[\"Sum") { "[null,0,0]" } else { "0" };
    all_print_on((input, answer), printed, sources);
}

#[track_caller]
fn all_print_on(case: (&str, &str), printed: &[&str], sources: &[(&str, &str)]) {
    let folder = Folder::problem("", &[case]);
    for (extension, source) in sources {
        if lacks(&[toolchain(extension)]) {
            continue;
        }
        let (mine, alone) = (format!("mine.{extension}"), format!("Alone.{extension}"));
        folder.write(&mine, source);
        folder.judge(&["explain", &mine, "1", "--standalone", &alone]).exits(0);
        let command = match *extension {
            "py" => "python3 Alone.py",
            "js" => "node Alone.js",
            "ts" => "cp Alone.ts alone.js && node alone.js",
            "go" => "go run Alone.go",
            "rb" => "ruby Alone.rb",
            "kt" => "kotlinc -nowarn Alone.kt -include-runtime -d alone.jar && java -jar alone.jar",
            "java" => "java Alone.java",
            "cpp" => "g++ -std=c++17 Alone.cpp -o alone && ./alone",
            _ => "rustc --edition 2021 -Awarnings Alone.rs -o alone && ./alone",
        };
        let mut shell = Command::new("sh");
        shell.current_dir(&folder).env("LC_ALL", "C").args(["-c", command]);
        let run = finish(shell, "").exits(0);
        let output = String::from_iter(run.stdout.split_whitespace());
        assert!(printed.contains(&output.as_str()), "{output}\n{}", folder.read(&alone));
    }
}

#[test]
fn a_function_gets_its_values_whatever_they_hold() {
    #[rustfmt::skip]
    all_print("[[\"a\\\"\\\\\",\"*/\"],[]]\n5000000000", &["[3,5000000000]"], &[
        ("py", "def solution(a, n):\n    return [len(a[0][0]), n]"),
        ("js", "function solution(a, n) { return [a[0][0].length, n] }"),
        ("java", "class Solution { long[] solution(java.util.List<java.util.List<String>> a, long n) { return new long[] {a.get(0).get(0).length(), n}; } }"),
        ("cpp", "#include <string>\n#include <vector>\nusing namespace std;\nvector<long> solution(const vector<vector<string>> &a, long n) { return {(long)a[0][0].size(), n}; }"),
        ("ts", "function solution(a: string[][], n: number): number[] { return [a[0][0].length, n] }"),
        ("go", "func solution(a [][]string, n int64) []int64 { return []int64{int64(len(a[0][0])), n} }"),
        ("kt", "class Solution { fun solution(a: Array<List<String>>, n: Long) = longArrayOf(a[0][0].length.toLong(), n) }"),
        ("rs", "fn solution(a: &Vec<Vec<String>>, n: i64) -> Vec<i64> { vec![a[0][0].len() as i64, n] }"),
    ]);
}

#[test]
fn a_text_keeps_every_character() {
    #[rustfmt::skip]
    all_print("\"한\\u0000x\"", &["[3]"], &[
        ("py", "list = 1\ndef solution(s):\n    return [len(s)]"),
        ("java", "class Solution { int[] solution(String s) { return new int[] {s.length()}; } }"),
        ("cpp", "vector<int> solution(string s) { return {(int)s.size() - 2}; }"),
    ]);
}

#[test]
fn a_tree_is_built_and_printed() {
    #[rustfmt::skip]
    all_print("[1,null,2,3]", &["[2,3]", "2"], &[
        ("py", "class Solution:\n    def f(self, root: Optional[TreeNode]) -> TreeNode:\n        return root.right"),
        ("js", "/** @param {TreeNode} root\n @return {TreeNode} */\nvar f = function(root) { return root.right }"),
        ("java", "class Solution { public TreeNode f(TreeNode root) { return root.right; } }"),
        ("cpp", "class Solution { public: TreeNode* f(TreeNode* root) { return root->right; } };"),
        ("go", "func f(root *TreeNode) *TreeNode { return root.Right }"),
        ("kt", "class Solution { fun f(root: TreeNode?): TreeNode? = root!!.right }"),
        ("rs", "impl Solution { pub fn f(root: Option<Rc<RefCell<TreeNode>>>) -> i32 { root.unwrap().borrow().right.as_ref().unwrap().borrow().val } }"),
    ]);
}

#[test]
fn the_calls_on_an_object_are_made_in_turn() {
    #[rustfmt::skip]
    all_print("[\"Sum\",\"add\",\"add\"]\n[[1],[2],[3]]", &["36"], &[
        ("py", "class Sum:\n    def __init__(self, n): self.n = n\n    def add(self, k) -> int:\n        self.n += k\n        return self.n"),
        ("js", "class Sum { constructor(n) { this.n = n } add(k) { return this.n += k } }"),
        ("java", "class Sum { int n; Sum(int n) { this.n = n; } public int add(int k) { return n += k; } }"),
        ("cpp", "class Sum { int n; public: Sum(int n) : n(n) {} int add(int k) { return n += k; } };"),
        ("go", "type Sum struct{ n int }\nfunc Constructor(n int) Sum { return Sum{n} }\nfunc (s *Sum) Add(k int) int { s.n += k; return s.n }"),
        ("rs", "struct Sum(i32);\nimpl Sum { fn new(n: i32) -> Self { Sum(n) } fn add(&mut self, k: i32) -> i32 { self.0 += k; self.0 } }"),
    ]);
}

#[test]
fn a_decoder_is_called_on_the_object_that_encoded() {
    #[rustfmt::skip]
    all_print_on(("\"url\"", "\"url\""), &["\"url\""], &[
        ("py", "class Codec:\n    def encode(self, result):\n        self.kept = result\n        return ''\n    def decode(self, s):\n        return self.kept"),
        ("js", "class Codec { encode(result) { this.kept = result; return '' } decode(s) { return this.kept } }"),
        ("java", "class Codec { String kept; public String encode(String result) { kept = result; return \"\"; } public String decode(String s) { return kept; } }"),
        ("cpp", "class Solution { string kept; public: string encode(string result) { kept = result; return \"\"; } string decode(string s) { return kept; } };"),
    ]);
}

#[test]
fn a_program_finds_the_input_on_stdin() {
    #[rustfmt::skip]
    all_print("a\"b 2", &["a\"b2"], &[
        ("py", "print(open(0).read())"),
        ("js", "console.log(require('fs').readFileSync('/dev/stdin', 'utf8'))"),
        ("java", "public class Main { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextLine()); } }"),
        ("cpp", "#include <iostream>\nint read;\nint main() { std::cout << std::cin.rdbuf(); }"),
        ("go", "package main\nimport (\"io\"; \"os\")\nvar in = os.Stdin\nfunc main() { io.Copy(os.Stdout, in) }"),
        ("kt", "val input = System.`in`.bufferedReader()\nfun main() = println(input.readLine())"),
        ("rb", "puts STDIN.read"),
        ("rs", "fn main() { print!(\"{}\", std::io::read_to_string(std::io::stdin()).unwrap()) }"),
    ]);
}

#[test]
fn a_file_of_the_users_is_never_replaced() {
    if lacks(&["python3"]) {
        return;
    }
    let folder = Folder::problem("", &[("1", "2")]).with("mine.py", "print(input())");
    folder.judge(&["explain", "mine.py", "--standalone", "mine.py"]).exits(2).says("it exists");
    assert_eq!(folder.read("mine.py"), "print(input())");
    for _ in 0..2 {
        folder
            .judge(&["explain", "mine.py", "--standalone", "alone.py"])
            .exits(0)
            .says("Wrote alone.py");
    }
}
