//! An opened package. The other files of this folder each read one part of it.

use anyhow::Result;

use super::constants::Constants;
use super::links;
use super::metadata::{Metadata, Version};
use super::names::ForbiddenNames;
use crate::problem::{Blob, Limits, Source};
use crate::submission::Languages;
use crate::units::ByteSize;

pub struct Package {
    pub(super) source: Source,
    pub(super) languages: Languages,
    pub(super) metadata: Metadata,
    pub(super) constants: Constants,
    pub(super) forbidden_names: ForbiddenNames,
}

impl Package {
    pub fn open(source: Source, languages: &Languages) -> Result<Self> {
        links::check(&source)?;
        let metadata = Metadata::read(&source)?;
        Ok(Self {
            constants: metadata.constants(),
            forbidden_names: ForbiddenNames::find(&source)?,
            source,
            languages: languages.clone(),
            metadata,
        })
    }

    pub fn title(&self) -> Option<String> {
        self.metadata.title()
    }

    /// The files under `folder` that the format does not ignore.
    pub(super) fn files_under(&self, folder: &str) -> Result<Vec<(String, Blob)>> {
        let mut files = self.source.files_under(folder)?;
        files.retain(|(name, _)| !self.forbidden_names.is_ignored(&format!("{folder}/{name}")));
        Ok(files)
    }

    /// About the files whose names the format forbids.
    pub fn name_warnings(&self) -> Vec<String> {
        self.forbidden_names.warnings(&self.source)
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
