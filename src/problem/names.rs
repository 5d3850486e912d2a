//! Ordering names as people read them, and guessing which one was meant.

use std::cmp::Ordering;

/// Runs of digits compare as numbers (2 before 10), and a folder's contents stay together.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

/// Each piece is a character's rank, or for a number its length and digits.
fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| match run {
        [b'/'] => (0, 0, run),
        [byte] if !byte.is_ascii_digit() => (byte.to_ascii_lowercase(), 0, &[][..]),
        _ => {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            (b'0', digits.len(), digits)
        }
    })
}

/// The candidate most like `name`.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name: String = name.chars().take(200).flat_map(char::to_lowercase).collect();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        strsim::jaro_winkler(&name, &candidate) + strsim::sorensen_dice(&name, &candidate)
    };
    candidates.into_iter().min_by(|a, b| likeness(b).total_cmp(&likeness(a)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_sort_by_value_and_folders_stay_together() {
        let sorted = [
            "02",
            "2",
            "10",
            "99999999999999999999999",
            "a",
            "a/2",
            "a/10",
            "a-b",
            "B",
            "c1",
            "한",
        ];
        let mut names = sorted;
        names.reverse();
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, sorted);
    }

    #[test]
    fn finds_the_name_that_was_meant() {
        let keys = ["time_limit", "memory_limit", "compile_time_limit", "float_tolerance"];
        for (typed, meant) in [("timelimit", 0), ("TimeLimit", 0), ("mem", 1), ("tolerance", 3)] {
            assert_eq!(nearest(typed, keys), Some(keys[meant]));
        }
    }
}
