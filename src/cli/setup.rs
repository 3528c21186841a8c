//! The flags that several commands share, and opening a problem or a judge from them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use encoding_rs::Encoding;

use super::console;
use crate::assignment::AssignmentJudge;
use crate::bundled;
use crate::judge::{self, Judge};

use crate::problem::{self, Case, Limits, Overrides, Problem, Reference, Rules, Source, TestSet};
use crate::random::Seed;
use crate::settings;
use crate::submission::{Contents, Host, Languages, Repair, TestData};
use crate::units::ByteSize;

pub const MOST_JOBS: u64 = 256;

#[derive(Clone, Default, clap::Args)]
pub struct HostFlags {
    /// Run programs with no sandbox, only limits. They can then do whatever you can
    #[arg(long)]
    pub unconfined: bool,
    /// Changes to the table of languages [default: ~/.config/grader/languages.toml]
    #[arg(long, value_name = "FILE")]
    pub languages: Option<PathBuf>,
    /// The generated tests and measured time limits that a graded folder or an autograder keeps
    #[arg(long, hide = true, value_name = "DIR")]
    pub test_data: Option<PathBuf>,
    /// Whether what is missing from `test_data` is added to it
    #[arg(skip)]
    pub extends_test_data: bool,
}

impl HostFlags {
    pub fn languages_file(&self) -> Option<PathBuf> {
        let usual = || {
            user_folder("XDG_CONFIG_HOME", ".config")
                .map(|folder| folder.join("languages.toml"))
                .filter(|file| file.exists())
        };
        self.languages.clone().or_else(usual)
    }

    pub fn languages(&self) -> Result<Languages> {
        Languages::load(self.languages_file().as_deref())
    }

    /// `private` is what submissions must not be able to read.
    pub fn host(&self, languages: Languages, private: &[&Path], jobs: usize) -> Arc<Host> {
        let cache = path_in("GRADER_CACHE_DIR").or_else(|| user_folder("XDG_CACHE_HOME", ".cache"));
        let private = private.iter().map(|path| path.to_path_buf()).collect();
        let test_data = self.test_data.clone().map(|folder| TestData {
            folder,
            is_writable: self.extends_test_data,
        });
        let host = Host::new(self.unconfined, languages, cache, private, jobs);
        Arc::new(host.with_test_data(test_data))
    }

    /// For a command that has no other flags about judging.
    pub fn judge_flags(&self) -> JudgeFlags {
        JudgeFlags {
            host: self.clone(),
            ..JudgeFlags::default()
        }
    }
}

/// A problem, and the host that runs its programs.
pub struct Opened {
    pub host: Arc<Host>,
    pub problem: Arc<Problem>,
}

impl Opened {
    /// A validator that cannot run here is only a warning: it says nothing about the inputs.
    pub fn refuse_invalid(&self, cases: &[Case]) -> Result<()> {
        let [validation, advice] =
            [true, false].map(|binding| self.problem.validate_by(&self.host, cases, binding));
        for fault in validation.faults.iter().chain(&advice.faults) {
            console::warn(&format!("the inputs were not validated: {fault:#}"));
        }
        if let Some(first) = advice.invalid.first() {
            console::warn(&format!(
                "the input of {} does not fit its description: {}\nIt is used as it is. Such inputs: {} of {}; `grader verify` lists them",
                first.case,
                first.message,
                advice.invalid.len(),
                cases.len()
            ));
        }
        let Some(first) = validation.invalid.first() else {
            return Ok(());
        };
        bail!(
            "the input of {} is not valid: {}\nCorrect the input or the validator. Invalid inputs: {} of {}; `grader verify` lists them",
            first.case,
            first.message,
            validation.invalid.len(),
            cases.len()
        )
    }

    pub fn judge(self, tests: TestSet, options: judge::Options) -> Result<Judge> {
        Judge::new(self.host, self.problem, tests, options)?.checked()
    }
}

/// A bundled name wins over a folder of that name, which `./NAME` reaches.
fn find_source(name: &str) -> Result<Source> {
    let path = Path::new(name);
    match bundled::source(name) {
        Some(source) => {
            if path.join("problem.toml").exists() {
                console::note(&format!(
                    "using the bundled {name}; write ./{name} for the folder of that name"
                ));
            }
            Ok(source)
        }
        None if path.exists() => Source::at(path),
        None => Err(unknown_problem(name)),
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
    /// Switch off this repair of students' sources; may be repeated
    #[arg(long, value_name = "NAME")]
    pub no_repair: Vec<Repair>,
    /// The encoding of sources that are not UTF-8, such as windows-1252 [default: the problem's]
    #[arg(long, value_name = "NAME", value_parser = settings::encoding)]
    pub encoding: Option<&'static Encoding>,
    /// Do not rerun cases to see whether chance decided a mark
    #[arg(long)]
    pub no_recheck: bool,
    /// Do not look for the causes of lost marks. The marks are the same
    #[arg(long)]
    pub no_diagnosis: bool,
    #[command(flatten)]
    pub host: HostFlags,
}

impl JudgeFlags {
    pub fn seed(&self) -> Seed {
        Seed(self.seed.unwrap_or_default())
    }

    /// Whether anybody could generate the tests that `judge` has.
    pub fn makes_public_tests(&self, judge: &AssignmentJudge) -> bool {
        let uses_seed = judge.judges.iter().any(|it| it.problem.uses_seed());
        uses_seed && self.seed().0 == 0 && self.cases.is_none()
    }

    pub fn load_problem(&self, name: &str, kit: &[[u8; 32]], languages: &Languages) -> Result<Problem> {
        let source = find_source(name)?;
        let overrides = Overrides {
            time: self.limits.time_limit,
            memory: self.limits.memory_limit.map(ByteSize::mib),
            repairs_off: self.no_repair.clone(),
            encoding: self.encoding, kit: kit.to_vec(),
        };
        let problem = problem::load(source, languages, bundled::BUILTINS, &overrides)?;
        for warning in &problem.notes().warnings {
            console::warn(warning);
        }
        Ok(problem)
    }

    /// Refuses if a validator rejects an input.
    pub fn tests(&self, opened: &Opened) -> Result<TestSet> {
        let tests = self.unvalidated_tests(opened)?;
        opened.refuse_invalid(&tests.cases)?;
        Ok(tests)
    }

    pub fn unvalidated_tests(&self, opened: &Opened) -> Result<TestSet> {
        let Opened { host, problem } = opened;
        let Some(folder) = &self.cases else {
            return problem.tests(host, self.seed());
        };
        let tests = problem.tests_from(host, folder)?;
        warn_of_wrong_answers(opened, &tests)?;
        Ok(tests)
    }

    /// Derives the time limit, if the problem states none.
    pub fn options(&self, Opened { host, problem }: &Opened) -> Result<judge::Options> {
        let limits = match problem.time_rule() {
            Some(rule) => {
                let (limits, how) = judge::timing::derive(host, problem, rule)?;
                console::note(&how);
                limits
            }
            None => problem.limits,
        };
        Ok(judge::Options {
            seed: self.seed(),
            limits,
            
            all: self.all,
            shrink: !self.no_shrink,
            recheck: !self.no_recheck,
            diagnose: !self.no_diagnosis,
            keep_dialogue: false,
        })
    }
}

/// The teacher's answers rule, but one that a built-in reference contradicts is probably a slip.
fn warn_of_wrong_answers(Opened { host, problem }: &Opened, tests: &TestSet) -> Result<()> {
    let (
        Some(Reference::Builtin {
            solver: Some(solver),
            ..
        }),
        Rules::Batch(checker),
    ) = (problem.programs.reference(host), &problem.rules)
    else {
        return Ok(());
    };
    for case in &tests.cases {
        let solved = solver.solve(case).with_context(|| case.name.clone())?;
        if checker
            .check(host, case, &Contents::new(), &mut *solved.open()?)?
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
