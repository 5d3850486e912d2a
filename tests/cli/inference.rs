//! What the judge makes of a function whose file does not say all: which values are nodes, what the
//! answer is, and when two functions are an encoder and its decoder.

use crate::support::{assert_all, lacks};

const TREE: &str = "[1,null,2]";

#[test]
fn the_answer_of_a_codec_is_its_round_trip() {
    let codecs = |step: &str| {
        [
            (
                "py",
                format!(
                    "class Codec:\n  def encode(s, a): return a + 1\n  def decode(s, a): return a {step}"
                ),
            ),
            ("js", format!("var encode = a => a + 1\nvar decode = a => a {step}")),
            (
                "java",
                format!(
                    "class Codec {{ int encode(int a) {{ return a + 1; }} int decode(int a) {{ return a {step}; }} }}"
                ),
            ),
            (
                "cpp",
                format!(
                    "struct Codec {{ int encode(int a) {{ return a + 1; }} int decode(int a) {{ return a {step}; }} }};"
                ),
            ),
            (
                "rs",
                format!(
                    "struct Codec;\nimpl Codec {{ fn new() -> Self {{ Self }} fn encode(&self, a: i32) -> i32 {{ a + 1 }} fn decode(&self, a: i32) -> i32 {{ a {step} }} }}"
                ),
            ),
        ]
    };
    for (step, verdict) in [("- 1", "AC"), ("- 2", "WA")] {
        let sources = codecs(step);
        let sources: Vec<_> = sources.iter().map(|(end, text)| (*end, &**text)).collect();
        assert_all("", ("5", "5"), verdict, &sources);
    }
}

#[test]
fn a_tree_is_deserialized_by_an_object_that_never_saw_it() {
    let honest = "class Codec:\n  def serialize(s, root: TreeNode): return str(root.right.val)\n\
                  \x20 def deserialize(s, text): return TreeNode(1, None, TreeNode(int(text)))";
    assert_all("", (TREE, TREE), "AC", &[("py", honest)]);
    let keeps_it = [
        (
            "py",
            "class Codec:\n  kept = None\n  def serialize(s, root: TreeNode): s.kept = copy.deepcopy(root)\n\
             \x20 def deserialize(s, text): return s.kept",
        ),
        (
            "java",
            "class Codec { static TreeNode kept; String serialize(TreeNode a) { kept = a; return \"\"; } \
             TreeNode deserialize(String text) { return kept; } }",
        ),
    ];
    assert_all("", (TREE, TREE), "WA", &keeps_it);
}

#[test]
fn a_lone_encoder_with_other_answers_is_an_ordinary_function() {
    let both =
        "class Solution:\n  def encode(s, a): return s.decode(a) + 1\n  def decode(s, a): return a";
    assert_all("", ("5", "6"), "AC", &[("py", both)]);
}

#[test]
fn a_script_that_returns_nothing_works_in_place_with_a_note() {
    if lacks(&["python3"]) {
        return;
    }
    let sources = [
        ("py", "def cut(head): head.next = None"),
        ("js", "function cut(head) { head.next = null }"),
    ];
    let folder = assert_all("", ("[1,2]", "[1]"), "AC", &sources);
    folder.judge(&["run"]).says("`head` after the call was taken as its answer");
}

#[test]
fn a_plain_value_is_no_node() {
    if lacks(&["python3"]) {
        return;
    }
    let listed = "def f(head: ListNode) -> ListNode: return [head.val]";
    let folder = assert_all("", ("[1]", "[1]"), "WA", &[("py", listed)]);
    folder.judge(&["run"]).says("a plain value where its signature has a node");
}

#[test]
fn names_and_hints_do_not_make_nodes_of_plain_values() {
    let sources = [
        ("py", "Node = int\nclass Solution:\n  def f(s, a: list[Node]): return a[0]"),
        (
            "py",
            "def first(a): return a[0]\nclass Solution:\n  def f(s, root):\n    return ListNode(first(root)).val",
        ),
        ("js", "/** @param {Numbers} a */\nvar f = a => a[0]"),
    ];
    assert_all("", ("[4,5]", "4"), "AC", &sources);
    let by_value = "def f(root, p): return root.left.val == p";
    assert_all("", ("[3,5]\n5", "true"), "AC", &[("py", by_value)]);
}

#[test]
fn words_and_lists_are_calls_only_if_the_first_result_is_null() {
    let code = "class Solution:\n  def f(s, names, lists): return len(names)";
    assert_all("", ("[\"Solution\",\"f\"]\n[[],[]]", "2"), "AC", &[("py", code)]);
}

#[test]
fn helpers_of_a_design_need_no_glue() {
    let sources = [
        (
            "cpp",
            "class Box { public: struct Node { int key; }; void link(Node *) {} int get() { return 1; } };",
        ),
        (
            "rs",
            "struct Box;\nimpl Box { fn new() -> Self { Self } fn get(&self) -> i32 { 1 } fn end(self) {} }",
        ),
    ];
    assert_all("", ("[\"Box\",\"get\"]\n[[],[]]", "[null,1]"), "AC", &sources);
}

#[test]
fn a_variable_named_random_draws_nothing() {
    let code = "class Dice:\n  def roll(self):\n    random = 2\n    return random";
    assert_all("", ("[\"Dice\",\"roll\"]\n[[],[]]", "[null,1]"), "WA", &[("py", code)]);
}

#[test]
fn a_node_may_be_declared_as_in_c() {
    let code = "typedef struct ListNode { int val; struct ListNode *next; } ListNode;\n\
                ListNode *rest(ListNode *head) { return head->next; }";
    assert_all("", ("[1,2]", "[2]"), "AC", &[("cpp", code)]);
}
