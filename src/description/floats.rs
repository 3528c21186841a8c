//! The written form of a `FLOAT` or a `FLOATP`.

use bigdecimal::BigDecimal;

use super::fault::{Cause, Outcome};
use super::lexer::parse_number;
use super::program::{FloatToken, Notation};
use super::state::State;
use super::value::{MOST_DIGITS, Value};

/// A float token with its expressions worked out.
pub struct FloatRule {
    pub low: BigDecimal,
    pub high: BigDecimal,
    /// The fewest and the most.
    pub decimals: Option<(usize, usize)>,
    pub notation: Option<Notation>,
}

impl FloatRule {
    pub fn new(state: &State, token: &FloatToken) -> Outcome<Self> {
        let mut decimals = None;
        if let Some([fewest, most]) = &token.decimals {
            let range = state.range(fewest, most)?;
            if range.is_empty() || range.low < 0.into() {
                return Cause::Description.stop("the fewest decimals must be from 0 to the most");
            }
            decimals = Some((range.low.count(), range.high.count()));
        }
        Ok(Self {
            low: state.value(&token.low)?.float()?,
            high: state.value(&token.high)?.float()?,
            decimals,
            notation: token.notation,
        })
    }

    /// The length and the value of the float at the start of the text that `byte_at` gives,
    /// or else what was expected.
    pub fn read(
        &self,
        mut byte_at: impl FnMut(usize) -> Option<u8>,
    ) -> Result<(usize, Value), String> {
        let mut text = String::new();
        let mut take = |wanted: &[u8], most: usize| {
            let start = text.len();
            while text.len() - start < most
                && let Some(byte) = byte_at(text.len()).filter(|byte| wanted.contains(byte))
            {
                text.push(char::from(byte));
            }
            (text.len() - start, text[start..].starts_with('0'))
        };
        let (digits, any) = (b"0123456789", MOST_DIGITS as usize + 1);
        take(b"-", 1);
        let (whole, starts_with_zero) = take(digits, any);
        let has_point = take(b".", 1).0 > 0;
        let (decimals, _) = take(digits, any);
        if whole == 0 || (has_point && decimals == 0) {
            return Err("a number such as 2 or -0.5".to_owned());
        }
        if starts_with_zero && whole > 1 {
            return Err("a number without leading zeros".to_owned());
        }
        let has_exponent = self.notation != Some(Notation::Fixed) && take(b"eE", 1).0 > 0;
        if has_exponent {
            take(b"+-", 1);
            if matches!(take(digits, any), (0, _) | (2.., true)) {
                return Err("an exponent of digits without leading zeros".to_owned());
            }
        } else if self.notation == Some(Notation::Scientific) {
            return Err("a number with an exponent, such as 1.5e3".to_owned());
        }
        if let Some((fewest, most)) = self.decimals {
            if has_exponent && (starts_with_zero || whole > 1 || !has_point) {
                return Err("one digit from 1 to 9 and a point before the decimals".to_owned());
            }
            if !(fewest..=most).contains(&decimals) {
                return Err(format!("a number with {fewest} to {most} decimals"));
            }
        }
        match parse_number(&text, true) {
            Some(Value::Float(float)) if self.low <= *float && *float <= self.high => {
                Ok((text.len(), Value::Float(float)))
            }
            Some(_) => Err(self.wanted()),
            None => Err(format!("a number within the limit of {MOST_DIGITS} digits")),
        }
    }

    pub fn wanted(&self) -> String {
        let [low, high] = [&self.low, &self.high].map(|bound| Value::from(bound.clone()));
        format!("a number from {low} to {high}")
    }
}
