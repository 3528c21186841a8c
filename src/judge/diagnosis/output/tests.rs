use std::io::Cursor;

use super::difference::Describer;
use super::printers;
use super::wording::Wording;
use crate::judge::habits::Sources;
use crate::problem::Case;
use crate::problem::compare::Comparison;
use crate::submission::{Contents, Host, Plan};
use crate::verdict::Verdict;

/// The kinds of difference, each with its line, of an output that a C program with `body` printed.
/// The first of `answers` is the one for this output.
fn describe(comparison: &Comparison, body: &str, answers: &[&str], output: &str) -> String {
    let files = Contents::from([(
        "a.c".to_owned(),
        format!("int main() {{ {body} }}").into_bytes(),
    )]);
    let plan = Plan {
        language: Host::for_tests().languages.of("a.c", b"").cloned(),
        files: files.into(),
        own_sources: vec!["a.c".into()],
        ..Plan::default()
    };
    let case = |answer: &&str| Case::new("", b"1".to_vec().into(), answer.to_string().into());
    let (sources, cases) = (Sources::of(&plan), Vec::from_iter(answers.iter().map(case)));
    let accepts = |answer: &str, output: &str| {
        let ruling = comparison.rule(&mut Cursor::new(answer), &mut Cursor::new(output));
        ruling.unwrap().verdict == Verdict::Accepted
    };
    let vocabulary = crate::problem::vocabulary_of(&cases).unwrap();
    let describer = Describer {
        formats: printers::formats(&sources),
        wording: Wording::new(&vocabulary, &sources),
        accepts: &accepts,
        pads_with_zeros: printers::pads_with_zeros(&sources),
    };
    let found = describer.describe("1", answers[0], output.as_bytes());
    let causes = found
        .certain
        .into_iter()
        .chain(found.pattern.map(|cause| (cause, None)));
    let named = causes.map(|(cause, place)| {
        let fields = serde_json::json!(cause);
        let mut words = Vec::from_iter(
            fields
                .as_object()
                .unwrap()
                .values()
                .flat_map(|it| it.as_str().map(str::to_owned)),
        );
        words.extend(place.map(|place| format!("@{}", place.line)));
        words.join(" ")
    });
    Vec::from_iter(named).join(", ")
}

fn exact() -> Comparison {
    Comparison {
        case_sensitive: true,
        space_sensitive: true,
        ..Comparison::default()
    }
}

#[test]
fn each_kind_of_difference_has_its_name() {
    for (answer, output, kinds) in [
        ("1 2\n", "1 2", "line_breaks missing_at_end"),
        (
            "1 2\n",
            "1 2 \n\n",
            "line_breaks extra_empty_line, spacing extra_at_line_end",
        ),
        ("1\n2\n", "1 2\n", "line_breaks missing"),
        ("1 2\n", "12\n", "spacing missing"),
        ("1\t2\n", "1 2\n", "spacing space_for_tab"),
        ("1\n", "1\r\n", "spacing carriage_return"),
        (" *\n**\n", "*\n**\n", "spacing indentation"),
        ("YES\n", "Yes\n", "letter_case"),
        ("00:01\n", " 0: 1\n", "number_format missing_zeros"),
        ("2.67\n", "2.666667\n", "number_format too_many_decimals"),
        ("3.00\n", "3\n", "number_format too_few_decimals"),
        ("1234567\n", "1.23457e+06\n", "number_format exponent"),
        ("2.67\n", "2.66\n", "rounding"),
        ("2.50\n", "2.00\n", "fraction_dropped"),
        ("5000000000\n", "705032704\n", "overflow"),
        ("1 2\n", "[1, 2]\n", "punctuation"),
        ("ab\n", "ab\0\n", "stray_character zero"),
        ("1 2 3\n", "3 2 1\n", "other_order"),
        ("1\n2\n", "0\n1\n2\n", "extra_line start"),
        ("1\n2\n3\n", "1\n3\n", "missing_line middle"),
        ("1 2 3\n", "1 2\n", "stopped_early"),
        ("1\n", "\n", "nothing_printed"),
        ("1\n", "None\n", "printed_none"),
        ("1 2\n", "<map object at 0x7f12>\n", "printed_object"),
        ("1 2\n", "[I@1b6d3586\n", "printed_object"),
    ] {
        assert_eq!(
            describe(&exact(), "", &[answer], output),
            kinds,
            "{output:?}"
        );
    }
}

#[test]
fn a_wrong_value_is_not_taken_for_another_layout() {
    let body = r#"puts("yes"); puts("no"); puts("impossible");"#;
    for (answer, output) in [
        ("3\n", "-3\n"),
        ("3\n", "4\n"),
        ("2.67\n", "3\n"),
        ("0.50\n", "0.00\n"),
        ("1.5\n", "15\n"),
        ("12 3\n", "1 23\n"),
        ("yes\n", "no\n"),
        ("7\n", "impossible\n"),
        ("Case 1: yes\n", "Case 1: no\n"),
        ("yes\nno\nyes\nno\n", "no\nno\nyes\nyes\n"),
        ("**\n", "*\n*\n"),
        ("4\n", "04\n"),
        ("17179869184\n", "8589934592\n"),
    ] {
        assert_eq!(
            describe(&exact(), body, &[answer, "no\n"], output),
            "",
            "{output:?}"
        );
    }
}

#[test]
fn leading_zeros_are_a_format_only_where_the_source_asks_for_them() {
    assert_eq!(
        describe(&exact(), r#"printf("%02d\n", x);"#, &["4\n"], "04\n"),
        "number_format extra_zeros @1"
    );
}

#[test]
fn only_what_the_comparison_minds_is_named() {
    let tokens = Comparison::default();
    assert_eq!(
        describe(&tokens, "", &["A 3.0\n"], " a\t3.00"),
        "number_format too_many_decimals"
    );
    assert_eq!(describe(&tokens, "", &["1\n2\n"], "12"), "spacing missing");
}

#[test]
fn the_programs_own_words_are_quoted_with_their_line() {
    let body = "puts(\"debug\");\nprintf(\"Number %d: \", i);\nprintf(\"minimo: %d\\n\", x);\nputs(\"sim\");\nprintf(\"%d\\n\", x);";
    for (answers, output, kinds) in [
        (
            ["5\n", "6\n"],
            "Number 1: Number 2: 5\n",
            "extra_text Number @2",
        ),
        (
            ["min: 5\n", "min: 6\n"],
            "minimo: 5\n",
            "other_wording minimo: @3",
        ),
        (["yes\n", "yes\n"], "sim\n", "other_wording sim @4"),
        (["sum: 5\n", "sum: 6\n"], "5\n", "missing_text @5"),
    ] {
        assert_eq!(describe(&exact(), body, &answers, output), kinds);
    }
}
