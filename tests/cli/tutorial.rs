//! The manual's commands, run as they are written.

use std::path::Path;

use crate::support::{GRADER, Ran, TestDir, have, repository};

fn shell_blocks(page: &str) -> Vec<String> {
    let text = std::fs::read_to_string(repository(page)).unwrap();
    let blocks = text.split("```sh\n").skip(1);
    blocks
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

#[test]
fn the_readme_grades_the_example_class_and_shows_a_counterexample() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let dir = TestDir::new();
    dir.copy_in("examples");
    dir.copy_in("problems");
    let mut commands = shell_blocks("README.md").into_iter().map(|block| {
        let words = block.strip_prefix("cargo run --release --").unwrap();
        dir.grader(&words.split_whitespace().collect::<Vec<_>>())
    });

    commands.next().unwrap().exits(0);
    let grades = dir.read("marks/grades.csv");
    for row in [
        "Student Alpha,101,accepted,100,",
        "Student Beta,102,wrong_answer,40,",
        "Student Delta,104,compile_error,0,",
        "Student Eta,107,judge_error,,",
        "Student Theta,108,missing,,",
    ] {
        assert!(grades.contains(row), "no {row} in {grades}");
    }
    assert!(dir.read("marks/index.html").contains("Student Alpha"));
    commands.next().unwrap().exits(1).says("drops");
}

#[test]
fn the_tutorial_leads_from_an_empty_folder_to_a_graded_class() {
    if !have("python3") {
        return;
    }
    let dir = TestDir::new();
    let folder = Path::new(GRADER).parent().unwrap().display();
    let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
    let script = shell_blocks("docs/tutorial.md").concat();
    Ran::of(dir.command("sh").env("PATH", path).args(["-ec", &script]))
        .exits(0)
        .says("Verified. Known submissions: 1 as expected");
    let grades = dir.read("marks/grades.csv");
    assert!(
        grades.contains(",accepted,100,") && grades.contains(",wrong_answer,"),
        "{grades}"
    );
    assert!(dir.read("handout/statement.md").contains("Second largest"));
    assert!(!dir.path("handout/reference.py").exists());
}
