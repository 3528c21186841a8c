//! Lenient and strict reading of input files.

use crate::bundled::triples::input::{check_strictly, tidy};

const CLEAN: &str = "6\n1 2 3 4 5 6\n7\n13 12 11 10 9 8 7\n0\n";

#[test]
fn any_layout_is_tidied_but_only_the_statements_is_strictly_valid() {
    assert_eq!(check_strictly(CLEAN.as_bytes()), Ok(()));
    for (messy, line) in [
        (CLEAN.replace('\n', "\r\n"), 1),
        (CLEAN.replace('\n', "\r"), 1),
        (CLEAN.replace('\n', " "), 1),
        (CLEAN.replace(' ', "\n"), 2),
        (CLEAN.replace(' ', "\u{a0}\t"), 2),
        (CLEAN.replace("\n7\n", "\n\n7 \n"), 3),
        (CLEAN.replace(" 9", " 09"), 4),
        (CLEAN.replace("\n0\n", " 0"), 4),
        (CLEAN.replace("\n0\n", "\n"), 5),
        (CLEAN.trim_end().to_owned(), 5),
        (format!("{CLEAN}\n"), 6),
    ] {
        assert_eq!(tidy(&messy).as_deref(), Ok(CLEAN), "{messy:?}");
        assert_eq!(
            check_strictly(messy.as_bytes()).unwrap_err().line,
            line,
            "{messy:?}"
        );
    }
    assert!(check_strictly(format!("\u{feff}{CLEAN}").as_bytes()).is_err());
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    for (bad, line, cause) in [
        ("\n", 1, "empty"),
        ("5\n1 2 3 4 5\n0\n", 1, "from 6 to 10000"),
        ("10001\n", 1, "from 6 to 10000"),
        ("99999999999999999999999\n", 1, "cannot start a game"),
        ("Games\n6\n1 2 3 4 5 6\n", 1, "\"Games\" cannot start"),
        ("6\n1 2 3\n4 14 6\n", 3, "card 5 of the game on line 1"),
        ("6\n1 2 3 4 K 6\n", 2, "\"K\" is not a card"),
        ("6\n1 2 3 4 -5 6\n", 2, "\"-5\" is not a card"),
        ("6\n1,2,3,4,5,6\n", 2, "spaces between cards"),
        ("\n6\n1 2 3 4\n", 2, "only 4 of its 6 cards"),
        ("6\n1 2 3 4 5\n0\n", 3, "only 5 of its 6 cards"),
        ("6\n1 2 3 4 5 6\n0\n6\n", 4, "after the 0 on line 3"),
        // Read as bare numbers, each of these would pass for two other games.
        ("6\n1 2 3 4 5 6 7\n6\n1 2 3 4 5 6\n0\n", 2, "N match"),
        ("6\n1 2 3 4 5\n7\n6 1 2 3 4 5 6\n0\n", 4, "N match"),
    ] {
        let error = tidy(bad).unwrap_err();
        assert!(
            error.line == line && error.message.contains(cause),
            "{bad:?}: {error}"
        );
    }
}
