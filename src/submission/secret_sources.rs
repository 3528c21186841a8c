//! Keeping the problem's secret sources out of messages that students read.

use crate::text;

/// A shorter line may stand in a secret source by chance, and gives nothing away.
const SHORTEST_QUOTE: usize = 6;

/// Each source's text, without white space.
#[derive(Default)]
pub struct SecretSources(Vec<String>);

impl SecretSources {
    pub fn new<'a>(sources: impl Iterator<Item = &'a Vec<u8>>) -> Self {
        let squeezed = |source| String::from_iter(text::decode(source).split_whitespace());
        Self(sources.map(|source| squeezed(&source[..])).collect())
    }

    /// A compiler's or a runtime's `messages`, without the lines that quote a secret source and
    /// those that point into them.
    pub fn remove_from(&self, messages: &str) -> String {
        let mut kept = Vec::new();
        let mut after_quote = false;
        for line in messages.lines() {
            // GCC and rustc put the line's number and a bar before a quoted line.
            let quoted = match line.split_once('|') {
                Some((number, rest)) if number.trim().chars().all(|c| c.is_ascii_digit()) => rest,
                _ => line,
            };
            let quoted = String::from_iter(quoted.split_whitespace());
            let quoted = quoted.trim_matches(['.', '|', '/']);
            let is_pointer = quoted.chars().all(|c| "^~-".contains(c));
            after_quote = match is_pointer {
                true => after_quote,
                false => {
                    quoted.len() >= SHORTEST_QUOTE
                        && self.0.iter().any(|source| source.contains(quoted))
                }
            };
            if !after_quote {
                kept.push(line);
            }
        }
        kept.join("\n")
    }
}
