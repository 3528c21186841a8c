//! Digests that tell when an earlier result still holds.

use serde::{Deserialize, Serialize};

use super::hand_in::Prepared;
use super::judging::Judge;
use crate::problem::Case;
use crate::submission;

/// Digests of all that a judgement depends on. They are kept apart, to say what changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// The files after repairs, with the problem's library.
    pub program: String,
    /// See [`Judge::tests_digest`].
    pub tests: String,
    /// The compiler or interpreter, its flags and its packages.
    pub toolchain: String,
    /// The isolation, and the flags that choose what is run.
    pub options: String,
}

impl Fingerprint {
    pub fn digest(&self) -> String {
        submission::digest(self)
    }
}

impl Judge {
    /// A digest of the tests, the rules, the seed and the limits. It is the same on every machine.
    pub fn tests_digest(&self) -> &str {
        self.tests_digest.get_or_init(|| {
            let problem = &self.problem;
            let describe = |case: &Case| {
                let files = problem.working_files.for_case(case);
                let blobs = files
                    .into_iter()
                    .chain([("input", &case.input), ("answer", &case.answer)])
                    .chain(
                        case.expected
                            .writes
                            .iter()
                            .map(|(name, file)| (name.as_str(), file)),
                    );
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
                        &case.task,
                        (case.expected.exit, case.expected.any_stdout),
                        blobs
                    )
                )
            };
            let cases: Vec<_> = self.tests.cases.iter().map(describe).collect();
            let scoring = format!(
                "{:?}",
                (
                    &self.tests.root,
                    self.tests.full_points,
                    self.options.limits
                )
            );
            submission::digest(&(
                env!("CARGO_PKG_VERSION"),
                problem.rules_digest(),
                &self.problem.build_settings,
                self.seed(),
                scoring,
                cases,
            ))
        })
    }

    pub fn fingerprint(&self, prepared: &Prepared) -> Fingerprint {
        let plan = prepared.plan.as_ref();
        let toolchain = || {
            let (plan, builder) = (plan?.as_ref().ok()?, self.builder().ok()?);
            let toolchain = builder.toolchain(plan.language.as_ref()?).ok()?;
            Some(toolchain.digest.clone() + &builder.framework_version(plan).unwrap_or_default())
        };
        let options = &self.options;
        Fingerprint {
            program: match plan {
                Some(Ok(plan)) => plan.digest(),
                Some(Err(error)) => submission::digest(&error.to_string()),
                None => String::new(),
            },
            tests: self.tests_digest().to_owned(),
            toolchain: toolchain().unwrap_or_default(),
            options: submission::digest(&(
                self.isolation,
                options.all,
                options.shrink,
                options.recheck,
                options.diagnose,
            )),
        }
    }
}
