//! Reasons why a program may have worked where the student wrote it, and not here.
//!
//! Students read these whichever case showed them, so all text in them comes from the source.

use serde::{Deserialize, Serialize};

use super::Category;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum HabitFinding {
    /// The same run of `case` gave different scores.
    Chance {
        case: String,
    },
    /// The program was right on `case`, just past the time limit.
    NearTimeLimit {
        case: String,
    },
    MissingPackage {
        name: String,
    },
    MissingHeader {
        name: String,
    },
    /// The problem's own code imports the module `name`, which does not exist.
    LibraryImport {
        name: String,
    },
    /// A file named as C includes a header of C++.
    CppAsC,
    /// The program declares `name`, as Linux's headers do too.
    TakenName {
        name: String,
    },
    /// The program uses the header `name` without including it, which some compilers allow.
    ImpliedHeader {
        name: String,
    },
    /// The program passed a case only when the input was given a final line end.
    FinalLineEnd,
    /// `name` is a header, function or feature that only `platform` has.
    OtherPlatform {
        name: String,
        platform: Platform,
    },
    /// The output was right, and then the program read past the end of its input.
    ReadsPastInput,
    /// The output was right, and then the program crashed, failed or never ended.
    FailsAfterOutput,
    /// The output is right without the program's prompts and labels, of which `text` is one.
    Prompts {
        text: String,
    },
    /// The program is right when its input comes line by line, as from a terminal.
    SeveralReaders,
    /// The program earns `score` when it is built without optimisation.
    RightUnoptimised {
        score: f64,
    },
    MissingReturn {
        function: String,
    },
    /// The program opens a file that it does not have here.
    MissingFile {
        name: String,
    },
    /// The sandbox blocked something that an ordinary computer allows.
    Sandboxed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Platform {
    Windows,
    /// A terminal or a screen.
    Desktop,
    Notebook,
    /// A judge that supplies `main` itself.
    OnlineJudge,
    OlderLanguage,
    NewerLanguage,
}

impl HabitFinding {
    pub(super) fn category(&self) -> Category {
        match self {
            Self::Chance { .. } => Category::UncertainMark,
            Self::FinalLineEnd => Category::Repair,
            _ => Category::Doubt,
        }
    }
}
