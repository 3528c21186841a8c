//! One program on today's tests and on the fresh inputs.

use std::time::Duration;

use anyhow::{Result, bail};

use crate::judge::attempt::{Attempt, CaseRun};
use crate::judge::fresh::FreshCase;
use crate::judge::hand_in::Prepared;
use crate::judge::{CaseResult, GroupResult, Judge, penalties, shrink};
use crate::submission::{Plan, Program};
use crate::text::words_digest;
use crate::units::milliseconds;
use crate::verdict::Verdict;

/// A program that finishes within this many times the limit is too near it to make a fair test.
const CLEAR_OVERRUN: f64 = 1.5;
/// Each run that ends at a limit is slow, and a third would tell nothing new.
const MOST_LIMITS: usize = 2;
/// Less than any real loss of marks.
const NOISE: f64 = 1e-6;

/// How a program failed. Programs that fail alike have equal ones.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Failure {
    pub verdict: Verdict,
    /// A digest of the words of a wrong answer.
    words: Option<blake3::Hash>,
}

impl Failure {
    pub fn of(run: &CaseRun) -> Self {
        let verdict = run.result.verdict;
        let words = (verdict == Verdict::WrongAnswer).then(|| words_digest(&run.output));
        Self { verdict, words }
    }

    pub fn is_at_a_limit(self) -> bool {
        !shrink::is_shrinkable(self.verdict)
    }
}

pub struct Surveyed<'a> {
    /// It is built again when needed: only so many built programs can exist at once.
    pub plan: &'a Plan,
    pub owners: &'a [usize],
    pub today: Vec<CaseResult>,
    pub score: f64,
    /// Whether every test accepts it.
    pub is_right: bool,
    /// Its best score on a test. One that always loses a share for its layout fails only below that.
    best: f64,
    /// For each fresh input.
    pub failures: Vec<Option<Failure>>,
    /// The fresh inputs that show it to fail less today than it should.
    pub exposed_by: Vec<usize>,
    pub is_cut_short: bool,
}

impl Surveyed<'_> {
    pub fn falls_short(&self, run: &CaseRun) -> bool {
        let is_lower = |score| score < self.best - NOISE;
        run.result.verdict.is_failure() || run.result.score.is_some_and(is_lower)
    }

    pub fn failure(&self, run: &CaseRun) -> Result<Option<Failure>> {
        if run.result.verdict == Verdict::JudgeError {
            bail!("on a fresh input: {}", run.result.explanation());
        }
        Ok((self.falls_short(run) && !run.near_miss).then(|| Failure::of(run)))
    }
}

impl Judge {
    /// `None` for a hand-in that does not build, or gets no score.
    pub(super) fn survey<'a>(
        &self,
        prepared: &'a Prepared,
        owners: &'a [usize],
        fresh: &[FreshCase],
        time: Duration,
    ) -> Result<Option<Surveyed<'a>>> {
        let Some(Ok(plan)) = &prepared.plan else {
            return Ok(None);
        };
        let Ok(program) = self.build(plan) else {
            return Ok(None);
        };
        let tested = self.scored(&self.run_cases(&self.attempt(&program)?, 1, self.options.all));
        let (Some(earned), Some(score)) = (
            tested.score,
            penalties::apply(tested.clone(), &program.findings).score,
        ) else {
            return Ok(None);
        };
        let scores = tested.cases.iter().filter_map(|case| case.score);
        let mut surveyed = Surveyed {
            plan,
            owners,
            score,
            is_right: tested.verdict == Verdict::Accepted,
            best: scores.fold(0.0, f64::max),
            today: tested.cases,
            failures: vec![None; fresh.len()],
            exposed_by: Vec::new(),
            is_cut_short: false,
        };
        if earned > 0.0 {
            let scores = self.try_fresh(&mut surveyed, &program, fresh, time)?;
            surveyed.exposed_by = exposing(&surveyed, &tested.groups, earned, fresh, &scores);
        }
        Ok(Some(surveyed))
    }

    /// Fills in the failures, and returns the scores of as many inputs as there was time for.
    fn try_fresh(
        &self,
        surveyed: &mut Surveyed,
        program: &Program,
        fresh: &[FreshCase],
        time: Duration,
    ) -> Result<Vec<f64>> {
        let attempt = Attempt {
            overrun: CLEAR_OVERRUN,
            ..self.attempt(program)?
        };
        let (mut scores, mut cpu_ms, mut limits) = (Vec::new(), 0.0, 0);
        for (at, FreshCase { case, .. }) in fresh.iter().enumerate() {
            if cpu_ms > milliseconds(time) || limits >= MOST_LIMITS {
                surveyed.is_cut_short = true;
                break;
            }
            let run = self.host.slots.with_one(|| attempt.run(case));
            surveyed.failures[at] = surveyed.failure(&run)?;
            limits += usize::from(surveyed.failures[at].is_some_and(Failure::is_at_a_limit));
            cpu_ms += run.result.cpu_ms;
            scores.push(run.result.score.unwrap_or_default());
        }
        Ok(scores)
    }
}

/// A program that loses marks today is expected to fail some fresh inputs. It gets off lightly only
/// in a group in which it passes every test, or where it does worse on the whole than on the tests.
fn exposing(
    surveyed: &Surveyed,
    groups: &[GroupResult],
    earned: f64,
    fresh: &[FreshCase],
    scores: &[f64],
) -> Vec<usize> {
    let ungrouped = fresh
        .iter()
        .zip(scores)
        .filter(|(it, _)| it.group.is_none());
    let ungrouped = Vec::from_iter(ungrouped.map(|(_, score)| *score));
    let does_worse =
        ungrouped.iter().sum::<f64>() < (earned / 100.0 - NOISE) * ungrouped.len() as f64;
    let passes = |name: &String| {
        let is_best = |score| score >= surveyed.best - NOISE;
        (groups.iter()).any(|group| group.name == *name && group.score.is_some_and(is_best))
    };
    let exposes = |at: &usize| {
        surveyed.failures[*at].is_some()
            && (surveyed.is_right || fresh[*at].group.as_ref().map_or(does_worse, passes))
    };
    (0..fresh.len()).filter(exposes).collect()
}
