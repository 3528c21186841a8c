//! A problem that changes during a run, or between two.

use crate::kattis::{CURRENT, package};
use crate::own_problems::problem;
use crate::support::{TestDir, have};

fn grade(dir: &TestDir) -> serde_json::Value {
    dir.grader(&[
        "grade",
        "p",
        "class",
        "--out",
        "marks",
        "--unconfined",
        "--jobs",
        "1",
    ]);
    let results: serde_json::Value = serde_json::from_str(&dir.read("marks/results.json")).unwrap();
    results["students"][0]["score"].clone()
}

#[test]
fn a_file_edited_during_a_run_and_then_restored_leaves_no_mark_behind() {
    if !have("python3") {
        return;
    }
    for (file, original) in [("2.ans", "7\n"), ("2.in", "7\n"), ("2.files/more", "0\n")] {
        let dir = package(CURRENT, &["secret/1", "secret/2"]);
        for (name, text) in [
            ("1.ans", "1\n"),
            ("2.in", "7\n"),
            ("2.ans", "7\n"),
            ("1.files/more", "0\n"),
            ("2.files/more", "0\n"),
        ] {
            dir.write(&format!("p/data/secret/{name}"), text);
        }
        // Unconfined, the program can stand in for a teacher who edits while the first case runs.
        let (path, edit) = (format!("p/data/secret/{file}"), dir.write("edit", ""));
        dir.write("class/ada.py", format!(
            "import os\nif os.path.exists({edit:?}):\n    os.remove({edit:?})\n    open({:?}, 'w').write('55\\n')\n\
             print(int(input()) + int(open('more').read()))",
            dir.path(&path)
        ));
        assert!(grade(&dir).is_null(), "{file}");
        assert!(
            dir.read("marks/results.json")
                .contains("changed while the grader was running")
        );
        dir.write(&path, original);
        assert_eq!(grade(&dir), 100.0, "{file}");
    }
}

#[test]
fn a_regrade_follows_every_file_that_can_change_a_mark() {
    if !have("python3") {
        return;
    }
    let keys = "work_files = ['factor']\n[programs]\nchecker = 'check'\n[library.python]\nfiles = ['extra.py']";
    let dir = problem(keys, "42\n");
    let files = [
        ("p/factor", "2", "3"),
        ("p/extra.py", "EXTRA = 0", "EXTRA = 1"),
        ("p/check/run", "sh compare \"$2\"", "exit 43"),
        (
            "p/check/compare",
            "cmp -s - \"$1\" && exit 42; exit 43",
            "exit 43",
        ),
        ("p/data/1.in", "21\n", "22\n"),
        ("p/data/1.ans", "42\n", "43\n"),
    ];
    for (path, right, _) in files {
        dir.write(path, right);
    }
    dir.write(
        "class/ada.py",
        "from extra import EXTRA\nprint(int(input()) * int(open('factor').read()) + EXTRA)",
    );
    assert_eq!(grade(&dir), 100.0);
    for (path, right, changed) in files {
        dir.write(path, changed);
        assert_eq!(grade(&dir), 0.0, "{path}");
        dir.write(path, right);
        assert_eq!(grade(&dir), 100.0, "{path}");
    }
}

#[test]
fn a_regrade_follows_a_packages_choice_of_validator() {
    if !have("python3") {
        return;
    }
    let dir = package("validation: custom", &["secret/1"]);
    dir.write("p/output_validators/kind/run", "exit 42");
    dir.write("p/output_validators/harsh/run", "exit 43");
    dir.write("class/ada.py", "print(2)");
    for (name, score) in [("kind", 100.0), ("harsh", 0.0)] {
        dir.write(
            "p/data/secret/testdata.yaml",
            format!("output_validator_flags: {{name: {name}}}"),
        );
        assert_eq!(grade(&dir), score);
    }
}
