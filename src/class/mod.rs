//! A course site's download in, a journal of results, and the class's marks out.

mod download;
mod journal;
mod out_dir;
pub mod results;
mod roster;
mod students;
pub mod worksheet;

pub use download::{Download, Layout};
pub use out_dir::OutDir;
pub use results::{ClassResults, StudentResult};
pub use roster::Roster;
pub use students::enrol;
