//! Telling when an input says more about the problem than about the programs that fail on it.

use std::collections::HashMap;

use super::survey::{Failure, Surveyed};

/// Programs with prompts, or with one of several right answers, never print the same. So nearly
/// all failing counts too, in a class with at least this many right programs.
const FEWEST_FOR_NEARLY_ALL: usize = 5;
const NEARLY_ALL: f64 = 0.8;

/// The right programs that stand against the reference on one input, if most of them do.
/// `failure` tells how each of `programs` failed there.
pub fn against_the_reference(
    programs: &[Surveyed],
    failure: impl Fn(usize) -> Option<Failure>,
) -> Option<Vec<usize>> {
    let right = Vec::from_iter((0..programs.len()).filter(|&at| programs[at].is_right));
    let (mut alike, mut failing) = (HashMap::<_, Vec<_>>::new(), Vec::new());
    for &at in &right {
        if let Some(failure) = failure(at) {
            alike.entry(failure).or_default().push(at);
            failing.push(at);
        }
    }
    let count = |these: &[usize]| hand_ins(programs, these);
    let (all, failed) = (count(&right), count(&failing));
    let are_most = |these: &Vec<usize>| count(these) > 1 && count(these) * 2 > all;
    let are_nearly_all = all >= FEWEST_FOR_NEARLY_ALL && failed as f64 >= all as f64 * NEARLY_ALL;
    (alike.into_values().find(are_most)).or(are_nearly_all.then_some(failing))
}

pub fn hand_ins(programs: &[Surveyed], these: &[usize]) -> usize {
    these.iter().map(|&at| programs[at].owners.len()).sum()
}
