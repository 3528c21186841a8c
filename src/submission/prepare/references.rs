//! Which of a hand-in's other files a program needs, where one hand-in holds several programs.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::LazyLock;

use memchr::memmem;

use super::draft::Draft;
use super::uses::{Uses, definitions, module};
use crate::submission::build_settings::BuildSettings;
use crate::submission::executable::{self, Binary};
use crate::submission::files::{Files, file_name, folder_of, is_header, stem};
use crate::submission::languages::{Language, Languages, StartRule};

#[derive(Clone, Copy, PartialEq)]
pub enum FileKind {
    Source,
    /// One that can run here.
    Executable,
    Other,
}

#[derive(Default)]
pub struct Needed<'a> {
    pub files: Vec<&'a str>,
    /// Files that could have served in place of one of those, and are as likely to be meant.
    pub rivals: Vec<&'a str>,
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

    /// What the files `own` include, import, call or open, directly or not. A file that `is_free`
    /// is no other program's, so it may be needed without being named.
    pub fn needed_by(&self, own: &[&'a str], is_free: impl Fn(&str) -> bool) -> Needed<'a> {
        let mut needed = Needed::default();
        let Some(language) = own.iter().find_map(|path| self.language(path)) else {
            return needed;
        };
        let is_code = |path: &str| match self.language(path) {
            Some(its) => its.covers(language) || language.covers(its),
            None => is_header(path) && language.entry == StartRule::Linked,
        };
        let paths = self.files.contents.keys().map(String::as_str);
        let others = paths.filter(|path| !own.contains(path) && (is_code(path) || is_free(path)));
        let mut others = Vec::from_iter(others);
        let (mut taken, mut next) = (own.to_vec(), 0);
        while let Some(&user) = taken.get(next) {
            next += 1;
            if !is_code(user) {
                continue;
            }
            let text = self.files.contents[user].to_ascii_lowercase();
            let says =
                |words: &str| memmem::find(&text, words.to_ascii_lowercase().as_bytes()).is_some();
            let is_spelt_out = |path: &str| {
                with_folder(path).is_some_and(|it| says(&it) || says(&it.replace('/', ".")))
            };
            let rank = |path: &str| {
                (
                    !is_spelt_out(path),
                    !says(module(path)),
                    distance(user, path),
                    !is_free(path),
                )
            };
            let is_needed = |path: &str, taken: &[&str]| {
                let name = file_name(path);
                let has_namesake = taken.iter().any(|other| file_name(other) == name);
                (!has_namesake || is_spelt_out(path))
                    && match is_code(path) {
                        true => self.needs(language, user, path, taken, is_free(path)),
                        false => says(&format!("{name}\"")) || says(&format!("{name}'")),
                    }
            };
            others.retain(|path| !taken.contains(path));
            let mut wanted = others.clone();
            wanted.retain(|path| (is_free(path) || says(module(path))) && is_needed(path, &taken));
            wanted.sort_by_cached_key(|path| rank(path));
            let first_new = taken.len();
            for other in wanted {
                let is_as_likely = |chosen: &&str| {
                    rank(chosen) == rank(other)
                        && self.files.contents[*chosen] != self.files.contents[other]
                };
                if is_needed(other, &taken) {
                    taken.push(other);
                } else if taken[first_new..].iter().any(is_as_likely) {
                    needed.rivals.push(other);
                }
            }
        }
        needed.files = taken.split_off(own.len());
        needed.rivals.retain(|path| !needed.files.contains(path));
        needed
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

/// `lib/util` for `src/lib/util.h`, as an include or an import would spell it.
fn with_folder(path: &str) -> Option<String> {
    Some(format!("{}/{}", path.rsplit('/').nth(1)?, stem(path)))
}

/// How many folders lead down, and how many up, from the folder of `user` to that of `path`.
fn distance(user: &str, path: &str) -> (usize, usize) {
    let [from, to] = [user, path].map(|it| Vec::from_iter(folder_of(it).split_terminator('/')));
    let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
    (to.len() - shared, from.len() - shared)
}
