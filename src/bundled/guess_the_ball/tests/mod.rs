//! Games played in process, where thousands of them are cheap.

mod plan;
mod players;
mod rules;
