//! The frameworks of unit tests: which one a teacher's files use, and where the host keeps it.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::submission::toolchain::Toolchain;
use crate::syntax::{Grammar, Syntax};

/// pytest is plain Python, so Debian's copy also serves an interpreter from elsewhere.
const DEBIAN_PYTHON_PACKAGES: &str = "/usr/lib/python3/dist-packages";
const DEBIAN_JARS: &str = "/usr/share/java";

const JUNIT_4: [&str; 2] = ["junit4", "hamcrest"];
const JUNIT_5: [&str; 9] = [
    "junit-jupiter-api",
    "junit-jupiter-engine",
    "junit-jupiter-params",
    "junit-platform-commons",
    "junit-platform-engine",
    "junit-platform-launcher",
    "opentest4j",
    "apiguardian-api",
    "univocity-parsers",
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Framework {
    Unittest,
    Pytest,
    JUnit4,
    JUnit5,
}

impl Framework {
    /// Those that must be installed beside their language.
    pub const SEPARATE: [Self; 3] = [Self::Pytest, Self::JUnit4, Self::JUnit5];

    /// The one that `sources` are written for, if they can hold tests.
    pub fn of(sources: &[Syntax]) -> Option<Self> {
        let imports = Vec::from_iter(sources.iter().flat_map(Syntax::imports));
        let uses = |name: &str| imports.iter().any(|it| it.name.starts_with(name));
        if sources.iter().all(|it| it.grammar == Grammar::Java) {
            return match uses("org.junit.jupiter") {
                true => Some(Self::JUnit5),
                false => (uses("org.junit") || uses("junit.")).then_some(Self::JUnit4),
            };
        }
        let is_python = sources.iter().all(|it| it.grammar == Grammar::Python);
        is_python.then(|| {
            match uses("unittest") && !uses("pytest") && !sources.iter().any(has_plain_tests) {
                true => Self::Unittest,
                false => Self::Pytest,
            }
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Unittest => "unittest",
            Self::Pytest => "pytest",
            Self::JUnit4 => "JUnit 4",
            Self::JUnit5 => "JUnit 5",
        }
    }

    pub fn grammar(self) -> Grammar {
        match self {
            Self::Unittest | Self::Pytest => Grammar::Python,
            Self::JUnit4 | Self::JUnit5 => Grammar::Java,
        }
    }

    /// Its package in Debian and Ubuntu, unless it comes with its language.
    pub fn package(self) -> Option<&'static str> {
        match self {
            Self::Unittest => None,
            Self::Pytest => Some("python3-pytest"),
            Self::JUnit4 => Some("junit4"),
            Self::JUnit5 => Some("junit5"),
        }
    }

    /// The jars, or the folder of packages, that hold it. The error says what to install.
    pub fn locate(self, toolchain: &Toolchain) -> Result<Vec<PathBuf>, String> {
        let found = match self {
            Self::Unittest => Some(Vec::new()),
            Self::Pytest => (toolchain.packages.iter().cloned())
                .chain([DEBIAN_PYTHON_PACKAGES.into()])
                .find(|folder| folder.join("pytest").is_dir())
                .map(|folder| vec![folder]),
            Self::JUnit4 => jars(toolchain, &JUNIT_4),
            Self::JUnit5 => jars(toolchain, &JUNIT_5),
        };
        found.ok_or_else(|| {
            let (name, package) = (self.name(), self.package().unwrap_or_default());
            format!("unit tests in {name} need it installed: sudo apt install {package}")
        })
    }

    /// The names of the installed files, which hold its version.
    pub fn version(self, toolchain: &Toolchain) -> Result<Vec<String>, String> {
        let mut paths = self.locate(toolchain)?;
        if self == Self::Pytest {
            paths = files_in(&paths[0], |name| name.starts_with("pytest-"));
        }
        let names = paths.iter().filter_map(|path| path.file_stem());
        Ok(names
            .map(|name| name.to_string_lossy().into_owned())
            .collect())
    }
}

/// unittest would pass over a test that is a plain function, or is in a plain class.
fn has_plain_tests(syntax: &Syntax) -> bool {
    let is_plain_class = |name: &str| {
        let has = |bases: &[&str]| {
            syntax
                .find(&[&["class", name], bases].concat())
                .next()
                .is_some()
        };
        name.starts_with("Test") && (has(&[":"]) || has(&["(", ")"]) || has(&["(", "object"]))
    };
    let functions = syntax.functions();
    functions
        .iter()
        .any(|it| it.header.starts_with("def test") || is_plain_class(&it.name))
}

/// The teacher's jars, in the folders that the language may read, or else Debian's.
fn jars(toolchain: &Toolchain, debian_names: &[&str]) -> Option<Vec<PathBuf>> {
    let folders = toolchain
        .language
        .readable
        .iter()
        .flat_map(fs::canonicalize);
    let own = Vec::from_iter(folders.flat_map(|it| files_in(&it, |name| name.ends_with(".jar"))));
    let is_junit = |jar: &PathBuf| {
        let name = jar.file_name().unwrap_or_default();
        name.to_string_lossy().starts_with("junit")
    };
    if own.iter().any(is_junit) {
        return Some(own);
    }
    let find = |name: &&str| fs::canonicalize(format!("{DEBIAN_JARS}/{name}.jar")).ok();
    debian_names.iter().map(find).collect()
}

fn files_in(folder: &Path, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let entries = entries.filter(|entry| entry.file_name().to_str().is_some_and(&wanted));
    let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
    paths.sort();
    paths
}

/// As Python and Java take a list of paths.
pub fn search_path(paths: &[PathBuf]) -> String {
    Vec::from_iter(paths.iter().map(|path| path.to_string_lossy())).join(":")
}
