//! The reference as a program, and checking the problem's flags and written tests before anybody is marked.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::attempt::{Attempt, CaseRun};
use super::judging::Judge;
use crate::parallel;
use crate::problem::{Case, Reference, Task};
use crate::submission::Program;
use crate::verdict::Verdict;

/// The first argument that makes the grader's binary run the built-in reference named by the second.
pub const REFERENCE_ARGUMENT: &str = "--internal-reference";

impl Judge {
    /// Fails, with the file and line, on whatever would cost every student marks.
    pub fn checked(self) -> Result<Self> {
        self.builder()?.check_flags(&self.problem.build_settings)?;
        let has_written = self
            .tests
            .cases
            .iter()
            .any(|case| case.written_at.is_some());
        if has_written || self.problem.comparison.ignores_prompts {
            // It is kept with the test data, so that an autograder need not run the reference.
            let key = ("reference passes", self.tests_digest());
            let cache = &self.builder()?.cache;
            cache.remember_test_data(&key, || self.run_reference())?;
        }
        Ok(self)
    }

    pub(super) fn reference_program(&self) -> Result<Option<Arc<Program>>> {
        Ok(Some(match self.problem.programs.reference(&self.host) {
            None => return Ok(None),
            Some(Reference::Program(tool)) => tool.program(&self.host)?,
            Some(Reference::Builtin { name, .. }) => self
                .builder()?
                .own_binary(&[REFERENCE_ARGUMENT, &name])?
                .into(),
        }))
    }

    fn run_reference(&self) -> Result<()> {
        let Some(program) = self.reference_program()? else {
            return Ok(());
        };
        let attempt = self.attempt(&program)?.with_time_to_spare();
        let fails = |case: &Case| self.host.slots.with_one(|| failure(&attempt, case));
        let failures = parallel::map(&self.tests.cases, self.jobs(), fails);
        let failures = failures.into_iter().collect::<Result<Vec<_>>>()?;
        let mut failures = failures.into_iter().flatten();
        let Some(first) = failures.next() else {
            return Ok(());
        };
        let others = match failures.count() {
            0 => String::new(),
            more => format!(" It fails {more} more."),
        };
        bail!("{first}\nCorrect the test or the reference.{others}")
    }
}

fn failure(attempt: &Attempt, case: &Case) -> Result<Option<String>> {
    let comparison = &attempt.problem.comparison;
    if comparison.ignores_prompts && case.task == Task::Program {
        attempt.prompts_of_reference(case)?;
    }
    let Some(place) = &case.written_at else {
        return Ok(None);
    };
    let CaseRun { result, .. } = attempt.run(case);
    // A checker may give a right answer part of the marks, but a comparison does so only for layout.
    let passes = match comparison.is_lenient() {
        true => result.verdict == Verdict::Accepted,
        false => result.verdict.is_right(),
    };
    let diff = (result.difference.as_ref()).map_or("", |difference| &difference.diff);
    let explanation = result.explanation();
    let said = [&explanation, diff, &result.stderr].map(str::trim_end);
    let said = Vec::from_iter(said.into_iter().filter(|text| !text.is_empty())).join("\n");
    Ok((!passes).then(|| {
        format!(
            "{place}: the reference fails the test {}\n{said}",
            case.name
        )
    }))
}
