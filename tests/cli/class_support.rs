//! Small classes, archives and a two-case problem for the tests of `grade` and `merge`.

use std::io::{Cursor, Write};

use serde_json::Value;

use crate::support::{Ran, TestDir};

/// These score 100, 50 and 0 on the two cases of `classroom`.
pub const RIGHT: &str = r#"#include <stdio.h>
int main(void) { int n = 0; if (scanf("%d", &n)) puts(n == 7 ? "0" : "2"); }
"#;
pub const HALF: &str = "#include <stdio.h>\nint main(void) { puts(\"0\"); }\n";
pub const WRONG: &str = "#include <stdio.h>\nint main(void) { puts(\"1\"); }\n";

pub const GRADE: [&str; 5] = ["grade", "triples", "--cases", "cases", "--no-shrink"];

/// A `languages.toml` that adds a language.
pub const SHELL: &str = r#"format = 1
[language.shell]
extensions = ["sh"]
tool = ["sh"]
version = ["-c", "echo sh"]
run = ["{tool}", "{main}"]
"#;

/// A problem whose one test is a number of 20 digits that no seed decides. The answer is that number.
pub fn write_problem_of_chance(dir: &TestDir, folder: &str) {
    let settings = r#"format = 1
[programs]
reference = "echo.py"
[generators]
chance = "chance.py"
[[group]]
name = "all"
cases = [{ name = "one", generator = "chance" }]
"#;
    let generator = "import secrets\nprint(10**19 + secrets.randbelow(10**19))\n";
    dir.write(&format!("{folder}/problem.toml"), settings);
    dir.write(&format!("{folder}/chance.py"), generator);
    dir.write(&format!("{folder}/echo.py"), "print(input())\n");
}

pub fn classroom(files: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    dir.write("cases/1.in", "7\n5 6 5 6 5 6 8\n0\n");
    dir.write("cases/1.ans", "0\n");
    dir.write("cases/2.in", "12\n13 13 13 13 13 13 1 3 2 9 3 9\n0\n");
    dir.write("cases/2.ans", "2\n");
    for (name, contents) in files {
        dir.write(&format!("class/{name}"), contents);
    }
    dir
}

pub fn grade(dir: &TestDir, args: &[&str]) -> Ran {
    dir.grader(&[&GRADE, args].concat())
}

/// The results of grading `class` into `out`.
#[track_caller]
pub fn graded(dir: &TestDir, class: &str, flags: &[&str]) -> Value {
    let args = [&[class, "--out", "out", "--json"], flags].concat();
    grade(dir, &args).exits(0).json()
}

pub fn stored(dir: &TestDir, folder: &str) -> Value {
    serde_json::from_str(&dir.read(&format!("{folder}/results.json"))).unwrap()
}

pub fn students(results: &Value) -> &[Value] {
    results["students"].as_array().unwrap()
}

/// A line a student: name, id, the score or else the verdict, and flags.
pub fn marks(results: &Value) -> Vec<String> {
    let line = |row: &Value| {
        let text = |field: &str| row[field].as_str().unwrap().to_owned();
        let mark = row["score"]
            .as_f64()
            .map_or(text("verdict"), |score| score.to_string());
        let mut words = vec![text("student"), text("id"), mark];
        let flags = ["late", "unmatched"]
            .into_iter()
            .filter(|flag| row[flag] == true);
        words.extend(flags.map(str::to_owned));
        words.extend(row["needs_look"].get(0).map(|_| "look".to_owned()));
        words.retain(|word| !word.is_empty());
        words.join("|")
    };
    students(results).iter().map(line).collect()
}

/// Asserts that a student's repairs or reasons for a look hold `words`.
#[track_caller]
pub fn assert_noted(results: &Value, student: &str, words: &str) {
    let row = students(results)
        .iter()
        .find(|row| row["student"] == student);
    let row = row.unwrap_or_else(|| panic!("no {student} in {:?}", marks(results)));
    let notes = format!("{} {}", row["needs_look"], row["judgement"]["repairs"]);
    assert!(notes.contains(words), "no {words:?} in {notes}");
}

pub fn zip<B: AsRef<[u8]>>(files: &[(&str, B)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(contents.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn tar(files: &[(&str, &str)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, contents) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(contents.len() as u64);
        tar.append_data(&mut header, name, contents.as_bytes())
            .unwrap();
    }
    tar.into_inner().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}
