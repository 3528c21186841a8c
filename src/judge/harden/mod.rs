//! New cases from a class: fresh inputs on which programs fail that the tests let pass.
//!
//! `survey` runs every program on the tests and the fresh inputs, `choice` picks and shrinks a few
//! inputs, and then every program is scored with those added.

mod choice;
mod cover;
mod disputes;
mod result;
mod survey;

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;

pub use result::{Hardening, Move, NewCase};

use super::attempt::CaseRun;
use super::hand_in::Prepared;
use super::{Judge, penalties};
use crate::parallel;
use crate::problem::Case;
use crate::submission::intake::Intake;
use choice::Chooser;
use survey::Surveyed;

/// What the new cases and their folder are called.
const NAME: &str = "hardened";

#[derive(Clone, Copy)]
pub struct Effort {
    pub inputs: usize,
    /// The CPU time that one program gets for all of them.
    pub time: Duration,
    pub most_cases: usize,
}

impl Judge {
    /// Results name a hand-in by its place in `hand_ins`. `progress` is called with the number of
    /// distinct programs, each time one is surveyed.
    pub fn harden(
        &self,
        hand_ins: Vec<Intake>,
        effort: Effort,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Hardening> {
        let addition = self.problem.addition(&self.tests, NAME);
        let fresh = self.fresh_inputs(effort.inputs, &|number| addition.case_name(number))?;
        let (count, distinct) = (hand_ins.len(), self.distinct(hand_ins));
        let surveyed = parallel::map(&distinct, self.jobs(), |(prepared, owners)| {
            let surveyed = self.survey(prepared, owners, &fresh.cases, effort.time);
            progress(distinct.len());
            surveyed
        });
        let surveyed = surveyed.into_iter().collect::<Result<Vec<_>>>()?;
        let programs = Vec::from_iter(surveyed.into_iter().flatten());

        let mut chooser = Chooser::new(self, &programs, &fresh.cases);
        let chosen = chooser.choose(&addition, effort.most_cases)?;
        let mut unanswered = fresh.unanswered;
        unanswered.append(&mut chooser.unanswered);
        let (disputed, dispute) = (chooser.disputed.len(), chooser.smallest_dispute()?);

        let hardened = Judge::new(
            self.host.clone(),
            self.problem.clone(),
            self.problem.with_more(&self.tests, &chosen)?,
            self.options.clone(),
        )?;
        let rescored = parallel::map(&programs, self.jobs(), |it| hardened.rescore(it, &chosen));
        let mut cases = Vec::from_iter(chosen.into_iter().map(NewCase::from));
        let (mut moves, mut unexposed) = (Vec::new(), Vec::new());
        for ((at, program), rescored) in programs.iter().enumerate().zip(rescored) {
            let (after, failed) = rescored?;
            if chooser.is_weak(at) && failed.is_empty() {
                unexposed.extend(program.owners);
            }
            for &case in failed
                .iter()
                .filter(|_| program.is_right || chooser.is_weak(at))
            {
                cases[case].exposes.extend(program.owners);
            }
            let moved = |&hand_in| Move {
                hand_in,
                was_right: program.is_right,
                before: program.score,
                after,
                fails: failed.clone(),
            };
            moves.extend(program.owners.iter().map(moved));
        }
        // A package may give a failed case no weight, and a new failure is still news.
        moves.retain(|it| it.before != it.after || (it.was_right && !it.fails.is_empty()));
        moves.sort_by_key(|it| it.hand_in);
        cases.iter_mut().for_each(|it| it.exposes.sort_unstable());
        unexposed.sort_unstable();
        let hand_ins_that = |test: fn(&Surveyed) -> bool| {
            let those = programs.iter().filter(|it| test(it));
            those.map(|it| it.owners.len()).sum::<usize>()
        };
        Ok(Hardening {
            inputs: fresh.cases.len(),
            programs: hand_ins_that(|_| true),
            right: hand_ins_that(|it| it.is_right),
            not_run: count - hand_ins_that(|_| true),
            cut_short: hand_ins_that(|it| it.is_cut_short),
            addition,
            cases,
            moves,
            unexposed,
            disputed,
            dispute,
            unanswered,
        })
    }

    /// Each program once, with the hand-ins that hold it.
    fn distinct(&self, hand_ins: Vec<Intake>) -> Vec<(Prepared, Vec<usize>)> {
        let (mut distinct, mut places) = (Vec::new(), HashMap::new());
        for (at, intake) in hand_ins.into_iter().enumerate() {
            let prepared = self.prepare(intake);
            let digest = self.fingerprint(&prepared).digest();
            let place = *places.entry(digest).or_insert(distinct.len());
            if place == distinct.len() {
                distinct.push((prepared, Vec::new()));
            }
            distinct[place].1.push(at);
        }
        distinct
    }

    /// For the judge of the hardened tests: the score, and the new cases that the program fails.
    fn rescore(&self, surveyed: &Surveyed, new: &[Case]) -> Result<(f64, Vec<usize>)> {
        if new.is_empty() {
            return Ok((surveyed.score, Vec::new()));
        }
        let program = self.build(surveyed.plan)?;
        let attempt = self.attempt(&program)?;
        let today = surveyed.today.iter().map(|result| (&result.name, result));
        let today: HashMap<_, _> = today.collect();
        let run = |case: &Case| match today.get(&case.name) {
            Some(&result) => CaseRun {
                result: result.clone(),
                ..CaseRun::not_run(case, result.verdict)
            },
            None => self.run_fairly(&attempt, case),
        };
        let runs = Vec::from_iter(self.tests.cases.iter().map(run));
        let judgement = penalties::apply(self.scored(&runs), &program.findings);
        let Some(score) = judgement.score else {
            anyhow::bail!("{}", judgement.explanation());
        };
        let fails = |case: &Case| {
            (runs.iter()).any(|run| run.result.name == case.name && surveyed.falls_short(run))
        };
        let failed = (0..new.len()).filter(|&at| fails(&new[at]));
        Ok((score, failed.collect()))
    }
}
