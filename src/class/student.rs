//! Who handed something in. It is settled once, and stored with the results.

use serde::{Deserialize, Serialize};

use crate::finding::Finding;
use crate::time::Time;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    /// The roster's spelling, or else the download's.
    #[serde(rename = "student")]
    pub name: String,
    /// The course site's or the roster's id; empty if there is none.
    pub id: String,
    /// Unique in the class whatever the letter case, and safe as a file name.
    pub key: String,
    /// The student's other ids, logins, addresses and names, from the roster and the worksheet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// The file or folder of the download that holds the hand-in.
    pub source: String,
    /// The folder name under which Moodle takes feedback back.
    pub moodle_folder: Option<String>,
    /// The path in a zip under which another site takes feedback back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feedback_path: Option<String>,
    /// Canvas's `LATE` flag. No other site has one.
    pub late: bool,
    /// When the course site says that it was handed in, by the clock of whoever downloaded it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub submitted: Option<Time>,
    /// What the site gave as that time, if it could not be read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unreadable_time: Option<String>,
    /// Whether there is a roster and this hand-in matches nobody on it.
    pub unmatched: bool,
    /// How a course site's download named the hand-in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub identity: Option<Identity>,
    #[serde(default)]
    pub owner: Owner,
    /// The roster's group or team, whose members are expected to hand in the same.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Doubts about whose hand-in it is. Those about the program are in its judgement.
    pub findings: Vec<Finding>,
}

/// A hand-in's name and id, before any roster is consulted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub site: CourseSite,
    pub name: String,
    /// Empty if the site gave none.
    pub id: String,
    /// The id under a second reading of the file's name, where the site's names allow two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub other_id: Option<String>,
    /// Whether the rest of the download speaks against that second reading.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_other_id_unlikely: bool,
}

/// The name under which a site's students are stored. All else about a site is in `sites/`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CourseSite {
    #[default]
    None,
    Moodle,
    Canvas,
    Blackboard,
    Brightspace,
}

/// Where a roster or sheet has the id that a download gives a student.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IdKind {
    Id,
    Login,
    /// Nowhere: if a student's number equals it, that is chance.
    Unlisted,
}

impl CourseSite {
    pub fn id_kind(self) -> IdKind {
        match self {
            Self::Moodle | Self::Canvas => IdKind::Id,
            Self::Blackboard => IdKind::Login,
            Self::None | Self::Brightspace => IdKind::Unlisted,
        }
    }
}

/// Whose work a hand-in is. Moodle names a group's folder just as it names a person's, and the
/// two kinds of id can be equal, so it usually takes a roster or worksheet to tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Owner {
    #[default]
    Unknown,
    Person,
    Group,
}

impl Student {
    /// What to look for on a worksheet. Without a site's id that sheets list, the roster's name and
    /// id are the best clues.
    pub(super) fn identity_for_sheet(&self) -> Identity {
        let is_best = |it: &Identity| it.site.id_kind() != IdKind::Unlisted || it.id == self.id;
        (self.identity.clone().filter(is_best)).unwrap_or_else(|| Identity {
            name: self.name.clone(),
            id: self.id.clone(),
            ..Identity::default()
        })
    }

    pub fn site(&self) -> CourseSite {
        (self.identity.as_ref()).map_or(CourseSite::None, |identity| identity.site)
    }
}
