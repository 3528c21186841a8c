//! Loading a problem in the grader's own format: a folder with `problem.toml`.

mod calls;
mod environment;
mod loader;
mod manifest;
mod plan;
mod programs;
mod rules;
mod source_checks;
mod unit_tests;
mod written;

use anyhow::Result;

use super::Source;
use super::case_files::warning_of_strays;
use super::model::{Data, Problem};
use super::notes::Notes;
use crate::settings;
use crate::submission::{self, Languages};
use loader::Loader;

pub use manifest::FILE;
pub use programs::Builtins;

const CASES: &str = "data";

pub fn load(
    source: Source,
    text: &str,
    languages: &Languages,
    builtins: Builtins,
) -> Result<Problem> {
    let shown = source.shown(manifest::FILE);
    let manifest = settings::parse(&shown, text, manifest::FORMAT)?;
    let mut loader = Loader {
        source: &source,
        languages,
        shown,
        text,
        manifest: &manifest,
        digests: Vec::new(),
    };
    loader.check_counts()?;
    let builtin = loader.builtin(builtins)?;
    let rules = loader.rules(builtin.as_ref())?;
    let groups = loader.plan(builtin.as_ref())?;
    loader.check_kind(&rules)?;
    let written = loader.written_cases(&rules)?;
    let mut build_settings = loader.build_settings()?;
    build_settings.driver = loader.driver(&written, &groups)?;
    let working_files = loader.working_files()?;
    loader.digests.push(working_files.digest()?);
    Ok(Problem {
        name: source.name(),
        title: manifest.title.clone().unwrap_or_else(|| source.name()),
        limits: loader.limits()?,
        comparison: loader.comparison()?,
        programs: loader.programs(builtin, &build_settings, rules.is_interactive())?,
        rules,
        build_settings,
        working_files,
        unit_tests: loader.unit_test_plan()?,
        time_rule: None,
        rules_digest: submission::digest(&(text.replace('\r', ""), &loader.digests)),
        data: Data::Planned {
            folder: CASES,
            groups,
            written,
        },
        notes: Notes {
            warnings: Vec::from_iter(warning_of_strays(&source, CASES, text)),
            ..Notes::default()
        },
        source,
    })
}
