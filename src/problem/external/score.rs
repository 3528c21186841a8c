//! Reading a score that a checker wrote.

use anyhow::{Result, bail};

use crate::text;

/// `text` as a part of `full`, from 0 to 1.
pub fn fraction(text: &str, full: f64) -> Result<f64> {
    const ROUNDING: f64 = 1e-6;
    match text.parse::<f64>() {
        Ok(score) if (0.0..=full + ROUNDING).contains(&score) => Ok(if score + ROUNDING >= full {
            1.0
        } else {
            score / full
        }),
        _ => bail!(
            "`{}` is not a number from 0 to {full}",
            text::visible(text.as_bytes(), 40)
        ),
    }
}
