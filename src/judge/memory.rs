//! `[checks] memory`: each case is run a second time, under the sanitizers.
//!
//! The ordinary run alone decides the output, the time and the memory, so that the limits mean
//! what they always do. The second run can only add a leak or an invalid access.

use std::time::Duration;

use anyhow::{Result, anyhow, bail};

use super::attempt::{Attempt, CaseRun};
use crate::finding::{Finding, RunFinding};
use crate::problem::Case;
use crate::submission::{MemoryCheck, Program, SanitizerReport, SourceLine};
use crate::verdict::Verdict;

const MOST_FINDINGS: usize = 3;
/// Unoptimised C++ under the sanitizers can be a hundred times slower. The job gives five times this.
const SLOWDOWN: f64 = 30.0;

impl Attempt<'_> {
    pub fn run(&self, case: &Case) -> CaseRun {
        let checked = match &self.program.memory_check {
            Some(_) if self.makes_answer => return self.run_unchecked(case),
            None => return self.run_unchecked(case),
            Some(Ok(check)) => self.run_checked(case, check),
            Some(Err(why)) => Err(anyhow!("{why}")),
        };
        checked.unwrap_or_else(|fault| CaseRun::fault(case, fault))
    }

    fn run_checked(&self, case: &Case, check: &MemoryCheck) -> Result<CaseRun> {
        let mut run = self.run_unchecked(case);
        let earns_marks = run.result.verdict.is_right() || run.result.score > Some(0.0);
        // After a crash or a wrong answer, the check only helps to find the line.
        let may_explain = matches!(
            run.result.verdict,
            Verdict::RuntimeError | Verdict::WrongAnswer
        );
        if !(earns_marks || may_explain) {
            return Ok(run);
        }
        let sanitized = self.run_sanitized(&check.fast, case, &run);
        let mut errors = memory_errors(&sanitized);
        if errors.iter().any(|error| error.is_inexact) {
            let exact = memory_errors(&self.run_sanitized(&check.exact, case, &run));
            errors = if exact.is_empty() { errors } else { exact };
        }
        if errors.is_empty() {
            // A wrong move ends a dialogue, and so comes before the look for leaks.
            let has_ended = sanitized.result.verdict.is_right()
                || (sanitized.result.verdict == Verdict::WrongAnswer
                    && !self.problem.is_interactive());
            if earns_marks && !has_ended {
                bail!(
                    "the memory check could not finish: {}",
                    why_unfinished(&sanitized)
                );
            }
            return Ok(run);
        }
        if earns_marks {
            (run.result.verdict, run.result.score) = (Verdict::RuntimeError, Some(0.0));
            run.result.findings.clear();
        }
        run.result.findings.splice(..0, errors.iter().map(finding));
        run.sanitizer = errors;
        Ok(run)
    }

    fn run_sanitized(&self, program: &Program, case: &Case, plain: &CaseRun) -> CaseRun {
        let mut attempt = Attempt {
            program,
            keep_dialogue: false,
            ..*self
        };
        let slowed = Duration::from_secs_f64(plain.result.cpu_ms / 1000.0 * SLOWDOWN);
        attempt.limits.time = self.limits.time.max(slowed);
        attempt.run_again(case, plain)
    }
}

/// One for each line. Both sanitizers may report the same access, and the later knows more.
fn memory_errors(run: &CaseRun) -> Vec<SanitizerReport> {
    let mut errors: Vec<SanitizerReport> = Vec::new();
    for report in run.sanitizer.iter().filter(|it| it.kind.is_memory_error()) {
        match errors.iter_mut().find(|error| error.place == report.place) {
            Some(earlier) if !earlier.is_fatal => *earlier = report.clone(),
            Some(_) => {}
            None => errors.push(report.clone()),
        }
    }
    if errors.iter().any(|error| error.place.is_some()) {
        errors.retain(|error| error.place.is_some());
    }
    errors.truncate(MOST_FINDINGS);
    errors
}

fn why_unfinished(run: &CaseRun) -> String {
    match (run.result.verdict, run.sanitizer.last()) {
        (Verdict::JudgeError, _) => run.result.explanation(),
        (_, Some(report)) if report.is_fatal => {
            let place = report.place.as_ref();
            let place = place.map(|SourceLine { file, line }| format!(" in {file}, line {line}"));
            let (place, details) = (place.unwrap_or_default(), &report.details);
            format!("the sanitizers stopped the program{place}: {details}")
        }
        (verdict, _) => format!("under the sanitizers the case ends in {}", verdict.name()),
    }
}

fn finding(report: &SanitizerReport) -> Finding {
    let kind = RunFinding::MemoryError {
        error: report.kind,
        is_write: report.is_write,
        variable: report.variable.clone(),
        origin: (report.origin.clone()).map(|origin| (origin.file, origin.line)),
        details: report.details.clone(),
    };
    match &report.place {
        Some(place) => Finding::on_line(kind, &place.file, place.line),
        None => kind.into(),
    }
}
