//! Marks as sheets write them, with a decimal point or a decimal comma.

/// A mark's value. The sites write no thousands separator, so a lone comma is a decimal one.
pub fn parse(cell: &str) -> Option<f64> {
    let is_plain = |c: char| c.is_ascii_digit() || matches!(c, '.' | ',' | '-');
    let value = cell.replace(',', ".").parse().ok();
    value.filter(|value: &f64| cell.chars().all(is_plain) && value.is_finite())
}

/// What a mark is out of, if the cell says so beyond doubt. `decimal_signs` are those that
/// the site never uses to group thousands.
pub fn maximum(cell: &str, decimal_signs: &[char]) -> Option<f64> {
    let is_clear = cell.contains(decimal_signs) || !could_be_thousands(cell);
    parse(cell).filter(|&maximum| maximum > 0.0 && is_clear)
}

/// Whether a spreadsheet could have meant a thousand by what `parse` reads as one: `1,000`.
fn could_be_thousands(cell: &str) -> bool {
    let parts = cell.split_once(['.', ',']);
    parts.is_some_and(|(whole, rest)| whole.len() == 1 && whole != "0" && rest.len() == 3)
}

/// Whether a cell holds no mark.
pub fn is_blank(cell: &str) -> bool {
    matches!(cell, "" | "-")
}

pub fn has_decimal_comma<'a>(mut cells: impl Iterator<Item = &'a str>) -> bool {
    cells.any(|cell| cell.contains(',') && parse(cell).is_some())
}

/// With two decimals, as the sites write marks, unless the maximum itself has more.
pub fn written(mark: f64, decimal_comma: bool) -> String {
    let mut text = format!("{mark:.2}");
    if text.parse() != Ok(mark) {
        text = mark.to_string();
    }
    match decimal_comma {
        true => text.replace('.', ","),
        false => text,
    }
}
