//! What the page says of one program, worded and ready for the template.

use serde::Serialize;

use super::badge::Badge;
use super::sources::Sources;
use crate::class::PartResult;
use crate::judge::CaseResult;
use crate::report::advice::{self, Topic};
use crate::report::failure_groups::{FailureGroup, group_failures};
use crate::report::figures::{self, Usage};
use crate::report::findings::{self, Reader};
use crate::verdict::Counterexample;

const MOST_FAILURES: usize = 8;
const MOST_NAMES: usize = 20;

#[derive(Serialize)]
pub struct Judged<'a> {
    /// Empty for a lone problem.
    name: &'a str,
    verdict: Badge,
    meaning: &'static str,
    language: String,
    message: String,
    repairs: Vec<String>,
    topics: Vec<Topic<'a>>,
    /// The id of the hand-in's listings; `None` if the folder has no copy of it.
    source: Option<String>,
    groups: Vec<Group>,
    /// The titles of the columns of measures.
    measures: Vec<String>,
    legend: String,
    /// The measure that is charted, and its target.
    charted: Option<[&'a str; 2]>,
    failures: Vec<Failure<'a>>,
    not_shown: usize,
    counterexample: Option<&'a Counterexample>,
}

#[derive(Serialize)]
struct Group {
    name: String,
    verdict: Badge,
    marks: String,
    time: String,
    memory: String,
    chart: Option<Chart>,
    quantities: Vec<String>,
}

/// Two bars. Groups differ a thousandfold in size, so each is drawn to its own scale.
#[derive(Serialize)]
struct Chart {
    value: String,
    target: String,
    value_percent: u64,
    target_percent: u64,
}

#[derive(Serialize)]
struct Failure<'a> {
    name: &'a str,
    public: bool,
    verdict: Badge,
    message: String,
    data: Vec<(String, &'a str)>,
    line: u64,
    /// Each line after the class that labels it. A sign would make `-1` look like a number.
    diff: Vec<(&'static str, &'a str)>,
    stderr: &'a str,
    others: String,
}

impl<'a> Judged<'a> {
    pub fn of(part: &'a PartResult) -> Self {
        let (name, judgement) = (&part.name, &part.judgement);
        let cases: &[CaseResult] = match figures::ran_tests(judgement) {
            true => &judgement.cases,
            false => &[],
        };
        let groups = figures::by_group(judgement)
            .into_iter()
            .filter(|_| !cases.is_empty());
        let measures = &judgement.measures;
        let charted = (measures.iter())
            .find_map(|measure| Some([&*measure.name, measure.target.as_deref()?]));
        let groups = groups.map(|(group, cases)| {
            let usage = Usage::of_group(group, &cases);
            Group {
                name: figures::group_title(group, &cases),
                verdict: group.verdict.into(),
                marks: figures::group_marks_in_words(group),
                time: usage.as_ref().map(Usage::time).unwrap_or_default(),
                memory: usage.as_ref().map(Usage::memory).unwrap_or_default(),
                chart: usage.as_ref().and_then(|usage| Chart::of(usage, charted?)),
                quantities: usage
                    .map(|usage| usage.quantities(measures))
                    .unwrap_or_default(),
            }
        });
        let failures = group_failures(cases);
        let language = [&judgement.language, &judgement.toolchain]
            .into_iter()
            .flatten();
        Self {
            name,
            verdict: judgement.verdict.into(),
            meaning: figures::meaning(judgement.verdict),
            language: language.cloned().collect::<Vec<_>>().join(": "),
            message: findings::failure(judgement, Reader::Teacher),
            repairs: findings::repairs(judgement, Reader::Teacher),
            topics: advice::topics(judgement, Reader::Teacher),
            source: Sources::of_part(part).map(|it| it.id),
            groups: groups.collect(),
            measures: measures.iter().map(figures::title).collect(),
            legend: figures::legend(measures),
            charted,
            failures: failures
                .iter()
                .take(MOST_FAILURES)
                .map(Failure::of)
                .collect(),
            not_shown: (failures.iter().skip(MOST_FAILURES))
                .map(|similar| 1 + similar.others.len())
                .sum(),
            counterexample: judgement.counterexample.as_ref(),
        }
    }
}

impl Chart {
    fn of(usage: &Usage, names: [&str; 2]) -> Option<Self> {
        let [value, target] = names.map(|name| usage.measured.get(name).copied());
        let (value, target) = (value?, target?);
        let longest = value.as_f64().max(target.as_f64()).max(1.0);
        Some(Self {
            value: figures::quantity(value),
            target: figures::quantity(target),
            value_percent: (value.as_f64() * 100.0 / longest) as u64,
            target_percent: (target.as_f64() * 100.0 / longest) as u64,
        })
    }
}

impl<'a> Failure<'a> {
    fn of(similar: &FailureGroup<'a>) -> Self {
        let case = similar.first;
        let others: Vec<&str> = similar.others.iter().map(|case| &*case.name).collect();
        Self {
            name: &case.name,
            public: case.public,
            verdict: case.verdict.into(),
            message: findings::case_message(case),
            data: case.excerpts.iter().flat_map(figures::labelled).collect(),
            line: case.difference.as_ref().map_or(0, |found| found.line),
            diff: figures::diff_lines(case),
            stderr: case.stderr.trim_end(),
            others: figures::some_of(&others, MOST_NAMES),
        }
    }
}
