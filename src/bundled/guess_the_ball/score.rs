//! The mark for a game in which every ball was told right.

use super::questions::Questions;
use crate::problem::roles::Credit;
use crate::text::counted;
use crate::verdict::{Ruling, Verdict};

/// `lucky_guesses` are already charged in `questions`.
pub fn ruling(questions: Questions, lucky_guesses: usize, credit: Credit) -> Ruling {
    let Questions {
        asked,
        optimal,
        wasted,
    } = questions;
    let excess = asked.saturating_sub(optimal);
    // The margin keeps a total that is exactly on the allowance from being lost to rounding.
    let allowed = excess as f64 <= optimal as f64 * credit.allowance_percent / 100.0 + 1e-9;
    // Every wasteful move adds at least 1 / 1000, and every other move exactly 0.
    let flawless = wasted == 0.0;
    let mut ruling = if flawless || allowed {
        Ruling::right(1.0)
    } else if credit.partial {
        Ruling::right(optimal as f64 / asked as f64)
    } else {
        Ruling::wrong("")
    };

    if ruling.verdict == Verdict::Accepted {
        if excess > 0 && flawless {
            ruling.message = "every question was a best one; the extra ones are bad luck".into();
        } else if excess > 0 {
            ruling.message = format!("within the allowance of {}%", credit.allowance_percent);
        }
        return ruling;
    }
    ruling.summary = "every ball is right, but the program asked more questions than needed".into();
    ruling.message = format!(
        "every ball is right, but with {} where the best strategy asks {optimal}",
        counted(asked as usize, "question")
    );
    if lucky_guesses > 0 {
        let note = "a guess counts as one question for each kind still possible";
        ruling.summary += &format!("; {note}");
        ruling.message += &format!("; {} guessed, and {note}", counted(lucky_guesses, "ball"));
    }
    ruling
}
