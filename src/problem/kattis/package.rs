//! An opened package. The other files of this folder each read one part of it.

use anyhow::Result;

use super::constants::Constants;
use super::links;
use super::metadata::{Metadata, Version};
use crate::problem::{Limits, Source};
use crate::submission::Languages;
use crate::units::ByteSize;

pub struct Package {
    pub(super) source: Source,
    pub(super) languages: Languages,
    pub(super) metadata: Metadata,
    pub(super) constants: Constants,
}

impl Package {
    pub fn open(source: Source, languages: &Languages) -> Result<Self> {
        links::check(&source)?;
        let metadata = Metadata::read(&source)?;
        Ok(Self {
            constants: metadata.constants(),
            source,
            languages: languages.clone(),
            metadata,
        })
    }

    pub fn title(&self) -> Option<String> {
        self.metadata.title()
    }

    /// All but the time limit.
    pub fn limits(&self) -> Limits {
        let given = &self.metadata.limits;
        let output = ByteSize::mib(given.output.map_or(8, |size| size.0));
        Limits {
            memory: ByteSize::mib(given.memory.map_or(2048, |size| size.0)),
            output,
            output_includes_stderr: self.metadata.version == Version::Current,
            scratch: if self.metadata.allow_file_writing {
                output
            } else {
                ByteSize(0)
            },
            ..Limits::default()
        }
    }
}

/// The format tells a judge to act as if such files were not there.
pub(super) fn is_ignored(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('-'))
}
