//! Reading and storing every hand-in, and finding out what there is to judge.

use anyhow::Result;

use super::basis::{Inputs, short};
use super::decisions::Decisions;
use super::enrolment::Enrolled;
use super::fingerprints::{Fingerprints, Program};
use super::shard::Shard;
use super::store::{Store, StoredSetup};
use super::student::Student;
use super::student_result::{Downloaded, Origin};
use crate::assignment::{AssignmentJudge, Choice, PartFiles, Split};
use crate::finding::{Finding, PartFinding};
use crate::parallel;
use crate::submission::{self, intake::Intake};

pub struct GradingPlan {
    /// The students of this shard, or all.
    pub(super) students: Vec<PlannedStudent>,
    /// Covers every student and their files, also those of other shards.
    pub class_digest: String,
    pub class_size: usize,
}

pub(super) struct PlannedStudent {
    pub student: Student,
    pub origin: Origin,
    /// Empty without a hand-in.
    pub parts: Vec<PlannedPart>,
    pub findings: Vec<Finding>,
}

pub(super) enum PlannedPart {
    Found(Box<Program>),
    Absent(Vec<Finding>),
}

/// What a plan is made with.
pub struct Planner<'a> {
    pub judge: &'a AssignmentJudge,
    pub decisions: &'a Decisions,
    pub store: &'a Store,
    pub earlier: Fingerprints,
    /// One for each part.
    pub setups: &'a [StoredSetup],
    pub shard: Option<Shard>,
}

impl Planner<'_> {
    pub fn plan(&self, class: &[Enrolled]) -> Result<GradingPlan> {
        let jobs = self.judge.judges[0].jobs();
        let planned = parallel::map(class, jobs, |enrolled| self.student(enrolled));
        let (digests, students): (Vec<_>, Vec<_>) = planned.into_iter().collect::<Result<_>>()?;
        Ok(GradingPlan {
            students: students.into_iter().flatten().collect(),
            class_digest: submission::digest(&digests),
            class_size: class.len(),
        })
    }

    /// A digest of the student and their files, and their plan unless they are another shard's.
    fn student(&self, enrolled: &Enrolled) -> Result<(String, Option<PlannedStudent>)> {
        let (student, scheme) = (&enrolled.student, &self.judge.assignment.scheme);
        let download = enrolled.hand_in.as_ref().map(|hand_in| hand_in.read());
        let files = download.as_ref().map(|it| it.files.digest().to_string());
        let choices = self.decisions.choices(student, scheme);
        let mut origin = Origin {
            download: None,
            choices: self.decisions.choices_digest(student, scheme),
            replacements: choices.replacements_digest(),
        };
        let described = serde_json::to_string(&(student, &origin))?;
        let digest = submission::digest(&(described, &files));
        if self.shard.is_some_and(|shard| !shard.holds(&student.key)) {
            return Ok((digest, None));
        }
        if let Some((download, files)) = download.as_ref().zip(files) {
            let (stored, files) = (self.store.put_hand_in(download)?, short(&files));
            origin.download = Some(Downloaded { stored, files });
        }
        let Split { parts, findings } = match (choices.replacement, download) {
            (Some(replacement), download) => {
                self.split_replacement(replacement, download, student, choices.parts)
            }
            (None, None) if origin.replacements.is_empty() => Split::default(),
            (None, download) => {
                (self.judge).split(download.unwrap_or_default(), &student.source, choices.parts)
            }
        };
        let parts = parts
            .into_iter()
            .enumerate()
            .map(|(at, files)| match files {
                PartFiles::Found(intake) => {
                    Ok(PlannedPart::Found(self.program(at, intake)?.into()))
                }
                PartFiles::Absent(findings) => Ok(PlannedPart::Absent(findings)),
            });
        let planned = PlannedStudent {
            student: student.clone(),
            origin,
            parts: parts.collect::<Result<_>>()?,
            findings,
        };
        Ok((digest, Some(planned)))
    }

    /// A resubmission of one exercise, given for the whole, would cost the others unnoticed.
    fn split_replacement(
        &self,
        replacement: Intake,
        download: Option<Intake>,
        student: &Student,
        choices: Vec<Choice>,
    ) -> Split {
        let mut split = self.judge.split(replacement, "", choices);
        let earlier = download.map(|it| self.judge.split(it, &student.source, Vec::new()).parts);
        let both = earlier.iter().flatten().zip(&split.parts);
        let lost = (both.zip(&self.judge.assignment.parts))
            .filter(|(both, _)| matches!(both, (PartFiles::Found(_), PartFiles::Absent(_))));
        let parts = Vec::from_iter(lost.map(|(_, part)| part.name.clone()));
        if !parts.is_empty() {
            (split.findings).push(PartFinding::ReplacementLacksParts { parts }.into());
        }
        split
    }

    fn program(&self, part: usize, intake: Intake) -> Result<Program> {
        let (judge, setup) = (&self.judge.judges[part], &self.setups[part]);
        let stored = self.store.put_hand_in(&intake)?;
        Ok(self.earlier.get_or(part, &setup.name, &stored, || {
            let (files, content_digest) = (intake.files.digest(), intake.files.content_digest());
            let prepared = judge.prepare(intake);
            let fingerprint = judge.fingerprint(&prepared);
            Program {
                part,
                fingerprint: fingerprint.digest(),
                inputs: Inputs::new(stored.clone(), &files.to_string(), setup, &fingerprint),
                content_digest,
                findings: prepared.findings,
            }
        }))
    }
}
