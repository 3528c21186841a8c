//! The programs that make and check test data: generators and input validators.

use std::sync::Arc;

use anyhow::Result;

use super::Tool;
use crate::problem::roles::{self, InputRequest};
use crate::problem::{Blob, Case};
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
        let own = case.validator_args.by_name.get(&self.name);
        let args = [
            &case.validator_args.for_all[..],
            own.map_or(&[], Vec::as_slice),
            &case.args,
        ]
        .concat();
        let files = Vec::from_iter(case.files.iter().map(|(name, file)| (name.as_str(), file)));
        let key = (
            "valid",
            self.valid_statuses,
            self.tool.run_digest(&args, &case.input, &files)?,
        );
        // Only a pass is cached: a validator may also fail because of the machine.
        let passed = host.builder()?.cache.remember(&key, || {
            match self.run(host, &args, &case.input, &files) {
                Ok(None) => Ok(()),
                other => Err(other),
            }
        });
        passed.err().unwrap_or(Ok(None))
    }
}

impl Validator {
    fn run(
        &self,
        host: &Host,
        args: &[String],
        input: &Blob,
        files: &[(&str, &Blob)],
    ) -> Result<Option<String>> {
        let run = self.tool.prepare(host, files.iter().copied())?;
        let job = run.job(args);
        let mut captured = run.capture(&job, &mut input.open()?)?;
        let fault = self.tool.fault(&job, &captured.outcome, "");
        match captured.outcome.ending(&job.limits) {
            Ending::Exit(status) if self.valid_statuses.contains(&status) => Ok(None),
            Ending::Exit(status) if lacks_software(status, &captured.outcome.stderr_tail) => {
                Err(fault)
            }
            Ending::Exit(_) | Ending::Signal(_) => {
                let printed = captured.first_bytes(1024)?;
                let objection = format!("{fault}\n{}", text::decode(&printed));
                Ok(Some(objection.trim_end().to_owned()))
            }
            _ => Err(fault),
        }
    }
}

/// Whether a validator failed for want of a command, package or library. Any other failure is an
/// objection, as many validators reject an input by a failed assertion.
fn lacks_software(status: i32, stderr: &[u8]) -> bool {
    const SHELL_CANNOT_RUN: [i32; 2] = [126, 127];
    const RUNTIME_ERRORS: [&str; 7] = [
        "ModuleNotFoundError: ",
        "ImportError: ",
        "java.lang.NoClassDefFoundError",
        "java.lang.UnsupportedClassVersionError",
        "Could not find or load main class",
        "Error: Cannot find module",
        "(LoadError)",
    ];
    let said = text::decode(stderr);
    SHELL_CANNOT_RUN.contains(&status)
        || (status == 1 && RUNTIME_ERRORS.iter().any(|error| said.contains(error)))
}
