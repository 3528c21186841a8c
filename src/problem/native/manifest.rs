//! The keys of `problem.toml`. docs/problem-format.md explains them.
//!
//! Released files must keep opening: add keys with defaults, and never change what one means.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::problem::external::Convention;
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
    pub group: Vec<Group>,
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
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Programs {
    pub reference: Option<Path>,
    pub validator: Option<Path>,
    pub checker: Option<Path>,
    pub interactor: Option<Path>,
    pub convention: Option<Convention>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Compare {
    pub mode: Mode,
    pub case_sensitive: Option<bool>,
    pub absolute_tolerance: Option<Spanned<f64>>,
    pub relative_tolerance: Option<Spanned<f64>>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Tokens,
    Exact,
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
