//! The kinds of input that the generator makes. A seed's bytes depend on every line here.

use crate::description::integer::{Integer, Range};
use crate::description::pattern::Repeats;
use crate::random::Random;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sizes {
    Least,
    AboveLeast,
    Tiny,
    Small,
    Medium,
    BelowMost,
    Most,
    Near(usize),
    /// Each size by a chance of its own, from the least to medium.
    Varied,
    /// The description's first size is the least, and the others the most.
    FirstLeast,
    FirstMost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Values {
    Lowest,
    AboveLowest,
    BelowHighest,
    Highest,
    Zero,
    Negative,
    Equal,
    Ties,
    Rising,
    Falling,
    Bounds,
    Powers,
    Uniform,
    Mixed,
    /// Every list holds the same values, in another order.
    Rotated,
    /// Three values in turn, by their ranks from 1.
    Order([usize; 3]),
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub sizes: Sizes,
    pub values: Values,
    /// Whether values stay near zero where they may.
    pub is_modest: bool,
    /// Where not all sizes can be large at once, whether the outer ones are, rather than the inner.
    pub is_outer_first: bool,
}

const fn wide(sizes: Sizes, values: Values) -> Shape {
    Shape {
        sizes,
        values,
        is_modest: false,
        is_outer_first: false,
    }
}

const fn modest(sizes: Sizes, values: Values) -> Shape {
    Shape {
        is_modest: true,
        ..wide(sizes, values)
    }
}

const fn outer_first(sizes: Sizes, values: Values) -> Shape {
    Shape {
        is_outer_first: true,
        ..wide(sizes, values)
    }
}

const fn order(ranks: [usize; 3]) -> Shape {
    modest(Sizes::Near(3), Values::Order(ranks))
}

/// In the order in which a group's cases take them, so the most telling come first.
pub const SHAPES: [(&str, Shape); 32] = [
    ("smallest", wide(Sizes::Least, Values::Lowest)),
    ("largest", wide(Sizes::Most, Values::Uniform)),
    ("negative", modest(Sizes::Small, Values::Negative)),
    ("ties", modest(Sizes::Small, Values::Ties)),
    ("highest", wide(Sizes::Most, Values::Highest)),
    ("zeros", wide(Sizes::Small, Values::Zero)),
    ("sorted", modest(Sizes::Small, Values::Rising)),
    ("reversed", modest(Sizes::Small, Values::Falling)),
    ("equal", modest(Sizes::Small, Values::Equal)),
    ("bounds", wide(Sizes::Small, Values::Bounds)),
    ("lowest", outer_first(Sizes::Most, Values::Lowest)),
    ("small", modest(Sizes::Small, Values::Uniform)),
    ("above-lowest", wide(Sizes::AboveLeast, Values::AboveLowest)),
    (
        "below-highest",
        wide(Sizes::BelowMost, Values::BelowHighest),
    ),
    ("large-sorted", wide(Sizes::Most, Values::Rising)),
    ("large-reversed", wide(Sizes::Most, Values::Falling)),
    ("large-ties", outer_first(Sizes::Most, Values::Ties)),
    ("powers", wide(Sizes::Small, Values::Powers)),
    ("wide-negative", wide(Sizes::Medium, Values::Negative)),
    ("mixed", wide(Sizes::Medium, Values::Mixed)),
    ("first-least", wide(Sizes::FirstLeast, Values::Uniform)),
    ("first-most", outer_first(Sizes::FirstMost, Values::Bounds)),
    // With `sorted`, `reversed` and `equal`, these are all the ways in which three values compare.
    ("order-221", order([2, 2, 1])),
    ("order-212", order([2, 1, 2])),
    ("order-122", order([1, 2, 2])),
    ("order-112", order([1, 1, 2])),
    ("order-121", order([1, 2, 1])),
    ("order-211", order([2, 1, 1])),
    ("order-132", order([1, 3, 2])),
    ("order-213", order([2, 1, 3])),
    ("order-231", order([2, 3, 1])),
    ("order-312", order([3, 1, 2])),
];

impl Shape {
    pub fn named(name: &str) -> Option<Self> {
        SHAPES
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, shape)| *shape)
    }

    /// Mostly small, because a small input is quick to run and shows most faults.
    pub fn by_chance(random: &mut Random) -> Self {
        use Values::*;
        let sizes = match random.below(32) {
            0..=1 => Sizes::Least,
            2..=7 => Sizes::Tiny,
            8..=18 => Sizes::Small,
            19..=23 => Sizes::Varied,
            24..=29 => Sizes::Medium,
            _ => Sizes::Most,
        };
        let values = [
            Lowest, Highest, Zero, Equal, Rising, Falling, Powers, Negative, Negative, Ties, Ties,
            Ties, Bounds, Bounds, Uniform, Uniform, Uniform, Mixed, Mixed, Mixed,
        ];
        Self {
            sizes,
            values: values[random.below(values.len())],
            is_modest: random.below(2) == 0,
            is_outer_first: random.below(2) == 0,
        }
    }

    /// For an input that can be read by eye.
    pub fn small_by_chance(random: &mut Random) -> Self {
        let sizes = [
            Sizes::Least,
            Sizes::Tiny,
            Sizes::Tiny,
            Sizes::Small,
            Sizes::Small,
        ][random.below(5)];
        Self {
            sizes,
            ..Self::by_chance(random)
        }
    }

    /// What stands in for a value that a shrunk input lacks.
    pub const SIMPLEST: Self = modest(Sizes::Least, Values::Zero);
}

impl Sizes {
    pub fn is_large(self) -> bool {
        use Sizes::*;
        matches!(self, Most | BelowMost | FirstLeast | FirstMost)
    }

    /// What holds for one size of an input.
    pub fn of_one(self, is_first: bool, random: &mut Random) -> Self {
        use Sizes::*;
        match (self, is_first) {
            (Varied, _) => [Least, AboveLeast, Tiny, Small, Small, Medium][random.below(6)],
            (FirstLeast, true) | (FirstMost, false) => Least,
            (FirstLeast, false) | (FirstMost, true) => Most,
            _ => self,
        }
    }

    pub fn draw(self, range: &Range, random: &mut Random) -> Integer {
        let mut between = |low: usize, high: usize| match range.low.count() {
            least if least > low => &range.low + &random.below(high - low + 1).into(),
            _ => Range::counts(
                low.min(range.high.count().div_ceil(2)),
                high.min(range.high.count()),
            )
            .uniform(random),
        };
        let is_roomy = |low: usize| range.high.count() > low && range.low.count() <= low;
        range.nearest(&match self {
            Self::Least | Self::FirstLeast => range.low.clone(),
            Self::AboveLeast => &range.low + 1,
            Self::Tiny => between(1, 3),
            Self::Small | Self::Varied => between(3, 8),
            Self::Medium if is_roomy(9) => between(9, 60),
            Self::Medium => between(3, 9),
            Self::BelowMost => &range.high - 1,
            Self::Most | Self::FirstMost => range.high.clone(),
            Self::Near(size) => size.into(),
        })
    }

    pub fn repeats(self) -> Repeats {
        match self {
            Self::Least | Self::FirstLeast => Repeats::AboveFewest(0),
            Self::AboveLeast => Repeats::AboveFewest(1),
            Self::Tiny => Repeats::UpTo(2),
            Self::Small | Self::Varied => Repeats::UpTo(8),
            Self::Medium => Repeats::UpTo(40),
            Self::BelowMost => Repeats::BelowMost(1),
            Self::Most | Self::FirstMost => Repeats::BelowMost(0),
            Self::Near(size) => Repeats::Near(size),
        }
    }
}
