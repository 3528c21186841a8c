//! The flags that several commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use encoding_rs::Encoding;

use crate::assignment::AssignmentJudge;
use crate::problem::Limits;
use crate::random::Seed;
use crate::settings;
use crate::submission::{Host, Languages, Repair, TestData};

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
pub struct RepairFlags {
    /// Switch off this repair of students' sources; may be repeated
    #[arg(long, value_name = "NAME")]
    pub no_repair: Vec<Repair>,
    /// The encoding of sources that are not UTF-8, such as windows-1252 [default: the problem's]
    #[arg(long, value_name = "NAME", value_parser = settings::encoding)]
    pub encoding: Option<&'static Encoding>,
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
    pub repairs: RepairFlags,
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
}
