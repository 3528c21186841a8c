//! What was done to a hand-in, gathered into a few findings however many files it concerns.

use std::collections::{BTreeMap, BTreeSet};

use super::limits::Refusal;
use crate::finding::{Finding, IntakeFinding};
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

    pub fn into_findings(self) -> Vec<Finding> {
        let finding = |(repair, subjects): (Repair, BTreeSet<String>)| {
            let names = Vec::from_iter(subjects);
            match repair {
                Repair::Unpacked => IntakeFinding::Unpacked { names },
                Repair::Unwrapped => IntakeFinding::Unwrapped { names },
                Repair::Litter => IntakeFinding::SystemFiles { names },
                Repair::Bulky => IntakeFinding::TooBulky { names },
                Repair::Copy => IntakeFinding::ExactCopies { names },
                Repair::Renamed => IntakeFinding::UnsafeNames { names },
                Repair::Linked => IntakeFinding::LinksReplaced { names },
                Repair::Clash => IntakeFinding::NameClash { names },
                Repair::Lost => IntakeFinding::LeftOut { errors: names },
            }
        };
        self.subjects
            .into_iter()
            .map(finding)
            .map(Finding::from)
            .collect()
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
