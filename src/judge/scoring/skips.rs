//! Which cases need not be run once another has failed.

use std::collections::HashMap;
use std::ops::Range;

use super::tally::{Tally, Worth};
use crate::problem::{Group, Member, Passes, TestSet};

type Ranges = Vec<Range<usize>>;

pub struct Skips(Vec<Ranges>);

impl Skips {
    pub fn new(tests: &TestSet) -> Self {
        let shape = Tally::of(tests, None, Worth::OneEach);
        let mut walk = Backwards {
            by_case: vec![Ranges::new(); tests.cases.len()],
            by_required_group: HashMap::new(),
        };
        walk.group(&tests.root, &shape, Ranges::new());
        Self(walk.by_case)
    }

    /// The later cases that certainly cannot change the score once `case` has failed, in order.
    pub fn after_failure(&self, case: usize) -> &[Range<usize>] {
        &self.0[case]
    }
}

/// Visits the tree from its last case to its first, so that it meets a group's dependants first.
struct Backwards<'a> {
    by_case: Vec<Ranges>,
    by_required_group: HashMap<&'a str, Ranges>,
}

impl<'a> Backwards<'a> {
    /// `lost` is what the groups above leave out if this one fails.
    fn group(&mut self, group: &'a Group, shape: &Tally, mut lost: Ranges) {
        let dependants = self.by_required_group.get(group.name.as_str());
        lost.extend(dependants.into_iter().flatten().cloned());
        let lost = merged(lost);
        for (member, inner_shape) in group.members.iter().zip(&shape.members).rev() {
            let mut skipped = Ranges::new();
            if inner_shape.counts && group.stops_at_failure {
                skipped.push(inner_shape.cases.end..shape.cases.end);
            }
            if inner_shape.counts && group.passes == Passes::IfAllDo {
                skipped.extend_from_slice(&lost);
            }
            match member {
                Member::Case(case) => self.by_case[*case] = merged(skipped),
                Member::Group(inner) => self.group(inner, inner_shape, skipped),
            }
        }
        for name in &group.requires {
            let dependants = self.by_required_group.entry(name).or_default();
            dependants.push(shape.cases.clone());
            dependants.extend_from_slice(&lost);
        }
    }
}

fn merged(mut ranges: Ranges) -> Ranges {
    ranges.retain(|range| !range.is_empty());
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|later, earlier| {
        let touches = later.start <= earlier.end;
        if touches {
            earlier.end = earlier.end.max(later.end);
        }
        touches
    });
    ranges
}
