use super::super::built_in;
use super::super::syntax::Tree;
use super::*;

fn choice(language: &str, text: &str, sample: &Sample) -> Result<Choice, EntryError> {
    let language = built_in(language).unwrap();
    let tree = Tree::parse((language.grammar)(), text);
    choose(&(language.outline)(tree.root()), None, None, sample)
}

/// The entry's path for a function, else "program", "class" or "error".
fn detected_on(arguments: &str, language: &str, text: &str) -> String {
    let choice = choice(language, text, &Sample::of_json(arguments.into(), ""));
    match choice.map(|choice| choice.signature) {
        Ok(Signature::Function(function)) => function.path("."),
        Ok(Signature::Program) => "program".to_owned(),
        Ok(Signature::Class(_)) => "class".to_owned(),
        Err(_) => "error".to_owned(),
    }
}

fn detected(language: &str, text: &str) -> String {
    detected_on("[1]", language, text)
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
    let style = |text| choice("cpp", text, &Sample::Text).unwrap().signature.style();
    assert_eq!(style("int solution(int a) {} int main() { load(); }"), Style::Program);
    assert_eq!(style("int solution(int a) {}"), Style::Function);
}

#[test]
fn a_helper_is_never_called_however_its_program_reads() {
    let python = [
        "read = input\nprint(f(read()))",
        "f(*map(int, input().split()))",
        "from sys import stdin as s\nf(s.read())",
        "import os\nf(os.read(0, 9))",
        "import fileinput\nfor line in fileinput.input(): f(line)",
        "f(open('/dev/' + 'stdin').read())",
        "from mine import read\nf(read())",
        "def main():\n    f(input())",
    ];
    let cpp = [
        "int main() { std::ifstream in(\"/dev/stdin\"); f(1); }",
        "int main() { auto &in = std::cin; f(1); }",
        "#define R(x) scanf(\"%d\", &x)\nint main() { int a; R(a); f(a); }",
        "struct In { int get() { return getchar(); } } in;\nint main() { f(in.get()); }",
        "int main() { char b[9]; read(0, b, 9); f(1); }",
        "#include \"mine.h\"\nint main() { f(next()); }",
    ];
    let java = [
        "public static void main(String[] a) { f(new Scanner(System.in).nextInt()); } }",
        "static InputStream s = new FileInputStream(FileDescriptor.in); public static void main(String[] a) { f(s.read()); } }",
        "public static void main(String[] a) { f(new In().get()); } } class In { int get() { return System.in.read(); } }",
    ];
    let javascript = [
        "f(`${require('fs').readFileSync(0)}`)",
        "process.stdin.on('data', f)",
        "const { readFileSync: r } = require('fs')\nf(r(0))",
        "import * as lines from 'readline'\nf(lines.createInterface({}))",
    ];
    let rust = [
        "fn main() { let s = std::io::read_to_string(std::io::stdin()); f(1); }",
        "use std::io::stdin as s;\nfn main() { s(); f(1); }",
        "macro_rules! get { () => { std::io::stdin() } }\nfn main() { get!(); f(1); }",
        "fn main() { std::fs::read(\"/dev/stdin\"); f(1); }",
    ];
    for (language, helper, programs) in [
        ("python", "def f(a): return a", &python[..]),
        ("cpp", "int f(int a) { return a; }", &cpp),
        ("java", "class Main { static int f(int a) { return a; }", &java),
        ("javascript", "function f(a) { return a }", &javascript),
        ("rust", "fn f(a: i32) -> i32 { a }", &rust),
    ] {
        for program in programs {
            assert_eq!(detected(language, &format!("{helper}\n{program}")), "program", "{program}");
        }
    }
}

#[test]
fn a_file_that_serves_in_both_styles_is_known_as_that() {
    let sample = Sample::of_json("[1]".into(), "");
    let both = |text| choice("python", text, &sample).unwrap().both.map(|it| it.name);
    assert_eq!(both("def solution(a): return a\nprint(solution(input()))").unwrap(), "solution");
    assert_eq!(both("def solution(a): return a\nprint(solution(1))"), None);
    assert_eq!(both("def gcd(a): return a\nprint(gcd(input()))"), None);
}

#[test]
fn the_case_chooses_among_overloads() {
    for (language, text) in [
        (
            "java",
            "class S { int solution(int n) {} int solution(int[] a) {} int solution(String s) {} }",
        ),
        ("cpp", "int solution(int n) {} int solution(vector<int> a) {} int solution(string s) {}"),
    ] {
        for (arguments, parameter) in [("[1]", "n"), ("[[1]]", "a"), ("[\"x\"]", "s")] {
            let choice = choice(language, text, &Sample::of_json(arguments.into(), "")).unwrap();
            let Signature::Function(function) = choice.signature else { panic!("{text}") };
            assert_eq!(function.parameters[0].name, parameter, "{language}");
        }
    }
}

#[test]
fn a_class_of_several_operations_is_not_taken_for_a_function() {
    for (language, text) in [
        ("python", "class Box:\n  def put(self, a): pass\n  def get(self): pass"),
        ("cpp", "class Box { public: void put(int a) {} int get() {} };"),
        ("java", "class Box { public void put(int a) {} public int get() {} }"),
        ("javascript", "class Box { put(a) {} get() {} }"),
        ("rust", "struct Box; impl Box { pub fn put(&self, a: i32) {} pub fn get(&self) {} }"),
    ] {
        assert_eq!(detected_on(r#"[["Box"],[[]]]"#, language, text), "class", "{text}");
    }
}

#[test]
fn a_program_that_reads_and_then_does_nothing_is_still_a_program() {
    for (language, text) in [
        ("python", "import sys\ndef solution(a): return a\ndata = sys.stdin.read()"),
        ("python", "def solution(a): return a\nn = int(input())"),
        (
            "javascript",
            "function solution(a) {}\nconst t = require('fs').readFileSync('/dev/stdin')",
        ),
        (
            "javascript",
            "function f(a) {}\nconst { stdin: s } = process\ns.on('data', d => { f(d) })",
        ),
        ("cpp", "int f(int a) {}\nint mian() { cin >> n; f(n); }"),
        ("cpp", "#define TESTS\nint f(int a) {}\nint main() {\n#ifdef TESTS\ncin >> n;\n#endif\n}"),
    ] {
        assert_eq!(detected(language, text), "program", "{text}");
    }
}

#[test]
fn leftovers_and_test_helpers_are_not_the_entry() {
    for (language, text) in [
        ("python", "def sum(a): return a\ndef read_int(): return int(input())"),
        ("python", "def sum(a): return a\ndef check(a, b): assert sum(a) == b\ncheck(1, 1)"),
        (
            "python",
            "class Solution:\n  def sum(self, a): pass\n  def old(self, a, b): return sum(a)",
        ),
        ("python", "class Solution:\n  def sum(self, a): pass\nsolution = make()"),
        (
            "java",
            "class Solution { public int sum(int a) {} private int old(int a) { int sum = 0; } }",
        ),
        (
            "java",
            "class Solution { int sum(int a) {} static void check(int a, int b) { sum(a); } }",
        ),
        (
            "cpp",
            "struct Solution { int sum(int a) {} int old(int a, int b) { int sum = 0; f(sum); } };",
        ),
        ("cpp", "int sum(int a) {}\n#if defined(LOCAL)\nint main() { cin >> a; }\n#endif"),
        (
            "rust",
            "impl Solution { fn sum(a: i32) -> i32 {} fn old(a: i32, b: i32) -> i32 { a.sum() } }",
        ),
    ] {
        assert!(detected(language, text).ends_with("sum"), "{text}");
    }
}

#[test]
fn the_helpers_of_a_demo_are_not_the_entry() {
    let build = "func buildList(a []int) *ListNode {}\nfunc toSlice(a *ListNode) []int {}";
    for (answer, entry, helpers, demo) in [
        ("[1]", "(a *ListNode) *ListNode", build, "toSlice(f(buildList(nil)))"),
        ("[1]", "(a *ListNode)", build, "a := buildList(nil); f(a); toSlice(a)"),
    ] {
        let text = format!("package main\n{helpers}\nfunc f{entry} {{}}\nfunc main() {{ {demo} }}");
        let choice = choice("go", &text, &Sample::of_json("[[1]]".into(), answer));
        assert_eq!(choice.unwrap().signature.entry(), Some("f"), "{text}");
    }
}

#[test]
fn a_tie_between_two_solutions_is_never_guessed() {
    #[rustfmt::skip]
    let sources = [
        ("go", "package main\nfunc fast(a int) int {}\nfunc slow(a int) int {}\nfunc main() { slow(1) }"),
        ("python", "def ok(a) -> bool: return True\ndef unused(a): return 1"),
        ("javascript", "function printTree(a) { return 1 }\nfunction height(a) { return 1 }"),
    ];
    for (language, text) in sources {
        assert_eq!(detected(language, text), "error", "{text}");
    }
}

#[test]
fn a_helper_is_not_chosen_for_its_name_or_its_defaults() {
    let printer =
        "class Solution:\n def printTree(self, a): return 1\n def debug(self, a) -> None: pass";
    assert_eq!(detected("python", printer), "Solution.printTree");
    let check =
        "fun total(a: Int): Int = a\nfun check(a: Int, expected: Int = 3) { println(total(a)) }";
    assert_eq!(detected("kotlin", check), "total");
}

#[test]
fn a_c_file_with_a_main_is_a_program_unless_that_is_plainly_a_demo() {
    let function = "int solution(int n) { return n; }\n";
    let reads = format!("#include \"io.h\"\n{function}int main() {{ solution(next()); }}");
    assert_eq!(detected("c", &reads), "program");
    let demo = format!("{function}int main() {{ solution(3); }}");
    assert_eq!(detected_on("[]", "c", &demo), "program");
    assert_eq!(detected("c", &demo), "solution");
    let with_array = "int solution(int a[], size_t n) {}\nint main() { solution(0, 0); }";
    assert_eq!(detected("c", with_array), "solution");
}

#[test]
fn only_an_argument_that_can_change_is_an_answer() {
    for (language, text, in_place) in [
        ("cpp", "void solution(vector<int> &a) {}", Some(0)),
        ("cpp", "void solution(vector<int> a) {}", None),
        ("java", "class Solution { void solution(int a) {} }", None),
        ("javascript", "/** @return {void} */\n// Mine.\nvar solution = a => {}", Some(0)),
        (
            "javascript",
            "/** @param {number[]} a\n@return {void} */\nconst swap = (i, j) => {}\nvar solution = a => {}",
            Some(0),
        ),
    ] {
        let signature = choice(language, text, &Sample::Unknown).unwrap().signature;
        assert!(matches!(signature, Signature::Function(it) if it.in_place == in_place), "{text}");
    }
}
