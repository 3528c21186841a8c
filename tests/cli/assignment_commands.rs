//! Every command that takes an assignment, and what a bad `assignment.toml` gets.

use serde_json::json;

use crate::browser::Browser;
use crate::lab_support::{DOUBLE, NEGATE, PARTS, SQUARE, Sheet, grade_lab, lab, write_right};
use crate::support::{TestDir, have};

#[test]
fn judge_and_replay_take_the_whole_or_one_part() {
    if !have("gcc") {
        return;
    }
    let dir = lab("", &[("alpha/ex1.c", DOUBLE), ("alpha/ex2.c", DOUBLE)]);
    (dir.grader(&["judge", "lab", "class/alpha"]).exits(1)).says("Mark: 3.5 / 10");
    let whole = dir.judge(&["lab", "class/alpha"]);
    assert_eq!(
        [&whole["verdict"], &whole["points"]],
        [&json!("partial"), &json!(3.5)]
    );
    let verdicts = whole["parts"]
        .as_array()
        .unwrap()
        .iter()
        .map(|part| &part["verdict"]);
    assert_eq!(
        Vec::from_iter(verdicts),
        ["accepted", "wrong_answer", "missing"]
    );
    let one = dir.judge(&["lab", "class/alpha", "--part", "ex2", "--case", "0"]);
    assert_eq!([&one["problem"], &one["verdict"]], ["ex02", "accepted"]);
    (dir.grader(&["judge", "lab", "class/alpha", "--case", "0"])
        .exits(2))
    .says("--part");
    (dir.grader(&["solve", "lab"]).exits(2)).says("lab/ex01, lab/ex02, lab/ex10");

    dir.write("out/decisions.csv", "student,part,score\nalpha,ex10,20\n");
    grade_lab(&dir, &[]).exits(0);
    for folder in ["lab", "class"] {
        std::fs::remove_dir_all(dir.path(folder)).unwrap();
    }
    let replayed = dir
        .grader(&["replay", "out", "alpha"])
        .exits(0)
        .says("Mark: 4.5 / 10");
    assert_eq!(replayed.stdout.matches("Reproduced").count(), 2);
    let part = dir
        .grader(&["replay", "out", "alpha", "--part", "ex02", "--json"])
        .json();
    assert_eq!(part["replay"]["stored"]["score"], 50.0);
}

#[test]
fn new_makes_an_assignment_of_test_folders_that_kit_gen_and_verify_take() {
    if !have("gcc") {
        return;
    }
    let dir = TestDir::new();
    for (part, source, answer) in [("ex10", NEGATE, "-3"), ("ex2", SQUARE, "9")] {
        dir.write(&format!("tests/{part}/data/sample/1.in"), "3\n");
        dir.write(&format!("tests/{part}/data/sample/1.ans"), answer);
        dir.write(&format!("tests/{part}/data/secret/1.in"), "0\n");
        dir.write(&format!("tests/{part}/data/secret/1.ans"), "0\n");
        dir.write(
            &format!("tests/{part}/problem.toml"),
            "format = 1\n[programs]\nreference = \"a.c\"\n",
        );
        dir.write(&format!("tests/{part}/a.c"), source);
    }
    dir.grader(&["new", "lab", "--from", "tests"]).exits(0);
    let verified = dir.grader(&["verify", "lab", "--json"]).exits(0).json();
    assert_eq!(
        [&verified["parts"][0]["name"], &verified["parts"][1]["name"]],
        ["ex2", "ex10"]
    );
    dir.grader(&["judge", "lab", "--reference"]).exits(0);
    dir.grader(&["gen", "lab", "--out", "data"])
        .exits(0)
        .says("4 cases");
    assert_eq!(dir.read("data/ex10/secret/1.in"), "0\n");
    dir.grader(&["kit", "lab", "--out", "kit"]).exits(0);
    assert_eq!(dir.read("kit/ex2/data/sample/1.ans"), "9");
    assert!(!dir.path("kit/ex2/data/secret").exists());
    assert!(
        dir.read("kit/HANDING-IN.txt")
            .contains("a file or folder named ex10")
    );
    dir.write("lab/ex2/data/secret/1.ans", "1\n");
    assert!(dir.grader(&["verify", "lab"]).says("Verified: ex10").status != Some(0));

    dir.grader(&["new", "tests", "--from", "tests"]).exits(0);
    dir.grader(&["verify", "tests"]).exits(0);
    dir.write("other/notes/read.me", "");
    (dir.grader(&["new", "lab3", "--from", "other"]).exits(2)).says("other/notes cannot be a part");
}

#[test]
fn a_faulty_assignment_is_refused_with_its_line() {
    let dir = lab("", &[("alpha/ex01.c", DOUBLE)]);
    let late = "[late]\npercent_per_day = 10\n";
    for (more, words) in [
        (
            "[[part]]\nname = \"EX1\"\npoints = 1",
            "line 13: an earlier part",
        ),
        (
            "[[part]]\nname = \"ex03\"\npoints = 1",
            "line 13: there is no lab/ex03",
        ),
        (
            "[[part]]\nname = \"../up\"\npoints = 1",
            "line 13: a name starts",
        ),
        (
            "[[part]]\nname = \"triples\"",
            "line 13: give this part `points`",
        ),
        (
            "[[manual]]\nname = \"style\"\npoints = -1",
            "line 14: this must be from 0",
        ),
        (
            "[[manual]]\nname = \"Comment\"\npoints = 1",
            "line 13: decisions.csv has",
        ),
        ("files = [\"ex[\"]", "line 12: this is not a pattern"),
        ("pionts = 2", "line 12: unknown field `pionts`"),
        (
            &format!("{late}deadline = \"03/04/2027\""),
            "line 14: \"03/04/2027\" is ambiguous",
        ),
        (
            &format!("{late}deadline = 2027-03-01\nmax_percent = 150"),
            "line 15: this must be",
        ),
        (
            &format!("{late}deadline = 2027-03-01\ntime_zone = \"Lisbon\""),
            "line 15: this zone",
        ),
    ] {
        dir.write("lab/assignment.toml", format!("{PARTS}{more}\n"));
        grade_lab(&dir, &[])
            .exits(2)
            .says(&format!("lab/assignment.toml, {words}"));
    }
    std::fs::rename(
        dir.path("lab/assignment.toml"),
        dir.path("lab/Assignment.toml.txt"),
    )
    .unwrap();
    grade_lab(&dir, &[])
        .exits(2)
        .says("must be called assignment.toml");
    assert!(!dir.path("out").exists());
}

#[test]
fn the_marks_do_not_depend_on_the_order_of_rows_the_jobs_or_the_shards() {
    if !have("gcc") {
        return;
    }
    let dir = lab(
        "[[manual]]\nname = \"style\"\npoints = 2\n[late]\ndeadline = 2027-03-01\npercent_per_day = 7\n",
        &[],
    );
    let mut state = 2027_u64;
    let mut below = |bound: usize| {
        state = state
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (state >> 33) as usize % bound
    };
    write_right(&dir, "emailed");
    let mut rows = Vec::new();
    for student in 0..24 {
        for part in ["ex01", "ex02", "ex10"] {
            let source = [DOUBLE, SQUARE, NEGATE][below(3)];
            dir.write(&format!("class/s{student}/{part}.c"), source);
            match below(6) {
                0 => rows.push(format!("s{student},{part},{},,,", below(101))),
                1 => rows.push(format!("s{student},{part},,emailed,,")),
                _ => {}
            }
        }
        rows.push(format!("s{student},,,,2027-03-0{} 12:00,", 1 + below(5)));
        rows.push(format!("s{student},,,,,{}", below(3)));
    }
    let mut shuffle = || {
        (1..rows.len()).for_each(|last| rows.swap(last, below(last + 1)));
        dir.write(
            "d.csv",
            format!(
                "student,part,score,use,submitted,style\n{}\n",
                rows.join("\n")
            ),
        );
    };
    let grade = |out: &str, flags: &[&str]| {
        let words = [
            "grade",
            "lab",
            "class",
            "--decisions",
            "d.csv",
            "--out",
            out,
        ];
        dir.grader(&[&words, flags].concat()).exits(0);
        dir.read(&format!("{out}/grades.csv"))
    };
    shuffle();
    let expected = grade("whole", &["--jobs", "1"]);
    shuffle();
    assert_eq!(grade("parallel", &["--jobs", "4"]), expected);
    let shards = ["1", "2", "3"];
    for shard in shards {
        shuffle();
        grade(shard, &["--shard", &format!("{shard}/3")]);
    }
    let merge =
        |flags: &[&str]| dir.grader(&[&["merge", "--out", "merged"], &shards[..], flags].concat());
    merge(&[]).exits(2).says("give --decisions here too");
    merge(&["--decisions", "d.csv"]).exits(0);
    assert_eq!(dir.read("merged/grades.csv"), expected);
    dir.grader(&["replay", "merged", "s7"]).exits(0);
    dir.write("d.csv", "student,style\ns1,2\n");
    merge(&["--decisions", "d.csv"])
        .exits(2)
        .says("another `entry` or `use`");
}

#[test]
fn the_page_has_a_grid_of_parts_and_each_parts_details() {
    if !have("gcc") || !have("chromium") {
        return;
    }
    let dir = lab(
        "[[manual]]\nname = \"style\"\npoints = 10\n",
        &[("alpha/ex01.c", DOUBLE), ("alpha/ex02.c", DOUBLE)],
    );
    write_right(&dir, "class/beta");
    dir.write(
        "out/decisions.csv",
        "student,part,score,style,comment\nalpha,ex10,40,6.5,<b>Tidy</b>\n",
    );
    grade_lab(&dir, &[]).exits(0);
    assert_eq!(Sheet::grades(&dir).cells("alpha", "points"), "12");
    let mut browser = Browser::open(&dir, "out/index.html");
    assert_eq!(
        browser.texts("#grid thead .group"),
        ["ex01 / 2", "ex02 / 3", "ex10 / 5", "style / 10"]
    );
    assert_eq!(
        browser.texts("#grid tbody tr:first-child td:nth-child(n + 4)"),
        ["60", "2", "1.5", "2", "6.5"]
    );
    assert_eq!(
        browser.texts("#attention details:has(a[href$=beta]) summary"),
        ["No final mark until style is marked (1)"]
    );
    browser.click("#grid tbody a", "alpha");
    browser.wait_until(
        "document.querySelector('#student:not([hidden]) .total')?.textContent == '12 / 20'",
    );
    assert_eq!(
        browser.texts(".breakdown .number"),
        ["2 / 2", "1.5 / 3", "2 / 5", "6.5 / 10"]
    );
    assert_eq!(browser.texts(".part-details[open] > summary b"), ["ex02"]);
    assert_eq!(browser.texts(".part-details[open] .diff .expected"), ["25"]);
    assert!(
        browser
            .texts("#page .explanation")
            .contains(&"ex10: <b>Tidy</b>".to_owned())
    );
}
