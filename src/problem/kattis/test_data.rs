//! A package's test set.

use anyhow::{Result, ensure};

use super::package::Package;
use super::{folders, groups};
use crate::problem::{Blob, TestSet};

impl Package {
    /// `validators` names the output validators. Answers that the package lacks are left empty.
    pub fn tests(&self, validators: &[String], warnings: &mut Vec<String>) -> Result<TestSet> {
        let data = folders::read(self, validators, &[])?;
        if !data.has_folder("secret") {
            let missing = format!(
                "there is no test case in {}. If the package generates its data, run its tools first",
                self.source.shown("data/secret")
            );
            ensure!(
                data.has_folder("sample") && !self.metadata.is_scored(),
                missing
            );
            warnings.push(format!("{missing}. Only the samples are used"));
        }
        groups::arrange(self, data, !validators.is_empty())
    }

    /// As they will be once the files of `more` lie under `data/`.
    pub fn tests_with(&self, more: &[(String, Blob)]) -> Result<TestSet> {
        let validators = Vec::from_iter(self.rules()?.1.into_iter().map(|(name, _)| name));
        let data = folders::read(self, &validators, more)?;
        groups::arrange(self, data, !validators.is_empty())
    }

    pub fn is_pass_fail(&self) -> bool {
        !self.metadata.is_scored()
    }
}
