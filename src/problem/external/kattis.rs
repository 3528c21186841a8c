//! Reading the ruling of a checker or interactor in the Kattis convention.

use anyhow::{Context, Result, bail, ensure};

use super::score::fraction;
use super::tool::last_words;
use crate::problem::{Case, ScoreFile};
use crate::submission::Contents;
use crate::verdict::Ruling;

pub const ACCEPTED: i32 = 42;
pub const WRONG_ANSWER: i32 = 43;
pub const SCORE_FILES: [&str; 2] = ["score.txt", "score_multiplier.txt"];

pub fn ruling(accepted: bool, feedback: &Contents, stderr: &[u8], case: &Case) -> Result<Ruling> {
    ensure!(
        !feedback.contains_key("nextpass.in"),
        "it asked for another pass, and multi-pass problems are not supported"
    );
    let read = |name: &str| feedback.get(name).map(|bytes| last_words(bytes));
    let (full, unwritten) = match case.score_file {
        ScoreFile::Points { unwritten } => (case.points, unwritten),
        _ => (1.0, 1.0),
    };
    let score = match SCORE_FILES.map(read).into() {
        _ if case.score_file == ScoreFile::Ignored || full == 0.0 => 1.0,
        (None, None) => (unwritten / full).min(1.0),
        (Some(_), Some(_)) => bail!("it wrote both score.txt and score_multiplier.txt"),
        (Some(score), None) if !accepted && score.parse() == Ok(0.0) => 0.0,
        _ if !accepted => bail!("it wrote a score for an answer that it rejected"),
        _ if case.score_file == ScoreFile::Forbidden => {
            bail!("it wrote a score for a case that the package only passes or fails")
        }
        (Some(score), None) => fraction(&score, full).context("score.txt")?,
        (None, Some(multiplier)) => fraction(&multiplier, 1.0).context("score_multiplier.txt")?,
    };
    let summary = read("teammessage.txt").unwrap_or_default();
    let for_staff = read("judgemessage.txt")
        .filter(|text| !text.is_empty())
        .unwrap_or_else(|| last_words(stderr));
    let message = format!("{summary}\n{for_staff}").trim().to_owned();
    Ok(Ruling {
        message,
        summary,
        ..if accepted {
            Ruling::right(score)
        } else {
            Ruling::wrong("")
        }
    })
}
