//! What matching hand-ins to people can find.

use serde::{Deserialize, Serialize};

use super::Category;
use crate::time::Time;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum StudentFinding {
    /// `source` may be the hand-in of this student, who is listed as missing.
    PossibleHandIn { source: String },
    /// `count` hand-ins, this among them, fit one person or group.
    SeveralHandIns { owner: String, count: usize },
    /// The hand-in's name fits `count` people.
    SeveralPeople { list: ClassList, count: usize },
    /// The hand-in's id is that of `person`, but nothing shows that it is theirs.
    IdOfAnother { list: ClassList, person: String },
    /// The hand-in's name is that of `person`, who has another id.
    OtherId {
        list: ClassList,
        person: String,
        id: String,
    },
    /// Moodle gives the folders of all these groups one name.
    SeveralGroups { groups: Vec<String> },
    /// The list is of group work, and has no group of the hand-in's name.
    UnknownGroup { list: ClassList },
    /// Canvas filed the work under one person's id and `name`, which is not theirs.
    PossibleGroup { name: String },
    /// The hand-in is kept from an earlier download, and the sheet now has another time for it.
    OtherTimeListed { listed: Time },
}

/// Which of the teacher's files the people were read from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ClassList {
    Roster,
    Worksheet,
}

impl StudentFinding {
    pub(super) fn category(&self) -> Category {
        Category::UncertainMark
    }
}
