//! The hand-ins of a folder's last run, kept so that a smaller download does not lose them.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::download::HandIn;
use super::enrolment::Enrolled;
use super::out_dir::{self, OutDir};
use super::results::ClassResults;
use super::store::Store;
use super::student::CourseSite;
use super::student_result::Downloaded;

const FORMAT: u32 = 1;
const FILE: &str = "hand-ins.json";

#[derive(Serialize, Deserialize)]
struct Record<H> {
    format: u32,
    hand_ins: Vec<(H, Downloaded)>,
}

pub struct EarlierHandIns(Vec<(HandIn, Downloaded)>);

/// What stays the same from one download to the next. A site's id outlasts a change of name.
fn owner(hand_in: &HandIn) -> (CourseSite, &str, &str) {
    let identity = &hand_in.identity;
    match &*identity.id {
        "" => (identity.site, "", &identity.name),
        id => (identity.site, id, ""),
    }
}

impl EarlierHandIns {
    /// `None` if no run of this version's `grade` has finished in `folder`.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let record: Option<Record<HandIn>> = out_dir::read_state(folder, FILE, FORMAT)?;
        Ok(record.map(|record| Self(record.hand_ins)))
    }

    /// Those that `download` lacks, read from the store in `folder`. One whose files are there
    /// under a new name has only been renamed.
    pub fn lacking_in(self, download: &[HandIn], folder: &Path) -> Result<Vec<HandIn>> {
        let present = HashSet::<_>::from_iter(download.iter().map(owner));
        let known = HashSet::<_>::from_iter(self.0.iter().map(|(hand_in, _)| owner(hand_in)));
        if known.is_subset(&present) {
            return Ok(Vec::new());
        }
        let newcomers = download.iter().filter(|it| !known.contains(&owner(it)));
        let is_named_by_teacher = |it: &&HandIn| it.identity.site == CourseSite::None;
        let renamed = HashSet::<_>::from_iter(
            (newcomers.filter(is_named_by_teacher)).map(|it| it.read().files.content_digest()),
        );
        let (store, mut lacking) = (Store::of(folder), Vec::new());
        for (hand_in, downloaded) in self.0 {
            if present.contains(&owner(&hand_in)) {
                continue;
            }
            let intake = (store.hand_in(&downloaded.stored))
                .context("cannot keep an earlier hand-in; --forget-absent goes on without it")?;
            let digest = intake.files.content_digest();
            if digest.is_none() || !renamed.contains(&digest) {
                lacking.push(hand_in.with_contents(intake));
            }
        }
        Ok(lacking)
    }

    /// `results` are those of all of `class`, in its order.
    pub fn save(out: &OutDir, class: &[Enrolled], results: &ClassResults) -> Result<()> {
        let both = class.iter().zip(&results.students);
        let hand_ins =
            both.filter_map(|(it, row)| it.hand_in.as_ref().zip(row.origin.download.clone()));
        let record = Record {
            format: FORMAT,
            hand_ins: hand_ins.collect(),
        };
        out.write_state(FILE, &record)
    }

    /// For a folder whose results no longer come from one download.
    pub fn forget(out: &OutDir) -> Result<()> {
        crate::atomic::remove_if_present(&out.state(FILE))
    }
}
