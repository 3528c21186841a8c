//! A mark reaches its student's row, and no other.

use std::fs::File;

use crate::class_support::*;
use crate::support::{Ran, TestDir, have};

/// The sheet as it is with its `{MARK}` cells empty, and with them filled.
fn blank_and_filled(sheet: &str) -> (String, String) {
    let parts = || sheet.split(['{', '}']);
    (parts().step_by(2).collect(), parts().collect())
}

/// Grades with `sheet` as the worksheet, and asserts that its `{MARK}` cells and no others change.
#[track_caller]
fn assert_fills(dir: &TestDir, sheet: &str, flags: &[&str]) -> Ran {
    let (blank, filled) = blank_and_filled(sheet);
    dir.write("sheet.csv", blank);
    let usual = ["class", "--out", "out", "--worksheet", "sheet.csv"];
    let ran = grade(dir, &[&usual, flags].concat()).exits(0);
    assert_eq!(dir.read("out/worksheet.csv"), filled);
    ran
}

fn zipped_folders(dir: &TestDir) -> Vec<String> {
    let Ok(file) = File::open(dir.path("out/moodle-feedback.zip")) else {
        return Vec::new();
    };
    let mut zip = zip::ZipArchive::new(file).unwrap();
    let places = 0..zip.len();
    let name = |at| String::from_utf8(zip.by_index(at).unwrap().name_raw().to_vec()).unwrap();
    places.map(name).collect()
}

const BLIND_GROUPS: &str = "Identifier,Status,Group,Grade,Maximum grade
Participant 11,Submitted,Tue 9:30,{0.00},10.00
Participant 12,No submission,Team D,,10.00
Participant 13,Submitted,R&D's <3,{10.00},10.00
Participant 14,Submitted,Default group,{5.00},10.00
Participant 15,Submitted,A/B,,10.00
Participant 16,No submission,AB,,10.00
";

fn groups() -> TestDir {
    classroom(&[
        ("Tue 930_12_assignsubmission_file/a.c", WRONG),
        ("Ramp;Ds lt;3_11_assignsubmission_file/a.c", RIGHT),
        ("Default group_assignsubmission_file/a.c", HALF),
        ("AB_16_assignsubmission_file/a.c", RIGHT),
        ("Renamed_15_assignsubmission_file/a.c", RIGHT),
    ])
}

#[test]
fn a_groups_mark_goes_to_its_members_and_never_by_its_id() {
    if !have("gcc") {
        return;
    }
    let dir = groups();
    assert_fills(&dir, BLIND_GROUPS, &[]).says("this is group work");
    assert!(zipped_folders(&dir).is_empty());
    assert_noted(&stored(&dir, "out"), "AB", "one folder name");
    assert_noted(&stored(&dir, "out"), "Renamed", "no group of this name");

    assert_fills(&dir, BLIND_GROUPS, &["--roster", "sheet.csv"]);
    let rows = marks(&stored(&dir, "out"));
    assert_eq!(
        rows[..3],
        ["12|12|missing", "15|15|missing|look", "16|16|missing|look"]
    );
    assert!(
        rows.contains(&"Tue 9:30|12|0".to_owned()) && rows.len() == 8,
        "{rows:?}"
    );

    let header = "Identificatie,Status,Groep,Cijfer,Maximumcijfer";
    let dutch = BLIND_GROUPS.replace("Participant", "Deelnemer");
    let dutch = dutch.replacen(dutch.lines().next().unwrap(), header, 1);
    assert_fills(&dir, &dutch, &["--worksheet-column", "Cijfer"]);
}

#[test]
fn merged_shards_know_their_groups_as_one_run_does() {
    if !have("gcc") {
        return;
    }
    let (dir, (blank, filled)) = (groups(), blank_and_filled(BLIND_GROUPS));
    dir.write("sheet.csv", blank);
    for (part, out) in [("1/2", "one"), ("2/2", "two")] {
        grade(&dir, &["class", "--shard", part, "--out", out]).exits(0);
    }
    let merge = [
        "merge",
        "one",
        "two",
        "--out",
        "out",
        "--worksheet",
        "sheet.csv",
    ];
    dir.grader(&merge).exits(0);
    assert_eq!(dir.read("out/worksheet.csv"), filled);
}

#[test]
fn moodles_zip_holds_only_ids_that_are_surely_one_students() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[
        ("Student Alpha_1_assignsubmission_file/a.c", RIGHT),
        ("Team Red_2_assignsubmission_file/a.c", RIGHT),
    ]);
    grade(&dir, &["class", "--out", "out"]).says("only if this is not group work");
    assert_eq!(zipped_folders(&dir).len(), 4);
    dir.write("roster.csv", "name\nStudent Alpha\nStudent Beta\n");
    grade(&dir, &["class", "--out", "out", "--roster", "roster.csv"]).says("student's: Team Red");
    assert_eq!(
        zipped_folders(&dir),
        ["txt", "html"].map(|it| format!("Student Alpha_1_assignsubmission_file/feedback.{it}"))
    );
}

#[test]
fn a_worksheet_in_any_language_is_a_roster_and_takes_marks() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[("Student Alpha_7_assignsubmission_file/a.c", HALF)]);
    let sheet = "Tunniste,Koko nimi,Tila,Arviointi,Maksimi,Voi muuttaa,Muokattu
Osallistuja 7,Student Alpha,x,{\"2,50\"},\"5,000\",Kyllä,-
Osallistuja 8,Student Beta,x,,\"5,000\",Kyllä,-
";
    assert_fills(&dir, sheet, &["--roster", "sheet.csv"]);
    assert_eq!(
        marks(&stored(&dir, "out")),
        ["Student Alpha|7|50", "Student Beta|8|missing"]
    );
}

#[test]
fn a_maximum_with_three_decimals_is_no_thousand() {
    if have("gcc") {
        let dir = classroom(&[("Student Alpha_7_assignsubmission_file/a.c", RIGHT)]);
        let sheet =
            "Identifier,Full name,Grade,Maximum grade\nParticipant 7,Student Alpha,{5.00},5.000\n";
        assert_fills(&dir, sheet, &[]);
    }
}

#[test]
fn a_number_that_ends_a_canvas_groups_name_is_not_its_id() {
    if !have("gcc") {
        return;
    }
    let sheet = "Student,ID,Section,Lab (70)
Points Possible,,,10.00
\"First, Student\",1,A,
\"Alpha, Student\",3143,A,{10.00}
\"Beta, Student\",3144,A,{5.00}
\"Gamma, Student\",3145,A,{0.00}
";
    let dir = classroom(&[
        ("alphastudent_3143_207797_main.c", RIGHT),
        ("betastudent_3144_207798_2025_main.c", HALF),
        ("team_1_3145_207799_main.c", WRONG),
    ]);
    // The group's name could also be read as user 1's, so the sheet cannot settle it.
    let doubtful = sheet.replace("{0.00}", "");
    assert_fills(&dir, &doubtful, &[]).says("any of 2 people");
    assert_fills(&dir, &sheet.replace(",1,A", ",2,A"), &[]);
    assert_eq!(marks(&stored(&dir, "out"))[2], "team_1|3145|0|look");
}

#[test]
fn a_name_is_shown_as_it_is_spelt() {
    if !have("gcc") {
        return;
    }
    let name = "试\u{3000}验";
    let dir = classroom(&[(&format!("{name}.c"), RIGHT)]);
    dir.write("roster.csv", format!("name\n{name}\n缺\u{3000}席\n"));
    for flags in [&[][..], &["--roster", "roster.csv"]] {
        let ran = grade(&dir, &[&["class", "--out", "out"], flags].concat()).exits(0);
        assert!(!ran.stdout.contains("u{3000}"));
        for file in ["index.html", "grades.csv", "feedback/试-验.txt"] {
            let text = dir.read(&format!("out/{file}"));
            assert!(text.contains(name) && !text.contains("u{3000}"), "{file}");
        }
    }
}

#[test]
fn nothing_that_could_be_a_student_is_dropped_in_silence() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[
        ("alpha.c", RIGHT),
        (". Sample.c", HALF),
        (". Mock/main.c", WRONG),
        (".beta.c", RIGHT),
        ("gamma.c~", RIGHT),
        ("Venv/main.c", RIGHT),
        (".DS_Store", ""),
    ]);
    let ran = grade(&dir, &["class", "--out", "out"]).exits(0);
    assert!(!ran.stderr.contains("DS_Store"));
    ran.says("not taken for hand-ins: .beta.c, Venv, gamma.c~");
    assert_eq!(
        marks(&stored(&dir, "out")),
        ["alpha|100", ". Mock|0", ". Sample|50"]
    );
}

#[test]
fn a_sheet_of_countless_cells_is_refused() {
    let dir = classroom(&[("alpha.c", RIGHT)]);
    for (commas, words) in [
        (30_000_000, "limit of 4000000 cells"),
        (20_000, "line 1: more than the limit"),
    ] {
        dir.write(
            "sheet.csv",
            format!("name,id{}\nAlpha\n", ",".repeat(commas)),
        );
        let ran = grade(&dir, &["class", "--out", "out", "--roster", "sheet.csv"]);
        ran.exits(2).says("sheet.csv").says(words);
    }
}
