//! What a problem asks of the builds of its programs, and the ways a build can fail.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use crate::units::ByteSize;

/// Files by relative path.
pub type Contents = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Debug, Serialize)]
pub struct BuildSettings {
    /// By language key. The key `default` serves the languages that have none.
    pub libraries: BTreeMap<String, Library>,
    /// Digests of the kit's files. A starter handed back unchanged is not the student's program.
    #[serde(skip)]
    pub handout: Vec<blake3::Hash>,
    /// The keys of the languages allowed, if not all are.
    pub languages: Option<Vec<String>>,
    /// The file to start from, where there could be several.
    pub entry: Option<String>,
    /// Whether a conventional name such as `main.py` settles which of several files to start from.
    pub trust_names: bool,
    pub source_limit: Option<ByteSize>,
    pub compile_time: Duration,
    pub compile_memory: ByteSize,
}

impl Default for BuildSettings {
    fn default() -> Self {
        Self {
            libraries: BTreeMap::new(),
            handout: Vec::new(),
            languages: None,
            entry: None,
            trust_names: false,
            source_limit: None,
            compile_time: Duration::from_secs(30),
            compile_memory: ByteSize::mib(2048),
        }
    }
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
    /// The program's own fault: a compile error.
    #[error("{0}")]
    Rejected(String),
    /// There is no telling which program is meant.
    #[error("{0}")]
    Ambiguous(String),
    /// Nothing in the files is in a form that the grader can run.
    #[error("{0}")]
    Unsupported(String),
    /// The language's toolchain is not installed.
    #[error("{0}")]
    NoToolchain(String),
    #[error("{0:#}")]
    Fault(#[from] anyhow::Error),
}
