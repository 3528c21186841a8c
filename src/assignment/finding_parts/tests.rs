use std::sync::LazyLock;

use super::*;
use crate::submission::handout;

const MAIN: &str = "int main(void) { return 0; }";
const HELPER: &str = "int help(void) { return 0; }";
const STARTER: &str = "int main(void) { /* Your code. */ }";
const BINARY: &str = "#!/bin/sh\n";
const TEXT: &str = "text";

type Parts<'a> = &'a [(&'a str, &'a [&'a str])];

const LAB: Parts = &[("ex1", &[]), ("ex2", &[])];

fn with_finder<T>(parts: Parts, act: impl FnOnce(PartFinder) -> T) -> T {
    static LANGUAGES: LazyLock<Languages> = LazyLock::new(|| Languages::load(None).unwrap());
    let parts = parts
        .iter()
        .map(|(name, files)| Part::with_files(name, files));
    let settings = BuildSettings {
        handout: vec![handout::digest(STARTER.as_bytes())],
        ..BuildSettings::default()
    };
    act(PartFinder {
        parts: &Vec::from_iter(parts),
        languages: &LANGUAGES,
        build_settings: vec![&settings],
    })
}

fn hand_in(files: &[(&str, &str)]) -> Intake {
    let files = files.iter().map(|&(path, text)| (path.into(), text.into()));
    Files::from(Contents::from_iter(files)).into()
}

/// Such as `fits_no_part(a.c b.c)`.
fn shown(finding: &Finding) -> String {
    let fields = serde_json::json!(finding);
    let names = fields.get("names").or(fields.get("parts")).cloned();
    let names: Option<Vec<String>> = names.map(|it| serde_json::from_value(it).unwrap());
    let names = names.map_or(String::new(), |names| format!("({})", names.join(" ")));
    format!("{}{names}", fields["kind"].as_str().unwrap())
}

/// Each part's files, with `*` after its entry, and its findings. Then the findings of the whole.
fn split(parts: Parts, hand_in: &Intake, source: &str, entries: &[Option<&str>]) -> String {
    let (parts, findings) = with_finder(parts, |finder| finder.find(hand_in, source, entries));
    let mut columns = Vec::from_iter(parts.iter().map(|part| match part {
        PartFiles::Found(intake) => {
            let names = intake
                .files
                .contents
                .keys()
                .map(|name| match &intake.entry {
                    Some(entry) if entry == name => format!("{name}*"),
                    _ => name.clone(),
                });
            Vec::from_iter(names.chain(intake.findings.iter().map(shown))).join(" ")
        }
        PartFiles::Absent(findings) => Vec::from_iter(findings.iter().map(shown)).join(" "),
    }));
    columns.extend(findings.iter().map(shown));
    columns.join(" | ")
}

fn found(parts: Parts, files: &[(&str, &str)]) -> String {
    split(parts, &hand_in(files), "", &[])
}

#[test]
fn a_part_gets_its_file_or_its_folder_as_if_handed_in_alone() {
    let files = [
        ("Ex_01.c", MAIN),
        ("lab/ex2/main.c", MAIN),
        ("lab/ex2/in/data", TEXT),
        ("ex2.pdf", TEXT),
        ("notes.txt", TEXT),
    ];
    assert_eq!(found(LAB, &files), "Ex_01.c | ex2.pdf in/data main.c");
    assert_eq!(
        found(LAB, &[("ex1", BINARY), ("my_ex2.c", MAIN)]),
        "ex1 | my_ex2.c"
    );
}

#[test]
fn the_only_part_takes_everything_unless_it_has_files() {
    let files = [("a.c", MAIN), ("b.c", MAIN)];
    assert_eq!(found(&[("ex1", &[])], &files), "a.c b.c");
    assert_eq!(
        found(&[("ex1", &["a*"])], &files),
        "a.c | fits_no_part(b.c)"
    );
}

#[test]
fn a_source_with_just_the_name_outranks_other_versions_and_nothing_else_does() {
    for (exact, expected) in [
        (("ex1.c", MAIN), "ex1.c other_versions(ex1_final.c)"),
        (("ex1.c", STARTER), "ex1.c ex1_final.c ex1_notes.txt"),
        (("ex1", BINARY), "ex1 ex1_final.c ex1_notes.txt"),
    ] {
        let files = [exact, ("ex1_final.c", MAIN), ("ex1_notes.txt", TEXT)];
        assert_eq!(found(LAB, &files), format!("{expected} | part_absent"));
    }
}

#[test]
fn a_part_with_no_program_or_only_the_kits_is_absent() {
    for (other, expected) in [
        (("ex2.c", STARTER), "part_absent"),
        (("ex2/1.in", TEXT), "part_absent"),
        (
            ("ex2.docx", TEXT),
            "part_absent no_program_in_part(ex2.docx)",
        ),
    ] {
        assert_eq!(
            found(LAB, &[("ex1.c", MAIN), other]),
            format!("ex1.c | {expected}")
        );
    }
}

#[test]
fn a_stray_file_is_reported_if_it_could_be_an_absent_part() {
    for (name, text, is_reported) in [
        ("exercise2.c", MAIN, true),
        ("exercise2.txt", TEXT, true),
        ("start.c", STARTER, false),
        ("docs/README.txt", TEXT, false),
        ("report.pdf", TEXT, false),
        ("1.out", TEXT, false),
        ("util.o", TEXT, false),
    ] {
        let expected = match is_reported {
            true => format!("ex1.c | part_absent | fits_no_part({name})"),
            false => "ex1.c | part_absent".to_owned(),
        };
        assert_eq!(found(LAB, &[("ex1.c", MAIN), (name, text)]), expected);
    }
    assert_eq!(
        found(LAB, &[("report.pdf", TEXT)]),
        "part_absent | part_absent | fits_no_part(report.pdf)"
    );
    assert_eq!(
        found(LAB, &[("ex1_ex2.c", MAIN)]),
        "part_absent | part_absent | fits_several_parts(ex1 ex2)"
    );
}

#[test]
fn a_part_borrows_what_its_program_needs() {
    let calling = "int help(void); int main(void) { return help(); }";
    let files = [("ex1.c", calling), ("ex2.c", MAIN), ("util.c", HELPER)];
    assert_eq!(
        found(LAB, &files),
        "ex1.c util.c shared_files(util.c) | ex2.c"
    );
    let files = [("ex1.c", calling), ("ex1_util.c", HELPER), ("ex2.c", MAIN)];
    assert_eq!(
        found(LAB, &files),
        "ex1.c ex1_util.c shared_files(ex1_util.c) | ex2.c"
    );
    let files = [
        ("ex1/main.c", "#include \"../util.h\"\nint main(void) {}"),
        ("ex2/main.py", "import tools"),
        ("tools.py", ""),
        ("util.h", ""),
    ];
    assert_eq!(
        found(LAB, &files),
        "ex1/main.c util.h shared_files(util.h) | main.py* tools.py shared_files(tools.py)"
    );
}

#[test]
fn a_part_that_uses_another_parts_program_starts_from_its_own() {
    let files = [
        ("ex1.py", ""),
        ("ex2/go.py", "import ex1"),
        ("ex2/data", TEXT),
    ];
    assert_eq!(
        found(LAB, &files),
        "ex1.py | data ex1.py go.py* shared_files(ex1.py)"
    );
}

#[test]
fn an_entry_brings_in_any_file_and_settles_the_versions() {
    let files = hand_in(&[
        ("ex1.c", MAIN),
        ("ex1_new.c", MAIN),
        ("ex1_old.c", MAIN),
        ("other.c", MAIN),
    ]);
    assert_eq!(
        split(LAB, &files, "", &[Some("ex1_new.c"), Some("other.c")]),
        "ex1.c ex1_new.c | other.c"
    );
    let files = hand_in(&[
        ("ex1/main.c", MAIN),
        ("ex1/util.c", HELPER),
        ("ex2/main.c", MAIN),
    ]);
    assert_eq!(
        split(LAB, &files, "", &[Some("main.c")]),
        "main.c util.c | main.c"
    );
}

#[test]
fn a_program_that_several_parts_list_goes_to_each_in_either_language() {
    let both = |first, second, file| found(&[("one", first), ("two", second)], &[file]);
    let (c, python) = (("calc.c", MAIN), ("calc.py", ""));
    let either = &["calc.c", "calc.py"][..];
    assert_eq!(both(either, either, c), "calc.c | calc.c");
    assert_eq!(both(either, either, python), "calc.py | calc.py");
    assert_eq!(
        both(either, &["calc.c", "extra*"], c),
        "calc.c | part_absent lacks_listed_files(calc.c)"
    );
    assert_eq!(
        both(either, &["calc.py", "extra*"], python),
        "calc.py | part_absent lacks_listed_files(calc.py)"
    );

    // Tests that call functions need no `main`.
    let functions = ("src/calc.c", HELPER);
    assert_eq!(both(either, either, functions), "calc.c | calc.c");
    assert_eq!(
        both(&["calc.c"], &["src/calc.c"], functions),
        "calc.c | calc.c"
    );
    assert_eq!(
        both(either, &["calc*"], c),
        "part_absent | part_absent | fits_several_parts(one two)"
    );
    assert_eq!(
        both(either, &["calc*", "more.c"], c),
        "part_absent | part_absent | fits_several_parts(one two)"
    );
}

#[test]
fn a_shared_helper_alone_is_not_a_part() {
    let parts: Parts = &[
        ("one", &["one*", "util.c", "util.py"]),
        ("two", &["two*", "util.c", "util.py"]),
    ];
    let files = [("one.c", MAIN), ("util.c", HELPER)];
    assert_eq!(found(parts, &files), "one.c util.c | part_absent");
    let files = [("one.py", "import util"), ("util.py", "")];
    assert_eq!(found(parts, &files), "one.py util.py | part_absent");
}

#[test]
fn a_shared_driver_does_not_stand_in_for_a_parts_own_file() {
    let parts: Parts = &[
        ("loop", &["main.py", "loop.py"]),
        ("recursive", &["main.py", "recursive.py"]),
    ];
    let files = [("main.py", "from loop import twice"), ("loop.py", "")];
    assert_eq!(
        found(parts, &files),
        "loop.py main.py | part_absent lacks_listed_files(main.py)"
    );
}

#[test]
fn a_shared_source_that_may_be_the_whole_program_is_never_dropped_in_silence() {
    let flagged = "part_absent lacks_listed_files(calc.c)";
    let with_helper = &["calc.c", "util.c"][..];
    let parts: Parts = &[("one", with_helper), ("two", with_helper)];
    for source in [MAIN, HELPER] {
        assert_eq!(
            found(parts, &[("calc.c", source)]),
            format!("{flagged} | {flagged}")
        );
    }
    let files = hand_in(&[("calc.c", MAIN)]);
    assert_eq!(
        split(parts, &files, "", &[Some("calc.c")]),
        format!("calc.c | {flagged}")
    );

    let parts: Parts = &[("one", &["calc.c"]), ("two", &["calc.c", "report.pdf"])];
    assert_eq!(
        found(parts, &[("calc.c", MAIN)]),
        format!("calc.c | {flagged}")
    );
}

#[test]
fn parts_that_share_a_missing_program_are_absent_though_its_helper_is_there() {
    let parts: Parts = &[
        ("one", &["calc.c", "util.c"]),
        ("two", &["calc.c", "util.c"]),
        ("three", &["other.c", "util.c"]),
    ];
    let files = [("other.c", MAIN), ("util.c", HELPER)];
    assert_eq!(
        found(parts, &files),
        "part_absent | part_absent | other.c util.c"
    );
}

fn after(intake: IntakeFinding, files: &[(&str, &str)]) -> String {
    let hand_in = Intake {
        findings: vec![intake.into()],
        ..hand_in(files)
    };
    split(LAB, &hand_in, "", &[])
}

#[test]
fn the_archive_or_folder_around_everything_may_name_the_part() {
    let (main, second) = ([("main.c", MAIN)], "part_absent | main.c");
    let neither = "part_absent | part_absent | fits_no_part(main.c)";
    assert_eq!(split(LAB, &hand_in(&main), "ex2.zip", &[]), second);
    assert_eq!(split(LAB, &hand_in(&main), "ex2", &[]), neither);
    let unpacked = |names| IntakeFinding::Unpacked {
        names: owned(names),
    };
    assert_eq!(after(unpacked(&["ex2.zip"]), &main), second);
    assert_eq!(after(unpacked(&["ex2.zip", "other.zip"]), &main), neither);
    let unwrapped = || IntakeFinding::Unwrapped {
        names: owned(&["lab/ex2/"]),
    };
    assert_eq!(after(unwrapped(), &main), second);
    assert_eq!(
        after(unwrapped(), &[main[0], ("ex1.c", MAIN)]),
        "ex1.c | part_absent | fits_no_part(main.c)"
    );
}

#[test]
fn what_looks_like_canvass_suffix_may_be_a_parts_number() {
    let renamed = |names, original: &str| IntakeFinding::CanvasSuffix {
        names: owned(names),
        original: original.into(),
    };
    let (files, neither) = (
        [("ex.c", MAIN)],
        "part_absent | part_absent | fits_no_part(ex.c)",
    );
    assert_eq!(
        after(renamed(&["ex-2.c"], "ex.c"), &files),
        "part_absent | ex.c"
    );
    assert_eq!(
        after(renamed(&["ex-1.c", "ex-2.c"], "ex.c"), &files),
        neither
    );
    assert_eq!(after(renamed(&["ex-2.h"], "ex.h"), &files), neither);
    for (names, are_parts) in [(["ex-1.c", "ex-2.c"], true), (["ex1.c", "ex1-2.c"], false)] {
        let versions = IntakeFinding::CanvasVersions {
            names: owned(&names),
        }
        .into();
        assert_eq!(
            with_finder(LAB, |it| it.are_parts_not_versions(&versions)),
            are_parts
        );
    }
}

#[test]
fn a_part_absent_from_the_last_of_several_attempts_needs_a_look() {
    let retry = || IntakeFinding::LastAttempt {
        count: 2,
        names: Vec::new(),
    };
    assert_eq!(
        after(retry(), &[("ex1.c", MAIN)]),
        "ex1.c | part_absent | absent_from_last_attempt"
    );
    assert_eq!(
        after(retry(), &[("ex1.c", MAIN), ("ex2.c", MAIN)]),
        "ex1.c | ex2.c"
    );
}
