//! From how a run ended, and the ruling on its output, to the case's verdict.

use anyhow::{Result, bail};

use super::attempt::{Attempt, CaseRun, Conclusion, Played};
use super::expectations::clean_if_expected;
use super::failure;
use super::result::CaseResult;
use crate::finding::{Finding, RunFinding};
use crate::problem::Case;
use crate::run::{self, Ending, Job};
use crate::units::milliseconds;
use crate::verdict::{Counterexample, Ruling, Verdict};

impl Attempt<'_> {
    /// The one place that orders the verdicts: a foul, then a limit, then a crash, then the ruling.
    pub(super) fn conclude(
        &self,
        case: &Case,
        played: Played,
        job: &Job,
        limits: &run::Limits,
    ) -> Result<CaseRun> {
        let Played {
            outcome,
            conclusion,
            position,
            output,
        } = played;
        let ending = clean_if_expected(case, outcome.ending(limits));
        let ended_by_itself = matches!(conclusion, Conclusion::IfClean(_));
        let right_output =
            matches!(&conclusion, Conclusion::IfClean(Some(ruling)) if ruling.verdict.is_right());
        let failed = |(verdict, kind)| {
            let position = position.map(|position| RunFinding::GamePosition { position });
            let findings = [kind].into_iter().chain(position).collect();
            (
                Ruling {
                    verdict,
                    ..Ruling::wrong("")
                },
                findings,
            )
        };
        let (ruling, mut findings) = match (conclusion, ending) {
            // An uncaught error in a thread other than the first leaves the exit status at 0.
            (Conclusion::IfClean(Some(ruling)), Ending::Exit(0))
                if ruling.verdict == Verdict::WrongAnswer
                    && self.program.says_out_of_memory(&outcome.stderr_tail) =>
            {
                failed(failure::of(self, Ending::MemoryLimit, &outcome)?)
            }
            (Conclusion::Foul(ruling), _)
            | (Conclusion::IfClean(Some(ruling)), Ending::Exit(0)) => (ruling, Vec::new()),
            (Conclusion::Deadlock, Ending::Stopped) => {
                failed((Verdict::TimeLimit, RunFinding::Deadlock))
            }
            (_, Ending::Exit(0) | Ending::Stopped) => {
                bail!("the run was stopped before it had a result")
            }
            (_, ending) => failed(failure::of(self, ending, &outcome)?),
        };
        if !(ruling.message.is_empty() && ruling.summary.is_empty()) {
            findings.push(RunFinding::Checked {
                details: ruling.message,
                summary: ruling.summary,
            });
        }
        let mut stderr = String::new();
        if ruling.verdict.is_failure() {
            findings.extend(failure::notes(&outcome, case));
            stderr = failure::stderr_end(&outcome.stderr_tail, self.program);
        }
        let near_miss =
            ending == Ending::CpuLimit && outcome.ending(&job.limits) != Ending::CpuLimit;
        let crowded =
            matches!(ending, Ending::CpuLimit | Ending::WallLimit) && outcome.was_crowded();
        // The kernel sends SIGKILL when the whole machine is short of memory.
        let killed = ending == Ending::Signal(libc::SIGKILL);
        Ok(CaseRun {
            result: CaseResult {
                score: Some(ruling.score),
                findings: findings.into_iter().map(Finding::from).collect(),
                cpu_ms: milliseconds(outcome.cpu),
                wall_ms: milliseconds(outcome.wall),
                memory_kib: outcome.memory.as_kib(),
                measured: ruling.measured,
                difference: ruling.difference,
                stderr,
                ..CaseRun::not_run(case, ruling.verdict).result
            },
            counterexample: (ruling.counterexample).map(|example| Counterexample {
                secret: example.secret && !case.public,
                ..example
            }),
            output,
            stderr: match ruling.verdict.is_failure() {
                true => outcome.stderr_tail.clone(),
                false => Vec::new(),
            },
            right_output,
            sanitizer: self.program.sanitizer_reports(&outcome)?,
            added_line_end: false,
            near_miss,
            doubtful: ended_by_itself && (near_miss || crowded || killed),
            starved: ended_by_itself && crowded && ending == Ending::WallLimit,
        })
    }
}
