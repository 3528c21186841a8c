//! What a run of one program on one case is given, and what it leaves.

use super::result::CaseResult;
use crate::finding::Finding;
use crate::measure::Measured;
use crate::problem::external::Tool;
use crate::problem::{Case, Limits, Problem};
use crate::random::Seed;
use crate::run::{Outcome, Runner};
use crate::submission::{Host, Program, SanitizerReport};
use crate::verdict::{Counterexample, Ruling, Verdict};

/// What a run needs beyond its case.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub host: &'a Host,
    pub problem: &'a Problem,
    pub tests: &'a [Case],
    pub runner: &'a Runner,
    pub program: &'a Program,
    pub limits: Limits,
    pub seed: Seed,
    /// How many times its CPU limit the program may run on, to show whether it was a near miss.
    pub overrun: f64,
    pub keep_dialogue: bool,
    /// Whether a batch program gets its input line by line, as from a terminal.
    pub types_input: bool,
    /// Whether this is the reference, playing for the interactor's log.
    pub makes_answer: bool,
    /// Whether the result no longer matters.
    pub unwanted: &'a (dyn Fn() -> bool + Sync),
}

impl Attempt<'_> {
    /// For the reference, whose speed is for `verify` to judge and must stop nobody's marking.
    pub fn with_time_to_spare(mut self) -> Self {
        let spare = Tool::usual_limits();
        self.limits.time = self.limits.time.max(spare.time);
        self.limits.memory = self.limits.memory.max(spare.memory);
        self
    }
}

/// What fixes a referee's random choices in the case of this name.
pub fn draw_of(seed: Seed, case: &str) -> Seed {
    seed.derive(&format!("draw of {case}"))
}

/// How a run went, before any limit is applied.
pub struct Played {
    pub outcome: Outcome,
    pub conclusion: Conclusion,
    /// Where a dialogue stood at the end, such as "ball 3 of 32".
    pub position: Option<String>,
    /// The start of what a failed batch run printed, or the log that makes an answer.
    pub output: Vec<u8>,
}

pub enum Conclusion {
    /// The program was found wrong while it ran, so how it then ended does not matter.
    Foul(Ruling),
    /// This holds only if the program ended well.
    IfClean(Option<Ruling>),
    /// Both sides were waiting to read.
    Deadlock,
}

pub struct CaseRun {
    pub result: CaseResult,
    pub counterexample: Option<Counterexample>,
    /// The start of what a failed batch run printed, or the log that makes an answer.
    pub output: Vec<u8>,
    /// The end of what a failed run wrote to stderr.
    pub stderr: Vec<u8>,
    /// Whether the output was right, however the program then ended.
    pub right_output: bool,
    /// What a sanitized program reported. For any other, what the memory check found.
    pub sanitizer: Vec<SanitizerReport>,
    /// Whether its input was given the final line end that the stored one lacks.
    pub added_line_end: bool,
    /// Whether it ended by itself after its time limit, within the overrun.
    pub near_miss: bool,
    /// Whether other work on the machine could have caused the failure.
    pub doubtful: bool,
    /// Whether it ran out of wall time mostly for want of a core.
    pub starved: bool,
}

impl CaseRun {
    /// A case with no run behind it.
    pub fn not_run(case: &Case, verdict: Verdict) -> Self {
        let result = CaseResult {
            name: case.name.clone(),
            group: String::new(),
            public: case.public,
            verdict,
            score: None,
            findings: Vec::new(),
            cpu_ms: 0.0,
            wall_ms: 0.0,
            memory_kib: 0,
            measured: Measured::new(),
            difference: None,
            excerpts: None,
            stderr: String::new(),
            dialogue: String::new(),
        };
        Self {
            result,
            counterexample: None,
            output: Vec::new(),
            stderr: Vec::new(),
            right_output: false,
            sanitizer: Vec::new(),
            added_line_end: false,
            near_miss: false,
            doubtful: false,
            starved: false,
        }
    }

    pub fn fault(case: &Case, error: impl std::fmt::Display) -> Self {
        let mut run = Self::not_run(case, Verdict::JudgeError);
        run.result.findings.push(Finding::fault(error));
        run
    }
}
