//! What students are given: the statement, the public cases and the kit.

use std::collections::BTreeMap;

use anyhow::Result;

use super::case_files::FOLDERS_OF_A_CASE;
use super::model::{Data, Problem};
use super::{Blob, Case, Task};
use crate::submission::{Contents, Host};
use crate::text;

const STATEMENT_FILES: [&str; 2] = ["statement.md", "statement.pdf"];

impl Problem {
    /// By path in the handout's folder.
    pub fn handout(&self, host: &Host) -> Result<BTreeMap<String, Blob>> {
        if let Data::Package(package, _) = &self.data {
            return package.handout();
        }
        let mut samples = self.samples(host)?;
        let mut files = BTreeMap::from_iter(self.call_files(&samples)?);
        samples.retain(|case| case.task == Task::Program);
        files.extend(self.case_files(&samples, "data/"));
        let first_input = samples.first().map(|sample| sample.input.clone());
        files.extend(self.working_files.input_name.clone().zip(first_input));
        for name in STATEMENT_FILES {
            files.extend(self.source.file(name).map(|file| (name.to_owned(), file)));
        }
        files.extend(self.source.files_under("kit")?);
        Ok(files)
    }

    /// The code that students did not write: the kit, a package's attachments, and the libraries.
    pub fn starter_code(&self, is_source: impl Fn(&str) -> bool) -> Result<Contents> {
        let given = match &self.data {
            Data::Package(package, _) => Vec::from_iter(package.handout()?),
            Data::Planned { .. } => self.source.files_under("kit")?,
        };
        let mut files = Contents::new();
        for (name, file) in given.into_iter().filter(|(name, _)| is_source(name)) {
            files.insert(name, file.bytes()?.into_owned());
        }
        for (language, library) in &self.build_settings.libraries {
            let all = library.files.iter().chain(&library.link);
            files.extend(all.map(|(name, bytes)| (format!("{language}/{name}"), bytes.clone())));
        }
        Ok(files)
    }

    /// The files that hold `cases`, each name starting with `prefix`.
    pub fn case_files(&self, cases: &[Case], prefix: &str) -> Vec<(String, Blob)> {
        let mut files = Vec::new();
        for case in cases
            .iter()
            .filter(|case| !matches!(case.task, Task::UnitTest(_)))
        {
            files.push((format!("{prefix}{}.in", case.name), case.input.clone()));
            if !self.is_interactive() {
                files.push((format!("{prefix}{}.ans", case.name), case.answer.clone()));
            }
            if case.written_at.is_some() {
                files.extend(
                    files_beside(case)
                        .map(|(end, file)| (format!("{prefix}{}{end}", case.name), file)),
                );
            }
        }
        files
    }
}

/// What a test has beside its input and answer, by what follows its name in the file's path.
fn files_beside(case: &Case) -> impl Iterator<Item = (String, Blob)> {
    let line = |end: &str, text: String| (end.to_owned(), Blob::from(text + "\n"));
    let args = (!case.args.is_empty()).then(|| line(".args", text::shell_words(&case.args)));
    let exit = (case.expected.exit != 0).then(|| line(".exit", case.expected.exit.to_string()));
    let folders = FOLDERS_OF_A_CASE
        .into_iter()
        .zip([&case.files, &case.expected.writes]);
    let files = folders.flat_map(|(folder, files)| {
        (files.iter()).map(move |(name, file)| (format!("{folder}{name}"), file.clone()))
    });
    args.into_iter().chain(exit).chain(files)
}
