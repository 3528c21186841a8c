//! What is found about a run that did not end well.

use anyhow::{Result, bail};

use super::attempt::Attempt;
use crate::finding::RunFinding;
use crate::problem::Case;
use crate::run::{Ending, Outcome};
use crate::submission::Program;
use crate::text;
use crate::verdict::Verdict;

const STDERR_LINES: usize = 12;
const STDERR_WIDTH: usize = 240;

pub fn of(attempt: &Attempt, ending: Ending, outcome: &Outcome) -> Result<(Verdict, RunFinding)> {
    let (limits, program) = (&attempt.limits, attempt.program);
    let crashed = matches!(ending, Ending::Exit(_) | Ending::Signal(_));
    let ending = match crashed && program.says_out_of_memory(&outcome.stderr_tail) {
        true => Ending::MemoryLimit,
        false => ending,
    };
    Ok(match ending {
        Ending::CpuLimit => {
            let seconds = limits.time.as_secs_f64();
            (Verdict::TimeLimit, RunFinding::CpuLimit { seconds })
        }
        Ending::WallLimit => (
            Verdict::TimeLimit,
            RunFinding::WallLimit {
                seconds: limits.for_run().wall.as_secs_f64(),
                in_dialogue: attempt.problem.is_interactive(),
            },
        ),
        Ending::MemoryLimit => (
            Verdict::MemoryLimit,
            RunFinding::MemoryLimit {
                limit_bytes: limits.memory,
            },
        ),
        Ending::OutputLimit => (
            Verdict::OutputLimit,
            RunFinding::OutputLimit {
                limit_bytes: limits.output,
            },
        ),
        Ending::ScratchLimit => (
            Verdict::OutputLimit,
            RunFinding::ScratchLimit {
                limit_bytes: limits.scratch,
            },
        ),
        Ending::TaskLimit => (Verdict::RuntimeError, RunFinding::ThreadLimit),
        Ending::ProcessLimit => {
            let limit = limits.processes;
            (Verdict::RuntimeError, RunFinding::ProcessLimit { limit })
        }
        Ending::Exit(status) => (
            Verdict::RuntimeError,
            RunFinding::ExitStatus {
                status,
                from_main: outcome.stderr_tail.is_empty() && program.returns_status_from_main(),
            },
        ),
        Ending::Signal(signal) => (Verdict::RuntimeError, RunFinding::Signal { signal }),
        _ => bail!("the run was stopped before it had a result"),
    })
}

/// What the sandbox refused, and the case's hint.
pub fn notes(outcome: &Outcome, case: &Case) -> impl Iterator<Item = RunFinding> {
    let blocked = if !outcome.refused.is_empty() {
        Some(RunFinding::Blocked {
            actions: outcome.refused.clone(),
        })
    } else {
        let was_denied = text::decode(&outcome.stderr_tail).contains("Permission denied");
        was_denied.then_some(RunFinding::BlockedRead)
    };
    let hint = (!case.hint.is_empty()).then(|| RunFinding::Hint {
        text: case.hint.clone(),
    });
    blocked.into_iter().chain(hint)
}

/// The end of stderr, with the student's files under their own names.
pub fn stderr_end(stderr: &[u8], program: &Program) -> String {
    let said = text::decode(stderr).replace(&program.folder.argument(""), "");
    let said = program.secrets.remove_from(&said);
    let lines: Vec<_> = said.trim_end().lines().collect();
    let last = lines[lines.len().saturating_sub(STDERR_LINES)..].iter();
    last.map(|line| &line[..line.floor_char_boundary(STDERR_WIDTH)])
        .collect::<Vec<_>>()
        .join("\n")
}
