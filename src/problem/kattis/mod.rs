//! Loading a Kattis problem package: legacy, 2025-09, and the drafts between them.
//!
//! A feature that the grader lacks is refused by name, because ignoring it would give wrong marks.

mod constants;
mod data_settings;
mod folders;
mod groups;
mod handout;
mod links;
mod metadata;
mod names;
mod package;
mod programs;
mod submissions;
mod test_data;
mod time_limit;
mod yaml;

pub use metadata::FILE;
pub use package::Package;
pub use time_limit::DOMJUDGE_FILE;
