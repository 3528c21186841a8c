//! Similar programs in what `grade` and `merge` write.

use std::fs;
use std::os::unix::fs::MetadataExt;

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::similar::{made_up, pairs, work};
use crate::support::{TestDir, have};

const GRADE: [&str; 4] = ["grade", "lab", "class", "--no-shrink"];

/// A shell script that prints `output`, and then holds a made-up program. It needs no compiler.
fn script(output: &str, body: &str) -> String {
    format!("echo {output}\nexit\n{body}")
}

/// Two parts. Bob copied Ann's first, and Dee last year's second. Cy and Eve kept the first's kit.
fn lab() -> TestDir {
    let dir = TestDir::new();
    dir.write("languages.toml", crate::class_support::SHELL);
    dir.write(
        "lab/assignment.toml",
        "format = 1\n[[part]]\nname = \"one\"\n[[part]]\nname = \"two\"\n",
    );
    for part in ["one", "two"] {
        dir.write(&format!("lab/{part}/problem.toml"), "format = 1\n");
        dir.write(&format!("lab/{part}/data/a.in"), "\n");
        dir.write(&format!("lab/{part}/data/a.ans"), "yes\n");
    }
    for (seed, name) in (0..).zip(["ann", "bob", "cy", "dee", "eve", "flo"]) {
        dir.write(&format!("class/{name}/one.sh"), script("yes", &work(seed)));
        dir.write(
            &format!("class/{name}/two.sh"),
            script("yes", &work(seed + 10)),
        );
    }
    dir.write("class/ann/one.sh", script("maybe", &work(0)));
    dir.write(
        "class/bob/one.sh",
        script("maybe", &made_up::renamed(&work(0))),
    );
    dir.write("lab/one/kit/one.sh", work(20));
    dir.write("class/cy/one.sh", script("yes", &work(20)));
    dir.write("class/eve/one.sh", script("yes", &work(20)));
    dir.write(
        "old/max/two.sh",
        script("yes", &made_up::renamed(&work(13))),
    );
    dir.write("old/max/one.sh", script("yes", &work(30)));
    dir.write("old/ned/one.sh", script("yes", &work(31)));
    dir
}

fn graded(dir: &TestDir, out: &str, flags: &[&str]) -> Value {
    let usual = ["--languages", "languages.toml", "--json", "--out", out];
    dir.grader(&[&GRADE, &usual[..], flags].concat())
        .exits(0)
        .json()
}

#[test]
fn each_part_is_compared_and_no_student_hears_of_it() {
    let dir = lab();
    let results = graded(&dir, "out", &["--earlier", "old"]);
    assert_eq!(pairs(&results), ["ann bob", "dee old/max"]);
    for pair in results["similar"].as_array().unwrap() {
        assert_eq!(pair["part"], if pair["a"] == "ann" { "one" } else { "two" });
        assert!((0.8..=1.0).contains(&pair["similarity"].as_f64().unwrap()));
    }
    assert_eq!(results["students"][3]["score"], 100.0);
    assert!(
        results["students"]
            .as_array()
            .unwrap()
            .iter()
            .all(|row| row["needs_look"] == json!([]))
    );
    for file in fs::read_dir(dir.path("out/feedback")).unwrap() {
        assert!(
            !fs::read_to_string(file.unwrap().path())
                .unwrap()
                .contains("imilar")
        );
    }
    if have("chromium") {
        let mut browser = Browser::open(&dir, "out/index.html");
        assert_eq!(
            browser.texts(".pair summary bdi"),
            ["ann", "bob", "dee", "max (old)"]
        );
        browser.click(".pair summary bdi", "bob");
        browser.wait_until("document.querySelector('.sources [data-passage]') != null");
        assert!(browser.texts(".pair .details")[0].contains("the wrong output on a"));
        browser.assert_offline_and_quiet();
    }
}

#[test]
fn pairs_are_kept_until_what_they_came_from_changes() {
    let dir = lab();
    let first = graded(&dir, "out", &[]);
    let cache = || {
        dir.path("out/.grader/similar.json")
            .metadata()
            .unwrap()
            .ino()
    };
    let before = cache();
    dir.write("out/decisions.csv", "student,score\nann,40\n");
    assert_eq!(graded(&dir, "out", &[])["similar"], first["similar"]);
    assert_eq!(cache(), before);

    dir.write("out/.grader/similar.json", "{");
    assert_eq!(graded(&dir, "out", &[])["similar"], first["similar"]);
    dir.write("class/flo/two.sh", script("yes", &work(10)));
    assert_eq!(pairs(&graded(&dir, "out", &[])), ["ann bob", "ann flo"]);
    dir.write("teams.csv", "name,team\nann,1\nbob,1\n");
    assert_eq!(
        pairs(&graded(&dir, "out", &["--roster", "teams.csv"])),
        ["ann flo"]
    );
    dir.write("given.sh", work(10));
    assert_eq!(
        pairs(&graded(&dir, "out", &["--starter", "given.sh"])),
        ["ann bob"]
    );
    assert_eq!(pairs(&graded(&dir, "out", &["--earlier", "old"])).len(), 3);
    dir.write("old/max/two.sh", script("yes", &work(40)));
    assert_eq!(pairs(&graded(&dir, "out", &["--earlier", "old"])).len(), 2);
}

#[test]
fn shards_merge_to_the_pairs_of_one_run() {
    let dir = lab();
    let whole = graded(&dir, "whole", &["--earlier", "old"]);
    for number in ["1", "2", "3"] {
        graded(
            &dir,
            number,
            &["--earlier", "old", "--shard", &format!("{number}/3")],
        );
    }
    for folder in ["class", "old"] {
        fs::rename(dir.path(folder), dir.path(&format!("{folder}-moved"))).unwrap();
    }
    let merge = || dir.grader(&["merge", "3", "1", "2", "--out", "merged", "--json"]);
    let merged = merge().exits(0).json();
    assert_eq!(pairs(&merged).len(), 2);
    for field in ["similar", "comparisons"] {
        assert_eq!(merged[field], whole[field]);
    }
    fs::rename(dir.path("class-moved"), dir.path("class")).unwrap();
    graded(&dir, "2", &["--shard", "2/3"]);
    merge().exits(0).says("different starter code or --earlier");
}

#[test]
fn moodles_copies_for_the_members_of_a_group_are_no_pair() {
    let dir = lab();
    let mut sheet =
        "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)\n".to_owned();
    for (id, name, group) in [
        (1, "Ann A", "Red"),
        (2, "Bob B", "Red"),
        (3, "Cy C", "Blue"),
        (4, "Dee D", "Green"),
    ] {
        let body = work(u64::from(id == 4));
        dir.write(
            &format!("moodle/{group}-{name}_{id}_assignsubmission_file/one.sh"),
            script("yes", &body),
        );
        sheet += &format!("Participant {id},{name},{group},,10,-\n");
    }
    dir.write("sheet.csv", sheet);
    let args =
        "grade lab/one moodle --languages languages.toml --worksheet sheet.csv --out out --json";
    let results = dir.grader(&Vec::from_iter(args.split(' '))).exits(0).json();
    assert_eq!(
        pairs(&results),
        ["Blue-Cy-C-3 Red-Ann-A-1", "Blue-Cy-C-3 Red-Bob-B-2"]
    );
}

#[test]
fn what_grade_could_not_compare_is_named() {
    let dir = lab();
    dir.write("class/gil.zip", "PK\x03\x04 cut short");
    dir.write("class/flo/more.zip", "PK\x03\x04 cut short");
    let results = graded(&dir, "out", &[]);
    assert_eq!(pairs(&results), ["ann bob"]);
    let first = &results["comparisons"][0];
    let left_out = first["left_out"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(left_out.iter().map(|it| &it["key"])),
        ["flo", "gil"]
    );
    assert!(
        left_out[0]["message"]
            .as_str()
            .unwrap()
            .contains("more.zip")
    );
}
