//! A problem's checks of the source: `[language.KEY]` and `forbid`.

use std::collections::BTreeMap;

use anyhow::Result;

use super::loader::Loader;
use crate::submission::Flags;

const MOST_FLAGS: usize = 200;
const MOST_FORBIDDEN: usize = 1000;

impl Loader<'_> {
    pub(super) fn flags(&self) -> Result<BTreeMap<String, Flags>> {
        let mut by_language = BTreeMap::new();
        for (key, given) in &self.manifest.language {
            self.check_language(key, key.get_ref())?;
            let language = self.languages.named(key.get_ref());
            if language.is_none_or(|language| language.check.is_empty()) {
                let able = self
                    .languages
                    .all()
                    .iter()
                    .filter(|it| !it.check.is_empty());
                let able = Vec::from_iter(able.map(|language| language.key.as_str())).join(", ");
                let why = format!("flags and warnings can be set only for these languages: {able}");
                return Err(self.error(key, &why));
            }
            self.at_most(MOST_FLAGS, "flags", given.flags.iter())?;
            for flag in &given.flags {
                let word = flag.get_ref();
                if word.trim().is_empty() || word.contains(" -") || word.contains('\0') {
                    let why =
                        "give each flag as a string of its own, as in [\"-Wall\", \"-Wextra\"]";
                    return Err(self.error(flag, why));
                }
            }
            let flags = Flags {
                words: given.flags.iter().map(|it| it.get_ref().clone()).collect(),
                warnings_cost: self.within(&given.warnings_cost, 0.0..=1.0)?.unwrap_or(0.0),
                written_at: self.place_of(key),
            };
            if !flags.words.is_empty() || flags.warnings_cost > 0.0 {
                by_language.insert(key.get_ref().clone(), flags);
            }
        }
        Ok(by_language)
    }

    pub(super) fn forbidden(&self) -> Result<Vec<String>> {
        let entries = &self.manifest.checks.forbid;
        self.at_most(MOST_FORBIDDEN, "forbidden names", entries.iter())?;
        let mut names = Vec::new();
        for entry in entries {
            // As in `sorted()`, `.sort`, `<algorithm>` and `println!`.
            let name = entry.get_ref().trim().trim_end_matches("()");
            let name = name
                .trim_end_matches(".*")
                .trim_matches(['.', '<', '>', '!', ':']);
            let is_part = |part: &str| {
                !part.is_empty()
                    && part
                        .chars()
                        .all(|it| it.is_alphanumeric() || "_$/+".contains(it))
            };
            if !name.replace("::", ".").split('.').all(is_part) {
                return Err(self.error(
                    entry,
                    "this must be one name, such as `sorted`, `Arrays.sort`, `std::sort` or `string.h`",
                ));
            }
            names.push(name.to_owned());
        }
        Ok(names)
    }

    fn place_of<T>(&self, at: &toml::Spanned<T>) -> String {
        let line = self.text[..at.span().start].matches('\n').count() + 1;
        format!("{}, line {line}", self.shown)
    }
}
