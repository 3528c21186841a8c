//! Writing a `FLOAT` or a `FLOATP`.

use bigdecimal::{BigDecimal, RoundingMode};

use super::writer::{Blame, Writer};
use crate::description::fault::Outcome;
use crate::description::floats::FloatRule;
use crate::description::integer::{Integer, Range};
use crate::description::program::{FloatToken, Notation};
use crate::description::state::State;
use crate::description::value::{Value, scaled};

/// More decimals are written only where the description leaves no choice.
const MOST_DECIMALS: usize = 20;
/// A bound such as 1e9999 stands for "any", so values stay below ten to this power where they may.
const MOST_WHOLE_DIGITS: i64 = 40;

pub fn write(writer: &mut Writer, state: &mut State, token: &FloatToken) -> Outcome<Value> {
    let rule = FloatRule::new(state, token)?;
    let (fewest, most) = rule.decimals.unwrap_or((1, usize::MAX));
    if fewest > writer.most_bytes {
        return writer.too_long();
    }
    let decimals_of = |float: &BigDecimal| {
        usize::try_from(float.normalized().fractional_digit_count()).unwrap_or(0)
    };
    let wanted = match writer.recorded(state).and_then(|value| value.float().ok()) {
        Some(recorded) => decimals_of(&recorded),
        None if writer.shape.is_modest => 1 + writer.salts[2] % 2,
        None => rule.decimals.map_or(6, |(_, most)| most),
    };
    let of_bounds = decimals_of(&rule.low).max(decimals_of(&rule.high));
    let mut decimals = wanted
        .max(if of_bounds > MOST_DECIMALS {
            0
        } else {
            of_bounds
        })
        .min(MOST_DECIMALS)
        .clamp(fewest, most);
    let mut range = whole_range(&rule, decimals);
    if range.is_empty() {
        decimals = of_bounds.clamp(fewest, most);
        range = whole_range(&rule, decimals);
    }
    let number = writer.number(state, &range, decimals)?;
    let text = match rule.notation {
        Some(Notation::Scientific) => scientific(&number, decimals, fewest.max(1), most),
        _ => fixed(&number, decimals, fewest),
    };
    // Scientific notation may have cut digits off.
    match rule.read(|at| text.as_bytes().get(at).copied()) {
        Ok((_, value)) => {
            writer.output.extend(text.bytes());
            Ok(value)
        }
        Err(wanted) => writer.conflict(
            Blame::NextByte,
            &format!("nothing was found that is {wanted}"),
        ),
    }
}

fn whole_range(rule: &FloatRule, decimals: usize) -> Range {
    let far = BigDecimal::new(1.into(), -MOST_WHOLE_DIGITS);
    let far_below = -&far;
    let (low, high) = match rule.low < far && rule.high > far_below {
        true => ((&rule.low).max(&far_below), (&rule.high).min(&far)),
        false => (&rule.low, &rule.high),
    };
    Range {
        low: scaled(low, decimals, RoundingMode::Ceiling),
        high: scaled(high, decimals, RoundingMode::Floor),
    }
}

fn fixed(number: &Integer, decimals: usize, fewest: usize) -> String {
    let digits = number.abs().to_string();
    let digits = "0".repeat((decimals + 1).saturating_sub(digits.len())) + &digits;
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    joined(number, whole, fraction, fewest)
}

fn scientific(number: &Integer, decimals: usize, fewest: usize, most: usize) -> String {
    let digits = number.abs().to_string();
    let exponent = digits.len() as i64 - 1 - decimals as i64;
    let fraction = &digits[1..digits.len().min(most.saturating_add(1))];
    format!(
        "{}e{exponent}",
        joined(number, &digits[..1], fraction, fewest)
    )
}

fn joined(number: &Integer, whole: &str, fraction: &str, fewest: usize) -> String {
    let sign = if *number < Integer::ZERO { "-" } else { "" };
    let fraction = fraction.trim_end_matches('0');
    let padding = "0".repeat(fewest.saturating_sub(fraction.len()));
    let point = if fraction.is_empty() && fewest == 0 {
        ""
    } else {
        "."
    };
    format!("{sign}{whole}{point}{fraction}{padding}")
}
