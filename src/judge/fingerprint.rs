//! Digests that tell when an earlier result still holds.

use super::Judge;
use crate::problem::Case;
use crate::submission::{self, Files};

impl Judge {
    /// Of the tests, the rules, the seed and the limits. It is the same on every machine.
    pub fn tests_digest(&self) -> &str {
        self.tests_digest.get_or_init(|| {
            let problem = &self.problem;
            let describe = |case: &Case| {
                let files = case.working_files(&problem.work_files, None);
                let blobs = files
                    .into_iter()
                    .chain([("input", &case.input), ("answer", &case.answer)]);
                // A file that cannot be read is a judge error when its case is run.
                let blobs: Vec<_> = blobs
                    .map(|(name, blob)| (name, blob.digest().ok()))
                    .collect();
                format!(
                    "{:?}",
                    (
                        &case.name,
                        case.public,
                        case.points,
                        case.score_file,
                        &case.args,
                        &case.checker_args,
                        &case.hint,
                        blobs
                    )
                )
            };
            let cases: Vec<_> = self.tests.cases.iter().map(describe).collect();
            let scoring = format!(
                "{:?}",
                (&self.tests.root, self.tests.full_points, problem.limits)
            );
            submission::digest(&(
                env!("CARGO_PKG_VERSION"),
                &problem.rules_digest,
                &problem.recipe,
                self.seed(),
                scoring,
                cases,
            ))
        })
    }

    /// Changes whenever the judgement of `files` could.
    pub fn fingerprint(&self, files: &Files) -> String {
        let toolchain = || {
            let workshop = self.workshop().ok()?;
            let language = workshop.plan(files, &self.problem.recipe).ok()?.language?;
            Some(workshop.toolchain(&language).ok()?.digest.clone())
        };
        let options = (self.options.all, self.options.shrink);
        submission::digest(&(
            self.tests_digest(),
            files.digest().to_string(),
            toolchain(),
            self.isolation,
            options,
        ))
    }
}
