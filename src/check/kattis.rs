//! What a Kattis output validator's exit status and feedback files mean.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Feedback, MESSAGE_LIMIT, Outcome, Ruling};
use crate::score::{Award, CasePoints};

pub const FEEDBACK: &str = "feedback/";

/// `folder` is the one that the validator ran in.
pub fn outcome(
    status: i32,
    folder: &Path,
    stderr: String,
    is_scored: bool,
    points: Option<CasePoints>,
) -> io::Result<Outcome> {
    let message = message(folder)?.unwrap_or(stderr);
    match status {
        42 => {}
        43 => return Ok(Outcome::Ruled(Ruling::rejected(message))),
        _ => return Ok(Outcome::Failed),
    }
    let score = award(folder, "score.txt", Award::Points)?;
    let multiplier = award(folder, "score_multiplier.txt", Award::Share)?;
    let award = score.or(multiplier);
    if is_scored && let Some(reason) = invalid_score(score, multiplier, points) {
        return Ok(Outcome::InvalidScore(reason));
    }
    // A validator also accepts an answer that earns nothing, or only a share.
    if !is_scored && let Some(shortfall) = shortfall(award) {
        let message = format!("{shortfall} {message}").trim_end().to_owned();
        return Ok(Outcome::Ruled(Ruling::rejected(message)));
    }
    Ok(Outcome::Ruled(Ruling::Checked(Feedback { passes: true, award, message })))
}

/// Why the format makes these files the validator's error, if it does.
fn invalid_score(
    score: Option<Award>,
    multiplier: Option<Award>,
    points: Option<CasePoints>,
) -> Option<&'static str> {
    if score.is_some() && multiplier.is_some() {
        return Some("wrote both score.txt and score_multiplier.txt");
    }
    match score.or(multiplier)? {
        _ if points == Some(CasePoints::OfGroup) => Some(
            "wrote a score for a case of a pass-fail group; \
             set the group's `score_aggregation` to sum or min",
        ),
        Award::Points(_) | Award::Share(0.0..=1.0) => None,
        Award::Share(_) | Award::Unknown => {
            Some("wrote a score that is no number, or a multiplier that is not from 0 to 1")
        }
    }
}

/// A sentence, if the award is plainly less than full marks.
fn shortfall(award: Option<Award>) -> Option<String> {
    match award? {
        Award::Points(0.0) => Some("It scored 0.".to_owned()),
        Award::Share(share @ ..1.0) => Some(format!("It scored {share} of full marks.")),
        _ => None,
    }
}

/// The number in the file `name`, if the validator wrote that.
fn award(folder: &Path, name: &str, meaning: fn(f64) -> Award) -> io::Result<Option<Award>> {
    let text = feedback(folder, name)?;
    if text.is_empty() {
        return Ok(None);
    }
    let number = text.parse().ok().filter(|number: &f64| number.is_finite());
    Ok(Some(number.map_or(Award::Unknown, meaning)))
}

fn message(folder: &Path) -> io::Result<Option<String>> {
    for name in ["judgemessage.txt", "teammessage.txt"] {
        let message = feedback(folder, name)?;
        if !message.is_empty() {
            return Ok(Some(message));
        }
    }
    Ok(None)
}

/// The start of a file that the validator may have written. Empty if it did not.
pub fn feedback(folder: &Path, name: &str) -> io::Result<String> {
    let file = match File::open(folder.join(FEEDBACK).join(name)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(String::new()),
        file => file?,
    };
    let mut bytes = Vec::new();
    file.take(MESSAGE_LIMIT as u64).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).trim().to_owned())
}
