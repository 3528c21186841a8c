//! The receipt of an attempt. Its labels are translated, so it is read by its layout.
//!
//! ```text
//! Name: Student Alpha (alpha_1)
//! ...what the student typed...
//! Files:
//!     Original filename: main.c
//!     Filename: Lab 2_alpha_1_attempt_2027-03-01-23-58-07_main.c
//! ```

use crate::submission::intake::Entry;
use crate::text;

const LARGEST: u64 = 1 << 20;
const LONGEST_NAME: usize = 240;

pub struct Receipt {
    pub name: String,
    pub username: String,
    /// Each file's name in the download, and the name that the student gave it.
    pub files: Vec<(String, String)>,
}

impl Receipt {
    /// `None` unless it names the username with which `title_and_username` ends.
    pub fn read(entry: &Entry, title_and_username: &str) -> Option<Self> {
        let bytes = entry.head(LARGEST).ok()?;
        let text = text::decode(&bytes);
        let (name, username) = value(text.lines().next()?)?
            .strip_suffix(')')?
            .rsplit_once('(')?;
        title_and_username
            .strip_suffix(username)?
            .strip_suffix('_')?;
        // Only the last block is surely Blackboard's, and only if all of the receipt was read.
        let is_whole = (bytes.len() as u64) < LARGEST;
        let lines = text.lines().rev().filter(|line| !line.trim().is_empty());
        let block = lines.take_while(|line| is_whole && line.starts_with(['\t', ' ']));
        let names = Vec::from_iter(block.filter_map(value));
        let is_safe = |name: &str| {
            (1..=LONGEST_NAME).contains(&name.len())
                && !name.contains(|c: char| c.is_control() || "/\\".contains(c))
        };
        let pairs = names.chunks_exact(2).filter(|pair| is_safe(pair[1]));
        Some(Self {
            name: name.trim().to_owned(),
            username: username.to_owned(),
            files: pairs
                .map(|pair| (pair[0].to_owned(), pair[1].to_owned()))
                .collect(),
        })
    }
}

fn value(line: &str) -> Option<&str> {
    Some(line.split_once([':', '：'])?.1.trim())
}
