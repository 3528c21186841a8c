//! What was done to a hand-in, gathered into a few sentences however many files it concerns.

use std::collections::{BTreeMap, BTreeSet};

use super::limits::Refusal;
use crate::text;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repair {
    Unpacked,
    Unwrapped,
    Litter,
    Bulky,
    Copy,
    Renamed,
    Linked,
    /// These two may have changed the program.
    Clash,
    Lost,
}

#[derive(Default)]
pub struct Notes {
    subjects: BTreeMap<Repair, BTreeSet<String>>,
    first_loss: Option<Refusal>,
}

impl Notes {
    pub fn add(&mut self, repair: Repair, subject: impl Into<String>) {
        let subjects = self.subjects.entry(repair).or_default();
        subjects.insert(subject.into());
    }

    /// Goes on without a part that cannot be read; a broken limit stays a refusal.
    pub fn lose(&mut self, refusal: Refusal) -> Result<(), Refusal> {
        if matches!(refusal, Refusal::OverLimit(_)) {
            return Err(refusal);
        }
        self.add(Repair::Lost, refusal.to_string());
        self.first_loss.get_or_insert(refusal);
        Ok(())
    }

    /// Why no file that could be a program is left, if that is the intake's doing.
    pub fn reason_for_no_program(&mut self, no_files: bool) -> Option<Refusal> {
        let aside = [Repair::Litter, Repair::Bulky].into_iter();
        let aside = aside.filter_map(|repair| self.subjects.get(&repair));
        let aside: BTreeSet<String> = aside.flatten().cloned().collect();
        let apart = if aside.is_empty() {
            String::new()
        } else {
            format!(" apart from {}", listed(&aside))
        };
        let empty = no_files.then_some(Refusal::Empty(apart));
        self.first_loss.take().or(empty)
    }

    /// Every repair, and those of them that a person should check.
    pub fn into_sentences(self) -> (Vec<String>, Vec<String>) {
        let (mut repairs, mut doubts) = (Vec::new(), Vec::new());
        for (repair, subjects) in self.subjects {
            let opening = match repair {
                Repair::Unpacked => "Unpacked",
                Repair::Unwrapped => "Took the files out of the folder",
                Repair::Litter => "Ignored system and editor files:",
                Repair::Bulky => "Set aside for their size:",
                Repair::Copy => "Ignored as exact copies:",
                Repair::Renamed => "Gave a safe name to",
                Repair::Linked => "Replaced links by the files that they name:",
                Repair::Clash => "Different files had one name, so one is kept as",
                Repair::Lost => "Left out:",
            };
            let sentence = format!("{opening} {}.", listed(&subjects));
            if repair >= Repair::Clash {
                doubts.push(sentence.clone());
            }
            repairs.push(sentence);
        }
        (repairs, doubts)
    }
}

fn listed(subjects: &BTreeSet<String>) -> String {
    const SHOWN: usize = 6;
    let shown = subjects.iter().take(SHOWN);
    let shown = shown.map(|subject| text::visible(subject.as_bytes(), 200));
    let shown = shown.collect::<Vec<_>>().join(", ");
    match subjects.len().saturating_sub(SHOWN) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
