//! Figures that a problem's referee counts in each case, such as the questions asked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What one of a problem's measures means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    /// Its field in a case's JSON, and its column in reports.
    pub name: String,
    /// For a report's legend. May be empty.
    pub about: String,
    /// The measure that a chart sets this one against.
    pub target: Option<String>,
}

/// A case's values, by the name of their measure.
pub type Measured = BTreeMap<String, Quantity>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Quantity {
    Count(u64),
    Amount(f64),
}

impl Quantity {
    pub fn as_f64(self) -> f64 {
        match self {
            Self::Count(count) => count as f64,
            Self::Amount(amount) => amount,
        }
    }
}

impl std::ops::Add for Quantity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Self::Count(a), Self::Count(b)) => Self::Count(a.saturating_add(b)),
            _ => Self::Amount(self.as_f64() + other.as_f64()),
        }
    }
}
