//! The result of judging one submission, as it is stored. Add fields; never rename one.

use serde::{Deserialize, Serialize};

use crate::finding::Finding;
use crate::measure::{Measure, Measured};
use crate::verdict::{Counterexample, Difference, Verdict};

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

    /// Such as `C++`, or `executable`.
    pub language: Option<String>,
    /// The compiler's or interpreter's version line.
    pub toolchain: Option<String>,
    /// The problem's flags for that compiler.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub flags: Vec<String>,
    /// The share of the score that any warning takes, if the problem sets flags or a cost.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub warnings_cost: Option<f64>,
    pub findings: Vec<Finding>,
    /// What the problem counts in each case.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub measures: Vec<Measure>,
    /// The innermost groups in order; a case in no group stands as a group of its own name.
    pub groups: Vec<GroupResult>,
    pub cases: Vec<CaseResult>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counterexample: Option<Counterexample>,
}

impl Judgement {
    pub fn needs_look(&self) -> bool {
        self.findings
            .iter()
            .any(|found| found.needs_look(self.score))
    }

    /// Why it failed or has no score, for an error about one of a problem's own programs.
    pub fn explanation(&self) -> String {
        let causes = self.findings.iter().filter(|found| !found.is_repair());
        Vec::from_iter(causes.map(Finding::to_string)).join("\n")
    }

    /// With what reading and preparing one student's files found. Students whose prepared files
    /// are the same share the rest.
    pub fn after(mut self, prepared: &[Finding]) -> Self {
        self.findings.splice(..0, prepared.iter().cloned());
        self
    }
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub memory_kib: u64,
    #[serde(default, skip_serializing_if = "Measured::is_empty")]
    pub measured: Measured,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub excerpts: Option<Excerpts>,
    /// The end of the program's stderr, if the case failed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    /// With `--case`: lines from the program start with `>`, lines to it with `<`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub dialogue: String,
}

impl CaseResult {
    pub fn lost_marks(&self) -> bool {
        !matches!(self.verdict, Verdict::Accepted | Verdict::Skipped)
    }

    /// The findings in the teacher's words, for an error about one of a problem's own programs.
    pub fn explanation(&self) -> String {
        let sentences: Vec<_> = self.findings.iter().map(Finding::to_string).collect();
        sentences.join("\n")
    }
}

/// The data of a case that lost marks, cut short where it is long.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Excerpts {
    /// `None` where a finding shows it, with the arguments and files.
    pub input: Option<String>,
    /// `None` in a dialogue, and where a checker needs no answer.
    pub expected: Option<String>,
    /// Whether a checker may accept other outputs than `expected`.
    pub has_other_answers: bool,
    pub output: Option<String>,
    /// How many lines of both outputs are left out, to bring their difference into view.
    pub lines_skipped: u64,
}
