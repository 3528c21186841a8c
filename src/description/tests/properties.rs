//! What holds for every description.

use super::{USUAL, described, made_up, objection};
use crate::description::Description;
use crate::random::Seed;

fn descriptions() -> impl Iterator<Item = String> {
    let made_up = (0..150).map(|seed| made_up::description(&mut Seed(seed).random()));
    USUAL.into_iter().map(str::to_owned).chain(made_up)
}

#[test]
fn every_generated_input_is_valid_and_follows_from_its_seed() {
    for (number, text) in descriptions().enumerate() {
        let (first, second) = (described(&text), described(&text));
        for seed in (0..6).map(|seed| Seed(seed + 10 * number as u64)) {
            let input = (first.generate(seed, None, None))
                .unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(objection(&first, &input), None, "{text}");
            assert_eq!(second.generate(seed, None, None).unwrap(), input, "{text}");
        }
    }
}

#[test]
fn every_input_that_the_shrinker_tries_is_valid() {
    let mut shrunk = 0;
    for (number, text) in descriptions().enumerate() {
        let description = described(&text);
        let input = description
            .generate(Seed(number as u64), Some("small"), None)
            .unwrap();
        let (mut failures, mut runs) = (vec![input.clone()], 0);
        let smallest = description.shrink(&input, &mut |candidate| {
            assert_eq!(objection(&description, candidate), None, "{text}");
            let fails = blake3::hash(candidate).as_bytes()[0] < 90;
            failures.extend(fails.then(|| candidate.to_vec()));
            runs += 1;
            (runs < 30).then_some(fails)
        });
        assert!(failures.contains(&smallest) && smallest.len() <= input.len());
        shrunk += usize::from(smallest != input);
    }
    assert!(shrunk > 140, "{shrunk}");
}

#[test]
fn a_damaged_description_or_input_never_panics() {
    let (mut random, mut parsed) = (Seed(5).random(), 0);
    for text in USUAL.iter().cycle().take(900) {
        let mut input = described(text)
            .generate(Seed(1), Some("smallest"), None)
            .unwrap();
        let mut bytes = text.as_bytes().to_vec();
        for damaged in [&mut bytes, &mut input]
            .into_iter()
            .filter(|it| !it.is_empty())
        {
            let (to, from) = (random.below(damaged.len()), random.below(text.len()));
            damaged[to] = text.as_bytes()[from];
        }
        match Description::parse("input.ctd", &String::from_utf8_lossy(&bytes)) {
            Ok(description) => {
                parsed += 1;
                assert!(
                    objection(&description, &input)
                        .is_none_or(|said| said.starts_with("input.ctd, line "))
                );
            }
            Err(error) => assert!(error.to_string().starts_with("input.ctd, line ")),
        }
    }
    assert!(parsed > 50, "{parsed}");
}
