use super::*;

/// Whether `output` earns credit for the first of a problem's `answers`.
fn earns(input: &str, answers: &[&str], output: &str) -> bool {
    let texts = Vec::from_iter(answers.iter().map(|answer| ((*answer).to_owned(), true)));
    Comparison::of_lines().has_same_values(
        &Vocabulary::default().with_texts(&texts),
        input,
        answers[0],
        output,
    )
}

#[track_caller]
fn check(input: &str, answers: &[&str], right: &[&str], wrong: &[&str]) {
    for output in right {
        assert!(earns(input, answers, output), "{output:?} for {answers:?}");
    }
    for output in wrong {
        assert!(!earns(input, answers, output), "{output:?} for {answers:?}");
    }
}

#[test]
fn a_number_keeps_its_sign_and_its_digits() {
    let right = [
        "Sum: 5",
        "The sum is 5.",
        "5.00",
        "[5]",
        "sum -> 5",
        "5 apples\nBye!",
    ];
    let wrong = [
        "-5",
        "- 5",
        "−5",
        "minus 5",
        "Sum-5",
        ".5",
        "0.5",
        "50",
        "05",
        "5.01",
        "4.999999",
        "5k",
        "5%",
        "5e1",
        "5 thousand",
        "not 5",
        "It isn't 5",
        "x5",
        "",
        "five",
        "5²",
        "<5",
        "5,000",
    ];
    check("2 3", &["5", "7"], &right, &wrong);
    check("", &["-5", "7"], &["Sum: -5"], &["5", "Sum - 5", "--5"]);
    check("", &["1.5e10"], &["x = 1.5e10"], &["1.5e1"]);
    check("", &["0.00", "1.00"], &["-0.0", "0"], &["0.001", "00"]);
}

#[test]
fn nothing_is_rounded() {
    check(
        "",
        &["2.67", "2.50"],
        &["2.670"],
        &["2.7", "2.666667", "3", "2.66", "2,67"],
    );
    check("", &["9007199254740993"], &[], &["9007199254740992"]);
}

#[test]
fn an_extra_or_missing_or_misplaced_number_earns_nothing() {
    let wrong = [
        "2 1",
        "1",
        "1 2 3",
        "0 1 2",
        "1 1 2",
        "12",
        "1.2",
        "1-2",
        "Top 2: 1 2",
    ];
    check("2 1", &["1\n2", "3\n4"], &["1 2", "1, 2", "[1, 2]"], &wrong);
    check(
        "1 2 3",
        &["3", "6"],
        &[],
        &["The largest of 1 2 3 is 3", "1\n2\n3"],
    );
}

#[test]
fn zeros_at_the_start_are_layout_only_in_a_time() {
    check(
        "",
        &["00:01:00", "00:02:05"],
        &["0:1:0", "00 01 00"],
        &["0:1", "0:10:0"],
    );
    check("", &["0011", "0100"], &[], &["11"]);
}

#[test]
fn a_word_that_is_the_answer_allows_no_second_one() {
    let right = ["YES", "Yes!", "Answer: yes", "The answer is yes."];
    let wrong = [
        "no",
        "yes no",
        "no\nyes",
        "yes/no",
        "not yes",
        "y",
        "yes maybe",
        "yes 1",
    ];
    check("4 2", &["yes", "no"], &right, &wrong);
    check("4 2", &["yes"], &right, &wrong);
    let wrong = [
        "not prime",
        "It isn't prime",
        "non-prime",
        "composite prime",
        "prime composite",
    ];
    check("7", &["prime", "composite"], &["It is prime"], &wrong);
    check("7", &["prime"], &["Prime"], &wrong);
    check(
        "4",
        &["even"],
        &[],
        &[
            "odd even",
            "odd\neven",
            "even odd",
            "It is odd or it is even",
        ],
    );
    check(
        "",
        &["5", "impossible"],
        &["Steps: 5"],
        &["5 impossible", "Impossible: 5"],
    );
}

#[test]
fn labels_may_go_or_change_but_not_change_places() {
    let answers = [
        "min: 1.500000, max: 3.000000",
        "min: 0.000000, max: 6.800000",
    ];
    let right = [
        "1.5 3",
        "min 1.5\nmax 3",
        "Minimum = 1.5; Maximum = 3",
        "low: 1.5 high: 3",
    ];
    let wrong = [
        "max: 1.5, min: 3",
        "maximum 1.5 minimum 3",
        "max: 3, min: 1.5",
        "min: 1.5",
    ];
    check("", &answers, &right, &wrong);
    check("", &answers[..1], &right[..3], &wrong);
}

#[test]
fn a_value_in_a_label_must_be_right() {
    check(
        "",
        &["Alice: 5", "Bob: 3"],
        &["alice 5"],
        &["Bob: 5", "Carol: 5", "5"],
    );
    check("Al 5 Bo 3", &["Al: 5", "Al: 7"], &["Al 5"], &["Bo: 5", "5"]);
    check("", &["Alice: 5"], &["Alice 5"], &["Bob: 5"]);
    check(
        "",
        &["A: 5\nB: 3", "B: 4\nA: 1"],
        &["A 5 B 3"],
        &["5 3", "B: 5\nA: 3"],
    );
    check(
        "",
        &["5 is prime", "7 is prime"],
        &["5 prime"],
        &["5 is composite", "5 is not prime"],
    );
    check("", &["5 is prime"], &[], &["5", "5 is odd"]);
    check(
        "",
        &["Case 1: 5", "Case 1: 6"],
        &["case 1 5"],
        &["Case 2: 5", "5"],
    );
    check("", &["hi\nhi\n2", "hi\n1"], &["hi hi 2"], &["hi\n2", "2"]);
}

#[test]
fn what_comes_from_the_input_is_data() {
    check(
        "ola adeus",
        &["OLA ADEUS", "ABC"],
        &["OLA  ADEUS"],
        &["ola adeus", "Ola Adeus"],
    );
    check("ola adeus", &["OLA ADEUS"], &[], &["ola adeus"]);
    check("\"foo\"", &["foo", "bar"], &["foo."], &["\"foo\""]);
    check(
        "Bob",
        &["Hello, Bob!", "Hello, Al!"],
        &["hello Bob"],
        &["Hello, bob!", "Bye, Bob!"],
    );
}

#[test]
fn a_picture_or_a_structure_has_no_other_layout() {
    check("", &["  *\n **", "*"], &[], &["*\n**", "***"]);
    check(
        "",
        &["[[1, 2], [3]]"],
        &["[[1 2] [3]]"],
        &["[[1], [2, 3]]", "1 2 3"],
    );
    check("", &["(1, 2]"], &[], &["[1, 2]"]);
    check("", &["", "1"], &[], &["nothing"]);
}
