//! Rerunning a failed program on smaller inputs, to find a counterexample. It never changes a mark.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::attempt::{Attempt, CaseRun};
use crate::problem::roles::{Shrinker, Trial};
use crate::problem::{Case, Task, TestSet};
use crate::text;
use crate::verdict::{Counterexample, Verdict};

/// How long a search for a smaller input may go on.
pub struct SearchLimits {
    pub most_runs: usize,
    pub time: Duration,
}

const FOR_AN_EXAMPLE: SearchLimits = SearchLimits {
    most_runs: 400,
    time: Duration::from_millis(1500),
};
/// A program that is slow to start still gets this many runs, within `LONGEST`.
const FEWEST_RUNS: usize = 40;
const LONGEST: Duration = Duration::from_secs(6);
const TIME_PER_RUN: Duration = Duration::from_secs(1);

/// A longer input teaches nothing.
const LONGEST_INPUT: usize = 2000;
const LINES_SHOWN: usize = 20;

/// The example for a judgement whose cases went as `runs`.
pub fn first_counterexample(
    attempt: &Attempt,
    tests: &TestSet,
    runs: &[CaseRun],
    shrink: bool,
) -> Option<Counterexample> {
    let first = |wanted: &dyn Fn(&CaseRun) -> bool| {
        tests.cases.iter().zip(runs).find(|(_, run)| wanted(run))
    };
    let may_shrink = shrink && attempt.problem.programs.shrinker.is_some();
    let secrets = LazyCell::new(|| secret_inputs(tests));
    // The search passes over secret inputs, so that it ends on one that the student may see.
    let may_show = |input: &[u8]| input.len() > LONGEST_INPUT || !secrets.contains(&words(input));
    let smaller = |case, run| {
        attempt
            .host
            .slots
            .with_one(|| smaller_failure(attempt, case, run, &may_show))
    };
    if attempt.problem.is_interactive() {
        let (case, run) =
            first(&|run| run.result.verdict != Verdict::Accepted && run.counterexample.is_some())?;
        // Students may not see a secret case's example, so one is sought in a case of their own.
        let is_hidden = !case.public && tests.cases.iter().any(|case| case.public);
        let shown = (may_shrink && is_hidden)
            .then(|| smaller(case, run)?.1.counterexample)
            .flatten();
        let shown = shown.map(|example| Counterexample {
            secret: false,
            ..example
        });
        return shown.or(run.counterexample.clone());
    }
    let first_with = |verdict| {
        let mut all = tests.cases.iter().zip(runs).filter(|_| may_shrink);
        all.find(|(case, run)| run.result.verdict == verdict && has_variants(case))
    };
    let (case, run) =
        first_with(Verdict::WrongAnswer).or_else(|| first_with(Verdict::RuntimeError))?;
    match smaller(case, run) {
        Some((smaller, its_run)) => counterexample(attempt, case, &smaller, &its_run),
        None => counterexample(attempt, case, case, run),
    }
}

/// Whether the reference's output is all that another input needs to make a case like this one.
fn has_variants(case: &Case) -> bool {
    let expected = &case.expected;
    case.task == Task::Program
        && expected.exit == 0
        && expected.writes.is_empty()
        && !expected.any_stdout
}

/// The words of each input that only secret cases have, and that is short enough to be an example.
fn secret_inputs(tests: &TestSet) -> HashSet<Vec<u8>> {
    let is_short = |case: &&Case| {
        case.input
            .size()
            .is_ok_and(|size| size <= 2 * LONGEST_INPUT as u64)
    };
    let inputs = |public: bool| -> HashSet<_> {
        let cases = tests
            .cases
            .iter()
            .filter(is_short)
            .filter(|case| case.public == public);
        cases
            .filter_map(|case| Some(words(&case.input.bytes().ok()?)))
            .collect()
    };
    &inputs(false) - &inputs(true)
}

fn words(input: &[u8]) -> Vec<u8> {
    let words = input
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty());
    Vec::from_iter(words).join(&b' ')
}

/// Whether smaller inputs can be expected to show the same fault.
pub fn is_shrinkable(verdict: Verdict) -> bool {
    matches!(
        verdict,
        Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::Partial
    )
}

/// The smallest case found on which the program fails as it did on `case`, if it is another.
pub fn smaller_failure(
    attempt: &Attempt,
    case: &Case,
    failed: &CaseRun,
    may_show: &dyn Fn(&[u8]) -> bool,
) -> Option<(Case, CaseRun)> {
    let (problem, host) = (attempt.problem, attempt.host);
    let shrinker = (problem.programs.shrinker.as_deref()).filter(|_| has_variants(case))?;
    // A shrinker knows only its own rules, and the problem may have further validators.
    let has_further_rules = problem.programs.validators.len() > 1;
    let quick = for_trials(attempt);
    let try_input = |input: &[u8]| {
        // Under the same name, so that a referee makes the same draw.
        let is_valid = || {
            problem.is_valid(
                host,
                &Case {
                    input: input.to_vec().into(),
                    ..case.clone()
                },
            )
        };
        if !may_show(input) || (has_further_rules && !is_valid()) {
            return None;
        }
        let case = problem.variant_of(host, case, input.to_vec().into()).ok()?;
        let case = problem.as_one_of(quick.tests, case).ok()?;
        let run = quick.run(&case);
        (run.result.verdict == failed.result.verdict).then_some((case, run))
    };
    let fails = |input: &[u8]| Some(try_input(input)?.1.output);
    // Once more, so that what is shown is a failure that repeats.
    try_input(&smaller_input(
        shrinker,
        case,
        &failed.output,
        &FOR_AN_EXAMPLE,
        fails,
    )?)
}

/// `attempt`, for the many runs that shrinking takes.
pub fn for_trials<'a>(attempt: &Attempt<'a>) -> Attempt<'a> {
    let mut quick = Attempt {
        overrun: 1.0,
        keep_dialogue: false,
        ..*attempt
    };
    quick.limits.time = quick.limits.time.min(TIME_PER_RUN);
    quick
}

/// The smallest other input found for which `fails` gives an output, as it gave `output` for `case`.
pub fn smaller_input(
    shrinker: &dyn Shrinker,
    case: &Case,
    output: &[u8],
    limits: &SearchLimits,
    mut fails: impl FnMut(&[u8]) -> Option<Vec<u8>>,
) -> Option<Vec<u8>> {
    let (original, started, mut runs) = (case.input.bytes().ok()?, Instant::now(), 0);
    let smallest = shrinker.shrink(&original, output, &mut |input| {
        runs += 1;
        let time = match runs {
            ..=FEWEST_RUNS => limits.time.max(LONGEST),
            _ => limits.time,
        };
        if runs > limits.most_runs || started.elapsed() > time {
            return Trial::Stop;
        }
        fails(input).map_or(Trial::Passed, Trial::Failed)
    });
    (smallest != *original).then_some(smallest)
}

/// `origin` is the case that `case` was shrunk from, or itself.
pub fn counterexample(
    attempt: &Attempt,
    origin: &Case,
    case: &Case,
    run: &CaseRun,
) -> Option<Counterexample> {
    if run.counterexample.is_some() {
        return run.counterexample.clone();
    }
    let input = case
        .input
        .bytes()
        .ok()
        .filter(|input| input.len() <= LONGEST_INPUT)?;
    let is_line_end = |byte: &u8| *byte == b'\n';
    let longest_line = input.split(is_line_end).max_by_key(|line| line.len());
    let shrinker = attempt.problem.programs.shrinker.as_ref();
    let telling = shrinker.map_or(0, |shrinker| shrinker.shortest_telling_line());
    let original = origin.input.bytes().ok()?;
    let is_copied = original == input
        || (original.split(is_line_end))
            .any(|line| Some(line) == longest_line && line.len() >= telling);
    let why_right = shrinker
        .map(|shrinker| shrinker.explain(&input))
        .unwrap_or_default();
    let plain_from_output = run.result.verdict == Verdict::WrongAnswer
        && !why_right.is_empty()
        && !attempt.problem.is_interactive();
    let why_wrong = if plain_from_output {
        String::new()
    } else {
        run.result.explanation()
    };
    Some(Counterexample {
        input: text::decode(&input).into_owned(),
        expected: first_lines(&case.answer.bytes().ok()?),
        got: first_lines(&run.output),
        explanation: format!("{why_wrong}\n{why_right}").trim().to_owned(),
        secret: is_copied && !origin.public,
    })
}

fn first_lines(bytes: &[u8]) -> String {
    let mut lines = bytes.split_inclusive(|byte| *byte == b'\n');
    let shown: String = lines
        .by_ref()
        .take(LINES_SHOWN)
        .map(|line| text::visible(line.trim_ascii_end(), 200) + "\n")
        .collect();
    if lines.next().is_some() {
        shown + "…\n"
    } else {
        shown
    }
}
