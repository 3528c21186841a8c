//! The keys of `problem.toml`. docs/problem-format.md explains them.
//!
//! Released files must keep opening: add keys with defaults, and never change what one means.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::problem::external::Convention;
use crate::problem::plan::SAMPLE;
use crate::submission::Repair;

pub const FILE: &str = "problem.toml";
pub const FORMAT: u32 = 1;

pub type Path = Spanned<String>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    #[serde(rename = "format")]
    _format: u32,
    pub title: Option<String>,
    pub kind: Option<Spanned<Kind>>,
    pub builtin: Option<Spanned<String>>,
    pub input: Option<Path>,
    pub input_file: Option<Spanned<String>>,
    pub work_files: Vec<Path>,
    pub languages: Option<Spanned<Vec<String>>>,
    pub source_encoding: Option<Spanned<String>>,
    pub repairs: BTreeMap<Repair, bool>,
    pub limits: Limits,
    pub programs: Programs,
    pub generators: BTreeMap<String, Path>,
    pub compare: Option<Spanned<Compare>>,
    pub scoring: Option<Spanned<Scoring>>,
    pub library: BTreeMap<Spanned<String>, Library>,
    pub language: BTreeMap<Spanned<String>, Language>,
    pub checks: Checks,
    pub build: Build,
    pub group: Vec<Group>,
    pub test: Vec<Spanned<Test>>,
    /// Signatures, by the function's name.
    pub functions: BTreeMap<Spanned<String>, Spanned<String>>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Batch,
    Interactive,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub time_seconds: Option<Spanned<f64>>,
    pub memory_mb: Option<Spanned<u64>>,
    pub output_mb: Option<Spanned<u64>>,
    pub scratch_mb: Option<Spanned<u64>>,
    pub compile_seconds: Option<Spanned<f64>>,
    pub compile_memory_mb: Option<Spanned<u64>>,
    pub program_seconds: Option<Spanned<f64>>,
    pub program_memory_mb: Option<Spanned<u64>>,
    pub processes: Option<Spanned<u64>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Programs {
    pub reference: Option<Path>,
    pub validator: Option<Path>,
    pub checker: Option<Path>,
    pub interactor: Option<Path>,
    pub convention: Option<Convention>,
    pub unit_tests: Option<Path>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Compare {
    pub mode: Mode,
    pub prompts: Prompts,
    pub format_credit: Option<Spanned<f64>>,
    pub case_sensitive: Option<bool>,
    pub absolute_tolerance: Option<Spanned<f64>>,
    pub relative_tolerance: Option<Spanned<f64>>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Tokens,
    Lines,
    Exact,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Prompts {
    #[default]
    Compare,
    Ignore,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    pub flags: Vec<Spanned<String>>,
    pub warnings_cost: Option<Spanned<f64>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Checks {
    pub forbid: Vec<Spanned<String>>,
    pub memory: Option<Spanned<bool>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Build {
    pub make: Option<Spanned<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scoring {
    pub allowance_percent: Option<Spanned<f64>>,
    pub partial_credit: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Library {
    pub files: Vec<Path>,
    pub link: Vec<Path>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    pub name: Spanned<String>,
    pub weight: Option<Spanned<f64>>,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub cases: Vec<Cases>,
    /// Patterns for the names of the unit tests that belong to it.
    #[serde(default)]
    pub unit_tests: Vec<Spanned<String>>,
    pub public: Option<Spanned<bool>>,
    #[serde(default)]
    pub scoring: GroupScoring,
}

impl Group {
    pub fn is_public(&self) -> bool {
        (self.public.as_ref()).map_or(self.name.get_ref() == SAMPLE, |public| *public.get_ref())
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GroupScoring {
    #[default]
    All,
    Each,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cases {
    pub name: Option<Spanned<String>>,
    pub generator: Spanned<String>,
    pub size: Option<u64>,
    #[serde(default)]
    pub args: Vec<String>,
    pub count: Option<Spanned<usize>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Test {
    pub name: Option<Spanned<String>>,
    pub group: Option<Spanned<String>>,
    pub hint: String,

    pub args: Vec<Spanned<String>>,
    pub stdin: Option<Spanned<String>>,
    pub files: BTreeMap<Spanned<String>, String>,
    pub stdout: Option<Spanned<String>>,
    pub any_stdout: bool,
    pub writes: BTreeMap<Spanned<String>, String>,
    pub exit: Option<Spanned<i32>>,

    pub call: Option<Spanned<String>>,
    pub returns: Option<Spanned<String>>,
    pub raises: Option<Spanned<String>>,
}
