//! A judgement's figures, gathered and worded once for all reports.

use std::collections::HashMap;

use crate::class::{Mark, StudentResult};
use crate::judge::{CaseResult, Excerpts, GroupResult, Judgement, LimitsInForce};
use crate::marks;
use crate::measure::{Measure, Measured, Quantity};
use crate::units::ByteSize;
use crate::verdict::Verdict;

/// Whether the program was run at all.
pub fn ran_tests(judgement: &Judgement) -> bool {
    let ran = |case: &CaseResult| case.verdict != Verdict::Skipped;
    judgement.verdict != Verdict::CompileError && judgement.cases.iter().any(ran)
}

/// Each group with its cases, in order.
pub fn by_group(judgement: &Judgement) -> Vec<(&GroupResult, Vec<&CaseResult>)> {
    let mut cases: HashMap<&str, Vec<&CaseResult>> = HashMap::new();
    for case in &judgement.cases {
        cases.entry(&case.group).or_default().push(case);
    }
    let groups = judgement.groups.iter();
    groups
        .map(|group| (group, cases.remove(group.name.as_str()).unwrap_or_default()))
        .collect()
}

/// The game that alone decided a group's mark. Sums over the group could contradict that mark.
pub fn worst_game<'a>(group: &GroupResult, cases: &[&'a CaseResult]) -> Option<&'a CaseResult> {
    let scored = cases.iter().filter_map(|case| Some((*case, case.score?)));
    let (worst, score) = scored.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    let decided = score < 1.0 && (group.score? - score).abs() < 1e-9;
    (decided && cases.len() > 1 && !worst.measured.is_empty()).then_some(worst)
}

/// The cases in the order in which to explain them: those whose data students see, and then the worst.
pub fn by_importance(judgement: &Judgement) -> Vec<&CaseResult> {
    let mut cases = Vec::from_iter(&judgement.cases);
    let score = |case: &CaseResult| case.score.unwrap_or(0.0);
    cases.sort_by(|a, b| b.public.cmp(&a.public).then(score(a).total_cmp(&score(b))));
    cases
}

/// A failed case's data, each part with its label.
pub fn labelled(excerpts: &Excerpts) -> Vec<(String, &str)> {
    let from = match excerpts.lines_skipped {
        0 => String::new(),
        skipped => format!(", from line {}", skipped + 1),
    };
    let expected = if excerpts.has_other_answers {
        "The judge's answer"
    } else {
        "Expected output"
    };
    let outputs = [
        (expected, &excerpts.expected),
        ("The program's output", &excerpts.output),
    ];
    let outputs = outputs
        .into_iter()
        .filter_map(|(label, text)| Some((format!("{label}{from}"), text.as_deref()?)));
    let input = excerpts
        .input
        .as_deref()
        .map(|input| ("Input".to_owned(), input));
    input.into_iter().chain(outputs).collect()
}

/// The verdict and the score from 0 to 100 in each of a lone problem's `groups`, as judged.
pub fn group_scores(student: &StudentResult, groups: &[String]) -> Vec<(Verdict, Option<f64>)> {
    let judgement = student.judgements().next();
    let judged = judgement.iter().flat_map(|judged| &judged.groups);
    let judged: HashMap<&str, _> = judged.map(|group| (&*group.name, group)).collect();
    let mark = judgement.map_or(
        Mark {
            verdict: Verdict::Missing,
            score: None,
        },
        Mark::of,
    );
    let score_in = |name: &String| match (judged.get(&**name), mark.score) {
        (_, None) => (mark.verdict, None),
        _ if mark.verdict == Verdict::CompileError => (mark.verdict, Some(0.0)),
        (Some(group), _) => (group.verdict, group.score.map(|score| score * 100.0)),
        (None, _) => (Verdict::Skipped, None),
    };
    groups.iter().map(score_in).collect()
}

/// The most time and memory that any of some cases took, and the sums of their measures.
pub struct Usage {
    pub cpu_ms: f64,
    pub memory_kib: u64,
    pub measured: Measured,
}

impl Usage {
    /// `None` if none of `cases` ran.
    pub fn of(cases: &[&CaseResult]) -> Option<Self> {
        let ran = || cases.iter().filter(|case| case.verdict != Verdict::Skipped);
        let mut measured = Measured::new();
        for (name, &value) in ran().flat_map(|case| &case.measured) {
            let sum = measured.get(name).map_or(value, |&sum| sum + value);
            measured.insert(name.clone(), sum);
        }
        Some(Self {
            cpu_ms: ran().map(|case| case.cpu_ms).reduce(f64::max)?,
            memory_kib: ran().map(|case| case.memory_kib).max()?,
            measured,
        })
    }

    /// A group's, with the measures of its [`worst_game`] if it has one.
    pub fn of_group(group: &GroupResult, cases: &[&CaseResult]) -> Option<Self> {
        let mut usage = Self::of(cases)?;
        if let Some(game) = worst_game(group, cases) {
            usage.measured.clone_from(&game.measured);
        }
        Some(usage)
    }

    pub fn time(&self) -> String {
        match self.cpu_ms {
            ..0.95 => "<1 ms".into(),
            ..999.5 => format!("{:.0} ms", self.cpu_ms),
            _ => format!("{:.2} s", self.cpu_ms / 1000.0),
        }
    }

    /// A cell for each of `measures`.
    pub fn quantities(&self, measures: &[Measure]) -> Vec<String> {
        let cell = |measure: &Measure| self.measured.get(&measure.name).copied().map(quantity);
        measures
            .iter()
            .map(cell)
            .map(Option::unwrap_or_default)
            .collect()
    }

    pub fn memory(&self) -> String {
        ByteSize::kib(self.memory_kib).to_string()
    }
}

/// Any amount can cost marks, so a little is never shown as none.
pub fn quantity(value: Quantity) -> String {
    match value {
        Quantity::Count(count) => count.to_string(),
        Quantity::Amount(..=0.0) => "0".into(),
        Quantity::Amount(..0.05) => "<0.1".into(),
        Quantity::Amount(amount) => format!("{amount:.1}"),
    }
}

/// A measure's name as a column's title.
pub fn title(measure: &Measure) -> String {
    let (first, rest) = measure.name.split_at_checked(1).unwrap_or_default();
    first.to_uppercase() + rest
}

/// What the measures mean, a line each.
pub fn legend(measures: &[Measure]) -> String {
    let explained = measures.iter().filter(|measure| !measure.about.is_empty());
    explained
        .map(|measure| format!("{}: {}\n", title(measure), measure.about))
        .collect()
}

/// What a group earned and what it is worth, when the whole problem is worth `points`.
pub fn group_marks(group: &GroupResult, points: f64) -> (Option<f64>, f64) {
    let worth = (group.weight * points).round() / 100.0;
    let earned = group.score.map(|score| marks::scaled(score * 100.0, worth));
    (earned, worth)
}

/// A group's name, with its [`worst_game`].
pub fn group_title(group: &GroupResult, cases: &[&CaseResult]) -> String {
    match worst_game(group, cases) {
        Some(game) => format!("{} (worst: {})", group.name, game.name),
        None => group.name.clone(),
    }
}

/// "7.5 / 10", or nothing for a group that does not count.
pub fn group_marks_in_words(group: &GroupResult) -> String {
    match group_marks(group, 100.0) {
        _ if group.weight == 0.0 => String::new(),
        (Some(earned), worth) => format!("{earned} / {worth}"),
        (None, worth) => format!("? / {worth}"),
    }
}

pub fn limits(limits: &LimitsInForce) -> String {
    format!(
        "{} s of CPU time, {} MB of memory and {} MB of output for each test",
        limits.time_seconds, limits.memory_mb, limits.output_mb
    )
}

/// What a verdict means, for someone who has never met an online judge.
pub fn meaning(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "The program's answer was right.",
        Verdict::Partial => "The answer was right, but not good enough for full marks.",
        Verdict::WrongAnswer => "The program's answer was not right.",
        Verdict::TimeLimit => "The program did not finish in time.",
        Verdict::MemoryLimit => "The program used too much memory.",
        Verdict::OutputLimit => "The program printed too much.",
        Verdict::RuntimeError => "The program crashed, or ended with an error.",
        Verdict::CompileError => "The program did not compile, so no test was run.",
        Verdict::JudgeError => "The grader could not judge this, so it has no score yet.",
        Verdict::Skipped => "This test was not run: it could no longer change the score.",
        Verdict::Missing => "Nothing was handed in.",
    }
}

/// The first `most` names, and how many more there are.
pub fn some_of(names: &[impl AsRef<str>], most: usize) -> String {
    let shown: Vec<&str> = names.iter().take(most).map(AsRef::as_ref).collect();
    // A comma would cut "Alpha, Student" in two.
    let has_comma = shown.iter().any(|name| name.contains(','));
    let shown = shown.join(if has_comma { "; " } else { ", " });
    match names.len().saturating_sub(most) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// Each line of a case's diff, after the class that labels it. A sign would make `-1` look like a number.
pub fn diff_lines(case: &CaseResult) -> Vec<(&'static str, &str)> {
    let lines = case.difference.iter().flat_map(|found| found.diff.lines());
    let labelled = lines.map(|line| match line.split_at_checked(1) {
        Some(("-", rest)) => ("expected", rest),
        Some(("+", rest)) => ("got", rest),
        _ => ("same", line.strip_prefix(' ').unwrap_or(line)),
    });
    labelled.collect()
}

/// The notes under a judgement's table of groups, a line each.
pub fn legend_of(judgement: &Judgement) -> String {
    let mut notes = legend(&judgement.measures);
    let unmarked = judgement.groups.iter().filter(|group| group.weight == 0.0);
    let unmarked = Vec::from_iter(unmarked.map(|group| &group.name));
    if !unmarked.is_empty() {
        notes += &format!("These tests give no marks: {}.\n", some_of(&unmarked, 6));
    }
    if by_group(judgement)
        .iter()
        .any(|(group, cases)| worst_game(group, cases).is_some())
    {
        notes += "Where a group's mark is that of its worst game, the figures are that game's.\n";
    }
    if judgement
        .cases
        .iter()
        .any(|case| case.verdict == Verdict::Skipped)
    {
        notes += "Some tests were skipped: after another test failed, they could not change the score.\n";
    }
    notes
}
