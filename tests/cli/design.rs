//! Design classes, counted prefixes, the site's libraries, and what is refused by name.

use crate::support::{Folder, assert_all, command, finish, lacks};

/// A stack that starts with some items. `dropTop` crashes when it is empty.
const STACKS: [(&str, &str); 6] = [
    (
        "py",
        "class Pile:\n  def __init__(self, a): self.a = a\n  def push(self, x): self.a.append(x)\n\
         \x20 def dropTop(self) -> None: return self.a.pop()\n  def all(self): return self.a",
    ),
    (
        "js",
        "var Pile = function (a) { this.a = a };\n\
         Pile.prototype.push = function (x) { return this.a.push(x) };\n\
         Pile.prototype.dropTop = function () { this.a.pop().valueOf() };\n\
         Pile.prototype.all = function () { return this.a };",
    ),
    (
        "js",
        "class Pile { constructor(a) { this.a = a } push(x) { this.a.push(x) }\n\
         dropTop() { this.a.length-- } all() { return this.a } }\nconsole.log(new Pile([]).all())",
    ),
    (
        "java",
        "class Pile { List<Integer> a; public Pile(List<Integer> a) { this.a = a; }\n\
         public void push(int x) { a.add(x); } private void push(Object x, int y) {}\n\
         public void dropTop() { a.remove(a.size() - 1); } public List<Integer> all() { return a; } }",
    ),
    (
        "cpp",
        "class Pile { vector<int> &a; public: Pile(vector<int> &a) : a(a) {}\n\
         template <class T> void helper(T) {} void push(int x) { a.push_back(x); }\n\
         void dropTop() { a.at(0); a.pop_back(); } vector<int> all() { return a; } };",
    ),
    (
        "rs",
        "struct Pile(Vec<i32>);\nimpl Drop for Pile { fn drop(&mut self) {} }\n\
         impl Pile { fn new(a: Vec<i32>) -> Pile { Pile(a) } fn push(&mut self, x: i32) { self.0.push(x) }\n\
         fn drop_top(&mut self) { self.0.pop().unwrap(); } fn all(&self) -> Vec<i32> { self.0.clone() } }",
    ),
];
const CALLS: &str = "[\"Pile\",\"push\",\"all\",\"dropTop\",\"all\"]\n[[[1]],[2],[],[],[]]";

#[track_caller]
fn assert_every_message(folder: &Folder, words: &str) {
    for result in folder.json(&["run"]).json()["results"].as_array().unwrap() {
        assert!(result["message"].as_str().unwrap().contains(words), "{result}");
    }
}

#[test]
fn each_result_is_taken_when_its_call_returns() {
    let folder = assert_all("", (CALLS, "[null,null,[1,2],null,[1]]"), "AC", &STACKS);
    assert_eq!(folder.json(&["run", "5.rs"]).json()["solutions"][0]["entry"], "Pile");
}

#[test]
fn a_wrong_result_names_its_call_and_any_order_does_not_reorder_calls() {
    let swapped = "[null,null,[1],null,[2,1]]";
    let folder = assert_all("compare = 'unordered'", (CALLS, swapped), "WA", &STACKS);
    assert_every_message(&folder, "call 3 of 5, `all()`");
    assert_all("compare = 'unordered'", (CALLS, "[null,null,[2,1],null,[1]]"), "AC", &STACKS);
}

#[test]
fn a_crash_names_its_call_however_many_there_are() {
    for items in [1, 3000] {
        let names = ",\"dropTop\"".repeat(items + 2);
        let arguments = format!("[[{}0]]{}", "0,".repeat(items - 1), ",[]".repeat(items + 2));
        let calls = format!("[\"Pile\"{names}]\n[{arguments}]");
        let folder = assert_all("", (&calls, "[]"), "RE", &STACKS);
        assert_every_message(&folder, &format!("call {} of {}", items + 2, items + 3));
    }
}

#[test]
fn a_constructor_may_take_a_tree() {
    let sources = [
        (
            "py",
            "class Walk:\n  def __init__(s, root): s.t = root\n  def down(s): return s.t.left.val",
        ),
        (
            "java",
            "class Walk { TreeNode t; Walk(TreeNode a) { t = a; } int down() { return t.left.val; } }",
        ),
        (
            "cpp",
            "struct Walk { TreeNode *t; Walk(TreeNode *a) : t(a) {} int down() { return t->left->val; } };",
        ),
    ];
    assert_all("", ("[\"Walk\",\"down\"]\n[[[1,2]],[null]]", "[null,2]"), "AC", &sources);
}

#[test]
fn stress_removes_calls() {
    if lacks(&["python3"]) {
        return;
    }
    let config = "reference = 'right'\n[[input]]\nname = 'calls'\ntype = 'calls'\nclass = 'Bag'\n\
                  len = [1, 100]\nmethods = [{ name = 'size' },\n\
                  { name = 'add', arguments = [{ type = 'int', range = [0, 9] }] }]";
    let right = "class Bag:\n  def __init__(s): s.a = []\n  def add(s, x): s.a.append(x)\n\
                 \x20 def size(s): return len(set(s.a))";
    let folder = Folder::problem(config, &[("[\"Bag\",\"size\"]\n[[],[]]", "[null,0]")])
        .with("solutions/right.py", right)
        .with("solutions/wrong.py", right.replace("set(s.a)", "s.a"));
    let found = folder.json(&["stress", "wrong", "--seed", "1", "--runs", "200"]).exits(1).json();
    let smallest = "[\"Bag\",\"add\",\"add\",\"size\"]\n[[],[0],[0],[]]\n";
    assert_eq!(found["findings"][0]["input"], smallest);
}

#[test]
fn a_random_result_is_not_called_wrong() {
    if lacks(&["python3"]) {
        return;
    }
    let dice = "class Dice:\n  def roll(self): return random.randint(2, 6)";
    let folder =
        assert_all("", ("[\"Dice\",\"roll\"]\n[[],[]]", "[null,1]"), "JE", &[("py", dice)]);
    assert_every_message(&folder, "only a checker");
}

#[test]
fn the_first_k_items_are_checked() {
    let case = ("[1,1,2]", "2, nums = [1,2,_]");
    let with_body = |body: &str| {
        [
            ("py", format!("def f(nums):\n  {body}\n  return 2")),
            ("js", format!("function f(nums) {{ {body}; return 2 }}")),
            ("java", format!("class Solution {{ int f(int[] nums) {{ {body}; return 2; }} }}")),
            (
                "cpp",
                format!("struct Solution {{ int f(vector<int> &nums) {{ {body}; return 2; }} }};"),
            ),
            ("rs", format!("fn f(nums: &mut Vec<i32>) -> i32 {{ {body}; 2 }}")),
        ]
    };
    for (body, verdict) in [("nums[1] = 2", "AC"), ("nums[2] = 2", "WA")] {
        let sources = with_body(body);
        let sources: Vec<_> = sources.iter().map(|(end, text)| (*end, &**text)).collect();
        assert_all("", case, verdict, &sources);
    }
    assert_all("", case, "WA", &[("py", "def f(nums): return 4")]);
    let reversed = "def f(nums):\n  nums.reverse()\n  return 2";
    assert_all("compare = 'unordered'", case, "AC", &[("py", reversed)]);
}

#[test]
fn a_hidden_api_is_refused_by_name() {
    let functions = [
        ("py", "class Solution:\n  def f(self, n): return guess(n)"),
        ("js", "var f = n => guess(n)"),
        ("java", "class Solution extends Game { int f(int n) { return guess(n); } }"),
        ("cpp", "struct Solution { int f(int n) { return guess(n); } };"),
        ("rs", "impl Solution { fn f(&self, n: i32) -> i32 { self.guess(n) } }"),
    ];
    let folder = assert_all("", ("1\n1", "1"), "JE", &functions);
    assert_every_message(&folder, "`guess`");
    folder.judge(&["run"]).exits(2);
    let types = [
        ("py", "class Solution:\n  def f(self, a: 'Oracle'): return a.ask()"),
        ("js", "/** @param {Oracle} a */\nvar f = a => a.ask()"),
        ("java", "class Solution { int f(Oracle a) { return a.ask(); } }"),
        ("cpp", "struct Solution { int f(Oracle &a) { return a.ask(); } };"),
        ("rs", "impl Solution { fn f(a: &Oracle) -> i32 { a.ask() } }"),
    ];
    assert_every_message(&assert_all("", ("[1]", "1"), "JE", &types), "Oracle");
    let own = "class Solution:\n  def f(self, n):\n    def guess(x): return x\n    return guess(n)";
    assert_all("", ("1", "1"), "AC", &[("py", own)]);
}

#[test]
fn java_has_pair() {
    let code = "class Solution { int f(int n) { \
                return new HashSet<>(List.of(new Pair<>(n, 1), new Pair<>(n, 1))).size(); } }";
    let imported = format!("import javafx.util.Pair;\n{code}");
    assert_all("", ("1", "1"), "AC", &[("java", code), ("java", &imported)]);
}

#[test]
fn a_missing_library_is_a_missing_toolchain_until_it_is_installed() {
    if lacks(&["python3", "node"]) {
        return;
    }
    // Without `site-packages`, Python finds only what is on `PYTHONPATH`.
    let folder = Folder::problem("language.python.flags = '-S'", &[("1", "1")])
        .with("a.py", "class Solution:\n  def f(self, n): return len(SortedList([n]))")
        .with("a.js", "var f = n => { try { return require('lodash/own') } catch { return 0 } }")
        .with("b.js", "var f = n => new MinPriorityQueue().own");
    folder.judge(&["run", "a.py"]).exits(2).says("-m pip install").says("sortedcontainers");
    folder.judge(&["run", "a.js"]).exits(2).says("`npm install --global lodash`");

    folder.write("packages/sortedcontainers.py", "SortedList = sorted");
    folder.write("node_modules/lodash/own.js", "module.exports = 1");
    let queue = "exports.MinPriorityQueue = class { own = 1 }";
    folder.write("node_modules/@datastructures-js/priority-queue/index.js", queue);
    let mut run = command(&folder, &["run", "a.py", "a.js", "b.js"]);
    run.env("PYTHONPATH", folder.path("packages"));
    finish(run, "").exits(0);
}
