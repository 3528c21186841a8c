//! What an assignment's mark is made of. It is stored with the results.

use serde::{Deserialize, Serialize};

use super::late::LatePolicy;

/// The columns of a decisions file, beside one for each manual item.
pub const DECISION_COLUMNS: [&str; 9] = [
    "student",
    "part",
    "score",
    "entry",
    "use",
    "submitted",
    "deadline",
    "comment",
    "note",
];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scheme {
    pub parts: Vec<Item>,
    pub manual: Vec<Item>,
    pub late: Option<LatePolicy>,
}

/// A part or a manual item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// Empty for the one part of a lone problem.
    pub name: String,
    pub points: f64,
}

impl Scheme {
    pub fn of_lone_problem() -> Self {
        Self {
            parts: vec![Item {
                name: String::new(),
                points: 100.0,
            }],
            manual: Vec::new(),
            late: None,
        }
    }

    /// Without the manual items and the lateness, for a hand-in that is judged by itself.
    pub fn of_parts_alone(&self) -> Self {
        Self {
            parts: self.parts.clone(),
            manual: Vec::new(),
            late: None,
        }
    }

    pub fn is_lone_problem(&self) -> bool {
        self.parts.iter().any(|part| part.name.is_empty())
    }

    /// What the parts are worth.
    pub fn judged_points(&self) -> f64 {
        sum(&self.parts)
    }

    pub fn points(&self) -> f64 {
        sum(self.parts.iter().chain(&self.manual))
    }

    /// The score from 0 to 100 of all the parts, from that of each. `None` if any has none.
    pub fn score_of_parts(&self, scores: impl IntoIterator<Item = Option<f64>>) -> Option<f64> {
        let scores: Vec<f64> = scores.into_iter().collect::<Option<_>>()?;
        let worth = |part: &Item| part.points / self.judged_points();
        let counted = || (self.parts.iter().zip(&scores)).filter(|(part, _)| part.points > 0.0);
        // Fractions that add up to 99.999... must not count as lost marks.
        Some(match counted().all(|(_, score)| *score == 100.0) {
            true => 100.0,
            false => counted().map(|(part, score)| worth(part) * score).sum(),
        })
    }
}

/// Without the error of binary fractions, so that ten parts of 0.1 are worth 1.
fn sum<'a>(items: impl IntoIterator<Item = &'a Item>) -> f64 {
    let sum: f64 = items.into_iter().map(|item| item.points).sum();
    (sum * 1e9).round() / 1e9
}
