//! All that a mark depends on, kept so that a mark that moves can say what changed.

use serde::{Deserialize, Serialize};

use super::store::StoredSetup;
use crate::judge::{Fingerprint, Judge, LimitsInForce};
use crate::submission;

/// Enough hexadecimal digits to tell two digests apart, where nothing is looked up by them.
const SHORT_DIGITS: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Basis {
    pub grader_version: String,
    pub seed: u64,
    pub limits: LimitsInForce,
    pub tests: String,
    pub inputs: Option<Inputs>,
}

/// Digests of what one student's judgement was made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inputs {
    /// Its name in the folder's store.
    pub hand_in: String,
    /// The name in the store of the problem and flags. Merged shards may differ in it.
    pub setup: String,
    pub(super) files: String,
    #[serde(default)]
    test_files: String,
    problem: String,
    pub(super) toolchain: String,
    pub(super) flags: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Files,
    Tests,
    /// A file of the problem that is no test, such as one of its kit.
    ProblemFiles,
    Seed,
    Limits,
    /// The compiler or interpreter, its flags or its packages.
    Toolchain,
    /// The judging flags or the isolation.
    Flags,
    GraderVersion,
    Decisions,
    Lateness,
    /// An assignment's parts, manual items or points.
    Points,
}

pub(super) fn short(digest: &str) -> String {
    digest.chars().take(SHORT_DIGITS).collect()
}

impl Inputs {
    /// `files` is the digest of the hand-in's files, before any repair.
    pub fn new(hand_in: String, files: &str, setup: &StoredSetup, judged: &Fingerprint) -> Self {
        Self {
            hand_in,
            setup: setup.name.clone(),
            files: short(files),
            test_files: short(&setup.test_files_digest),
            problem: short(&setup.problem_digest),
            toolchain: short(&judged.toolchain),
            flags: short(&submission::digest(&(&judged.options, &setup.flags_digest))),
        }
    }
}

impl Basis {
    pub fn new(judge: &Judge, inputs: Inputs) -> Self {
        Self {
            grader_version: env!("CARGO_PKG_VERSION").to_owned(),
            seed: judge.seed(),
            limits: judge.limits(),
            tests: short(judge.tests_digest()),
            inputs: Some(inputs),
        }
    }

    pub fn changes_since(&self, earlier: &Self) -> Vec<Change> {
        let both = self.inputs.as_ref().zip(earlier.inputs.as_ref());
        let differ = |part: fn(&Inputs) -> &String| both.is_some_and(|(a, b)| part(a) != part(b));
        let (problem, flags) = (differ(|it| &it.problem), differ(|it| &it.flags));
        let (seed, limits) = (self.seed != earlier.seed, self.limits != earlier.limits);
        let version = self.grader_version != earlier.grader_version;
        // The digest of the tests also covers these, so any of them accounts for a change in it.
        let is_explained = seed || limits || version || flags || problem;
        let tests = self.tests != earlier.tests && (differ(|it| &it.test_files) || !is_explained);
        // An absent part has no inputs.
        let files = differ(|it| &it.files) || self.inputs.is_some() != earlier.inputs.is_some();
        // Files that cannot be built have no toolchain, which says nothing about the machine.
        let is_unbuilt =
            both.is_some_and(|(a, b)| a.toolchain.is_empty() || b.toolchain.is_empty());
        let toolchain = differ(|it| &it.toolchain) && !(is_unbuilt && (files || problem));
        let changes = [
            (files, Change::Files),
            (tests, Change::Tests),
            (problem, Change::ProblemFiles),
            (seed, Change::Seed),
            (limits, Change::Limits),
            (toolchain, Change::Toolchain),
            (flags, Change::Flags),
            (version, Change::GraderVersion),
        ];
        (changes.into_iter())
            .filter_map(|(holds, change)| holds.then_some(change))
            .collect()
    }
}
