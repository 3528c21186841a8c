//! Checking the code that a problem builds into every submission.

use anyhow::Result;

use super::result::{LibraryCheck, ProgramCheck};
use crate::judge::Judge;

impl Judge {
    pub(super) fn check_libraries(&self, programs: &[&ProgramCheck]) -> Result<Vec<LibraryCheck>> {
        let (builder, settings) = (self.builder()?, &self.problem.build_settings);
        let right = programs.iter().filter(|program| program.is_right());
        let right_languages = Vec::from_iter(right.filter_map(|program| program.language.as_ref()));
        let check = |key: &String| {
            let serves = |language: &String| {
                language == key || (key == "default" && !settings.libraries.contains_key(language))
            };
            let installed =
                Vec::from_iter(self.host.languages.all().iter().filter(|language| {
                    serves(&language.key) && builder.toolchain(language).is_ok()
                }));
            let error = installed
                .iter()
                .find_map(|language| builder.check_library(language, settings).err());
            LibraryCheck {
                language: key.clone(),
                is_installed: !installed.is_empty(),
                error: error.map(|error| format!("{error:#}")),
                is_exercised: right_languages.iter().any(|language| serves(language)),
            }
        };
        Ok(settings.libraries.keys().map(check).collect())
    }
}
