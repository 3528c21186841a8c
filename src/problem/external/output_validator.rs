//! Running a checker or an interactor, in the Kattis convention or in testlib's.

use std::io::Read;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use serde::Deserialize;

use super::tool::{Tool, ToolRun};
use super::{kattis, testlib};
use crate::problem::roles::Checker;
use crate::problem::{Case, Stream};
use crate::run::{Ending, Job, Outcome};
use crate::submission::{self, Contents, Host};
use crate::verdict::Ruling;

/// Hidden, so that they cannot clash with the other files in the working directory.
const INPUT: &str = ".case/input";
const ANSWER: &str = ".case/answer";
const FEEDBACK: &str = ".feedback";
const REPORT: &str = ".report";
/// The one file in each of those two folders, in testlib's convention.
const TESTLIB_FILE: &str = "output";

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Convention {
    /// `PROGRAM input answer feedback/ < output`; exits with 42 or 43.
    #[default]
    Kattis,
    /// `PROGRAM input output answer`; exits with 0, 1, 2, 3 or 7.
    Testlib,
}

pub struct OutputValidator {
    pub tool: Arc<Tool>,
    pub convention: Convention,
    /// By which a case may choose it.
    pub name: String,
    /// Whether its working directory holds the submitted files beside its own.
    pub sees_submission: bool,
    /// Whether it may write a score for an output that it rejects. That score is ignored.
    pub may_score_rejection: bool,
    /// Added to the error when it fails.
    pub advice: &'static str,
    /// Whether it is built on testlib.h, and so can write a report file.
    pub can_report: bool,
}

impl OutputValidator {
    pub fn new(tool: Arc<Tool>, convention: Convention) -> Self {
        Self {
            can_report: convention == Convention::Testlib
                && testlib::can_report(&tool.files.contents),
            tool,
            convention,
            name: String::new(),
            sees_submission: false,
            may_score_rejection: false,
            advice: "",
        }
    }

    /// Of all that bears on its rulings.
    pub fn digest(&self) -> String {
        let is_testlib = self.convention == Convention::Testlib;
        submission::digest(&(
            &self.tool.digest,
            is_testlib,
            self.sees_submission,
            self.may_score_rejection,
        ))
    }

    pub fn prepare<'a>(
        &self,
        host: &'a Host,
        case: &Case,
        submitted: &Contents,
    ) -> Result<ToolRun<'a>> {
        let run = if self.sees_submission {
            self.tool.prepare_beside(host, submitted)?
        } else {
            self.tool.prepare(host, [])?
        };
        let folder = &run.folder;
        folder.put(INPUT, &mut case.input.open()?)?;
        folder.put(ANSWER, &mut case.answer.open()?)?;
        folder.make_folders(&folder.path().join(FEEDBACK))?;
        if self.can_report {
            folder.make_folders(&folder.path().join(REPORT))?;
        }
        Ok(run)
    }

    pub fn job<'a>(&self, run: &'a ToolRun, case: &Case) -> Job<'a> {
        let path = |name: &str| run.folder.argument(name);
        let mut args = match self.convention {
            Convention::Kattis => [INPUT, ANSWER, &format!("{FEEDBACK}/")].map(path),
            // A checker reads the second file, and an interactor writes it.
            Convention::Testlib => [INPUT, &format!("{FEEDBACK}/{TESTLIB_FILE}"), ANSWER].map(path),
        }
        .to_vec();
        if self.can_report {
            args.extend([
                path(&format!("{REPORT}/{TESTLIB_FILE}")),
                testlib::XML_FLAG.to_owned(),
            ]);
        }
        let mut job = run.job(&[&args[..], &case.checker_args].concat());
        if self.sees_submission && Tool::is_scripted(&self.tool.files) {
            job.environment.extend(run.own_python_modules());
        }
        job
    }

    /// Reads an interactor's ruling from its finished run.
    pub fn ruling(&self, job: &Job, outcome: &Outcome, case: &Case) -> Result<Ruling> {
        self.read_ruling(job, outcome, case, &|| None)
    }

    /// Any ending that the convention lacks is an error.
    fn read_ruling(
        &self,
        job: &Job,
        outcome: &Outcome,
        case: &Case,
        submission_output: &dyn Fn() -> Option<Vec<u8>>,
    ) -> Result<Ruling> {
        let fault = |expected| {
            let fault = self.tool.fault(job, outcome, expected);
            anyhow!(format!("{fault}\n{}", self.advice).trim_end().to_owned())
        };
        let Ending::Exit(status) = outcome.ending(&job.limits) else {
            return Err(fault(""));
        };
        let ruling = match (self.convention, status) {
            (Convention::Kattis, kattis::ACCEPTED | kattis::WRONG_ANSWER) => {
                let (accepted, mut feedback) =
                    (status == kattis::ACCEPTED, self.files_in(job, FEEDBACK)?);
                if !accepted && self.may_score_rejection {
                    feedback.retain(|name, _| !kattis::SCORE_FILES.contains(&name.as_str()));
                }
                kattis::ruling(accepted, &feedback, &outcome.stderr_tail, case)
            }
            (Convention::Kattis, _) => {
                return Err(fault(", not 42 (accepted) or 43 (wrong answer)"));
            }
            (Convention::Testlib, _) => {
                let printed = testlib::Printed {
                    bytes: &outcome.stderr_tail,
                    files: &self.tool.files.contents,
                    submission_output,
                };
                let report = self
                    .can_report
                    .then(|| self.testlib_file(job, REPORT))
                    .transpose()?;
                (report.and_then(|report| testlib::ruling_in_report(&report)))
                    .or_else(|| printed.ruling(status))
                    .ok_or_else(|| fault(""))?
            }
        };
        ruling.with_context(|| format!("{} gave no usable ruling", self.tool.label))
    }

    fn files_in(&self, job: &Job, folder: &str) -> Result<Contents> {
        let most = job.limits.scratch;
        (job.folder.collect(folder, most)?)
            .with_context(|| format!("{} wrote more than {most} of feedback", self.tool.label))
    }

    fn testlib_file(&self, job: &Job, folder: &str) -> Result<Vec<u8>> {
        Ok(self
            .files_in(job, folder)?
            .remove(TESTLIB_FILE)
            .unwrap_or_default())
    }
}

impl Checker for OutputValidator {
    fn check(
        &self,
        host: &Host,
        case: &Case,
        submitted: &Contents,
        mut output: &mut dyn Stream,
    ) -> Result<Ruling> {
        let run = self.prepare(host, case, submitted)?;
        let mut job = self.job(&run, case);
        if self.convention == Convention::Kattis {
            return self.ruling(&job, &run.capture(&job, &mut output)?.outcome, case);
        }
        run.folder
            .put(&format!("{FEEDBACK}/{TESTLIB_FILE}"), output)?;
        // Only the end of stderr is kept, and the verdict is at the start of a message of any length.
        job.stderr_to_stdout = true;
        let mut captured = run.capture(&job, &mut std::io::empty())?;
        captured
            .output
            .read_to_end(&mut captured.outcome.stderr_tail)?;
        self.read_ruling(&job, &captured.outcome, case, &|| {
            self.testlib_file(&job, FEEDBACK).ok()
        })
    }
}

/// An output is as good as the harshest of these finds it, unless its case names one of them.
pub struct AllOf(pub Vec<OutputValidator>);

impl Checker for AllOf {
    fn check(
        &self,
        host: &Host,
        case: &Case,
        submitted: &Contents,
        output: &mut dyn Stream,
    ) -> Result<Ruling> {
        let is_wanted = |validator: &&OutputValidator| {
            (case.checker_name.as_ref()).is_none_or(|name| *name == validator.name)
        };
        let mut harshest = Ruling::right(1.0);
        for validator in self.0.iter().filter(is_wanted) {
            output.rewind()?;
            let ruling = validator.check(host, case, submitted, output)?;
            if ruling.verdict.is_failure() {
                return Ok(ruling);
            } else if ruling.score <= harshest.score {
                harshest = ruling;
            }
        }
        Ok(harshest)
    }
}

pub struct Interactor {
    pub program: OutputValidator,
    /// Rules on the file that a testlib interactor wrote, once that has accepted.
    pub checker: Option<OutputValidator>,
}

impl Interactor {
    pub fn ruling(&self, host: &Host, job: &Job, outcome: &Outcome, case: &Case) -> Result<Ruling> {
        let ruling = self.program.ruling(job, outcome, case)?;
        let Some(checker) = self.checker.as_ref().filter(|_| ruling.verdict.is_right()) else {
            return Ok(ruling);
        };
        let mut log = std::io::Cursor::new(self.log(job)?);
        checker.check(host, case, &Contents::new(), &mut log)
    }

    /// What a testlib interactor wrote for the checker.
    pub fn log(&self, job: &Job) -> Result<Vec<u8>> {
        self.program.testlib_file(job, FEEDBACK)
    }
}
