//! The programs that make and check test data: generators and input validators.

use std::sync::Arc;

use anyhow::Result;

use super::Tool;
use crate::problem::roles::{self, InputRequest};
use crate::problem::{Case, WorkingFiles};
use crate::run::Ending;
use crate::submission::Host;
use crate::text;

/// Called as `generator SEED [SIZE] [ARGS…]`, it prints one input.
pub struct Generator(pub Arc<Tool>);

impl roles::Generator for Generator {
    fn generate(&self, host: &Host, request: InputRequest) -> Result<Vec<u8>> {
        // 31 bits, so that `atoi` and `Integer.parseInt` take it.
        let numbers = [request.seed.0 >> 33].into_iter().chain(request.size);
        let args: Vec<_> = numbers
            .map(|number| number.to_string())
            .chain(request.args.iter().cloned())
            .collect();
        self.0.output(host, &args, &Vec::new().into(), &[])
    }

    fn about(&self) -> String {
        self.0.label.clone()
    }
}

/// Reads an input on stdin, and says by its exit status whether that is valid.
pub struct Validator {
    pub tool: Arc<Tool>,
    /// Its key in a case's `validator_args`.
    pub name: String,
    pub valid_statuses: &'static [i32],
}

impl roles::Validator for Validator {
    fn objection(&self, host: &Host, case: &Case) -> Result<Option<String>> {
        let own = case
            .validator_args
            .by_name
            .get(&self.name)
            .into_iter()
            .flatten();
        let args: Vec<_> = case
            .validator_args
            .for_all
            .iter()
            .chain(own)
            .chain(&case.args)
            .cloned()
            .collect();
        let prepared = self
            .tool
            .prepare(host, WorkingFiles::default().for_case(case))?;
        let job = prepared.job(&args);
        let mut run = prepared.capture(&job, &mut case.input.open()?)?;
        match run.outcome.ending(&job.limits) {
            Ending::Exit(status) if self.valid_statuses.contains(&status) => Ok(None),
            Ending::Exit(_) | Ending::Signal(_) => {
                let (fault, printed) = (
                    self.tool.fault(&job, &run.outcome, ""),
                    run.first_bytes(1024)?,
                );
                Ok(Some(
                    format!("{fault}\n{}", text::decode(&printed))
                        .trim_end()
                        .to_owned(),
                ))
            }
            _ => Err(self.tool.fault(&job, &run.outcome, "")),
        }
    }
}
