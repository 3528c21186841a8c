//! This machine's settings, and the builder that is opened from them when a program must run.
//!
//! Listing or generating a bundled problem runs nothing, so it works on a host that cannot confine.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::{Result, anyhow};

use super::{Builder, Cache, Languages};
use crate::run::Runner;
use crate::sandbox::{Isolation, KernelFeatures};

pub struct Host {
    unconfined: bool,
    pub languages: Languages,
    cache: Option<PathBuf>,
    private: Vec<PathBuf>,
    opened: OnceLock<Result<Builder, String>>,
}

impl Host {
    /// `private` is what submissions must not be able to read.
    pub fn new(
        unconfined: bool,
        languages: Languages,
        cache: Option<PathBuf>,
        private: Vec<PathBuf>,
    ) -> Self {
        Self {
            unconfined,
            languages,
            cache,
            private,
            opened: OnceLock::new(),
        }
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
            Isolation::choose(KernelFeatures::probe())?
        };
        Builder::new(
            Runner::new(isolation)?,
            self.languages.clone(),
            Cache::open(self.cache.as_deref()),
            &self.private,
        )
    }
}
