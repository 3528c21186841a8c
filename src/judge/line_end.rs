//! Running a case whose stored input lacks a final line end, both as it is and with one.

use std::time::Duration;

use anyhow::Result;

use super::attempt::{Attempt, CaseRun};
use crate::problem::{Case, Task};
use crate::submission::Repair;
use crate::units::milliseconds;
use crate::verdict::Verdict;

/// The least CPU time of a first try on an input without a final line end.
const SHORTEST_TRY: Duration = Duration::from_millis(30);

impl Attempt<'_> {
    /// [`Self::run`] without the memory check.
    pub(super) fn run_unchecked(&self, case: &Case) -> CaseRun {
        let run = || match self.with_final_line_end(case)? {
            Some(ended) => self.run_both(case, &ended),
            None => self.run_once(case),
        };
        run().unwrap_or_else(|fault: anyhow::Error| CaseRun::fault(case, fault))
    }

    /// A program that fails on an input without a final line end is also tried on the `ended` one,
    /// as its author would have typed it. The better run counts.
    fn run_both(&self, case: &Case, ended: &Case) -> Result<CaseRun> {
        // One that waits for the line end would use up the whole limit on every case.
        let mut brief = Attempt {
            overrun: 1.0,
            ..*self
        };
        brief.limits.time = (self.limits.time / 10)
            .max(SHORTEST_TRY)
            .min(self.limits.time);
        let mut stored = brief.run_once(case)?;
        if stored.result.verdict == Verdict::Accepted {
            return Ok(stored);
        }
        let mut typed = self.run_once(ended)?;
        let was_cut_short = stored.result.verdict == Verdict::TimeLimit;
        if typed.result.verdict == Verdict::Accepted {
            // A slow program would have been cut short with the line end too.
            let is_slow = typed.result.cpu_ms * 2.0 > milliseconds(brief.limits.time);
            typed.added_line_end = !(was_cut_short && is_slow);
            return Ok(typed);
        }
        if was_cut_short {
            stored = self.run_once(case)?;
        }
        let (doubtful, starved) = (
            typed.doubtful || stored.doubtful,
            typed.starved || stored.starved,
        );
        let merit = |run: &CaseRun| {
            let ended_in_time = run.result.verdict != Verdict::TimeLimit;
            (run.result.score, run.right_output, ended_in_time)
        };
        typed.added_line_end = true;
        let better = if merit(&typed) > merit(&stored) {
            typed
        } else {
            stored
        };
        let failed = better.result.verdict != Verdict::Accepted;
        Ok(CaseRun {
            doubtful: doubtful && failed,
            starved: starved && failed,
            ..better
        })
    }

    /// Runs `case` on the input that counted in an `earlier` run.
    pub fn run_again(&self, case: &Case, earlier: &CaseRun) -> CaseRun {
        let ended = earlier
            .added_line_end
            .then(|| self.with_final_line_end(case));
        match ended.transpose() {
            Ok(ended) => self.run(ended.flatten().as_ref().unwrap_or(case)),
            Err(fault) => CaseRun::fault(case, fault),
        }
    }

    /// As [`Self::run_again`] with just one run, for a build that decides no mark.
    pub fn run_again_once(&self, case: &Case, earlier: &CaseRun) -> CaseRun {
        if case.task != Task::Program {
            return self.run(case);
        }
        let run = || {
            let ended = self
                .with_final_line_end(case)?
                .filter(|_| earlier.added_line_end);
            self.run_once(ended.as_ref().unwrap_or(case))
        };
        run().unwrap_or_else(|fault: anyhow::Error| CaseRun::fault(case, fault))
    }

    fn with_final_line_end(&self, case: &Case) -> Result<Option<Case>> {
        if self.problem.is_interactive()
            || !self.problem.build_settings.allows(Repair::FinalLineEnd)
        {
            return Ok(None);
        }
        if matches!(case.input.last_byte()?, None | Some(b'\n')) {
            return Ok(None);
        }
        let input = [&case.input.bytes()?[..], b"\n"].concat().into();
        Ok(Some(Case {
            input,
            ..case.clone()
        }))
    }
}
