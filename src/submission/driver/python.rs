//! The driver of Python: scripts that are compiled once for each hand-in.

use super::model::{DriverPlan, FOLDER};
use crate::submission::files::Contents;

pub const CALLS: &str = "grader_calls";
pub const UNIT_TESTS: &str = "grader_unit_tests";
const BUILD: &str = "grader_build";

/// Adds the scripts, and returns the path of the one that compiles the rest.
pub fn add(files: &mut Contents, driver: &DriverPlan) -> String {
    let mut scripts = vec![
        (BUILD, include_str!("sources/grader_build.py")),
        ("grader_loader", include_str!("sources/grader_loader.py")),
    ];
    if !driver.functions.is_empty() {
        scripts.push((CALLS, include_str!("sources/grader_calls.py")));
    }
    if driver.framework.is_some() {
        scripts.push((UNIT_TESTS, include_str!("sources/grader_unit_tests.py")));
    }
    for (name, text) in scripts {
        files.insert(format!("{FOLDER}{name}.py"), text.into());
    }
    format!("./{FOLDER}{BUILD}.py")
}
