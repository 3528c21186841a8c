//! What an assignment's handout has beside those of its parts.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;

use super::manifest::{Assignment, Part};
use crate::problem::{Blob, Source};
use crate::submission::handout;

const STATEMENT_FILES: [&str; 2] = ["statement.md", "statement.pdf"];
pub const KIT: &str = "kit";
const NAMES_FILE: &str = "HANDING-IN.txt";

pub(super) fn kit_digests(folder: &Path) -> Result<Vec<[u8; 32]>> {
    let files = Source::Disk(folder.to_owned()).files_under(KIT)?;
    (files
        .iter()
        .map(|(_, file)| Ok(handout::digest(&file.bytes()?))))
    .collect()
}

impl Assignment {
    /// By path in the handout's folder. A lone problem has nothing here.
    pub fn handout(&self) -> Result<BTreeMap<String, Blob>> {
        let Some(source) = self.folder.clone().map(Source::Disk) else {
            return Ok(BTreeMap::new());
        };
        let mut files = BTreeMap::from([(NAMES_FILE.to_owned(), self.names_to_use().into())]);
        for name in STATEMENT_FILES {
            files.extend(source.file(name).map(|file| (name.to_owned(), file)));
        }
        files.extend(source.files_under(KIT)?);
        Ok(files)
    }

    fn names_to_use(&self) -> String {
        let mut text =
            "Hand in all parts together. Each is found by the names of its files.\n\n".to_owned();
        for (part, item) in self.parts.iter().zip(&self.scheme.parts) {
            let patterns = Vec::from_iter(part.files.iter().map(ToString::to_string));
            let names = match patterns.is_empty() {
                true => format!("a file or folder named {}", part.name),
                false => patterns.join(", "),
            };
            text += &format!("{} (worth {}): {names}\n", part.name, item.points);
        }
        text
    }
}

impl Part {
    /// Where a file of this part goes in a folder that holds all the parts'.
    pub fn in_folder(&self, name: &str) -> String {
        match &*self.name {
            "" => name.to_owned(),
            folder => format!("{folder}/{name}"),
        }
    }
}
