//! Running one program on one case, and the verdict that follows.

use std::io::{Read, Seek, SeekFrom};
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::attempt::{Attempt, CaseRun, Conclusion, Played, draw_of};
use super::dialogue::{Transcript, interactor, referee, typist};
use super::expectations::{self, clean_if_expected};
use super::failure;
use super::result::CaseResult;
use crate::finding::{CheckFinding, Finding, RunFinding};
use crate::problem::external::Interactor;
use crate::problem::roles::Checker;
use crate::problem::{Case, Reference, Rules, Stream, Task};
use crate::run::{self, Ending, Job, Outcome};
use crate::sandbox::Phase;
use crate::submission::Repair;
use crate::units::milliseconds;
use crate::verdict::{Counterexample, Ruling, Verdict};

/// How much of a failed run's output is kept, to shrink and explain the failure from.
const OUTPUT_KEPT: u64 = 1 << 18;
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

    /// The same with just one run, for a build that decides no mark.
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
        let (mut stream, mut last) = (case.input.open()?, [b'\n']);
        if stream.seek(SeekFrom::End(-1)).is_ok() {
            stream.read_exact(&mut last)?;
        }
        if last == [b'\n'] {
            return Ok(None);
        }
        let input = [&case.input.bytes()?[..], b"\n"].concat().into();
        Ok(Some(Case {
            input,
            ..case.clone()
        }))
    }

    fn run_once(&self, case: &Case) -> Result<CaseRun> {
        match &case.task {
            Task::Call(call) => return self.run_call(case, call),
            Task::UnitTest(id) => return self.run_unit_test(case, id),
            Task::Program => {}
        }
        let answered = self.with_reference_log(case)?;
        let case = answered.as_ref().unwrap_or(case);
        let folder = self.working_folder(case)?;
        let mut job = self.program.job(
            Phase::Submission,
            self.limits.for_run(),
            folder.as_ref(),
            &case.args,
        );
        let limits = job.limits;
        job.limits.cpu = limits.cpu.mul_f64(self.overrun);

        let transcript = Transcript::new(self.keep_dialogue);
        let mut found = Vec::new();
        let mut played = match &self.problem.rules {
            Rules::Referee(rules) => {
                let draw = draw_of(self.seed, &case.name);
                referee::play(
                    self,
                    &job,
                    rules.start(&case.input.bytes()?, draw)?,
                    &transcript,
                )?
            }
            Rules::Interactor(rules) => interactor::play(self, &job, rules, case, &transcript)?,
            Rules::Batch(checker) if self.types_input => {
                let (outcome, output) = typist::run(self, &job, &case.input.bytes()?)?;
                self.check(
                    &**checker,
                    case,
                    outcome,
                    &mut std::io::Cursor::new(output),
                    &limits,
                )?
            }
            Rules::Batch(checker) => {
                let mut run = self
                    .runner
                    .capture(&job, &mut case.input.open()?, self.unwanted)?;
                let mut played =
                    self.check(&**checker, case, run.outcome, &mut run.output, &limits)?;
                if clean_if_expected(case, played.outcome.ending(&limits)) == Ending::Exit(0) {
                    found = self.rule_leniently(case, &mut played, &mut run.output)?;
                }
                played
            }
        };
        let unmet = self.check_expectations(case, &mut played, folder.as_ref(), &limits)?;
        if !unmet.is_empty() {
            found.retain(|found| !matches!(found, CheckFinding::OtherLayout { .. }));
        }
        let mut run = self.conclude(case, played, &job, &limits)?;
        if run.result.lost_marks() {
            let findings = &mut run.result.findings;
            findings.splice(..0, unmet.into_iter().map(Finding::from));
            findings.extend(
                found
                    .into_iter()
                    .chain(expectations::given(case)?)
                    .map(Finding::from),
            );
        }
        run.result.dialogue = transcript.into_text();
        Ok(run)
    }

    /// The output of a failed run is checked too, to tell the student if it was right.
    fn check(
        &self,
        checker: &dyn Checker,
        case: &Case,
        mut outcome: Outcome,
        output: &mut dyn Stream,
        limits: &run::Limits,
    ) -> Result<Played> {
        let size = output.seek(SeekFrom::End(0))?;
        if self.limits.output_includes_stderr && size + outcome.stderr_size.0 > limits.output.0 {
            outcome.overflowed();
        }
        output.rewind()?;
        let mut check = || match case.expected.any_stdout {
            true => Ok(Ruling::right(1.0)),
            false => checker.check(self.host, case, &self.program.companions, output),
        };
        let ending = clean_if_expected(case, outcome.ending(limits));
        let ruling = match ending {
            Ending::Exit(0) => Some(check()?),
            Ending::OutputLimit | Ending::Stopped => None,
            _ if size == 0 => None,
            // A checker need not cope with half an output.
            _ => check().ok(),
        };
        let mut kept = Vec::new();
        if ending != Ending::Exit(0)
            || !ruling
                .as_ref()
                .is_some_and(|ruling| ruling.verdict.is_right())
        {
            output.rewind()?;
            output.take(OUTPUT_KEPT).read_to_end(&mut kept)?;
        }
        Ok(Played {
            outcome,
            conclusion: Conclusion::IfClean(ruling),
            position: None,
            output: kept,
        })
    }

    /// A checker that follows an interactor compares logs, so a case without an answer gets the
    /// log of the reference's game.
    fn with_reference_log(&self, case: &Case) -> Result<Option<Case>> {
        let problem = self.problem;
        if !matches!(
            problem.rules,
            Rules::Interactor(Interactor {
                checker: Some(_),
                ..
            })
        ) || self.makes_answer
            || case.answer.size()? > 0
        {
            return Ok(None);
        }
        let Some(Reference::Program(reference)) = problem.programs.reference(self.host) else {
            return Ok(None);
        };
        let key = ("log", problem.rules_digest(), case.input.digest()?);
        let log: Vec<u8> = self.host.builder()?.cache.remember_test_data(&key, || {
            let program = &*reference.program(self.host)?;
            let run = Attempt {
                program,
                makes_answer: true,
                unwanted: &|| false,
                ..*self
            }
            .run(case);
            ensure!(
                run.result.verdict.is_right(),
                "the reference fails on {}: {}",
                case.name,
                run.result.explanation()
            );
            Ok(run.output)
        })?;
        Ok(Some(Case {
            answer: log.into(),
            ..case.clone()
        }))
    }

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
