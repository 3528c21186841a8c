//! A folder of git clones.

use crate::class_support::{HALF, RIGHT, WRONG, classroom, grade, graded, marks, students};
use crate::support::{TestDir, have};

fn clones() -> TestDir {
    classroom(&[
        ("lab-2-octo-alpha/a.c", RIGHT),
        ("lab-2-octo-alpha/.git/old.c", WRONG),
        ("lab-2-beta/src/a.c", HALF),
        ("lab-2-beta/.git/HEAD", "ref: refs/heads/main\n"),
        ("lab-2/a.c", WRONG),
        ("lab-2/.git/HEAD", "ref: refs/heads/main\n"),
    ])
}

#[test]
fn each_clone_is_its_login_and_has_no_time() {
    if !have("gcc") {
        return;
    }
    let dir = clones();
    let results = graded(&dir, "class", &[]);
    assert_eq!(marks(&results), ["beta|50", "lab-2|0", "octo-alpha|100"]);
    assert!(
        students(&results)
            .iter()
            .all(|it| it["submitted"].is_null())
    );
    let plain = graded(&dir, "class", &["--layout", "plain"]);
    assert_eq!(marks(&plain)[1], "lab-2-beta|50");
}

#[test]
fn folders_that_are_no_clones_keep_their_whole_names() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[("van-alpha/a.c", RIGHT), ("van-beta/a.c", HALF)]);
    assert_eq!(
        marks(&graded(&dir, "class", &[])),
        ["van-alpha|100", "van-beta|50"]
    );
}

#[test]
fn github_classrooms_roster_takes_a_login_to_its_row() {
    if !have("gcc") {
        return;
    }
    let dir = clones();
    // One student's login on GitHub is the start of another's address.
    let roster = "identifier,github_username,github_id,name
alpha@example.org,Octo-Alpha,1,Student Beta
Student Gamma,beta,2,
";
    let sheet = |alpha: &str, gamma: &str| {
        format!(
            "Identifier,Full name,Email address,Grade,Maximum Grade
Participant 1,Student Alpha,alpha@example.org,{alpha},10.00
Participant 2,Student Beta,beta@example.org,,10.00
Participant 3,Student Gamma,gamma@example.org,{gamma},10.00
"
        )
    };
    dir.write("roster.csv", roster);
    dir.write("sheet.csv", sheet("", ""));
    grade(
        &dir,
        &[
            "class",
            "--out",
            "out",
            "--roster",
            "roster.csv",
            "--worksheet",
            "sheet.csv",
        ],
    )
    .exits(0);
    assert_eq!(dir.read("out/worksheet.csv"), sheet("10.00", "5.00"));
}
