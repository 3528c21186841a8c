//! A loaded problem, whatever format it came in.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

use super::external::{Interactor, Tool};
use super::roles::{Checker, Generator, Referee, Shrinker, Solver, Tidy, Validator};
use super::{Blob, Data, Source, kattis};
use crate::run;
use crate::submission::{BuildSettings, Host};
use crate::units::ByteSize;

pub struct Problem {
    pub name: String,
    pub title: String,
    pub source: Source,
    pub host: Arc<Host>,
    pub limits: Limits,
    /// Present while the time limit has yet to be derived from the known submissions.
    pub time_rule: Option<TimeRule>,
    pub rules: Rules,
    /// Changes whenever the rules or one of the problem's programs does.
    pub rules_digest: String,
    pub data: Data,
    pub build_settings: BuildSettings,
    /// The name under which a case's input is also put in the working directory.
    pub input_file: Option<String>,
    /// Put in the working directory of every case.
    pub work_files: Vec<(String, Blob)>,
    pub reference: Option<Reference>,
    pub solver: Option<Arc<dyn Solver>>,
    pub generators: BTreeMap<String, Arc<dyn Generator>>,
    pub validators: Vec<Arc<dyn Validator>>,
    pub tidy: Option<Tidy>,
    pub shrinker: Option<Arc<dyn Shrinker>>,
    /// The checks that it asks for and that cannot be made here, a sentence each.
    pub unchecked: Vec<String>,
    /// What its every user should be told.
    pub warning: Option<String>,
    pub package: Option<kattis::Package>,
}

impl Problem {
    /// A problem with the default limits and none of the optional parts.
    pub fn new(source: Source, host: Arc<Host>, rules: Rules, data: Data) -> Self {
        Self {
            name: source.name(),
            title: source.name(),
            source,
            host,
            limits: Limits::default(),
            time_rule: None,
            rules,
            rules_digest: String::new(),
            data,
            build_settings: BuildSettings::default(),
            input_file: None,
            work_files: Vec::new(),
            reference: None,
            solver: None,
            generators: BTreeMap::new(),
            validators: Vec::new(),
            tidy: None,
            shrinker: None,
            unchecked: Vec::new(),
            warning: None,
            package: None,
        }
    }

    pub fn is_interactive(&self) -> bool {
        !matches!(self.rules, Rules::Batch(_))
    }

    pub fn kind(&self) -> &'static str {
        if self.is_interactive() {
            "interactive"
        } else {
            "batch"
        }
    }

    pub fn no_reference(&self) -> anyhow::Error {
        let remedy = match self.package {
            Some(_) => "put a solution in an installed language in submissions/accepted",
            None => "name one under [programs] in problem.toml",
        };
        anyhow::anyhow!("{} has no reference; {remedy}", self.name)
    }

    pub fn generator(&self, name: &str) -> Result<&dyn Generator> {
        match self.generators.get(name) {
            Some(generator) => Ok(&**generator),
            None if self.generators.is_empty() => bail!(
                "{} has no generator; name one under [generators] in problem.toml",
                self.name
            ),
            None => {
                let known: Vec<_> = self
                    .generators
                    .iter()
                    .map(|(name, generator)| format!("  {name}: {}", generator.about()))
                    .collect();
                bail!(
                    "{} has no family called `{name}`. It has:\n{}",
                    self.name,
                    known.join("\n")
                )
            }
        }
    }
}

pub enum Rules {
    Batch(Arc<dyn Checker>),
    /// The other side of the dialogue runs inside the grader.
    Referee(Arc<dyn Referee>),
    Interactor(Interactor),
}

pub enum Reference {
    /// The name of the built-in problem whose reference the grader's own binary runs.
    Builtin(String),
    Program(Arc<Tool>),
}

/// The time limit is the slowest right run times `factor`, rounded up to a multiple of `step`.
#[derive(Clone, Copy, Debug)]
pub struct TimeRule {
    pub factor: f64,
    pub step: Duration,
}

impl TimeRule {
    pub const WHILE_MEASURING: Duration = Duration::from_secs(60);

    pub fn limit_for(&self, slowest: Duration) -> Duration {
        let steps = slowest.mul_f64(self.factor).div_duration_f64(self.step);
        self.step * (steps.ceil() as u32).max(1)
    }
}

/// What a submission may use on one case.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    pub memory: ByteSize,
    pub output: ByteSize,
    /// Whether stderr counts as output. Otherwise debugging prints cost only their time.
    pub output_includes_stderr: bool,
    /// For files in the working directory.
    pub scratch: ByteSize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(5),
            memory: ByteSize::mib(256),
            output: ByteSize::mib(64),
            output_includes_stderr: false,
            scratch: ByteSize(0),
        }
    }
}

impl Limits {
    /// The range of limits that a teacher may set.
    pub const SECONDS: std::ops::RangeInclusive<f64> = 0.01..=3600.0;
    pub const MEGABYTES: std::ops::RangeInclusive<u64> = 1..=1 << 20;

    pub fn for_run(&self) -> run::Limits {
        run::Limits {
            cpu: self.time,
            wall: self.time + self.time.max(Duration::from_secs(1)),
            memory: self.memory,
            output: self.output,
            scratch: self.scratch,
        }
    }
}
