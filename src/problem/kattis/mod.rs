//! Loading a Kattis problem package: legacy, 2025-09, and the drafts between them.
//!
//! A feature that the grader lacks is refused by name, because ignoring it would give wrong marks.

mod constants;
mod folders;
mod groups;
mod handout;
mod links;
mod metadata;
mod programs;
mod submissions;
mod time_limit;
mod yaml;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::external::Solver;
use super::{Data, Limits, Problem, Reference, Source};
use crate::submission::{self, BuildSettings, Host};
use crate::units::ByteSize;
use constants::Constants;
use metadata::{Metadata, Version};

pub use metadata::FILE;
pub use time_limit::DOMJUDGE_FILE;

pub struct Package {
    source: Source,
    host: Arc<Host>,
    metadata: Metadata,
    constants: Constants,
}

pub fn load(source: Source, host: Arc<Host>) -> Result<Problem> {
    links::check(&source)?;
    let metadata = Metadata::read(&source)?;
    let package = Package {
        constants: Constants::of(&metadata),
        source,
        host,
        metadata,
    };
    let (rules, checkers) = package.rules()?;
    let no_data = Data::Planned {
        folder: "data",
        groups: Vec::new(),
    };
    let mut problem = Problem::new(package.source.clone(), package.host.clone(), rules, no_data);
    problem.title = package.metadata.title().unwrap_or(problem.title);
    problem.limits = package.limits();
    time_limit::set(&package, &mut problem)?;
    problem.build_settings = package.build_settings()?;
    problem.rules_digest = submission::digest(&(problem.kind(), &checkers));
    package.add_input_validators(&mut problem)?;
    if let Some(tool) = package.reference(&problem.build_settings)? {
        problem.solver = Some(Arc::new(Solver::new(tool.clone(), &problem)));
        problem.reference = Some(Reference::Program(tool));
    }
    let data = folders::read(&package, &problem, checkers.is_empty())?;
    if !data.has_folder("secret") {
        let missing = format!(
            "there is no test case in {}. If the package generates its data, run its tools first",
            package.source.shown("data/secret")
        );
        ensure!(
            data.has_folder("sample") && !package.metadata.is_scored(),
            missing
        );
        problem.warning = Some(format!("{missing}. Only the samples are used"));
    }
    problem.data = Data::Fixed(groups::arrange(&package, data, !checkers.is_empty())?);
    problem.package = Some(package);
    Ok(problem)
}

impl Package {
    fn limits(&self) -> Limits {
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

    fn build_settings(&self) -> Result<BuildSettings> {
        let (given, usual) = (&self.metadata.limits, BuildSettings::default());
        let compile_time = given.compilation_time.map(|time| time.0);
        let compile_memory = given.compilation_memory.map(|size| ByteSize::mib(size.0));
        Ok(BuildSettings {
            libraries: self.included_files()?,
            languages: self.metadata.languages(),
            source_limit: given.code.map(|size| ByteSize::kib(size.0)),
            // Both are guarantees: a judge may give more.
            compile_time: compile_time
                .unwrap_or_default()
                .max(Duration::from_secs(60)),
            compile_memory: compile_memory.unwrap_or_default().max(usual.compile_memory),
            ..usual
        })
    }
}

/// The format tells a judge to act as if such files were not there.
fn is_ignored(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('-'))
}

/// The key in the table of languages for one of the format's language codes.
fn language_key(code: &str) -> &str {
    if code == "python3" { "python" } else { code }
}

fn unsupported(place: &str, feature: &str) -> anyhow::Error {
    anyhow::anyhow!("{place}: grader does not support {feature}, so it cannot judge this package")
}
