//! Gathering the programs of each part of a graded class, and what they are set against.

use std::cell::OnceCell;
use std::fs;
use std::path::Path;

use anyhow::Result;

use super::cache::{PartPrograms, cached};
use super::shards::ShardsPrograms;
use super::{programs, sources};
use crate::assignment::{self, AssignmentJudge, PartFiles};
use crate::class::enrolment::Enrolled;
use crate::class::out_dir::OutDir;
use crate::class::results::ClassResults;
use crate::class::store::Store;
use crate::class::student::Student;
use crate::judge::Judgement;
use crate::parallel;
use crate::similarity::{Comparison, Program};
use crate::submission::intake::Intake;
use crate::submission::{Contents, Languages, digest};
use crate::verdict::Verdict;

/// How many of a program's wrong answers are looked at.
const WRONG_ANSWERS: usize = 8;

/// What the teacher gave to set a class against.
pub struct Background<'a> {
    pub starter: Contents,
    /// Each download's path, and its students.
    pub earlier: Vec<(&'a Path, Vec<Enrolled>)>,
}

/// Reads the parts' programs, no sooner than they are needed.
pub struct Comparer<'a> {
    judge: &'a AssignmentJudge,
    store: &'a Store,
    starters: Vec<Program>,
    earlier: Vec<(&'a Path, &'a Student, Intake)>,
    /// Covers the table of languages, and the earlier downloads and how they are split into parts.
    shared_digest: String,
    earlier_by_part: OnceCell<Vec<Vec<Program>>>,
}

fn wrong_outputs(judgement: &Judgement) -> Vec<(String, String)> {
    let wrong = judgement
        .cases
        .iter()
        .filter(|case| case.verdict == Verdict::WrongAnswer);
    // Without a difference, the checker's words say what was printed.
    let outputs = (wrong.take(WRONG_ANSWERS)).map(|case| {
        (
            case.name.clone(),
            format!("{:?} {:?}", case.difference, case.findings),
        )
    });
    outputs.collect()
}

impl<'a> Comparer<'a> {
    pub fn new(
        judge: &'a AssignmentJudge,
        store: &'a Store,
        background: &'a Background,
    ) -> Result<Self> {
        let (languages, jobs) = (&judge.judges[0].host.languages, judge.judges[0].jobs());
        let starters = judge.judges.iter().map(|judge| {
            let mut files = judge
                .problem
                .starter_code(|name| sources::is_source(name, b"", languages))?;
            files.extend(background.starter.clone());
            Ok(programs::starter(&files, languages))
        });
        let hand_ins = background.earlier.iter().flat_map(|(path, class)| {
            class
                .iter()
                .filter_map(|it| Some((*path, &it.student, it.hand_in.as_ref()?)))
        });
        let earlier = parallel::map(
            &Vec::from_iter(hand_ins),
            jobs,
            |&(path, student, hand_in)| {
                let mut intake = hand_in.read();
                (intake.files.contents)
                    .retain(|name, bytes| sources::could_be_source(name, bytes, languages));
                (path, student, intake)
            },
        );
        let hand_ins = Vec::from_iter(earlier.iter().map(|(path, student, intake)| {
            (
                path.to_string_lossy(),
                &student.key,
                &student.name,
                *intake.files.digest().as_bytes(),
            )
        }));
        let manifest = (judge
            .assignment
            .folder
            .as_ref()
            .filter(|_| !earlier.is_empty()))
        .and_then(|folder| fs::read(folder.join(assignment::FILE)).ok());
        let table = Vec::from_iter(
            languages
                .all()
                .iter()
                .map(|it| (&it.extensions, &it.claims, it.grammar)),
        );
        Ok(Self {
            shared_digest: digest(&(hand_ins, manifest, table)),
            starters: starters.collect::<Result<_>>()?,
            earlier_by_part: OnceCell::new(),
            earlier,
            judge,
            store,
        })
    }

    fn languages(&self) -> &Languages {
        &self.judge.judges[0].host.languages
    }

    /// Each part's comparison.
    pub fn compare(&self, results: &ClassResults, out: &OutDir) -> Result<Vec<Comparison>> {
        let groups = programs::groups(results.students.iter().map(|row| &row.student));
        let digests = (0..self.starters.len()).map(|part| {
            let students = Vec::from_iter(results.students.iter().filter_map(|row| {
                let (student, result) = (&row.student, row.parts.get(part)?);
                let (stored, outputs) = (
                    &result.inputs.as_ref()?.hand_in,
                    wrong_outputs(&result.judgement),
                );
                let (group, unread) = (
                    groups.get(&*student.key),
                    programs::unread(student, &row.findings),
                );
                Some((&student.key, &student.name, group, stored, outputs, unread))
            }));
            digest(&(part, students, &self.starters[part], &self.shared_digest))
        });
        cached(
            out,
            digests.collect(),
            self.judge.judges[0].jobs(),
            |part| self.programs(results, part),
        )
    }

    /// Leaves in a shard's folder all that `merge` needs of it.
    pub fn save_for_merge(&self, results: &ClassResults, out: &OutDir) -> Result<()> {
        let parts = (0..self.starters.len()).map(|part| self.programs(results, part));
        ShardsPrograms(parts.collect::<Result<_>>()?).save(out)
    }

    fn programs(&self, results: &ClassResults, part: usize) -> Result<PartPrograms> {
        let (store, languages) = (self.store, self.languages());
        let groups = programs::groups(results.students.iter().map(|row| &row.student));
        let found = Vec::from_iter(results.students.iter().filter_map(|row| {
            let result = row.parts.get(part)?;
            Some((row, result.inputs.as_ref()?, &result.judgement))
        }));
        let current = parallel::map(
            &found,
            self.judge.judges[0].jobs(),
            |(row, inputs, judgement)| {
                let mut hand_in = store.hand_in(&inputs.hand_in)?;
                // What was lost before the hand-in was split may have been of any part.
                hand_in.findings.extend_from_slice(&row.findings);
                Ok(Program {
                    group: groups.get(&*row.student.key).cloned(),
                    wrong_outputs: wrong_outputs(judgement),
                    ..programs::of_student(&row.student, &hand_in, languages)
                })
            },
        );
        Ok(PartPrograms {
            starter: self.starters[part].clone(),
            earlier: self.earlier_by_part.get_or_init(|| self.split_earlier())[part].clone(),
            current: current.into_iter().collect::<Result<_>>()?,
        })
    }

    /// An earlier year's hand-ins are split into parts as this year's are.
    fn split_earlier(&self) -> Vec<Vec<Program>> {
        let (judge, languages) = (self.judge, self.languages());
        let split = parallel::map(
            &self.earlier,
            judge.judges[0].jobs(),
            |(path, student, intake)| {
                let parts = judge
                    .split(intake.clone(), &student.source, Vec::new())
                    .parts;
                Vec::from_iter(parts.into_iter().map(|files| match files {
                    PartFiles::Found(found) => {
                        let program = programs::of_student(student, &found, languages);
                        Some(programs::earlier(program, path))
                    }
                    PartFiles::Absent(_) => None,
                }))
            },
        );
        let mut by_part = vec![Vec::new(); self.starters.len()];
        for parts in split {
            by_part
                .iter_mut()
                .zip(parts)
                .for_each(|(all, one)| all.extend(one));
        }
        by_part
    }
}
