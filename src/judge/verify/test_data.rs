//! Checking a problem's inputs and answers without running a solution.

use std::collections::BTreeSet;

use anyhow::Result;

use super::result::{Inputs, Warning};
use crate::judge::Judge;
use crate::problem::external::Convention;
use crate::problem::{Reference, Rules, Task};

impl Judge {
    pub(super) fn check_inputs(&self) -> Result<Inputs> {
        let validation = self.problem.validate(&self.host, &self.tests.cases);
        if let Some(fault) = validation.faults.into_iter().next() {
            return Err(fault);
        }
        Ok(Inputs {
            cases: self.tests.cases.len(),
            are_only_calls: self
                .tests
                .cases
                .iter()
                .all(|case| case.task != Task::Program),
            validators: self.problem.programs.validators.len(),
            skipped_validators: self.problem.notes().unchecked.clone(),
            invalid: validation.invalid,
        })
    }

    pub(super) fn test_data_warnings(&self) -> Result<Vec<Warning>> {
        let warnings = [
            self.missing_line_ends()?,
            self.inexact_integer()?,
            self.unread_answers()?,
            self.prompts_in_answers()?,
        ];
        Ok(warnings.into_iter().flatten().collect())
    }

    fn missing_line_ends(&self) -> Result<Option<Warning>> {
        let mut paths = Vec::new();
        for case in &self.tests.cases {
            if let Some(stored) = &case.stored
                && case.written_at.is_none()
                && case.input.last_byte()?.is_some_and(|byte| byte != b'\n')
            {
                paths.push(stored.input_path.clone());
            }
        }
        Ok((!paths.is_empty()).then_some(Warning::NoFinalLineEnd(paths)))
    }

    fn inexact_integer(&self) -> Result<Option<Warning>> {
        let Rules::Batch(checker) = &self.problem.rules else {
            return Ok(None);
        };
        for case in &self.tests.cases {
            if let Some(integer) = checker.inexact_integer(case)? {
                return Ok(Some(Warning::InexactInteger {
                    case: case.name.clone(),
                    integer,
                }));
            }
        }
        Ok(None)
    }

    fn prompts_in_answers(&self) -> Result<Option<Warning>> {
        let reference = self.problem.programs.reference(&self.host);
        let Some(Reference::Program(tool)) =
            reference.filter(|_| self.problem.comparison.ignores_prompts)
        else {
            return Ok(None);
        };
        let (program, mut texts) = (tool.program(&self.host)?, BTreeSet::new());
        for case in self
            .tests
            .cases
            .iter()
            .filter(|case| case.task == Task::Program)
        {
            let prompts = self.attempt(&program)?.prompts_of_reference(case)?;
            texts.extend(prompts.texts().map(|text| format!("\"{text}\"")));
        }
        Ok((!texts.is_empty()).then(|| Warning::PromptsInAnswers(texts.into_iter().collect())))
    }

    fn unread_answers(&self) -> Result<Option<Warning>> {
        let lacks_checker = matches!(&self.problem.rules, Rules::Interactor(interactor)
            if interactor.program.convention == Convention::Testlib && interactor.checker.is_none());
        for case in self.tests.cases.iter().filter(|_| lacks_checker) {
            if case.answer.size()? > 0 {
                return Ok(Some(Warning::AnswersWithoutChecker));
            }
        }
        Ok(None)
    }
}
