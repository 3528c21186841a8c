//! An online-judge harness for teachers.
//!
//! The interface is the `grader` command and its JSON; this crate only holds the command's code.
//! Data flows one way: problem and submission, then run, judge, class and report.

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

pub use cli::main;
