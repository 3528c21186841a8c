//! What reading a hand-in's files can find.

use serde::{Deserialize, Serialize};

use super::Category;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum IntakeFinding {
    Unpacked {
        names: Vec<String>,
    },
    Unwrapped {
        names: Vec<String>,
    },
    /// Files that a system, an editor or version control left.
    SystemFiles {
        names: Vec<String>,
    },
    /// Each name comes with its size.
    TooBulky {
        names: Vec<String>,
    },
    ExactCopies {
        names: Vec<String>,
    },
    UnsafeNames {
        names: Vec<String>,
    },
    LinksReplaced {
        names: Vec<String>,
    },
    /// The names under which the later of two different files were kept.
    NameClash {
        names: Vec<String>,
    },
    /// Parts that could not be read, while the rest could.
    LeftOut {
        errors: Vec<String>,
    },
    /// Nothing that could be a program was read.
    Unreadable {
        error: String,
    },
    /// Moodle's online text or comments, beside uploaded files.
    NotAnUpload {
        name: String,
    },
    /// The last of `count` attempts was taken. Only earlier ones have files of these `names`.
    LastAttempt {
        count: usize,
        names: Vec<String>,
    },
    /// The files of all `count` attempts were taken, as their times cannot be read.
    UnorderedAttempts {
        count: usize,
    },
    CanvasSuffix {
        names: Vec<String>,
        original: String,
    },
    CanvasVersions {
        names: Vec<String>,
    },
}

impl IntakeFinding {
    pub(super) fn category(&self) -> Category {
        match self {
            Self::NameClash { .. } | Self::LeftOut { .. } => Category::DoubtfulRepair,
            Self::Unreadable { .. } | Self::CanvasVersions { .. } => Category::Doubt,
            Self::LastAttempt { names, .. } if !names.is_empty() => Category::DoubtfulRepair,
            Self::UnorderedAttempts { .. } => Category::UncertainMark,
            _ => Category::Repair,
        }
    }
}
