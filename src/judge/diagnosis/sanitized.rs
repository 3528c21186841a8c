//! Running a C or C++ program with sanitizers, and with a pattern in its unset variables.

use anyhow::{Result, ensure};

use super::subject::{Subject, Tested};
use crate::finding::{CallFinding, CallResult, Kind};
use crate::judge::attempt::CaseRun;
use crate::submission::{Plan, Program};
use crate::verdict::Verdict;

pub fn build(subject: &Subject, plan: &Plan) -> Result<Option<Program>> {
    let judge = subject.judge;
    let build =
        || (judge.builder()?).build_for_diagnosis(plan, &judge.problem.build_settings, None);
    judge.host.slots.with_one(build)
}

pub fn run(subject: &Subject, program: &Program, tested: Tested) -> Result<CaseRun> {
    let time = subject.attempt.limits.time.min(tested.time_for_a_rerun());
    let run = subject.rerun(program, tested, time);
    ensure!(
        run.result.verdict != Verdict::JudgeError,
        "the sanitized run failed"
    );
    Ok(run)
}

/// Whether the program did something else the second time. Sanitizers take time and memory, so
/// meeting those limits says nothing.
pub fn differs(first: &CaseRun, again: &CaseRun) -> bool {
    use Verdict::{MemoryLimit, OutputLimit, TimeLimit};
    match (first.result.verdict, again.result.verdict) {
        (MemoryLimit, _) | (_, TimeLimit | MemoryLimit) => false,
        (TimeLimit | OutputLimit, verdict) => verdict != OutputLimit && !first.near_miss,
        (_, OutputLimit) => true,
        _ => {
            first.right_output != again.right_output
                || (!again.right_output
                    && (first.output != again.output || returned(first) != returned(again)))
        }
    }
}

fn returned(run: &CaseRun) -> Option<&CallResult> {
    (run.result.findings.iter()).find_map(|found| match &found.kind {
        Kind::Call(CallFinding::CallFailed { got, .. }) => Some(got),
        _ => None,
    })
}
