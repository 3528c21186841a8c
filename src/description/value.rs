//! The values of a description's variables, and their arithmetic.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use bigdecimal::{BigDecimal, RoundingMode, ToPrimitive, Zero};

use super::fault::{Cause, Outcome, limit};
use super::integer::Integer;
use crate::text;

/// The most digits of a number, and its largest power of ten.
pub const MOST_DIGITS: u64 = limit(1_100_000);
const MOST_BITS: u64 = MOST_DIGITS * 10 / 3;
/// A product of floats keeps this many digits, and a quotient 100.
const PRODUCT_DIGITS: u64 = 1000;

#[derive(Clone, Debug)]
pub enum Value {
    Integer(Integer),
    Float(Arc<BigDecimal>),
    Text(Arc<Vec<u8>>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

impl Value {
    #[inline]
    pub fn count(count: usize) -> Self {
        Self::Integer(count.into())
    }

    #[inline]
    pub fn into_integer(self) -> Outcome<Integer> {
        match self {
            Self::Integer(integer) => Ok(integer),
            Self::Float(_) => Cause::Description.stop(format!(
                "an integer is needed here, but {self} is a float. Write 10^9 rather than 1e9"
            )),
            Self::Text(_) => {
                Cause::Description.stop(format!("an integer is needed here, not {self}"))
            }
        }
    }

    pub fn float(&self) -> Outcome<BigDecimal> {
        match self {
            Self::Integer(integer) => Ok(integer.big().into()),
            Self::Float(float) => Ok(BigDecimal::clone(float)),
            Self::Text(_) => {
                Cause::Description.stop(format!("a number is needed here, not {self}"))
            }
        }
    }

    pub fn into_text(self) -> Outcome<Arc<Vec<u8>>> {
        match self {
            Self::Text(text) => Ok(text),
            _ => Cause::Description.stop(format!("a string is needed here, not {self}")),
        }
    }

    /// A number without its decimals.
    pub fn truncated(&self) -> Option<Integer> {
        match self {
            Self::Integer(integer) => Some(integer.clone()),
            Self::Float(float) => Some(scaled(float, 0, RoundingMode::Down)),
            Self::Text(_) => None,
        }
    }

    /// About how many bits it takes when written out.
    #[inline]
    pub fn bits(&self) -> u64 {
        match self {
            Self::Integer(integer) => integer.bits(),
            Self::Float(float) => {
                let (digits, scale) = float.as_bigint_and_scale();
                digits
                    .bits()
                    .max(scale.unsigned_abs().saturating_mul(10) / 3)
            }
            Self::Text(text) => text.len() as u64 / 8,
        }
    }

    #[inline]
    pub fn compare(&self, other: &Self) -> Outcome<Ordering> {
        Ok(match (self, other) {
            (Self::Integer(left), Self::Integer(right)) => left.cmp(right),
            (Self::Text(left), Self::Text(right)) => left.cmp(right),
            (Self::Text(_), _) | (_, Self::Text(_)) => {
                return Cause::Description.stop(format!("{self} cannot be compared with {other}"));
            }
            _ => self.float()?.cmp(&other.float()?),
        })
    }

    pub fn apply(&self, operator: Operator, other: &Self) -> Outcome<Self> {
        let result: Self = match (self, operator, other) {
            (_, Operator::Power, _) => return self.power(other),
            (_, Operator::Divide | Operator::Remainder, _) if other.is_zero() => {
                return Cause::Description.stop("this divides by zero");
            }
            (Self::Integer(left), _, Self::Integer(right)) => Self::Integer(match operator {
                Operator::Add => left + right,
                Operator::Subtract => left - right,
                Operator::Multiply => left * right,
                Operator::Divide => left / right,
                _ => left % right,
            }),
            (_, Operator::Add, _) => (self.float()? + other.float()?).into(),
            (_, Operator::Subtract, _) => (self.float()? - other.float()?).into(),
            (_, Operator::Divide, _) => (self.float()? / other.float()?).into(),
            (_, Operator::Multiply, _) => match self.float()? * other.float()? {
                long if long.digits() > PRODUCT_DIGITS => long.with_prec(PRODUCT_DIGITS).into(),
                exact => exact.into(),
            },
            (_, Operator::Remainder, _) => {
                return Cause::Description.stop("% takes two integers");
            }
        };
        check_size(result.bits())?;
        Ok(result)
    }

    fn is_zero(&self) -> bool {
        match self {
            Self::Integer(integer) => *integer == Integer::ZERO,
            Self::Float(float) => float.is_zero(),
            Self::Text(_) => false,
        }
    }

    fn power(&self, exponent: &Self) -> Outcome<Self> {
        let whole = match exponent {
            Self::Integer(integer) => integer.big().to_u64(),
            _ => None,
        };
        let Some(mut left) = whole else {
            return Cause::Description.stop(format!(
                "an exponent must be an integer from 0 to 2^64 - 1, not {exponent}"
            ));
        };
        let mut result = match self {
            Self::Integer(base) => {
                check_size(base.bits().saturating_sub(1).saturating_mul(left))?;
                Self::count(1)
            }
            _ => self.float().map(|_| BigDecimal::from(1).into())?,
        };
        let mut square = self.clone();
        while left > 0 {
            if left % 2 == 1 {
                result = result.apply(Operator::Multiply, &square)?;
            }
            left /= 2;
            if left > 0 {
                square = square.apply(Operator::Multiply, &square)?;
            }
        }
        Ok(result)
    }
}

fn check_size(bits: u64) -> Outcome<()> {
    if bits > MOST_BITS {
        return Cause::Limit.stop(format!("a number passes the limit of {MOST_DIGITS} digits"));
    }
    Ok(())
}

/// `float` times ten to the power `decimals`, rounded to a whole number.
pub fn scaled(float: &BigDecimal, decimals: usize, rounding: RoundingMode) -> Integer {
    let rounded = float.with_scale_round(decimals as i64, rounding);
    rounded.into_bigint_and_scale().0.into()
}

impl From<BigDecimal> for Value {
    fn from(float: BigDecimal) -> Self {
        Self::Float(Arc::new(float))
    }
}

impl From<Vec<u8>> for Value {
    fn from(text: Vec<u8>) -> Self {
        Self::Text(Arc::new(text))
    }
}

/// 1 equals 1.0, and no number equals a string.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        matches!(self.compare(other), Ok(Ordering::Equal))
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            Self::Integer(integer) => integer.hash(hasher),
            Self::Float(float) if float.is_integer() => {
                scaled(float, 0, RoundingMode::Down).hash(hasher);
            }
            Self::Float(float) => float.normalized().into_bigint_and_scale().hash(hasher),
            Self::Text(text) => text.hash(hasher),
        }
    }
}

/// For a message, so a long value is cut short.
impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let whole = match self {
            Self::Text(text) => return write!(formatter, "\"{}\"", text::visible(text, 40)),
            Self::Integer(integer) => integer.to_string(),
            Self::Float(float) => float.to_string(),
        };
        formatter.write_str(&text::one_line(&whole, 40))
    }
}
