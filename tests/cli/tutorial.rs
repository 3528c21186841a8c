//! The manual's commands, run as they are written.

use std::path::Path;

use crate::lab_support::Sheet;
use crate::support::{GRADER, Ran, TestDir, have, repository};

fn shell_blocks(page: &str) -> Vec<String> {
    let text = std::fs::read_to_string(repository(page)).unwrap();
    let blocks = text.split("```sh\n").skip(1);
    blocks
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

#[test]
fn the_readme_grades_the_example_lab_and_shows_a_counterexample() {
    if !have("gcc") || !have("python3") {
        return;
    }
    let dir = TestDir::new();
    dir.copy_in("examples");
    dir.copy_in("problems");
    let mut blocks = shell_blocks("README.md");
    blocks.retain(|block| block.starts_with("cargo run"));
    let mut commands = blocks.into_iter().map(|block| {
        let words = block.strip_prefix("cargo run --release --").unwrap();
        dir.grader(&Vec::from_iter(
            words.split_whitespace().filter(|word| *word != "\\"),
        ))
    });

    commands.next().unwrap().exits(0);
    let grades = Sheet::read(&dir, "marks/grades.csv");
    for (student, cells) in [
        ("Student Alpha", "0|8|4"),
        ("Student Beta", "10|3.2|3"),
        ("Student Gamma", "0|0.8|2"),
        ("Student Delta", "0|4.8|3"),
        ("Student Eta", "0|2|"),
    ] {
        assert_eq!(grades.cells(student, "late_percent,triples,style"), cells);
    }
    grades.assert_flagged("Student Eta", "game.c");
    let filled = Sheet::read(&dir, "marks/worksheet.csv");
    assert_eq!(filled.cells("Participant 101", "Grade"), "20.00");
    assert_eq!(filled.cells("Participant 103", "Grade"), "2.80");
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
