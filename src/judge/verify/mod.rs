//! Checking a problem itself: its inputs, its answers, its libraries and its known submissions.

mod expectations;
mod libraries;
mod mutants;
mod programs;
mod result;
mod solution;
mod test_data;

use anyhow::Result;

use super::Judge;
use crate::parallel;

pub use mutants::{MutantOutcome, Mutants};
pub use result::{
    Breach, Inputs, LibraryCheck, Outcome, ProgramCheck, Status, Verification, Warning,
};
pub use solution::Mutant;

impl Judge {
    /// Calls `progress` with the number of known submissions, each time one is done.
    pub fn verify(&self, progress: &(dyn Fn(usize) + Sync)) -> Result<Verification> {
        let known = self.problem.known_submissions()?;
        let inputs = self.check_inputs()?;
        let reference = self.check_reference()?;
        let submissions = parallel::map(&known, self.jobs(), |submission| {
            let check = self.check_known(submission);
            progress(known.len());
            check
        });
        let programs = Vec::from_iter(reference.iter().chain(&submissions));
        Ok(Verification {
            problem: self.problem.name.clone(),
            seed: self.seed(),
            isolation: self.isolation(),
            limits: self.limits(),
            inputs,
            libraries: self.check_libraries(&programs)?,
            reference,
            submissions,
            mutants: None,
            warnings: self.test_data_warnings()?,
        })
    }
}
