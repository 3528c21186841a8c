//! The server of `grader review`: whom it answers, and what it does to the teacher's files.

use std::fs;

use serde_json::json;

use crate::class_support::{HALF, RIGHT, WRONG, classroom, graded, stored};
use crate::lab_support::{DOUBLE, NEGATE, SQUARE, Sheet, grade_lab, lab, write_right};
use crate::review_support::Review;
use crate::support::{eventually, have};

const STYLE: &str = "[[manual]]\nname = \"style\"\npoints = 10\n";

#[test]
fn only_the_own_page_with_the_token_is_answered() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[("alpha.c", HALF)]);
    graded(&dir, "class", &[]);
    let review = Review::start(&dir);
    assert!(review.host.starts_with("127.0.0.1:") && review.path.len() == 34);
    let (host, origin) = (
        format!("Host: {}", review.host),
        format!("Origin: http://{}", review.host),
    );
    let get = |path: &str, host: &str| review.request(&[&format!("GET {path} HTTP/1.1"), host], "");
    assert!(get(&review.path, &host).1.contains("alpha"));
    let other_token = format!("/{}/", "0".repeat(32));
    for (path, host) in [
        ("/", &*host),
        (&other_token, &host),
        (&review.path, "Host: other.example"),
    ] {
        let (status, said) = get(path, host);
        assert!(
            status == 403 && !said.contains("alpha"),
            "{path} {host}: {said}"
        );
    }
    for name in [
        "grades.csv",
        "index.html",
        "feedback/alpha.txt",
        "../cases/1.ans",
    ] {
        assert_eq!(get(&format!("{}{name}", review.path), &host).0, 404);
    }
    let (post, change) = (
        format!("POST {}ask HTTP/1.1", review.path),
        review.change("alpha", None, "score", "", "99"),
    );
    for head in [
        ["POST /ask HTTP/1.1", &host, &origin],
        [&post, &host, "Origin: http://other.example"],
        [&post, &host, "Origin: null"],
        [&post, &host, "Accept: */*"],
        [&post, "Host: other.example", "Origin: http://other.example"],
    ] {
        assert_eq!(
            review.request(&head, &change.to_string()).0,
            403,
            "{head:?}"
        );
    }
    assert_eq!(review.ask(&json!({ "page": "x".repeat(1 << 20) })).0, 413);
    assert_eq!(review.ask(&json!({"decide": 1})).0, 400);
    assert_eq!(
        review
            .ask(&review.change("alpha", None, "use", "", "cases"))
            .0,
        409
    );
    assert!(!dir.path("out/decisions.csv").exists());
    assert_eq!(review.ask(&change).0, 200);
    assert_eq!(review.interrupt(), Some(0));
    assert_eq!(
        dir.read("out/decisions.csv"),
        "\u{feff}student,part,score,comment\nalpha,,99,\n"
    );
    assert_eq!(stored(&dir, "out")["students"][0]["score"], 99.0);
}

#[test]
fn a_change_keeps_the_teachers_file_as_it_was_saved_and_every_edit_made_meanwhile() {
    if !have("gcc") {
        return;
    }
    let dir = lab(STYLE, &[]);
    write_right(&dir, "class/alpha");
    write_right(&dir, "class/béta");
    let utf16 = |text: &str| {
        Vec::from_iter(
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes),
        )
    };
    let read = || {
        encoding_rs::UTF_8
            .decode(&fs::read(dir.path("mine.csv")).unwrap())
            .0
            .into_owned()
    };
    dir.write(
        "mine.csv",
        utf16("Lab 2\r\n# score;Student;Comment\r\n\"a;b\";ALPHA;One\r\n;;\r\n;alpha;Two"),
    );
    grade_lab(&dir, &["--decisions", "mine.csv", "--feedback", "score"]).exits(0);
    let review = Review::start(&dir);
    review.set("alpha", None, "style", "", "2.5");
    review.set("alpha", None, "comment", "One\nTwo", "-1; see \"main\"");
    review.set("béta", Some(1), "score", "", "50");
    let expected = "Lab 2\r\n# score;Student;Comment;style;score;part\r\n\"a;b\";ALPHA;\" -1; see \"\"main\"\"\";2,5;;\r\n\
                    ;;\r\n;alpha;;;;\r\n;béta;;;50;ex02\r\n";
    assert_eq!(read(), expected);
    assert_eq!(fs::read(dir.path("mine.csv")).unwrap(), utf16(expected));

    let stale = review.change("béta", Some(1), "score", "50", "70");
    let edited = expected.replace("50;ex02", "60;ex02") + "mine;béta;Typed\r\n";
    dir.write("mine.csv", &edited);
    let refusals = [
        (stale, "changed meanwhile to \"60\""),
        (
            review.change("béta", None, "style", "", "11"),
            "give a number from 0 to 10",
        ),
        (
            review.change("béta", None, "deadline", "", "03/04/2027"),
            "is ambiguous",
        ),
    ];
    for (change, words) in refusals {
        let (status, said) = review.ask(&change);
        assert!(status == 409 && said.contains(words), "{said}");
    }
    assert_eq!(read(), edited);
    review.set("béta", None, "style", "", "10");
    assert_eq!(read(), edited.replace("Typed", "Typed;10;;"));
    assert_eq!(review.settled()["left"], json!([]));
    let grades = Sheet::grades(&dir);
    assert_eq!(grades.cells("alpha", "points"), "12.5");
    assert_eq!(grades.cells("béta", "points,comment"), "18.8|Typed");
    let feedback = dir.read("out/feedback/alpha.txt");
    assert!(feedback.contains("-1; see \"main\""), "{feedback}");

    let good = read();
    dir.write("mine.csv", good.clone() + ";nobody\r\n");
    assert!(
        review.settled()["problems"][0]
            .as_str()
            .unwrap()
            .contains("mine.csv, line 8")
    );
    assert_eq!(
        review
            .ask(&review.change("béta", None, "style", "10", "9"))
            .0,
        409
    );
    dir.write("mine.csv", good);
    assert_eq!(review.interrupt(), Some(0));
    let files = [
        "grades.csv",
        "index.html",
        "results.json",
        "feedback/alpha.html",
    ];
    let written = files.map(|name| dir.read(&format!("out/{name}")));
    grade_lab(&dir, &["--decisions", "mine.csv", "--feedback", "score"]).exits(0);
    for (name, written) in files.iter().zip(written) {
        assert!(
            dir.read(&format!("out/{name}")) == written,
            "{name} differs from what `grade` writes"
        );
    }
}

#[test]
fn a_groups_score_never_replaces_a_students_own() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&["a/a.c", "b/a.c", "c/a.c"].map(|name| (name, HALF)));
    dir.write("out/decisions.csv", "student,score\na,10\nb,10\n");
    let group = graded(&dir, "class", &[])["mistakes"][0].take();
    let review = Review::start(&dir);
    let kept = "Not changed for 2 students with a value of their own.";
    assert_eq!(review.set_for_group(&group, "80"), [kept, "80"]);
    drop(review);

    let review = Review::start(&dir);
    let lowered = format!("{kept} It is less than the tests gave 1 student.");
    assert_eq!(review.set_for_group(&group, "40.0"), [&*lowered, "40"]);
    assert_eq!(
        dir.read("out/decisions.csv"),
        "student,score\na,10\nb,10\nc,40.0\n"
    );
    assert_eq!(review.set_for_group(&group, ""), [kept, ""]);
    assert_eq!(
        dir.read("out/decisions.csv"),
        "student,score\na,10\nb,10\nc,\n"
    );

    dir.write("out/decisions.csv", "sep=;\nstudent\na\n");
    assert_eq!(review.set_for_group(&group, "62.5"), ["", "62.5"]);
    assert_eq!(
        dir.read("out/decisions.csv"),
        "sep=;\nstudent;score\na;62.5\nb;62.5\nc;62.5\n"
    );
}

#[test]
fn the_teacher_is_warned_of_an_undone_change_and_of_canvass_own_penalty() {
    if !have("gcc") {
        return;
    }
    let late = "[late]\ndeadline = 2027-03-01T23:59:00\npercent_per_day = 10\n";
    let dir = lab(late, &[("alphastudent_LATE_3143_77_ex01.c", DOUBLE)]);
    let older = "student,comment\n3143,Typed\n";
    dir.write("out/decisions.csv", older);
    grade_lab(&dir, &[]).exits(0);
    let (review, key) = (Review::start(&dir), "alphastudent-3143");
    let warnings = || review.settled()["warnings"].to_string();
    review.set(key, None, "submitted", "", "2027-03-02 12:00");
    assert!(warnings().contains("switch Canvas's own late policy off"));
    review.set(key, Some(0), "score", "", "70");
    assert!(!warnings().contains("undid"));

    // As from a spreadsheet that has had the file open all along.
    dir.write("out/decisions.csv", older.replace("Typed", "Retyped"));
    let undone = "undid what you entered here for alphastudent-3143: score of ex01 \\\"70";
    assert!(warnings().contains(undone), "{}", warnings());
    review.set(key, Some(0), "score", "", "70");
    assert!(!warnings().contains(undone));
}

#[test]
fn a_chosen_program_is_judged_and_the_worksheet_follows() {
    if !have("gcc") {
        return;
    }
    const FOLDER: &str = "Ann Lee_101_assignsubmission_file";
    let dir = lab("", &[]);
    for (name, source) in [
        ("ex01/a.c", HALF),
        ("ex01/b.c", DOUBLE),
        ("ex02.c", SQUARE),
        ("ex10.c", NEGATE),
    ] {
        dir.write(&format!("class/{FOLDER}/{name}"), source);
    }
    dir.write(
        "sheet.csv",
        "Identifier,Full name,Grade,Maximum Grade\nParticipant 101,Ann Lee,,20\n",
    );
    grade_lab(&dir, &["--worksheet", "sheet.csv"]).exits(0);
    let review = Review::start(&dir);
    assert_eq!(review.settled()["left"], json!(["Ann-Lee-101"]));
    let page = review.answer(&json!({"page": "student/Ann-Lee-101"}));
    assert_eq!(
        page["markup"].as_str().unwrap().matches("<option").count(),
        3
    );
    review.set("Ann-Lee-101", Some(0), "entry", "", "ex01/b.c");
    eventually("the choice is judged", || {
        (review.settled()["left"] == json!([])).then_some(())
    });
    review.set("Ann-Lee-101", Some(2), "score", "", "0");
    review.settled();
    assert_eq!(Sheet::grades(&dir).cells("Ann Lee", "ex01,points"), "2|5");
    assert!(dir.read("out/worksheet.csv").contains("Ann Lee,10.00,20"));

    fs::rename(dir.path("class"), dir.path("gone")).unwrap();
    review.set("Ann-Lee-101", Some(0), "entry", "ex01/b.c", "ex01/a.c");
    let problem = eventually("it is said", || {
        review.settled()["problems"][0].as_str().map(str::to_owned)
    });
    assert!(
        problem.contains("saved but not judged") && problem.contains("Ann Lee"),
        "{problem}"
    );
    assert_eq!(review.interrupt(), Some(2));
}

#[test]
fn a_run_of_grade_is_taken_in_and_a_change_for_older_files_is_refused() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[("alpha.c", WRONG)]);
    graded(&dir, "class", &[]);
    let review = Review::start(&dir);
    let (version, change) = (
        review.settled()["version"].take(),
        review.change("alpha", None, "score", "", "10"),
    );
    dir.write("class/alpha.c", RIGHT);
    graded(&dir, "class", &[]);
    eventually("the run is taken in", || {
        (review.settled()["version"] != version).then_some(())
    });
    let (status, said) = review.ask(&change);
    assert!(status == 409 && said.contains("graded again"), "{said}");
    review.set("alpha", None, "score", "", "1");
    review.settled();
    assert_eq!(
        Sheet::grades(&dir).cells("alpha", "score,judged_score"),
        "1|100"
    );

    graded(&dir, "class", &["--no-decisions"]);
    assert_eq!(review.interrupt(), Some(2));
    assert_eq!(Sheet::grades(&dir).cells("alpha", "score"), "100");
    dir.grader(&["review", "out"])
        .exits(2)
        .says("was graded with --no-decisions");
    dir.grader(&["review", "class"])
        .exits(2)
        .says("has no results.json");
}

#[test]
fn a_workbook_is_shown_and_never_changed() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[("alpha.c", HALF)]);
    let row = |cells: [&str; 2]| {
        let cells = cells.map(|it| format!("<table:table-cell office:value-type=\"string\"><text:p>{it}</text:p></table:table-cell>"));
        format!("<table:table-row>{}</table:table-row>", cells.concat())
    };
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet><table:table table:name=\"A\">{}{}\
         </table:table></office:spreadsheet></office:body></office:document-content>",
        row(["student", "score"]),
        row(["alpha", "70"])
    );
    let workbook = crate::class_support::zip(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ]);
    dir.write("out/decisions.ods", &workbook);
    graded(&dir, "class", &[]);
    let review = Review::start(&dir);
    let page = review.answer(&json!({"page": "student/alpha"}));
    let markup = page["markup"].as_str().unwrap();
    assert!(
        markup.contains("score set by hand") && !markup.contains("<input"),
        "{markup}"
    );
    assert!(
        page["status"]["warnings"][0]
            .as_str()
            .unwrap()
            .contains("is a workbook")
    );
    let (status, said) = review.ask(&review.change("alpha", None, "score", "70", "80"));
    assert!(status == 409 && said.contains("CSV UTF-8"), "{said}");
    assert_eq!(fs::read(dir.path("out/decisions.ods")).unwrap(), workbook);
    assert!(!dir.path("out/decisions.csv").exists());
}
