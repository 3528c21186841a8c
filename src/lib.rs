//! An online-judge harness for teachers.
//!
//! The interface is the `grader` command and its JSON; this crate only holds the command's code.
//! Data flows one way: problem and submission, then run, judge, class and report.

// The fuzzers' build leaves out `main`, so that only the parsers are compiled.
#![cfg_attr(fuzzing, allow(dead_code, unused_imports))]

mod assignment;
mod atomic;
mod bundled;
mod class;
mod cli;
mod description;
mod finding;
mod judge;
mod marks;
mod measure;
mod parallel;
mod problem;
mod random;
mod report;
mod review;
mod run;
mod sandbox;
mod settings;
mod similarity;
mod submission;
mod syntax;
mod table;
mod text;
mod time;
mod units;
mod verdict;

#[cfg(not(fuzzing))]
pub use cli::main;

/// What the targets in `fuzz/` call.
#[cfg(fuzzing)]
pub mod fuzzing {
    pub use crate::bundled::builtin;
    pub use crate::description::{Cause, Description, shapes};
    pub use crate::problem::calls::{Call, CallReply, TestReply, Tolerance, Value};
    pub use crate::problem::roles::{BuiltinRules, Credit};
    pub use crate::random::Seed;
    pub use crate::submission::driver::Signature;
    pub use crate::submission::{intake, main_class};
    pub use crate::table::{Table, is_workbook};
    pub use crate::time::Time;
}
