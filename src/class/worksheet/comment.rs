//! Comments in a column that the site reads as HTML.

use std::sync::LazyLock;

use regex_lite::Regex;

/// `&` comes first, so that it is escaped first and restored last.
const ENTITIES: [(&str, &str); 4] = [
    ("&", "&amp;"),
    ("<", "&lt;"),
    (">", "&gt;"),
    ("\"", "&quot;"),
];

static LAYOUT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"</?(?:p|br|div)\b[^<>]*>|&nbsp;|\s").expect("a valid pattern"));

/// HTML on one line that shows `text` as it is. The first tag also keeps a spreadsheet from taking
/// it for a formula.
pub fn html(text: &str) -> String {
    let escaped = (ENTITIES.iter()).fold(text.trim().to_owned(), |text, (sign, entity)| {
        text.replace(sign, entity)
    });
    let lines = escaped
        .lines()
        .map(|line| line.replace(char::is_control, " "));
    match escaped.is_empty() {
        true => escaped,
        false => format!("<p>{}</p>", Vec::from_iter(lines).join("<br>")),
    }
}

/// What is left of a comment whether a site gives it back as HTML or as plain text.
pub fn key(cell: &str) -> String {
    let text = (ENTITIES.iter().rev()).fold(cell.to_owned(), |text, (sign, entity)| {
        text.replace(entity, sign)
    });
    LAYOUT.replace_all(&text, "").into_owned()
}
