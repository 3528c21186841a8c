//! Folders and archives, however nested, into one flat list of files and links without litter.

use super::entry::{Entry, Source};
use super::limits::{self, Budget, Refusal};
use super::notes::{Notes, Repair};
use super::{archive, names};

pub struct Listed {
    /// Its `name` is its path in the hand-in.
    pub entry: Entry,
    /// The archive that it came from, if that lay beside other files.
    pub archive: Option<String>,
}

struct Walk<'a> {
    found: Vec<Listed>,
    budget: Budget,
    notes: &'a mut Notes,
}

/// Where the walk stands.
#[derive(Clone, Copy, Default)]
struct Inside<'a> {
    folder: &'a str,
    archive: Option<&'a str>,
    archive_depth: usize,
    /// Whether the name of the hand-in's own file or folder has been passed.
    hand_in: bool,
}

pub fn list(entries: &[Entry], notes: &mut Notes) -> Result<Vec<Listed>, Refusal> {
    let mut walk = Walk {
        found: Vec::new(),
        budget: Budget::default(),
        notes,
    };
    walk.visit_all(entries.to_vec(), Inside::default())?;
    Ok(walk.found)
}

impl Walk<'_> {
    fn visit_all(&mut self, mut entries: Vec<Entry>, inside: Inside) -> Result<(), Refusal> {
        if inside.hand_in || entries.len() > 1 {
            entries.retain(|entry| {
                let litter = names::litter_in(&entry.name);
                litter.inspect(|&name| self.notes.add(Repair::Litter, name));
                litter.is_none()
            });
        }
        let alone = entries.len() == 1;
        for entry in entries {
            if let Err(refusal) = self.visit(entry, inside, alone) {
                self.notes.lose(refusal)?;
            }
        }
        Ok(())
    }

    fn visit(&mut self, mut entry: Entry, inside: Inside, alone: bool) -> Result<(), Refusal> {
        let is_whole_hand_in = alone && !inside.hand_in;
        entry.name = names::joined(inside.folder, &entry.name);
        check_path(&entry.name)?;
        if let Some(odd_name) = entry.odd_name.take() {
            self.notes.add(Repair::Renamed, odd_name);
        }
        let mut within = Inside {
            folder: if is_whole_hand_in { "" } else { &entry.name },
            hand_in: true,
            ..inside
        };
        if entry.is_archive() || (alone && is_misnamed_archive(&entry)) {
            within.archive_depth += 1;
            limits::within(within.archive_depth <= limits::ARCHIVE_DEPTH, || {
                format!(
                    "archives are nested more than {} deep",
                    limits::ARCHIVE_DEPTH
                )
            })?;
            if alone {
                within.folder = inside.folder;
            } else {
                within.folder = names::split_extension(&entry.name).0;
                within.archive = inside.archive.or(Some(&entry.name));
            }
            let contents = entry.contents(&mut self.budget)?;
            if !is_whole_hand_in {
                self.notes.add(Repair::Unpacked, &entry.name);
            }
            self.visit_all(contents, within)
        } else if entry.is_folder() {
            let contents = entry.contents(&mut self.budget)?;
            self.visit_all(contents, within)
        } else if let Source::Unusable(why) = &entry.source {
            Err(Refusal::unreadable(&entry.name, why))
        } else {
            let archive = inside.archive.map(str::to_owned);
            self.found.push(Listed { entry, archive });
            Ok(())
        }
    }
}

fn check_path(path: &str) -> Result<(), Refusal> {
    limits::within(path.len() <= limits::PATH_BYTES, || {
        format!("a path is longer than {} bytes", limits::PATH_BYTES)
    })?;
    limits::within(path.matches('/').count() <= limits::FOLDER_DEPTH, || {
        format!("folders are nested more than {} deep", limits::FOLDER_DEPTH)
    })
}

/// Students rename a zip to get it past a site that only takes source. Documents and jars are
/// zips by design.
fn is_misnamed_archive(entry: &Entry) -> bool {
    entry.is_file()
        && !names::is_document(&entry.name)
        && !entry.name.to_ascii_lowercase().ends_with(".jar")
        && (entry.head(archive::HEAD)).is_ok_and(|head| archive::is_signature(&head))
}
