//! The judging flags as they were typed, so that they can be given again somewhere else.
//!
//! They are read from the parser's own list, so a new flag is recorded with no change here.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use super::flags::JudgeFlags;
use crate::assignment::{AssignmentJudge, Part};
use crate::class::Setup;
use crate::judge::Judge;

/// A [`Setup`] holds the seed and limits in force, and no mark depends on the jobs.
const NOT_RECORDED: [&str; 4] = ["seed", "time-limit", "memory-limit", "jobs"];

#[derive(Clone)]
pub struct RecordedFlags {
    pub flags: JudgeFlags,
    words: Vec<String>,
    paths: Vec<(String, PathBuf)>,
}

impl RecordedFlags {
    /// The flags of a judge that keeps its generated tests and measured limits in `test_data`.
    pub fn keeping_tests_in(&self, test_data: PathBuf) -> JudgeFlags {
        let mut flags = self.flags.clone();
        (flags.host.test_data, flags.host.extends_test_data) = (Some(test_data), true);
        flags
    }

    /// All that it takes to open the `judge` of `part` again. `left_out` is as for [`Setup::new`].
    pub fn setup(&self, part: &Part, judge: &Judge, left_out: &[&Path]) -> Result<Setup> {
        let mut setup = Setup::new(judge, left_out);
        if !part.is_bundled() {
            setup.add_problem(Path::new(&part.problem))?;
        }
        self.with_flags(setup)
    }

    /// All that it takes to open the whole of `judge` again.
    pub fn whole_setup(&self, judge: &AssignmentJudge) -> Result<Setup> {
        let AssignmentJudge { assignment, judges } = judge;
        let Some(folder) = &assignment.folder else {
            return self.setup(&assignment.parts[0], &judges[0], &[]);
        };
        let (mut setup, given) = (Setup::new(&judges[0], &[]), &self.flags.limits);
        setup.call.time_seconds = given.time_limit.map(|time| time.as_secs_f64());
        setup.call.memory_mb = given.memory_limit;
        setup.add_assignment(folder, assignment)?;
        self.with_flags(setup)
    }

    fn with_flags(&self, mut setup: Setup) -> Result<Setup> {
        setup.call.flags.clone_from(&self.words);
        let languages = self.flags.host.languages_file();
        let languages = languages.map(|path| ("languages".to_owned(), path));
        for (flag, path) in self.paths.iter().chain(&languages) {
            setup.add_path(flag, path)?;
        }
        Ok(setup)
    }
}

fn words_of(flag: &str, arg: &Arg, matches: &ArgMatches) -> Vec<String> {
    let occurrences = matches.get_raw_occurrences(arg.get_id().as_str());
    let mut words = Vec::new();
    for values in occurrences.into_iter().flatten() {
        let values: Vec<_> = values.map(|value| value.to_string_lossy()).collect();
        if values.is_empty() || !arg.get_action().takes_values() {
            words.push(format!("--{flag}"));
        } else if let Some(delimiter) = arg.get_value_delimiter() {
            words.push(format!("--{flag}={}", values.join(&delimiter.to_string())));
        } else {
            words.extend(values.iter().map(|value| format!("--{flag}={value}")));
        }
    }
    words
}

impl FromArgMatches for RecordedFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let (mut words, mut paths) = (Vec::new(), Vec::new());
        for arg in JudgeFlags::augment_args(Command::new("")).get_arguments() {
            let (id, flag) = (arg.get_id().as_str(), arg.get_long().unwrap_or_default());
            let is_given = matches.value_source(id) == Some(ValueSource::CommandLine);
            if is_given && !NOT_RECORDED.contains(&flag) {
                match matches.try_get_one::<PathBuf>(id) {
                    Ok(Some(path)) => paths.push((flag.to_owned(), path.clone())),
                    _ => words.extend(words_of(flag, arg, matches)),
                }
            }
        }
        let flags = JudgeFlags::from_arg_matches(matches)?;
        Ok(Self {
            flags,
            words,
            paths,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Args for RecordedFlags {
    fn augment_args(command: Command) -> Command {
        JudgeFlags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        JudgeFlags::augment_args_for_update(command)
    }
}
