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

#[cfg(test)]
mod tests {
    use super::*;

    fn scheme(parts: &[f64], manual: &[f64]) -> Scheme {
        let item = |&points: &f64| Item {
            name: "item".into(),
            points,
        };
        Scheme {
            parts: parts.iter().map(item).collect(),
            manual: manual.iter().map(item).collect(),
            late: None,
        }
    }

    #[test]
    fn points_add_up_exactly() {
        let tenths = scheme(&[0.1; 10], &[0.1, 0.2]);
        assert_eq!((tenths.judged_points(), tenths.points()), (1.0, 1.3));
        assert_eq!(tenths.of_parts_alone().points(), 1.0);
        assert!(!tenths.is_lone_problem() && Scheme::of_lone_problem().is_lone_problem());
    }

    #[test]
    fn each_part_weighs_by_its_points() {
        let lab = scheme(&[2.0, 6.0, 0.0], &[4.0]);
        assert_eq!(
            lab.score_of_parts([100.0, 50.0, 100.0].map(Some)),
            Some(62.5)
        );
        assert_eq!(lab.score_of_parts([0.0, 20.0, 0.0].map(Some)), Some(15.0));
        assert_eq!(lab.score_of_parts([Some(100.0), None, Some(100.0)]), None);
    }

    #[test]
    fn full_parts_score_exactly_100_whatever_a_part_worth_nothing_scores() {
        for count in 1..30 {
            let points = [vec![0.0], vec![1.0; count]].concat();
            let scores = points.iter().map(|points| Some(points * 100.0));
            assert_eq!(scheme(&points, &[]).score_of_parts(scores), Some(100.0));
        }
    }
}
