//! What `grader new` writes.

use std::fs;

use crate::support::{TestDir, have, repository};

#[test]
fn every_template_is_offered_and_verifies() {
    if !["python3", "gcc"].into_iter().all(have) {
        return;
    }
    let dir = TestDir::new();
    let help = dir.grader(&["new", "--help"]).exits(0).stdout;
    for folder in fs::read_dir(repository("templates")).unwrap() {
        let kind = folder.unwrap().file_name().into_string().unwrap();
        assert!(help.contains(&format!("- {kind}:")), "{kind} in {help}");
        dir.grader(&["new", &kind, "--kind", &kind]).exits(0);
        dir.grader(&["verify", &kind]).exits(0);
    }
    dir.grader(&["new", "x", "--kind", "essay"])
        .exits(2)
        .says("beginner");
}
