//! Files whose names the format forbids. It tells a judge to act as if they were not there, but
//! that must not take a whole group of tests or a program out of a mark.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::Result;

use crate::problem::Source;
use crate::text;

#[derive(Clone, Copy)]
enum Holds {
    Cases,
    Programs,
    Submissions,
    Handouts,
}

const FOLDERS_IN_USE: [(&str, Holds); 12] = [
    ("data/sample", Holds::Cases),
    ("data/secret", Holds::Cases),
    ("submissions", Holds::Submissions),
    ("include", Holds::Programs),
    ("attachments", Holds::Handouts),
    ("statement", Holds::Handouts),
    ("problem_statement", Holds::Handouts),
    ("input_validators", Holds::Programs),
    ("input_format_validators", Holds::Programs),
    ("output_validator", Holds::Programs),
    ("output_validators", Holds::Programs),
    ("static_validator", Holds::Programs),
];

/// By their paths in the package.
#[derive(Default)]
pub struct ForbiddenNames {
    ignored: BTreeSet<String>,
    read: BTreeSet<String>,
}

impl ForbiddenNames {
    pub fn find(source: &Source) -> Result<Self> {
        let mut found = Self::default();
        for (folder, holds) in FOLDERS_IN_USE {
            let files = source.files_under(folder)?.into_iter();
            let paths = Vec::from_iter(files.map(|(name, _)| format!("{folder}/{name}")));
            let allowed = Allowed::among(&paths);
            for path in paths
                .iter()
                .filter(|path| path.split('/').any(is_forbidden))
            {
                match steps(path).any(|step| allowed.is_stray(step, holds)) {
                    true => found.ignored.insert(path.clone()),
                    false => found.read.insert(path.clone()),
                };
            }
        }
        Ok(found)
    }

    pub fn is_ignored(&self, path: &str) -> bool {
        self.ignored.contains(path)
    }

    pub fn warnings(&self, source: &Source) -> Vec<String> {
        const MOST_LISTED: usize = 5;
        let kinds = [
            (&self.ignored, "ignored", "because"),
            (&self.read, "read", "although"),
        ];
        let warning = |(paths, verb, link): (&BTreeSet<String>, &str, &str)| {
            let listed = paths
                .iter()
                .take(MOST_LISTED)
                .map(|path| source.shown(path));
            format!(
                "{verb} {}, {link} the format allows only letters, digits, `_`, `.` and `-` in a name, and no `-` first: {}{}",
                text::counted(paths.len(), "file"),
                text::printable(&Vec::from_iter(listed).join(", ")),
                if paths.len() > MOST_LISTED {
                    ", …"
                } else {
                    ""
                }
            )
        };
        let kinds = kinds.into_iter().filter(|(paths, ..)| !paths.is_empty());
        kinds.map(warning).collect()
    }
}

fn is_forbidden(name: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte);
    name.starts_with('-') || !name.bytes().all(is_allowed)
}

/// One name in a path.
#[derive(Clone, Copy)]
struct Step<'a> {
    parent: &'a str,
    name: &'a str,
    is_folder: bool,
}

fn steps(path: &str) -> impl Iterator<Item = Step<'_>> {
    path.match_indices('/').map(|(at, _)| {
        let (parent, rest) = (&path[..at], &path[at + 1..]);
        Step {
            parent,
            name: rest.split('/').next().unwrap_or(rest),
            is_folder: rest.contains('/'),
        }
    })
}

/// What has a name that the format allows.
#[derive(Default)]
struct Allowed<'a> {
    names_in: HashMap<&'a str, BTreeSet<&'a str>>,
    /// The folders with such a case at any depth.
    with_case: HashSet<&'a str>,
}

impl<'a> Allowed<'a> {
    fn among(paths: &'a [String]) -> Self {
        let mut allowed = Self::default();
        for path in paths {
            let name = path.rsplit('/').next().unwrap_or(path);
            let is_case = name.to_lowercase().ends_with(".in") && !is_forbidden(name);
            for Step { parent, name, .. } in steps(path) {
                if !is_forbidden(name) {
                    allowed.names_in.entry(parent).or_default().insert(name);
                }
                allowed.with_case.extend(is_case.then_some(parent));
            }
        }
        allowed
    }

    /// Whether the package is whole without this file or folder.
    fn is_stray(&self, step: Step, holds: Holds) -> bool {
        let mut siblings = self.names_in.get(step.parent).into_iter().flatten();
        is_forbidden(step.name)
            && match holds {
                Holds::Handouts => true,
                Holds::Cases => {
                    let is_group = step.is_folder && !step.name.ends_with(".files");
                    let is_for_case = step.parent.split('/').any(|name| name.ends_with(".files"));
                    !is_group && !is_for_case && self.with_case.contains(step.parent)
                }
                Holds::Submissions if step.parent.matches('/').count() < 2 => {
                    siblings.next().is_some()
                }
                Holds::Programs | Holds::Submissions => {
                    siblings.any(|original| is_copy(step.name, original))
                }
            }
    }
}

/// As `check (old).py`, `Copy of check.py` and `check.py~` are of `check.py`.
fn is_copy(name: &str, original: &str) -> bool {
    let mut words = name.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
    (original.split('.')).all(|part| words.any(|word| word == part))
}
