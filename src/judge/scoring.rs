//! From the cases' results to a mark, by the problem's tree of groups.

mod skips;
mod tally;
#[cfg(test)]
mod tests;

pub use skips::Skips;

use super::{CaseResult, GroupResult};
use crate::problem::{Combine, Group, Member, TestSet};
use crate::verdict::Verdict;
use tally::{Tally, Worth};

#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// From 0 to 100; `None` for a judge error.
    pub score: Option<f64>,
    pub verdict: Verdict,
    /// The root group's points, on the problem's own scale.
    pub points: f64,
    /// Whether the root group passes.
    pub passed: bool,
    pub groups: Vec<GroupResult>,
}

/// `cases` is parallel to `tests.cases`. Cases that `Skips` names never affect the score.
pub fn standing(tests: &TestSet, cases: &[CaseResult]) -> Standing {
    let earned = Tally::of(tests, Some(cases), Worth::Points);
    let perfect = Tally::of(tests, None, Worth::Points);
    let earned_evenly = Tally::of(tests, Some(cases), Worth::OneEach);
    let perfect_evenly = Tally::of(tests, None, Worth::OneEach);
    let full = full_points(tests, perfect.points);
    let weighed = full > 0.0 && perfect.points > 0.0;

    let mut rows = Vec::new();
    let marks = 100.0 * (perfect.points / full).min(1.0);
    list_rows(&tests.root, &perfect, marks, &mut rows);
    let mut shares = 0.0;
    let mut groups = Vec::with_capacity(rows.len());
    for row in &rows {
        let [got, most, got_evenly, most_evenly] =
            [&earned, &perfect, &earned_evenly, &perfect_evenly].map(|tally| row.within(tally));
        let share = if most.points > 0.0 {
            got.points / most.points
        } else {
            got_evenly.points / most_evenly.points
        };
        let verdict = got.verdict(cases);
        shares += share;
        groups.push(GroupResult {
            name: name_of(row.member, tests).to_owned(),
            description: match row.member {
                Member::Group(group) => group.description.clone(),
                Member::Case(_) => String::new(),
            },
            weight: if weighed {
                row.marks
            } else {
                100.0 / rows.len() as f64
            },
            verdict,
            score: (verdict != Verdict::JudgeError).then_some(share.clamp(0.0, 1.0)),
        });
    }

    let share = if weighed {
        earned.points / full
    } else {
        shares / rows.len().max(1) as f64
    };
    let verdict = match earned.verdict(cases) {
        // Where the cases' bounds add up to more than the top score, nobody meets them all.
        Verdict::Partial if share >= 1.0 && perfect.points > full => Verdict::Accepted,
        verdict => verdict,
    };
    Standing {
        score: (verdict != Verdict::JudgeError).then(|| percentage(share)),
        verdict,
        points: earned.points,
        passed: earned.passed,
        groups,
    }
}

/// The points of the root and of every group under it, by name.
pub fn points_by_group<'a>(tests: &'a TestSet, cases: &[CaseResult]) -> Vec<(&'a str, f64)> {
    let earned = Tally::of(tests, Some(cases), Worth::Points);
    let (mut points, mut unvisited) = (Vec::new(), vec![(&tests.root, &earned)]);
    while let Some((group, tally)) = unvisited.pop() {
        points.push((group.name.as_str(), tally.points));
        for (member, tally) in group.members.iter().zip(&tally.members) {
            if let Member::Group(inner) = member {
                unvisited.push((inner, tally));
            }
        }
    }
    points
}

/// For each case, the name of its entry in `Standing::groups`.
pub fn group_names(tests: &TestSet) -> Vec<&str> {
    let perfect = Tally::of(tests, None, Worth::OneEach);
    let mut rows = Vec::new();
    list_rows(&tests.root, &perfect, 0.0, &mut rows);
    let names = rows.iter().flat_map(|row| {
        let cases = row.within(&perfect).cases.clone();
        cases.map(|_| name_of(row.member, tests))
    });
    names.collect()
}

/// Seven cases of 100 / 7 points do not add up to exactly 100, yet they are full marks.
fn full_points(tests: &TestSet, perfect: f64) -> f64 {
    let differs = |full: &f64| (full - perfect).abs() > 1e-9 * perfect;
    tests.full_points.filter(differs).unwrap_or(perfect)
}

/// To four decimals. Only a faultless result reads 100, and only a worthless one 0.
fn percentage(share: f64) -> f64 {
    if share >= 1.0 {
        100.0
    } else if share > 0.0 {
        (share * 1e6).round().clamp(1.0, 999_999.0) / 1e4
    } else {
        0.0
    }
}

/// An innermost group, or a case that is in none.
struct Row<'a> {
    member: &'a Member,
    /// The member to take at each level, from the innermost up to the root.
    path: Vec<usize>,
    marks: f64,
}

impl Row<'_> {
    fn within<'t>(&self, root: &'t Tally) -> &'t Tally {
        let steps = self.path.iter().rev();
        steps.fold(root, |tally, &index| &tally.members[index])
    }
}

fn name_of<'a>(member: &'a Member, tests: &'a TestSet) -> &'a str {
    match member {
        Member::Case(case) => &tests.cases[*case].name,
        Member::Group(group) => &group.name,
    }
}

/// Appends the rows under `group`, and shares its `marks` among them.
fn list_rows<'a>(group: &'a Group, perfect: &Tally, marks: f64, rows: &mut Vec<Row<'a>>) {
    let claim = |tally: &Tally| match group.combine {
        _ if !tally.counts => 0.0,
        Combine::Sum | Combine::Mean => tally.points,
        // No member has a share of its own, so show how much of the testing each one does.
        Combine::Min | Combine::Max => tally.cases.len() as f64,
    };
    let claims: f64 = perfect.members.iter().map(claim).sum();
    let is_group = |member: &Member| matches!(member, Member::Group(_));
    for (index, (member, tally)) in group.members.iter().zip(&perfect.members).enumerate() {
        let marks = if claims > 0.0 {
            marks * claim(tally) / claims
        } else {
            0.0
        };
        let first = rows.len();
        match member {
            _ if tally.cases.is_empty() => {}
            Member::Group(inner) if inner.members.iter().any(is_group) => {
                list_rows(inner, tally, marks, rows);
            }
            _ => rows.push(Row {
                member,
                path: Vec::new(),
                marks,
            }),
        }
        for row in &mut rows[first..] {
            row.path.push(index);
        }
    }
}
