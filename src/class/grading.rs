//! Judging what the journal lacks, and gathering the results.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result};

use super::fingerprints::{Fingerprints, Program};
use super::journal::Journal;
use super::out_dir::OutDir;
use super::plan::{GradingPlan, PlannedPart, PlannedStudent};
use super::results::{ClassResults, PartTests};
use super::store::Store;
use super::student_result::{PartResult, StudentResult};
use crate::assignment::AssignmentJudge;
use crate::judge::{Judge, Judgement};
use crate::parallel;

/// How far a run has come, in distinct programs.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub judged: usize,
    pub to_judge: usize,
    /// Judged by an earlier run, and unchanged.
    pub reused: usize,
}

impl GradingPlan {
    fn programs(&self) -> impl Iterator<Item = &Program> {
        let parts = self.students.iter().flat_map(|planned| &planned.parts);
        parts.filter_map(|part| match part {
            PlannedPart::Found(program) => Some(&**program),
            PlannedPart::Absent(_) => None,
        })
    }

    /// `advance` hears of the start and of each program judged. The marks are not yet derived.
    pub fn grade(
        &self,
        judge: &AssignmentJudge,
        out: &OutDir,
        mut advance: impl FnMut(Progress) + Send,
    ) -> Result<ClassResults> {
        let (mut journal, jobs) = (Journal::open(out)?, judge.judges[0].jobs());
        let mut wanted = HashSet::new();
        let distinct = Vec::from_iter(self.programs().filter(|it| wanted.insert(&*it.fingerprint)));
        let journalled = parallel::map(&distinct, jobs, |it| journal.get(&it.fingerprint));
        let (mut judgements, mut queue) = (HashMap::new(), Vec::new());
        for (program, judgement) in distinct.into_iter().zip(journalled) {
            match judgement {
                Some(judgement) => drop(judgements.insert(&*program.fingerprint, judgement)),
                None => queue.push(program),
            }
        }
        let mut progress = Progress {
            judged: 0,
            to_judge: queue.len(),
            reused: judgements.len(),
        };
        advance(progress);
        let store = Store::of(out.path());
        judge_all(&queue, &judge.judges, &store, |fingerprint, judgement| {
            journal.record(fingerprint, &judgement)?;
            judgements.insert(fingerprint, judgement);
            progress.judged += 1;
            advance(progress);
            Ok(())
        })?;
        journal.compact(&wanted)?;
        // A fingerprint may be the reason that its program has no score.
        let has_score = |it: &&Program| {
            judgements
                .get(&*it.fingerprint)
                .is_some_and(|it| it.score.is_some())
        };
        Fingerprints::save(out, self.programs().filter(has_score))?;
        Ok(class_results(judge, self.results(judge, judgements)?))
    }

    fn results<'a>(
        &'a self,
        judge: &AssignmentJudge,
        mut judgements: HashMap<&'a str, Judgement>,
    ) -> Result<Vec<StudentResult>> {
        let mut owners: HashMap<&str, usize> = HashMap::new();
        for program in self.programs() {
            *owners.entry(&program.fingerprint).or_default() += 1;
        }
        // Thousands of these are held at once, so the last owner takes the original.
        let mut judgement_of = |program: &'a Program| {
            let left = owners.get_mut(&*program.fingerprint)?;
            *left -= 1;
            let mut judgement = match left {
                0 => judgements.remove(&*program.fingerprint)?,
                _ => judgements.get(&*program.fingerprint)?.clone(),
            };
            judgement.cases.shrink_to_fit();
            // Two parts with the same tests share their judgements.
            (judgement.problem).clone_from(&judge.judges[program.part].problem.name);
            Some(judgement.after(&program.findings))
        };
        let mut result_of = |planned: &'a PlannedStudent| {
            let parts = planned.parts.iter().enumerate().map(|(at, part)| {
                let (program, judgement) = match part {
                    PlannedPart::Found(program) => (Some(program), judgement_of(program)?),
                    PlannedPart::Absent(why) => (None, judge.judges[at].absent(why.clone())),
                };
                Some(PartResult {
                    name: judge.assignment.parts[at].name.clone(),
                    content_digest: program.and_then(|it| it.content_digest.clone()),
                    inputs: program.map(|it| it.inputs.clone()),
                    judgement,
                })
            });
            Some(StudentResult {
                student: planned.student.clone(),
                origin: planned.origin.clone(),
                parts: parts.collect::<Option<_>>()?,
                findings: planned.findings.clone(),
                ..StudentResult::default()
            })
        };
        let students = self.students.iter().map(&mut result_of);
        (students.collect::<Option<_>>()).context("a program was left unjudged; please report it")
    }
}

/// Hands each judgement to `finish`, one at a time, and starts no more once that fails.
fn judge_all<'a>(
    queue: &[&'a Program],
    judges: &[Judge],
    store: &Store,
    finish: impl FnMut(&'a str, Judgement) -> Result<()> + Send,
) -> Result<()> {
    let (finish, failure, jobs) = (Mutex::new(finish), OnceLock::new(), judges[0].jobs());
    parallel::map(&Vec::from_iter(0..queue.len()), jobs, |&at| {
        if failure.get().is_some() {
            return;
        }
        // The last few programs share out the cores that would stand idle.
        let parallel_cases = (jobs / (queue.len() - at)).max(1);
        let judgement = judge_stored(queue[at], &judges[queue[at].part], store, parallel_cases);
        let mut finish = finish.lock().unwrap_or_else(PoisonError::into_inner);
        if let Err(error) = finish(&queue[at].fingerprint, judgement) {
            failure.get_or_init(|| error);
        }
    });
    failure.into_inner().map_or(Ok(()), Err)
}

/// The stored copy is judged, so it is the one that the mark is for, whatever becomes of the download.
fn judge_stored(program: &Program, judge: &Judge, store: &Store, parallel: usize) -> Judgement {
    let prepared = match store.hand_in(&program.inputs.hand_in) {
        Ok(intake) => judge.prepare(intake),
        Err(error) => return judge.fault(error),
    };
    match judge.fingerprint(&prepared).digest() == program.fingerprint {
        true => judge.test(&prepared, parallel),
        false => judge.fault("the problem or the toolchain changed during the run; grade again"),
    }
}

fn class_results(judge: &AssignmentJudge, students: Vec<StudentResult>) -> ClassResults {
    let judgements = students.iter().flat_map(StudentResult::judgements);
    let toolchains = judgements.filter_map(|it| it.language.clone().zip(it.toolchain.clone()));
    let first = &judge.judges[0];
    ClassResults {
        grader_version: env!("CARGO_PKG_VERSION").to_owned(),
        problem: judge.name(),
        title: judge.title(),
        seed: first.seed(),
        isolation: first.isolation().to_string(),
        toolchains: toolchains.collect(),
        scheme: judge.assignment.scheme.clone(),
        tests: judge.judges.iter().map(PartTests::of).collect(),
        students,
        similar: Vec::new(),
    }
}
