//! What a package lets students see.

use std::collections::BTreeMap;

use anyhow::Result;

use super::package::Package;
use crate::problem::Blob;

const STATEMENT_FOLDERS: [&str; 2] = ["problem_statement", "statement"];

impl Package {
    pub fn handout(&self) -> Result<BTreeMap<String, Blob>> {
        let mut files = self.samples()?;
        for folder in STATEMENT_FOLDERS {
            for (name, mut file) in self.files_under(folder)? {
                // Contests often keep the slides of the solution beside the statement.
                if name.to_lowercase().contains("solution") {
                    continue;
                }
                if name.ends_with(".md") {
                    let mut bytes = file.bytes()?.into_owned();
                    self.constants.fill_file(&mut bytes)?;
                    file = bytes.into();
                }
                files.insert(format!("statement/{name}"), file);
            }
        }
        files.extend(self.files_under("attachments")?);
        Ok(files)
    }

    /// An interactive sample's input is the interactor's secret, so its dialogue stands for it.
    fn samples(&self) -> Result<BTreeMap<String, Blob>> {
        let stored = self.files_under("data/sample")?;
        let mut files = BTreeMap::new();
        let mut take = |ending: &str, new_ending: &str| {
            for (name, file) in &stored {
                if let Some(stem) = name.strip_suffix(ending) {
                    files.insert(format!("data/sample/{stem}{new_ending}"), file.clone());
                }
            }
        };
        // Later ones replace earlier ones.
        if !self.metadata.has("interactive") {
            take(".in", ".in");
            take(".ans", ".ans");
            take(".out", ".ans");
        }
        take(".interaction", ".interaction");
        take(".in.statement", ".in");
        take(".ans.statement", ".ans");
        take(".in.download", ".in");
        take(".ans.download", ".ans");
        let extra = stored.iter().filter(|(name, _)| name.contains(".files/"));
        files.extend(extra.map(|(name, file)| (format!("data/sample/{name}"), file.clone())));
        Ok(files)
    }
}
