//! Putting cases in order and into groups, by their names and the problem's plan.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::compare::Vocabulary;
use super::model::{Data, Problem};
use super::plan::SAMPLE;
use super::{Case, Group, Member, Task, TestSet};

impl Problem {
    /// A further case is ruled on as one of the `tests`, whose answers tell a label from a value.
    pub fn as_one_of(&self, tests: &[Case], mut case: Case) -> Result<Case> {
        if self.comparison.is_lenient() {
            let shared = tests.first().map(|test| (*test.vocabulary).clone());
            let own = std::slice::from_ref(&case);
            case.vocabulary = with_answers_of(shared.unwrap_or_default(), own)?.into();
        }
        Ok(case)
    }

    /// The samples first, then the plan's groups in its order, then the rest.
    pub(super) fn arrange(&self, mut cases: Vec<Case>, place: &str) -> Result<TestSet> {
        ensure!(
            !cases.is_empty()
                || !self.programs.is_described
                || matches!(self.data, Data::Package(..)),
            "there is no test case in {place}. To generate some, add a [[group]] with a name and `cases = [{{ generator = \"input\", count = 20 }}]`"
        );
        ensure!(
            !cases.is_empty(),
            "there is no test case in {place}. A case is NAME.in with NAME.ans, .out or .sol"
        );
        let mut names = BTreeSet::new();
        let twice = cases.iter().find(|case| !names.insert(&case.name));
        ensure!(
            twice.is_none(),
            "two cases are called {}. Rename one",
            twice.map_or("", |case| &case.name)
        );

        let names = self.plan().iter().map(|group| group.name.as_str());
        let positions: HashMap<_, usize> = names.zip(0..).collect();
        let planned = |name: Option<&str>| positions.get(name?).copied();
        let mut first_seen = HashMap::new();
        cases.sort_by_cached_key(|case| {
            let (group, next) = (group_of(case), first_seen.len());
            (
                group != Some(SAMPLE),
                planned(group).unwrap_or(usize::MAX),
                *first_seen.entry(group.map(str::to_owned)).or_insert(next),
            )
        });

        if self.comparison.is_lenient() {
            share_vocabulary(&mut cases)?;
        }

        let mut members = Vec::new();
        let mut start = 0;
        for alike in cases.chunk_by_mut(|a, b| group_of(a) == group_of(b)) {
            let inner = (start..start + alike.len()).map(Member::Case);
            start += alike.len();
            let Some(name) = group_of(&alike[0]).map(str::to_owned) else {
                members.extend(inner);
                continue;
            };
            let plan = planned(Some(&name)).map(|index| &self.plan()[index]);
            for case in alike {
                case.public = plan.map_or(name == SAMPLE, |plan| plan.public);
                case.points = plan.map_or(if case.public { 0.0 } else { 1.0 }, |plan| plan.weight);
            }
            let description = plan
                .map(|plan| plan.description.clone())
                .unwrap_or_default();
            let group = match plan.is_some_and(|plan| plan.scores_each) {
                true => Group::mean_of(name, inner.collect()),
                false => Group::worst_of(name, inner.collect()),
            };
            members.push(Member::Group(Group {
                description,
                ..group
            }));
        }
        Ok(TestSet {
            cases,
            root: Group::sum_of("", members),
            full_points: None,
        })
    }
}

fn share_vocabulary(cases: &mut [Case]) -> Result<()> {
    let vocabulary = Arc::new(vocabulary_of(cases)?);
    for case in cases {
        case.vocabulary = vocabulary.clone();
    }
    Ok(())
}

pub fn vocabulary_of(cases: &[Case]) -> Result<Vocabulary> {
    with_answers_of(Vocabulary::default(), cases)
}

fn with_answers_of(earlier: Vocabulary, cases: &[Case]) -> Result<Vocabulary> {
    let printing = cases
        .iter()
        .filter(|case| case.task == Task::Program && !case.expected.any_stdout);
    let answers = printing.map(|case| Ok((&case.answer, case.input.size()? > 0)));
    earlier.with(&answers.collect::<Result<Vec<_>>>()?)
}

pub(super) fn group_of(case: &Case) -> Option<&str> {
    folder_of(&case.name)
}

/// Everything under the samples' folder is handed out, so it is all one group.
pub(super) fn folder_of(case: &str) -> Option<&str> {
    match case.split_once('/') {
        Some((SAMPLE, _)) => Some(SAMPLE),
        _ => case.rsplit_once('/').map(|(group, _)| group),
    }
}
