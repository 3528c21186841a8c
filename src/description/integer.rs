//! Whole numbers of any size. Those that fit in 64 bits need no allocation.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};
use std::sync::Arc;

use bigdecimal::ToPrimitive;
use bigdecimal::num_bigint::BigInt;

use crate::random::Random;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Integer {
    Small(i64),
    /// Never one that fits in `Small`.
    Big(Arc<BigInt>),
}

impl Integer {
    pub const ZERO: Self = Self::Small(0);

    pub fn big(&self) -> BigInt {
        match self {
            Self::Small(small) => BigInt::from(*small),
            Self::Big(big) => BigInt::clone(big),
        }
    }

    /// The nearest count: 0 for a negative number.
    pub fn count(&self) -> usize {
        match self {
            Self::Small(small) => usize::try_from(*small).unwrap_or(0),
            big if *big < Self::ZERO => 0,
            _ => usize::MAX,
        }
    }

    pub fn bits(&self) -> u64 {
        match self {
            Self::Small(small) => u64::from(64 - small.unsigned_abs().leading_zeros()),
            Self::Big(big) => big.bits(),
        }
    }

    pub fn abs(&self) -> Self {
        if *self < Self::ZERO {
            -self
        } else {
            self.clone()
        }
    }

    pub fn power(&self, exponent: u32) -> Self {
        match self {
            Self::Small(small) => small.checked_pow(exponent).map(Self::Small),
            Self::Big(_) => None,
        }
        .unwrap_or_else(|| self.big().pow(exponent).into())
    }

    /// A uniform value from 0 to just under `self`, which is positive.
    #[inline]
    pub fn random_below(&self, random: &mut Random) -> Self {
        if let Self::Small(bound) = self {
            return Self::Small(random.below(*bound as usize) as i64);
        }
        let words = (0..self.bits() / 32 + 3).map(|_| random.below(1 << 32) as u32);
        let wide = bigdecimal::num_bigint::BigUint::new(words.collect());
        (BigInt::from(wide) % self.big()).into()
    }

    #[inline]
    pub fn write(&self, output: &mut Vec<u8>) {
        match self {
            Self::Small(small) => {
                output.extend_from_slice(itoa::Buffer::new().format(*small).as_bytes());
            }
            Self::Big(big) => output.extend(big.to_string().bytes()),
        }
    }
}

impl From<BigInt> for Integer {
    fn from(big: BigInt) -> Self {
        big.to_i64()
            .map_or_else(|| Self::Big(Arc::new(big)), Self::Small)
    }
}

impl From<usize> for Integer {
    #[inline]
    fn from(count: usize) -> Self {
        Self::Small(i64::try_from(count).unwrap_or(i64::MAX))
    }
}

impl Ord for Integer {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Small(left), Self::Small(right)) => left.cmp(right),
            (Self::Big(left), Self::Big(right)) => left.cmp(right),
            (Self::Big(left), Self::Small(_)) => BigInt::cmp(left, &BigInt::ZERO),
            (Self::Small(_), Self::Big(right)) => BigInt::ZERO.cmp(right),
        }
    }
}

impl PartialOrd for Integer {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.big().fmt(formatter)
    }
}

impl Neg for &Integer {
    type Output = Integer;

    fn neg(self) -> Integer {
        &Integer::ZERO - self
    }
}

#[cold]
fn widely(left: &Integer, right: &Integer, operation: fn(BigInt, BigInt) -> BigInt) -> Integer {
    operation(left.big(), right.big()).into()
}

macro_rules! operator {
    ($name:ident, $method:ident, $checked:ident) => {
        impl $name for &Integer {
            type Output = Integer;

            #[inline]
            fn $method(self, other: Self) -> Integer {
                if let (Integer::Small(left), Integer::Small(right)) = (self, other)
                    && let Some(result) = left.$checked(*right)
                {
                    return Integer::Small(result);
                }
                widely(self, other, BigInt::$method)
            }
        }

        impl $name<i64> for &Integer {
            type Output = Integer;

            #[inline]
            fn $method(self, other: i64) -> Integer {
                self.$method(&Integer::Small(other))
            }
        }
    };
}

operator!(Add, add, checked_add);
operator!(Sub, sub, checked_sub);
operator!(Mul, mul, checked_mul);
operator!(Div, div, checked_div);
operator!(Rem, rem, checked_rem);

/// The integers from `low` to `high`, both included.
#[derive(Clone, Debug)]
pub struct Range {
    pub low: Integer,
    pub high: Integer,
}

impl Range {
    pub fn counts(low: usize, high: usize) -> Self {
        let (low, high) = (low.into(), high.into());
        Self { low, high }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.low > self.high
    }

    #[inline(always)]
    pub fn contains(&self, value: &Integer) -> bool {
        self.low <= *value && *value <= self.high
    }

    #[inline]
    pub fn size(&self) -> Integer {
        &(&self.high - &self.low) + 1
    }

    #[inline]
    pub fn nearest(&self, value: &Integer) -> Integer {
        value.max(&self.low).min(&self.high).clone()
    }

    /// The member nearest to zero.
    pub fn simplest(&self) -> Integer {
        self.nearest(&Integer::ZERO)
    }

    /// The members within `distance` of `centre`, or else the nearest member.
    pub fn around(&self, centre: &Integer, distance: &Integer) -> Self {
        Self {
            low: self.nearest(&(centre - distance)),
            high: self.nearest(&(centre + distance)),
        }
    }

    #[inline(always)]
    pub fn uniform(&self, random: &mut Random) -> Integer {
        if let (Integer::Small(low), Integer::Small(high)) = (&self.low, &self.high)
            && let Some(size) = high.checked_sub(*low).and_then(|span| span.checked_add(1))
        {
            return Integer::Small(low + random.below(size as usize) as i64);
        }
        &self.low + &self.size().random_below(random)
    }
}
