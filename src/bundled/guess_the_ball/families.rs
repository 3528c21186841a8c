//! The families of boxes. A course's tests depend on these bytes: add families, never change one.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;

use super::input::{MOST_BALLS, MOST_KINDS, render};
use crate::bundled::params::Params;
use crate::problem::roles::{Generator, InputRequest};
use crate::random::Random;
use crate::submission::Host;

#[derive(Clone, Copy)]
struct Family {
    name: &'static str,
    about: &'static str,
    usual_balls: usize,
    usual_kinds: usize,
    /// At most `kinds` counts that add up to `balls`, given `1 <= kinds <= balls`.
    counts: fn(balls: usize, kinds: usize, &mut Random) -> Vec<usize>,
}

const FAMILIES: [Family; 10] = [
    Family {
        name: "random",
        about: "counts cut at random",
        usual_balls: 40,
        usual_kinds: 6,
        counts: random_cuts,
    },
    Family {
        name: "flat",
        about: "counts as equal as they can be",
        usual_balls: 60,
        usual_kinds: 12,
        counts: flat,
    },
    Family {
        name: "skewed",
        about: "the n-th kind has about 1/n of the first one's balls",
        usual_balls: 100,
        usual_kinds: 10,
        counts: skewed,
    },
    Family {
        name: "dominant",
        about: "one kind has nearly all the balls",
        usual_balls: 100,
        usual_kinds: 6,
        counts: dominant,
    },
    Family {
        name: "fibonacci",
        about: "counts 1 1 2 3 5 ..., which make the deepest tree",
        usual_balls: 88,
        usual_kinds: 9,
        counts: fibonacci,
    },
    Family {
        name: "powers",
        about: "counts 1 1 2 4 8 ..., which tie at every level",
        usual_balls: 64,
        usual_kinds: 7,
        counts: powers,
    },
    Family {
        name: "top-heavy",
        about: "one kind has just under half the balls, so an even split is a poor question",
        usual_balls: 100,
        usual_kinds: 14,
        counts: top_heavy,
    },
    Family {
        name: "tiers",
        about: "a few heavy kinds of nearly equal counts among light ones",
        usual_balls: 100,
        usual_kinds: 12,
        counts: tiers,
    },
    Family {
        name: "borderline",
        about: "one kind has a little over a third of the balls, often too few to ask for it alone",
        usual_balls: 100,
        usual_kinds: 4,
        counts: borderline,
    },
    Family {
        name: "deep",
        about: "many single balls at the foot of a tall tree",
        usual_balls: 1000,
        usual_kinds: 24,
        counts: deep,
    },
];

pub fn generators() -> BTreeMap<String, Arc<dyn Generator>> {
    let entry = |family: Family| {
        (
            family.name.to_owned(),
            Arc::new(family) as Arc<dyn Generator>,
        )
    };
    FAMILIES.map(entry).into()
}

impl Generator for Family {
    fn is_published(&self) -> bool {
        true
    }

    fn generate(&self, _: &Host, request: InputRequest) -> Result<Vec<u8>> {
        let params = Params::new(request, &["kinds", "empty"])?;
        let balls = params.size(self.usual_balls, 1..=MOST_BALLS)?;
        let kinds = params.number("kinds", self.usual_kinds, 1..=MOST_KINDS)?;
        let empty = params.number("empty", 0, 0..=kinds - 1)?;
        let mut random = request.seed.random();
        let mut counts = (self.counts)(balls, balls.min(kinds - empty), &mut random);
        counts.resize(kinds, 0);
        random.shuffle(&mut counts);
        Ok(render(&counts).into_bytes())
    }

    fn about(&self) -> String {
        format!(
            "{}; size: balls ({}); kinds=K ({}); empty=E of them without balls (0)",
            self.about, self.usual_balls, self.usual_kinds
        )
    }
}

fn random_cuts(balls: usize, kinds: usize, random: &mut Random) -> Vec<usize> {
    let mut cuts: Vec<usize> = (1..balls).collect();
    random.shuffle(&mut cuts);
    cuts.truncate(kinds - 1);
    cuts.extend([0, balls]);
    cuts.sort_unstable();
    cuts.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

fn flat(balls: usize, kinds: usize, _: &mut Random) -> Vec<usize> {
    (0..kinds).map(|kind| (balls + kind) / kinds).collect()
}

fn skewed(balls: usize, kinds: usize, random: &mut Random) -> Vec<usize> {
    let weights: Vec<usize> = (1..=kinds).map(|rank| 10_000 / rank).collect();
    dealt(balls, &weights, random)
}

fn dominant(balls: usize, kinds: usize, random: &mut Random) -> Vec<usize> {
    let heavy = balls * random.within(85..=95) / 100;
    beside(heavy, balls, kinds, random, random_cuts)
}

fn fibonacci(balls: usize, kinds: usize, _: &mut Random) -> Vec<usize> {
    let terms = std::iter::successors(Some((1, 1)), |&(a, b)| Some((b, a + b)));
    series(balls, kinds, terms.map(|(term, _)| term))
}

fn powers(balls: usize, kinds: usize, _: &mut Random) -> Vec<usize> {
    series(
        balls,
        kinds,
        std::iter::once(1).chain((0..).map(|power| 1 << power)),
    )
}

/// Huffman asks for the heavy kind alone. An even split puts light kinds with it, and so pays a
/// second question for nearly half the balls.
fn top_heavy(balls: usize, kinds: usize, random: &mut Random) -> Vec<usize> {
    let heavy = balls * random.within(42..=45) / 100;
    beside(heavy, balls, kinds, random, |balls, kinds, random| {
        dealt(balls, &vec![1; kinds], random)
    })
}

/// From 40% on, the heaviest kind is always best asked for alone, and under a third hardly ever.
/// In between it depends on the other kinds, so every rule of thumb errs here.
fn borderline(balls: usize, kinds: usize, random: &mut Random) -> Vec<usize> {
    let heavy = balls * random.within(36..=39) / 100;
    beside(heavy, balls, kinds, random, flat)
}

/// As few single balls as leave room for the other kinds to grow from them as Fibonacci's numbers
/// do. A plain Fibonacci tree is deeper, but has lost its depth by the time a deep ball is drawn.
fn deep(balls: usize, kinds: usize, _: &mut Random) -> Vec<usize> {
    let above = |singles: usize| {
        let first = (singles.div_ceil(2), singles);
        let terms = std::iter::successors(Some(first), |&(a, b)| Some((b, a + b)));
        series(
            balls - singles,
            kinds - singles,
            terms.map(|(term, _)| term),
        )
    };
    let boxes = (1..kinds).map(|singles| [vec![1; singles], above(singles)].concat());
    let mut whole = boxes.filter(|counts| counts.len() == kinds && counts.is_sorted());
    whole.next().unwrap_or(vec![balls])
}

/// The heavy kinds keep overtaking each other, so the best tree changes long before one runs out.
fn tiers(balls: usize, kinds: usize, random: &mut Random) -> Vec<usize> {
    let heavy = [3, 5][random.below(2)];
    let weight = |kind| if kind < heavy { 2 * kinds } else { 1 };
    dealt(balls, &(0..kinds).map(weight).collect::<Vec<_>>(), random)
}

/// One kind of about `heavy` balls, beside those that `rest` makes.
fn beside(
    heavy: usize,
    balls: usize,
    kinds: usize,
    random: &mut Random,
    rest: fn(usize, usize, &mut Random) -> Vec<usize>,
) -> Vec<usize> {
    if kinds == 1 {
        return vec![balls];
    }
    let heavy = heavy.clamp(1, balls - (kinds - 1));
    let mut counts = rest(balls - heavy, kinds - 1, random);
    counts.push(heavy);
    counts
}

/// The terms that fit; the last kind takes whatever is over.
fn series(mut balls: usize, kinds: usize, terms: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut counts = Vec::new();
    for term in terms.take(kinds - 1) {
        if term >= balls {
            break;
        }
        counts.push(term);
        balls -= term;
    }
    counts.push(balls);
    counts
}

/// One ball for each kind, and the others at random by weight.
fn dealt(balls: usize, weights: &[usize], random: &mut Random) -> Vec<usize> {
    let mut counts = vec![1; weights.len()];
    let total = weights.iter().sum();
    for _ in weights.len()..balls {
        let (mut ticket, mut kind) = (random.below(total), 0);
        while ticket >= weights[kind] {
            ticket -= weights[kind];
            kind += 1;
        }
        counts[kind] += 1;
    }
    counts
}
