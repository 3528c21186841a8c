//! Known submissions: programs that come with a problem, and what is expected of each.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use globset::{GlobBuilder, GlobMatcher};
use serde::Deserialize;

use super::Source;
use crate::submission::{BuildSettings, Files};
use crate::verdict::Verdict;

pub const FOLDER: &str = "submissions";

/// The folders under `submissions/` of a problem that is no Kattis package.
const EXPECTED: [Verdict; 8] = [
    Verdict::Accepted,
    Verdict::Partial,
    Verdict::WrongAnswer,
    Verdict::TimeLimit,
    Verdict::MemoryLimit,
    Verdict::OutputLimit,
    Verdict::RuntimeError,
    Verdict::CompileError,
];

#[derive(Default)]
pub struct KnownSubmission {
    /// Its path under `submissions/`, such as `accepted/search.c`.
    pub name: String,
    pub files: Files,
    pub entry: Option<String>,
    /// Why it cannot be run with this table of languages.
    pub foreign: Option<String>,
    pub expectations: Vec<Expectation>,
    /// The cases whose times a derived time limit must allow for.
    pub timed_on: Vec<Scope>,
}

impl KnownSubmission {
    /// The problem's author chose its file names, so they can be trusted.
    pub fn build_settings(&self, for_students: &BuildSettings) -> BuildSettings {
        BuildSettings {
            entry: self.entry.clone(),
            trust_names: true,
            ..for_students.clone()
        }
    }

    pub fn is_filed_as_accepted(&self) -> bool {
        self.name.starts_with("accepted/")
    }
}

pub enum Expectation {
    Verdict(Verdict),
    /// The tree of groups passes it.
    Passes,
    /// It passes or scores, but below the full score.
    PassesInPart,
    /// Every case ends in one of these ways. Unless `binding`, a breach is only a warning
    /// where it does not decide the verdict.
    Only {
        scope: Scope,
        verdicts: Vec<KattisVerdict>,
        binding: bool,
    },
    /// Some case ends in one of these ways.
    Once(Scope, Vec<KattisVerdict>),
    /// The checker says this of some case.
    Message(Scope, String),
    /// In the problem's own points.
    Score(Scope, RangeInclusive<f64>),
}

/// The four verdicts that a Kattis package tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum KattisVerdict {
    Ac,
    Wa,
    Tle,
    Rte,
}

impl KattisVerdict {
    pub fn covers(self, verdict: Verdict) -> bool {
        match self {
            Self::Ac => verdict.is_right(),
            // The format leaves open what too much output is.
            Self::Tle => matches!(verdict, Verdict::TimeLimit | Verdict::OutputLimit),
            Self::Wa => matches!(verdict, Verdict::WrongAnswer | Verdict::OutputLimit),
            Self::Rte => matches!(
                verdict,
                Verdict::RuntimeError | Verdict::MemoryLimit | Verdict::OutputLimit
            ),
        }
    }

    pub fn words(self) -> String {
        match self {
            Self::Ac => Verdict::Accepted,
            Self::Wa => Verdict::WrongAnswer,
            Self::Tle => Verdict::TimeLimit,
            Self::Rte => Verdict::RuntimeError,
        }
        .words()
    }
}

/// The paths that a pattern matches, and all that lies under them. By default, everything.
#[derive(Clone, Default)]
pub struct Scope(Option<GlobMatcher>);

impl Scope {
    pub fn matching(pattern: &str) -> Result<Self> {
        let glob = GlobBuilder::new(pattern.replace(' ', "").trim_end_matches('/'))
            .literal_separator(true)
            .empty_alternates(true)
            .build()?;
        Ok(Self(Some(glob.compile_matcher())))
    }

    pub fn is_everything(&self) -> bool {
        self.0.is_none()
    }

    pub fn names(&self, path: &str) -> bool {
        self.0.as_ref().is_some_and(|glob| glob.is_match(path))
    }

    pub fn holds(&self, path: &str) -> bool {
        let mut folders = path.match_indices('/').map(|(slash, _)| &path[..slash]);
        self.is_everything() || self.names(path) || folders.any(|folder| self.names(folder))
    }
}

/// The end of a sentence: nothing, or " in PATTERN".
impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0.iter()).try_for_each(|glob| write!(f, " in {}", glob.glob()))
    }
}

/// The submissions of a problem that is no Kattis package.
pub(super) fn in_verdict_folders(source: &Source) -> Result<Vec<KnownSubmission>> {
    let read = |name: String| {
        let folder = name.split('/').next().unwrap_or_default();
        let verdict = EXPECTED.into_iter().find(|known| known.name() == folder);
        let verdict = verdict.with_context(|| {
            format!(
                "{} is not named for a verdict. Use one of: {}",
                source.shown(&format!("{FOLDER}/{folder}")),
                EXPECTED.map(Verdict::name).join(", ")
            )
        })?;
        Ok(KnownSubmission {
            files: source.program(&format!("{FOLDER}/{name}"))?,
            name,
            expectations: vec![Expectation::Verdict(verdict)],
            ..KnownSubmission::default()
        })
    };
    names(source)?.into_iter().map(read).collect()
}

/// Each file or folder in a folder of `submissions/`.
pub(super) fn names(source: &Source) -> Result<BTreeSet<String>> {
    let files = source.files_under(FOLDER)?;
    let names = files.iter().filter_map(|(path, _)| {
        let (folder, rest) = path.split_once('/')?;
        Some(format!("{folder}/{}", rest.split('/').next()?))
    });
    Ok(names.collect())
}
