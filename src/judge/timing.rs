//! Deriving a time limit from how long a problem's known submissions take on this machine.

use std::time::Duration;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::{CaseResult, Judge, Options};
use crate::parallel;
use crate::problem::known::KnownSubmission;
use crate::problem::{Problem, TimeRule};
use crate::random::Seed;
use crate::submission::BuildError;
use crate::submission::intake::Intake;
use crate::units::seconds;
use crate::verdict::Verdict;

/// A wrong submission that should not time out may raise the limit this many times at most. One
/// that loops for ever would otherwise cost a minute a case.
const MOST_RAISE: u32 = 4;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Slowest {
    time: Duration,
    submission: String,
}

/// The problem with its time limit set, and a sentence on how. The measurement is kept, so that
/// every run on this machine has the same limit.
pub fn derive(problem: Problem, rule: TimeRule, options: Options) -> Result<(Problem, String)> {
    let mut timed = problem.known_submissions()?;
    timed.retain(|known| !known.timed_on.is_empty());
    let options = Options {
        seed: Seed::default(),
        shrink: false,
        ..options
    };
    let tests = problem.tests(options.seed)?;
    let mut judge = Judge::new(
        problem,
        tests,
        Options {
            all: false,
            ..options
        },
    )?;
    let fingerprints = timed.iter().map(|known| {
        judge
            .fingerprint(&judge.prepare(Intake {
                files: known.files.clone(),
                findings: Vec::new(),
            }))
            .digest()
    });
    let key = ("time limit", fingerprints.collect::<Vec<_>>());
    let host = judge.problem.host.clone();
    let slowest = (host.builder()?.cache).remember(&key, || measure(&mut judge, &timed, rule))?;

    let mut problem = judge.problem;
    (problem.limits.time, problem.time_rule) = (rule.limit_for(slowest.time), None);
    let how = format!(
        "the time limit is {}: {} times the {} of {}, rounded up. --time-limit sets another",
        seconds(problem.limits.time),
        rule.factor,
        seconds(slowest.time),
        slowest.submission
    );
    Ok((problem, how))
}

fn measure(judge: &mut Judge, timed: &[KnownSubmission], rule: TimeRule) -> Result<Slowest> {
    let (accepted, others): (Vec<_>, Vec<_>) =
        timed.iter().partition(|known| known.is_filed_as_accepted());
    let Some(right) = slowest_of(judge, &accepted, false)? else {
        bail!(
            "{} states no time limit, and none of its accepted submissions runs here to derive one from. Give --time-limit SECONDS",
            judge.problem.name
        );
    };
    judge.problem.limits.time = rule.limit_for(right.time) * MOST_RAISE;
    Ok(slowest_of(judge, &others, true)?
        .into_iter()
        .fold(right, Ord::max))
}

fn slowest_of(
    judge: &Judge,
    submissions: &[&KnownSubmission],
    all: bool,
) -> Result<Option<Slowest>> {
    let times = parallel::map(submissions, judge.jobs(), |known| {
        let program = match judge.build_known(known) {
            Err(BuildError::Fault(fault)) => return Err(fault),
            Err(_) => return Ok(None),
            Ok(program) => program,
        };
        let judgement = judge.judge_cases(&program, 1, all);
        if judgement.verdict == Verdict::JudgeError {
            bail!("cannot time {}: {}", known.name, judgement.explanation());
        }
        let counts = |case: &&CaseResult| {
            !matches!(case.verdict, Verdict::TimeLimit | Verdict::Skipped)
                && known.timed_on.iter().any(|scope| scope.holds(&case.name))
        };
        let times = judgement
            .cases
            .iter()
            .filter(counts)
            .map(|case| case.cpu_ms);
        Ok(times.reduce(f64::max).map(|milliseconds| Slowest {
            time: Duration::from_secs_f64(milliseconds / 1000.0),
            submission: known.name.clone(),
        }))
    });
    let times = times.into_iter().collect::<Result<Vec<_>>>()?;
    Ok(times.into_iter().flatten().max())
}
