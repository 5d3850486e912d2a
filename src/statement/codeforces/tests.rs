use serde_json::{Value, json};

use crate::statement::tests::{draft_of, page_of, tables};
use crate::statement::{Draft, Order, Page};

const LIST: &str = "The first line has an integer n (1≤n≤105), the number of crates.\n\
                    The second line holds n integers w1,w2,…,wn (0≤wi≤109) — their weights.";

fn page(story: &str, input: &str, output: &str, sample: &str) -> Page {
    let text = format!(
        "B. Crates\ntime limit per test1.5 seconds\nmemory limit per test64 megabytes\n{story}\n\n\
         Input\n{input}\n\nOutput\n{output}\n\nExample\nInputCopy\n{sample}\nOutputCopy\n1 2\n"
    );
    page_of(&text).unwrap()
}

fn drafted(story: &str, input: &str, sample: &str) -> Draft {
    draft_of(page(story, input, "Print the total.", sample))
}

/// The tables, of a page that must be read in full.
#[track_caller]
fn described(story: &str, input: &str, sample: &str) -> Value {
    tables(&drafted(story, input, sample))
}

#[test]
fn a_list_is_declared_in_many_ways() {
    let expected = json!({"name": "w", "type": "list", "len": "n",
                          "of": {"type": "int", "range": [0, 1_000_000_000]}});
    for list in [
        "The second line holds n integers w1,w2,…,wn (0≤wi≤109) — their weights.",
        "In the next line there are n space-separated numbers wi (0 ≤ wi ≤ 10^9).",
        "The last line has the sequence w[1], w[2], ..., w[n], each between 0 and 109.",
        r"The next line has $$$n$$$ integers $$$w_1, \dots, w_n$$$ ($$$0 \le w_i \le 10^9$$$).",
    ] {
        let input = format!("The first line has an integer n (1≤n≤99).\n{list}");
        assert_eq!(described("", &input, "2\n5 0")[1], expected, "{list}");
    }
}

#[test]
fn tests_share_their_sums() {
    let input = "The first line has the number of test cases t (1≤t≤104). The test cases follow.\n\
        The first line of each test case has two integers h and w (1≤h,w≤500), the size of a shelf.\n\
        Each of the next h lines has w characters, each either 'o' or '.'.\n\
        It is guaranteed that the sum of h⋅w over all test cases does not exceed 3⋅105, \
        and the sum of h does not exceed 900.";
    let tests = &described("", input, "1\n2 3\no..\n..o")[1];
    assert_eq!(tests["sums"], json!({"h": 900, "h*w": 300_000}));
    assert_eq!(tests["of"]["lines"], json!(["h w", "s..."]));
    assert_eq!(
        tests["of"]["items"][2]["of"],
        json!({"type": "string", "len": "w", "alphabet": "o."})
    );
}

#[test]
fn the_story_says_that_a_list_is_a_tree_or_a_permutation() {
    let edges = "The first line has an integer n (2≤n≤50).\n\
                 Then n-1 lines follow. The i-th of them has integers xi and yi (1≤xi,yi≤n, xi≠yi).";
    let inputs = described("You are given a tree with n vertices.", edges, "3\n1 2\n1 3");
    assert_eq!((&inputs[1]["type"], &inputs[1]["nodes"]), (&json!("tree"), &json!("n")));
    assert_eq!(described("Pairs of crates are tied.", edges, "3\n1 2\n1 3")[1]["type"], "list");
    let list = "The first line has an integer n (1≤n≤50). The second line has n integers (1≤pi≤n).";
    assert_eq!(described("Ada has a permutation p.", list, "2\n2 1")[1]["type"], "permutation");
}

#[test]
fn runs_and_indexes_order_a_list() {
    let list = |rest: &str| {
        let input = format!("The first line has an integer n (2≤n≤9). The next line has {rest}.");
        described("", &input, "3\n1 2")[1].clone()
    };
    let rising = list("n-1 integers a1,…,an-1 (0≤a1<a2<…<an-1≤50)");
    assert_eq!((&rising["sorted"], &rising["distinct"]), (&json!(true), &json!(true)));
    assert_eq!(list("n-1 integers p2,…,pn (1≤pi<i)")["of"]["where"], "it < i+2");
    assert_eq!(list("n-1 integers bi (|bi|≤7)")["of"]["range"], json!([-7, 7]));
}

#[test]
fn what_restricts_and_is_not_enforced_is_unread() {
    let list = "The first line has an integer n (1≤n≤9). The next line has n integers wi (0≤wi≤9)";
    for (story, rest, unread) in [
        ("", " — a sorted list.", "a sorted list"),
        ("", ". No crate outweighs all the others.", "No crate outweighs"),
        ("It is guaranteed that the crates fit.", ".", "the crates fit"),
        ("You are given n distinct weights.", ".", "distinct weights"),
        ("You are given n distinct weights in arbitrary order.", ".", "distinct weights"),
        ("There are n crates, where n is even.", ".", "n is even"),
        ("", " — a sorted list (not necessarily distinct).", "a sorted list"),
        ("", ". The last line has an integer k (1≤k≤n2).", "1≤k≤n2"),
        ("", ". The last line has an integer k (0≤k<2n).", "0≤k<2n"),
        ("", ". The last line has an integer k (1≤k≤10100).", "1≤k≤10100"),
    ] {
        let sample = if rest.contains("integer k") { "2\n1 2\n1" } else { "2\n1 2" };
        let draft = drafted(story, &format!("{list}{rest}"), sample);
        assert!(draft.unread.iter().any(|it| it.contains(unread)), "{unread}: {:?}", draft.unread);
    }
}

#[test]
fn a_layout_that_the_sample_does_not_have_is_refused() {
    assert!(page("", LIST, "", "2\n5 0").inputs.is_ok());
    assert!(page("", LIST, "", "2\n5 0 7").inputs.is_err());
    assert!(page("This is an interactive problem.", LIST, "", "2\n5 0").inputs.is_err());
}

#[test]
fn the_header_and_the_output_give_the_settings() {
    let settings = |output| page("", LIST, output, "1\n5").settings;
    let plain = settings("If several crates tie, print the first.");
    assert_eq!(plain.time_limit.unwrap().value, "1.5s");
    assert_eq!(plain.memory_limit.unwrap().value, "64M");
    assert_eq!((plain.several_answers, plain.any_case, plain.order), (None, None, None));
    let lenient = settings("Print Yes or No, with the letters in any case.");
    assert!(lenient.any_case.is_some() && lenient.several_answers.is_none());
    assert_eq!(settings("An error of at most 10 - 6 is fine.").tolerance.unwrap().value, 1e-6);
    assert_eq!(settings("List them in any order.").order.unwrap().value, Order::EveryDepth);
    for several in [
        "If several loads tie, output any.",
        "Print any such load, or -1 if it cannot be built.",
        "Print their number, and then the crates in any order.",
    ] {
        assert!(settings(several).several_answers.is_some(), "{several}");
    }
    assert!(settings("The absolute error must be below 10-6.").is_tolerance_absolute());
    assert!(
        !settings("The absolute or relative error must be below 10-6.").is_tolerance_absolute()
    );
}

#[test]
fn a_guarantee_in_the_note_is_unread() {
    let promise = "It is guaranteed that the crates fit.";
    let text = format!(
        "time limit per test1 second\nInput\n{LIST}\nOutput\nPrint the total.\nExample\n\
         InputCopy\n1\n5\nOutputCopy\n5\nNote\nThere is one crate. {promise}\n"
    );
    let page = page_of(&text).unwrap();
    assert_eq!(draft_of(page).unread, [promise]);
}

#[test]
fn an_equals_sign_at_an_end_of_a_run_fixes_only_that_item() {
    let input = "The first line has an integer n (2≤n≤9).\n\
                 The second line has n integers x1,x2,…,xn (0=x1<x2<…<xn=20).";
    let list = &described("", input, "3\n0 4 20")[1];
    assert_eq!(list["fixed"], json!({"first": 0, "last": 20}));
    assert_eq!((&list["sorted"], &list["of"]["range"]), (&json!(true), &json!([0, 20])));
}
