//! The `{{name}}` constants of `problem.yaml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use regex_lite::{Captures, Regex};

use crate::settings::LARGEST_FILE;

/// By `name` and by `name.variant`.
#[derive(Default)]
pub struct Constants(pub BTreeMap<String, String>);

impl Constants {
    /// An unknown name stays as it is.
    pub fn fill(&self, text: &str) -> Result<String> {
        static USE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\{\{([\w.]+)\}\}").expect("a valid pattern"));
        if self.0.is_empty() {
            return Ok(text.to_owned());
        }
        let uses = USE.captures_iter(text);
        let added: usize = uses
            .filter_map(|found| self.0.get(&found[1]))
            .map(String::len)
            .sum();
        ensure!(
            added as u64 <= LARGEST_FILE.0,
            "its constants expand past the limit of {LARGEST_FILE}"
        );
        let value = |found: &Captures| self.0.get(&found[1]).map_or(&found[0], |v| v).to_owned();
        Ok(USE.replace_all(text, value).into_owned())
    }

    /// A file that is not text stays as it is.
    pub fn fill_file(&self, bytes: &mut Vec<u8>) -> Result<()> {
        if let Ok(text) = str::from_utf8(bytes) {
            *bytes = self.fill(text)?.into_bytes();
        }
        Ok(())
    }
}
