//! Running one call or one unit test through a program's driver, and ruling on its reply.

use std::io::Cursor;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::attempt::{Attempt, CaseRun, Conclusion, Played};
use crate::finding::{CallFinding, CallResult, Category, Finding, Kind, UnitTestFailure};
use crate::problem::calls::{self, Call, CallReply, TestReply, Value};
use crate::problem::{Case, Rules, Stream};
use crate::run::{Ending, Job};
use crate::sandbox::Phase;
use crate::submission::driver::BuiltDriver;
use crate::text;
use crate::verdict::{Ruling, Verdict};

const LONGEST_CALL_SHOWN: usize = 600;
/// Added to a unit test's time limit, so that a short limit is not spent on starting pytest or JUnit.
const FRAMEWORK_START: Duration = Duration::from_secs(2);

/// What a reply means if the run ended well, and what to say if the case loses marks.
struct Ruled {
    ruling: Ruling,
    findings: Vec<Finding>,
}

impl Ruled {
    fn failed(verdict: Verdict, finding: impl Into<Finding>) -> Self {
        let ruling = Ruling {
            verdict,
            ..Ruling::wrong("")
        };
        Self {
            ruling,
            findings: vec![finding.into()],
        }
    }
}

/// Reads a run's output. The flag says whether the run ended well.
type Rule<'a> = &'a dyn Fn(&mut dyn Stream, bool) -> Result<Ruled>;

impl Attempt<'_> {
    pub(super) fn run_call(&self, case: &Case, call: &Call) -> Result<CaseRun> {
        let driver = self.driver()?;
        let located = driver
            .function(&call.function)
            .context("the driver lacks a function")?;
        let request = match driver.call_request(located, call) {
            Ok(request) => request,
            Err(finding) => {
                let mut run = CaseRun::not_run(case, Verdict::WrongAnswer);
                (run.result.score, run.result.findings) = (Some(0.0), vec![*finding]);
                return Ok(run);
            }
        };
        let rule = |output: &mut dyn Stream, ended_well: bool| {
            let (grammar, wrong) = (driver.plan.grammar, Verdict::WrongAnswer);
            match CallReply::read(output)? {
                (CallReply::Missing, _) => Ok(Ruled::failed(wrong, located.missing(grammar))),
                (CallReply::OtherSignature, _) => {
                    Ok(Ruled::failed(wrong, located.other_signature(grammar)))
                }
                (reply, printed) => self.rule_on_call(case, call, reply, printed, ended_well),
            }
        };
        let input = [request.as_bytes(), &case.input.bytes()?].concat();
        self.run_driver(case, &input, &|job| driver.start_call(job), &rule)
    }

    fn rule_on_call(
        &self,
        case: &Case,
        call: &Call,
        reply: CallReply,
        printed: Vec<u8>,
        ended_well: bool,
    ) -> Result<Ruled> {
        let answer = case.answer.bytes()?;
        let value = call
            .raises
            .is_none()
            .then(|| Value::from_driver(&String::from_utf8_lossy(&answer)));
        let value = value
            .transpose()
            .map_err(|why| anyhow!("the expected value is unreadable: {why}"))?;
        let (mut difference, mut printed_instead) = (None, false);
        let (verdict, got) = match reply {
            CallReply::Returned(got) => {
                difference = value
                    .as_ref()
                    .and_then(|value| call.tolerance.difference(value, &got));
                printed_instead =
                    difference.is_some() && got == Value::None && !printed.trim_ascii().is_empty();
                let is_right = value.is_some() && difference.is_none();
                (
                    if is_right {
                        Verdict::Accepted
                    } else {
                        Verdict::WrongAnswer
                    },
                    CallResult::Returned(got.shown()),
                )
            }
            CallReply::Raised(classes, error) => {
                let is_right = call
                    .raises
                    .as_ref()
                    .is_some_and(|class| classes.contains(class));
                (
                    if is_right {
                        Verdict::Accepted
                    } else {
                        Verdict::RuntimeError
                    },
                    CallResult::Raised(error),
                )
            }
            CallReply::TooLarge if ended_well => (Verdict::WrongAnswer, CallResult::TooLarge),
            _ if ended_well => (Verdict::RuntimeError, CallResult::Exited),
            _ => (Verdict::RuntimeError, CallResult::Unfinished),
        };
        let finding = CallFinding::CallFailed {
            function: call.function.clone(),
            call: text::one_line(&call.to_string(), LONGEST_CALL_SHOWN),
            expected: match value {
                Some(value) => CallResult::Returned(value.shown()),
                None => CallResult::Raised(call.raises.clone().unwrap_or_default()),
            },
            got,
            difference: difference.map(Box::new),
            printed_instead,
        };
        let mut ruled = Ruled::failed(verdict, finding);
        if verdict == Verdict::Accepted {
            ruled.ruling = match (&call.prints, &self.problem.rules) {
                (Some(prints), Rules::Batch(checker)) if ended_well => {
                    let case = Case {
                        answer: prints.clone().into(),
                        ..case.clone()
                    };
                    checker.check(
                        self.host,
                        &case,
                        &self.program.companions,
                        &mut Cursor::new(printed),
                    )?
                }
                _ => Ruling::right(1.0),
            };
        }
        Ok(ruled)
    }

    pub(super) fn run_unit_test(&self, case: &Case, id: &str) -> Result<CaseRun> {
        let (driver, settings) = (self.driver()?, self.problem.build_settings.driver.as_ref());
        let tests = settings
            .and_then(|it| it.unit_tests.as_ref())
            .context("the problem has no unit tests")?;
        let token = calls::token(tests, id);
        let rule = |output: &mut dyn Stream, ended_well: bool| {
            let replies = TestReply::read_all(output, &token)?;
            let failed = replies
                .iter()
                .find_map(|reply| Some((reply.failure?, &*reply.message)));
            let has_run = replies.iter().any(|reply| reply.id == id);
            let Some((failure, message)) =
                failed.or((!has_run && ended_well).then_some((UnitTestFailure::Exited, "")))
            else {
                let ruling = if has_run {
                    Ruling::right(1.0)
                } else {
                    Ruling::wrong("")
                };
                let findings = Vec::new();
                return Ok(Ruled { ruling, findings });
            };
            let verdict = match failure {
                UnitTestFailure::Exception | UnitTestFailure::Exited => Verdict::RuntimeError,
                _ => Verdict::WrongAnswer,
            };
            let assertion = calls::safe_message(
                tests,
                &message.replace(&self.program.folder.argument(""), ""),
            );
            let mut ruled =
                Ruled::failed(verdict, CallFinding::UnitTestFailed { failure, assertion });
            if matches!(
                failure,
                UnitTestFailure::DoesNotCompile | UnitTestFailure::MissingName
            ) {
                ruled.findings.push(CallFinding::UnitTestsDoNotFit.into());
            }
            Ok(ruled)
        };
        let request = driver.unit_test_request(&token, id);
        let mut attempt = *self;
        // A brief rerun of a timeout must stay brief.
        if self.limits.time >= self.problem.limits.time {
            attempt.limits.time += FRAMEWORK_START;
        }
        let mut run = attempt.run_driver(
            case,
            request.as_bytes(),
            &|job| driver.start_unit_tests(job),
            &rule,
        )?;
        run.result.stderr = calls::safe_message(tests, &run.result.stderr);
        Ok(run)
    }

    fn driver(&self) -> Result<&BuiltDriver> {
        self.program
            .driver
            .as_ref()
            .context("the program was built without a driver for its functions")
    }

    fn run_driver(
        &self,
        case: &Case,
        mut input: &[u8],
        start: &dyn Fn(&mut Job),
        rule: Rule,
    ) -> Result<CaseRun> {
        let folder = self.working_folder(case)?;
        let mut job = self.program.job(
            Phase::Submission,
            self.limits.for_run(),
            folder.as_ref(),
            &[],
        );
        start(&mut job);
        let limits = job.limits;
        job.limits.cpu = limits.cpu.mul_f64(self.overrun);
        let mut captured = self.runner.capture(&job, &mut input, self.unwanted)?;
        let ended_well = captured.outcome.ending(&limits) == Ending::Exit(0);
        let Ruled {
            mut ruling,
            findings,
        } = rule(&mut captured.output, ended_well)?;
        if ruling.verdict == Verdict::RuntimeError
            && self
                .program
                .says_out_of_memory(&captured.outcome.stderr_tail)
        {
            // `conclude` makes a memory limit of a wrong answer whose stderr says so.
            ruling.verdict = Verdict::WrongAnswer;
        }
        let played = Played {
            outcome: captured.outcome,
            conclusion: Conclusion::IfClean(Some(ruling)),
            position: None,
            output: Vec::new(),
        };
        let mut run = self.conclude(case, played, &job, &limits)?;
        if run.result.lost_marks() {
            run.result.findings.splice(..0, findings);
        }
        Ok(run)
    }
}

/// The doubts that the cases raise about the hand-in as a whole, once each.
pub(super) fn doubts(runs: &[CaseRun]) -> Vec<Finding> {
    let mut doubts = Vec::new();
    for finding in runs.iter().flat_map(|run| &run.result.findings) {
        if matches!(finding.kind, Kind::Call(_))
            && finding.category() == Category::Doubt
            && !doubts.contains(finding)
        {
            doubts.push(finding.clone());
        }
    }
    doubts
}
