//! Valid inputs that the tests lack, for `harden` and for mutants; and making one of them small.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::{Error, Result, anyhow};

use super::Judge;
use super::attempt::CaseRun;
use super::shrink::{self, SearchLimits};
use crate::parallel;
use crate::problem::external::Tool;
use crate::problem::{Case, PlannedCase};
use crate::submission::Program;

/// All the inputs and answers are held in memory, so past this only small ones are kept.
const MOST_BYTES: u64 = 256 << 20;
const ALWAYS_KEPT: u64 = 16 << 10;
const MADE_AT_ONCE: usize = 16;
/// Where there is no shrinker, every other round asks the generators for sizes up to this.
const SMALL_SIZE: u64 = 8;
const FOR_A_NEW_CASE: SearchLimits = SearchLimits {
    most_runs: 600,
    time: Duration::from_secs(15),
};

pub(super) struct FreshCase {
    pub case: Case,
    /// The group whose plan asked for such an input.
    pub group: Option<String>,
}

/// A valid input on which the reference fails.
pub struct Unanswered {
    pub input: Vec<u8>,
    pub error: String,
}

/// Each list has its smallest input first.
#[derive(Default)]
pub(super) struct Fresh {
    pub cases: Vec<FreshCase>,
    pub unanswered: Vec<Unanswered>,
}

struct Request {
    planned: PlannedCase,
    group: Option<String>,
    /// Whether the plan asks for just this. A generator need not cope with anything else.
    is_as_planned: bool,
}

enum Made {
    Case(Box<Case>),
    Unanswered(Unanswered),
    Nothing(Error),
}

impl Judge {
    pub fn can_generate(&self) -> bool {
        !self.problem.programs.generators.is_empty()
    }

    /// The plan's cases, and as many of the description and of each generator that the plan lacks.
    fn round(&self, number: usize) -> Vec<(Option<&str>, PlannedCase)> {
        let groups = self.problem.plan().iter();
        let planned = groups
            .flat_map(|group| (group.cases.iter()).map(|case| (Some(&*group.name), case.clone())));
        let (planned, described) = (Vec::from_iter(planned), self.problem.described_case());
        let mut unplanned = Vec::new();
        for (name, generator) in &self.problem.programs.generators {
            let mut used = planned.iter().map(|(_, case)| case).chain(&described);
            // A plan that leaves out a built-in family does so on purpose.
            let is_wanted = planned.is_empty() || !generator.is_published();
            if is_wanted && !used.any(|case| case.generator == *name) {
                unplanned.push(PlannedCase {
                    name: String::new(),
                    generator: name.clone(),
                    size: None,
                    args: [].into(),
                });
            }
        }
        let (mut round, length) = (Vec::new(), planned.len().max(1));
        for at in 0..length {
            let described = self.problem.described_in_turn(number * length + at + 1);
            round.extend(planned.get(at).cloned());
            round.extend((unplanned.iter().cloned().chain(described)).map(|case| (None, case)));
        }
        round
    }

    /// At least one round, so that no kind of input is left out.
    fn requests(&self, count: usize, name: &dyn Fn(usize) -> String) -> Vec<Request> {
        let (mut requests, length) = (Vec::new(), self.round(0).len().max(1));
        for turn in 0..count.div_ceil(length) {
            let is_small = turn % 2 == 1 && self.problem.programs.shrinker.is_none();
            for (at, (group, planned)) in self.round(turn).into_iter().enumerate() {
                let small = 1 + (turn / 2 + at) as u64 % SMALL_SIZE;
                let size = (planned.size).map(|size| if is_small { size.min(small) } else { size });
                requests.push(Request {
                    is_as_planned: group.is_some() && size == planned.size,
                    group: group.map(str::to_owned),
                    // A generator's seed follows from the case's name.
                    planned: PlannedCase {
                        name: name(requests.len() + 1),
                        size,
                        ..planned
                    },
                });
            }
        }
        requests.truncate(count.max(length));
        requests
    }

    fn make(&self, planned: &PlannedCase) -> Made {
        let (problem, host) = (&self.problem, &self.host);
        let input = match problem.generated_input(host, planned, self.options.seed) {
            Ok(input) => input,
            Err(error) => return Made::Nothing(error),
        };
        if let Some(why) = problem.objection_to(host, &input) {
            return Made::Nothing(anyhow!(
                "the generator `{}` made an input that is not valid: {why}; mend the generator or the validator",
                planned.generator
            ));
        }
        match self.further_case(&planned.name, &input) {
            Ok(case) => Made::Case(case.into()),
            Err(error) => Made::Unanswered(Unanswered {
                input,
                error: error.root_cause().to_string(),
            }),
        }
    }

    fn further_case(&self, name: &str, input: &[u8]) -> Result<Case> {
        let case = (self.problem).solved_case(&self.host, name, input.to_vec().into())?;
        self.problem.as_one_of(&self.tests.cases, case)
    }

    /// Asks the generators for `count` inputs, and keeps those that are new. Each gets the `name`
    /// of its number.
    pub(super) fn fresh_inputs(
        &self,
        count: usize,
        name: &dyn Fn(usize) -> String,
    ) -> Result<Fresh> {
        if !self.problem.is_interactive() && self.problem.programs.reference(&self.host).is_none() {
            return Err(self.problem.no_reference());
        }
        let digests = self.tests.cases.iter().map(|case| case.input.digest());
        let mut seen = digests.collect::<Result<HashSet<_>>>()?;
        let (mut fresh, mut room, mut first_error) = (Fresh::default(), MOST_BYTES, None);
        let mut is_wanted = |input: &[u8], size: u64| {
            // A dialogue on the same input has another draw.
            let is_new =
                seen.insert(blake3::hash(input).to_string()) || self.problem.is_interactive();
            let fits = is_new && size <= room.max(ALWAYS_KEPT);
            room = room.saturating_sub(if fits { size } else { 0 });
            fits
        };
        for requests in self.requests(count, name).chunks(MADE_AT_ONCE) {
            let made = parallel::map(requests, Tool::threads(), |it| self.make(&it.planned));
            for (request, made) in requests.iter().zip(made) {
                match made {
                    Made::Nothing(error) if request.is_as_planned => return Err(error),
                    Made::Nothing(error) => first_error = first_error.or(Some(error)),
                    Made::Unanswered(unanswered) => {
                        if is_wanted(&unanswered.input, unanswered.input.len() as u64) {
                            fresh.unanswered.push(unanswered);
                        }
                    }
                    Made::Case(case) => {
                        if is_wanted(&case.input.bytes()?, size_of_case(&case)) {
                            let (case, group) = (*case, request.group.clone());
                            fresh.cases.push(FreshCase { case, group });
                        }
                    }
                }
            }
        }
        fresh.cases.sort_by_key(|it| size_of_case(&it.case));
        fresh.unanswered.sort_by_key(|it| it.input.len());
        match first_error {
            Some(error) if fresh.cases.is_empty() && fresh.unanswered.is_empty() => Err(error),
            _ => Ok(fresh),
        }
    }

    /// The smallest valid case found for which `fails` gives an output, as it gave `output` for
    /// `case`. `None` if none is smaller.
    pub(super) fn shrunk(
        &self,
        case: &Case,
        output: &[u8],
        fails: &mut dyn FnMut(&Case) -> Option<Vec<u8>>,
    ) -> Option<Case> {
        let (problem, host) = (&self.problem, &self.host);
        let shrinker = problem.programs.shrinker.as_deref()?;
        // Under the same name, so that a referee makes the same draw.
        let solved = |input: &[u8]| self.further_case(&case.name, input).ok();
        let is_a_test = |input: &[u8]| {
            let same_size =
                |it: &&Case| it.input.size().is_ok_and(|size| size == input.len() as u64);
            let mut alike = self.tests.cases.iter().filter(same_size);
            alike.any(|it| it.input.bytes().is_ok_and(|its| *its == *input))
        };
        let smallest = shrink::smaller_input(shrinker, case, output, &FOR_A_NEW_CASE, |input| {
            // The problem may have validators beside the one that the shrinker knows.
            let printed = fails(&solved(input)?);
            printed.filter(|_| !is_a_test(input) && problem.objection_to(host, input).is_none())
        });
        solved(&smallest?)
    }

    /// One of the many runs that shrinking takes.
    pub(super) fn trial_run(&self, program: &Program, case: &Case) -> Option<CaseRun> {
        let attempt = shrink::for_trials(&self.attempt(program).ok()?);
        Some(self.host.slots.with_one(|| attempt.run(case)))
    }
}

pub(super) fn size_of_case(case: &Case) -> u64 {
    case.input.size().unwrap_or_default() + case.answer.size().unwrap_or_default()
}
