//! The flags that several commands share, and opening a problem or a judge from them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::console;
use crate::bundled;
use crate::judge::{self, Judge};
use crate::problem::roles::Checker;
use crate::problem::{self, Limits, Problem, Reference, Rules, Source, TestSet};
use crate::random::Seed;
use crate::submission::{Host, Languages};
use crate::units::ByteSize;

const MOST_JOBS: u64 = 256;

#[derive(Clone, Default, clap::Args)]
pub struct HostFlags {
    /// Run programs with no sandbox, only limits. They can then do whatever you can
    #[arg(long)]
    pub unconfined: bool,
    /// Changes to the table of languages [default: ~/.config/grader/languages.toml]
    #[arg(long, value_name = "FILE")]
    pub languages: Option<PathBuf>,
}

impl HostFlags {
    /// `private` is what submissions must not be able to read.
    pub fn host(&self, private: &[&Path]) -> Result<Arc<Host>> {
        let usual = || {
            user_folder("XDG_CONFIG_HOME", ".config")
                .map(|folder| folder.join("languages.toml"))
                .filter(|file| file.exists())
        };
        let languages = Languages::load(self.languages.clone().or_else(usual).as_deref())?;
        let cache = path_in("GRADER_CACHE_DIR").or_else(|| user_folder("XDG_CACHE_HOME", ".cache"));
        let private = private.iter().map(|path| path.to_path_buf()).collect();
        Ok(Arc::new(Host::new(
            self.unconfined,
            languages,
            cache,
            private,
        )))
    }

    /// A bundled name wins over a folder of that name, which `./NAME` reaches.
    pub fn open_problem(&self, name: &str, private: &[&Path]) -> Result<Problem> {
        let path = Path::new(name);
        let (source, private) = match bundled::source(name) {
            Some(source) => {
                if path.join("problem.toml").exists() {
                    console::note(&format!(
                        "using the bundled {name}; write ./{name} for the folder of that name"
                    ));
                }
                (source, private.to_vec())
            }
            None if path.exists() => (Source::at(path)?, [private, &[path]].concat()),
            None => return Err(unknown_problem(name)),
        };
        let problem = problem::load(source, self.host(&private)?, bundled::BUILTINS)?;
        problem.warning.iter().for_each(|text| console::warn(text));
        Ok(problem)
    }
}

fn path_in(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable)
        .filter(|value| !value.is_empty())
        .map(PathBuf::from)
}

fn user_folder(variable: &str, in_home: &str) -> Option<PathBuf> {
    Some(
        path_in(variable)
            .or_else(|| Some(std::env::home_dir()?.join(in_home)))?
            .join("grader"),
    )
}

pub fn unknown_problem(name: &str) -> anyhow::Error {
    let is_close = |known: &&str| strsim::jaro_winkler(known, &name.to_lowercase()) > 0.8;
    let guess = bundled::names()
        .find(is_close)
        .map(|known| format!(" Did you mean `{known}`?"))
        .unwrap_or_default();
    let known: Vec<_> = bundled::names().collect();
    anyhow!(
        "there is no problem or folder called `{name}`.{guess} The bundled problems are: {}",
        known.join(", ")
    )
}

#[derive(Clone, Default, clap::Args)]
pub struct LimitFlags {
    /// CPU seconds a case [default: the problem's]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub time_limit: Option<Duration>,
    /// Peak memory in MB [default: the problem's]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(Limits::MEGABYTES))]
    pub memory_limit: Option<u64>,
}

pub fn parse_seconds(text: &str) -> Result<Duration> {
    match text.strip_suffix('s').unwrap_or(text).parse() {
        Ok(seconds) if Limits::SECONDS.contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => bail!(
            "give seconds from {} to {}, such as 1.5",
            Limits::SECONDS.start(),
            Limits::SECONDS.end()
        ),
    }
}

impl LimitFlags {
    pub fn apply(&self, problem: &mut Problem) {
        if let Some(time) = self.time_limit {
            (problem.limits.time, problem.time_rule) = (time, None);
        }
        problem.limits.memory = self
            .memory_limit
            .map_or(problem.limits.memory, ByteSize::mib);
    }
}

#[derive(Clone, Default, clap::Args)]
pub struct JudgeFlags {
    /// Picks the test data and the ball order. Keep a course's seed secret [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Use these cases instead of the problem's: NAME.in with NAME.ans, .out or .sol
    #[arg(long, value_name = "DIR")]
    pub cases: Option<PathBuf>,
    #[command(flatten)]
    pub limits: LimitFlags,
    /// Programs to run at once [default: one a core, as far as memory allows]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_JOBS))]
    pub jobs: Option<u64>,
    /// Skip no case, even where it cannot change the score
    #[arg(long)]
    pub all: bool,
    /// Do not rerun a wrong program to find a small counterexample
    #[arg(long)]
    pub no_shrink: bool,
    #[command(flatten)]
    pub host: HostFlags,
}

impl JudgeFlags {
    pub fn seed(&self) -> Seed {
        Seed(self.seed.unwrap_or_default())
    }

    pub fn open(&self, problem: &str, private: &[&Path]) -> Result<Judge> {
        let (problem, tests) = self.problem_and_tests(problem, private)?;
        let options = self.options(&problem);
        Judge::new(problem, tests, options)
    }

    /// With its limits settled.
    pub fn problem(&self, problem: &str, private: &[&Path]) -> Result<Problem> {
        let private: Vec<_> = private
            .iter()
            .copied()
            .chain(self.cases.as_deref())
            .collect();
        let mut problem = self.host.open_problem(problem, &private)?;
        self.limits.apply(&mut problem);
        if let Some(rule) = problem.time_rule {
            let options = self.options(&problem);
            let (timed, how) = judge::timing::derive(problem, rule, options)?;
            console::note(&how);
            problem = timed;
        }
        Ok(problem)
    }

    pub fn problem_and_tests(
        &self,
        problem: &str,
        private: &[&Path],
    ) -> Result<(Problem, TestSet)> {
        let problem = self.problem(problem, private)?;
        let tests = match &self.cases {
            Some(folder) => problem
                .tests_from(folder)
                .and_then(|tests| warn_of_wrong_answers(&problem, &tests).map(|()| tests)),
            None => problem.tests(self.seed()),
        }?;
        Ok((problem, tests))
    }

    pub fn options(&self, problem: &Problem) -> judge::Options {
        judge::Options {
            seed: self.seed(),
            jobs: self.jobs.map_or_else(
                || judge::usual_jobs(problem.limits.memory),
                |jobs| jobs as usize,
            ),
            all: self.all,
            shrink: !self.no_shrink,
            keep_dialogue: false,
        }
    }
}

/// The teacher's answers rule, but one that a built-in reference contradicts is probably a slip.
fn warn_of_wrong_answers(problem: &Problem, tests: &TestSet) -> Result<()> {
    let (Some(Reference::Builtin(_)), Some(solver), Rules::Batch(checker)) =
        (&problem.reference, &problem.solver, &problem.rules)
    else {
        return Ok(());
    };
    for case in &tests.cases {
        let solved = solver.solve(case).with_context(|| case.name.clone())?;
        if Checker::check(&**checker, case, &mut *solved.open()?)?
            .verdict
            .is_failure()
        {
            console::warn(&format!(
                "the answer of {} is not the reference's; it is used as given",
                case.name
            ));
        }
    }
    Ok(())
}
