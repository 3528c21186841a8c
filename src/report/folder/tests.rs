use std::fs::{self, File};

use tempfile::{TempDir, tempdir};

use super::*;
use crate::report::made_up;

fn write_at(dir: &TempDir, class: &ClassResults, feedback: Level) -> Result<Vec<Warning>> {
    let worksheet = None;
    write(
        dir.path(),
        class,
        &Options {
            feedback,
            worksheet,
        },
    )
}

fn names(folder: &Path) -> Vec<String> {
    let items = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut names: Vec<_> = items
        .map(|item| item.file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn each_level_of_feedback_shows_more_and_only_the_last_shows_secrets() {
    let (dir, mut class) = (tempdir().unwrap(), made_up::class());
    let judged = &mut class.students[2].parts[0].judgement;
    let example = judged.counterexample.as_mut().unwrap();
    (example.secret, example.input) = (true, "SECRET".into());
    let words = [
        "Score: 25 / 100",
        "expected | Paula",
        "1 1 2 2 3 3",
        "SIGSEGV",
        "SECRET",
        "Seed",
    ];
    for (level, shown) in Level::ALL.into_iter().zip([1, 4, 6]) {
        write_at(&dir, &class, level).unwrap();
        let folder = dir.path().join("feedback");
        let read = |name| fs::read_to_string(folder.join(name)).unwrap();
        let all: String = names(&folder).into_iter().map(read).collect();
        for (at, word) in words.into_iter().enumerate() {
            assert_eq!(all.contains(word), at < shown, "{word} at {level}:\n{all}");
        }
    }
}

#[test]
fn feedback_of_a_student_who_left_goes_and_the_teachers_notes_stay() {
    let (dir, mut class) = (tempdir().unwrap(), made_up::class());
    write_at(&dir, &class, Level::Public).unwrap();
    fs::write(dir.path().join("feedback/notes.txt"), "mine").unwrap();
    class.students.truncate(1);
    class.students[0].student.identity = None;
    write_at(&dir, &class, Level::Public).unwrap();
    assert_eq!(
        names(&dir.path().join("feedback")),
        ["notes.txt", "student-1.html", "student-1.txt"]
    );
    assert!(!dir.path().join("moodle-feedback.zip").exists());
}

#[test]
fn moodles_zip_has_a_folder_for_each_marked_student() {
    let (dir, mut class) = (tempdir().unwrap(), made_up::class());
    class.students[0].student.moodle_folder = Some("../É_2_1_assignsubmission_file_".into());
    write_at(&dir, &class, Level::Public).unwrap();
    let file = File::open(dir.path().join("moodle-feedback.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    assert_eq!(zip.len(), 8);
    let entry = zip.by_name(".. É 2_1_assignsubmission_file_/feedback.txt");
    let text = std::io::read_to_string(entry.unwrap()).unwrap();
    assert!(text.contains("Student Alpha") && text.contains("100 / 100"));
}

#[test]
fn a_failed_write_keeps_the_old_results_and_leaves_no_temporary_file() {
    let (dir, mut class) = (tempdir().unwrap(), made_up::class());
    class.students[1].parts[0].judgement = made_up::game();
    class.derive_marks();
    write_at(&dir, &class, Level::Public).unwrap();
    let stored = || fs::read(dir.path().join("results.json")).unwrap();
    let before = (names(dir.path()), stored());
    assert_eq!(
        serde_json::from_slice::<ClassResults>(&before.1).unwrap(),
        class
    );
    fs::create_dir(dir.path().join("feedback/blocked.txt")).unwrap();
    for key in ["blocked", "../outside"] {
        class.students[0].student.key = key.into();
        write_at(&dir, &class, Level::Public).unwrap_err();
        assert_eq!((names(dir.path()), stored()), before);
    }
}
