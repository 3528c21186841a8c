//! Words for what matching hand-ins to people found.

use super::Words;
use crate::finding::StudentFinding;

pub(super) fn words(kind: &StudentFinding) -> Words {
    let sentence = match kind {
        StudentFinding::PossibleHandIn { source } => {
            format!("{source} may be this student's hand-in.")
        }
    };
    // These name other students, so they are for the teacher alone.
    Words::new(sentence, "")
}
