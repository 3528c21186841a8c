//! A folder of git clones named `SLUG-login`, as GitHub Classroom makes them.
//!
//! A commit's date is whatever its author says, so there is no time of hand-in.

use std::collections::BTreeMap;

use super::site::{SheetFormat, Site, Upload};
use crate::class::student::{CourseSite, Identity};
use crate::submission::intake::Entry;

pub struct Clones;

impl Site for Clones {
    /// A login is matched as any folder's name is.
    fn kind(&self) -> CourseSite {
        CourseSite::None
    }

    fn uploads(&self, entries: &[Entry]) -> Vec<Option<Upload>> {
        let slug = slug(entries);
        let upload = |entry: &Entry| {
            let login = entry.name.strip_prefix(slug.as_deref()?)?;
            (entry.is_folder() && !login.is_empty()).then(|| Upload {
                identity: Identity {
                    name: login.to_owned(),
                    ..Identity::default()
                },
                source: entry.name.clone(),
                file: Some(entry.clone()),
                ..Upload::default()
            })
        };
        entries.iter().map(upload).collect()
    }

    fn could_have_named(&self, _name: &str) -> bool {
        false
    }

    fn note(&self, uploads: &[Option<Upload>]) -> Option<String> {
        let first = uploads.iter().flatten().next()?;
        let slug = first.source.strip_suffix(&first.identity.name)?;
        Some(format!(
            "these are git clones, so each student is the login after \"{slug}\"; --layout plain keeps the folders' whole names"
        ))
    }

    fn sheet(&self) -> Option<SheetFormat> {
        None
    }
}

/// The words that start the names of most folders, with their last hyphen, if those are clones.
fn slug(entries: &[Entry]) -> Option<String> {
    let folders = Vec::from_iter(entries.iter().filter(|entry| entry.is_folder()));
    let mut by_first_word: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
    for folder in &folders {
        if let Some((word, _)) = folder.name.split_once('-') {
            by_first_word.entry(word).or_default().push(folder);
        }
    }
    let clones = by_first_word.into_values().max_by_key(Vec::len)?;
    let words = Vec::from_iter(clones.iter().map(|it| Vec::from_iter(it.name.split('-'))));
    // The starter's repository is called by the slug alone, so two logins must be left over.
    let is_slug = |length: &usize| {
        words.iter().all(|own| {
            own.get(..*length).is_some() && own.get(..*length) == words[0].get(..*length)
        }) && words.iter().filter(|own| own.len() > *length).count() > 1
    };
    let length = (1..).take_while(is_slug).last()?;
    let are_most = |count: usize| count * 2 > folders.len();
    let is_class =
        are_most(clones.len()) && are_most(clones.iter().filter(|it| is_clone(it)).count());
    is_class.then(|| words[0][..length].join("-") + "-")
}

fn is_clone(folder: &Entry) -> bool {
    (folder.children()).is_ok_and(|inside| inside.iter().any(|entry| entry.name == ".git"))
}
