//! What students are given: the statement, the samples and the kit.

use std::collections::BTreeMap;

use anyhow::Result;

use super::model::{Data, Problem};
use super::{Blob, Case};
use crate::submission::Host;

const STATEMENT_FILES: [&str; 2] = ["statement.md", "statement.pdf"];

impl Problem {
    /// By path in the handout's folder.
    pub fn handout(&self, host: &Host) -> Result<BTreeMap<String, Blob>> {
        if let Data::Package(package, _) = &self.data {
            return package.handout();
        }
        let samples = self.samples(host)?;
        let mut files = BTreeMap::from_iter(self.case_files(&samples, "data/"));
        let first_input = samples.first().map(|sample| sample.input.clone());
        files.extend(self.working_files.input_name.clone().zip(first_input));
        for name in STATEMENT_FILES {
            files.extend(self.source.file(name).map(|file| (name.to_owned(), file)));
        }
        files.extend(self.source.files_under("kit")?);
        Ok(files)
    }

    /// The files that hold `cases`, each name starting with `prefix`.
    pub fn case_files(&self, cases: &[Case], prefix: &str) -> Vec<(String, Blob)> {
        let mut files = Vec::new();
        for case in cases {
            files.push((format!("{prefix}{}.in", case.name), case.input.clone()));
            if !self.is_interactive() {
                files.push((format!("{prefix}{}.ans", case.name), case.answer.clone()));
            }
        }
        files
    }
}
