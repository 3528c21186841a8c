//! The problems built into the binary.

mod guess_the_ball;
mod params;
mod triples;

use include_dir::{Dir, include_dir};

/// For reading what release 0.1 stored, which did not describe its measures.
pub use guess_the_ball::questions::measures as game_measures;

use crate::problem::roles::Builtin;
use crate::problem::{Builtins, Source};

static PROBLEMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/problems");

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

pub const BUILTINS: Builtins = &[
    ("triples", triples::builtin),
    ("guess-the-ball", guess_the_ball::builtin),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    BUILTINS.iter().map(|(name, _)| *name)
}

pub fn source(name: &str) -> Option<Source> {
    names()
        .find(|known| *known == name)
        .and_then(|name| PROBLEMS.get_dir(name))
        .map(Source::Embedded)
}

/// What `grader new` writes.
pub fn template(kind: &str) -> Option<Source> {
    TEMPLATES.get_dir(kind).map(Source::Embedded)
}

/// The name of each template, and the comment on the first line of its `problem.toml`.
pub fn template_kinds() -> impl Iterator<Item = (&'static str, &'static str)> {
    TEMPLATES.dirs().filter_map(|folder| {
        let settings = folder.get_file(folder.path().join("problem.toml"))?;
        let about = settings.contents_utf8()?.lines().next()?;
        Some((folder.path().to_str()?, about.trim_matches(['#', ' ', '.'])))
    })
}

pub fn builtin(name: &str) -> Option<Builtin> {
    BUILTINS
        .iter()
        .find(|(known, _)| *known == name)
        .map(|(_, builtin)| builtin())
}
