//! The tally of a game, and the measures under which it is reported.

use crate::measure::{Measure, Measured, Quantity};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Questions {
    pub asked: u64,
    pub optimal: u64,
    pub wasted: f64,
}

pub fn measures() -> Vec<Measure> {
    let measure = |name: &str, about: &str, target: Option<&str>| Measure {
        name: name.to_owned(),
        about: about.to_owned(),
        target: target.map(str::to_owned),
    };
    let optimal = "the questions that the best strategy asks on the same draw.";
    let wasted = "the extra questions that the program's choices cost on average. It is not Asked minus Optimal, as a poor choice can be lucky.";
    vec![
        measure("asked", "", Some("optimal")),
        measure("optimal", optimal, None),
        measure("wasted", wasted, None),
    ]
}

impl Questions {
    pub fn measured(self) -> Measured {
        Measured::from([
            ("asked".to_owned(), Quantity::Count(self.asked)),
            ("optimal".to_owned(), Quantity::Count(self.optimal)),
            ("wasted".to_owned(), Quantity::Amount(self.wasted)),
        ])
    }

    #[cfg(test)]
    pub fn of(ruling: &crate::verdict::Ruling) -> Self {
        let value = |name: &str| ruling.measured[name].as_f64();
        Self {
            asked: value("asked") as u64,
            optimal: value("optimal") as u64,
            wasted: value("wasted"),
        }
    }
}
