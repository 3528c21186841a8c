//! What matching hand-ins to people can find.

use serde::{Deserialize, Serialize};

use super::Category;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum StudentFinding {
    /// `source` may be the hand-in of this student, who is listed as missing.
    PossibleHandIn { source: String },
}

impl StudentFinding {
    pub(super) fn category(&self) -> Category {
        Category::UncertainMark
    }
}
