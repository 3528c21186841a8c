//! Making a problem's test set: its stored cases, and the generated ones of its plan.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::case_files::{self, FOLDERS_OF_A_CASE, case_folder};
use super::described::FAMILY;
use super::external::Tool;
use super::grouping::{folder_of, group_of};
use super::model::{Data, Problem};
use super::plan::{PlannedCase, PlannedGroup, SAMPLE};
use super::roles::InputRequest;
use super::{Blob, Case, Reference, Source, Task, TestSet};
use crate::parallel;
use crate::random::Seed;
use crate::submission::Host;

/// The names under which teachers store the samples.
const SAMPLE_FOLDERS: [&str; 4] = [SAMPLE, "samples", "Sample", "Samples"];

impl Problem {
    pub fn tests(&self, host: &Host, seed: Seed) -> Result<TestSet> {
        let folder = match &self.data {
            Data::Package(_, tests) => {
                let mut tests = tests.clone();
                self.add_missing_answers(host, &mut tests.cases)?;
                return Ok(tests);
            }
            Data::Planned { folder, .. } => folder,
        };
        let mut cases = self.stored_cases(host, &self.source, folder)?;
        let mut written = self.written_cases(host, |_| true)?;
        super::call_printing::settle_printing(&mut written, self.comparison.ignores_prompts)?;
        cases.extend(written);
        cases.extend(self.unit_test_cases(host)?);
        let planned = self.planned_cases();

        for case in parallel::map(&planned, Tool::threads(), |planned| {
            self.generated_case(host, planned, seed)
        }) {
            cases.push(case?);
        }
        let filled: BTreeSet<_> = cases.iter().filter_map(group_of).collect();
        for group in self.plan() {
            ensure!(
                filled.contains(group.name.as_str()),
                "the group `{}` has no case. List some under `cases`, name it in a [[test]], or put files in {}",
                group.name,
                self.source.shown(&format!("{folder}/{}", group.name))
            );
        }
        self.arrange(cases, &self.source.shown(folder))
    }

    /// The cases of `folder` in place of the problem's own.
    pub fn tests_from(&self, host: &Host, folder: &Path) -> Result<TestSet> {
        ensure!(
            folder.is_dir(),
            "{} is not a folder of cases",
            folder.display()
        );
        let source = Source::Disk(folder.to_owned());
        let mut cases = self.stored_cases(host, &source, case_folder(&source)?)?;
        if let Data::Package(_, own) = &self.data {
            // A package gives its validators' flags, such as a tolerance, case by case.
            for (case, usual) in cases.iter_mut().zip(own.cases.last().into_iter().cycle()) {
                case.checker_args.clone_from(&usual.checker_args);
                case.checker_name.clone_from(&usual.checker_name);
            }
            self.choose_validator_args(host, &mut cases, &own.cases);
        }
        self.arrange(cases, &folder.display().to_string())
    }

    /// The cases that students may see, without generating the others.
    pub(super) fn samples(&self, host: &Host) -> Result<Vec<Case>> {
        let Data::Planned { folder, .. } = &self.data else {
            return Ok(Vec::new());
        };
        let mut samples = Vec::new();
        for name in SAMPLE_FOLDERS
            .into_iter()
            .filter(|name| self.is_sample_folder(name))
        {
            let folder = format!("{folder}/{name}");
            samples.extend(self.stored_cases(
                host,
                &self.source,
                folder.trim_start_matches('/'),
            )?);
        }
        samples
            .iter_mut()
            .for_each(|case| case.name = format!("{SAMPLE}/{}", case.name));
        for group in self.plan().iter().filter(|group| group.public) {
            if group.name != SAMPLE {
                let folder = format!("{folder}/{}", group.name);
                for case in self.stored_cases(host, &self.source, &folder)? {
                    let name = format!("{}/{}", group.name, case.name);
                    samples.extend(self.is_public(&name).then_some(Case { name, ..case }));
                }
            }
            for planned in &group.cases {
                samples.push(self.generated_case(host, planned, Seed::default())?);
            }
        }
        samples.extend(self.written_cases(host, |case| self.is_public(&case.name))?);
        Ok(samples)
    }

    fn is_public(&self, case: &str) -> bool {
        let is_public = |name| self.plan().iter().any(|it| it.public && it.name == name);
        folder_of(case).is_some_and(|group| group == SAMPLE || is_public(group))
    }

    /// A group of the plan is what the plan says, whatever its name is like.
    fn is_sample_folder(&self, name: &str) -> bool {
        let is_planned = || self.plan().iter().any(|group| group.name == name);
        name == SAMPLE || (SAMPLE_FOLDERS.contains(&name) && !is_planned())
    }

    pub fn plan(&self) -> &[PlannedGroup] {
        match &self.data {
            Data::Planned { groups, .. } => groups,
            Data::Package(_, _) => &[],
        }
    }

    /// Whether it generates cases, or may draw something for a dialogue.
    pub fn uses_seed(&self) -> bool {
        self.is_interactive() || !self.planned_cases().is_empty()
    }

    pub fn planned_cases(&self) -> Vec<&PlannedCase> {
        self.plan().iter().flat_map(|group| &group.cases).collect()
    }

    pub fn generated_case(&self, host: &Host, planned: &PlannedCase, seed: Seed) -> Result<Case> {
        let input = self.generated_input(host, planned, seed)?;
        self.solved_case(host, &planned.name, input.into())
    }

    pub fn generated_input(
        &self,
        host: &Host,
        planned: &PlannedCase,
        seed: Seed,
    ) -> Result<Vec<u8>> {
        // Public cases are handed out, so they are the same in every course and tell nothing of its seed.
        let seed = if self.is_public(&planned.name) {
            Seed::default()
        } else {
            seed
        };
        let request = InputRequest {
            seed: seed.derive(&planned.name),
            size: planned.size,
            args: &planned.args,
        };
        self.generator(&planned.generator)?
            .generate(host, request)
            .with_context(|| format!("cannot generate {}", planned.name))
    }

    /// What makes fresh inputs from the problem's description, if it has one: a shape for each seed.
    pub fn described_case(&self) -> Option<PlannedCase> {
        self.programs.is_described.then(|| PlannedCase {
            name: FAMILY.to_owned(),
            generator: FAMILY.to_owned(),
            size: None,
            args: Default::default(),
        })
    }

    pub fn solved_case(&self, host: &Host, name: &str, input: Blob) -> Result<Case> {
        self.with_answer(host, self.unsolved_case(name, input))
    }

    /// In a package, it is run and checked as the last case is.
    pub(super) fn unsolved_case(&self, name: &str, input: Blob) -> Case {
        let case = Case::new(name, input, Vec::new().into());
        let usual = match &self.data {
            Data::Package(_, own) => own.cases.last(),
            Data::Planned { .. } => None,
        };
        match usual {
            Some(usual) => case.run_like(usual),
            None => case,
        }
    }

    /// A case that is run and checked as `origin` is, on another input.
    pub fn variant_of(&self, host: &Host, origin: &Case, input: Blob) -> Result<Case> {
        let case = Case::new(&origin.name, input, Vec::new().into());
        self.with_answer(host, case.run_like(origin))
    }

    fn with_answer(&self, host: &Host, case: Case) -> Result<Case> {
        if self.is_interactive() {
            return Ok(case);
        }
        let reference = self
            .programs
            .reference(host)
            .ok_or_else(|| self.no_reference())?;
        let answer = self.answer_by(host, &reference, &case)?;
        Ok(Case { answer, ..case })
    }

    /// An input in the form that programs are promised. `shown` names it in an error.
    pub fn clean_input(&self, shown: &str, input: Blob) -> Result<Blob> {
        case_files::clean_input(shown, input, self.programs.tidy)
    }

    fn stored_cases(&self, host: &Host, source: &Source, folder: &str) -> Result<Vec<Case>> {
        let written = self.written().iter().map(|case| (case.name.as_str(), case));
        let written: HashMap<_, _> = written.collect();
        let is_of_a_test = |path: &str| {
            let mut owners = FOLDERS_OF_A_CASE
                .iter()
                .filter_map(|end| path.split_once(end));
            owners.any(|(name, _)| written.contains_key(name))
        };
        let mut cases = case_files::read(source, folder, self.programs.tidy, is_of_a_test)?;
        for case in &mut cases {
            // What `grader gen` wrote for a test is still run with that test's arguments and files.
            if let Some(test) = written.get(case.name.as_str()) {
                *case = Case {
                    input: case.input.clone(),
                    answer: case.answer.clone(),
                    stored: case.stored.clone(),
                    written_at: None,
                    ..Case::clone(test)
                };
            }
            if let Some((folder, rest)) = case.name.split_once('/')
                && self.is_sample_folder(folder)
            {
                case.name = format!("{SAMPLE}/{rest}");
            }
        }
        self.add_missing_answers(host, &mut cases)?;
        Ok(cases)
    }

    /// Those of the `[[test]]` tables that are `wanted`, each with its answer.
    fn written_cases(&self, host: &Host, wanted: impl Fn(&Case) -> bool) -> Result<Vec<Case>> {
        let mut cases = Vec::from_iter(self.written().iter().filter(|case| wanted(case)).cloned());
        self.add_missing_answers(host, &mut cases)?;
        Ok(cases)
    }

    fn written(&self) -> &[Case] {
        match &self.data {
            Data::Planned { written, .. } => written,
            Data::Package(..) => &[],
        }
    }

    fn add_missing_answers(&self, host: &Host, cases: &mut [Case]) -> Result<()> {
        let reference = LazyCell::new(|| self.programs.reference(host));
        for case in cases.iter_mut().filter(|_| !self.is_interactive()) {
            let Some(stored) = case.stored.as_ref().filter(|stored| !stored.has_answer) else {
                continue;
            };
            let reference = reference.as_ref().with_context(|| match &case.written_at {
                Some(place) => format!(
                    "{place}: this test does not say what is expected. Add `stdout` (`returns` for a call), or name a `reference` under [programs] to supply it"
                ),
                None => format!(
                    "{} has no answer. Add {}.ans, or a reference solution that can supply it",
                    stored.input_path, case.name
                ),
            })?;
            match case.task.clone() {
                Task::Call(call) => self.answer_call(host, case, call)?,
                _ => case.answer = self.answer_by(host, reference, case)?,
            }
        }
        Ok(())
    }

    fn answer_by(&self, host: &Host, reference: &Reference, case: &Case) -> Result<Blob> {
        let answer = match reference {
            Reference::Builtin { solver, .. } => solver
                .as_ref()
                .ok_or_else(|| self.no_reference())?
                .solve(case),
            Reference::Program(tool) => {
                let files = self.working_files.for_case(case);
                tool.output_before_exit(host, &case.args, &case.input, &files, case.expected.exit)
                    .map(Blob::from)
            }
        };
        answer.with_context(|| match &case.written_at {
            Some(place) => format!("{place}: the reference fails the test {}", case.name),
            None => format!("cannot compute the answer to {}", case.name),
        })
    }
}
