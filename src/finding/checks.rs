//! What a problem's own checks find: files, exit statuses, layout, warnings and forbidden names.

use serde::{Deserialize, Serialize};

use super::Category;
use crate::units::ByteSize;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum CheckFinding {
    /// What a test that lost marks gave the program. Long texts are cut short.
    Given {
        args: Vec<String>,
        stdin: String,
        files: Vec<GivenFile>,
    },
    WrongExitStatus {
        expected: i32,
        status: i32,
    },
    /// A file that the test expects the program to write.
    WrongFile {
        name: String,
        fault: FileFault,
    },
    /// The output has the right values in another layout, which earns `credit` of the case.
    OtherLayout {
        credit: f64,
    },
    /// The output was compared without its prompts, of which `text` is the first.
    PromptsIgnored {
        text: String,
    },
    /// Past this size, prompts and layout count like any other output.
    TooLongForLeniency {
        limit_bytes: ByteSize,
    },
    /// `cost` is the share of the score that they take.
    CompilerWarnings {
        count: usize,
        cost: f64,
        output: String,
    },
    /// `name` is the entry of `forbid` that the program breaks.
    Forbidden {
        name: String,
    },
    /// The tests alone gave `score` to a program that uses something forbidden.
    ScoreWithheld {
        score: f64,
    },
    /// A method call that is either forbidden or the student's own method of that name.
    MaybeForbidden {
        name: String,
    },
    /// The program has no syntax tree in which to look for forbidden names.
    ForbiddenUnchecked,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GivenFile {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FileFault {
    Missing,
    /// A folder, a link or a pipe.
    NotAFile,
    Unreadable,
    TooLarge,
    /// `diff` has the form of a case's `difference`.
    Differs {
        line: u64,
        diff: String,
    },
}

impl CheckFinding {
    pub(super) fn category(&self) -> Category {
        match self {
            Self::Forbidden { .. } => Category::Doubt,
            Self::MaybeForbidden { .. } | Self::ForbiddenUnchecked => Category::UncertainMark,
            _ => Category::Failure,
        }
    }
}
