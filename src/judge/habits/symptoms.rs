//! From how a program failed to the habits that explain it.

use super::sources::Sources;
use super::{experiments, platform, prompts, uncompiled};
use crate::finding::{BlockedAction, Finding, HabitFinding, Kind, RunFinding};
use crate::judge::attempt::{Attempt, CaseRun};
use crate::judge::judging::Judge;
use crate::problem::Case;
use crate::submission::{BuildError, Plan};
use crate::syntax::Grammar;
use crate::verdict::Verdict;

/// How many failed cases are looked into where that takes another run.
const MOST_TRIED: usize = 3;

type Failure<'a> = (&'a Case, &'a CaseRun);

pub fn after_compile_error(plan: &Plan, error: &BuildError) -> Option<Finding> {
    let (sources, output) = (
        Sources::of(plan),
        error.compiler_output().unwrap_or_default(),
    );
    let is_only_a_class = plan.sources.len() == plan.own_sources.len()
        && (output.is_empty() || output.contains("main'"));
    platform::find(&sources, output)
        .or_else(|| uncompiled::find(&sources, output))
        .or_else(|| platform::solution_class(&sources).filter(|_| is_only_a_class))
}

/// For a program that ran as `runs` and earned `score`, which is not full marks.
pub fn after_runs(
    judge: &Judge,
    attempt: &Attempt,
    plan: &Plan,
    runs: &[CaseRun],
    score: f64,
) -> Vec<Finding> {
    let mut failures: Vec<Failure> = judge.tests.cases.iter().zip(runs).collect();
    failures.retain(|(_, run)| run.result.verdict.is_failure());
    // The memory check has named the cause of these.
    failures
        .retain(|(_, run)| run.sanitizer.is_empty() || run.result.verdict == Verdict::WrongAnswer);
    // A failed sample costs nothing, and only stands in where it kept the other cases from running.
    if failures.iter().any(|(case, _)| case.points > 0.0) {
        failures.retain(|(case, _)| case.points > 0.0);
    }
    let Some(&(first_case, first_run)) = failures.first() else {
        return Vec::new();
    };
    let (sources, tried) = (
        Sources::of(plan),
        &failures[..failures.len().min(MOST_TRIED)],
    );
    let errors: String = tried
        .iter()
        .map(|(_, run)| format!("{}\n", run.result.stderr))
        .collect();
    let never_right = !runs.iter().any(|run| run.result.verdict.is_right());
    let is_silent = failures.iter().all(|(_, run)| run.output.is_empty());

    let mut found = Vec::from_iter(
        failures
            .iter()
            .find_map(|(case, run)| right_but_failed(case, run)),
    );
    let mut wrong = tried.iter().filter(|(_, run)| !run.right_output);
    if let Some((run, prompt)) = wrong.find_map(|(case, run)| {
        Some((
            run,
            prompts::find(attempt, &judge.tests, &sources, case, &run.output)?,
        ))
    }) {
        found.push(prompt);
        if found.len() == 1 && reads_past_input(run) {
            found.push(HabitFinding::ReadsPastInput.into());
        }
    }
    let is_missed = |name: &str| {
        let name = name.trim_start_matches("./");
        let given = judge.problem.working_files.for_case(first_case);
        let exists =
            plan.files.contents.contains_key(name) || given.iter().any(|(given, _)| *given == name);
        !exists && (never_right || errors.contains(name))
    };
    let named = platform::find(&sources, &errors)
        .or_else(|| platform::import_of_the_library(plan, &errors))
        .or_else(|| sources.first(|syntax| uncompiled::short_main(syntax, &errors)))
        .or_else(|| {
            failures
                .iter()
                .any(|(_, run)| was_blocked(run))
                .then(|| HabitFinding::Sandboxed.into())
        })
        .or_else(|| platform::missing_file(&sources, is_missed))
        .or_else(|| {
            platform::solution_class(&sources)
                .filter(|_| never_right && is_silent && plan.own_sources.contains(&plan.main))
        });
    found.extend(named);

    let crashed_or_hung = failures
        .iter()
        .any(|(_, run)| run.result.verdict != Verdict::WrongAnswer);
    let missing_return = || {
        sources
            .first(|syntax| {
                let function = syntax.functions_without_return().into_iter().next()?;
                Some((
                    HabitFinding::MissingReturn {
                        function: function.name,
                    },
                    function.line,
                ))
            })
            // In C that is harmless unless the value is used.
            .filter(|_| sources.are_in(Grammar::Cpp))
    };
    found.extend(crashed_or_hung.then(missing_return).flatten());
    if !found.is_empty() {
        return found;
    }
    if experiments::is_right_after_enter(attempt, &sources, first_case, first_run) {
        return vec![HabitFinding::ReadsPastInput.into()];
    }
    if experiments::is_right_when_typed(attempt, &sources, first_case, first_run) {
        return vec![HabitFinding::SeveralReaders.into()];
    }
    if let Some(score) = experiments::score_unoptimised(judge, attempt, plan, tried, score) {
        return vec![missing_return().unwrap_or(HabitFinding::RightUnoptimised { score }.into())];
    }
    Vec::from_iter(platform::silent_differences(&sources).filter(|_| never_right))
}

fn right_but_failed(case: &Case, run: &CaseRun) -> Option<Finding> {
    let habit = match run.result.verdict {
        _ if !run.right_output => return None,
        Verdict::TimeLimit if run.near_miss => HabitFinding::NearTimeLimit {
            case: case.name.clone(),
        },
        Verdict::RuntimeError if reads_past_input(run) => HabitFinding::ReadsPastInput,
        Verdict::RuntimeError | Verdict::TimeLimit => HabitFinding::FailsAfterOutput,
        _ => return None,
    };
    Some(habit.into())
}

fn reads_past_input(run: &CaseRun) -> bool {
    ["EOFError", "NoSuchElementException"]
        .iter()
        .any(|error| run.result.stderr.contains(error))
}

/// `system("pause")` and `system("cls")` are blocked too, but only a crash makes that matter.
fn was_blocked(run: &CaseRun) -> bool {
    let crashed = run.result.verdict != Verdict::WrongAnswer;
    run.result
        .findings
        .iter()
        .any(|finding| match &finding.kind {
            Kind::Run(RunFinding::Blocked { actions }) => {
                let only_processes = actions
                    .iter()
                    .all(|action| *action == BlockedAction::StartProcess);
                !only_processes
                    || (crashed && run.result.stderr.contains("Operation not permitted"))
            }
            Kind::Run(RunFinding::BlockedRead) => true,
            _ => false,
        })
}
