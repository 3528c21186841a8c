//! What a problem asks of the builds of its programs, and the ways a build can fail.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::driver::Driver;
use super::files::Contents;
use super::handout;
use crate::finding::{BuildFinding, Finding, Kind};
use crate::units::ByteSize;

#[derive(Clone, Debug, Serialize)]
pub struct BuildSettings {
    /// By language key. The key `default` serves the languages that have none.
    pub libraries: BTreeMap<String, Library>,
    /// Present if tests call the program's functions.
    pub driver: Option<Arc<Driver>>,
    /// Digests of the kit's files. A starter handed back unchanged is not the student's program.
    pub handout: Vec<[u8; 32]>,
    /// The keys of the languages allowed, if not all are.
    pub languages: Option<Vec<String>>,
    /// The file to start from, where there could be several.
    pub entry: Option<String>,
    /// Whether the problem's author wrote the program. A name such as `main.py` then settles which
    /// file to start from, and chance is left in the program.
    pub trust_names: bool,
    pub repairs_off: BTreeSet<Repair>,
    /// The encoding of sources that are not UTF-8.
    #[serde(serialize_with = "encoding_name")]
    pub encoding: Option<&'static Encoding>,
    pub source_limit: Option<ByteSize>,
    /// The program that the hand-in's own Makefile must make.
    pub make: Option<String>,
    /// Whether to build C and C++ a second time, to look for leaks and invalid accesses.
    pub check_memory: bool,
    /// Whether the problem allows more than one process.
    pub starts_processes: bool,
    pub compile_time: Duration,
    pub compile_memory: ByteSize,
    /// By language key.
    pub flags: BTreeMap<String, Flags>,
    /// The calls, methods and imports that students may not use.
    pub forbid: Vec<String>,
}

/// What a problem adds to one language's compile command.
#[derive(Clone, Debug, Serialize)]
pub struct Flags {
    pub words: Vec<String>,
    /// The share of the score that any warning takes.
    pub warnings_cost: f64,
    /// The file and line, for an error.
    #[serde(skip)]
    pub written_at: String,
}

fn encoding_name<S: serde::Serializer>(
    encoding: &Option<&'static Encoding>,
    to: S,
) -> Result<S::Ok, S::Error> {
    encoding.map(Encoding::name).serialize(to)
}

impl Default for BuildSettings {
    fn default() -> Self {
        Self {
            libraries: BTreeMap::new(),
            driver: None,
            handout: Vec::new(),
            languages: None,
            entry: None,
            trust_names: false,
            repairs_off: BTreeSet::new(),
            encoding: None,
            source_limit: None,
            make: None,
            check_memory: false,
            starts_processes: false,
            compile_time: Duration::from_secs(30),
            compile_memory: ByteSize::mib(2048),
            flags: BTreeMap::new(),
            forbid: Vec::new(),
        }
    }
}

impl BuildSettings {
    pub fn allows(&self, repair: Repair) -> bool {
        !self.repairs_off.contains(&repair)
    }

    /// `key` is a language's, or `executable`.
    pub fn allows_language(&self, key: &str) -> bool {
        (self.languages.as_ref()).is_none_or(|keys| keys.iter().any(|it| it == key))
    }

    pub fn is_handed_out(&self, bytes: &[u8]) -> bool {
        !self.handout.is_empty() && self.handout.contains(&handout::digest(bytes))
    }

    pub fn flags_for(&self, language: &str) -> &[String] {
        self.flags.get(language).map_or(&[], |flags| &flags.words)
    }

    pub fn library_for(&self, language: &str) -> Option<&Library> {
        self.libraries
            .get(language)
            .or(self.libraries.get("default"))
    }
}

/// A way in which the grader makes up for a difference between the student's machine and this one.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
#[value(rename_all = "snake_case")]
pub enum Repair {
    TextExtension,
    KitFiles,
    OtherFiles,
    UnitTests,
    Encoding,
    VoidMain,
    ClockSeed,
    FileNames,
    Headers,
    LibraryPackage,
    DuplicateMains,
    ScriptLineEnds,
    SecondTry,
    MixedSources,
    FinalLineEnd,
    UnsetMemory,
    LineBuffering,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Library {
    /// Put beside the sources, replacing files of the same name.
    pub files: Contents,
    /// Sources for a static archive, so that only programs that call it get it; and its headers,
    /// which yield to the program's own.
    pub link: Contents,
}

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The program's own fault: a compile error. Any further findings are doubts about that.
    #[error("{}", .0[0])]
    Rejected(Vec<Finding>),
    /// There is no telling which program is meant.
    #[error("{0}")]
    Ambiguous(Box<Finding>),
    /// Nothing in the files is in a form that the grader can run.
    #[error("{0}")]
    Unsupported(Box<Finding>),
    /// The language's toolchain is not installed.
    #[error("{0}")]
    NoToolchain(String),
    #[error("{0:#}")]
    Fault(#[from] anyhow::Error),
}

impl BuildError {
    pub fn rejected(finding: impl Into<Finding>) -> Self {
        Self::Rejected(vec![finding.into()])
    }

    pub fn ambiguous(finding: impl Into<Finding>) -> Self {
        Self::Ambiguous(finding.into().into())
    }

    pub fn unsupported(finding: impl Into<Finding>) -> Self {
        Self::Unsupported(finding.into().into())
    }

    /// The compiler's messages, if it ended by itself with an error.
    pub fn compiler_output(&self) -> Option<&str> {
        match self {
            Self::Rejected(findings) => match &findings[0].kind {
                Kind::Build(BuildFinding::CompileError { output }) => Some(output),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn findings(&self) -> Vec<Finding> {
        match self {
            Self::Rejected(findings) => findings.clone(),
            Self::Ambiguous(finding) | Self::Unsupported(finding) => vec![(**finding).clone()],
            Self::NoToolchain(_) | Self::Fault(_) => vec![Finding::fault(self)],
        }
    }
}
