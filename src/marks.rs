//! How a mark is rounded and written, so that every report and sheet agrees.

/// Less than any real loss of marks, and more than the error of adding up fractions.
const NOISE: f64 = 1e-9;

/// `mark` to two decimals. Rounding never turns a flawed answer into full marks.
pub fn rounded(mark: f64, maximum: f64) -> f64 {
    let nearest = (mark * 100.0).round() / 100.0;
    let mark = if (mark - maximum).abs() <= NOISE * maximum {
        maximum
    } else if mark < maximum && nearest >= maximum {
        ((maximum * 100.0 - NOISE).ceil() - 1.0) / 100.0
    } else {
        nearest
    };
    // An empty sum of floats is -0, which would be written with its sign.
    mark + 0.0
}

/// A score from 0 to 100 as a mark out of `maximum`.
pub fn scaled(score: f64, maximum: f64) -> f64 {
    rounded(score / 100.0 * maximum, maximum)
}

/// A score from 0 to 100 as it is shown.
pub fn percent(score: f64) -> f64 {
    rounded(score, 100.0)
}

/// A score for a cell of a sheet or table: empty if there is none.
pub fn percent_or_blank(score: Option<f64>) -> String {
    scaled_or_blank(score, 100.0)
}

pub fn scaled_or_blank(score: Option<f64>, maximum: f64) -> String {
    score.map_or(String::new(), |score| scaled(score, maximum).to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_full_score_rounds_to_full_marks() {
        assert_eq!(percent(99.999), 99.99);
        assert_eq!(scaled(99.9, 1.0), 0.99);
        assert_eq!(scaled(99.99, 1.1), 1.09);
        assert_eq!(scaled(100.0, 7.125), 7.125);
        assert_eq!(scaled(99.999, 7.126), 7.12);
        assert_eq!(percent((0..7).map(|_| 100.0 / 7.0).sum()), 100.0);
    }

    #[test]
    fn other_marks_round_to_the_nearest_hundredth() {
        assert_eq!(scaled(200.0 / 3.0, 10.0).to_string(), "6.67");
        assert_eq!(percent(-0.0).to_string(), "0");
        assert_eq!(scaled(50.0, 0.0), 0.0);
    }

    #[test]
    fn only_the_error_of_fractions_is_forgiven_whatever_the_maximum() {
        for (maximum, just_below) in [(0.07, 0.06), (1.0, 0.99), (20.0, 19.99), (1000.0, 999.99)] {
            assert_eq!(scaled(100.0 - 1e-11, maximum), maximum);
            assert_eq!(scaled(99.9999, maximum), just_below);
        }
        assert_eq!(rounded(12.5, 10.0), 12.5);
    }

    #[test]
    fn no_score_is_an_empty_cell_and_not_zero() {
        assert_eq!(
            [None, Some(0.0), Some(62.5)].map(percent_or_blank),
            ["", "0", "62.5"]
        );
        assert_eq!(scaled_or_blank(Some(62.5), 20.0), "12.5");
    }
}
