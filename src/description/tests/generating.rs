//! What the shapes promise.

use std::collections::BTreeSet;

use super::{USUAL, described, numbers};
use crate::description::shapes;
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
        tight("3000", "IF(i > 0) ASSERT(a[i - 1] < a[i]) END END"),
        "INT(1, 3000, n) NEWLINE SET(s = 0) REP(n) INT(1, 10^9, x) NEWLINE SET(s = s + x) END ASSERT(s <= 10^9)".to_owned(),
    ] {
        for shape in ["largest", "highest", "lowest", "large-reversed"] {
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
            let size = (seed >= 24).then_some(11);
            let input = description.generate(Seed(seed as u64), shape, size);
            hasher.update(&input.unwrap_or_else(|error| panic!("{shape:?}: {error}")));
        }
        hasher.finalize().to_string()[..8].to_owned()
    });
    assert_eq!(
        digests.join(" "),
        "85ce34ae 6da1fadc f67319df d7900805 c7c45fb2 de933deb 55b44ac9 b8b2c2e3 e132306e 752fe03e \
         e25c3195 7dab8060 8da66200 bbbae6d4 0917e5fa 873fcaec 442af77a c4c404f1 03e84b32 ddac6b32 \
         f77dfc41 d602d953 da7cec86 f9d54e30 6829dd73 dbf3a172 3e3382f5 d8027aef b9011113 1d439898"
    );
}
