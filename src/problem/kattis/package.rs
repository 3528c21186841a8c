//! An opened package. The other files of this folder each read one part of it.

use anyhow::Result;

use super::constants::Constants;
use super::links;
use super::metadata::{Metadata, Version};
use crate::problem::{Blob, Limits, Source};
use crate::submission::Languages;
use crate::text;
use crate::units::ByteSize;

const FOLDERS_IN_USE: [&str; 11] = [
    "data/sample",
    "data/secret",
    "submissions",
    "include",
    "attachments",
    "statement",
    "problem_statement",
    "input_validators",
    "input_format_validators",
    "output_validator",
    "output_validators",
];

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

    /// The files under `folder` that the format does not ignore.
    pub(super) fn files_under(&self, folder: &str) -> Result<Vec<(String, Blob)>> {
        let mut files = self.source.files_under(folder)?;
        files.retain(|(name, _)| !is_ignored(name));
        Ok(files)
    }

    /// A warning about files that look meant for the package, but whose names the format forbids.
    pub fn ignored_files(&self) -> Result<Option<String>> {
        const MOST_LISTED: usize = 5;
        let mut ignored = Vec::new();
        for folder in FOLDERS_IN_USE {
            let names = self
                .source
                .files_under(folder)?
                .into_iter()
                .map(|(name, _)| name);
            let names = names.filter(|name| has_forbidden_character(name));
            ignored.extend(names.map(|name| self.source.shown(&format!("{folder}/{name}"))));
        }
        Ok((!ignored.is_empty()).then(|| {
        format!(
            "ignored {}, because the format allows only letters, digits, `_`, `.` and `-` in a name: {}{}",
            text::counted(ignored.len(), "file"),
            text::printable(&ignored[..ignored.len().min(MOST_LISTED)].join(", ")),
            if ignored.len() > MOST_LISTED { ", …" } else { "" }
        )
    }))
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

/// The format tells a judge to act as if files with other names were not there.
pub(super) fn is_ignored(path: &str) -> bool {
    has_forbidden_character(path) || path.split('/').any(|name| name.starts_with('-'))
}

fn has_forbidden_character(path: &str) -> bool {
    !(path.bytes()).all(|byte| byte.is_ascii_alphanumeric() || b"_.-/".contains(&byte))
}
