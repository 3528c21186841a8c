//! Bytes into text, and other people's text into something safe to show.

use std::borrow::Cow;
use std::fmt::Write;

/// A saved file as text: a byte-order mark picks the encoding, and bad bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// At most `most` characters of one line, with everything invisible spelled out (`\r`, `\xff`).
pub fn visible(bytes: &[u8], most: usize) -> String {
    shortened(bytes, most, push_visible)
}

/// At most `most` characters of a name or sentence, on one line that cannot steer a terminal.
pub fn one_line(text: &str, most: usize) -> String {
    shortened(text.as_bytes(), most, push_printable)
}

fn shortened(bytes: &[u8], most: usize, push: fn(&mut String, char)) -> String {
    // No character takes more than four bytes, so the rest is never looked at.
    let head = &bytes[..bytes.len().min(most.saturating_mul(4).saturating_add(4))];
    let mut units = head.utf8_chunks().flat_map(|chunk| {
        let invalid = chunk.invalid().iter().copied().map(Err);
        chunk.valid().chars().map(Ok).chain(invalid)
    });
    let mut shown = String::new();
    for unit in units.by_ref().take(most) {
        match unit {
            Ok(character) => push(&mut shown, character),
            Err(byte) => write!(shown, "\\x{byte:02x}").unwrap_or_default(),
        }
    }
    if units.next().is_some() {
        shown.push('…');
    }
    shown
}

/// Several lines that cannot steer a terminal: line ends and tabs stay, other controls are spelled out.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.replace("\r\n", "\n").chars() {
        match character {
            '\n' | '\t' => shown.push(character),
            _ => push_printable(&mut shown, character),
        }
    }
    shown
}

/// Spaces of other widths and the joiners of Persian and Indic scripts are part of a spelling.
fn push_printable(shown: &mut String, character: char) {
    match character {
        '\u{a0}'
        | '\u{2000}'..='\u{200a}'
        | '\u{200c}'
        | '\u{200d}'
        | '\u{202f}'
        | '\u{205f}'
        | '\u{3000}' => {
            shown.push(character);
        }
        _ => push_visible(shown, character),
    }
}

fn push_visible(shown: &mut String, character: char) {
    let hidden = character.is_control()
        || (character.is_whitespace() && character != ' ')
        || matches!(
            character,
            '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}' | '\u{feff}'
        );
    match character {
        _ if !hidden => shown.push(character),
        '\n' | '\r' | '\t' => shown.extend(character.escape_default()),
        '\0'..='\x7f' => write!(shown, "\\x{:02x}", character as u8).unwrap_or_default(),
        _ => shown.extend(character.escape_unicode()),
    }
}

/// Arguments as one would type them in a shell.
pub fn shell_words(words: &[String]) -> String {
    let quoted = words.iter().map(|word| {
        shlex::try_quote(word).map_or_else(|_| format!("{word:?}"), |word| word.into_owned())
    });
    Vec::from_iter(quoted).join(" ")
}

/// The same for texts that differ only in their spacing.
pub fn words_digest(text: &[u8]) -> blake3::Hash {
    let words = text.split(u8::is_ascii_whitespace);
    blake3::hash(&Vec::from_iter(words.filter(|word| !word.is_empty())).join(&b' '))
}

/// "1 ball", "2 balls".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn invisible_characters_and_bad_bytes_are_spelled_out() {
        let shown = visible(b"\xef\xbb\xbf1\x1b[2J\xff\xc2\xa0\r", 20);
        assert_eq!(shown, r"\u{feff}1\x1b[2J\xff\u{a0}\r");
    }

    #[test]
    fn a_long_line_is_cut_between_characters() {
        assert_eq!(visible("ééééé".repeat(9).as_bytes(), 3), "ééé…");
        assert_eq!(visible("ééé".as_bytes(), 3), "ééé");
    }

    #[test]
    fn printable_text_keeps_its_lines_only() {
        assert_eq!(printable("a\r\n\tb\rc\u{202e}"), "a\n\tb\\rc\\u{202e}");
    }
}
