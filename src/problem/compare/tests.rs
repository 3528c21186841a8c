//! The comparison against a plain model of the format's rules, and the words that it chooses.

use std::io::Cursor;

use super::canonical::BLOCK;
use super::comparison::*;
use crate::problem::Case;
use crate::problem::roles::Checker;
use crate::random::Seed;
use crate::submission::{Contents, Host};
use crate::verdict::Ruling;
use crate::verdict::Verdict;

fn words(flags: &str) -> Vec<String> {
    flags.split_whitespace().map(String::from).collect()
}

fn rule(flags: &str, answer: &str, output: impl AsRef<[u8]>) -> Ruling {
    let mut case = Case::new("1", String::new().into(), answer.to_owned().into());
    case.checker_args = words(flags);
    let ruling = Comparison::default().check(
        &Host::for_tests(),
        &case,
        &Contents::new(),
        &mut Cursor::new(output),
    );
    ruling.unwrap()
}

fn accepts(flags: &str, answer: &str, output: &str) -> bool {
    rule(flags, answer, output).verdict == Verdict::Accepted
}

fn diff(flags: &str, answer: &str, output: &str) -> String {
    rule(flags, answer, output).difference.unwrap().diff
}

#[test]
fn spacing_and_ascii_case_are_tolerated_unless_a_flag_says_otherwise() {
    assert!(accepts("", "Yes 1\n", "\x0b yES\r\n\x0c\t1"));
    assert!(!accepts("", "é", "É"));
    assert!(!accepts("", "1 2", "12"));
    assert!(!accepts("case_sensitive", "Yes", "yes"));
    assert!(accepts("space_change_sensitive", "Yes\n", "yes\n"));
    assert!(!accepts("space_change_sensitive", "1\n", "1"));
}

#[test]
fn numbers_follow_the_formats_grammar_and_tolerances() {
    assert!(!accepts("", "1", "1.0"));
    for same in ["1.", "+1", ".1e1", "10E-1", "1.5"] {
        assert!(accepts("float_tolerance 0.5", "1", same), "{same}");
    }
    for other in ["0x1", "inf", "nan", "1e", "1,0", "1f", ".", "1e999", "1.51"] {
        assert!(!accepts("float_tolerance 0.5", "1", other), "{other}");
    }
    assert!(accepts("float_tolerance 1", "inf", "INF"));
    assert!(!accepts("float_tolerance 1", "inf", "infinity"));
    assert!(accepts("float_relative_tolerance 0.5", "-100", "-50"));
    assert!(!accepts("float_relative_tolerance 0.5", "-50", "-100"));
    assert!(!accepts("float_absolute_tolerance 0.5", "100", "101"));
    let both = "float_absolute_tolerance 0.5 float_relative_tolerance 0.01";
    assert!(accepts(both, "0 100", "0.5 101"));
}

#[test]
fn bad_flags_are_refused_by_name() {
    for (flags, complaint) in [
        ("case_insensitive", "`case_insensitive` is not"),
        ("float_tolerance", "got nothing"),
        ("float_tolerance -1", "got `-1`"),
        ("float_tolerance nan", "got `nan`"),
        ("float_tolerance 1 float_tolerance 1", "twice"),
        ("float_relative_tolerance 1 float_tolerance 1", "sets both"),
    ] {
        let error = Comparison::default().with_flags(&words(flags)).unwrap_err();
        assert!(error.to_string().contains(complaint), "{flags}: {error}");
    }
}

#[test]
fn each_fault_has_its_own_words_and_a_summary_without_data() {
    let short = "the output is too short: it ends after line 1, but \"88\" should come next";
    for (output, message) in [
        ("77\n\n89\n", "line 3: expected \"88\", got \"89\""),
        ("77\n8", "line 2: expected \"88\", got \"8\""),
        ("77\n888", "line 2: expected \"88\", got \"888\""),
        ("\u{feff}77", r#"line 1: expected "77", got "\u{feff}77""#),
        (" \n", "the program printed nothing: expected \"77\" first"),
        ("77\n", short),
        ("77", short),
        (
            "77\n88\n99",
            "the output is too long: line 3 has \"99\" after the end of the answer",
        ),
    ] {
        for answer in ["77\n88\n", "77\n88"] {
            let ruling = rule("", answer, output);
            assert_eq!(ruling.message, message);
            assert!(!ruling.summary.is_empty() && !ruling.summary.contains(char::is_numeric));
        }
    }
    let spacing = rule("space_change_sensitive", "1\n2\n", "1\n2 \r\n").message;
    assert!(
        spacing.ends_with(r#"on line 2, expected "2\n", got "2 \r\n""#),
        "{spacing}"
    );
}

#[test]
fn the_diff_shows_only_differences_that_count() {
    assert_eq!(
        diff("", "a\nb\nc\n", "A \r\nx\r\n\r\nc\t\r\n"),
        " A\n-b\n+x\n c"
    );
    assert_eq!(diff("", "a\nb\nc\n", "a\nc\n"), " a\n-b\n c");
    assert_eq!(diff("", "a\nb\n", "a"), " a\n-b");
    assert_eq!(diff("", "2\n0\n1\n", "0\n1\n1\n\n"), "-2\n-0\n+0\n+1\n 1");
    assert_eq!(diff("", "a", "a\nb\n"), " a\n+b");
    assert_eq!(diff("", "a\nb c\n", "a\nb\n\n"), " a\n-b c\n+b");
    assert_eq!(diff("", "a\n", "a b\n"), "-a\n+a b");
    assert_eq!(
        diff("float_tolerance 0.1", "1\n2\n", "5\n2.01\n"),
        "-1\n+5\n 2.01"
    );
    assert_eq!(diff("space_change_sensitive", "a\n", "a"), "-a\\n\n+a");
}

#[test]
fn a_fault_deep_in_a_huge_line_or_token_is_shown_briefly() {
    for filler in ["é", "1 "] {
        let start = filler.repeat(BLOCK * 2);
        let output = [b"\r\n", start.as_bytes(), b"\xff", start.as_bytes()].concat();
        let ruling = rule("", &format!("{start}y{start}"), output);
        let Some(difference) = ruling.difference else {
            panic!("accepted");
        };
        assert_eq!(difference.line, 2);
        assert!(difference.diff.len() < 400 && ruling.message.len() < 400);
        assert!(difference.diff.contains("\\xff") && difference.diff.contains('y'));
        assert!(ruling.message.contains("\\xff"));
    }
}

#[test]
fn random_outputs_across_a_block_edge_are_ruled_as_a_plain_model_rules_them() {
    const PIECES: [&str; 10] = ["1", "0", ".", "e", "E", " ", " ", "\n", "\r\n", "-"];
    let mut random = Seed(1).random();
    let mut accepted = 0;
    for round in 0..3000 {
        let rules = Comparison {
            case_sensitive: random.below(2) == 0,
            space_sensitive: random.below(3) == 0,
            absolute_tolerance: (random.below(2) == 0).then_some(1.0),
            relative_tolerance: None,
            ..Comparison::default()
        };
        let mut pieces: Vec<_> = (0..6).map(|_| PIECES[random.below(10)]).collect();
        let answer = pieces.concat();
        pieces[random.below(6)] = ["", PIECES[random.below(10)]][random.below(2)];
        let output = pieces.concat();

        let gaps = |text: &str| -> Vec<String> {
            let gaps = text.split(|c: char| !c.is_whitespace());
            let mut gaps: Vec<_> = gaps.map(String::from).collect();
            gaps.retain(|gap| !gap.is_empty());
            gaps
        };
        let spaced_alike = gaps(&format!("^ {answer} $")) == gaps(&format!("^ {output} $"));
        let (wanted, found) = (words(&answer), words(&output));
        let right = wanted.len() == found.len()
            && (spaced_alike || !rules.space_sensitive)
            && wanted.iter().zip(&found).all(|(a, b)| {
                a == b
                    || (!rules.case_sensitive && a.eq_ignore_ascii_case(b))
                    || rules.is_close(a.as_bytes(), b.as_bytes())
            });

        let padding = if round % 60 == 0 {
            BLOCK - random.below(8)
        } else {
            0
        };
        let [mut answer, mut output] =
            [answer, output].map(|text| Cursor::new("\n".repeat(padding) + &text));
        let ruling = rules.rule(&mut answer, &mut output).unwrap();
        assert_eq!(
            ruling.verdict.is_right(),
            right,
            "{rules:?} {wanted:?} {found:?}"
        );
        accepted += usize::from(right);
    }
    assert!((300..2700).contains(&accepted));
}
