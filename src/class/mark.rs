//! From judged scores, the teacher's decisions and the time of hand-in to a mark.
//!
//! A mark is derived on every run, and never read back.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::student::Student;
use crate::assignment::{LatePolicy, Lateness, Scheme};
use crate::finding::{Finding, MarkFinding};
use crate::judge::Judgement;
use crate::time::Time;
use crate::verdict::Verdict;

const HALF_YEAR_DAYS: u32 = 183;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub verdict: Verdict,
    /// From 0 to 100; `None` while there is no mark.
    pub score: Option<f64>,
}

impl Mark {
    pub fn of(judgement: &Judgement) -> Self {
        Self {
            verdict: judgement.verdict,
            score: judgement.score,
        }
    }
}

/// What the teacher has decided about one student's mark.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Decided {
    /// From 0 to 100, in place of all the parts and manual items.
    pub score: Option<f64>,
    /// From 0 to 100, by the part's place in the scheme.
    pub parts: BTreeMap<usize, f64>,
    /// Points, by the item's place in the scheme.
    pub manual: BTreeMap<usize, f64>,
    pub submitted: Option<Time>,
    pub deadline: Option<Time>,
    pub comment: String,
    /// Doubts about these decisions.
    pub findings: Vec<Finding>,
}

impl Decided {
    pub fn part(&self, at: usize) -> Option<f64> {
        self.parts.get(&at).copied()
    }

    pub fn manual(&self, at: usize) -> Option<f64> {
        self.manual.get(&at).copied()
    }

    pub fn sets_marks(&self) -> bool {
        self.score.is_some() || !self.parts.is_empty() || !self.manual.is_empty()
    }
}

/// How a mark comes about. Scores are from 0 to 100, and not rounded.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Breakdown {
    /// Of the parts alone, before any decision.
    pub judged_score: Option<f64>,
    /// Each part's, after decisions. Empty for a student with no hand-in and no decided marks.
    pub parts: Vec<Option<f64>>,
    /// The places of the manual items that the mark waits for.
    pub unmarked: Vec<usize>,
    /// `None` without a rule for lateness, and where the time is not known.
    pub lateness: Option<Lateness>,
    /// Whether there is a rule for lateness and a hand-in, but no time.
    pub is_time_unknown: bool,
    pub before_lateness: Option<f64>,
    pub score: Option<f64>,
    pub findings: Vec<Finding>,
}

impl Breakdown {
    /// `judged` has each part's score, and is empty without a hand-in.
    pub fn derive(
        scheme: &Scheme,
        student: &Student,
        judged: &[Option<f64>],
        decided: &Decided,
    ) -> Self {
        let has_hand_in = !judged.is_empty();
        if !has_hand_in && !decided.sets_marks() {
            return Self::default();
        }
        let part = |at: usize| (decided.part(at)).or(judged.get(at).copied().unwrap_or(Some(0.0)));
        let is_awaited = |at: &usize| decided.score.is_none() && decided.manual(*at).is_none();
        let mut breakdown = Self {
            judged_score: (scheme.score_of_parts(judged.iter().copied())).filter(|_| has_hand_in),
            parts: (0..scheme.parts.len()).map(part).collect(),
            unmarked: (0..scheme.manual.len()).filter(is_awaited).collect(),
            ..Self::default()
        };
        if let Some(policy) = &scheme.late {
            match decided.submitted.or(student.submitted) {
                Some(submitted) => breakdown.apply_time(policy, submitted, decided.deadline),
                None if has_hand_in => breakdown.note_unknown_time(student),
                None => {}
            }
        }
        let earned = decided.score.or_else(|| {
            let of_parts = scheme.score_of_parts(breakdown.parts.iter().copied())?;
            let by_hand = (0..scheme.manual.len()).map(|at| decided.manual(at));
            let by_hand = by_hand.sum::<Option<f64>>()?;
            let all = scheme.points();
            Some(of_parts * (scheme.judged_points() / all) + by_hand / all * 100.0)
        });
        let kept = 1.0 - breakdown.lateness.map_or(0.0, |late| late.percent) / 100.0;
        breakdown.before_lateness = earned;
        breakdown.score = earned.map(|score| (score * kept).clamp(0.0, 100.0));
        breakdown
    }

    pub fn part(&self, at: usize) -> Option<f64> {
        self.parts.get(at).copied().flatten()
    }

    /// The share that lateness takes. `None` where the time is not known, or nothing is marked.
    pub fn late_percent(&self) -> Option<f64> {
        let is_known = !self.is_time_unknown && !self.parts.is_empty();
        is_known.then(|| self.lateness.map_or(0.0, |late| late.percent))
    }

    fn apply_time(&mut self, policy: &LatePolicy, submitted: Time, extension: Option<Time>) {
        let lateness = policy.lateness(submitted, extension.unwrap_or(policy.deadline));
        if lateness.is_uncertain {
            (self.findings).push(MarkFinding::UncertainLateness { submitted }.into());
        }
        if lateness.percent > policy.lateness(submitted, policy.deadline).percent {
            let deadline = lateness.deadline;
            (self.findings).push(MarkFinding::EarlierDeadline { deadline }.into());
        }
        let is_far = |time: &Time| {
            let orders = [(*time, policy.deadline), (policy.deadline, *time)];
            orders
                .iter()
                .any(|&(a, b)| policy.lateness(a, b).days > HALF_YEAR_DAYS)
        };
        let far = [submitted, lateness.deadline].into_iter().filter(is_far);
        self.findings
            .extend(far.map(|time| MarkFinding::FarFromDeadline { time }.into()));
        self.lateness = Some(lateness);
    }

    fn note_unknown_time(&mut self, student: &Student) {
        self.is_time_unknown = true;
        let finding = match student.unreadable_time.clone() {
            Some(text) => Some(MarkFinding::UnreadableTime { text }),
            None => student.late.then_some(MarkFinding::LateWithoutTime),
        };
        self.findings.extend(finding.map(Finding::from));
    }
}
