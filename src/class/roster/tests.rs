use super::person::Roster;
use crate::class::student::CourseSite::{self, Canvas, Moodle};
use crate::class::student::{Identity, Owner};

const PLAIN: CourseSite = CourseSite::None;

fn roster(sheet: &str) -> Roster {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), sheet).unwrap();
    Roster::read(file.path()).unwrap()
}

/// Each hand-in is `NAME`, `NAME#ID` or `NAME#ID#OTHER_ID`.
fn identities(site: CourseSite, hand_ins: &[&str]) -> Vec<Identity> {
    let identity = |hand_in: &&str| {
        let mut parts = hand_in.split('#').map(str::to_owned);
        Identity {
            site,
            name: parts.next().unwrap(),
            id: parts.next().unwrap_or_default(),
            other_id: parts.next(),
            is_other_id_unlikely: false,
        }
    };
    hand_ins.iter().map(identity).collect()
}

/// For each hand-in, the ids of its people and then the kinds of its doubts.
fn outcomes(sheet: &str, hand_ins: &[Identity]) -> Vec<String> {
    let matches = roster(sheet).matches(hand_ins);
    let outcome = |found: &super::Match| {
        let ids = (found.people.iter()).map(|&at| matches.people[at].id().to_owned());
        let kind = |doubt| {
            serde_json::json!(doubt)["kind"]
                .as_str()
                .unwrap()
                .to_owned()
        };
        Vec::from_iter(ids.chain(found.doubts.iter().map(kind))).join(" ")
    };
    matches.hand_ins.iter().map(outcome).collect()
}

fn matched(sheet: &str, site: CourseSite, hand_ins: &[&str]) -> Vec<String> {
    outcomes(sheet, &identities(site, hand_ins))
}

const LIST: &str = "name,id,email
Student Álpha,0042,alpha@example.org
Student Beta,20250002,
Student Twin,3,
Student Twin,4,
";

#[test]
fn every_kind_of_clue_finds_its_person() {
    for name in [
        "42",
        "ALPHA",
        "alpha@example.org",
        "álpha, student",
        "studentálpha",
        "Student Alpha",
    ] {
        assert_eq!(matched(LIST, PLAIN, &[name]), ["0042"], "{name}");
    }
    assert_eq!(
        matched(LIST, PLAIN, &["hw1_20250002", "Student"]),
        ["20250002", ""]
    );
}

#[test]
fn a_tie_matches_nobody_and_a_stronger_clue_wins_aloud() {
    assert_eq!(matched(LIST, PLAIN, &["Student Twin"]), ["several_people"]);
    let tied = matched(LIST, PLAIN, &["student beta", "Beta, Student"]);
    assert_eq!(tied, ["several_hand_ins"; 2]);
    let unequal = matched(LIST, PLAIN, &["student beta", "20250002"]);
    assert_eq!(unequal, ["several_hand_ins", "20250002 several_hand_ins"]);
}

#[test]
fn a_blind_participants_id_is_no_student_number() {
    assert_eq!(matched(LIST, Moodle, &["Participant#3"]), [""]);
}

const GROUPS: &str = "Identifier,Status,Group,Grade
Participant 1,Submitted,Mon 10:00,
Participant 2,Submitted,Mon 10:00,
Participant 3,Submitted,Ann & Bob_2,
Participant 4,Submitted,A/B,
Participant 5,Submitted,AB,
Participant 6,Submitted,Default group,
Participant 7,Submitted,\"Zoe's \"\"best\"\" <3\",
";

#[test]
fn a_group_is_found_by_the_name_that_moodle_gives_its_folder() {
    let folders = [
        "Mon 1000#3",
        "Ann amp; Bob 2#1",
        "Default group",
        "Zoes best lt;3#9",
    ];
    assert_eq!(matched(GROUPS, Moodle, &folders), ["1 2", "3", "6", "7"]);
}

#[test]
fn a_groups_id_is_never_a_persons() {
    assert_eq!(matched(GROUPS, Moodle, &["Renamed#3"]), ["unknown_group"]);
    assert_eq!(
        matched(GROUPS, Moodle, &["Participant#3"]),
        ["unknown_group"]
    );
    let no_groups = "Identifier,Status,Grade\nParticipant 3,Submitted,\n";
    assert_eq!(matched(no_groups, Moodle, &["Team A#3"]), ["id_of_another"]);
    assert_eq!(matched(no_groups, Moodle, &["Participant#3"]), ["3"]);
    assert_eq!(matched(no_groups, PLAIN, &["Student Alpha#3"]), [""]);
}

#[test]
fn groups_whose_folders_cannot_be_told_apart_get_no_mark() {
    assert_eq!(matched(GROUPS, Moodle, &["AB#4"]), ["several_groups"]);
    let twins = matched(GROUPS, Moodle, &["Mon 1000#8", "Mon 1000#9"]);
    assert_eq!(twins, ["several_hand_ins"; 2]);
}

#[test]
fn a_member_with_a_hand_in_of_their_own_is_flagged() {
    let mut hand_ins = identities(Moodle, &["Mon 1000#8"]);
    hand_ins.extend(identities(PLAIN, &["2002"]));
    let sheet = "Identifier,ID number,Group,Grade\nParticipant 1,2001,Mon 10:00,\nParticipant 2,2002,Mon 10:00,\n";
    assert_eq!(
        outcomes(sheet, &hand_ins),
        ["1 several_hand_ins", "several_hand_ins"]
    );
}

#[test]
fn a_translated_worksheet_shows_its_names_or_groups_by_their_contents() {
    let named = "識別子,氏名,メール,状態,グループ,評点,最大評点,更新
参加者1,李\u{3000}娜,a@example.org,提出,赤,,10.00,-
参加者2,王 明,b@example.org,提出,青,,10.00,-
";
    assert_eq!(roster(named).people[0].name, "李\u{3000}娜");
    assert_eq!(matched(named, Moodle, &["王 明#2"]), ["2"]);
    assert_eq!(matched(named, Moodle, &["参加者#1"]), ["1"]);
    assert_eq!(matched(named, PLAIN, &["b"]), ["2"]);
    assert_eq!(matched(named, Moodle, &["赤#2", "青#1"]), ["1", "2"]);

    let blind = "Identificatie,Status,Groep,Cijfer,Maximumcijfer
Deelnemer 1,Ingestuurd,Rood,,10
Deelnemer 2,Ingestuurd,Blauw,,10
";
    let matches = roster(blind).matches(&identities(Moodle, &["Rood#2"]));
    assert_eq!(
        (&matches.hand_ins[0].people[..], matches.hand_ins[0].owner),
        (&[0][..], Owner::Group)
    );
    assert_eq!(matches.people[1].label(), "2");
}

#[test]
fn a_plain_roster_whose_ids_start_with_letters_is_no_worksheet() {
    let sheet = "id,name,email,year,lab\ns101,Student Alpha,a@example.org,1,A\n";
    assert_eq!(matched(sheet, PLAIN, &["s101"]), ["s101"]);
}

#[test]
fn a_canvas_name_with_two_readings_needs_one_that_fits() {
    let sheet = "Student,ID,Section\n\"Alpha, Student\",1,A\n\"Beta, Student\",31,A\n";
    assert_eq!(
        matched(sheet, Canvas, &["team#2#31"]),
        ["31 possible_group"]
    );
    assert_eq!(matched(sheet, Canvas, &["team#1#31"]), ["several_people"]);
    assert_eq!(matched(sheet, Canvas, &["alphastudent#1#31"]), ["1"]);
}

/// A German worksheet from each row's cells before the grade, its grade and its online text.
fn german(rows: &[(&str, &str, &str)]) -> String {
    let titles = "Spalte,".repeat(rows[0].0.split(',').count());
    let row = |(id, (before, grade, text)): (u32, &(&str, &str, &str))| {
        format!("Teilnehmer/in{id},{before},{grade},\"10,00\",Ja,-,{text}\n")
    };
    let rows = String::from_iter((11..).zip(rows).map(row));
    format!("ID,{titles}Bewertung,Bestwertung,Offen,Datum,Text\n{rows}")
}

#[test]
fn another_column_with_the_folders_names_is_not_the_column_of_groups() {
    let partners = german(&[("Al Pha,x", "", "Be Ta"), ("Be Ta,x", "", "Al Pha")]);
    assert_eq!(
        matched(&partners, Moodle, &["Al Pha#11", "Be Ta#12"]),
        ["11", "12"]
    );
    let marker = german(&[("Al Pha,x,Tu Tor", "", ""), ("Tu Tor,x,", "", "")]);
    assert_eq!(matched(&marker, Moodle, &["Tu Tor#12"]), ["12"]);
    assert_eq!(matched(&marker, Moodle, &["Tu Tor#99"]), ["other_id"]);
    let old_grades = german(&[("Al Pha,x,1", "2", ""), ("Be Ta,x,2", "1", "")]);
    assert_eq!(
        matched(&old_grades, Moodle, &["1#12", "2#11"]),
        ["11", "12"]
    );
    let tied = german(&[("Al Pha,Rot,x,Blau", "", ""), ("Be Ta,Blau,x,Rot", "", "")]);
    assert_eq!(matched(&tied, Moodle, &["Rot#1", "Blau#2"]), ["", ""]);
}

const NAMED: &str = "Identifier,Full name,Group,Grade
Participant 1,Student Twin,,
Participant 2,Student Twin,,
Participant 20251,Student Alpha,,
";

#[test]
fn a_participants_number_in_a_files_name_is_no_clue() {
    assert_eq!(
        matched(NAMED, PLAIN, &["2", "Student Beta 20251"]),
        ["", ""]
    );
}

#[test]
fn namesakes_are_not_anonymous() {
    let folders = ["Student Twin#1", "Student Twin#2", "Student Twin#20251"];
    assert_eq!(
        matched(NAMED, Moodle, &folders),
        ["1", "2", "several_people"]
    );
}

#[test]
fn a_folder_of_one_person_is_theirs_although_the_sheet_has_groups() {
    let labs = NAMED.replace("Twin,,", "Twin,Mon,");
    let folders = ["Student Twin#2", "Student Alpha#20251"];
    assert_eq!(matched(&labs, Moodle, &folders), ["2", "20251"]);
    let members = ["Mon 1000-Participant#2", "Mon 1000-Participant#3"];
    assert_eq!(matched(GROUPS, Moodle, &members), ["2", "unknown_group"]);
    let blind = german(&[("x,Rot", "", ""), ("x,Blau", "", "")]);
    assert_eq!(matched(&blind, Moodle, &["Blau-Teilnehmerin#12"]), ["12"]);
}
