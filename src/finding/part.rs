//! What finding an assignment's parts in a hand-in can find.

use serde::{Deserialize, Serialize};

use super::Category;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PartFinding {
    PartAbsent,
    /// These are named after an absent part, but none is a program.
    NoProgramInPart {
        names: Vec<String>,
    },
    /// An absent part lists these with other files that are missing, and they may be a whole program.
    LacksListedFiles {
        names: Vec<String>,
    },
    /// The teacher chose `entry` for a part, and the hand-in has no such file.
    NoChosenFile {
        entry: String,
    },
    /// Files from elsewhere in the hand-in that the part's program needs.
    SharedFiles {
        names: Vec<String>,
    },
    /// These have the part's name among other words, beside a file that has just its name.
    OtherVersions {
        names: Vec<String>,
    },
    #[serde(rename = "fits_no_part")]
    FitsNone {
        names: Vec<String>,
    },
    #[serde(rename = "fits_several_parts")]
    FitsSeveral {
        parts: Vec<String>,
    },
    /// Some parts are absent from the last of several attempts.
    AbsentFromLastAttempt,
    /// What the teacher gave in place of one part holds only other parts.
    ReplacementIsOtherParts,
    /// What the teacher gave in place of the whole hand-in lacks parts that the download has.
    ReplacementLacksParts {
        parts: Vec<String>,
    },
}

impl PartFinding {
    pub(super) fn category(&self) -> Category {
        match self {
            Self::PartAbsent => Category::Failure,
            Self::SharedFiles { .. } => Category::Repair,
            _ => Category::Doubt,
        }
    }
}
