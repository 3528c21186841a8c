//! The `unit_tests` keys: the teacher's files under `[programs]`, and a group's patterns.

use anyhow::Result;
use globset::Glob;
use toml::Spanned;

use super::loader::Loader;
use crate::problem::calls::{GroupPattern, UnitTestPlan};
use crate::submission::driver::{Framework, UnitTests};
use crate::syntax::Syntax;
use crate::text;

const MOST_PATTERNS: usize = 1000;

impl Loader<'_> {
    pub(super) fn unit_tests(&self) -> Result<Option<UnitTests>> {
        let programs = &self.manifest.programs;
        let Some(path) = &programs.unit_tests else {
            return Ok(None);
        };
        let Some(reference) = &programs.reference else {
            return Err(self.error(path, "unit tests are listed by running them against a `reference`; name one under [programs]"));
        };
        let mut files = self.files(std::slice::from_ref(path))?;
        files.retain(|name, _| !name.contains("__pycache__/") && !name.ends_with(".class"));
        let mut sources = Vec::new();
        for (name, bytes) in &mut files {
            let Some(grammar) = self.languages.of(name, bytes).and_then(|it| it.grammar) else {
                continue;
            };
            if encoding_rs::Encoding::for_bom(bytes).is_some() {
                *bytes = text::decode(bytes).into_owned().into_bytes();
            }
            sources.extend(Syntax::parse(grammar, bytes));
        }
        let framework = Framework::of(&sources).ok_or_else(|| {
            self.error(path, "this must be pytest or unittest tests in Python, or JUnit 4 or 5 tests in Java, of at most 2 MB a file")
        })?;
        let modules = self.files(std::slice::from_ref(reference))?.into_keys();
        let modules = modules.filter_map(|name| Some(name.strip_suffix(".py")?.to_owned()));
        Ok(Some(UnitTests {
            framework,
            files,
            reference_modules: modules.collect(),
        }))
    }

    pub(super) fn unit_test_plan(&self) -> Result<Option<UnitTestPlan>> {
        let path = self
            .manifest
            .programs
            .unit_tests
            .as_ref()
            .map(Spanned::get_ref);
        let patterns = self
            .manifest
            .group
            .iter()
            .flat_map(|group| &group.unit_tests);
        self.at_most(MOST_PATTERNS, "patterns of unit tests", patterns)?;
        let mut groups = Vec::new();
        for group in &self.manifest.group {
            for pattern in &group.unit_tests {
                if path.is_none() {
                    return Err(self.error(pattern, "this needs `unit_tests` under [programs]"));
                }
                let glob = Glob::new(pattern.get_ref())
                    .map_err(|why| self.error(pattern, &why.to_string()))?;
                groups.push(GroupPattern {
                    group: group.name.get_ref().clone(),
                    is_public: group.is_public(),
                    pattern: glob.compile_matcher(),
                    unmatched: self
                        .error(pattern, "no unit test has such a name")
                        .to_string(),
                });
            }
        }
        Ok(path.map(|path| {
            let folder = match self.source.file(path) {
                Some(_) => path.rsplit_once('/').map_or("", |(folder, _)| folder),
                None => path,
            };
            let shown_folder = format!("{}/", self.source.shown(folder).trim_end_matches('/'));
            UnitTestPlan {
                shown_folder,
                groups,
            }
        }))
    }
}
