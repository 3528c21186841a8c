//! The result of judging one submission. Its JSON form is a promise to users: add, never rename.
//!
//! Text here is raw. Each report escapes it for its own medium.

use serde::{Deserialize, Serialize};

use crate::verdict::{Counterexample, Difference, Questions, Verdict};

pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub format: u32,
    pub problem: String,
    pub seed: u64,
    /// The confinement in force, such as `landlock+seccomp`, or `none`.
    pub isolation: String,
    pub limits: LimitsInForce,
    pub verdict: Verdict,
    /// From 0 to 100; `None` for a judge error.
    pub score: Option<f64>,
    /// The compiler's words for a compile error, or the cause of a judge error.
    pub message: String,
    /// Such as `C++`, or `executable`.
    pub language: Option<String>,
    /// The compiler's or interpreter's version line.
    pub toolchain: Option<String>,
    /// What was set aside or renamed to make the hand-in judgeable.
    pub repairs: Vec<String>,
    /// Whether the hand-in itself needs a person: two mains, no source, a foreign binary. If there
    /// is a score all the same, the first line of `message` says why it is in doubt.
    pub needs_look: bool,
    /// The innermost groups in order; a case in no group stands as a group of its own name.
    pub groups: Vec<GroupResult>,
    pub cases: Vec<CaseResult>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LimitsInForce {
    pub time_seconds: f64,
    pub memory_mb: u64,
    pub output_mb: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupResult {
    pub name: String,
    pub description: String,
    /// Its share of the 100 marks.
    pub weight: f64,
    pub verdict: Verdict,
    /// From 0 to 1; `None` for a judge error.
    pub score: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    /// The name of its entry in `groups`.
    pub group: String,
    /// Whether students may see its data.
    pub public: bool,
    pub verdict: Verdict,
    /// From 0 to 1; `None` if skipped or a judge error.
    pub score: Option<f64>,
    /// The whole story. It may quote secret data and the program's output.
    pub message: String,
    /// The story without any input, answer or output of the case.
    pub summary: String,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub memory_kib: u64,
    #[serde(flatten)]
    pub questions: Option<Questions>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
    /// The end of the program's stderr, if the case failed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    /// With `--case`: lines from the program start with `>`, lines to it with `<`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub dialogue: String,
}
