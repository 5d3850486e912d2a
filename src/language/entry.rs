//! Whether a file is a function or a program, and which function to call.

use super::outline::{Function, Outline};
use super::{BuildError, Style, regex};

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    pub classes: Vec<String>,
    /// The number of parameters, if others share its name.
    pub overload: Option<usize>,
    /// It is declared to return nothing, so its first argument is the answer.
    pub in_place: bool,
}

impl Entry {
    /// As the drivers of Python and JavaScript take it: CLASS FUNCTION IN_PLACE.
    pub fn as_arguments(&self) -> [String; 3] {
        [
            self.classes.join("."),
            self.name.clone(),
            if self.in_place { "yes" } else { "" }.to_owned(),
        ]
    }
}

/// A file with an entry is still a program if it reads stdin and gets to run.
pub fn choose(
    outline: &Outline,
    configured: Option<&str>,
    forced: Option<Style>,
) -> Result<(Style, Option<Entry>), BuildError> {
    if outline.is_broken || forced == Some(Style::Program) {
        return Ok((Style::Program, None));
    }
    let runs = outline.has_main || outline.reads_stdin;
    let Some(function) = find(outline, configured, runs && forced.is_none()) else {
        let name = configured.unwrap_or("solution");
        return match forced.is_some() || (!runs && !outline.functions.is_empty()) {
            true => Err(BuildError::Compile(format!(
                "cannot tell which function to call: name it `{name}`, or set `function = \"NAME\"` in judge.toml"
            ))),
            false => Ok((Style::Program, None)),
        };
    };
    let is_run = match outline.is_script {
        true => outline.mentions(&function.name).any(|at| !function.span.contains(&at)),
        false => outline.has_main,
    };
    let is_program = count_parameters(function) == 0 || (outline.reads_stdin && is_run);
    let style = forced.unwrap_or(if is_program { Style::Program } else { Style::Function });
    if style == Style::Function
        && let Some(node) = regex!(r"\b(ListNode|TreeNode)\b").find(&function.signature)
    {
        return Err(unsupported(&function.name, node.as_str()));
    }
    let namesakes = outline
        .functions
        .iter()
        .filter(|f| f.name == function.name && f.classes == function.classes);
    let entry = Entry {
        name: function.name.clone(),
        classes: function.classes.clone(),
        overload: (namesakes.count() > 1).then(|| count_parameters(function)),
        in_place: regex!(r"->\s*None\s*:|@returns? \{void\}").is_match(&function.signature),
    };
    Ok((style, Some(entry).filter(|_| count_parameters(function) > 0 || forced.is_some())))
}

pub fn unsupported(entry: &str, what: &str) -> BuildError {
    let remedy = "use numbers, booleans, strings, chars and lists of them";
    BuildError::Compile(format!(
        "`{entry}` has an unsupported type in its signature: {what}; {remedy}"
    ))
}

/// By name; else the method of `Solution`, or the function, that the others are helpers of.
fn find<'a>(outline: &'a Outline, configured: Option<&str>, runs: bool) -> Option<&'a Function> {
    let named = |name: &str| {
        let namesakes = outline.functions.iter().filter(|function| function.name == name);
        namesakes.min_by_key(|f| (!f.is_public, f.classes.len(), count_parameters(f)))
    };
    let root_of = |class: Option<&str>| {
        let members =
            outline.functions.iter().filter(|f| f.classes.last().map(String::as_str) == class);
        let members: Vec<_> =
            members.filter(|f| f.name != "main" && Some(&*f.name) != class).collect();
        let is_helper = |function: &Function| {
            let others = || members.iter().filter(|other| other.name != function.name);
            let is_call =
                |at: &usize| outline.code[at + function.name.len()..].trim_start().starts_with('(');
            outline
                .mentions(&function.name)
                .filter(is_call)
                .any(|at| others().any(|f| f.span.contains(&at)))
        };
        let mut roots: Vec<_> =
            members.iter().filter(|f| f.is_public && !f.name.starts_with('~')).collect();
        if roots.len() > 1 {
            roots.retain(|function| !is_helper(function));
        }
        let first = roots.iter().min_by_key(|function| count_parameters(function))?;
        roots.iter().all(|function| function.name == first.name).then_some(**first)
    };
    configured
        .and_then(named)
        .or_else(|| named("solution"))
        .or_else(|| root_of(Some("Solution")))
        .or_else(|| root_of(None).filter(|_| !runs))
}

fn count_parameters(function: &Function) -> usize {
    let mut depth = 0;
    let parameters = function.parameters.split(|letter| {
        depth += i32::from("<([{".contains(letter)) - i32::from(">)]}".contains(letter));
        letter == ',' && depth == 0
    });
    parameters.filter(|parameter| !["", "void", "self"].contains(&parameter.trim())).count()
}

#[cfg(test)]
mod tests {
    use super::super::built_in;
    use super::*;

    /// The entry's path for a function, else "program" or "error".
    fn detected(language: &str, text: &str) -> String {
        match choose(&(built_in(language).unwrap().outline)(text), None, None) {
            Ok((Style::Function, Some(entry))) => {
                [entry.classes, vec![entry.name]].concat().join(".")
            }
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
            ("def fib(n): return n\nprint(fib(10))", "program"),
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
            ("int solution(int a) { if (a) {", "program"),
            ("int f(int a) {} int main() { f(1); }", "program"),
        ] {
            assert_eq!(detected("cpp", text), expected, "{text}");
        }
    }

    #[test]
    fn java() {
        for (text, expected) in [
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
            (
                "function help(a) {}\nvar twoSum = function(a, b) {\n  const f = (x) => x\n  help(a)\n}\nconsole.log(twoSum(1, 2))",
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
}
