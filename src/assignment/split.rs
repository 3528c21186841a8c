//! A hand-in and the teacher's choices, into the files that each part's judge gets.

use super::entry::named_by;
use super::finding_parts::{PartFiles, PartFinder};
use super::manifest::Assignment;
use crate::finding::{Finding, IntakeFinding, Kind, PartFinding};
use crate::judge::{Judge, Judgement};
use crate::submission::intake::Intake;

/// An assignment with a judge for each part. All of them share one host.
pub struct AssignmentJudge {
    pub assignment: Assignment,
    pub judges: Vec<Judge>,
}

/// The teacher's word on what to judge for one part.
#[derive(Default)]
pub struct Choice {
    pub entry: Option<String>,
    /// In place of the part's files in the hand-in.
    pub replacement: Option<Intake>,
}

#[derive(Default)]
pub struct Split {
    pub parts: Vec<PartFiles>,
    /// What concerns the hand-in as a whole. A lone problem's are its part's.
    pub findings: Vec<Finding>,
}

impl AssignmentJudge {
    pub fn name(&self) -> String {
        (self.assignment.name()).unwrap_or_else(|| self.judges[0].problem.name.clone())
    }

    pub fn title(&self) -> String {
        match &self.assignment.folder {
            Some(_) => self.assignment.title.clone().unwrap_or_else(|| self.name()),
            None => self.judges[0].problem.title.clone(),
        }
    }

    pub fn judge_part(&self, at: usize, files: PartFiles) -> Judgement {
        match files {
            PartFiles::Found(intake) => self.judges[at].judge(intake),
            PartFiles::Absent(findings) => self.judges[at].absent(findings),
        }
    }

    /// `source` is the name of the hand-in's own file or folder. `choices` are in order of part.
    pub fn split(&self, hand_in: Intake, source: &str, choices: Vec<Choice>) -> Split {
        let is_unreadable =
            |found: &Finding| matches!(found.kind, Kind::Intake(IntakeFinding::Unreadable { .. }));
        let (mut parts, findings) = if self.assignment.folder.is_none() {
            (vec![PartFiles::Found(hand_in)], Vec::new())
        } else if hand_in.findings.iter().any(is_unreadable) {
            // No part is known to be absent, so none scores 0.
            let unread = |_| PartFiles::Found(hand_in.clone());
            (self.judges.iter().map(unread).collect(), Vec::new())
        } else {
            let entries = Vec::from_iter(choices.iter().map(|choice| match choice.replacement {
                None => choice.entry.as_deref(),
                Some(_) => None,
            }));
            let (parts, findings) = self.finder().find(&hand_in, source, &entries);
            let mut read = hand_in.findings;
            read.retain(|found| !self.finder().are_parts_not_versions(found));
            (parts, [read, findings].concat())
        };
        for (at, Choice { entry, replacement }) in choices.into_iter().enumerate() {
            if let Some(replacement) = replacement {
                parts[at] = self.replaced(at, replacement, entry.as_deref());
            }
            match (&mut parts[at], entry) {
                (PartFiles::Found(intake), Some(entry)) => {
                    intake.entry = Some(named_by(&entry, &intake.files).unwrap_or(entry));
                }
                (PartFiles::Absent(findings), Some(entry)) => {
                    findings.push(PartFinding::NoChosenFile { entry }.into());
                }
                (_, None) => {}
            }
        }
        Split { parts, findings }
    }

    fn finder(&self) -> PartFinder<'_> {
        PartFinder {
            parts: &self.assignment.parts,
            languages: &self.judges[0].host.languages,
            build_settings: self
                .judges
                .iter()
                .map(|it| &it.problem.build_settings)
                .collect(),
        }
    }

    /// A resubmission for one part may be that part alone, under any name, or the whole lab again.
    fn replaced(&self, at: usize, replacement: Intake, entry: Option<&str>) -> PartFiles {
        if self.assignment.folder.is_none() {
            return PartFiles::Found(replacement);
        }
        let mut entries = vec![None; self.judges.len()];
        entries[at] = entry;
        let (mut parts, _) = self.finder().find(&replacement, "", &entries);
        let own = parts.swap_remove(at);
        match (
            own,
            parts.iter().any(|it| matches!(it, PartFiles::Found(_))),
        ) {
            (_, false) => PartFiles::Found(replacement),
            (PartFiles::Absent(mut findings), true) => {
                findings.push(PartFinding::ReplacementIsOtherParts.into());
                PartFiles::Absent(findings)
            }
            (found, true) => found,
        }
    }
}
