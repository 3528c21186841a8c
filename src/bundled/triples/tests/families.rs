//! Each family by itself, as a teacher may ask for it.

use super::generate;
use crate::bundled::triples::builtin;
use crate::bundled::triples::input::{check_strictly, games};
use crate::random::Seed;

#[test]
fn every_family_gives_valid_games_of_about_the_size_asked_for() {
    for family in builtin().generators.keys() {
        for size in [6, 7, 11, 31, 9_999, 10_000] {
            match generate(family, Seed(size), Some(size), &["games=16".into()]) {
                Ok(input) => {
                    assert_eq!(check_strictly(&input), Ok(()), "{family} {size}");
                    let longest = games(&input).iter().map(|game| game.0.len() as u64).max();
                    let near = longest.is_some_and(|cards| cards <= size && cards + 6 > size);
                    assert!(near, "{family} {size}: {longest:?}");
                }
                Err(error) => assert!(
                    size < 12 && error.to_string().contains("need a size of 12"),
                    "{family} {size}: {error}"
                ),
            }
        }
    }
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    for (family, args, complaint) in [
        ("plain", "gmes=3", "a key from: games, min, max"),
        (
            "plain",
            "min=9 max=8",
            "min must be a whole number from 0 to 8",
        ),
        ("one-value", "games=100000", "ask for fewer"),
        ("poor", "min=16", "found no such game"),
    ] {
        let args: Vec<_> = args.split(' ').map(String::from).collect();
        let error = generate(family, Seed(0), None, &args).unwrap_err();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}

/// A course's tests must be the same in every release, so these digests never change.
#[test]
fn a_seed_always_gives_the_same_bytes() {
    let digests: Vec<_> = (builtin().generators.keys())
        .map(|family| {
            let input = generate(family, Seed(1), None, &[]).unwrap();
            format!("{family} {}", &blake3::hash(&input).to_hex()[..16])
        })
        .collect();
    assert_eq!(
        digests,
        [
            "buried 20723ab29147f421",
            "each-rule c353dcf8e560dd20",
            "few-pairs ddb62bb8f1661a53",
            "narrow 61b9578d236be68b",
            "one-value 45d2ddbb14f6ad4a",
            "perfect 830ea2ee3aae57f6",
            "plain da7c1fc93697168a",
            "poor 93daa397d9cf7bd1",
            "random 2efe76e254c72917",
            "traps cfeb6b2074cb8644",
            "triangles c6fc9a78ddd22291"
        ]
    );
}
