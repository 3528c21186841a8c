//! Running one program once on one case.

use std::io::{Read, SeekFrom};

use anyhow::{Result, ensure};

use super::attempt::{Attempt, CaseRun, Conclusion, Played, draw_of};
use super::dialogue::{Transcript, interactor, referee, typist};
use super::expectations::{self, clean_if_expected};
use crate::finding::{CheckFinding, Finding};
use crate::problem::external::Interactor;
use crate::problem::roles::Checker;
use crate::problem::{Case, Reference, Rules, Stream, Task};
use crate::run::{self, Ending, Outcome};
use crate::sandbox::Phase;
use crate::verdict::Ruling;

/// How much of a failed run's output is kept, to shrink and explain the failure from.
const OUTPUT_KEPT: u64 = 1 << 18;

impl Attempt<'_> {
    pub(super) fn run_once(&self, case: &Case) -> Result<CaseRun> {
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
}
