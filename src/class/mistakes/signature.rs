//! What is compared to tell whether two programs fail alike.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde_json::json;

use crate::finding::{BuildFinding, Category, Cause, Finding, HabitFinding, Kind, RunFinding};
use crate::judge::{CaseResult, Judgement};
use crate::verdict::Verdict;

/// The fields that say what kind of fault a finding is. The others say where and on what.
const GENERAL_FIELDS: [&str; 15] = [
    "kind",
    "change",
    "warning",
    "error",
    "meaning",
    "position",
    "character",
    "inside",
    "platform",
    "what",
    "values_right",
    "signal",
    "status",
    "failure",
    "limit",
];

/// The finding that best explains the lost marks.
pub fn main_cause(judgement: &Judgement) -> Option<&Finding> {
    let of_cases = judgement.cases.iter().flat_map(|case| &case.findings);
    let memory_errors =
        of_cases.filter(|it| matches!(it.kind, Kind::Run(RunFinding::MemoryError { .. })));
    let fails_a_test = (judgement.cases.iter()).any(|case| was_run(case) && case.lost_marks());
    let rank = |found: &Finding| match (&found.kind, found.category()) {
        (Kind::Diagnosis(diagnosis), _) => (!diagnosis.by_luck).then_some(1),
        (Kind::Habit(HabitFinding::RightUnoptimised { .. }), _) => Some(3),
        (Kind::Habit(_) | Kind::Call(_) | Kind::Check(_), Category::Doubt) => Some(0),
        (Kind::Run(RunFinding::MemoryError { .. }), _) => Some(2),
        // A penalty, as for warnings, does not explain a failed test.
        (_, Category::Failure) if !fails_a_test => Some(2),
        // A doubt about the files is the cause only if it kept the program from running.
        (_, Category::Doubt) if judgement.score.is_none() => Some(3),
        (Kind::Build(BuildFinding::NoProgram { .. } | BuildFinding::UnchangedKit), _) => Some(0),
        _ => None,
    };
    let ranked =
        (judgement.findings.iter().chain(memory_errors)).filter_map(|it| Some((rank(it)?, it)));
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, found)| found)
}

pub(super) fn of_cause(judgement: &Judgement) -> Option<String> {
    let cause = main_cause(judgement)?;
    match first_compiler_error(cause) {
        Some(error) => Some(error),
        // Two refusals with no line to compare need have nothing in common.
        None if matches!(cause.kind, Kind::Build(BuildFinding::CompileError { .. })) => None,
        None => Some(of_kind(cause)),
    }
}

/// The finding without what is the student's own, such as a line or a variable's name.
fn of_kind(finding: &Finding) -> String {
    let names_matter = match &finding.kind {
        Kind::Diagnosis(diagnosis) => matches!(
            diagnosis.cause,
            Cause::Exception { .. } | Cause::NotDefined { .. } | Cause::ReturnedNone { .. }
        ),
        Kind::Habit(habit) => !matches!(habit, HabitFinding::MissingReturn { .. }),
        _ => true,
    };
    let names = ["name", "function"].into_iter().filter(|_| names_matter);
    let fields = json!(finding.kind);
    let kept = GENERAL_FIELDS
        .into_iter()
        .chain(names)
        .map(|name| &fields[name]);
    json!(Vec::from_iter(kept)).to_string()
}

/// The compiler's first error, with `…` in place of the student's own names.
pub fn first_compiler_error(finding: &Finding) -> Option<String> {
    static QUOTED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("['‘`]([^'’`]+)['’`]").expect("a valid pattern"));
    static PLACE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(; did you mean| before | at end of input| \(detected at| \(first use| (on|at) line \d).*")
            .expect("a valid pattern")
    });
    let message = match &finding.kind {
        Kind::Diagnosis(diagnosis) => match &diagnosis.cause {
            Cause::CompilerMessage { text, .. } => text,
            _ => return None,
        },
        Kind::Build(BuildFinding::CompileError { output }) => {
            let line = output
                .lines()
                .find_map(|line| Some(&line[line.find("undefined reference")?..]));
            return line.map(str::to_owned);
        }
        _ => return None,
    };
    let message = PLACE.replace(message, "");
    let general = QUOTED.replace_all(&message, |quoted: &Captures| {
        match quoted[1].starts_with(|first: char| first.is_alphanumeric() || first == '_') {
            true => "'…'".to_owned(),
            false => format!("'{}'", &quoted[1]),
        }
    });
    Some(general.into_owned())
}

/// Equal for programs that lose marks on the same tests, and in the same way on each.
pub(super) fn of_outcomes(judgement: &Judgement) -> Option<String> {
    let failed = judgement
        .cases
        .iter()
        .filter(|case| was_run(case) && case.lost_marks());
    let outcomes = Vec::from_iter(failed.map(outcome));
    (!outcomes.is_empty()).then(|| outcomes.concat())
}

pub(super) fn was_run(case: &CaseResult) -> bool {
    case.score.is_some() && case.verdict != Verdict::CompileError
}

fn outcome(case: &CaseResult) -> String {
    let shown = match case.verdict {
        Verdict::WrongAnswer | Verdict::Partial => {
            let output = case.excerpts.as_ref().map(|it| &it.output);
            let kinds = Vec::from_iter(case.findings.iter().map(|it| &it.kind));
            json!([output, case.difference, kinds, case.measured])
        }
        // How far a program got before a crash or a limit is often chance.
        _ => case.findings.iter().map(of_kind).collect(),
    };
    json!([case.name, case.verdict, shown]).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::finding::Diagnosis;

    #[test]
    fn a_compiler_error_is_compared_without_names_and_places() {
        let general = |text: &str| {
            let cause = Cause::CompilerMessage {
                text: text.into(),
                slip: None,
            };
            first_compiler_error(&Diagnosis::from(cause).into()).unwrap()
        };
        let undeclared = "‘totl’ undeclared (first use in this function); did you mean ‘total’?";
        assert_eq!(general(undeclared), "'…' undeclared");
        assert_eq!(general("expected ';' before 'return'"), "expected ';'");
        assert_eq!(general("expected ')' before '{' token"), "expected ')'");
        assert_eq!(
            general("cannot find value `n` in this scope"),
            "cannot find value '…' in this scope"
        );
    }
}
