//! What deriving a mark from judgements, decisions and lateness can find.

use serde::{Deserialize, Serialize};

use crate::time::Time;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum MarkFinding {
    /// The hand-in has changed since the teacher filled this cell of the decisions file.
    StaleDecision { column: String, row: usize },
    /// The course site's time of hand-in.
    UnreadableTime { text: String },
    /// The course site says that the hand-in was late, but not when it came.
    LateWithoutTime,
    /// Another reading of `submitted` or the deadline would take another share of the mark.
    UncertainLateness { submitted: Time },
    /// The time of hand-in or the extension is so far from the class's deadline that it may be a slip.
    FarFromDeadline { time: Time },
    /// The student's own deadline costs them more than the class's would.
    EarlierDeadline { deadline: Time },
}
