//! What preparing and compiling a hand-in can find.

use serde::{Deserialize, Serialize};

use super::Category;
use crate::units::ByteSize;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum BuildFinding {
    SetAside {
        names: Vec<String>,
        reason: SetAsideReason,
    },
    Renamed {
        to: String,
        reason: RenameReason,
    },
    Decoded {
        encoding: String,
    },
    VoidMain,
    ClockSeed,
    HeaderSupplied {
        included: String,
        real: String,
    },
    /// The other main programs are copies of the one that was judged.
    DuplicateMains,
    StartedFrom,
    /// A Makefile or a script was saved as on Windows.
    LineEnds,

    /// The problem's file took the place of the student's, which differed.
    ReplacedByLibrary,
    /// Outside comments, the source has bytes that are not UTF-8.
    UnknownEncoding,
    GuessedEntry,
    UnchangedKit,
    /// The file looks like a program in this language, but another was judged.
    OtherProgram {
        language: String,
    },
    /// The student defined a function that the problem's library provides.
    MockedLibrary {
        function: String,
    },
    /// The compiler stopped in the problem's `library` file, which may not fit the student's.
    LibraryMismatch {
        library: String,
    },
    /// The compiler said that the machine failed it, but did so again and can build other programs.
    CompilerInterrupted,
    /// There is no Makefile, or it does not make the program. The source may yet be right.
    NotBuiltAsAsked,
    /// A Makefile runs a command that this machine lacks.
    MakeCommandMissing,

    SeveralPrograms {
        what: Programs,
        names: Vec<String>,
    },
    NoSuchEntry {
        entry: String,
        names: Vec<String>,
    },
    /// `languages` are those that the grader takes, each with an extension.
    NoProgram {
        names: Vec<String>,
        languages: Vec<(String, String)>,
    },
    ForeignBinary {
        format: String,
    },

    LanguageNotAllowed {
        language: Option<String>,
        allowed: Vec<String>,
    },
    SourceTooLong {
        bytes: ByteSize,
        limit_bytes: ByteSize,
    },
    CompileError {
        output: String,
    },
    CompileLimit {
        limit: CompileLimit,
        output: String,
    },
    NoMainClass,
    NoMakefile {
        program: String,
    },
    /// `made` are the programs that the Makefile did make.
    ProgramNotMade {
        program: String,
        made: Vec<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SetAsideReason {
    KitFile,
    LibraryCopy,
    NotSource,
    UnitTest,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RenameReason {
    TextExtension,
    Extension,
    PublicClass,
    ImplicitClass,
    Makefile,
}

/// What a hand-in has several of, where it should have one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Programs {
    Languages,
    Mains,
    Scripts,
    MainClasses,
    Executables,
    Makefiles,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CompileLimit {
    CpuSeconds(f64),
    MemoryBytes(ByteSize),
    MessageBytes(ByteSize),
    FileBytes(ByteSize),
    ProgramBytes(ByteSize),
    Processes(u64),
    /// The compiler waited for input that could never come.
    Stalled,
}

impl BuildFinding {
    pub(super) fn category(&self) -> Category {
        match self {
            Self::SetAside { .. }
            | Self::Renamed { .. }
            | Self::Decoded { .. }
            | Self::VoidMain
            | Self::ClockSeed
            | Self::HeaderSupplied { .. }
            | Self::DuplicateMains
            | Self::LineEnds
            | Self::StartedFrom => Category::Repair,
            Self::ReplacedByLibrary => Category::DoubtfulRepair,
            Self::UnknownEncoding
            | Self::GuessedEntry
            | Self::UnchangedKit
            | Self::OtherProgram { .. }
            | Self::MockedLibrary { .. }
            | Self::LibraryMismatch { .. }
            | Self::CompilerInterrupted
            | Self::NotBuiltAsAsked
            | Self::MakeCommandMissing
            | Self::SeveralPrograms { .. }
            | Self::NoSuchEntry { .. }
            | Self::NoProgram { .. }
            | Self::ForeignBinary { .. } => Category::Doubt,
            Self::LanguageNotAllowed { .. }
            | Self::SourceTooLong { .. }
            | Self::CompileError { .. }
            | Self::CompileLimit { .. }
            | Self::NoMakefile { .. }
            | Self::ProgramNotMade { .. }
            | Self::NoMainClass => Category::Failure,
        }
    }
}
