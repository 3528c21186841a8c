//! The shrinker against modelled faults, counting its runs.

use super::{USUAL, described, numbers};
use crate::random::Seed;

#[track_caller]
fn shrunk(text: &str, shape: &str, fails: impl Fn(&[u8]) -> bool) -> String {
    let description = described(text);
    let mut inputs =
        (0..50).map(|seed| description.generate(Seed(seed), Some(shape), None).unwrap());
    let (input, mut runs) = (inputs.find(|input| fails(input)).unwrap(), 0);
    let smallest = description.shrink(&input, &mut |candidate| {
        runs += 1;
        Some(fails(candidate))
    });
    assert!(runs < 300, "{runs}");
    String::from_utf8(smallest).unwrap()
}

#[test]
fn a_list_shrinks_to_what_the_fault_needs() {
    let list = |shape, fails: fn(&[i64]) -> bool| {
        shrunk(USUAL[1], shape, |input| fails(&numbers(input)[1..]))
    };
    assert_eq!(
        list("wide-negative", |all| all.iter().all(|value| *value < 0)),
        "1\n-1\n"
    );
    assert_eq!(
        list("largest", |all| all.iter().any(|value| *value > 765_432)),
        "1\n765433\n"
    );
    assert_eq!(
        list("largest", |all| all.len() > 10),
        "11\n0 0 0 0 0 0 0 0 0 0 0\n"
    );
    assert_eq!(
        list("large-ties", |all| all
            .windows(2)
            .any(|two| two[0] == two[1] && two[0] != 0)),
        "2\n1 1\n"
    );
    let overflow = list("highest", |all| all.iter().sum::<i64>() > i32::MAX.into());
    assert_eq!(
        numbers(overflow.as_bytes())[1..].iter().sum::<i64>(),
        1 << 31
    );
}

#[test]
fn counts_follow_their_lists_and_rules_still_hold() {
    let is_unsorted = |input: &[u8]| !numbers(input)[1..].is_sorted();
    assert_eq!(shrunk(USUAL[2], "largest", is_unsorted), "2\n2 1\n");
    let has = |byte: u8| move |input: &[u8]| input.contains(&byte);
    assert_eq!(shrunk(USUAL[8], "largest", has(b'.')), "1 1\n.\n");
    assert_eq!(shrunk(USUAL[11], "mixed", has(b'-')), "-1\n0\n");
    assert_eq!(shrunk(USUAL[13], "largest", has(b'.')), "1\n0.5\n");
    assert_eq!(shrunk(USUAL[18], "largest", has(b'h')), "1\npush 0\n");
    assert_eq!(
        shrunk(USUAL[4], "largest", |input| numbers(input)[1] >= 2)
            .lines()
            .next(),
        Some("3 2")
    );
}

#[test]
fn a_text_whose_length_is_given_loses_bytes_at_both_ends() {
    let text = r#"INT(1, 3000, n) NEWLINE REGEX("[ab]+", s) NEWLINE ASSERT(STRLEN(s) == n)"#;
    let has_part = |input: &[u8]| input.windows(10).any(|part| part == b"abbababbba");
    assert_eq!(shrunk(text, "largest", has_part), "10\nabbababbba\n");
}

#[test]
fn a_large_input_shrinks_although_no_small_one_fails() {
    let text =
        "INT(1, 30000, n) SPACE INT(1, 30000, q) NEWLINE REP(n, SPACE) INT(0, 10^9) END NEWLINE
        REP(q) INT(1, n, l) SPACE INT(l, n) NEWLINE END";
    let has_long_range = |input: &[u8]| {
        let all = numbers(input);
        let mut ranges = all[2 + all[0] as usize..].chunks(2);
        ranges.any(|range| range[1] - range[0] > 10)
    };
    assert_eq!(
        shrunk(text, "largest", has_long_range),
        "12 1\n0 0 0 0 0 0 0 0 0 0 0 0\n1 12\n"
    );
}

#[test]
fn an_input_that_the_description_rejects_is_left_as_it_is() {
    assert_eq!(
        described(USUAL[0]).shrink(b"1 2\n", &mut |_| Some(true)),
        b"1 2\n"
    );
}
