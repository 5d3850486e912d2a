//! The libraries whose names LeetCode gives to JavaScript.

use crate::language::{Job, regex};
use crate::site::Imports;

/// Each package with its names. lodash is itself `_`.
const LIBRARIES: [(&str, &[&str]); 8] = [
    ("lodash", &["_"]),
    (
        "@datastructures-js/priority-queue",
        &["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
    ),
    ("@datastructures-js/queue", &["Queue"]),
    ("@datastructures-js/deque", &["Deque"]),
    ("@datastructures-js/heap", &["Heap", "MinHeap", "MaxHeap"]),
    ("@datastructures-js/stack", &["Stack"]),
    ("@datastructures-js/linked-list", &["LinkedList", "DoublyLinkedList"]),
    ("@datastructures-js/binary-search-tree", &["BinarySearchTree", "AvlTree"]),
];

/// Each name that the file has and does not define at its top level, with its package. It may still
/// define it elsewhere, so a missing package is an error only when the driver is asked for the name.
pub fn used(job: &Job) -> Vec<(&'static str, &'static str)> {
    let mut used = Vec::new();
    if job.imports() == Imports::Required {
        return used;
    }
    for (package, names) in LIBRARIES {
        for name in names {
            let is_placeholder = *name == "_" && !regex!(r"\b_[.(]").is_match(&job.source.text);
            if job.outline.lacks(name) && !is_placeholder {
                used.push((*name, package));
                // LeetCode's own functions have other names.
                if job.signature.entry() == Some("solution") && !declares(job, name) {
                    job.note_missing_import(&format!("does not import `{name}`"));
                }
            }
        }
    }
    used
}

fn declares(job: &Job, name: &str) -> bool {
    job.tree.root().descendants().any(|node| node.field_text("name") == name)
}
