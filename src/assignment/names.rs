//! Which parts a file's path names.

use std::ops::Range;

use globset::{GlobBuilder, GlobMatcher};
use unicode_normalization::UnicodeNormalization;

use super::manifest::Part;
use crate::submission::intake;

/// How well a path fits a part, the better first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// By the part's `files`, or by its name with at most a copy's number: `Ex1 (2).c`.
    Exact,
    /// By the part's name among other words: `lab2_ex1_final.c`.
    AmongWords,
}

/// One of a part's `files`.
pub struct Pattern {
    written: GlobMatcher,
    /// With its numbers at one width, so that `ex01*` fits `ex1.c` and not `ex10.c`.
    padded: Option<GlobMatcher>,
}

impl Pattern {
    pub fn new(written: &str) -> Result<Self, String> {
        let written = written.trim_start_matches("./").trim_end_matches('/');
        let compile = |glob: &str| {
            let mut builder = GlobBuilder::new(glob);
            let glob = builder.case_insensitive(true).literal_separator(true);
            glob.build().map(|glob| glob.compile_matcher())
        };
        Ok(Self {
            written: compile(&composed(written))
                .map_err(|error| format!("this is not a pattern of names: {}", error.kind()))?,
            padded: compile(&padded(&composed(written)))
                .ok()
                .filter(|_| !written.contains('[')),
        })
    }

    /// Whether it names one file in full, as the teacher would name a file that parts share.
    pub fn is_literal(&self) -> bool {
        !self.written.glob().glob().contains(['*', '?', '[', '{'])
    }

    /// Any run of the path's folders and name may fit, so that wrapper folders do not matter.
    fn fits(&self, path: &str, is_lenient: bool) -> bool {
        let path = composed(path);
        let steps = Vec::from_iter(path.split('/'));
        let mut runs = (0..steps.len())
            .flat_map(|start| (start..steps.len()).map(move |end| start..=end))
            .map(|run| steps[run].join("/"));
        match &self.padded {
            Some(glob) if is_lenient => runs.any(|run| {
                glob.is_match(padded(&run)) || glob.is_match(padded(&without_copy_number(&run)))
            }),
            _ => runs.any(|run| self.written.is_match(run)),
        }
    }
}

impl std::fmt::Display for Pattern {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.written.glob().glob())
    }
}

/// macOS writes an accent as a character of its own.
fn composed(text: &str) -> String {
    text.nfc().collect()
}

fn padded(text: &str) -> String {
    let chars = Vec::from_iter(text.chars());
    let runs = chars.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| match String::from_iter(run) {
        number if run[0].is_ascii_digit() => format!("{:0>20}", number.trim_start_matches('0')),
        other => other,
    })
    .collect()
}

/// Puts `ex2` before `ex10`.
pub fn sort_key(name: &str) -> String {
    padded(&name.to_lowercase())
}

/// Without the `-1` or ` (1)` that a site or a browser adds to a name that it has seen.
fn without_copy_number(name: &str) -> String {
    let (stem, extension) = intake::split_extension(name);
    let bare = stem.trim_end_matches(')');
    let bare = bare.trim_end_matches(|c: char| c.is_ascii_digit());
    match bare.strip_suffix(['-', '(']) {
        Some(original) => format!("{}{extension}", original.trim_end()),
        None => name.to_owned(),
    }
}

/// A name's words in lower case, and its numbers without leading zeros.
fn tokens(name: &str) -> Vec<String> {
    let chars = Vec::from_iter(name.nfc());
    let continues = |a: &char, b: &char| {
        (a.is_numeric() && b.is_numeric())
            || (a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase()))
    };
    let runs = (chars.chunk_by(continues)).filter(|run| run[0].is_alphanumeric());
    runs.map(|run| {
        let word = String::from_iter(run).to_lowercase();
        match word.trim_start_matches('0') {
            "" => "0".to_owned(),
            bare => bare.to_owned(),
        }
    })
    .collect()
}

/// Letters run together, as `guess-the-ball` and `GuessTheBall` are one name. Numbers stay apart.
fn joined(tokens: &[String]) -> String {
    let mut text = String::new();
    for token in tokens {
        if text.ends_with(char::is_numeric) && token.starts_with(char::is_numeric) {
            text.push('.');
        }
        text += token;
    }
    text
}

/// The form in which two spellings of a part's name are equal.
pub fn words(name: &str) -> String {
    joined(&tokens(name))
}

/// Tells which parts a path fits.
pub struct Matcher<'a> {
    parts: &'a [Part],
    /// The name of each part that has no `files`.
    names: Vec<(usize, String)>,
}

impl<'a> Matcher<'a> {
    pub fn new(parts: &'a [Part]) -> Self {
        let by_name = (parts.iter().enumerate()).filter(|(_, part)| part.files.is_empty());
        let names = by_name.map(|(at, part)| (at, words(&part.name))).collect();
        Self { parts, names }
    }

    /// The parts that `path` fits best, in order, and how well.
    pub fn fits(&self, path: &str) -> Option<(Fit, Vec<usize>)> {
        let by_pattern = |is_lenient| {
            let fits = |part: &Part| part.files.iter().any(|it| it.fits(path, is_lenient));
            let parts = (0..self.parts.len()).filter(|&at| fits(&self.parts[at]));
            Vec::from_iter(parts.map(|at| (Fit::Exact, at)))
        };
        let mut found = by_pattern(false);
        if found.is_empty() {
            found = by_pattern(true);
        }
        for step in intake::split_extension(path).0.split('/') {
            found.extend(self.named_in(step));
        }
        found.sort_unstable();
        found.dedup();
        let best = found.first()?.0;
        found.retain(|(fit, _)| *fit == best);
        Some((best, found.into_iter().map(|(_, at)| at).collect()))
    }

    /// Whether most of these names are those of parts, and of more than one.
    pub fn are_mostly_parts(&self, names: &[&str]) -> bool {
        self.are_mostly(names, Fit::AmongWords)
    }

    /// Whether files and folders of these names are one student's, and not a student each.
    pub fn are_one_hand_in(&self, names: &[&str]) -> bool {
        // A class whose files all fit `*.c` or `*.py` has many for each part.
        names.len() <= 3 * self.parts.len() && self.are_mostly(names, Fit::Exact)
    }

    fn are_mostly(&self, names: &[&str], worst: Fit) -> bool {
        let fits = names.iter().filter_map(|name| self.fits(name));
        let parts = Vec::from_iter(
            fits.filter(|(fit, _)| *fit <= worst)
                .map(|(_, parts)| parts),
        );
        2 * parts.len() >= names.len() && parts.iter().any(|other| *other != parts[0])
    }

    /// Whether `part` lists `path` by its full name.
    pub fn lists(&self, part: usize, path: &str) -> bool {
        (self.parts[part].files.iter()).any(|it| it.is_literal() && it.fits(path, true))
    }

    /// Whether the `shared` paths are all that `part` lists. `calc.c` stands in for `calc.py`, as
    /// a student writes in one language.
    pub fn shares_all_files(
        &self,
        part: usize,
        shared: &[&str],
        is_source: impl Fn(&str) -> bool,
    ) -> bool {
        self.parts[part].files.iter().all(|listed| {
            let written = listed.to_string();
            let extension = intake::split_extension(&written).1;
            let in_its_language = |path| format!("{}{extension}", intake::split_extension(path).0);
            shared.iter().any(|&path| {
                listed.fits(path, true)
                    || (is_source(path) && listed.fits(&in_its_language(path), true))
            })
        })
    }

    fn named_in(&self, name: &str) -> Vec<(Fit, usize)> {
        let tokens = tokens(name);
        let mut found: Vec<(Range<usize>, usize)> = Vec::new();
        for start in 0..tokens.len() {
            for end in start + 1..=tokens.len() {
                let run = joined(&tokens[start..end]);
                let named = self.names.iter().filter(|(_, name)| *name == run);
                found.extend(named.map(|(at, _)| (start..end, *at)));
                if !self.names.iter().any(|(_, name)| name.starts_with(&run)) {
                    break;
                }
            }
        }
        // `ex1b.c` holds the name `ex1` too, and is not that part's where `ex1b` is one.
        let is_inside_another = |run: &Range<usize>| {
            (found.iter())
                .any(|(other, _)| other != run && other.start <= run.start && run.end <= other.end)
        };
        let whole_names = [name, &without_copy_number(name)].map(words);
        let mut fits = Vec::new();
        for (run, at) in found.iter().filter(|(run, _)| !is_inside_another(run)) {
            if whole_names.contains(&joined(&tokens[run.clone()])) {
                fits.push((Fit::Exact, *at));
                continue;
            }
            fits.push((Fit::AmongWords, *at));
            // `ex1_2.c` may hold both exercises.
            let end = (tokens.len() - usize::from(name.ends_with(')'))).max(run.end);
            let numbers = tokens[run.end..end]
                .iter()
                .take_while(|it| it.starts_with(char::is_numeric));
            for number in numbers {
                let other = joined(
                    &[
                        &tokens[run.start..run.end - 1],
                        std::slice::from_ref(number),
                    ]
                    .concat(),
                );
                let named = self.names.iter().filter(|(_, name)| *name == other);
                fits.extend(named.map(|(at, _)| (Fit::AmongWords, *at)));
            }
        }
        fits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitting(parts: &[(&str, &[&str])], path: &str) -> String {
        let parts = Vec::from_iter(
            parts
                .iter()
                .map(|(name, files)| Part::with_files(name, files)),
        );
        let Some((fit, found)) = Matcher::new(&parts).fits(path) else {
            return String::new();
        };
        let names = Vec::from_iter(found.iter().map(|&at| &*parts[at].name)).join(" ");
        names + if fit == Fit::Exact { "" } else { "~" }
    }

    #[test]
    fn a_name_fits_in_any_spelling_and_a_longer_number_is_another_name() {
        let parts = ["ex01", "ex01b", "ex02", "ex10", "guess-the-ball"].map(|name| (name, &[][..]));
        for (path, expected) in [
            ("EX1.C", "ex01"),
            ("lab 2/Ex_01/main.c", "ex01"),
            ("ex01-1.c", "ex01"),
            ("ex2 (3).py", "ex02"),
            ("ex10.c", "ex10"),
            ("ex1B.c", "ex01b"),
            ("GuessTheBall.java", "guess-the-ball"),
            ("lab2_ex1_final.c", "ex01~"),
            ("ex1_to_10/ex02.c", "ex02"),
            ("ex1_ex2.c", "ex01 ex02~"),
            ("ex02/ex01.c", "ex01 ex02"),
            ("ex1_2.c", "ex01 ex02~"),
            ("lab_ex1 (2).c", "ex01~"),
            ("ex100.c", ""),
            ("index1.c", ""),
            ("exercise1.c", ""),
        ] {
            assert_eq!(fitting(&parts, path), expected, "{path}");
        }
    }

    #[test]
    fn a_pattern_forgives_case_wrappers_zeros_and_copy_numbers() {
        let parts: [(&str, &[&str]); 3] = [
            ("first", &["ex01*"]),
            ("tenth", &["ex10*"]),
            ("shell", &["src/sh.c", "tools/"]),
        ];
        for (path, expected) in [
            ("work/EX01_a.c", "first"),
            ("ex1.c", "first"),
            ("ex1/main.c", "first"),
            ("ex10.c", "tenth"),
            ("ex11.c", ""),
            ("hw/src/sh (1).c", "shell"),
            ("tools/deep/x.c", "shell"),
            ("shell.c", ""),
        ] {
            assert_eq!(fitting(&parts, path), expected, "{path}");
        }
    }

    #[test]
    fn a_pattern_is_lenient_only_if_no_pattern_fits_as_written() {
        let parts: [(&str, &[&str]); 4] = [
            ("plain", &["task.c"]),
            ("second", &["task-2.c"]),
            ("range", &["./q[1-3].py"]),
            ("accent", &["exerc\u{ed}cio.c"]),
        ];
        for (path, expected) in [
            ("task-2.c", "second"),
            ("task-3.c", "plain"),
            ("q2.py", "range"),
            ("q4.py", ""),
            ("exerci\u{301}cio.c", "accent"),
        ] {
            assert_eq!(fitting(&parts, path), expected, "{path}");
        }
    }

    #[test]
    fn numbers_stay_apart_and_the_longest_name_wins() {
        let parts = ["ex1", "ex1.2", "ex12", "ex0", "sort", "merge-sort", "ex3"]
            .map(|name| (name, &[][..]));
        for (path, expected) in [
            ("ex1_2.c", "ex1.2"),
            ("ex12.c", "ex12"),
            ("ex00.c", "ex0"),
            ("myMergeSort.c", "merge-sort~"),
            ("sort_and_merge_sort.c", "sort merge-sort~"),
            ("merge_sort_and_sort.c", "sort merge-sort~"),
            ("resort.c", ""),
            ("RESORT.c", ""),
            ("ex3_12_0.c", "ex12 ex0 ex3~"),
            ("my_ex3_12 (0).c", "ex12 ex3~"),
        ] {
            assert_eq!(fitting(&parts, path), expected, "{path}");
        }
        assert!(sort_key("Ex2") < sort_key("ex10"));
    }

    #[test]
    fn a_few_files_named_after_several_parts_are_one_hand_in_and_not_a_class() {
        let parts = [Part::with_files("ex1", &[]), Part::with_files("ex2", &[])];
        let matcher = Matcher::new(&parts);
        for (names, is_one, are_parts) in [
            ("ex1.c ex2.c", true, true),
            ("ex1.c ex2.c a.c b.c", true, true),
            ("ex1.c ex2.c a.c b.c c.c", false, false),
            ("ex1.c ex2.c ex1.py a.c b.c c.c", true, true),
            ("ex1.c ex2.c ex1.py ex2.py a.c b.c c.c", false, true),
            ("alpha_ex1.c beta_ex2.c", false, true),
            ("ex1.c ex1.py", false, false),
            ("alpha.c beta.c", false, false),
        ] {
            let names = Vec::from_iter(names.split(' '));
            let found = (
                matcher.are_one_hand_in(&names),
                matcher.are_mostly_parts(&names),
            );
            assert_eq!(found, (is_one, are_parts), "{names:?}");
        }
    }

    #[test]
    fn a_pattern_is_shown_as_students_should_name_their_files() {
        assert_eq!(
            Pattern::new("./src/ex01*").unwrap().to_string(),
            "src/ex01*"
        );
    }
}
