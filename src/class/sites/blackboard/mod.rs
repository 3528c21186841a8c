//! Blackboard's names: `TITLE_USERNAME_attempt_YYYY-MM-DD-HH-MM-SS_FILE`, and for each attempt a
//! receipt that ends in `.txt` after the time.
//!
//! A title and a username can both hold `_`, so it takes the receipts to tell where one ends.

mod receipt;
mod sheet;

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex_lite::Regex;

use super::site::{SheetFormat, Site, Upload, renamed};
use crate::class::student::{CourseSite, Identity};
use crate::submission::intake::Entry;
use crate::time::Time;
use receipt::Receipt;

pub struct Blackboard;

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(.+?_.+?)_([^_\d]+)_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+))$")
        .expect("a valid pattern")
});

#[derive(Clone, Copy)]
struct Name<'a> {
    title_and_username: &'a str,
    /// "attempt", in the teacher's language.
    word: &'a str,
    time: &'a str,
    /// `None` for a receipt.
    file: Option<&'a str>,
}

impl<'a> Name<'a> {
    fn of(name: &'a str) -> Option<Self> {
        // Most names in most downloads are passed over without the cost of the pattern.
        let found = (name.matches('-').count() >= 5).then(|| NAME.captures(name))??;
        let part = |at| found.get(at).map(|part| part.as_str());
        Some(Self {
            title_and_username: part(1)?,
            word: part(2)?,
            time: part(3)?,
            file: part(4),
        })
    }
}

impl Site for Blackboard {
    fn kind(&self) -> CourseSite {
        CourseSite::Blackboard
    }

    fn uploads(&self, entries: &[Entry]) -> Vec<Option<Upload>> {
        let names = Vec::from_iter(entries.iter().map(|entry| Name::of(&entry.name)));
        let receipts = entries.iter().zip(&names).filter_map(|(entry, name)| {
            let name = name.filter(|name| name.file.is_none())?;
            Some((name, Receipt::read(entry, name.title_and_username)?))
        });
        let receipts = Vec::from_iter(receipts);
        let class = Class::of(&names, &receipts);
        let upload = |(entry, name): (&Entry, &Option<Name>)| {
            let listed = class.listed.get(&*entry.name);
            // Blackboard gives some files a name of its own, which only the receipt explains.
            let (name, file) = match (*name, listed) {
                (Some(name), Some(&(by, original)))
                    if by.title_and_username == name.title_and_username =>
                {
                    (name, name.file.map(|_| original))
                }
                (Some(name), _) => (name, name.file),
                (None, listed) => listed.map(|&(name, original)| (name, Some(original)))?,
            };
            let time = DateTime::strptime("%Y-%m-%d-%H-%M-%S", name.time);
            class.words.contains(name.word).then(|| Upload {
                identity: class.identity(name.title_and_username),
                source: entry.name.clone(),
                file: file.map(|file| renamed(entry, file)),
                submitted: Some(time.map(Time::Local).map_err(|_| name.time.to_owned())),
                ..Upload::default()
            })
        };
        entries.iter().zip(&names).map(upload).collect()
    }

    fn could_have_named(&self, name: &str) -> bool {
        Name::of(name).is_some()
    }

    /// Without a receipt, the username stands in for the name.
    fn login_start(&self, Identity { name, id, .. }: &Identity, source: &str) -> Option<usize> {
        let before = source.find(&format!("_{name}_attempt_"))?;
        (id == name).then_some(before + 1)
    }

    fn sheet(&self) -> Option<SheetFormat> {
        Some(sheet::FORMAT)
    }
}

/// What the whole download shows about each name in it.
struct Class<'a> {
    /// By title and username.
    receipts: HashMap<&'a str, &'a Receipt>,
    /// By a file's name in the download: its attempt, and the name that the student gave it.
    listed: HashMap<&'a str, (Name<'a>, &'a str)>,
    /// Each with its final `_`.
    titles: BTreeSet<&'a str>,
    words: BTreeSet<&'a str>,
}

impl<'a> Class<'a> {
    fn of(names: &[Option<Name<'a>>], receipts: &'a [(Name<'a>, Receipt)]) -> Self {
        let mut class = Self {
            receipts: HashMap::new(),
            listed: HashMap::new(),
            titles: BTreeSet::new(),
            words: BTreeSet::from(["attempt"]),
        };
        for (name, receipt) in receipts {
            class.receipts.insert(name.title_and_username, receipt);
            class
                .titles
                .extend(name.title_and_username.strip_suffix(&receipt.username));
            class.words.insert(name.word);
            for (stored, original) in &receipt.files {
                class.listed.insert(stored, (*name, original));
            }
        }
        if receipts.is_empty() {
            let starts = names.iter().flatten().map(|name| name.title_and_username);
            class
                .titles
                .extend(starts.map(with_last_word_cut).reduce(shared_words));
        }
        class
    }

    fn identity(&self, title_and_username: &str) -> Identity {
        let (name, username) = match self.receipts.get(title_and_username) {
            Some(receipt) => (&*receipt.name, &*receipt.username),
            None => {
                let mut titles = self.titles.iter().rev().filter(|title| !title.is_empty());
                let username = titles.find_map(|title| title_and_username.strip_prefix(title));
                // A guess at where the title ends could give another student's username.
                let username = username.unwrap_or(title_and_username);
                (username, username)
            }
        };
        // With no receipt at all, the last word of the title may as well start the username.
        let title = title_and_username
            .strip_suffix(username)
            .and_then(|it| it.strip_suffix('_'));
        let last_word = title
            .filter(|_| self.receipts.is_empty())
            .and_then(|it| it.rsplit_once('_'));
        Identity {
            other_id: last_word.map(|(_, word)| format!("{word}_{username}")),
            site: CourseSite::Blackboard,
            name: name.to_owned(),
            id: username.to_owned(),
            ..Identity::default()
        }
    }
}

fn with_last_word_cut(text: &str) -> &str {
    text.trim_end_matches(|c| c != '_')
}

/// The words that start both, each with its `_`.
fn shared_words<'a>(one: &'a str, other: &'a str) -> &'a str {
    let pairs = one.split_inclusive('_').zip(other.split_inclusive('_'));
    &one[..pairs
        .take_while(|(a, b)| a == b)
        .map(|(word, _)| word.len())
        .sum()]
}
