//! The `{{name}}` constants of `problem.yaml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::metadata::Metadata;
use super::yaml::Loose;

/// By `name` and by `name.variant`.
#[derive(Default)]
pub struct Constants(BTreeMap<String, String>);

impl Constants {
    pub fn of(metadata: &Metadata) -> Self {
        let mut values = BTreeMap::new();
        for (name, constant) in &metadata.constants {
            let variants = match constant {
                Loose::Map(variants) => variants.clone(),
                plain => BTreeMap::from([("value".to_owned(), plain.clone())]),
            };
            for (variant, value) in &variants {
                let Some(text) = value.text() else { continue };
                values.insert(format!("{name}.{variant}"), text.to_owned());
                if variant == "value" {
                    values.insert(name.clone(), text.to_owned());
                }
            }
        }
        Self(values)
    }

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
