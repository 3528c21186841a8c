//! Deriving a time limit from how long a problem's known submissions take on this machine.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::{CaseResult, Judge, Options};
use crate::parallel;
use crate::problem::known::KnownSubmission;
use crate::problem::{Limits, Problem, TimeRule};
use crate::random::Seed;
use crate::submission::intake::Intake;
use crate::submission::{BuildError, Host};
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

/// The problem's limits with the time limit derived, and a sentence on how. The measurement is
/// cached, so that every run on this machine has the same limit.
pub fn derive(
    host: &Arc<Host>,
    problem: &Arc<Problem>,
    rule: TimeRule,
) -> Result<(Limits, String)> {
    let mut timed = problem.known_submissions()?;
    timed.retain(|known| !known.timed_on.is_empty());
    let tests = problem.tests(host, Seed::default())?;
    let limits_with = |time| Limits {
        time,
        ..problem.limits
    };
    let judge_with = |time| {
        let options = Options::plain(Seed::default(), limits_with(time));
        Judge::new(host.clone(), problem.clone(), tests.clone(), options)
    };
    let judge = judge_with(TimeRule::WHILE_MEASURING)?;
    let fingerprint = |known: &KnownSubmission| {
        let intake = Intake::from(known.files.clone());
        judge.fingerprint(&judge.prepare(intake)).digest()
    };
    let describe = |known: &KnownSubmission| {
        let scopes = Vec::from_iter(known.timed_on.iter().map(ToString::to_string));
        (
            known.name.clone(),
            known.entry.clone(),
            scopes,
            fingerprint(known),
        )
    };
    let key = (
        "time limit",
        rule.factor,
        rule.step,
        Vec::from_iter(timed.iter().map(describe)),
    );
    let slowest: Slowest = host.builder()?.cache.remember_test_data(&key, || {
        let (accepted, others): (Vec<_>, Vec<_>) = timed.iter().partition(|known| known.is_filed_as_accepted());
        let Some(right) = slowest_of(&judge, &accepted, false)? else {
            bail!(
                "{} states no time limit, and none of its accepted submissions runs here to derive one from. Give --time-limit SECONDS",
                problem.name
            );
        };
        let judge = judge_with(rule.limit_for(right.time) * MOST_RAISE)?;
        Ok(slowest_of(&judge, &others, true)?.into_iter().fold(right, Ord::max))
    })?;

    let time = rule.limit_for(slowest.time);
    let how = format!(
        "the time limit is {}: {} times the {} of {}, rounded up. --time-limit sets another",
        seconds(time),
        rule.factor,
        seconds(slowest.time),
        slowest.submission
    );
    Ok((limits_with(time), how))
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
