//! The hand-ins of a folder's last run, kept so that a smaller download does not lose them.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::download::HandIn;
use super::enrolment::Enrolled;
use super::out_dir::OutDir;
use super::results::ClassResults;
use super::sites;
use super::store::Store;
use super::stored::StateFile;
use super::student::CourseSite;
use super::student_result::Downloaded;
use crate::finding::StudentFinding;
use crate::time::Time;

const FILE: StateFile = StateFile::new("hand-ins.json", 1);

#[derive(Serialize, Deserialize)]
struct Record<H> {
    hand_ins: Vec<(H, Downloaded, Option<Time>)>,
}

/// Each with its time, which for Moodle came from the worksheet.
pub struct EarlierHandIns(Vec<(HandIn, Downloaded, Option<Time>)>);

/// What stays the same from one download to the next. A site's id outlasts a change of name.
fn owner(hand_in: &HandIn) -> (CourseSite, &str, &str) {
    let identity = &hand_in.identity;
    match &*identity.id {
        "" => (identity.site, "", &identity.name),
        id => (identity.site, id, ""),
    }
}

/// Where the login stands in the hand-in's name, if nothing but that name gave it.
fn login_in(
    HandIn {
        identity, source, ..
    }: &HandIn,
) -> Option<Range<usize>> {
    let login = &identity.name;
    let start = match sites::site(identity.site) {
        Some(site) => site.login_start(identity, source)?,
        None => source.strip_suffix(login)?.len(),
    };
    Some(start..start + login.len())
}

impl EarlierHandIns {
    /// `None` if no run of this version's `grade` has finished in `folder`.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let record: Option<Record<HandIn>> = FILE.read(folder)?;
        Ok(record.map(|record| Self(record.hand_ins)))
    }

    /// Adds to `download` those that it lacks, or has only an older attempt of, from the store in
    /// `folder`. Returns their students' names.
    pub fn add_to(self, download: &mut Vec<HandIn>, folder: &Path) -> Result<Vec<String>> {
        self.cut_names_alike(download);
        // ISO times sort as text.
        let time = |hand_in: &HandIn| hand_in.submitted.map(|time| time.to_string());
        let present = HashMap::<_, _>::from_iter(download.iter().map(|it| (owner(it), time(it))));
        let sources = HashSet::<_>::from_iter(download.iter().map(|it| &it.source));
        let (store, mut kept) = (Store::of(folder), Vec::new());
        for (mut hand_in, downloaded, submitted) in self.0 {
            let is_older = |new: &Option<String>| new.is_some() && *new < time(&hand_in);
            // A larger download of clones can give the same folder another login.
            let is_there = sources.contains(&hand_in.source);
            if !is_there && present.get(&owner(&hand_in)).is_none_or(is_older) {
                let intake = (store.hand_in(&downloaded.stored)).context(
                    "cannot keep an earlier hand-in; --forget-absent goes on without it",
                )?;
                hand_in.submitted = submitted;
                kept.push(hand_in.with_contents(intake));
            }
        }
        let owners = HashSet::<_>::from_iter(kept.iter().map(owner));
        download.retain(|it| !owners.contains(&owner(it)));
        let names = kept.iter().map(|it| it.identity.name.clone()).collect();
        download.extend(kept);
        Ok(names)
    }

    /// A few clones, or Blackboard's files without receipts, do not show where the title ends and
    /// the login begins: `lab-jo-lee` and `lab-jo-wu` would become `lee` and `wu`.
    fn cut_names_alike(&self, download: &mut [HandIn]) {
        let mut titles =
            (self.0.iter()).filter_map(|(it, ..)| Some(&it.source[..login_in(it)?.start]));
        let Some(title) = titles.find(|title| !title.is_empty()) else {
            return;
        };
        if !download.iter().all(|it| it.source.starts_with(title)) {
            return;
        }
        for hand_in in download {
            let login = login_in(hand_in).and_then(|at| hand_in.source.get(title.len()..at.end));
            if let Some(login) = login.filter(|login| !login.is_empty()) {
                let identity = &mut hand_in.identity;
                if identity.id == identity.name {
                    (identity.id, identity.other_id) = (login.to_owned(), None);
                }
                identity.name = login.to_owned();
            }
        }
    }

    /// A worksheet's time is that of the student's newest files, which a kept hand-in may not be.
    pub fn keep_times(class: &mut [Enrolled]) {
        for Enrolled { student, hand_in } in class {
            let kept = hand_in.as_ref().filter(|it| it.is_kept());
            if let Some(time) = kept.and_then(|it| it.submitted)
                && let Some(listed) = student.submitted.replace(time).filter(|it| *it != time)
            {
                student
                    .findings
                    .push(StudentFinding::OtherTimeListed { listed }.into());
            }
        }
    }

    /// `results` are those of all of `class`, in its order.
    pub fn save(out: &OutDir, class: &[Enrolled], results: &ClassResults) -> Result<()> {
        let hand_ins = class.iter().zip(&results.students).filter_map(|(it, row)| {
            Some((
                it.hand_in.as_ref()?,
                row.origin.download.clone()?,
                it.student.submitted,
            ))
        });
        let hand_ins = hand_ins.collect();
        FILE.write(out.path(), Record { hand_ins })
    }

    /// For a folder whose results no longer come from one download.
    pub fn forget(out: &OutDir) -> Result<()> {
        FILE.remove(out.path())
    }
}
