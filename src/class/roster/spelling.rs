//! The forms in which two spellings of one name or id compare equal.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A name's words, whatever their case and however their accents are encoded.
pub fn words(name: &str) -> Vec<String> {
    let name: String = name.nfkd().flat_map(char::to_lowercase).collect();
    // Final sigma and sharp s do not survive a trip through capitals.
    let name = name.replace('ς', "σ").replace('ß', "ss");
    let words = name.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
    let words = words.filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

/// The same without accents, joined by spaces.
pub fn folded(name: &str) -> String {
    let is_accent = |c| matches!(c, '\u{300}'..='\u{36f}');
    words(name).join(" ").replace(is_accent, "")
}

pub fn in_any_order(name: &str) -> String {
    let mut words = words(name);
    words.sort_unstable();
    words.join(" ")
}

/// The name without spaces, starting from each of its words: Canvas writes `lastfirst`.
pub fn run_together(name: &str) -> Vec<String> {
    // No name has more words, and a cell of thousands must not cost their square.
    const WORDS: usize = 12;
    let words = words(name);
    let from = |start: usize| words[start..].concat() + &words[..start].concat();
    (0..words.len().min(WORDS)).map(from).collect()
}

/// Whether two names have two words in common, or the only word of one, even where one is run
/// together. A first name alone is shared by too many.
pub fn are_related(a: &str, b: &str) -> bool {
    let (a, b) = (folded(a), folded(b));
    let within = |parts: &str, whole: &str| {
        let words: Vec<_> = parts.split(' ').filter(|word| word.len() > 1).collect();
        let shared = words.iter().filter(|word| {
            (whole.split(' ')).any(|other| other.starts_with(*word) || other.ends_with(*word))
        });
        shared.count() >= words.len().clamp(1, 2)
    };
    a == b || within(&a, &b) || within(&b, &a)
}

/// Whether a cell holds an id or address, and not a sign that there is none.
pub fn is_given(id: &str) -> bool {
    !matches!(&*folded(id), "" | "n a" | "na" | "none" | "null")
}

/// An id without what sheets put around one: `="0042"`, `'0042`, `#0042` or `42.0`.
pub fn bare_id(id: &str) -> &str {
    let id = id.trim_start_matches(['=', '\'', '#']).trim_matches('"');
    let whole = id.strip_suffix(".0").or(id.strip_suffix(".00"));
    whole.unwrap_or(id)
}

/// An id or address whatever its case, and a number whatever its leading zeros and grouping.
pub fn id_key(id: &str) -> String {
    match id.replace([',', ' '], "").parse::<u128>() {
        Ok(number) => number.to_string(),
        Err(_) => id.nfc().flat_map(char::to_lowercase).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_related_by_two_words_or_by_the_only_one() {
        for (a, b, expected) in [
            ("Student Álpha", "alpha, student beta", true),
            ("Student Alpha Beta", "alphastudent", true),
            ("Alpha", "Student Alpha", true),
            ("A. Alpha", "Student Alpha", true),
            ("A B", "a b", true),
            ("Student Alpha", "Student Beta", false),
            ("Student A Beta", "Student Alpha", false),
            ("A B", "Alpha Beta", false),
        ] {
            assert_eq!(
                [are_related(a, b), are_related(b, a)],
                [expected; 2],
                "{a}, {b}"
            );
        }
    }

    #[test]
    fn an_id_is_the_same_however_a_sheet_writes_it() {
        for written in [
            "=\"01042\"",
            "'01042",
            "#1042",
            "1042.0",
            "1042.00",
            "1,042",
        ] {
            assert_eq!(id_key(bare_id(written)), "1042", "{written}");
        }
        assert_eq!(id_key("S01"), "s01");
        assert_eq!(
            ["", "-", "N/A", "None", "0"].map(is_given),
            [false, false, false, false, true]
        );
    }
}
