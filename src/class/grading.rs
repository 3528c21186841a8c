//! Finding out what there is to judge, judging what the journal lacks, and gathering the results.

use std::collections::{HashMap, HashSet};
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result};

use super::basis::Inputs;
use super::enrolment::Enrolled;
use super::journal::Journal;
use super::out_dir::OutDir;
use super::results::{self, ClassResults, StudentResult};
use super::shard::Shard;
use super::store::{Store, StoredSetup};
use super::student::Student;
use crate::finding::Finding;
use crate::judge::{Judge, Judgement};
use crate::parallel;
use crate::submission::{self, Files, intake};

/// How far a run has come, in distinct programs.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub judged: usize,
    pub to_judge: usize,
    /// Judged by an earlier run, and unchanged.
    pub reused: usize,
}

pub struct GradingPlan {
    /// The students of this shard, or all.
    students: Vec<(Student, Option<Program>)>,
    /// Covers every student and their files, also those of other shards.
    pub class_digest: String,
    pub class_size: usize,
}

/// A hand-in that has been stored and fingerprinted. Its files are not held in memory.
struct Program {
    fingerprint: String,
    inputs: Inputs,
    content_digest: Option<String>,
    /// Kept apart from the judgement, which students with the same fingerprint share.
    findings: Vec<Finding>,
}

impl GradingPlan {
    pub fn new(
        class: Vec<Enrolled>,
        shard: Option<Shard>,
        judge: &Judge,
        store: &Store,
        setup: &StoredSetup,
    ) -> Result<Self> {
        let is_ours = |student: &Student| shard.is_none_or(|shard| shard.holds(&student.key));
        let read = |Enrolled { student, hand_in }: &Enrolled| -> Result<_> {
            let Some(intake) = hand_in.as_ref().map(|hand_in| hand_in.read()) else {
                return Ok((String::new(), None));
            };
            let files = intake.files.digest().to_string();
            if !is_ours(student) {
                return Ok((files, None));
            }
            let (stored, content_digest) =
                (store.put_hand_in(&intake)?, content_digest(&intake.files));
            let prepared = judge.prepare(intake);
            let fingerprint = judge.fingerprint(&prepared);
            let program = Program {
                fingerprint: fingerprint.digest(),
                inputs: Inputs::new(stored, &files, setup, &fingerprint),
                content_digest,
                findings: prepared.findings,
            };
            Ok((files, Some(program)))
        };
        let read = parallel::map(&class, judge.jobs(), read);
        let (mut students, mut digests, class_size) = (Vec::new(), Vec::new(), class.len());
        for (Enrolled { student, .. }, read) in class.into_iter().zip(read) {
            let (files, program) = read?;
            digests.push(submission::digest(&(
                serde_json::to_string(&student)?,
                files,
            )));
            if is_ours(&student) {
                students.push((student, program));
            }
        }
        Ok(Self {
            students,
            class_digest: submission::digest(&digests),
            class_size,
        })
    }

    /// `advance` hears of the start and of each program judged.
    pub fn grade(
        &self,
        judge: &Judge,
        out: &OutDir,
        mut advance: impl FnMut(Progress) + Send,
    ) -> Result<ClassResults> {
        let mut journal = Journal::open(out)?;
        let mut distinct = HashSet::new();
        let queue: Vec<&Program> = (self.students.iter().flat_map(|(_, program)| program))
            .filter(|program| distinct.insert(&*program.fingerprint))
            .filter(|program| journal.get(&program.fingerprint).is_none())
            .collect();
        let mut progress = Progress {
            judged: 0,
            to_judge: queue.len(),
            reused: distinct.len() - queue.len(),
        };
        advance(progress);
        let mut unjournalled: HashMap<&str, Judgement> = HashMap::new();
        judge_all(
            &queue,
            judge,
            &Store::of(out.path()),
            |fingerprint, judgement| {
                if !journal.record(fingerprint, &judgement)? {
                    unjournalled.insert(fingerprint, judgement);
                }
                progress.judged += 1;
                advance(progress);
                Ok(())
            },
        )?;
        let judgement_of = |program: &Program| -> Result<Judgement> {
            let shared = (unjournalled.get(&*program.fingerprint).cloned())
                .or_else(|| journal.get(&program.fingerprint));
            let mut judgement = shared.context("cannot read the journal back")?;
            // Thousands of these are held at once.
            judgement.cases.shrink_to_fit();
            Ok(judgement.after(&program.findings))
        };
        let students = self.students.iter().map(|(student, program)| {
            let program = program.as_ref();
            Ok(StudentResult {
                student: student.clone(),
                content_digest: program.and_then(|program| program.content_digest.clone()),
                inputs: program.map(|program| program.inputs.clone()),
                judgement: program.map(judgement_of).transpose()?,
            })
        });
        let students = students.collect::<Result<_>>()?;
        journal.compact(&distinct)?;
        Ok(class_results(judge, students))
    }
}

/// Hands each judgement to `finish`, one at a time, and starts no more once that fails.
fn judge_all<'a>(
    queue: &[&'a Program],
    judge: &Judge,
    store: &Store,
    finish: impl FnMut(&'a str, Judgement) -> Result<()> + Send,
) -> Result<()> {
    let (finish, failure) = (Mutex::new(finish), OnceLock::new());
    parallel::map(&Vec::from_iter(0..queue.len()), judge.jobs(), |&at| {
        if failure.get().is_some() {
            return;
        }
        // The last few programs share out the cores that would stand idle.
        let parallel_cases = (judge.jobs() / (queue.len() - at)).max(1);
        let judgement = judge_stored(queue[at], judge, store, parallel_cases);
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

/// A digest of the program's bytes, whatever its files are called and whatever report lies beside.
fn content_digest(files: &Files) -> Option<String> {
    let program = (files.contents.iter())
        .filter(|(name, bytes)| !intake::is_document(name) && !bytes.is_empty());
    let mut hashes: Vec<[u8; 32]> = program
        .map(|(_, bytes)| blake3::hash(bytes).into())
        .collect();
    hashes.sort_unstable();
    (!hashes.is_empty()).then(|| blake3::hash(hashes.as_flattened()).to_string())
}
