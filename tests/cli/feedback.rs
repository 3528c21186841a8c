//! What reaches students: feedback files at each level, and the zip that Moodle takes back.

use std::collections::BTreeMap;
use std::fs::{self, File};

use crate::class_support::{HALF, RIGHT, WRONG, classroom, graded};
use crate::support::{TestDir, have};

const SECRETS: [&str; 3] = ["hiddeninput", "hiddenanswer", "424242"];

/// A program that reads its input into `word`, and then does `leak`.
pub fn leaking(leak: &str) -> String {
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n\
         int main(void) {{ char word[99]; scanf(\"%98s\", word); {leak} }}"
    )
}

pub fn write_problem_with_a_secret(dir: &TestDir, folder: &str) {
    for (name, contents) in [
        ("sample/1.in", "openinput\n"),
        ("sample/1.ans", "openanswer\n"),
        ("secret/1.in", "hiddeninput\n"),
        ("secret/1.ans", "hiddenanswer\n"),
    ] {
        dir.write(&format!("{folder}/{name}"), contents);
    }
}

fn handouts(dir: &TestDir) -> Vec<String> {
    let files = fs::read_dir(dir.path("out/feedback")).unwrap();
    let read = |file: fs::DirEntry| fs::read_to_string(file.path()).unwrap();
    files.map(Result::unwrap).map(read).collect()
}

fn moodle_zip(dir: &TestDir) -> BTreeMap<String, String> {
    let file = File::open(dir.path("out/moodle-feedback.zip")).unwrap();
    let mut zip = zip::ZipArchive::new(file).unwrap();
    let places = 0..zip.len();
    let entry = |at| {
        let entry = zip.by_index(at).unwrap();
        let name = String::from_utf8(entry.name_raw().to_vec()).unwrap();
        (name, std::io::read_to_string(entry).unwrap())
    };
    places.map(entry).collect()
}

#[test]
fn only_full_feedback_shows_secrets_however_a_program_echoes_them() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    write_problem_with_a_secret(&dir, "problem");
    let leaks = [
        "puts(word);",
        "fputs(word, stderr);",
        "fputs(word, stderr); abort();",
        "puts(word); fputs(word, stderr); return 3;",
        "fopen(word, \"w\"); puts(word); return 3;",
    ];
    for (id, leak) in leaks.into_iter().enumerate() {
        let path = format!("class/Student_{id}_assignsubmission_file/a.c");
        // Like failures are told once, so the secret test has to fail in a way of its own.
        let on_sample = "if (*word == 'o') { fputs(word, stderr); __builtin_trap(); }";
        dir.write(&path, leaking(&format!("{on_sample} {leak}")));
    }
    let grade = |level: &[&str]| {
        let usual = ["grade", "problem", "class", "--out=out", "--seed=424242"];
        dir.grader(&[&usual, level].concat()).exits(0);
        let mut texts = handouts(&dir);
        texts.extend(moodle_zip(&dir).into_values());
        assert_eq!(texts.len(), 4 * leaks.len());
        texts
    };
    // Full comes first, so that the others must also remove what it wrote.
    let full = grade(&["--feedback", "full"]);
    assert!(full.iter().all(|text| text.contains("hiddeninput")));
    assert!(SECRETS.iter().all(|secret| full.concat().contains(secret)));
    for (level, shows_samples) in [(&[][..], true), (&["--feedback", "score"], false)] {
        for text in grade(level) {
            assert!(!SECRETS.iter().any(|word| text.contains(word)), "{text}");
            assert_eq!(text.contains("openinput"), shows_samples, "{text}");
            assert!(text.contains("Score: 0 / 100"), "{text}");
        }
    }
}

#[test]
fn an_echo_of_a_bundled_problems_secret_input_is_withheld() {
    if !have("gcc") {
        return;
    }
    // It crashes only on inputs longer than the samples, so those are told as a failure of their own.
    let echo = r#"#include <stdio.h>
#include <stdlib.h>
int main(void) {
    char head[121] = "";
    FILE *in = fopen("balls.inp", "r");
    int length = fread(head, 1, 120, in ? in : stdin);
    for (int i = 0; i < length; i++) if (head[i] == '\n') head[i] = ' ';
    printf("echo:%.40s\n", head);
    fprintf(stderr, "echo:%.40s\n", head);
    if (length == 120) abort();
}"#;
    for problem in ["triples", "guess-the-ball"] {
        let dir = TestDir::new();
        dir.write("class/alpha.c", echo);
        let args = ["grade", problem, "class", "--out=out", "--seed=9", "--json"];
        let results = dir.grader(&args).exits(0).json();
        let cases = results["students"][0]["judgement"]["cases"].as_array();
        let echoes = |public: bool| -> Vec<&str> {
            let cases = cases.unwrap().iter().filter(|c| c["public"] == public);
            let said = cases.filter_map(|case| case["stderr"].as_str());
            said.flat_map(str::lines).filter(|s| s.len() > 25).collect()
        };
        let (mut secret, public) = (echoes(false), echoes(true));
        secret.retain(|line| !public.contains(line));
        let text = dir.read("out/feedback/alpha.txt");
        assert!(!secret.is_empty() && text.contains("SIGABRT"), "{text}");
        for line in secret {
            assert!(!text.contains(&line["echo:".len()..]), "{line} in {text}");
        }
    }
}

#[test]
fn moodles_zip_returns_each_marked_students_own_feedback_under_their_id() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[
        ("Student Alpha_11_assignsubmission_file/a.c", RIGHT),
        ("Student Alpha_12_assignsubmission_file_/a.c", HALF),
        ("Student Béta_13_assignsubmission_file_a.c", WRONG),
        ("Student Unclear_14_assignsubmission_file/a.c", RIGHT),
        ("Student Unclear_14_assignsubmission_file/b.c", WRONG),
        ("by email.c", RIGHT),
    ]);
    graded(&dir, "class", &[]);
    let expected = [
        ("Student Alpha_11_assignsubmission_file", "Alpha-11", 100),
        ("Student Alpha_12_assignsubmission_file_", "Alpha-12", 50),
        ("Student Béta_13_assignsubmission_file_", "Béta-13", 0),
    ];
    let expected = expected.map(|(folder, key, score)| {
        let text = dir.read(&format!("out/feedback/Student-{key}.txt"));
        assert!(text.contains(&format!("Score: {score} / 100")), "{text}");
        let page = dir.read(&format!("out/feedback/Student-{key}.html"));
        [
            (format!("{folder}/feedback.txt"), text),
            (format!("{folder}/feedback.html"), page),
        ]
    });
    assert_eq!(moodle_zip(&dir), BTreeMap::from_iter(expected.concat()));
}
