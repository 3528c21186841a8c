//! One run of one program on one case, and the verdict that follows.

use std::io::Seek;

use anyhow::{Result, bail};

use super::result::CaseResult;
use super::transcript::Transcript;
use super::{failure, interaction, refereed};
use crate::finding::{Finding, RunFinding};
use crate::measure::Measured;
use crate::problem::{Case, Limits, Problem, Rules};
use crate::random::Seed;
use crate::run::{Ending, Job, Outcome, Runner};
use crate::sandbox::Phase;
use crate::submission::{Host, Program};
use crate::units::milliseconds;
use crate::verdict::{Counterexample, Ruling, Verdict};

/// How much of a failed run's output is kept, to shrink the failure from.
const OUTPUT_KEPT: u64 = 1 << 18;

/// What a run needs beyond its case.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub host: &'a Host,
    pub problem: &'a Problem,
    pub runner: &'a Runner,
    pub program: &'a Program,
    pub limits: Limits,
    pub seed: Seed,
    /// How many times its CPU limit the program may run on, to show whether it was a near miss.
    pub overrun: f64,
    pub keep_dialogue: bool,
    /// Whether this is the reference, playing for the interactor's log.
    pub makes_answer: bool,
    /// Whether the result no longer matters.
    pub unwanted: &'a (dyn Fn() -> bool + Sync),
}

/// How a run went, before any limit is applied.
pub struct Played {
    pub outcome: Outcome,
    pub conclusion: Conclusion,
    /// Where a dialogue stood at the end, such as "ball 3 of 32".
    pub position: Option<String>,
}

pub enum Conclusion {
    /// The program was found wrong while it ran, so how it then ended does not matter.
    Foul(Ruling),
    /// This holds only if the program ended well.
    IfClean(Option<Ruling>),
    /// Both sides were waiting to read.
    Deadlock,
}

pub struct CaseRun {
    pub result: CaseResult,
    pub counterexample: Option<Counterexample>,
    /// The start of what a failed batch run printed, or the log that makes an answer.
    pub output: Vec<u8>,
    /// Whether other work on the machine could have caused the failure.
    pub doubtful: bool,
    /// Whether it ran out of wall time mostly for want of a core.
    pub starved: bool,
}

impl CaseRun {
    /// A case with no run behind it.
    pub fn not_run(case: &Case, verdict: Verdict) -> Self {
        let result = CaseResult {
            name: case.name.clone(),
            group: String::new(),
            public: case.public,
            verdict,
            score: None,
            findings: Vec::new(),
            cpu_ms: 0.0,
            wall_ms: 0.0,
            memory_kib: 0,
            measured: Measured::new(),
            difference: None,
            stderr: String::new(),
            dialogue: String::new(),
        };
        Self {
            result,
            counterexample: None,
            output: Vec::new(),
            doubtful: false,
            starved: false,
        }
    }

    pub fn fault(case: &Case, error: impl std::fmt::Display) -> Self {
        let mut run = Self::not_run(case, Verdict::JudgeError);
        run.result.findings.push(Finding::fault(error));
        run
    }
}

impl Attempt<'_> {
    pub fn run(&self, case: &Case) -> CaseRun {
        self.try_run(case)
            .unwrap_or_else(|fault| CaseRun::fault(case, fault))
    }

    fn try_run(&self, case: &Case) -> Result<CaseRun> {
        let answered = interaction::with_answer(self, case)?;
        let case = answered.as_ref().unwrap_or(case);
        let files = self.problem.working_files.for_case(case);
        let writable = self.limits.scratch.0 > 0;
        let folder = (writable || !files.is_empty())
            .then(|| self.program.fresh_folder(self.runner, writable))
            .transpose()?;
        if let Some(folder) = &folder {
            files
                .iter()
                .try_for_each(|(name, file)| folder.put(name, &mut file.open()?))?;
        }
        let mut job = self.program.job(
            Phase::Submission,
            self.limits.for_run(),
            folder.as_ref(),
            &case.args,
        );
        let limits = job.limits;
        job.limits.cpu = limits.cpu.mul_f64(self.overrun);

        let transcript = Transcript::new(self.keep_dialogue);
        let mut output = Vec::new();
        let played = match &self.problem.rules {
            Rules::Referee(referee) => {
                let game = referee.start(
                    &case.input.bytes()?,
                    self.seed.derive(&format!("draw of {}", case.name)),
                )?;
                refereed::play(self, &job, game, &transcript)?
            }
            Rules::Interactor(interactor) => {
                let played;
                (played, output) = interaction::play(self, &job, interactor, case, &transcript)?;
                played
            }
            Rules::Batch(checker) => {
                let mut run = self
                    .runner
                    .capture(&job, &mut case.input.open()?, self.unwanted)?;
                if self.limits.output_includes_stderr
                    && run.output.seek(std::io::SeekFrom::End(0))? + run.outcome.stderr_size.0
                        > limits.output.0
                {
                    run.outcome.overflowed();
                }
                run.output.rewind()?;
                let clean = run.outcome.ending(&limits) == Ending::Exit(0);
                let ruling = clean
                    .then(|| {
                        checker.check(self.host, case, &self.program.companions, &mut run.output)
                    })
                    .transpose()?;
                if !ruling
                    .as_ref()
                    .is_some_and(|ruling| ruling.verdict.is_right())
                {
                    output = run.first_bytes(OUTPUT_KEPT)?;
                }
                Played {
                    outcome: run.outcome,
                    conclusion: Conclusion::IfClean(ruling),
                    position: None,
                }
            }
        };
        let mut tried = self.conclude(case, played, &job, &limits)?;
        tried.result.dialogue = transcript.into_text();
        Ok(CaseRun { output, ..tried })
    }

    /// The one place that orders the verdicts: a foul, then a limit, then a crash, then the ruling.
    fn conclude(
        &self,
        case: &Case,
        played: Played,
        job: &Job,
        limits: &crate::run::Limits,
    ) -> Result<CaseRun> {
        let Played {
            outcome,
            conclusion,
            position,
        } = played;
        let ending = outcome.ending(limits);
        let fell_by_itself = matches!(conclusion, Conclusion::IfClean(_));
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
        let mut tried = CaseRun::not_run(case, ruling.verdict);
        if ruling.verdict.is_failure() {
            findings.extend(failure::notes(&outcome, case));
            tried.result.stderr = failure::stderr_end(&outcome.stderr_tail, self.program);
        }
        let near_miss =
            ending == Ending::CpuLimit && outcome.ending(&job.limits) != Ending::CpuLimit;
        let crowded =
            matches!(ending, Ending::CpuLimit | Ending::WallLimit) && outcome.was_crowded();
        // The kernel sends SIGKILL when the whole machine is short of memory.
        tried.doubtful =
            fell_by_itself && (near_miss || crowded || ending == Ending::Signal(libc::SIGKILL));
        tried.starved = fell_by_itself && crowded && ending == Ending::WallLimit;
        tried.counterexample = ruling.counterexample.map(|example| Counterexample {
            secret: example.secret && !case.public,
            ..example
        });
        tried.result = CaseResult {
            score: Some(ruling.score),
            findings: findings.into_iter().map(Finding::from).collect(),
            cpu_ms: milliseconds(outcome.cpu),
            wall_ms: milliseconds(outcome.wall),
            memory_kib: outcome.memory.as_kib(),
            measured: ruling.measured,
            difference: ruling.difference,
            ..tried.result
        };
        Ok(tried)
    }
}
