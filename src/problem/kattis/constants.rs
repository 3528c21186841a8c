//! The `{{name}}` constants of `problem.yaml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// By `name` and by `name.variant`.
#[derive(Default)]
pub struct Constants(pub BTreeMap<String, String>);

impl Constants {
    /// An unknown name stays as it is.
    pub fn fill(&self, text: &str) -> String {
        static USE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\{\{([\w.]+)\}\}").expect("a valid pattern"));
        if self.0.is_empty() {
            return text.to_owned();
        }
        let value = |found: &Captures| self.0.get(&found[1]).map_or(&found[0], |v| v).to_owned();
        USE.replace_all(text, value).into_owned()
    }

    /// A file that is not text stays as it is.
    pub fn fill_file(&self, bytes: &mut Vec<u8>) {
        if let Ok(text) = str::from_utf8(bytes) {
            *bytes = self.fill(text).into_bytes();
        }
    }
}
