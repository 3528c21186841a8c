//! Words for what matching hand-ins to people found.

use super::words::Words;
use crate::finding::ClassList;
use crate::finding::StudentFinding::{self, *};

pub(super) fn words(kind: &StudentFinding) -> Words {
    let named = |list: &ClassList| match list {
        ClassList::Roster => "roster",
        ClassList::Worksheet => "sheet",
    };
    let sentence = match kind {
        PossibleHandIn { source } => format!("{source} may be this student's hand-in."),
        SeveralHandIns { owner, count } => format!("{count} hand-ins could be {owner}'s."),
        SeveralPeople { list, count } => {
            format!("It could be any of {count} people on the {}.", named(list))
        }
        IdOfAnother { list, person } => format!("The {} gives this id to {person}.", named(list)),
        OtherId { list, person, id } => {
            format!("The {} has {person} with another id, {id}.", named(list))
        }
        SeveralGroups { groups } => format!(
            "Moodle gives one folder name to the groups \"{}\". Enter their marks by hand.",
            groups.join("\" and \"")
        ),
        UnknownGroup { list } => format!("The {} has no group of this name.", named(list)),
        OtherTimeListed { listed } => format!(
            "The sheet has a hand-in of {listed}, which this download lacks. The earlier one was judged, with its own time."
        ),
        PossibleGroup { name } => {
            format!("It is named {name}: if that is a group, its other members have no mark.")
        }
    };
    // These name other students, so they are for the teacher alone.
    Words::new(sentence, "")
}
