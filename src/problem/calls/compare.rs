//! Comparing a returned value with the expected one, by type and content.

use std::collections::BTreeMap;

use super::value::Value;
use crate::finding::{Unlike, ValueDifference};
use crate::text;

/// With no tolerance stated, only rounding may differ. These shares of the expected value allow for it.
const DOUBLE_ROUNDING: f64 = 1e-9;
const SINGLE_ROUNDING: f64 = 1e-6;
/// No share of 0 would allow for any.
const ROUNDING_AT_ZERO: f64 = 1e-12;

/// How far a float may be off. Given both, either suffices.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

impl Tolerance {
    fn allows(self, expected: f64, got: f64, is_single: bool) -> bool {
        if !expected.is_finite() {
            return expected == got || (expected.is_nan() && got.is_nan());
        }
        let allowed = match (self.absolute, self.relative) {
            (None, None) if expected == 0.0 => ROUNDING_AT_ZERO,
            (None, None) if is_single => SINGLE_ROUNDING * expected.abs(),
            (None, None) => DOUBLE_ROUNDING * expected.abs(),
            (absolute, relative) => absolute
                .unwrap_or(0.0)
                .max(relative.unwrap_or(0.0) * expected.abs()),
        };
        (got - expected).abs() <= allowed
    }

    /// Where `got` first differs from `expected`, if it does.
    pub fn difference(self, expected: &Value, got: &Value) -> Option<ValueDifference> {
        let unlike = |what, expected: String, got: String| ValueDifference {
            path: String::new(),
            what,
            expected,
            got,
        };
        let inside = |step: String, mut found: ValueDifference| {
            found.path.insert_str(0, &format!("[{step}]"));
            found
        };
        if expected.type_name() != got.type_name() || matches!(got, Value::Object(_)) {
            return Some(unlike(
                Unlike::Type,
                expected.type_name().to_owned(),
                got.type_name().to_owned(),
            ));
        }
        let is_equal = match (expected, got) {
            (Value::List(a), Value::List(b)) | (Value::Tuple(a), Value::Tuple(b)) => {
                if a.len() != b.len() {
                    return Some(unlike(
                        Unlike::Length,
                        a.len().to_string(),
                        b.len().to_string(),
                    ));
                }
                let mut pairs = a.iter().zip(b).enumerate();
                return pairs.find_map(|(at, (a, b))| {
                    self.difference(a, b).map(|it| inside(at.to_string(), it))
                });
            }
            (Value::Set(a), Value::Set(b)) | (Value::FrozenSet(a), Value::FrozenSet(b)) => {
                a.len() == b.len()
                    && a.iter()
                        .zip(b)
                        .all(|(a, b)| self.difference(a, b).is_none())
            }
            (Value::Dict(a), Value::Dict(b)) => {
                let (a, b) = (by_key(a), by_key(b));
                if a.keys().eq(b.keys()) {
                    return a.iter().zip(b.values()).find_map(|((key, a), b)| {
                        self.difference(a, b)
                            .map(|it| inside(text::one_line(key, 40), it))
                    });
                }
                false
            }
            (Value::Complex(a, i), Value::Complex(b, j)) => {
                self.allows(*a, *b, false) && self.allows(*i, *j, false)
            }
            _ => match float(expected).zip(float(got)) {
                Some(((a, is_single), (b, is_too))) => self.allows(a, b, is_single || is_too),
                None => expected == got,
            },
        };
        (!is_equal).then(|| unlike(Unlike::Value, expected.shown(), got.shown()))
    }
}

/// The number, and whether it has single precision.
fn float(value: &Value) -> Option<(f64, bool)> {
    match value {
        Value::Float(number) => Some((*number, false)),
        Value::Float32(number) => Some((f64::from(*number), true)),
        _ => None,
    }
}

fn by_key(pairs: &[(Value, Value)]) -> BTreeMap<String, &Value> {
    pairs
        .iter()
        .map(|(key, item)| (key.to_string(), item))
        .collect()
}
