//! Loading a problem: telling which format it is in, and putting its parts together.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use encoding_rs::Encoding;

use super::case_files::case_folder;
use super::compare::Comparison;
use super::kattis::{self, Package};
use super::model::{Data, Problem};
use super::native::{self, Builtins};
use super::notes::Notes;
use super::programs::{Programs, Rules};
use super::{Limits, Source, WorkingFiles};
use crate::settings;
use crate::submission::{self, BuildSettings, Languages, Repair};
use crate::units::ByteSize;

/// What the command line and an assignment set over the problem's own settings.
#[derive(Clone, Default)]
pub struct Overrides {
    pub time: Option<Duration>,
    pub memory: Option<ByteSize>,
    /// Switched off beside those that the problem switches off.
    pub repairs_off: Vec<Repair>,
    pub encoding: Option<&'static Encoding>,
    /// Digests of the files that the assignment hands out for all its parts.
    pub kit: Vec<[u8; 32]>,
}

/// Runs nothing: a problem's programs are built when they are first needed.
pub fn load(
    source: Source,
    languages: &Languages,
    builtins: Builtins,
    overrides: &Overrides,
) -> Result<Problem> {
    let stated = read(source, languages, builtins)?;
    let mut build_settings = stated.build_settings;
    build_settings.repairs_off.extend(&overrides.repairs_off);
    build_settings.encoding = overrides.encoding.or(build_settings.encoding);
    build_settings.handout.extend(&overrides.kit);
    Ok(Problem {
        build_settings,
        limits: Limits {
            time: overrides.time.unwrap_or(stated.limits.time),
            memory: overrides.memory.unwrap_or(stated.limits.memory),
            ..stated.limits
        },
        time_rule: stated.time_rule.filter(|_| overrides.time.is_none()),
        ..stated
    })
}

fn read(source: Source, languages: &Languages, builtins: Builtins) -> Result<Problem> {
    if let Some(file) = source.file(native::FILE) {
        let text = settings::read(&source.shown(native::FILE), file.open()?)?;
        return native::load(source, &text, languages, builtins);
    }
    if source.file(kattis::FILE).is_some() {
        return from_package(source, languages);
    }
    refuse_unread_settings(&source)?;
    if source.file(kattis::DOMJUDGE_FILE).is_some() {
        return from_package(source, languages);
    }
    from_bare_cases(source)
}

fn from_package(source: Source, languages: &Languages) -> Result<Problem> {
    let package = Package::open(source.clone(), languages)?;
    let (rules, checkers) = package.rules()?;
    let (time, time_rule) = package.time_limit()?;
    let build_settings = package.build_settings()?;
    let mut notes = Notes::default();
    let mut programs = Programs {
        solutions: package.solutions(&build_settings)?,
        ..Programs::default()
    };
    package.add_input_validators(&mut programs, &mut notes)?;
    notes.warnings.extend(package.name_warnings());
    let names = Vec::from_iter(checkers.iter().map(|(name, _)| name.clone()));
    let tests = package.tests(&names, &mut notes.warnings)?;
    let chosen_checkers = Vec::from_iter(tests.cases.iter().map(|case| &case.checker_name));
    Ok(Problem {
        name: source.name(),
        title: package.title().unwrap_or_else(|| source.name()),
        limits: Limits {
            time,
            ..package.limits()
        },
        rules_digest: submission::digest(&(rules.kind(), &checkers, chosen_checkers)),
        rules,
        comparison: Comparison::default(),
        programs,
        build_settings,
        working_files: WorkingFiles::default(),
        unit_tests: None,
        source,
        time_rule,
        data: Data::Package(package.into(), tests),
        notes,
    })
}

fn from_bare_cases(source: Source) -> Result<Problem> {
    Ok(Problem {
        name: source.name(),
        title: source.name(),
        limits: Limits::default(),
        rules: Rules::Batch(Arc::new(Comparison::default())),
        comparison: Comparison::default(),
        programs: Programs::default(),
        build_settings: BuildSettings::default(),
        working_files: WorkingFiles::default(),
        unit_tests: None,
        time_rule: None,
        rules_digest: String::new(),
        data: Data::Planned {
            folder: case_folder(&source)?,
            groups: Vec::new(),
            written: Vec::new(),
        },
        notes: Notes::default(),
        source,
    })
}

/// Judging by the default rules would silently ignore the teacher's.
fn refuse_unread_settings(source: &Source) -> Result<()> {
    for (path, _) in source.files_under("")? {
        let name = path.rsplit('/').next().unwrap_or_default().to_lowercase();
        let proper = [
            ("problem.toml", native::FILE),
            ("problem.yaml", kattis::FILE),
            ("problem.yml", kattis::FILE),
        ];
        if let Some((_, proper)) = proper.iter().find(|(start, _)| name.starts_with(start)) {
            let folder = path
                .rsplit_once('/')
                .map(|(folder, _)| source.shown(folder));
            match folder {
                Some(folder) => bail!(
                    "{} holds a problem of its own. Name that: {folder}",
                    source.shown("")
                ),
                None => bail!("{} must be called {proper} exactly", source.shown(&path)),
            }
        }
        ensure!(
            !path.starts_with("output_validator"),
            "{} looks like a Kattis package, but it has no {}. Add one",
            source.shown(""),
            kattis::FILE
        );
    }
    Ok(())
}
