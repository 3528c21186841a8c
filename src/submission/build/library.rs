//! Whether the problem's library is sound, apart from any submission.

use std::sync::Arc;

use anyhow::Result;

use super::builder::{Builder, library_fault};
use super::messages;
use crate::submission::build_settings::{BuildError, BuildSettings};
use crate::submission::files::Files;
use crate::submission::languages::{Language, StartRule};
use crate::submission::prepare::Plan;

impl Builder {
    /// Fails if the problem's library for `language` has an error that no submission could mend.
    pub fn check_library(&self, language: &Arc<Language>, settings: &BuildSettings) -> Result<()> {
        let Some(library) = settings.library_for(&language.key) else {
            return Ok(());
        };
        self.archive(&library.link, settings)?;
        let errors = self.library_errors(language, settings)?;
        let is_broken = match language.entry {
            StartRule::Script => !errors.is_empty(),
            _ => messages::error_of_its_own(&errors, language).is_some(),
        };
        if is_broken {
            self.check_health(language)?;
            return Err(library_fault(errors));
        }
        Ok(())
    }

    /// What the compiler says of the library's `files` with no submission beside them.
    pub(super) fn library_errors(
        &self,
        language: &Arc<Language>,
        settings: &BuildSettings,
    ) -> Result<String, BuildError> {
        let Some(library) = settings.library_for(&language.key) else {
            return Ok(String::new());
        };
        let mut sources = Vec::from_iter(library.files.keys().cloned());
        sources.retain(|name| {
            self.languages
                .of(name, &library.files[name])
                .is_some_and(|its| language.covers(its))
        });
        let toolchain = self.toolchain(language)?;
        // A command that names only the main file reads only that one.
        let each_alone = !language.compile.iter().any(|word| word == "{sources}");
        for main in sources.iter().take(if each_alone { usize::MAX } else { 1 }) {
            let plan = Plan {
                files: Files::from(library.files.clone()),
                sources: sources.clone(),
                main: main.clone(),
                link: library.link.clone(),
                ..Plan::default()
            };
            if let Err(error) = self.compile(&plan, &self.compiler(&toolchain, settings)) {
                return error
                    .compiler_output()
                    .map(str::to_owned)
                    .ok_or_else(|| library_fault(&error).into());
            }
        }
        Ok(String::new())
    }
}
