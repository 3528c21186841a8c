//! What a student's page says of one program, worded and ready for the template.

use serde::Serialize;

use crate::judge::{CaseResult, Judgement};
use crate::marks;
use crate::report::advice::{self, Topic};
use crate::report::failure_groups::group_failures;
use crate::report::figures::{self, Usage};
use crate::report::findings::{self, Reader};
use crate::report::judged_sources;
use crate::report::listing::{self, Note};
use crate::submission::Contents;
use crate::verdict::{Counterexample, Verdict};

const MOST_NAMES: usize = 20;

#[derive(Serialize)]
pub struct Section<'a> {
    id: &'a str,
    score: String,
    verdict: String,
    is_accepted: bool,
    /// `None` where only the score is shown.
    details: Option<Details<'a>>,
}

#[derive(Serialize)]
struct Details<'a> {
    topics: Vec<Topic<'a>>,
    /// Why no test was run, and the compiler's words.
    untested: Option<(&'static str, String)>,
    counterexample: Option<&'a Counterexample>,
    failures: Vec<Failure<'a>>,
    /// Each file's name and listing. The listing is markup.
    listings: Vec<(String, String)>,
    measures: Vec<String>,
    groups: Vec<Vec<String>>,
    legend: String,
    repairs_title: &'static str,
    repairs: Vec<String>,
    limits: String,
}

#[derive(Serialize)]
struct Failure<'a> {
    name: &'a str,
    verdict: String,
    about: &'a str,
    message: String,
    data: Vec<(String, &'a str)>,
    diff: Vec<(&'static str, &'a str)>,
    stderr: &'a str,
    others: String,
}

impl<'a> Section<'a> {
    /// `allowed` is what the student may read of `judgement`.
    pub fn of(
        id: &'a str,
        judgement: &Judgement,
        allowed: Option<&'a Judgement>,
        files: &Contents,
    ) -> Self {
        Self {
            id,
            score: marks::percent_or_blank(judgement.score),
            verdict: judgement.verdict.words(),
            is_accepted: judgement.verdict == Verdict::Accepted,
            details: allowed.map(|allowed| Details::of(id, allowed, files)),
        }
    }
}

impl<'a> Details<'a> {
    fn of(id: &str, judgement: &'a Judgement, files: &Contents) -> Self {
        let topics = advice::topics(judgement, Reader::Student);
        let listing = |(name, text): (String, String)| {
            let advice = topics.iter().flat_map(|topic| &topic.advice);
            let notes = advice.filter(|it| it.file == Some(&name)).filter_map(|it| {
                Some(Note {
                    line: it.line?,
                    text: it.sentence.clone(),
                })
            });
            let markup = listing::html(
                &format!("{id}/{name}"),
                &name,
                &text,
                &Vec::from_iter(notes),
            );
            (name, markup)
        };
        let listings = judged_sources::of(files, &judgement.findings)
            .into_iter()
            .map(listing)
            .collect();
        let (ran, failure) = (
            figures::ran_tests(judgement),
            findings::failure(judgement, Reader::Student),
        );
        let groups = figures::by_group(judgement).into_iter().filter(|_| ran);
        let groups = groups.map(|(group, cases)| {
            let usage = Usage::of_group(group, &cases);
            let cells = [
                figures::group_title(group, &cases),
                group.verdict.words(),
                figures::group_marks_in_words(group),
            ];
            let measured = usage
                .iter()
                .flat_map(|usage| usage.quantities(&judgement.measures));
            cells.into_iter().chain(measured).collect()
        });
        Self {
            topics,
            untested: (!ran || !failure.is_empty())
                .then(|| (figures::meaning(judgement.verdict), failure)),
            counterexample: judgement.counterexample.as_ref(),
            failures: Failure::all(judgement),
            listings,
            measures: judgement.measures.iter().map(figures::title).collect(),
            groups: groups.collect(),
            legend: figures::legend_of(judgement),
            repairs_title: findings::repairs_title(Reader::Student),
            repairs: findings::harmless_repairs(judgement, Reader::Student),
            limits: figures::limits(&judgement.limits),
        }
    }
}

impl<'a> Failure<'a> {
    /// Each case whose data is at hand, and the first of each kind.
    fn all(judgement: &'a Judgement) -> Vec<Self> {
        let mut failures = Vec::new();
        for similar in group_failures(figures::by_importance(judgement)) {
            let (shown, named): (Vec<&CaseResult>, Vec<_>) = similar
                .others
                .iter()
                .partition(|case| case.excerpts.is_some());
            let names = Vec::from_iter(named.iter().map(|case| &case.name));
            let others = figures::some_of(&names, MOST_NAMES);
            failures.push(Self {
                others,
                ..Self::of(similar.first, judgement)
            });
            failures.extend(shown.into_iter().map(|case| Self::of(case, judgement)));
        }
        failures
    }

    fn of(case: &'a CaseResult, judgement: &'a Judgement) -> Self {
        let group = judgement
            .groups
            .iter()
            .find(|group| group.name == case.group);
        Self {
            name: &case.name,
            verdict: case.verdict.words(),
            about: group.map_or("", |group| &group.description),
            message: findings::case_message(case),
            data: case.excerpts.iter().flat_map(figures::labelled).collect(),
            diff: figures::diff_lines(case),
            stderr: case.stderr.trim_end(),
            others: String::new(),
        }
    }
}
