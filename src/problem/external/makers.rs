//! The programs that make and check test data: generators, the reference and input validators.

use std::io::Read;
use std::sync::Arc;

use anyhow::Result;

use super::Tool;
use crate::problem::roles::{self, InputRequest};
use crate::problem::{Blob, Case, Problem};
use crate::run::Ending;
use crate::{submission, text};

impl Tool {
    /// What a successful run prints. Cached, so that a problem's data is made once, and stays the
    /// same between runs even if its generator ignores the seed.
    fn printed(&self, args: &[String], input: &Blob, files: &[(&str, &Blob)]) -> Result<Vec<u8>> {
        let mut key = vec![
            self.files.digest().to_string(),
            self.settings_digest(),
            input.digest()?,
        ];
        for (name, file) in files {
            key.extend([(*name).to_owned(), file.digest()?]);
        }
        self.host
            .builder()?
            .cache
            .remember(&("printed", key, args), || {
                let folder = self.folder_with(files.iter().copied())?;
                let job = self.job(&folder, args)?;
                let mut run = self.run(&job, &mut input.open()?)?;
                if run.outcome.ending(&job.limits) != Ending::Exit(0) {
                    return Err(self.fault(&job, &run.outcome, ""));
                }
                let mut printed = Vec::new();
                run.output.read_to_end(&mut printed)?;
                Ok(printed)
            })
    }

    fn settings_digest(&self) -> String {
        submission::digest(&self.build_settings)
    }
}

/// Called as `generator SEED [SIZE] [ARGS…]`, it prints one input.
pub struct Generator(pub Arc<Tool>);

impl roles::Generator for Generator {
    fn generate(&self, order: InputRequest) -> Result<Vec<u8>> {
        // 31 bits, so that `atoi` and `Integer.parseInt` take it.
        let numbers = [order.seed.0 >> 33].into_iter().chain(order.size);
        let args: Vec<_> = numbers
            .map(|number| number.to_string())
            .chain(order.args.iter().cloned())
            .collect();
        self.0.printed(&args, &Vec::new().into(), &[])
    }

    fn about(&self) -> String {
        self.0.label.clone()
    }
}

/// The reference, run as a submission would be but under a tool's limits.
pub struct Solver {
    tool: Arc<Tool>,
    input_file: Option<String>,
    work_files: Vec<(String, Blob)>,
}

impl Solver {
    pub fn new(tool: Arc<Tool>, problem: &Problem) -> Self {
        Self {
            tool,
            input_file: problem.input_file.clone(),
            work_files: problem.work_files.clone(),
        }
    }
}

impl roles::Solver for Solver {
    fn solve(&self, case: &Case) -> Result<Blob> {
        let files = case.working_files(&self.work_files, self.input_file.as_deref());
        Ok(self.tool.printed(&case.args, &case.input, &files)?.into())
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
    fn objection(&self, case: &Case) -> Result<Option<String>> {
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
        let folder = self.tool.folder_with(case.working_files(&[], None))?;
        let job = self.tool.job(&folder, &args)?;
        let mut run = self.tool.run(&job, &mut case.input.open()?)?;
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
