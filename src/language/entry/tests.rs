use super::super::built_in;
use super::*;

/// On cases of one argument: the entry's path for a function, else "program" or "error".
fn detected(language: &str, text: &str) -> String {
    match choose(&(built_in(language).unwrap().outline)(text), None, None, Arguments::Count(1)) {
        Ok((Style::Function, Some(entry))) => [entry.classes, vec![entry.name]].concat().join("."),
        Ok(_) => "program".to_owned(),
        Err(_) => "error".to_owned(),
    }
}

#[test]
fn python() {
    for (text, expected) in [
        ("def solution(b):\n    return 1\nprint(solution(['input()']))", "solution"),
        (
            "import sys\ninput = sys.stdin.readline\ndef solution(b): return 1\nprint(solution(1))",
            "solution",
        ),
        (
            "import sys\nread = sys.stdin.readline\ndef solution(b): return 1\nprint(solution(read()))",
            "program",
        ),
        ("def solution(b): return 1\nprint(solution(input()))", "program"),
        ("def solution():\n    print(1)\nsolution()", "program"),
        ("def solution(input):\n    return input[0]\nprint(solution([1]))", "solution"),
        (
            "class Solution:\n  def dfs(self, a): pass\n  def twoSum(self, a):\n    def f(x): pass\n    self.dfs(a)",
            "Solution.twoSum",
        ),
        ("class Solution:\n  def a(self, x): pass\n  def b(self, x): pass", "error"),
        ("class Solution:\n  def f(self, head: Optional[ListNode]): pass", "error"),
        ("def fib(n): return n\ndef test(): print(fib(10))\ntest()", "fib"),
        ("def pair(a, b): return a\nprint(pair(1, 2))", "program"),
        ("def solution(a): return a\nI = input\nprint(f'#1 {solution(I())}')", "program"),
        ("import sys\ninput = lambda: sys.stdin.readline()\ndef solution(a): print(a)", "solution"),
        ("solution = lambda a: a", "solution"),
        (
            "class Solution:\n  class Node:\n    def f(self, x): pass\n  def key(self, x): pass\n  def g(self, a): return f'{max(a, key=self.key)}'",
            "Solution.g",
        ),
        (
            "class Solution:\n  def solution(self, a, i): pass\n  def f(self, a): self.solution(a, 0)",
            "Solution.f",
        ),
        ("def add(a, b): return a + b", "add"),
        ("# def solution(a):\nprint(open(0).read())", "program"),
    ] {
        assert_eq!(detected("python", text), expected, "{text}");
    }
}

#[test]
fn cpp() {
    for (text, expected) in [
        ("int d[] = {1}; int solution(vector<string> b) { return '{'; }", "solution"),
        ("int solution(int a) {} int main() { cin.tie(0); cout << solution(1); }", "solution"),
        ("int solution(int a) {} int main() { int a; cin >> a; }", "program"),
        (
            "#define R(i) for (;;) {\n#define E }\nclass Solution { int h(int a) {} public: Solution() {} int f(int a) { return 1'000; } };",
            "Solution.f",
        ),
        ("int solution(int a) { if (a) {", "solution"),
        ("int solution(int a) {}\n#ifdef LOCAL\nint main() { cin >> a; }\n#endif", "solution"),
        ("int solution(int a) {} int main() { solution(1); cin.get(); }", "solution"),
        (
            "struct Solution { static bool cmp(int a) {} void dump(int a) {} int f(int a) { sort(cmp); } };",
            "Solution.f",
        ),
        ("int f(int a) {} int main() { f(1); }", "f"),
    ] {
        assert_eq!(detected("cpp", text), expected, "{text}");
    }
}

#[test]
fn java() {
    for (text, expected) in [
        (
            "class Solution { public record P(int a) {} @A(b = 1) int f(int a) {} public String toString() {} }",
            "Solution.f",
        ),
        (
            "public class 로봇 { @SuppressWarnings(\"x\") static int solution(String[] b) {} }",
            "로봇.solution",
        ),
        (
            "class A { static class Solution { public int f(int a) {} int g(int a) {} } }",
            "A.Solution.f",
        ),
        (
            "class Solution { public int f(int a) {} public static void main(String[] a) { System.in.read(); } }",
            "program",
        ),
        (
            "class Solution { public int f(int a) {} public static void main(String[] a) { f(1); } }",
            "Solution.f",
        ),
    ] {
        assert_eq!(detected("java", text), expected, "{text}");
    }
}

#[test]
fn javascript() {
    for (text, expected) in [
        ("const solution = (b) => /['\"]/.test(b)\nconsole.log(solution(1))", "solution"),
        ("var solution = b => b", "solution"),
        ("const solution = async 배열 => 배열", "solution"),
        ("const solution = memoize(f)", "solution"),
        (
            "const solution = a => a\nfor (const l of fs.readFileSync(0)) { console.log(`${solution(l)}`) }",
            "program",
        ),
        ("const up = ({ a }) =>\n  a\nvar f = function(a) {\n  return a.map(up)\n}", "f"),
        ("// A TreeNode is not used.\nfunction solution(a) {}", "solution"),
        (
            "function help(a) {}\nvar twoSum = function(a) {\n  const f = (x) => x\n  help(a)\n}\nconsole.log(twoSum(1, 2))",
            "twoSum",
        ),
        (
            "function solution(a) {}\nconsole.log(solution(require('fs').readFileSync(0)))",
            "program",
        ),
        ("/** @param {ListNode} head */\nvar reverse = function(head) {}", "error"),
        ("console.log(1)", "program"),
    ] {
        assert_eq!(detected("javascript", text), expected, "{text}");
    }
}

#[test]
fn rust() {
    for (text, expected) in [
        ("#[allow(unused)]\npub fn solution<'a>(b: &'a [[u8; 2]]) -> char { '{' }", "solution"),
        ("impl Solution { fn help(a: i32) {} pub fn f(a: i32) {} }", "Solution.f"),
        ("fn solution(a: i32) {} fn main() { std::io::stdin(); }", "program"),
    ] {
        assert_eq!(detected("rust", text), expected, "{text}");
    }
}

#[test]
fn a_file_that_runs_is_a_program_when_the_cases_are_not_json() {
    let style = |text| {
        choose(&(built_in("cpp").unwrap().outline)(text), None, None, Arguments::NotJson).unwrap().0
    };
    assert_eq!(style("int solution(int a) {} int main() { load(); }"), Style::Program);
    assert_eq!(style("int solution(int a) {}"), Style::Function);
}
