//! What all problems and judges share: the sandbox, the cache, the toolchains and the job slots.
//!
//! The sandbox is opened when the first program must run. Listing or generating a bundled problem
//! runs nothing, so it works on a machine that cannot confine.

mod slots;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Result, anyhow};

use super::{Builder, Cache, Languages, Program, TestData};
use crate::run::Runner;
use crate::sandbox::{Isolation, KernelFeatures};
use crate::units::ByteSize;
use slots::JobSlots;

type ToolBuild = OnceLock<Result<Arc<Program>, String>>;

pub struct Host {
    unconfined: bool,
    pub languages: Languages,
    cache: Option<PathBuf>,
    test_data: Option<TestData>,
    private: Vec<PathBuf>,
    pub slots: JobSlots,
    /// By the digest of all that the build depends on. Dropped before the runner that holds them.
    tools: Mutex<BTreeMap<String, Arc<ToolBuild>>>,
    opened: OnceLock<Result<Builder, String>>,
}

impl Host {
    /// `private` is what submissions must not be able to read.
    pub fn new(
        unconfined: bool,
        languages: Languages,
        cache: Option<PathBuf>,
        private: Vec<PathBuf>,
        jobs: usize,
    ) -> Self {
        Self {
            unconfined,
            languages,
            cache,
            test_data: None,
            private,
            slots: JobSlots::new(jobs),
            tools: Mutex::default(),
            opened: OnceLock::new(),
        }
    }

    pub fn with_test_data(self, test_data: Option<TestData>) -> Self {
        Self { test_data, ..self }
    }

    /// How many programs this machine can run at once, each with this much memory.
    pub fn usual_jobs(memory_limit: ByteSize) -> usize {
        slots::usual_jobs(memory_limit)
    }

    #[cfg(test)]
    pub fn for_tests() -> Self {
        static LANGUAGES: OnceLock<Languages> = OnceLock::new();
        let languages = LANGUAGES.get_or_init(|| Languages::load(None).unwrap());
        Self::new(false, languages.clone(), None, Vec::new(), 1)
    }

    pub fn jobs(&self) -> usize {
        self.slots.count
    }

    /// One of a problem's own programs. `build` is called once for each `digest`.
    pub fn tool(
        &self,
        digest: &str,
        build: impl FnOnce(&Builder) -> Result<Program>,
    ) -> Result<Arc<Program>> {
        let mut tools = self.tools.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = Arc::clone(tools.entry(digest.to_owned()).or_default());
        drop(tools);
        let built = entry.get_or_init(|| {
            let program = self.builder().and_then(build);
            program.map(Arc::new).map_err(|error| format!("{error:#}"))
        });
        built.clone().map_err(|error| anyhow!(error))
    }

    pub fn builder(&self) -> Result<&Builder> {
        let opened = self
            .opened
            .get_or_init(|| self.open().map_err(|error| format!("{error:#}")));
        opened.as_ref().map_err(|error| anyhow!("{error}"))
    }

    fn open(&self) -> Result<Builder> {
        let isolation = if self.unconfined {
            Isolation::Unconfined
        } else {
            Isolation::choose(KernelFeatures::probe()?)?
        };
        Builder::new(
            Runner::new(isolation)?,
            self.languages.clone(),
            Cache::open(self.cache.as_deref(), self.test_data.clone()),
            &self.private,
        )
    }
}
