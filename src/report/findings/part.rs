//! Words for what finding an assignment's parts found.

use super::words::{Words, listed};
use crate::finding::PartFinding::{self, *};

const CHOOSE: &str = "To judge one, give it as a part's `entry` in decisions.csv.";
const RENAME: &str = "Give each file the name of the part that it solves.";

pub(super) fn words(kind: &PartFinding, file: &str) -> Words {
    match kind {
        PartAbsent => Words::same("No program was found for this part, so it scores 0."),
        NoProgramInPart { names } => Words::same(format!(
            "Named after this part, but not a program that can be judged: {}.",
            listed(names)
        )),
        LacksListedFiles { names } => Words::with_remedies(
            &format!(
                "This part needs more files than {}, so it was not judged.",
                listed(names)
            ),
            CHOOSE,
            "Hand in all the files of each part.",
        ),
        NoChosenFile { entry } => Words::new(
            format!("The decision names {entry}, which is not one program of the hand-in."),
            "",
        ),
        SharedFiles { names } => {
            Words::same(format!("Added the files that it uses: {}.", listed(names)))
        }
        OtherVersions { names } => Words::with_remedies(
            &format!(
                "Not judged, and perhaps another version: {}.",
                listed(names)
            ),
            CHOOSE,
            "Hand in one version of each part.",
        ),
        FitsNone { names } => Words::with_remedies(
            &format!("Not judged, as they fit no part: {}.", listed(names)),
            CHOOSE,
            RENAME,
        ),
        FitsSeveral { parts } => Words::with_remedies(
            &format!(
                "{file} was not judged, as it fits several parts: {}.",
                listed(parts)
            ),
            "Give it as one part's `entry` in decisions.csv.",
            RENAME,
        ),
        AbsentFromLastAttempt => Words::with_remedies(
            "Only the last attempt was judged, and it lacks parts that an earlier one may have.",
            "To judge such a part, give its file as `use` in decisions.csv.",
            "Hand in all parts together.",
        ),
        ReplacementIsOtherParts => Words::new(
            "What the decision's `use` names has files of other parts, and none of this one. Name the file under `entry` too, or correct `part`.",
            "",
        ),
        ReplacementLacksParts { parts } => Words::new(
            format!(
                "The decision's `use` replaces the whole hand-in, and lacks {}, which the \
                 download has. To replace one part, name it under `part`.",
                listed(parts)
            ),
            "",
        ),
    }
}
