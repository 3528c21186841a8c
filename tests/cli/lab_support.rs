//! A lab of three tiny exercises, for the tests of assignments, decisions and lateness.

use std::collections::BTreeMap;

use crate::support::{Ran, TestDir};

/// Each reads a number. `ex01` doubles it, `ex02` squares it and `ex10` negates it.
pub const DOUBLE: &str = "#include <stdio.h>\nint main(void) { int n = 0; if (scanf(\"%d\", &n)) printf(\"%d\\n\", 2 * n); }\n";
pub const SQUARE: &str = "#include <stdio.h>\nint main(void) { int n = 0; if (scanf(\"%d\", &n)) printf(\"%d\\n\", n * n); }\n";
pub const NEGATE: &str = "#include <stdio.h>\nint main(void) { int n = 0; if (scanf(\"%d\", &n)) printf(\"%d\\n\", -n); }\n";

pub const PARTS: &str = r#"format = 1
title = "Lab 2"
[[part]]
name = "ex01"
points = 2
[[part]]
name = "ex02"
points = 3
[[part]]
name = "ex10"
points = 5
"#;

/// `more` is added to `assignment.toml`. `DOUBLE` gets half of `ex02`, and `SQUARE` half of `ex01`.
pub fn lab(more: &str, files: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    dir.write("lab/assignment.toml", format!("{PARTS}{more}"));
    for (part, answers) in [("ex01", [4, 10]), ("ex02", [4, 25]), ("ex10", [-2, -5])] {
        for (case, (input, answer)) in [2, 5].into_iter().zip(answers).enumerate() {
            dir.write(&format!("lab/{part}/{case}.in"), format!("{input}\n"));
            dir.write(&format!("lab/{part}/{case}.out"), format!("{answer}\n"));
        }
    }
    for (name, contents) in files {
        dir.write(&format!("class/{name}"), contents);
    }
    dir
}

/// A hand-in that is right in all three parts.
pub fn write_right(dir: &TestDir, folder: &str) {
    for (name, source) in [("ex01", DOUBLE), ("ex02", SQUARE), ("ex10", NEGATE)] {
        dir.write(&format!("{folder}/{name}.c"), source);
    }
}

pub fn grade_lab(dir: &TestDir, flags: &[&str]) -> Ran {
    dir.grader(&[&["grade", "lab", "class", "--out", "out"], flags].concat())
}

/// The rows of a CSV file by their first cell, each with its cells by title.
pub struct Sheet(BTreeMap<String, BTreeMap<String, String>>);

impl Sheet {
    pub fn read(dir: &TestDir, name: &str) -> Self {
        let mut reader = csv::Reader::from_path(dir.path(name)).unwrap();
        let titles = reader.headers().unwrap().clone();
        let rows = reader.records().map(Result::unwrap).map(|row| {
            let cells = titles
                .iter()
                .zip(&row)
                .map(|(title, cell)| (title.into(), cell.into()));
            (row[0].to_owned(), cells.collect())
        });
        Self(rows.collect())
    }

    pub fn grades(dir: &TestDir) -> Self {
        Self::read(dir, "out/grades.csv")
    }

    /// The cells under `titles`, which are separated by commas, joined by bars.
    #[track_caller]
    pub fn cells(&self, row: &str, titles: &str) -> String {
        let row = (self.0.get(row)).unwrap_or_else(|| panic!("no {row} in {:#?}", self.0));
        Vec::from_iter(titles.split(',').map(|title| &*row[title])).join("|")
    }

    #[track_caller]
    pub fn assert_flagged(&self, row: &str, words: &str) {
        let reasons = self.cells(row, "needs_look");
        assert!(reasons.contains(words), "no {words:?} in {reasons:?}");
    }
}
