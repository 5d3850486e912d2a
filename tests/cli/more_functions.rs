//! Functions in TypeScript, Go and Kotlin, as the sites write them.

use crate::support::{Folder, assert_all, lacks, toolchain};

const LEETCODE: &str = "site = 'leetcode'";

#[test]
fn values_go_both_ways_with_the_names_that_leetcode_supplies() {
    #[rustfmt::skip]
    assert_all(LEETCODE, ("[[\"b\",\"a\"],[]]\n[[3,1]]\n5000000000\n0.5\ntrue", "[\"a\",\"1\",\"5000000000\",\"ok\"]"), "AC", &[
        ("ts", "enum Word { Ok = 'ok' }\nclass Box<T> { constructor(readonly item: T) {} }\n\
                function f(g: string[][], m: number[][], n: number, x: number, b: boolean): string[] {\n\
                return [g[0][1], `${m[0].sort()[0]}`, `${new Box<number>(n).item}`, b && x === 0.5 ? Word.Ok : ''] }"),
        ("go", "func f(g [][]byte, m [][]int, n int64, x float64, b bool) (r []string) {\n\
                sort.Ints(m[0])\nlist := struct{ Len int }{}\nr = []string{string(g[0][1]), strconv.Itoa(m[0][list.Len]), fmt.Sprint(n)}\n\
                if b && half(x) { r = append(r, \"ok\") }\nreturn }\nfunc half(x float64) bool { return x == 0.5 }"),
        ("kt", "class Solution {\nfun f(g: Array<CharArray>, m: List<List<Int>>, n: Long, x: Double, b: Boolean): List<String> {\n\
                val rest = ArrayDeque(PriorityQueue(m[0]))\n\
                return listOf(\"${g[0][1]}\", \"${rest.removeFirstOrNull()}\", \"$n\", if (b && abs(x) == 0.5) \"ok\" else \"\") } }"),
    ]);
}

#[test]
fn a_function_that_returns_nothing_changes_its_tree() {
    #[rustfmt::skip]
    assert_all("", ("[1,2,3,null,4]", "[1,3,2,null,null,null,4]"), "AC", &[
        ("ts", "function f(root: TreeNode | null): void { [root.left, root.right] = [root.right, root.left] }"),
        ("go", "func f(root *TreeNode) { root.Left, root.Right = root.Right, root.Left }"),
        ("kt", "class Solution { fun f(root: TreeNode?): Unit { root!!.left = root.right.also { root.right = root.left } } }"),
    ]);
}

#[test]
fn a_copy_of_a_graph_must_be_new() {
    let go = "func cloneGraph(node *Node) *Node {\na := &Node{node.Val, nil}\n\
              a.Neighbors = []*Node{{2, []*Node{a}}}\nreturn a }";
    assert_all("", ("[[2],[1]]", "[[2],[1]]"), "AC", &[("go", go)]);
    let same = "func cloneGraph(node *Node) *Node { return node.Neighbors[0].Neighbors[0] }";
    assert_all("", ("[[2],[1]]", "[[2],[1]]"), "WA", &[("go", same)]);
}

#[test]
fn a_design_class_takes_its_calls() {
    let calls = "[\"Sum\",\"addAll\",\"getTotal\"]\n[[1],[[2,3]],[]]";
    #[rustfmt::skip]
    assert_all("", (calls, "[null,null,6]"), "AC", &[
        ("ts", "class Sum { constructor(private total: number) {}\n\
                addAll(a: number[]): void { for (const x of a) this.total += x }\ngetTotal(): number { return this.total } }"),
        ("go", "type Sum struct{ total int }\nfunc Constructor(n int) Sum { return Sum{n} }\n\
                func (this *Sum) AddAll(a []int) { for _, x := range a { this.total += x } }\n\
                func (this Sum) GetTotal() int { return this.total }\nfunc (this *Sum) part() (int, int) { return 0, 0 }"),
        ("kt", "class Sum(var sum: Int) {\nfun addAll(a: IntArray) { sum += a.sum() }\nfun getTotal(): Int { return sum }\n}"),
    ]);
}

#[test]
fn a_go_codec_makes_its_round_trip() {
    let codec = "type Codec struct{}\nfunc Constructor() Codec { return Codec{} }\n\
                 func (c *Codec) serialize(root *TreeNode) string { return strconv.Itoa(root.Val) }\n\
                 func (c *Codec) deserialize(s string) *TreeNode { n, _ := strconv.Atoi(s); return &TreeNode{Val: n} }";
    assert_all("", ("[7]", "[7]"), "AC", &[("go", codec)]);
}

#[test]
fn globals_start_anew_and_a_crash_names_the_users_line() {
    #[rustfmt::skip]
    let sources = [
        ("ts", "let calls: number = 0\ninterface Unused {\n}\nfunction solution(a: number[][]): number { return a[0][0] + calls++ }"),
        ("go", "package other\nvar calls = 0\nfunc main() {}\nfunc solution(a [][]int) int { calls++; return a[0][0] + calls - 1 }"),
        ("kt", "package a.b\nvar calls = 0\n\nfun solution(a: Array<IntArray>): Int = a[0][0] + calls++"),
    ];
    let folder = Folder::problem("", &[("[[1]]", "1"), ("[[2]]", "2"), ("[]", "0")]);
    for (extension, source) in sources.iter().filter(|it| !lacks(&[toolchain(it.0)])) {
        let name = format!("my_test.{extension}");
        folder.write(&name, source);
        let run = folder.json(&["run", &name, "-j1"]).exits(1);
        assert_eq!(run.verdicts(&name), "AC AC RE");
        assert_eq!(run.json()["results"][2]["line"], 4, "{run:?}");
        folder.judge(&["run", &name]).never_says("reflect").never_says("driver");
    }
}

#[test]
fn check_finds_the_edit_through_batches() {
    let config = "input = [{ name = 'a', type = 'list', len = [1, 9], of = { type = 'int', range = [0, 9] } }]";
    #[rustfmt::skip]
    let sources = [
        ("ts", "function solution(a: number[]): number {\nreturn a.filter((x: number) => x > 5).length\n}"),
        ("go", "func solution(a []int) (n int) {\nfor _, x := range a { if x > 5 { n++ } }\nreturn\n}"),
    ];
    let folder = Folder::problem(config, &[("[9]", "1")]);
    for (extension, source) in sources.iter().filter(|it| !lacks(&[toolchain(it.0)])) {
        let [mine, other] = ["mine", "other"].map(|stem| format!("{stem}.{extension}"));
        folder.write(&mine, source);
        folder.write(&other, source.replace("x > 5", "x >= 5"));
        let run = folder.json(&["check", &mine, &other, "--for", "5m"]).exits(1);
        let fix = &run.json()["finding"]["fix"];
        assert!(fix["line"] == 2 && fix["to"].as_str().unwrap().contains("x >= 5"), "{run:?}");
    }
}

#[test]
fn an_error_of_the_file_is_ce_on_its_line_and_a_lack_of_the_judge_is_je() {
    #[rustfmt::skip]
    let folder = assert_all("site = 'programmers'", ("[1]", "1"), "CE", &[
        ("ts", "function solution(a: number[]): number {\nreturn a[0] +* 1\n}"),
        ("go", "func solution(a []int) int {\nsort.Ints(a)\nreturn a[0]\n}"),
        ("kt", "class Solution {\nfun solution(a: IntArray): Int = PriorityQueue(a.toList()).peek()\n}"),
    ]);
    for (index, extension) in ["ts", "go", "kt"].iter().enumerate() {
        if !lacks(&[toolchain(extension)]) {
            folder.judge(&["run"]).says(&format!("{index}.{extension}:2:"));
        }
    }
    let tree = "func f(a []int) int { return redblacktree.NewWithIntComparator().Size() }";
    assert_all(LEETCODE, ("[1]", "0"), "JE", &[("go", tree)]);
}

#[test]
fn a_main_that_only_tries_out_several_functions_is_no_program() {
    if !lacks(&["go"]) {
        let source = "package main\nfunc twice(n int) int { return 2 * n }\n\
                      func sample(n int) int { return n }\nfunc main() { println(twice(sample(1))) }";
        let folder = Folder::problem("", &[("[1]", "2")]).with("a.go", source);
        folder.judge(&["run", "a.go"]).exits(1).says("`twice` or `sample`");
    }
}

#[test]
fn a_go_demo_may_have_a_helper_that_builds_its_input() {
    let source = "package main\nfunc first(head *ListNode) int { return head.Val }\n\
                  func build(a []int) *ListNode { return &ListNode{a[0], nil} }\n\
                  func main() { println(first(build([]int{1}))) }";
    assert_all("", ("[7,8]", "7"), "AC", &[("go", source)]);
}

#[test]
fn a_kotlin_expression_may_change_its_argument() {
    let source = "class Solution { fun f(a: IntArray) = a.sort() }";
    assert_all("", ("[2,1]", "[1,2]"), "AC", &[("kt", source)]);
}

#[test]
fn a_kotlin_parameter_that_the_case_leaves_out_has_its_default() {
    #[rustfmt::skip]
    assert_all("", ("[5,6]\n1", "16"), "AC", &[
        ("kt", "class Solution {\nfun f(a: IntArray, i: Int = 0, more: Long = 10, memo: HashMap<Int, Int> = HashMap()): Long =\n\
                a[i] + more + memo.size\n}"),
        ("kt", "class Solution {\nfun f(a: IntArray, i: Int, memo: HashMap<Int, Int> = HashMap()): Int = f(a, i, 10)\n\
                private fun f(a: IntArray, i: Int, more: Int, sum: Int = 0): Int = sum + a[i] + more\n}"),
        ("kt", "fun solution(a: IntArray = intArrayOf(), i: Int, add: (Int) -> Int = { it + 10 }) = add(a[i])"),
    ]);
    let design = "class Sum(var sum: Int, val step: Int = 2) {\n\
                  fun add(times: Int = 1): Int { sum += times * step; return sum }\n}";
    let calls = "[\"Sum\",\"add\",\"add\"]\n[[1],[],[3]]";
    assert_all("", (calls, "[null,3,9]"), "AC", &[("kt", design)]);
}
