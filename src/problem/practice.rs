//! The tests that students may practise on: the public ones, and those that the public seed gives.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::model::Problem;
use super::{Case, PlannedCase, TestSet};
use crate::random::Seed;
use crate::submission::Host;
use crate::text::words_digest;

const DESCRIBED_CASES: usize = 30;
/// In bytes. Every student downloads the kit.
const LARGEST_DESCRIBED: usize = 2 << 20;

pub struct Practice {
    /// `None` if there is no such test. Its root holds loose cases, and groups of cases.
    pub tests: Option<TestSet>,
    /// Generated cases that are left out, because the course's tests would hold the same input.
    pub withheld: Vec<String>,
    /// How many secret tests are stored or written, and so have no public counterpart.
    pub secret: usize,
    /// Whether another seed gives other tests.
    pub is_seeded: bool,
}

impl Problem {
    pub fn practice(&self, host: &Host) -> Result<Practice> {
        let plan = self.planned_cases().into_iter();
        let plan: HashMap<_, _> = plan.map(|planned| (&*planned.name, planned)).collect();
        let all = self.tests(host, Seed::default())?.cases.into_iter();
        let (cases, secret): (Vec<_>, Vec<_>) =
            all.partition(|case| case.public || plan.contains_key(&*case.name));
        let secret_inputs = secret
            .iter()
            .map(|case| Ok(words_digest(&case.input.bytes()?)));
        let secret_inputs = secret_inputs.collect::<Result<HashSet<_>>>()?;
        let (mut kept, mut withheld) = (Vec::new(), Vec::new());
        for case in cases {
            let is_secret = !case.public
                && (secret_inputs.contains(&words_digest(&case.input.bytes()?))
                    || self.ignores_seed(host, plan[&*case.name], &case)?);
            match is_secret {
                true => withheld.push(case.name),
                false => kept.push(case),
            }
        }
        let is_seeded = kept.iter().any(|case| !case.public);
        if plan.is_empty() && !self.is_interactive() && self.programs.reference(host).is_some() {
            kept.extend(self.described_cases(host, secret_inputs)?);
        }
        Ok(Practice {
            is_seeded,
            tests: (!kept.is_empty())
                .then(|| self.arrange(kept, ""))
                .transpose()?,
            withheld,
            secret: secret.len(),
        })
    }

    /// For a problem that generates no tests of its own: cases from its description, if it has one,
    /// with none of the inputs that are `taken`.
    fn described_cases(&self, host: &Host, mut taken: HashSet<blake3::Hash>) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        for planned in (1..=DESCRIBED_CASES).filter_map(|number| self.described_in_turn(number)) {
            let name = format!("practice/{}-{}", planned.generator, cases.len() + 1);
            let planned = PlannedCase { name, ..planned };
            let input = self.generated_input(host, &planned, Seed::default())?;
            if input.len() <= LARGEST_DESCRIBED
                && taken.insert(words_digest(&input))
                && self.objection_to(host, &input).is_none()
            {
                cases.push(self.solved_case(host, &planned.name, input.into())?);
            }
        }
        Ok(cases)
    }

    /// Whether the `case` that the public seed gave is the same under a course's seed.
    fn ignores_seed(&self, host: &Host, planned: &PlannedCase, case: &Case) -> Result<bool> {
        if self.generator(&planned.generator)?.is_published() {
            return Ok(false);
        }
        for seed in [Seed(1), Seed(2)] {
            if *self.generated_input(host, planned, seed)? != *case.input.bytes()? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
