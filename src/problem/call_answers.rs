//! Asking the reference what a call returns, and which unit tests there are.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::calls::{self, Call, CallReply, ListedTest, TestReply, Value};
use super::external::Tool;
use super::model::Problem;
use super::{Case, Limits, Reference, Task};
use crate::run::{Captured, Ending, Job};
use crate::sandbox::Phase;
use crate::submission::driver::{BuiltDriver, TESTS_FOLDER};
use crate::submission::{Host, Program};
use crate::text;

/// For one run of all the unit tests.
const LISTING_TIME: Duration = Duration::from_secs(120);

impl Problem {
    /// Makes `case` expect what the reference returns, and what it prints if it returns nothing.
    pub(super) fn answer_call(
        &self,
        host: &Host,
        case: &mut Case,
        mut call: Arc<Call>,
    ) -> Result<()> {
        let (literal, printed) = self.reference_reply(host, case, &call)?;
        if call.states_nothing && literal == "None" && !printed.is_empty() {
            Arc::make_mut(&mut call).prints = Some(printed);
        }
        (case.answer, case.task) = (literal.into(), Task::Call(call));
        Ok(())
    }

    /// The literal of what the reference returns, and what it prints.
    fn reference_reply(&self, host: &Host, case: &Case, call: &Call) -> Result<(String, Vec<u8>)> {
        let place = case.written_at.as_deref().unwrap_or(&case.name);
        let reference = self.reference_program(host)?;
        let files = self.working_files.for_case(case);
        let key = (
            "called",
            reference.run_digest(&[call.to_string()], &case.input, &files)?,
        );
        let reply: Result<_> = host.builder()?.cache.remember_test_data(&key, || {
            let program = reference.program(host)?;
            let driver = driver_of(&program)?;
            let located = driver
                .function(&call.function)
                .context("the driver lacks a function")?;
            let request = driver
                .call_request(located, call)
                .map_err(|finding| anyhow!("{finding}"))?;
            let input = [request.as_bytes(), &case.input.bytes()?].concat();
            let start = |job: &mut Job| driver.start_call(job);
            let mut run = self.run_driver(
                host,
                &reference,
                reference.time_limit(),
                case,
                &input,
                &start,
            )?;
            let (reply, printed) = CallReply::read(&mut run.output)?;
            let value = match reply {
                CallReply::Returned(value) => value,
                CallReply::Raised(_, error) => {
                    bail!("it raises {error}. If it should, say so with `raises`")
                }
                CallReply::Missing => bail!("{}", located.missing(driver.plan.grammar)),
                CallReply::OtherSignature => {
                    bail!("{}", located.other_signature(driver.plan.grammar))
                }
                CallReply::TooLarge => {
                    bail!("its result passes the limits on a value's size or nesting")
                }
                CallReply::Nothing => bail!("it exits in place of returning"),
            };
            if value.any(&|it| matches!(it, Value::Object(_))) {
                bail!("it returns {}, which no literal can state", value.shown());
            }
            let fitted = match &located.wanted.signature {
                Some(signature) => value.fitted(signature.result),
                None => Ok(value),
            };
            let value =
                fitted.map_err(|why| anyhow!("its result does not fit the signature: {why}"))?;
            Ok((format!("{value:#}"), printed))
        });
        let shown = || text::one_line(&call.to_string(), 100);
        reply.with_context(|| format!("{place}: the reference fails on {}", shown()))
    }

    /// A case for each of the teacher's unit tests.
    pub(super) fn unit_test_cases(&self, host: &Host) -> Result<Vec<Case>> {
        let driver = self.build_settings.driver.as_ref();
        let Some((plan, tests)) = self
            .unit_tests
            .as_ref()
            .zip(driver.and_then(|it| it.unit_tests.as_ref()))
        else {
            return Ok(Vec::new());
        };
        let (reference, folder) = (self.reference_program(host)?, &plan.shown_folder);
        let empty = Case::new("", Vec::new().into(), Vec::new().into());
        let files = self.working_files.for_case(&empty);
        let key = (
            "unit tests",
            self.limits.scratch,
            reference.run_digest(&[], &empty.input, &files)?,
        );
        let listed: Vec<ListedTest> = host.builder()?.cache.remember_test_data(&key, || {
            let program = reference.program(host).map_err(|error| {
                anyhow!(
                    "{}",
                    format!("{error:#}").replace(&format!("./{TESTS_FOLDER}"), folder)
                )
            })?;
            let (driver, token) = (driver_of(&program)?, calls::token(tests, ""));
            let request = driver.unit_test_request(&token, "");
            let start = |job: &mut Job| driver.start_unit_tests(job);
            let run = self.run_driver(
                host,
                &reference,
                LISTING_TIME,
                &empty,
                request.as_bytes(),
                &start,
            );
            let first = tests.files.keys().next().map_or("", String::as_str);
            let mut run = run.with_context(|| {
                format!("{folder}{first}: the unit tests do not run with the reference")
            })?;
            plan.list(&tests.files, TestReply::read_all(&mut run.output, &token)?)
        })?;
        let case = |(name, test): (String, ListedTest)| Case {
            name,
            public: true,
            written_at: Some(format!("{folder}{}", test.place)),
            task: Task::UnitTest(test.id),
            ..empty.clone()
        };
        Ok(plan
            .case_names(&listed)?
            .into_iter()
            .zip(listed)
            .map(case)
            .collect())
    }

    fn reference_program(&self, host: &Host) -> Result<Arc<Tool>> {
        match self.programs.reference(host) {
            Some(Reference::Program(tool)) => Ok(tool),
            _ => Err(self.no_reference()),
        }
    }

    /// A run that ended well. It is confined as a submission is, so that it can do no more than one.
    fn run_driver(
        &self,
        host: &Host,
        reference: &Tool,
        time: Duration,
        case: &Case,
        mut input: &[u8],
        start: &dyn Fn(&mut Job),
    ) -> Result<Captured> {
        let (program, runner) = (reference.program(host)?, &host.builder()?.runner);
        let folder = program.fresh_folder(runner, self.limits.scratch.0 > 0)?;
        for (name, file) in self.working_files.for_case(case) {
            folder.put(name, &mut file.open()?)?;
        }
        let limits = Limits {
            time: time.max(self.limits.time),
            ..self.limits
        };
        let mut job = program.job(Phase::Submission, limits.for_run(), Some(&folder), &[]);
        start(&mut job);
        let run = runner.capture(&job, &mut input, &|| false)?;
        match run.outcome.ending(&job.limits) {
            Ending::Exit(0) => Ok(run),
            _ => Err(reference.fault(&job, &run.outcome, "")),
        }
    }
}

fn driver_of(program: &Program) -> Result<&BuiltDriver> {
    program
        .driver
        .as_ref()
        .context("the reference must be source code, not a script that runs it")
}
