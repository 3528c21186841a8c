//! Drawing one number in the manner of a shape. A float is drawn as a whole number of its last decimal.

use super::shapes::Values;
use crate::description::integer::{Integer, Range};
use crate::description::pattern::Letters;
use crate::random::{Random, Seed};

/// How far from zero a modest value lies.
const MODEST: i64 = 12;

#[derive(Clone, Copy)]
pub struct Draw<'a> {
    pub range: &'a Range,
    /// What stands for 1.
    pub unit: &'a Integer,
    pub is_modest: bool,
    /// The round of its loop, and how many there are.
    pub round: (usize, usize),
    /// See `Role::column`.
    pub column: (usize, usize),
    /// The same for the whole input.
    pub salts: &'a [usize; 3],
}

impl Values {
    #[inline]
    pub fn draw(self, draw: &Draw, random: &mut Random) -> Integer {
        let Range { low, high } = draw.range;
        match self {
            Self::Uniform if !draw.is_modest => draw.range.uniform(random),
            Self::Uniform => draw.window(draw.range).uniform(random),
            Self::Lowest => low.clone(),
            Self::AboveLowest => draw.range.nearest(&(low + 1)),
            Self::BelowHighest => draw.range.nearest(&(high - 1)),
            Self::Highest => high.clone(),
            Self::Zero => draw.range.simplest(),
            Self::Negative => draw.window(&draw.negatives()).uniform(random),
            Self::Equal => draw.fixed(draw.salts[0]),
            // Two values, so that any three hold a tie; a long list gets a third.
            Self::Ties => {
                let third = random.below(2 + usize::from(draw.round.1 > 5));
                draw.in_third(third, draw.salts[0] >> 8)
            }
            Self::Order(ranks) => draw.in_third(ranks[draw.position().0 % 3] - 1, 0),
            Self::Rising | Self::Falling => draw.in_order(self == Self::Rising, 1, random),
            Self::Bounds => {
                let near = [low, high, &Integer::ZERO][random.below(3)];
                draw.range.nearest(&(near + (random.below(3) as i64 - 1)))
            }
            Self::Powers => draw.near_a_power(random),
            Self::Mixed => match random.below(6) {
                0 => Self::Bounds.draw(draw, random),
                1 => Self::Ties.draw(draw, random),
                2 => draw.near_a_power(random),
                3 => draw.range.uniform(random),
                _ => of_any_length(draw.range, random),
            },
            Self::Rotated => {
                let round = (draw.round.0 + draw.column.0) % draw.round.1.max(1);
                let salt = Seed(round.wrapping_add(draw.salts[0]) as u64).derive("round");
                draw.fixed((salt.0 >> 1) as usize)
            }
        }
    }

    pub fn letters(self, salt: usize) -> Letters {
        match self {
            Self::Lowest | Self::Zero => Letters::First,
            Self::Highest => Letters::Last,
            Self::Bounds | Self::AboveLowest | Self::BelowHighest => Letters::Edges,
            Self::Equal => Letters::Few(1, salt),
            Self::Ties | Self::Order(_) => Letters::Few(2, salt),
            Self::Rising => Letters::Rising,
            Self::Falling => Letters::Falling,
            _ => Letters::Any,
        }
    }

    /// Whether a value that is taken is replaced by a lower one, rather than a higher.
    pub fn goes_down(self) -> bool {
        matches!(
            self,
            Self::Highest | Self::BelowHighest | Self::Falling | Self::Negative
        )
    }
}

impl Draw<'_> {
    fn window(&self, range: &Range) -> Range {
        match self.is_modest {
            true => range.around(
                &range.simplest(),
                &(self.unit * MODEST.max(self.round.1 as i64)),
            ),
            false => range.clone(),
        }
    }

    /// The same value for the same salt and range.
    fn fixed(&self, salt: usize) -> Integer {
        let window = self.window(self.range);
        &window.low + &(&Integer::from(salt) % &window.size())
    }

    /// The whole range, if it has none.
    fn negatives(&self) -> Range {
        let Range { low, mut high } = self.range.clone();
        if low < Integer::ZERO {
            high = high.min(Integer::Small(-1));
        }
        Range { low, high }
    }

    /// One of three different values, each from its own third of the range. Without a `shift`,
    /// which moves the thirds round, they rise.
    fn in_third(&self, third: usize, shift: usize) -> Integer {
        let window = self.window(self.range);
        let size = window.size();
        let width = (&size / 3).max(1.into());
        let offset = &(&width * third as i64) + &(&Integer::from(self.salts[third]) % &width);
        &window.low + &(&(&offset + &shift.into()) % &size)
    }

    /// The value's number among those of its loop, and how many they are.
    fn position(&self) -> (usize, usize) {
        let columns = self.column.1.max(1);
        let count = self.round.1.max(1).saturating_mul(columns);
        (
            (self.round.0 * columns + self.column.0).min(count - 1),
            count,
        )
    }

    /// A value of a list that must be in order, as much like `values` as that allows.
    pub fn in_run(&self, values: Values, rises: bool, random: &mut Random) -> Integer {
        let (count, negatives) = (self.position().1, self.negatives());
        match values {
            Values::Equal => self.in_order(rises, count, random),
            Values::Ties | Values::Order(_) => {
                self.in_order(rises, count.div_ceil(3).max(2), random)
            }
            Values::Negative if negatives.size().count() >= count => {
                let range = &negatives;
                Draw { range, ..*self }.in_order(rises, 1, random)
            }
            _ => self.in_order(rises, 1, random),
        }
    }

    /// Each value comes from its own slice of the range, so all are distinct where there is room.
    /// But `tied` values in a row share the slice and the value of the first.
    fn in_order(&self, rises: bool, tied: usize, random: &mut Random) -> Integer {
        let (number, count) = self.position();
        let number = number - number % tied;
        let window = self.window(self.range);
        let (size, count) = (window.size(), Integer::from(count));
        let [from, to] = [number, number + 1].map(|edge| &(&size * &edge.into()) / &count);
        let width = (&to - &from).max(1.into());
        let offset = &from
            + &match tied {
                1 => width.random_below(random),
                _ => &Integer::from(self.salts[0]) % &width,
            };
        if rises {
            &window.low + &offset
        } else {
            &window.high - &offset
        }
    }

    /// Where a type or a count of digits ends.
    fn near_a_power(&self, random: &mut Random) -> Integer {
        const BITS: [u32; 9] = [7, 8, 15, 16, 24, 31, 32, 53, 63];
        let most = (&self.range.low.abs().max(self.range.high.abs()) / self.unit).bits() as usize;
        let fitting = BITS.iter().filter(|bits| **bits as usize <= most).count();
        let power = match fitting > 0 && random.below(2) == 0 {
            true => Integer::Small(2).power(BITS[random.below(fitting)]),
            false => Integer::Small(10).power(random.within(0..=(most * 3 / 10).min(40)) as u32),
        };
        let value = &(&power * self.unit) + (random.below(3) as i64 - 1);
        let is_negative = self.range.low < Integer::ZERO && random.below(3) == 0;
        self.range
            .nearest(&if is_negative { -&value } else { value })
    }
}

/// Short numbers are as likely as long ones.
pub fn of_any_length(range: &Range, random: &mut Random) -> Integer {
    let bits = random.within(1..=range.size().bits() as usize);
    let distance = Integer::Small(2).power(bits as u32);
    range.around(&range.simplest(), &distance).uniform(random)
}
