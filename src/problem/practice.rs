//! The tests that students may practise on: the public ones, and those that the public seed gives.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::grouping::group_of;
use super::model::{Data, Problem};
use super::plan::SAMPLE;
use super::{Case, Group, Member, PlannedCase, TestSet};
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
        // A package's `full_feedback` shows a secret case to whoever fails it, but hands none out.
        let is_handed_out = |case: &Case| match self.data {
            Data::Package(..) => group_of(case) == Some(SAMPLE),
            Data::Planned { .. } => case.public,
        };
        let (cases, secret): (Vec<_>, Vec<_>) =
            all.partition(|case| is_handed_out(case) || plan.contains_key(&*case.name));
        let digest = |case: &Case| anyhow::Ok(words_digest(&case.input.bytes()?));
        let mut secret_inputs = secret.iter().map(digest).collect::<Result<HashSet<_>>>()?;
        for case in cases.iter().filter(|case| !is_handed_out(case)) {
            if self.ignores_seed(host, plan[&*case.name], case)? {
                secret_inputs.insert(digest(case)?);
            }
        }
        let (mut kept, mut withheld) = (Vec::new(), Vec::new());
        for case in cases {
            match !is_handed_out(&case) && secret_inputs.contains(&digest(&case)?) {
                true => withheld.push(case.name),
                false => kept.push(case),
            }
        }
        let is_seeded = !kept.iter().all(is_handed_out);
        if plan.is_empty() && !self.is_interactive() && self.programs.reference(host).is_some() {
            kept.extend(self.described_cases(host, secret_inputs)?);
        }
        Ok(Practice {
            is_seeded,
            tests: (!kept.is_empty())
                .then(|| self.arrange_practice(kept))
                .transpose()?,
            withheld,
            secret: secret.len(),
        })
    }

    fn arrange_practice(&self, cases: Vec<Case>) -> Result<TestSet> {
        let mut tests = self.arrange(cases, "")?;
        if matches!(&self.data, Data::Package(package, _) if package.is_pass_fail()) {
            // There a failed sample costs everything too.
            let all = Group::worst_of("all", (0..tests.cases.len()).map(Member::Case).collect());
            tests.root.members = vec![Member::Group(all)];
        }
        Ok(tests)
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
