//! The settings of a comparison, and what counts as white space and as a number.

/// What may differ. By default that is the spacing and the case of ASCII letters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    pub case_sensitive: bool,
    pub space_sensitive: bool,
    /// Whether blanks at the end of a line, and empty lines at the end, never count.
    pub trims_lines: bool,
    pub ignores_prompts: bool,
    /// What the right values in another layout earn of a case.
    pub format_credit: f64,
    pub absolute_tolerance: Option<f64>,
    /// Relative to the answer's value. Given both tolerances, either suffices.
    pub relative_tolerance: Option<f64>,
}

impl Comparison {
    /// Line by line, in the same letter case.
    pub fn of_lines() -> Self {
        Self {
            case_sensitive: true,
            space_sensitive: true,
            trims_lines: true,
            ..Self::default()
        }
    }

    pub fn is_lenient(&self) -> bool {
        self.ignores_prompts || self.format_credit > 0.0
    }

    pub(super) fn has_tolerance(&self) -> bool {
        self.absolute_tolerance.is_some() || self.relative_tolerance.is_some()
    }

    pub(super) fn is_close(&self, expected: &[u8], got: &[u8]) -> bool {
        number(expected)
            .zip(number(got))
            .is_some_and(|(expected, got)| {
                let error = (got - expected).abs();
                let relative = self.relative_tolerance.map(|most| most * expected.abs());
                let mut allowed = self.absolute_tolerance.into_iter().chain(relative);
                allowed.any(|most| error <= most)
            })
    }
}

/// Unlike `u8::is_ascii_whitespace`, this takes in the vertical tab.
pub const fn is_space(byte: u8) -> bool {
    (byte == b' ') | (byte.wrapping_sub(b'\t') <= b'\r' - b'\t')
}

/// Rust's grammar is the format's, but for `inf` and `nan`.
pub fn number(token: &[u8]) -> Option<f64> {
    let value: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    value.is_finite().then_some(value)
}
