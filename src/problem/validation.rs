//! Checking inputs with the problem's validators.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use serde::Serialize;

use super::external::Tool;
use super::model::Problem;
use super::roles::Validator;
use super::{Case, Task};
use crate::parallel;
use crate::submission::Host;

/// An input that a validator rejects.
#[derive(Serialize)]
pub struct InvalidInput {
    pub case: String,
    pub message: String,
}

#[derive(Default)]
pub struct Validation {
    pub invalid: Vec<InvalidInput>,
    /// Why a validator could not be built or run, for each such validator.
    pub faults: Vec<anyhow::Error>,
}

impl Problem {
    /// A case from outside a package is in none of its groups, so it is valid if it would be in
    /// any of them. Each gets the first arguments of the `own` cases under which it passes.
    pub(super) fn choose_validator_args(&self, host: &Host, cases: &mut [Case], own: &[Case]) {
        let choices = BTreeSet::from_iter(own.iter().map(|case| &case.validator_args));
        let mut unsettled = Vec::from_iter(cases);
        for (tried, args) in choices.into_iter().enumerate() {
            if tried > 0 {
                let cases = Vec::from_iter(unsettled.iter().map(|case| Case::clone(case)));
                let invalid = self.validate_by(host, &cases, true).invalid.into_iter();
                let invalid: HashSet<String> = invalid.map(|it| it.case).collect();
                unsettled.retain(|case| invalid.contains(&case.name));
            }
            for case in &mut unsettled {
                case.validator_args.clone_from(args);
            }
        }
    }

    /// Whether every validator passes the case. One that cannot run here does not count.
    pub fn is_valid(&self, host: &Host, case: &Case) -> bool {
        let objects =
            |validator: &Arc<dyn Validator>| matches!(validator.objection(host, case), Ok(Some(_)));
        !self.programs.validators.iter().any(objects)
    }

    /// Each invalid input comes with the first objection to it.
    pub fn validate(&self, host: &Host, cases: &[Case]) -> Validation {
        run_validators(self.programs.validators.iter(), host, cases)
    }

    /// By the binding validators alone, or by the others.
    pub fn validate_by(&self, host: &Host, cases: &[Case], binding: bool) -> Validation {
        let all = self.programs.validators.iter();
        run_validators(all.filter(|it| it.is_binding() == binding), host, cases)
    }
}

fn run_validators<'a>(
    validators: impl Iterator<Item = &'a Arc<dyn Validator>>,
    host: &Host,
    cases: &[Case],
) -> Validation {
    let mut validation = Validation::default();
    let mut unrejected: Vec<_> = cases.iter().filter(|case| has_usual_input(case)).collect();
    for validator in validators {
        let objections = parallel::map(&unrejected, Tool::threads(), |case| {
            validator.objection(host, case)
        });
        let mut fault: Option<anyhow::Error> = None;
        for (case, objection) in std::mem::take(&mut unrejected).into_iter().zip(objections) {
            match objection {
                Ok(Some(message)) => validation.invalid.push(InvalidInput {
                    case: case.name.clone(),
                    message,
                }),
                other => {
                    fault = fault.or(other.err());
                    unrejected.push(case);
                }
            }
        }
        validation.faults.extend(fault);
    }
    validation
}

/// A written test may give no input at all, or a bad one that the program must refuse.
fn has_usual_input(case: &Case) -> bool {
    let is_empty = case.input.size().is_ok_and(|size| size == 0);
    case.task == Task::Program
        && case.expected.exit == 0
        && !(is_empty && case.written_at.is_some())
}
