//! Opening one problem from the flags: finding it, making its tests, and warning of its faults.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};

use super::console;
use super::flags::JudgeFlags;
use crate::bundled;
use crate::judge::{self, Judge};
use crate::problem::{self, Case, Overrides, Problem, Reference, Rules, Source, TestSet};
use crate::submission::{Contents, Host, Languages};
use crate::units::ByteSize;

/// A problem, and the host that runs its programs.
pub struct Opened {
    pub host: Arc<Host>,
    pub problem: Arc<Problem>,
}

impl Opened {
    /// A validator that cannot run here is only a warning: it says nothing about the inputs.
    pub fn refuse_invalid(&self, cases: &[Case]) -> Result<()> {
        let [validation, advice] =
            [true, false].map(|binding| self.problem.validate_by(&self.host, cases, binding));
        for fault in validation.faults.iter().chain(&advice.faults) {
            console::warn(&format!("the inputs were not validated: {fault:#}"));
        }
        if let Some(first) = advice.invalid.first() {
            console::warn(&format!(
                "the input of {} does not fit its description: {}\nIt is used as it is. Such inputs: {} of {}; `grader verify` lists them",
                first.case,
                first.message,
                advice.invalid.len(),
                cases.len()
            ));
        }
        let Some(first) = validation.invalid.first() else {
            return Ok(());
        };
        bail!(
            "the input of {} is not valid: {}\nCorrect the input or the validator. Invalid inputs: {} of {}; `grader verify` lists them",
            first.case,
            first.message,
            validation.invalid.len(),
            cases.len()
        )
    }

    pub fn judge(self, tests: TestSet, options: judge::Options) -> Result<Judge> {
        Judge::new(self.host, self.problem, tests, options)?.checked()
    }
}

impl JudgeFlags {
    pub fn load_problem(
        &self,
        name: &str,
        kit: &[[u8; 32]],
        languages: &Languages,
    ) -> Result<Problem> {
        let source = find_source(name)?;
        let overrides = Overrides {
            time: self.limits.time_limit,
            memory: self.limits.memory_limit.map(ByteSize::mib),
            repairs_off: self.repairs.no_repair.clone(),
            encoding: self.repairs.encoding,
            kit: kit.to_vec(),
        };
        let problem = problem::load(source, languages, bundled::BUILTINS, &overrides)?;
        for warning in &problem.notes().warnings {
            console::warn(warning);
        }
        Ok(problem)
    }

    /// Refuses if a validator rejects an input.
    pub fn tests(&self, opened: &Opened) -> Result<TestSet> {
        let tests = self.unvalidated_tests(opened)?;
        opened.refuse_invalid(&tests.cases)?;
        Ok(tests)
    }

    pub fn unvalidated_tests(&self, opened: &Opened) -> Result<TestSet> {
        let Opened { host, problem } = opened;
        let Some(folder) = &self.cases else {
            return problem.tests(host, self.seed());
        };
        let tests = problem.tests_from(host, folder)?;
        warn_of_wrong_answers(opened, &tests)?;
        Ok(tests)
    }

    /// Derives the time limit, if the problem states none.
    pub fn options(&self, Opened { host, problem }: &Opened) -> Result<judge::Options> {
        let limits = match problem.time_rule() {
            Some(rule) => {
                let (limits, how) = judge::timing::derive(host, problem, rule)?;
                console::note(&how);
                limits
            }
            None => problem.limits,
        };
        Ok(judge::Options {
            seed: self.seed(),
            limits,

            all: self.all,
            shrink: !self.no_shrink,
            recheck: !self.no_recheck,
            diagnose: !self.no_diagnosis,
            keep_dialogue: false,
        })
    }
}

/// A bundled name wins over a folder of that name, which `./NAME` reaches.
fn find_source(name: &str) -> Result<Source> {
    let path = Path::new(name);
    match bundled::source(name) {
        Some(source) => {
            if path.join("problem.toml").exists() {
                console::note(&format!(
                    "using the bundled {name}; write ./{name} for the folder of that name"
                ));
            }
            Ok(source)
        }
        None if path.exists() => Source::at(path),
        None => Err(unknown_problem(name)),
    }
}

pub fn unknown_problem(name: &str) -> anyhow::Error {
    let is_close = |known: &&str| strsim::jaro_winkler(known, &name.to_lowercase()) > 0.8;
    let guess = bundled::names()
        .find(is_close)
        .map(|known| format!(" Did you mean `{known}`?"))
        .unwrap_or_default();
    let known: Vec<_> = bundled::names().collect();
    anyhow!(
        "there is no problem or folder called `{name}`.{guess} The bundled problems are: {}",
        known.join(", ")
    )
}

/// The teacher's answers rule, but one that a built-in reference contradicts is probably a slip.
fn warn_of_wrong_answers(Opened { host, problem }: &Opened, tests: &TestSet) -> Result<()> {
    let (
        Some(Reference::Builtin {
            solver: Some(solver),
            ..
        }),
        Rules::Batch(checker),
    ) = (problem.programs.reference(host), &problem.rules)
    else {
        return Ok(());
    };
    for case in &tests.cases {
        let solved = solver.solve(case).with_context(|| case.name.clone())?;
        if checker
            .check(host, case, &Contents::new(), &mut *solved.open()?)?
            .verdict
            .is_failure()
        {
            console::warn(&format!(
                "the answer of {} is not the reference's; it is used as given",
                case.name
            ));
        }
    }
    Ok(())
}
