//! Which of a hand-in's other files a program needs, where one hand-in holds several programs.

use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::LazyLock;

use memchr::memmem;

use super::draft::Draft;
use super::file_passes::{Uses, definitions};
use crate::submission::build_settings::BuildSettings;
use crate::submission::executable::{self, Binary};
use crate::submission::files::{Files, file_name, is_header, stem};
use crate::submission::languages::{Language, Languages, StartRule};

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Source,
    /// One that can run here.
    Executable,
    Other,
}

pub struct References<'a> {
    files: &'a Files,
    languages: &'a Languages,
    /// Made when first needed: most hand-ins are sorted by their names alone.
    draft: OnceCell<Draft<'a>>,
    uses: RefCell<BTreeMap<&'a str, Rc<Uses>>>,
}

impl<'a> References<'a> {
    pub fn new(files: &'a Files, languages: &'a Languages) -> Self {
        Self {
            files,
            languages,
            draft: OnceCell::new(),
            uses: RefCell::default(),
        }
    }

    fn draft(&self) -> &Draft<'a> {
        static SETTINGS: LazyLock<BuildSettings> = LazyLock::new(BuildSettings::default);
        (self.draft).get_or_init(|| Draft::new(self.files, &SETTINGS, self.languages))
    }

    fn language(&self, path: &str) -> Option<&'a Language> {
        let language = self.languages.of(path, &self.files.contents[path]);
        language.map(|language| &**language)
    }

    pub fn kind(&self, path: &str) -> FileKind {
        let bytes = &self.files.contents[path];
        // Notepad saves `main.c` as `main.c.txt`.
        let name = path.strip_suffix(".txt").unwrap_or(path);
        match executable::recognise(bytes) {
            _ if self.languages.of(name, bytes).is_some() => FileKind::Source,
            Some(Binary::Native | Binary::Script) => FileKind::Executable,
            _ => FileKind::Other,
        }
    }

    pub fn is_script(&self, path: &str) -> bool {
        (self.language(path)).is_some_and(|language| language.entry == StartRule::Script)
    }

    pub fn has_main(&self, path: &str) -> bool {
        let language = self.language(path);
        self.is_script(path) || language.is_some_and(|it| self.draft().has_main(it, path))
    }

    /// What the files `own` include, import or call, directly or not. A file that `is_free` is no
    /// other program's, so it may be needed without being named.
    pub fn needed_by(&self, own: &[&'a str], is_free: impl Fn(&str) -> bool) -> Vec<&'a str> {
        let Some(language) = own.iter().find_map(|path| self.language(path)) else {
            return Vec::new();
        };
        let is_code = |path: &str| match self.language(path) {
            Some(its) => its.covers(language) || language.covers(its),
            None => is_header(path) && language.entry == StartRule::Linked,
        };
        let paths = self.files.contents.keys().map(String::as_str);
        let mut others = Vec::from_iter(paths.filter(|path| is_code(path) && !own.contains(path)));
        // Of several files with one name, the free and then the nearest is the one meant.
        let nearness = |path: &str| {
            (path.bytes().zip(own[0].bytes()))
                .take_while(|(a, b)| a == b)
                .count()
        };
        others.sort_by_key(|path| Reverse((is_free(path), nearness(path))));
        let mut taken = Vec::from_iter(own.iter().copied().filter(|path| is_code(path)));
        let (own_count, mut next) = (taken.len(), 0);
        while let Some(&user) = taken.get(next) {
            next += 1;
            let text = self.files.contents[user].to_ascii_lowercase();
            for &other in &others {
                let is_named = || {
                    let name = match stem(other) {
                        "__init__" | "mod" => other.rsplit('/').nth(1).unwrap_or_default(),
                        stem => stem,
                    };
                    memmem::find(&text, name.to_ascii_lowercase().as_bytes()).is_some()
                };
                if !taken.iter().any(|path| file_name(path) == file_name(other))
                    && (is_free(other) || is_named())
                    && self.needs(language, user, other, &taken, is_free(other))
                {
                    taken.push(other);
                }
            }
        }
        taken.split_off(own_count)
    }

    fn needs(
        &self,
        language: &Language,
        user: &'a str,
        other: &str,
        taken: &[&str],
        is_free: bool,
    ) -> bool {
        let draft = self.draft();
        let mut known = self.uses.borrow_mut();
        let uses = known
            .entry(user)
            .or_insert_with(|| Uses::of(draft, language, user).into());
        match language.entry {
            StartRule::Script | StartRule::File => uses.imports(other),
            StartRule::Class => uses.words.contains(stem(other)),
            StartRule::Linked if uses.includes(other) => true,
            StartRule::Linked => {
                let defined =
                    || BTreeSet::from_iter(taken.iter().flat_map(|it| definitions(draft, it)));
                !is_header(other)
                    && (is_free || uses.imports(other))
                    && !self.has_main(other)
                    && uses.needs(draft, language, other, &defined())
            }
        }
    }
}
