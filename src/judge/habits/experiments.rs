//! Running a failed program again, more as its author did.

use std::time::Duration;

use super::sources::Sources;
use crate::judge::attempt::{Attempt, CaseRun};
use crate::judge::dialogue::typist;
use crate::judge::judging::Judge;
use crate::problem::Case;
use crate::submission::Plan;
use crate::verdict::Verdict;

/// A slow algorithm is no quicker unoptimised, so a timeout is worth only a short try.
const AFTER_A_TIMEOUT: Duration = Duration::from_millis(200);

fn passes(attempt: &Attempt, case: &Case, failed: &CaseRun) -> bool {
    let mut attempt = Attempt {
        overrun: 1.0,
        keep_dialogue: false,
        ..*attempt
    };
    if failed.result.verdict == Verdict::TimeLimit {
        attempt.limits.time = attempt.limits.time.min(AFTER_A_TIMEOUT);
    }
    attempt
        .host
        .slots
        .with_one(|| attempt.run_again(case, failed))
        .result
        .score
        > failed.result.score
}

/// A reader takes all the input that it can get. At a terminal that is one line, so several
/// readers work there and not here.
pub fn is_right_when_typed(
    attempt: &Attempt,
    sources: &Sources,
    case: &Case,
    failed: &CaseRun,
) -> bool {
    const RAN_DRY: [&str; 3] = ["NoSuchElementException", "NullPointerException", "null"];
    let java_readers = sources.all().flat_map(|(_, syntax)| {
        Vec::from_iter(
            syntax
                .find(&["System", ".", "in"])
                .map(|at| syntax.tokens[at].depth),
        )
    });
    let may_have_several = match Vec::from_iter(java_readers)[..] {
        [] => {
            (sources.have(&["sync_with_stdio"]) && sources.have(&["scanf"]))
                || (sources.have(&["stdin", ".", "buffer"]) && sources.have(&["input", "("]))
                || sources.have(&["BufReader", "::", "new"])
        }
        // Deeper than a method's own braces, it may be in a loop.
        [depth] => {
            depth > 2
                || RAN_DRY
                    .iter()
                    .any(|words| failed.result.stderr.contains(words))
        }
        _ => true,
    };
    may_have_several
        && !attempt.problem.is_interactive()
        && case
            .input
            .size()
            .is_ok_and(|size| size <= typist::LONGEST_INPUT)
        && passes(
            &Attempt {
                types_input: true,
                ..*attempt
            },
            case,
            failed,
        )
}

/// A loop that waits for Enter never ends at the end of a file, and the output stays in its buffer.
pub fn is_right_after_enter(
    attempt: &Attempt,
    sources: &Sources,
    case: &Case,
    failed: &CaseRun,
) -> bool {
    const READS_A_CHARACTER: [&str; 5] = ["getchar", "getc", "fgetc", "get", "read"];
    let is_worth_trying = failed.result.verdict == Verdict::TimeLimit
        && !attempt.problem.is_interactive()
        && READS_A_CHARACTER
            .iter()
            .any(|name| sources.have(&[name, "("]))
        && case
            .input
            .size()
            .is_ok_and(|size| size <= typist::LONGEST_INPUT);
    is_worth_trying
        && case.input.bytes().is_ok_and(|input| {
            let input = [&input[..], b"\n\n\n"].concat().into();
            passes(
                attempt,
                &Case {
                    input,
                    ..case.clone()
                },
                failed,
            )
        })
}

/// The score of an unoptimised build, if that is above `score`.
pub fn score_unoptimised(
    judge: &Judge,
    attempt: &Attempt,
    plan: &Plan,
    failures: &[(&Case, &CaseRun)],
    score: f64,
) -> Option<f64> {
    let mut worth_trying = failures
        .iter()
        .filter(|(case, run)| may_be_undefined(case, run))
        .peekable();
    worth_trying.peek()?;
    let build = || {
        judge
            .builder()
            .ok()?
            .build_unoptimised(plan, &judge.problem.build_settings)
    };
    let program = judge.host.slots.with_one(build)?;
    let attempt = Attempt {
        program: &program,
        ..*attempt
    };
    worth_trying.find(|(case, run)| passes(&attempt, case, run))?;
    let runs = judge.run_cases(&attempt, 1, false);
    judge.scored(&runs).score.filter(|better| *better > score)
}

/// A wrong answer that has just the answer's numbers is a matter of layout, and no build mends it.
fn may_be_undefined(case: &Case, run: &CaseRun) -> bool {
    const LONGEST_ANSWER: u64 = 1 << 16;
    let digits = |text: &[u8]| {
        Vec::from_iter(
            text.iter()
                .copied()
                .filter(|byte| byte.is_ascii_digit() || *byte == b'-'),
        )
    };
    let is_short = case.answer.size().is_ok_and(|size| size <= LONGEST_ANSWER);
    let has_the_numbers = || {
        let wanted = case
            .answer
            .bytes()
            .map(|answer| digits(&answer))
            .unwrap_or_default();
        !wanted.is_empty() && wanted == digits(&run.output)
    };
    match run.result.verdict {
        Verdict::WrongAnswer => !(is_short && has_the_numbers()),
        verdict => verdict.is_failure(),
    }
}
