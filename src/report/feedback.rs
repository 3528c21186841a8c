//! What a student may be told, and the file that tells it.

use std::borrow::Cow;
use std::str::FromStr;

use super::findings::{self, Reader};
use super::terminal::{self, layout::block, layout::one_line};
use super::{breakdown, figures, parts, style};
use crate::assignment::Scheme;
use crate::class::{ClassResults, PartResult, StudentResult};
use crate::finding::{Category, Finding, Kind, RunFinding};
use crate::judge::{CaseResult, Judgement};
use crate::verdict::Verdict;

const SECRET_TEST: &str = "This test is secret, so its input and output are not shown.";

/// How much a feedback file shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// The verdict and the score.
    Score,
    /// Everything but the data of secret cases.
    #[default]
    Public,
    /// All that the teacher sees.
    Full,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Score, Self::Public, Self::Full];

    /// What a student may read of `judgement` beyond its score.
    pub(super) fn allows_of(self, judgement: &Judgement) -> Option<Cow<'_, Judgement>> {
        match self {
            Self::Score => None,
            Self::Public => Some(Cow::Owned(without_secrets(judgement))),
            Self::Full => Some(Cow::Borrowed(judgement)),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Score => "score",
            Self::Public => "public",
            Self::Full => "full",
        }
    }
}

impl FromStr for Level {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        (Self::ALL.into_iter())
            .find(|level| level.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| format!("choose one of {}", Self::ALL.map(Self::name).join(", ")))
    }
}

impl std::fmt::Display for Level {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}

/// The text of a student's feedback file.
pub fn text(results: &ClassResults, row: &StudentResult, level: Level) -> String {
    let mut body = String::new();
    if breakdown::is_needed(&results.scheme, row) || !row.has_hand_in() {
        body += &breakdown::text(&results.scheme, row);
    }
    body += &breakdown::comment(row);
    if level != Level::Score {
        body += &parts::hand_in_notes(&row.findings, Reader::Student);
    }
    if level != Level::Score || !breakdown::is_needed(&results.scheme, row) {
        let sections = parts::sections(row, Reader::Student, |part| {
            section(&results.scheme, part, level)
        });
        body = format!("{body}\n{}", sections.trim_start_matches('\n'));
    }
    // A section gives the score of its tests, which must not pass for the mark.
    if level != Level::Score && breakdown::is_needed(&results.scheme, row) && row.has_hand_in() {
        body += &format!("\n{}\n", breakdown::total(&results.scheme, row));
    }
    let (title, name) = (one_line(&results.title), one_line(&row.student.name));
    let body = style::unpainted(body.trim_start_matches('\n'));
    format!("{title}: feedback for {name}\n\n{body}")
}

/// What a student reads about one program. It starts with the score.
fn section(scheme: &Scheme, part: &PartResult, level: Level) -> String {
    let judgement = &part.judgement;
    let mut score = terminal::score_line(judgement.verdict, judgement.score, 100.0);
    if level != Level::Score {
        score += &block(&breakdown::of_tests(scheme, part), 2);
    }
    let details = level
        .allows_of(judgement)
        .map(|allowed| terminal::student::details(&allowed, level == Level::Full));
    score + &details.unwrap_or_default()
}

/// `judgement` without anything that could quote a secret case.
///
/// Fields are named one by one, so that a new field cannot leak by being forgotten here.
pub fn without_secrets(judgement: &Judgement) -> Judgement {
    // A fault of the problem is told in its checker's words, which may quote anything.
    let findings = judgement
        .findings
        .iter()
        .filter(|found| found.category() != Category::Fault);
    Judgement {
        format: judgement.format,
        problem: judgement.problem.clone(),
        seed: 0,
        isolation: judgement.isolation.clone(),
        limits: judgement.limits,
        verdict: judgement.verdict,
        score: judgement.score,
        findings: findings
            .map(|found| without_evidence(found, judgement))
            .collect(),
        measures: judgement.measures.clone(),
        language: judgement.language.clone(),
        toolchain: judgement.toolchain.clone(),
        flags: judgement.flags.clone(),
        warnings_cost: judgement.warnings_cost,

        groups: judgement.groups.clone(),
        cases: judgement.cases.iter().map(case_without_secrets).collect(),
        counterexample: (judgement.counterexample.clone()).filter(|example| !example.secret),
    }
}

/// A cause keeps its kind and line, but not what was said on a secret case.
fn without_evidence(finding: &Finding, judgement: &Judgement) -> Finding {
    let mut finding = finding.clone();
    if let Kind::Diagnosis(diagnosis) = &mut finding.kind {
        let is_its_case = |case: &&CaseResult| Some(&case.name) == diagnosis.case.as_ref();
        if !judgement
            .cases
            .iter()
            .find(is_its_case)
            .is_some_and(|case| case.public)
        {
            diagnosis.evidence.clear();
        }
    }
    finding
}

fn case_without_secrets(case: &CaseResult) -> CaseResult {
    if case.public && case.verdict != Verdict::JudgeError {
        return case.clone();
    }
    let summary = findings::case_summary(case);
    let details = match summary.as_str() {
        _ if case.public || !case.lost_marks() => summary.clone(),
        "" => format!("{}\n{SECRET_TEST}", figures::meaning(case.verdict)),
        summary => format!("{summary}\n{SECRET_TEST}"),
    };
    CaseResult {
        name: case.name.clone(),
        group: case.group.clone(),
        public: case.public,
        verdict: case.verdict,
        score: case.score,
        findings: vec![RunFinding::Checked { details, summary }.into()],
        cpu_ms: case.cpu_ms,
        wall_ms: case.wall_ms,
        memory_kib: case.memory_kib,
        measured: case.measured.clone(),
        difference: None,
        excerpts: None,
        stderr: String::new(),
        dialogue: String::new(),
    }
}
