//! The time of hand-in, from Moodle's worksheet.

use serde_json::{Value, json};

use crate::class_support::{RIGHT, classroom, graded, students};
use crate::support::have;

const ENGLISH: &str = "Identifier,Full name,Email address,Due date,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade)
Participant 1,Student Alpha,a@example.org,-,,10.00,Yes,\"Monday, 1 March 2027, 11:59 PM\",\"Friday, 5 March 2027, 9:00 AM\"
Participant 2,Student Beta,b@example.org,-,,10.00,Yes,03/04/2027 10:00,-
Participant 3,Student Gamma,c@example.org,-,,10.00,Yes,-,\"Friday, 5 March 2027, 9:00 AM\"
";

const GERMAN: &str = "ID,Vollständiger Name,E-Mail-Adresse,Fälligkeitsdatum,Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt geändert (Abgabe),Texteingabe online,Zuletzt geändert (Bewertung),Feedback als Kommentar
Teilnehmer/in1,Student Alpha,a@example.org,\"Dienstag, 2. März 2027, 00:00\",,\"10,00\",Ja,\"Montag, 1. März 2027, 23:59\",,\"Freitag, 5. März 2027, 09:00\",
Teilnehmer/in2,Student Beta,b@example.org,-,,\"10,00\",Ja,03/04/2027 10:00,,-,
Teilnehmer/in3,Student Gamma,c@example.org,-,,\"10,00\",Ja,-,,\"Freitag, 5. März 2027, 09:00\",
";

fn times(results: &Value) -> Value {
    students(results)
        .iter()
        .map(|it| json!([it["submitted"], it["unreadable_time"]]))
        .collect()
}

#[test]
fn a_time_is_read_unreadable_or_unknown_in_any_language_and_by_either_flag() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[
        ("Student Alpha_1_assignsubmission_file/a.c", RIGHT),
        ("Student Beta_2_assignsubmission_file/a.c", RIGHT),
        ("Student Gamma_3_assignsubmission_file/a.c", RIGHT),
    ]);
    let expected = json!([
        ["2027-03-01T23:59:00", null],
        [null, "03/04/2027 10:00"],
        [null, null]
    ]);
    for sheet in [ENGLISH, GERMAN] {
        dir.write("sheet.csv", sheet);
        for flag in ["--roster", "--worksheet"] {
            let results = graded(&dir, "class", &[flag, "sheet.csv"]);
            assert_eq!(times(&results), expected, "{flag} {sheet}");
            assert_eq!(students(&results)[0]["aliases"], json!(["a@example.org"]));
        }
    }
}

#[test]
fn a_group_has_the_time_of_its_last_member_and_none_of_their_ids() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[("Team A_9_assignsubmission_file/a.c", RIGHT)]);
    let sheet = "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (submission)
Participant 1,Student Alpha,Team A,,10.00,1 March 2027 9:00
Participant 2,Student Beta,Team A,,10.00,1 March 2027 10:00
Participant 3,Student Gamma,Team A,,10.00,-
";
    dir.write("sheet.csv", sheet);
    let results = graded(&dir, "class", &["--roster", "sheet.csv"]);
    assert_eq!(times(&results), json!([["2027-03-01T10:00:00", null]]));
    assert!(students(&results)[0]["aliases"].is_null());
}
