//! Judging what the journal lacks, on several threads, and putting the class's results together.

use std::collections::{HashMap, HashSet};

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use anyhow::{Context, Result};

use super::download::HandIn;
use super::journal::Journal;
use super::out_dir::OutDir;
use super::results::{self, ClassResults, StudentResult};
use super::survey::{Survey, Surveyed, Work};
use crate::judge::{Judge, Judgement};

use crate::verdict::Verdict;

/// How far a run has come, in distinct programs.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub judged: usize,
    pub to_judge: usize,
    /// Judged by an earlier run, and unchanged.
    pub reused: usize,
}

/// Grades the surveyed students. `advance` hears of the start and of each program judged.
pub fn grade(
    survey: &Survey,
    judge: &Judge,
    out: &OutDir,
    mut advance: impl FnMut(Progress),
) -> Result<ClassResults> {
    let mut journal = Journal::open(out)?;
    let mut distinct = HashSet::new();
    let queue: Vec<(&str, &HandIn)> = (survey.programs())
        .filter(|&(fingerprint, _)| distinct.insert(fingerprint))
        .filter(|&(fingerprint, _)| journal.get(fingerprint).is_none())
        .collect();
    let mut progress = Progress {
        judged: 0,
        to_judge: queue.len(),
        reused: distinct.len() - queue.len(),
    };
    advance(progress);
    // A judge error says nothing lasting about the program, so the next run tries again.
    let mut errors: HashMap<&str, Judgement> = HashMap::new();
    judge_all(&queue, judge, |fingerprint, judgement| {
        if judgement.verdict == Verdict::JudgeError {
            errors.insert(fingerprint, judgement);
        } else {
            journal.record(fingerprint, &judgement)?;
        }
        progress.judged += 1;
        advance(progress);
        Ok(())
    })?;
    let look_up = |fingerprint: &str| {
        let error = errors.get(fingerprint).cloned();
        error.or_else(|| journal.get(fingerprint))
    };
    let students = (survey.students.iter())
        .map(|student| finished_row(student, look_up))
        .collect::<Result<Vec<_>>>()?;
    journal.compact(out, &distinct)?;
    Ok(class_results(judge, students))
}

/// Hands each judgement to `finish` on this thread, and starts no more once that fails.
fn judge_all<'a>(
    queue: &[(&'a str, &HandIn)],
    judge: &Judge,
    mut finish: impl FnMut(&'a str, Judgement) -> Result<()>,
) -> Result<()> {
    let next = AtomicUsize::new(0);
    let (sender, finished) = mpsc::sync_channel(0);
    std::thread::scope(|scope| {
        for _ in 0..judge.jobs().min(queue.len()) {
            let (sender, next) = (sender.clone(), &next);
            scope.spawn(move || {
                loop {
                    let at = next.fetch_add(1, Ordering::Relaxed);
                    let Some(&(fingerprint, hand_in)) = queue.get(at) else {
                        break;
                    };
                    // The last few programs share out the cores that would stand idle.
                    let parallel_cases = (judge.jobs() / (queue.len() - at)).max(1);
                    let judgement = judge_one(hand_in, fingerprint, judge, parallel_cases);
                    if sender.send((fingerprint, judgement)).is_err() {
                        break;
                    }
                }
            });
        }
        drop(sender);
        (finished.into_iter())
            .try_for_each(|(fingerprint, judgement)| finish(fingerprint, judgement))
    })
}

fn judge_one(hand_in: &HandIn, fingerprint: &str, judge: &Judge, parallel: usize) -> Judgement {
    let prepared = judge.prepare(hand_in.read());
    match judge.fingerprint(&prepared).digest() == fingerprint {
        true => judge.test(&prepared, parallel),
        false => judge.fault("the hand-in changed during the run; grade again"),
    }
}

fn finished_row(
    Surveyed { row, work }: &Surveyed,
    look_up: impl Fn(&str) -> Option<Judgement>,
) -> Result<StudentResult> {
    let mut row = row.clone();
    let mut judgement = match work {
        Work::Missing => return Ok(row),

        Work::Program {
            fingerprint,
            findings,
            ..
        } => look_up(fingerprint)
            .context("cannot read the journal back")?
            .after(findings),
    };
    // Thousands of these are held at once.
    judgement.cases.shrink_to_fit();
    let reasons = crate::report::findings::reasons_to_look(&judgement);
    row.needs_look.splice(..0, reasons.map(ToString::to_string));
    (row.verdict, row.score) = (judgement.verdict, judgement.score);
    row.judgement = Some(judgement);
    Ok(row)
}

fn class_results(judge: &Judge, students: Vec<StudentResult>) -> ClassResults {
    let judgements = students.iter().filter_map(|row| row.judgement.as_ref());
    let toolchains = judgements.filter_map(|it| it.language.clone().zip(it.toolchain.clone()));
    ClassResults {
        format: results::FORMAT,
        grader_version: env!("CARGO_PKG_VERSION").to_owned(),
        problem: judge.problem.name.clone(),
        title: judge.problem.title.clone(),
        seed: judge.seed(),
        limits: judge.limits(),
        isolation: judge.isolation().to_string(),
        tests_digest: judge.tests_digest().to_string(),
        toolchains: toolchains.collect(),
        groups: judge.group_names(),
        students,
    }
}
