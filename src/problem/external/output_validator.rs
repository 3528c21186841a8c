//! Checkers and interactors, in the Kattis convention and in testlib's.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;

use super::tool::{Tool, ToolRun};
use crate::problem::roles::Checker;
use crate::problem::{Case, ScoreFile, Stream};
use crate::run::{Ending, Job, Outcome};
use crate::submission::{Contents, Host};
use crate::text;
use crate::verdict::Ruling;

/// Hidden, so that they cannot clash with the program's own files.
const INPUT: &str = ".case/input";
const ANSWER: &str = ".case/answer";
const FEEDBACK: &str = ".feedback";
const TESTLIB_OUTPUT: &str = "output";

const LONGEST_MESSAGE: usize = 2000;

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
}

impl OutputValidator {
    pub fn prepare<'a>(
        &self,
        host: &'a Host,
        case: &Case,
        _submitted: &Contents,
    ) -> Result<ToolRun<'a>> {
        let run = self
            .tool
            .prepare(host, [(INPUT, &case.input), (ANSWER, &case.answer)])?;
        run.folder.make_folders(&run.folder.path().join(FEEDBACK))?;
        Ok(run)
    }

    pub fn job<'a>(&self, run: &'a ToolRun, case: &Case) -> Job<'a> {
        let folder = &run.folder;
        let paths = match self.convention {
            Convention::Kattis => {
                [INPUT, ANSWER, &format!("{FEEDBACK}/")].map(|name| folder.argument(name))
            }
            // A checker reads the second file, and an interactor writes it.
            Convention::Testlib => [INPUT, &format!("{FEEDBACK}/{TESTLIB_OUTPUT}"), ANSWER]
                .map(|name| folder.argument(name)),
        };
        run.job(&[&paths, &case.checker_args[..]].concat())
    }

    fn feedback(&self, job: &Job) -> Result<Contents> {
        let most = job.limits.scratch;
        job.folder
            .collect(FEEDBACK, most)?
            .with_context(|| format!("{} wrote more than {most} of feedback", self.tool.label))
    }

    /// Reads the ruling from a finished run. Any ending that the convention lacks is an error.
    pub fn ruling(&self, job: &Job, outcome: &Outcome, case: &Case) -> Result<Ruling> {
        let (ending, said) = (outcome.ending(&job.limits), message(&outcome.stderr_tail));
        let ruling = match (self.convention, ending) {
            (Convention::Kattis, Ending::Exit(status @ (42 | 43))) => {
                self.kattis_ruling(status == 42, &self.feedback(job)?, said, case)
            }
            (Convention::Testlib, Ending::Exit(status @ (0 | 1 | 2 | 4 | 7 | 8)))
                if !is_a_crash(&said) =>
            {
                testlib_ruling(status, said)
            }
            (Convention::Kattis, Ending::Exit(_)) => {
                return Err(self.tool.fault(
                    job,
                    outcome,
                    ", not 42 (accepted) or 43 (wrong answer)",
                ));
            }
            _ => return Err(self.tool.fault(job, outcome, "")),
        };
        ruling.with_context(|| format!("{} broke its convention", self.tool.label))
    }

    fn kattis_ruling(
        &self,
        accepted: bool,
        feedback: &Contents,
        stderr: String,
        case: &Case,
    ) -> Result<Ruling> {
        ensure!(
            !feedback.contains_key("nextpass.in"),
            "it asked for another pass, and multi-pass problems are not supported"
        );
        let read = |name: &str| feedback.get(name).map(|bytes| message(bytes));
        let (full, unwritten) = match case.score_file {
            ScoreFile::Points { unwritten } => (case.points, unwritten),
            _ => (1.0, 1.0),
        };
        let score = match (read("score.txt"), read("score_multiplier.txt")) {
            _ if case.score_file == ScoreFile::Ignored || full == 0.0 => 1.0,
            (None, None) => (unwritten / full).min(1.0),
            (Some(_), Some(_)) => bail!("it wrote both score.txt and score_multiplier.txt"),
            (Some(score), None) if !accepted && score.parse() == Ok(0.0) => 0.0,
            _ if !accepted => bail!("it wrote a score for an answer that it rejected"),
            _ if case.score_file == ScoreFile::Forbidden => {
                bail!("it wrote a score for a case that the package only passes or fails")
            }
            (Some(score), None) => fraction(&score, full).context("score.txt")?,
            (None, Some(multiplier)) => {
                fraction(&multiplier, 1.0).context("score_multiplier.txt")?
            }
        };
        let summary = read("teammessage.txt").unwrap_or_default();
        let for_staff = read("judgemessage.txt")
            .filter(|text| !text.is_empty())
            .unwrap_or(stderr);
        let message = format!("{summary}\n{for_staff}").trim().to_owned();
        Ok(Ruling {
            message,
            summary,
            ..if accepted {
                Ruling::right(score)
            } else {
                Ruling::wrong("")
            }
        })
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
        if self.convention == Convention::Testlib {
            // That leaves nothing for its stdin.
            run.folder
                .put(&format!("{FEEDBACK}/{TESTLIB_OUTPUT}"), output)?;
        }
        let job = self.job(&run, case);
        self.ruling(&job, &run.capture(&job, &mut output)?.outcome, case)
    }
}

/// An output is as good as the harshest of these finds it.
pub struct AllOf(pub Vec<OutputValidator>);

impl Checker for AllOf {
    fn check(
        &self,
        host: &Host,
        case: &Case,
        submitted: &Contents,
        output: &mut dyn Stream,
    ) -> Result<Ruling> {
        let mut harshest = Ruling::right(1.0);
        for validator in &self.0 {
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
        Ok(self
            .program
            .feedback(job)?
            .remove(TESTLIB_OUTPUT)
            .unwrap_or_default())
    }
}

fn testlib_ruling(status: i32, message: String) -> Result<Ruling> {
    // `_pc(n)` exits with n, which could be any other verdict's status.
    ensure!(
        !message.starts_with("partially correct"),
        "`_pc` is not supported; use `quitp` with a score from 0 to 1"
    );
    let ruling = match status {
        0 => Ruling::right(1.0),
        7 => {
            let mut lines = message
                .lines()
                .rev()
                .filter_map(|line| line.strip_prefix("points "));
            let points = lines
                .find_map(|line| line.split_whitespace().next())
                .context("it exited with 7 but printed no `points`")?;
            Ruling::right(fraction(points, 1.0).context("its points")?)
        }
        _ => Ruling::wrong(""),
    };
    Ok(Ruling { message, ..ruling })
}

/// Python and Java exit with 1 when they crash, which to testlib means a wrong answer.
fn is_a_crash(stderr: &str) -> bool {
    stderr.lines().any(|line| {
        line.starts_with("Traceback (most recent call last)")
            || line.starts_with("Exception in thread")
    })
}

fn fraction(text: &str, full: f64) -> Result<f64> {
    const ROUNDING: f64 = 1e-6;
    match text.parse::<f64>() {
        Ok(score) if (0.0..=full + ROUNDING).contains(&score) => Ok(if score + ROUNDING >= full {
            1.0
        } else {
            score / full
        }),
        _ => bail!(
            "`{}` is not a number from 0 to {full}",
            text::visible(text.as_bytes(), 40)
        ),
    }
}

/// The end, where a validator's last word is.
fn message(bytes: &[u8]) -> String {
    let text = text::decode(bytes);
    let text = text.trim();
    text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_MESSAGE))..].to_owned()
}
