//! What a description accepts, and what it says otherwise.

use super::{described, objection};
use crate::description::Description;

#[track_caller]
fn check(text: &str, valid: &[&str], invalid: &[&str]) {
    let description = described(text);
    for input in valid {
        assert_eq!(objection(&description, input.as_bytes()), None, "{input:?}");
    }
    for input in invalid {
        assert!(
            objection(&description, input.as_bytes()).is_some(),
            "{input:?}"
        );
    }
}

#[track_caller]
fn says(text: &str, input: &str, words: &str) {
    let said = match Description::parse("input.ctd", text) {
        Ok(description) => objection(&description, input.as_bytes()).unwrap_or_default(),
        Err(error) => error.to_string(),
    };
    assert!(said.contains(words), "no {words:?} in {said:?}");
}

#[test]
fn an_integer_has_one_spelling_and_any_size() {
    check(
        "INT(-5, 50)",
        &["0", "-5", "50"],
        &["", "-", "-0", "07", "+1", "51", "-6", "1.0", " 1", "1\n"],
    );
    check(
        "INT(-2^63 - 1, 10^20)",
        &[
            "-9223372036854775809",
            "999999999999999999",
            "100000000000000000000",
        ],
        &[
            "-9223372036854775810",
            "100000000000000000001",
            "00000000000000000001",
            &"9".repeat(500),
        ],
    );
}

#[test]
fn floats_are_compared_exactly_and_keep_their_notation() {
    check(
        "FLOAT(0.1, 1e3)",
        &["0.1", "1e-1", "1000", "1E+3"],
        &[
            "0.09999999999999999999999",
            ".5",
            "5.",
            "01",
            "1e03",
            "1e",
            "1e99999999999",
        ],
    );
    check("FLOAT(0, 99, x, FIXED)", &["12.5"], &["1.25e1"]);
    check("FLOAT(0, 99, x, SCIENTIFIC)", &["1.25e1"], &["12.5"]);
    check(
        "FLOATP(0, 99, 1, 2)",
        &["1.5", "0.25", "1.5e1"],
        &["1", "1.125", "15.0e0", "0.5e1"],
    );
}

#[test]
fn operators_bind_and_round_as_usual() {
    for truth in [
        "-2^2 == -4 && 2^3^2 == 64 && 1 + 2 * 3 == 7 && 7 - 2 - 1 == 4",
        "-7 / 2 == -3 && -7 % 2 == -1 && 7 / 2. == 3.5 && 0.5^2 == 0.25",
        "2^63 - 1 + 1 > 2^63 - 1 && -2^63 / -1 == 2^63 && 1 == 1.0",
        "(1 == 1 || 1 == 1 && 1 == 2) && !(!1 == 1 && 1 == 2) && !1 == 2 && (1 + 1) * 2 == 4",
        r#""ab" < "b" && STRLEN("\101\n\q") == 4"#,
    ] {
        check(&format!("ASSERT({truth})"), &[""], &[]);
    }
}

#[test]
fn a_regular_expression_takes_the_longest_match_and_never_gives_it_back() {
    check(r#"REGEX("a|ab|abc")"#, &["a", "abc"], &["abcd", ""]);
    check(r#"REGEX("a*") STRING("a")"#, &[], &["aa"]);
    check(r#"REGEX("x.y")"#, &["x\ny"], &["xy"]);
    check(
        r#"REGEX("[]\.[:digit:]-]{2,3}")"#,
        &["]\\", "5-."],
        &["5", "a5"],
    );
    check(
        r#"SET(r = "[a-c]+") REGEX(r, w) SPACE STRING(w)"#,
        &["ab ab"],
        &["ab ac"],
    );
}

#[test]
fn loops_count_their_rounds_and_separate_them() {
    check(
        "REPI(i, 3, SPACE) INT(i, i) END ASSERT(i == 3)",
        &["0 1 2"],
        &["0 1 2 ", "0 1"],
    );
    check(
        r#"WHILEI(i, !ISEOF, STRING(",")) INT(0, 9) END ASSERT(i < 3)"#,
        &["", "1,2"],
        &["1,", "1,2,3"],
    );
    check(
        r#"IF(MATCH("ab")) REGEX("[a-z]") ELSE INT(0, 9) END"#,
        &["b", "5"],
        &["c"],
    );
}

#[test]
fn arrays_are_searched_and_checked_for_repeats() {
    let pairs = "INT(0, 9, n) REPI(i, n) SPACE INT(0, 9, x[-i, 5]) SPACE INT(0, 9, y[-i, 5]) END ASSERT(UNIQUE(x, y))";
    check(pairs, &["0", "2 1 2 1 3"], &["2 1 2 1 2"]);
    check("SET(a[0] = 1, b[1] = 1) ASSERT(UNIQUE(a, b))", &[], &[""]);
    check("SET(a[0] = 1, a[1] = 1.0) ASSERT(UNIQUE(a))", &[], &[""]);
    check(
        "SET(a[900] = 1, a[900] = 2) INT(0, 9, x) ASSERT(INARRAY(x, a)) UNSET(a) ASSERT(!INARRAY(x, a))",
        &["2"],
        &["1"],
    );
}

#[test]
fn an_objection_names_the_line_of_both_files() {
    let list = "INT(1, 10^5, n) NEWLINE\r\nREPI(i, n)\r\n  INT(0, 10^6, a[i]) NEWLINE\r\nEND\r\nASSERT(UNIQUE(a))";
    let long = format!("30000\n{}x\n", "123456\n".repeat(20_000));
    says(
        list,
        &long,
        "input.ctd, line 3: on line 20002 of the input, at character 1, expected an integer from 0 to 1000000, but found \"x\"",
    );
    says(
        list,
        "1\n5",
        "expected a line end, but found the end of the input",
    );
    says(
        list,
        "2\n5\n5\n",
        "line 5: on line 4 of the input, at character 1, an ASSERT fails: a is 5 both at [0] and at [1]",
    );
}

#[test]
fn a_comment_ends_with_any_line_end_and_is_no_description_by_itself() {
    check("# One digit\rINT(0, 9)\r", &["5"], &[""]);
    says("# Nothing yet\n", "", "has no command");
}

#[test]
fn a_mistake_in_the_description_names_its_line() {
    for (mistake, words) in [
        ("INT(1, m)", "`m` is never given a value"),
        ("SET(a[0] = 1) INT(1, a[1])", "`a[1]` has no value"),
        ("INT(1, 9", "expected `)`"),
        ("INT(1, 9, my_count)", "A name has only small letters"),
        ("INT(1, 1e9)", "Write 10^9"),
        ("newline", "Did you mean NEWLINE?"),
        ("REP(2) SPACE", "this REP has no END"),
        ("END", "belongs to no open block"),
        ("REP(2) ELSE END", "belongs to no open IF"),
        ("ASSERT(1 = 1)", "expected a comparison"),
        ("STRING(\"a)", "no closing quote"),
        (r#"REGEX("\d+")"#, "is not POSIX"),
        (r#"REGEX("(a")"#, "a ( has no )"),
        ("SET(z = 0) INT(0, 1 / z)", "divides by zero"),
        ("REP(0 - 1) END", "cannot have -1 rounds"),
    ] {
        says(
            &format!("# A comment\n{mistake}\n"),
            "",
            "input.ctd, line 2: ",
        );
        says(mistake, "", words);
    }
}

#[test]
fn a_description_that_would_never_end_is_stopped_at_its_line() {
    for endless in [
        "WHILE(1 == 1) END".to_owned(),
        "WHILEI(i, ISEOF) SET(a[i, i] = i) ASSERT(UNIQUE(a)) END".to_owned(),
        "REP(4000000000) REP(4000000000) END END".to_owned(),
        "SET(x = 2) WHILE(x > 0) SET(x = x * x) END".to_owned(),
        "INT(0, 9^(9^9))".to_owned(),
        format!("INT(0, {}1)", "(".repeat(100_000)),
        format!("INT(0, {}1)", "1 + ".repeat(100_000)),
        "IF(ISEOF) ".repeat(1000),
        format!("REGEX(\"a{}\")", "*".repeat(10_000)),
    ] {
        says(&format!("\n{endless}"), "", "input.ctd, line 2: ");
        says(&endless, "", "the limit of");
    }
}
