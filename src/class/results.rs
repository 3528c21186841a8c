//! A graded class, as `results.json` stores it. Add fields with defaults; never rename one.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::judge::{Judgement, LimitsInForce};
use crate::verdict::Verdict;

pub const FORMAT: u32 = 1;
pub const FILE: &str = "results.json";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassResults {
    pub format: u32,
    pub grader_version: String,
    pub problem: String,
    pub title: String,
    pub seed: u64,
    pub limits: LimitsInForce,
    pub isolation: String,
    /// A digest of the tests and the rules that score them.
    pub tests_digest: String,
    /// The version line of each toolchain used, by language.
    pub toolchains: BTreeMap<String, String>,
    /// The names of the groups, in order.
    pub groups: Vec<String>,
    pub students: Vec<StudentResult>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StudentResult {
    pub student: String,
    /// The course site's or the roster's id; empty if there is none.
    pub id: String,
    /// Unique in the class whatever the letter case, and safe as a file name.
    pub key: String,
    /// The file or folder of the download that holds the hand-in.
    pub source: String,
    /// The folder name under which Moodle takes feedback back.
    pub moodle_folder: Option<String>,
    pub late: bool,
    pub verdict: Verdict,
    /// From 0 to 100; `None` for `judge_error` and `missing`.
    pub score: Option<f64>,
    /// Why a person should look at this hand-in; empty if nobody need.
    pub needs_look: Vec<String>,
    /// Whether there is a roster and this hand-in matches nobody on it.
    pub unmatched: bool,
    /// Equal for byte-identical programs, whatever their files are called.
    pub content_digest: Option<String>,
    /// `None` for `missing`.
    pub judgement: Option<Judgement>,
}

/// The seed of the results in `folder`, if it has any.
pub fn seed_in(folder: &Path) -> Option<u64> {
    #[derive(Deserialize)]
    struct Seeded {
        seed: u64,
    }
    let stored: Seeded = serde_json::from_slice(&std::fs::read(folder.join(FILE)).ok()?).ok()?;
    Some(stored.seed)
}
