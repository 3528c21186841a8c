//! The fingerprints of a folder's last run, so that unchanged programs need not be parsed again.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::basis::Inputs;
use super::out_dir::OutDir;
use super::stored::StateFile;
use crate::finding::Finding;
use crate::submission;

const FILE: StateFile = StateFile::new("fingerprints.json", 1);

/// One part of a hand-in that has been stored and fingerprinted. Its files are not held in memory.
#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    /// Its place in the assignment.
    pub part: usize,
    pub fingerprint: String,
    pub inputs: Inputs,
    pub content_digest: Option<String>,
    /// Kept apart from the judgement, which students with the same fingerprint share.
    pub findings: Vec<Finding>,
}

#[derive(Serialize, Deserialize)]
struct Record<P> {
    programs: Vec<P>,
}

pub struct Fingerprints {
    /// By the part's place, and the stored names of the setup and the hand-in.
    earlier: BTreeMap<(usize, String, String), Program>,
    /// The kinds of program of which one has been fingerprinted afresh, with the same result.
    confirmed: Mutex<HashSet<String>>,
}

impl Program {
    fn key(&self) -> (usize, String, String) {
        (
            self.part,
            self.inputs.setup.clone(),
            self.inputs.hand_in.clone(),
        )
    }

    /// Programs of one kind share all of their fingerprint but their own files. `None` for one
    /// without a toolchain, which may have been installed since.
    fn kind(&self) -> Option<String> {
        let Inputs {
            toolchain, flags, ..
        } = &self.inputs;
        (!toolchain.is_empty()).then(|| submission::digest(&(self.part, toolchain, flags)))
    }
}

impl Fingerprints {
    /// A record that cannot be read only costs time.
    pub fn read(out: &OutDir) -> Self {
        let record = FILE.read::<Record<Program>>(out.path());
        let programs = record.ok().flatten().into_iter().flat_map(|it| it.programs);
        Self {
            earlier: programs.map(|program| (program.key(), program)).collect(),
            confirmed: Mutex::default(),
        }
    }

    pub fn save<'a>(out: &OutDir, programs: impl Iterator<Item = &'a Program>) -> Result<()> {
        let programs = programs.collect();
        FILE.write(out.path(), Record { programs })
    }

    /// The last run's record of these files, or else what `fresh` makes. The first of each kind is
    /// always made afresh, which shows whether the tests, the toolchain or the grader have changed.
    pub fn get_or(
        &self,
        part: usize,
        setup: &str,
        hand_in: &str,
        fresh: impl FnOnce() -> Program,
    ) -> Program {
        let confirmed = || {
            self.confirmed
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
        };
        let earlier = self
            .earlier
            .get(&(part, setup.to_owned(), hand_in.to_owned()));
        let Some((earlier, kind)) = earlier.and_then(|it| Some((it, it.kind()?))) else {
            return fresh();
        };
        if confirmed().contains(&kind) {
            return earlier.clone();
        }
        let program = fresh();
        if program.fingerprint == earlier.fingerprint {
            confirmed().insert(kind);
        }
        program
    }
}
