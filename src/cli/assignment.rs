//! Opening an assignment, or a lone problem as an assignment of one part.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::flags::JudgeFlags;
use super::opening::Opened;
use crate::assignment::{Assignment, AssignmentJudge, Part};
use crate::judge::{Judge, Options};
use crate::problem::Problem;
use crate::submission::{Host, Languages};

/// An assignment with its problems read. Nothing has been run or written.
pub struct Loaded {
    pub assignment: Assignment,
    problems: Vec<Problem>,
    languages: Languages,
}

/// Names the part in an error, unless it is a lone problem.
pub fn in_part<T>(part: &Part, result: Result<T>) -> Result<T> {
    match &*part.name {
        "" => result,
        name => result.with_context(|| format!("part {name}")),
    }
}

impl Loaded {
    /// The name that a graded folder records.
    pub fn name(&self) -> String {
        (self.assignment.name()).unwrap_or_else(|| self.problems[0].name.clone())
    }

    /// Gives all the parts one host. `private` is what submissions must not be able to read,
    /// beside the problems and `--cases`.
    pub fn open(self, flags: &JudgeFlags, private: &[&Path]) -> (Assignment, Vec<Opened>) {
        let mut private = private.to_vec();
        private.extend(flags.cases.as_deref());
        private.extend(self.assignment.folder.as_deref());
        let own = (self.assignment.parts.iter()).filter(|part| !part.is_bundled());
        private.extend(own.map(|part| Path::new(&part.problem)));
        let usual_jobs = || {
            let each = self
                .problems
                .iter()
                .map(|it| Host::usual_jobs(it.limits.memory));
            each.min().unwrap_or(1)
        };
        let jobs = flags.jobs.map_or_else(usual_jobs, |jobs| jobs as usize);
        let host = flags.host.host(self.languages, &private, jobs);
        let opened = self.problems.into_iter().map(|problem| Opened {
            host: Arc::clone(&host),
            problem: Arc::new(problem),
        });
        (self.assignment, opened.collect())
    }

    /// Makes every part's tests.
    pub fn judge(self, flags: &JudgeFlags, private: &[&Path]) -> Result<AssignmentJudge> {
        self.judge_one_case(flags, private, None)
    }

    /// With a part's place and the name of a case, that part runs only that case.
    pub fn judge_one_case(
        self,
        flags: &JudgeFlags,
        private: &[&Path],
        only: Option<(usize, &str)>,
    ) -> Result<AssignmentJudge> {
        let (assignment, opened) = self.open(flags, private);
        let judges = opened.into_iter().enumerate().map(|(at, opened)| {
            let case = only.filter(|(part, _)| *part == at).unzip().1;
            in_part(&assignment.parts[at], flags.judge(opened, case))
        });
        let judges = judges.collect::<Result<_>>()?;
        Ok(AssignmentJudge { assignment, judges })
    }
}

impl JudgeFlags {
    /// `name` is a command's `PROBLEM`.
    pub fn load(&self, name: &str) -> Result<Loaded> {
        let (assignment, languages) = (Assignment::open(name)?, self.host.languages()?);
        ensure!(
            self.cases.is_none() || assignment.folder.is_none(),
            "--cases gives the tests of one problem, and {name} is an assignment; put them in the part's folder"
        );
        let load = |part: &Part| {
            in_part(
                part,
                self.load_problem(&part.problem, &assignment.kit, &languages),
            )
        };
        Ok(Loaded {
            problems: assignment.parts.iter().map(load).collect::<Result<_>>()?,
            assignment,
            languages,
        })
    }

    /// For a command that makes sense for one problem only.
    pub fn open_problem(&self, name: &str, private: &[&Path]) -> Result<Opened> {
        let (assignment, mut opened) = self.load(name)?.open(self, private);
        ensure!(
            assignment.folder.is_none(),
            "{name} is an assignment, and this takes one problem. Its parts' problems are: {}",
            Vec::from_iter(assignment.parts.iter().map(|part| &*part.problem)).join(", ")
        );
        Ok(opened.remove(0))
    }

    /// With `case`, a judge that runs only that one, and keeps its dialogue.
    pub fn judge(&self, opened: Opened, case: Option<&str>) -> Result<Judge> {
        let mut tests = self.tests(&opened)?;
        if let Some(name) = case {
            tests = tests.only(name)?;
        }
        let options = Options {
            keep_dialogue: case.is_some(),
            ..self.options(&opened)?
        };
        opened.judge(tests, options)
    }
}
