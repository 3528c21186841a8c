//! Tests that many otherwise right programs fail with one and the same output.

use std::collections::BTreeMap;

use super::{Program, signature};
use crate::judge::{CaseResult, Judgement};
use crate::verdict::Verdict;

const FEWEST_STUDENTS: usize = 3;

#[derive(Clone)]
pub struct SuspectTest {
    pub part: usize,
    /// Its place among the cases of each of these students.
    pub case: usize,
    /// Places in the class.
    pub students: Vec<usize>,
    /// How many programs pass every test.
    pub accepted: usize,
}

pub(super) fn among(part: usize, programs: &[Program]) -> Vec<SuspectTest> {
    let is_accepted = |(_, it): &&Program| it.verdict == Verdict::Accepted;
    let accepted = programs.iter().filter(is_accepted).count();
    let mut alike: BTreeMap<_, (Vec<usize>, Vec<usize>)> = BTreeMap::new();
    for &(student, judgement) in programs {
        if let Some(cases) = few_wrong_answers(judgement) {
            let group = alike.entry(signature::of_outcomes(judgement));
            group.or_insert((cases, Vec::new())).1.push(student);
        }
    }
    let mut by_case: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (cases, students) in alike.into_values() {
        // A shared mistake is likelier than several wrong tests, so that takes more students.
        let is_many = match cases.len() {
            1 => 2 * students.len() >= accepted,
            _ => students.len() > 2 * accepted,
        };
        for case in cases
            .into_iter()
            .filter(|_| is_many && students.len() >= FEWEST_STUDENTS)
        {
            let most = by_case.entry(case).or_default();
            if students.len() > most.len() {
                most.clone_from(&students);
            }
        }
    }
    let suspect = |(case, students)| SuspectTest {
        part,
        case,
        students,
        accepted,
    };
    by_case.into_iter().map(suspect).collect()
}

/// The places of the failed cases, if all are wrong answers and at least as many cases are right.
fn few_wrong_answers(judgement: &Judgement) -> Option<Vec<usize>> {
    let cases = judgement.cases.iter().enumerate();
    let (failed, passed): (Vec<(usize, &CaseResult)>, Vec<_>) = cases
        .filter(|(_, case)| signature::was_run(case))
        .partition(|(_, case)| case.lost_marks());
    let is_otherwise_right = (1..=passed.len()).contains(&failed.len())
        && failed
            .iter()
            .all(|(_, case)| case.verdict == Verdict::WrongAnswer);
    is_otherwise_right.then(|| failed.iter().map(|(at, _)| *at).collect())
}
