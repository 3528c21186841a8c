//! Choosing a few of the fresh inputs, and making them small.

use std::collections::HashSet;

use anyhow::Result;

use super::cover::{self, Set};
use super::disputes::{against_the_reference, hand_ins};
use super::result::Dispute;
use super::survey::{Failure, Surveyed};
use crate::judge::fresh::{FreshCase, size_of_case};
use crate::judge::{Example, Judge, Unanswered};
use crate::parallel;
use crate::problem::{Addition, Case};

/// The bytes of an input and its answer that a student can still work through.
const SMALL: u64 = 500;
/// How many programs are run on each smaller input. The rest only see the result.
const MOST_WHILE_SHRINKING: usize = 24;
/// So many inputs may fail to repeat what they showed, before the search ends.
const MOST_DISCARDED: usize = 12;

pub struct Chooser<'a> {
    judge: &'a Judge,
    programs: &'a [Surveyed<'a>],
    fresh: &'a [FreshCase],
    /// For each fresh input, the programs that it exposes. Empty for a disputed one.
    exposes: Vec<Set>,
    /// Each with the right programs that stand against the reference.
    pub disputed: Vec<(Case, Vec<usize>)>,
    /// Inputs that neither a right program nor the reference passes within the limits.
    pub unanswered: Vec<Unanswered>,
}

impl<'a> Chooser<'a> {
    pub fn new(judge: &'a Judge, programs: &'a [Surveyed<'a>], fresh: &'a [FreshCase]) -> Self {
        let (mut exposes, mut disputed) = (vec![Set::new(); fresh.len()], Vec::new());
        for (at, program) in programs.iter().enumerate() {
            for &input in &program.exposed_by {
                exposes[input].insert(at);
            }
        }
        for (input, FreshCase { case, .. }) in fresh.iter().enumerate() {
            if let Some(against) =
                against_the_reference(programs, |at| programs[at].failures[input])
            {
                disputed.push((case.clone(), against));
                exposes[input].clear();
            }
        }
        Self {
            judge,
            programs,
            fresh,
            exposes,
            disputed,
            unanswered: Vec::new(),
        }
    }

    /// Whether some input that is not disputed exposes it.
    pub fn is_weak(&self, program: usize) -> bool {
        self.exposes.iter().any(|set| set.contains(&program))
    }

    pub fn choose(&mut self, addition: &Addition, most: usize) -> Result<Vec<Case>> {
        let weak = Set::from_iter(self.exposes.iter().flatten().copied());
        let (mut left, mut unused) = (weak.clone(), Set::from_iter(0..self.fresh.len()));
        let (mut chosen, mut discarded) = (Vec::<(Case, Set)>::new(), 0);
        while chosen.len() < most
            && discarded < MOST_DISCARDED
            && let Some((input, aimed_at)) = self.next_input(&unused, &left)
        {
            unused.remove(&input);
            let case = self.fresh[input].case.clone();
            let (mut found, is_shrinkable) = (None, !self.fails_at_a_limit(aimed_at[0], input));
            let smaller = is_shrinkable.then(|| self.smaller(&case, &aimed_at));
            for case in smaller.transpose()?.flatten().into_iter().chain([case]) {
                let exposed = self.confirm(&case, &weak)?;
                if !exposed.is_disjoint(&left) {
                    found = Some((case, exposed));
                    break;
                }
            }
            match found {
                Some((case, exposed)) => {
                    left = &left - &exposed;
                    chosen.push((case, exposed));
                }
                None => discarded += 1,
            }
        }
        let (cases, sets): (Vec<_>, Vec<_>) = chosen.into_iter().unzip();
        let mut needed = cover::smallest(&sets);
        needed.sort_unstable();
        // A dialogue's draw follows from its case's name, so it keeps its number.
        let renamed = |(at, number): (usize, usize)| match self.judge.problem.is_interactive() {
            true => cases[at].clone(),
            false => Case {
                name: addition.case_name(number),
                ..cases[at].clone()
            },
        };
        Ok(needed.into_iter().zip(1..).map(renamed).collect())
    }

    fn fails_at_a_limit(&self, program: usize, input: usize) -> bool {
        self.programs[program].failures[input].is_some_and(Failure::is_at_a_limit)
    }

    /// An input, and those of `left` that it is to expose. Wrong answers come before limits, and
    /// an input that is small or can be made so before any other.
    fn next_input(&self, unused: &Set, left: &Set) -> Option<(usize, Vec<usize>)> {
        let can_shrink = self.judge.problem.programs.shrinker.is_some();
        let stages = [(false, true), (false, false), (true, false)];
        stages.into_iter().find_map(|(at_a_limit, only_small)| {
            let mut inputs = Vec::from_iter(unused.iter().copied());
            inputs.retain(|&at| {
                !only_small || can_shrink || size_of_case(&self.fresh[at].case) <= SMALL
            });
            let sets = Vec::from_iter(inputs.iter().map(|&input| {
                let mut set = left & &self.exposes[input];
                set.retain(|&program| self.fails_at_a_limit(program, input) == at_a_limit);
                set
            }));
            let merit = |at: &usize| {
                let right = sets[*at].iter().filter(|it| self.programs[**it].is_right);
                (
                    hand_ins(self.programs, &Vec::from_iter(right.copied())),
                    sets[*at].len(),
                )
            };
            let best = cover::smallest(&sets).into_iter().max_by_key(merit)?;
            Some((inputs[best], Vec::from_iter(sets[best].iter().copied())))
        })
    }

    /// A smaller case on which all of `these` still fail. Where their faults lie too far apart for
    /// that to be small, one on which the first does.
    fn smaller(&self, case: &Case, these: &[usize]) -> Result<Option<Case>> {
        let for_all = self.smaller_for(case, these)?;
        let start = for_all.as_ref().unwrap_or(case);
        if these.len() == 1 || size_of_case(start) <= SMALL {
            return Ok(for_all);
        }
        let for_one = self.smaller_for(start, &these[..1])?;
        Ok(for_one.filter(|it| size_of_case(it) <= SMALL).or(for_all))
    }

    fn smaller_for(&self, case: &Case, these: &[usize]) -> Result<Option<Case>> {
        let judge = self.judge;
        if judge.problem.programs.shrinker.is_none() {
            return Ok(None);
        }
        // Programs that fail on the same inputs probably have the same fault.
        let (mut seen, mut built) = (HashSet::new(), Vec::new());
        for surveyed in these.iter().map(|&at| &self.programs[at]) {
            if built.len() < MOST_WHILE_SHRINKING && seen.insert(&surveyed.exposed_by) {
                built.push((surveyed, judge.build(surveyed.plan)?));
            }
        }
        let mut all_fail = |case: &Case| {
            let mut output = Vec::new();
            for at in 0..built.len() {
                let (surveyed, program) = &built[at];
                let run = judge.trial_run(program, case)?;
                if surveyed
                    .failure(&run)
                    .ok()?
                    .is_none_or(Failure::is_at_a_limit)
                {
                    // It is the likeliest to pass the next one too.
                    built[..=at].rotate_right(1);
                    return None;
                }
                if at == 0 {
                    output = run.output;
                }
            }
            Some(output)
        };
        let output = all_fail(case);
        Ok(output.and_then(|output| judge.shrunk(case, &output, &mut all_fail)))
    }

    /// How the right programs and `also` fail on `case`, run as for a mark.
    fn failures_on(&self, case: &Case, also: &Set) -> Result<Vec<Option<Failure>>> {
        let (judge, places) = (self.judge, Vec::from_iter(0..self.programs.len()));
        let failures = parallel::map(&places, judge.jobs(), |at| {
            let surveyed = &self.programs[*at];
            if !(surveyed.is_right || also.contains(at)) {
                return Ok(None);
            }
            let program = judge.build(surveyed.plan)?;
            surveyed.failure(&judge.run_fairly(&judge.attempt(&program)?, case))
        });
        failures.into_iter().collect()
    }

    /// Those of `weak` that fail on `case`; none if it turns out to be disputed, or unfair.
    fn confirm(&mut self, case: &Case, weak: &Set) -> Result<Set> {
        let failures = self.failures_on(case, weak)?;
        if let Some(against) = against_the_reference(self.programs, |at| failures[at]) {
            self.disputed.push((case.clone(), against));
            return Ok(Set::new());
        }
        let mut results = self.programs.iter().zip(&failures);
        let is_passed = results.any(|(program, failure)| program.is_right && failure.is_none());
        if !is_passed && let Some(error) = self.failure_of_reference(case)? {
            let input = case.input.bytes()?.into_owned();
            self.unanswered.push(Unanswered { input, error });
            return Ok(Set::new());
        }
        Ok(weak
            .iter()
            .copied()
            .filter(|&at| failures[at].is_some())
            .collect())
    }

    /// It made the answer with more time and memory than a student gets.
    fn failure_of_reference(&self, case: &Case) -> Result<Option<String>> {
        let Some(reference) = self.judge.reference_program()? else {
            return Ok(None);
        };
        let run = (self.judge).run_fairly(&self.judge.attempt(&reference)?, case);
        Ok((!run.result.verdict.is_right()).then(|| run.result.explanation()))
    }

    pub fn smallest_dispute(&self) -> Result<Option<Dispute>> {
        let smallest = self
            .disputed
            .iter()
            .min_by_key(|(case, _)| size_of_case(case));
        let Some((mut case, mut against)) = smallest.cloned() else {
            return Ok(None);
        };
        if let Some(smaller) = self.smaller_for(&case, &against)? {
            let failures = self.failures_on(&smaller, &Set::new())?;
            if let Some(still) = against_the_reference(self.programs, |at| failures[at]) {
                (case, against) = (smaller, still);
            }
        }
        let program = self.judge.build(self.programs[against[0]].plan)?;
        let run = self.judge.run_fairly(&self.judge.attempt(&program)?, &case);
        Ok(Some(Dispute {
            against: hand_ins(self.programs, &against),
            example: Example::of(&case, &run)?,
        }))
    }
}
