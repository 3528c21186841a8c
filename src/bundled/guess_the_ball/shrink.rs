//! From a box that a program fails on to a small one that it still fails on.

use super::advice::best_plan;
use super::input::{parse, render};
use super::reference::sorted_piles;
use crate::problem::roles::{Shrinker, Trial};
use crate::text;

pub struct SmallerBoxes;

impl Shrinker for SmallerBoxes {
    fn shrink(&self, input: &[u8], _: &[u8], attempt: &mut dyn FnMut(&[u8]) -> Trial) -> Vec<u8> {
        let mut smallest = input.to_vec();
        let Ok(mut counts) = parse(&text::decode(input)) else {
            return smallest;
        };
        let mut tried = std::collections::HashSet::from([counts.clone()]);
        'smaller: loop {
            for candidate in reductions(&counts) {
                if candidate.iter().all(|&count| count == 0) || !tried.insert(candidate.clone()) {
                    continue;
                }
                let text = render(&candidate).into_bytes();
                match attempt(&text) {
                    Trial::Passed => {}
                    Trial::Stop => break,
                    Trial::Failed(_) => {
                        (counts, smallest) = (candidate, text);
                        continue 'smaller;
                    }
                }
            }
            return smallest;
        }
    }

    fn explain(&self, input: &[u8]) -> String {
        let plan = |counts: Vec<usize>| best_plan(&sorted_piles(&counts));
        let plan = parse(&text::decode(input)).map(plan);
        plan.map_or(String::new(), |plan| format!("The first ball: {plan}"))
    }
}

/// Boxes with fewer kinds or fewer balls, the boldest cuts first.
fn reductions(counts: &[usize]) -> Vec<Vec<usize>> {
    let mut boxes = Vec::new();
    for divisor in [8, 2] {
        boxes.push(counts.iter().map(|count| count.div_ceil(divisor)).collect());
    }
    let mut width = counts.len() / 2;
    while width > 0 {
        for start in (0..counts.len()).step_by(width) {
            let end = counts.len().min(start + width);
            boxes.push([&counts[..start], &counts[end..]].concat());
        }
        width /= 2;
    }
    for lessen in [|count| count / 2, |count: usize| count.saturating_sub(1)] {
        boxes.push(counts.iter().copied().map(lessen).collect());
        for kind in 0..counts.len() {
            let mut smaller = counts.to_vec();
            smaller[kind] = lessen(smaller[kind]);
            boxes.push(smaller);
        }
    }
    boxes
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shrunk(counts: &[usize], mut budget: usize, fails: fn(&[usize]) -> bool) -> Vec<usize> {
        let mut attempt = |input: &[u8]| {
            let counts = parse(&text::decode(input)).expect("every candidate is a valid box");
            budget = budget.checked_sub(1).expect("no attempt follows a stop");
            match budget {
                0 => Trial::Stop,
                _ if fails(&counts) => Trial::Failed(Vec::new()),
                _ => Trial::Passed,
            }
        };
        let smallest = SmallerBoxes.shrink(render(counts).as_bytes(), b"", &mut attempt);
        parse(&text::decode(&smallest)).unwrap()
    }

    #[test]
    fn a_full_box_shrinks_to_the_smallest_that_fails_within_a_small_budget() {
        let three_kinds = |counts: &[usize]| counts.iter().filter(|&&count| count > 0).count() > 2;
        assert_eq!(shrunk(&[10; 100], 40, three_kinds), [1, 1, 1]);
        assert_eq!(shrunk(&[10; 100], 40, |_| true), [1]);
        assert_eq!(
            shrunk(&[900, 0, 7], 40, |counts| counts.contains(&0)),
            [0, 1]
        );
    }

    #[test]
    fn a_spent_budget_keeps_the_input() {
        assert_eq!(shrunk(&[10, 8, 3], 1, |_| true), [10, 8, 3]);
    }
}
