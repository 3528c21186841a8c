//! How two numbers that are written differently are related.

use crate::finding::{Cause, NumberFormat};

/// A float keeps no more digits than this.
const MOST_DIGITS: usize = 15;

fn decimals(number: &str) -> usize {
    number
        .split_once('.')
        .map_or(0, |(_, fraction)| fraction.len())
}

/// The digits that matter, so that numbers of any length can be compared.
fn significant(number: &str) -> (bool, &str, &str) {
    let digits = number.trim_start_matches('-');
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (whole, fraction) = (
        whole.trim_start_matches('0'),
        fraction.trim_end_matches('0'),
    );
    let is_zero = whole.is_empty() && fraction.is_empty();
    (number.starts_with('-') && !is_zero, whole, fraction)
}

fn value(number: &str) -> Option<f64> {
    number
        .parse()
        .ok()
        .filter(|_| significant(number).1.len() <= MOST_DIGITS)
}

/// How `got` is `expected` in another format, if it is.
pub fn format(expected: &str, got: &str) -> Option<NumberFormat> {
    use NumberFormat::*;
    if [expected, got]
        .iter()
        .any(|number| number.contains(['e', 'E']))
    {
        // C++ prints six digits unless it is told otherwise.
        let (expected, got) = (expected.parse::<f64>().ok()?, got.parse::<f64>().ok()?);
        return ((expected - got).abs() <= 5e-6 * expected.abs()).then_some(Exponent);
    }
    let (wanted, found) = (decimals(expected), decimals(got));
    let is_same = significant(expected) == significant(got);
    let is_rounded = || {
        let half_a_step = 0.5000001 * 0.1_f64.powi(wanted.min(found) as i32);
        Some((value(expected)? - value(got)?).abs() <= half_a_step)
    };
    // A whole number near a fraction is as likely to be a wrong value.
    if !is_same && (wanted == found || wanted.min(found) == 0 || !is_rounded()?) {
        return None;
    }
    Some(match found.cmp(&wanted) {
        std::cmp::Ordering::Greater if wanted == 0 => UnwantedDecimals,
        std::cmp::Ordering::Greater => TooManyDecimals,
        std::cmp::Ordering::Less => TooFewDecimals,
        _ if expected.starts_with('-') != got.starts_with('-') => NegativeZero,
        _ if got.len() < expected.len() => MissingZeros,
        _ => ExtraZeros,
    })
}

/// What went wrong with the arithmetic, if one thing explains all these pairs of expected and
/// printed numbers.
pub fn arithmetic(pairs: &[(&str, &str)]) -> Option<Cause> {
    let all = |test: fn(&str, &str) -> Option<bool>| {
        (pairs.iter()).all(|(expected, got)| test(expected, got) == Some(true))
    };
    let is_not_zero = |(_, got): &(&str, &str)| value(got) != Some(0.0);
    if !pairs.iter().any(is_not_zero) {
        None
    } else if all(has_wrapped) {
        Some(Cause::Overflow)
    } else if all(is_whole_part) {
        Some(Cause::FractionDropped)
    } else {
        all(differs_in_last_digit).then_some(Cause::Rounding)
    }
}

fn has_wrapped(expected: &str, got: &str) -> Option<bool> {
    let (expected, got) = (expected.parse::<i128>().ok()?, got.parse::<i128>().ok()?);
    let is_large = |number: i128| i32::try_from(number).is_err();
    let cut: [i128; 4] = [
        (expected as i32).into(),
        (expected as u32).into(),
        (expected as i64).into(),
        (expected as u64).into(),
    ];
    // After a division the bits are lost, but a sum that is far below zero still shows it.
    let has_flipped = expected > 1 << 30 && got < -(1 << 20) && got != -expected && !is_large(got);
    Some(cut.contains(&got) || has_flipped)
}

fn is_whole_part(expected: &str, got: &str) -> Option<bool> {
    Some(value(expected)?.trunc() == value(got)?)
}

fn differs_in_last_digit(expected: &str, got: &str) -> Option<bool> {
    let (places, error) = (decimals(expected), (value(expected)? - value(got)?).abs());
    let is_small =
        error < 1.5 * 0.1_f64.powi(places as i32) && error < 0.01 * value(expected)?.abs();
    // `float` keeps about seven digits.
    let is_single_precision = error < 2e-7 * value(expected)?.abs();
    Some(places > 0 && places == decimals(got) && ((places > 1 && is_small) || is_single_precision))
}
