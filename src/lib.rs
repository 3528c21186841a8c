//! An online-judge harness for teachers.

mod bundled;
mod class;
mod judge;
mod marks;
mod problem;
mod random;
mod report;
mod run;
mod sandbox;
mod settings;
mod submission;
mod table;
mod text;
mod units;
mod verdict;
