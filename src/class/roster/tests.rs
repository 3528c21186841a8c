use super::person::Roster;
use crate::class::student::CourseSite::{self, Blackboard, Brightspace, Canvas, Moodle};
use crate::class::student::{Identity, Owner};
use crate::finding::StudentFinding;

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
fn a_sites_number_is_not_the_start_of_an_address() {
    let sheet = "name,id,email\nStudent Twin,3,901@example.org\nStudent Twin,4,\n";
    assert_eq!(
        matched(sheet, Moodle, &["Student Twin#901"]),
        ["several_people"]
    );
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

#[test]
fn the_strongest_clue_decides_between_two_people() {
    let sheet = "name,id,login
Student Álpha,10001,beta
Student Alpha,10002,
Beta,10003,10001
Al Pha,42,
Alp Ha,abcde,ha
";
    for (name, expected) in [
        ("10001", "10001"),
        ("beta", "10001"),
        ("Student Alpha 10003", "10003"),
        ("Student Alpha", "10002"),
        ("STUDENT A\u{301}LPHA", "10001"),
        ("Pha Al", "42"),
        ("alpha", "several_people"),
        ("ha Alp Ha", "abcde"),
        ("10001_10002", "several_people"),
        ("hw_42", ""),
        ("hw_abcde", ""),
    ] {
        assert_eq!(matched(sheet, PLAIN, &[name]), [expected], "{name}");
    }
}

#[test]
fn a_sites_id_counts_only_if_the_name_does_not_contradict_it() {
    for (hand_in, expected) in [
        ("Student Twin#4", "4"),
        ("Student Beta Gamma#20250002", "20250002"),
        ("Student Gamma#20250002", "id_of_another"),
        ("Student Beta#3", "other_id"),
        ("Student Beta", "20250002"),
        ("Student Gamma#77", ""),
    ] {
        let found = matched(LIST, Moodle, &[hand_in, "Student Alpha#42"]);
        assert_eq!(found, [expected, "0042"], "{hand_in}");
    }
}

#[test]
fn names_decide_where_fewer_than_half_of_the_sites_ids_are_on_the_roster() {
    let other_series = ["Student Beta#3", "Student Alpha#901", "Student Gamma#4"];
    assert_eq!(
        matched(LIST, Moodle, &other_series),
        ["20250002", "0042", ""]
    );
    let by_chance = ["Student Twin#3", "Student Alpha#901", "Student Beta#902"];
    assert_eq!(matched(LIST, Moodle, &by_chance), ["3", "0042", "20250002"]);
    let half = [
        "Student Twin#3",
        "Student Twin#4",
        "Student Alpha#901",
        "Student Beta#902",
    ];
    assert_eq!(
        matched(LIST, Moodle, &half),
        ["3", "4", "other_id", "other_id"]
    );
    let mostly = [
        "Student Twin#3",
        "Student Twin#4",
        "Student Alpha#42",
        "Student Beta#902",
        "A#5",
        "B#6",
    ];
    assert_eq!(matched(LIST, Moodle, &mostly)[3], "other_id");
}

/// For each hand-in, the places of its people.
fn places(sheet: &str, hand_ins: &[Identity]) -> Vec<Vec<usize>> {
    let found = roster(sheet).matches(hand_ins).hand_ins;
    found.into_iter().map(|it| it.people).collect()
}

#[test]
fn somebody_listed_without_an_id_is_matched_by_name() {
    let sheet = "name,id,email\nStudent Alpha,1,\nStudent Beta,,beta@example.org\n";
    let hand_ins = identities(Moodle, &["Student Alpha#1", "Student Beta#2"]);
    assert_eq!(places(sheet, &hand_ins), [[0], [1]]);
}

#[test]
fn brightspaces_number_is_no_student_number() {
    assert_eq!(
        matched(LIST, Brightspace, &["Student Twin#3"]),
        ["several_people"]
    );
    assert_eq!(matched("id\n3\n", Brightspace, &["Student Twin#3"]), [""]);
    assert_eq!(matched(LIST, PLAIN, &["Student Twin#3"]), ["3"]);
}

#[test]
fn blackboards_username_is_a_login_or_else_an_id_or_else_the_start_of_an_address() {
    let sheet = "name,id,login
Student Twin,1,twin
Student Twin,twin,
Student Twin,3,twin@example.org
Student Twin,solo,
Student Twin,5,solo@example.org
Student Twin,6,mail@example.org
Student Twin,7,both@example.org
Student Twin,8,both@example.com
";
    for (hand_in, expected) in [
        ("Student Twin#TWIN", "1"),
        ("Student Twin#solo", "solo"),
        ("Student Twin#mail", "6"),
        ("Student Twin#both", "several_people"),
        ("Student Twin#mail#solo", "several_people"),
        ("Student Twin#nobody#solo", "solo"),
        ("twin#twin", "1"),
        ("Other Person#mail", ""),
    ] {
        assert_eq!(
            matched(sheet, Blackboard, &[hand_in]),
            [expected],
            "{hand_in}"
        );
    }
    let logins = "name,login\nStudent Alpha,alpha\nStudent Beta,beta\nStudent Gamma,\n";
    let class = ["Student Alpha#alpha", "Student Beta#other"];
    assert_eq!(matched(logins, Blackboard, &class), ["", "other_id"]);
    let class = identities(Blackboard, &["Student Alpha#alpha", "Student Gamma#gamma"]);
    assert_eq!(places(logins, &class), [[0], [2]]);
}

#[test]
fn an_unlikely_second_reading_counts_only_with_the_persons_name() {
    let unlikely = |sheet, hand_in| {
        let mut hand_ins = identities(Canvas, &[hand_in]);
        hand_ins[0].is_other_id_unlikely = true;
        outcomes(sheet, &hand_ins).concat()
    };
    let gradebook = "Student,ID,Section\n\"Beta, Student\",31,A\n";
    assert_eq!(unlikely(gradebook, "betastudent#2#31"), "31");
    assert_eq!(unlikely(gradebook, "team#2#31"), "");
    assert_eq!(unlikely(gradebook, "team#31#2"), "31 possible_group");
    assert_eq!(unlikely("id\n31\n", "team#2#31"), "");
    assert_eq!(unlikely("id\n31\n", "team#31#2"), "31");
}

#[test]
fn only_canvass_own_gradebook_gives_a_groups_work_to_the_member_with_its_id() {
    let gradebook = "Student,ID,Section\n\"Alpha, Student\",1,A\n\"Beta, Student\",31,A\n";
    assert_eq!(
        matched(gradebook, Canvas, &["alphastudent#31"]),
        ["other_id"]
    );
    assert_eq!(matched(LIST, Canvas, &["team#3"]), [""]);
    assert_eq!(matched(LIST, Canvas, &["team#3#4"]), [""]);
    assert_eq!(matched(NAMED, Moodle, &["Team#1"]), ["id_of_another"]);
}

#[test]
fn on_the_sites_own_sheet_a_student_number_is_not_the_sites_id() {
    let gradebook = "Student,ID,SIS User ID,Section\nStudent Twin,1,2,A\nStudent Twin,2,1,A\n";
    assert_eq!(
        matched(gradebook, Canvas, &["twinstudent#2", "twinstudent#1"]),
        ["2", "1"]
    );
    let two_ids = "name,id,student number\nStudent Twin,1,7\nStudent Twin,2,8\n";
    assert_eq!(matched(two_ids, Canvas, &["twinstudent#8"]), ["2"]);
}

#[test]
fn a_hand_in_is_surely_one_persons_only_if_more_than_an_id_says_so() {
    let owner = |sheet, site, hand_in| {
        let found = roster(sheet).matches(&identities(site, &[hand_in]));
        found.hand_ins[0].owner
    };
    assert_eq!(owner(LIST, Moodle, "Student Twin#3"), Owner::Person);
    assert_eq!(owner("id\n3\n", Moodle, "Student Twin#3"), Owner::Unknown);
    assert_eq!(owner("login\nalpha\n", PLAIN, "alpha"), Owner::Person);
    assert_eq!(
        owner("Student,ID,Section\nStudent Beta,31,A\n", Canvas, "team#31"),
        Owner::Unknown
    );
}

#[test]
fn a_doubt_names_whose_hand_in_it_may_be() {
    let found = roster(LIST).matches(&identities(
        PLAIN,
        &["Student Twin", "student beta", "Beta Student"],
    ));
    assert_eq!(found.maybe, [(1, 1), (2, 0), (3, 0)].into());
    let twice = |owner: &str| {
        [StudentFinding::SeveralHandIns {
            owner: owner.into(),
            count: 2,
        }]
    };
    assert_eq!(found.hand_ins[1].doubts, twice("Student Beta"));
    let found = roster(GROUPS).matches(&identities(Moodle, &["Mon 1000#8", "Mon 1000#9"]));
    assert_eq!(found.hand_ins[0].doubts, twice("Mon 10:00"));
}
