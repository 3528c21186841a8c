//! The right solution that mutants are made from.

use std::time::Duration;

use anyhow::{Result, bail};

use crate::judge::Judge;
use crate::problem::Reference;
use crate::submission::{BuildError, BuildSettings, Files, Language, Program};
use crate::syntax::{Grammar, Mutation, Syntax};
use crate::text;
use crate::verdict::Verdict;

/// Every mutant is built and run, so the languages that are quick at both come first.
const BY_SPEED: [Grammar; 5] = [
    Grammar::C,
    Grammar::Cpp,
    Grammar::Python,
    Grammar::Rust,
    Grammar::Java,
];

pub(super) struct Solution {
    pub name: String,
    pub settings: BuildSettings,
    pub program: Program,
    /// Its longest run on a test.
    pub slowest: Duration,
    files: Files,
    /// Each possible change, after the name of its file.
    mutations: Vec<(String, Mutation)>,
}

pub struct Mutant {
    pub file: String,
    /// The line on which the change starts, as it was and as it becomes.
    pub before: String,
    pub after: String,
    pub mutation: Mutation,
}

impl Solution {
    /// How many there could be, and at most `most` of them, spread evenly over the source.
    pub fn mutants(&self, most: usize) -> (usize, Vec<Mutant>) {
        let (possible, count) = (self.mutations.len(), self.mutations.len().min(most));
        let mutant = |number: usize| {
            let (file, mutation) = self.mutations[number * possible / count].clone();
            let source = &self.files.contents[&file];
            let line_of = |source: &[u8]| {
                let line = source.split(|byte| *byte == b'\n').nth(mutation.line - 1);
                text::decode(line.unwrap_or_default()).trim().to_owned()
            };
            Mutant {
                before: line_of(source),
                after: line_of(&mutation.applied_to(source)),
                file,
                mutation,
            }
        };
        (possible, (0..count).map(mutant).collect())
    }

    pub fn with(&self, mutant: &Mutant) -> Files {
        let mut files = self.files.clone();
        let changed = mutant.mutation.applied_to(&files.contents[&mutant.file]);
        files.contents.insert(mutant.file.clone(), changed);
        files
    }
}

impl Judge {
    /// The reference if its source can be changed, and else a known submission that is accepted.
    pub(super) fn solution_to_mutate(&self) -> Result<Solution> {
        let (builder, mut sources) = (self.builder()?, Vec::new());
        if let Some(Reference::Program(tool)) = self.problem.programs.reference(&self.host) {
            let (files, settings) = tool.source();
            sources.push((false, tool.label.clone(), files.clone(), settings.clone()));
        }
        for known in self.problem.known_submissions()? {
            if known.is_filed_as_accepted() && known.foreign.is_none() {
                let settings = known.build_settings(&self.problem.build_settings);
                sources.push((true, known.name, known.files, settings));
            }
        }
        let ranked = sources
            .into_iter()
            .filter_map(|(is_known, name, files, settings)| {
                let plan = builder.plan(&files, &settings).ok()?;
                let language = plan.language?;
                let speed = BY_SPEED
                    .iter()
                    .position(|it| Some(*it) == language.grammar)?;
                let rank = (is_known, plan.uses_chance || plan.uses_entropy, speed);
                Some((rank, name, mutations(&files, &language), files, settings))
            });
        let mut ranked = Vec::from_iter(ranked);
        ranked.sort_by_key(|(rank, ..)| *rank);
        for (_, name, mutations, files, settings) in ranked {
            let Ok(program) = self.build_files(&files, &settings) else {
                continue;
            };
            let tested = self.scored(&self.run_cases(&self.attempt(&program)?, self.jobs(), true));
            if tested
                .cases
                .iter()
                .all(|case| case.verdict == Verdict::Accepted)
            {
                let slowest_ms = tested
                    .cases
                    .iter()
                    .fold(0.0, |most, it| it.cpu_ms.max(most));
                return Ok(Solution {
                    name,
                    settings,
                    program,
                    slowest: Duration::from_secs_f64(slowest_ms / 1000.0),
                    files,
                    mutations,
                });
            }
        }
        bail!(
            "--mutants needs a solution in C, C++, Java, Python or Rust that passes every test of {}, as its reference or in submissions/accepted",
            self.problem.name
        )
    }

    /// Without the check for warnings, which is no part of the tests.
    pub(super) fn build_files(
        &self,
        files: &Files,
        settings: &BuildSettings,
    ) -> Result<Program, BuildError> {
        let builder = self.builder()?;
        (self.host.slots).with_one(|| builder.build(&builder.plan(files, settings)?, settings))
    }
}

fn mutations(files: &Files, language: &Language) -> Vec<(String, Mutation)> {
    let mut all = Vec::new();
    for (name, source) in &files.contents {
        let ending = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        let grammar = language
            .grammar
            .filter(|_| language.extensions.contains(&ending));
        let syntax = grammar.and_then(|grammar| Syntax::parse(grammar, source));
        let mutations = syntax.iter().flat_map(Syntax::mutations);
        all.extend(mutations.map(|mutation| (name.clone(), mutation)));
    }
    all
}
