//! What the shapes promise.

use std::collections::BTreeSet;

use super::{USUAL, described, numbers};
use crate::description::{Description, shapes};
use crate::random::Seed;

fn made(text: &str, shape: &str) -> Vec<i64> {
    numbers(
        &described(text)
            .generate(Seed(7), Some(shape), None)
            .unwrap(),
    )
}

#[test]
fn the_shapes_cover_the_edges_of_a_list() {
    let list = |shape| made(USUAL[1], shape).split_off(1);
    let billion = 1_000_000_000;
    assert_eq!(list("smallest"), [-billion]);
    assert_eq!(list("above-lowest"), [1 - billion; 2]);
    assert_eq!(list("below-highest"), [billion - 1; 99]);
    assert_eq!(list("highest"), [billion; 100]);
    assert_eq!(list("lowest"), [-billion; 100]);
    assert_eq!(BTreeSet::from_iter(list("largest")).len(), 100);
    assert_eq!(BTreeSet::from_iter(list("zeros")), [0].into());
    assert_eq!(BTreeSet::from_iter(list("equal")).len(), 1);
    assert!(BTreeSet::from_iter(list("ties")).len() < list("ties").len());
    assert!(list("negative").iter().all(|value| *value < 0));
    for [small, large] in [["sorted", "reversed"], ["large-sorted", "large-reversed"]] {
        assert!(list(small).is_sorted_by(|a, b| a < b));
        assert!(list(large).is_sorted_by(|a, b| a > b));
    }
    assert!(
        made("INT(0, 99) SPACE INT(0, 99) SPACE INT(0, 99)", "reversed").is_sorted_by(|a, b| a > b)
    );
}

#[test]
fn constraints_do_not_cost_the_largest_size() {
    let tight = |high: &str, rule: &str| {
        format!("INT(1, 3000, n) NEWLINE REPI(i, n) INT(1, {high}, a[i]) NEWLINE {rule}")
    };
    for text in [
        tight("n", "END ASSERT(UNIQUE(a))"),
        tight("3001", "END ASSERT(UNIQUE(a))"),
        tight("3000", "END REPI(i, n - 1) ASSERT(a[i] < a[i + 1]) END"),
        tight("3000", "IF(i > 0) ASSERT(a[i - 1] < a[i]) END END"),
        "INT(1, 3000, n) NEWLINE SET(s = 0) REP(n) INT(1, 10^9, x) NEWLINE SET(s = s + x) END ASSERT(s <= 10^9)".to_owned(),
    ] {
        for shape in LARGE {
            assert_eq!(made(&text, shape)[0], 3000, "{shape}: {text}");
        }
    }
    for (usual, most) in [(6, 100), (7, 100), (27, 40), (28, 100)] {
        assert_eq!(made(USUAL[usual], "largest")[0], most, "{}", USUAL[usual]);
    }
    let permutation = made(USUAL[2], "largest");
    let rises = permutation
        .windows(2)
        .filter(|pair| pair[0] < pair[1])
        .count();
    assert!((35..65).contains(&rises), "{permutation:?}");
}

const LARGE: [&str; 6] = [
    "largest",
    "highest",
    "lowest",
    "large-sorted",
    "large-reversed",
    "large-ties",
];

#[test]
fn graphs_and_trees_reach_their_largest_size() {
    for shape in LARGE {
        assert_eq!(made(USUAL[4], shape)[..2], [12, 66], "{shape}");
        assert_eq!(made(USUAL[30], shape)[..2], [15, 210], "{shape}");
        assert_eq!(made(USUAL[31], shape)[..2], [60, 200], "{shape}");
        assert_eq!(made(USUAL[32], shape)[0], 200, "{shape}");
    }
}

#[test]
fn an_assert_says_what_the_largest_text_or_open_loop_is() {
    for (text, bytes) in [
        (USUAL[34], 501),
        (
            r#"SET(most = 3000) REGEX("[a-z]*", s) ASSERT(most > STRLEN(s))"#,
            2999,
        ),
        (
            "WHILEI(i, !ISEOF) SPACE END ASSERT(i >= 1 && i <= 3000)",
            3000,
        ),
        ("WHILEI(i, !ISEOF) ASSERT(i < 3000) SPACE END", 3000),
        (
            "SET(k = 0) WHILE(!ISEOF) SPACE SET(k = k + 1) END ASSERT(k <= 3000)",
            3000,
        ),
    ] {
        for (shape, less) in [("largest", 0), ("below-highest", 1)] {
            let input = described(text).generate(Seed(1), Some(shape), None);
            assert_eq!(input.unwrap().len(), bytes - less, "{shape}: {text}");
        }
    }
}

#[test]
fn a_list_that_must_be_sorted_still_has_ties_and_negatives() {
    let list = |shape| made(USUAL[33], shape).split_off(1);
    assert_eq!(BTreeSet::from_iter(list("large-ties")).len(), 3);
    assert_eq!(BTreeSet::from_iter(list("equal")).len(), 1);
    assert!(list("wide-negative").iter().all(|value| *value < 0));
}

#[test]
fn ties_are_of_several_values_or_of_whole_words() {
    let bits = described("REP(50, SPACE) INT(0, 1) END");
    let words = described(r#"REP(50) REGEX("[a-z]{9,20}") NEWLINE END"#);
    for seed in (0..10).map(Seed) {
        let tied = |it: &Description| it.generate(seed, Some("ties"), None).unwrap();
        assert_eq!(BTreeSet::from_iter(numbers(&tied(&bits))).len(), 2);
        let text = String::from_utf8(tied(&words)).unwrap();
        assert_eq!(BTreeSet::from_iter(text.lines()).len(), 3);
    }
}

#[test]
fn three_values_compare_in_every_way() {
    let orders = shapes().map(|shape| {
        let three = made(USUAL[0], shape);
        [(0, 1), (0, 2), (1, 2)].map(|(left, right)| three[left].cmp(&three[right]))
    });
    assert_eq!(BTreeSet::from_iter(orders).len(), 13);
}

#[test]
fn a_matrix_may_be_one_row_or_one_column() {
    assert_eq!(made(USUAL[22], "first-least")[..2], [1, 100]);
    assert_eq!(made(USUAL[22], "first-most")[..2], [100, 1]);
}

#[test]
fn the_bounds_of_a_text_are_the_ends_of_each_range_of_letters() {
    let description = described(r#"REGEX("[A-Za-z0-9]{200}")"#);
    let text = description.generate(Seed(1), Some("bounds"), None).unwrap();
    assert_eq!(BTreeSet::from_iter(text), (*b"09AZaz").into());
}

#[test]
fn a_shared_budget_is_spent_on_one_large_test_and_on_many_small_ones() {
    assert_eq!(made(USUAL[5], "largest")[..2], [1, 100]);
    assert_eq!(made(USUAL[5], "large-ties")[0], 20);
}

#[test]
fn a_size_sets_each_count_and_the_length_of_an_open_loop() {
    for (usual, size, words) in [
        (1, 37, 38),
        (1, 5000, 101),
        (9, 7, 14),
        (10, 1500, 1501),
        (11, 30, 31),
        (12, 9, 18),
    ] {
        let input = described(USUAL[usual]).generate(Seed(1), Some("ties"), Some(size));
        assert_eq!(numbers(&input.unwrap()).len(), words, "{}", USUAL[usual]);
    }
}

#[test]
fn what_cannot_be_satisfied_is_named_by_its_line() {
    for text in [
        "INT(1, 9, a) SPACE INT(1, 9, b)\nASSERT(a + b > 18)\nNEWLINE",
        "INT(5, 9, n) NEWLINE\nREPI(i, n) INT(1, 4, a[i]) NEWLINE END ASSERT(UNIQUE(a))",
        "INT(1, 9, n) NEWLINE\nINT(n, 0)",
        "REGEX(\".*\")\nNEWLINE",
        "SPACE\nWHILE(1 == 1) END",
    ] {
        let error = described(text)
            .generate(Seed(1), Some("largest"), None)
            .unwrap_err();
        assert!(
            error.to_string().starts_with("input.ctd, line 2: "),
            "{error}"
        );
    }
}

/// Courses rely on these bytes. A change here needs a new generator under another name.
#[test]
fn a_seed_gives_the_same_bytes_in_every_release() {
    let digests = USUAL.map(|text| {
        let (description, mut hasher) = (described(text), blake3::Hasher::new());
        let orders = shapes().map(Some).chain([None; 6]);
        for (seed, shape) in orders.enumerate() {
            let size = (seed >= 36).then_some(11);
            let input = description.generate(Seed(seed as u64), shape, size);
            hasher.update(&input.unwrap_or_else(|error| panic!("{shape:?}: {error}")));
        }
        hasher.finalize().to_string()[..8].to_owned()
    });
    assert_eq!(
        digests.join(" "),
        "8ec43bb7 ed444c60 0492629f 58ee39ba ef4c7484 b46d507b aa8ba265 9c520546 34e75dd0 5f8fae09 \
         83ecc567 e534615b d7a90adb 3c4be27b dc9caebd d06a4f07 9d777c72 583df66e 831331f3 a438e063 \
         961c02be 2f5c6908 47daeb82 09e8c819 b7a6425d 2b5579c4 583bc30e 1f620b10 753fd92a 0371e771 \
         6001e9b7 7bfc0e54 fc102d9b 3fb2293b 6353da81"
    );
}
