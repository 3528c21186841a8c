//! The statements that write to standard output, and the text that they hold.

use super::tree::{Syntax, TokenKind};

/// Their first string says all that they print.
const WITH_FORMAT: [&str; 2] = ["printf", "fprintf"];
const OTHERS: [&str; 9] = [
    "puts", "fputs", "putchar", "putc", "fputc", "print", "println", "write", "writeln",
];
const STANDARD_ERROR: [&str; 2] = ["stderr", "err"];
const LONGEST_STATEMENT: usize = 200;

pub struct Print {
    pub line: u32,
    /// Its string and character literals, without quotes and escapes, each with its line.
    pub strings: Vec<(u32, String)>,
    /// Whether it may also print something that its strings do not show.
    pub prints_more: bool,
}

impl Syntax {
    pub fn prints(&self) -> Vec<Print> {
        (0..self.tokens.len())
            .filter_map(|at| self.print_at(at))
            .collect()
    }

    fn print_at(&self, at: usize) -> Option<Print> {
        let is_one_of = |at, names: &[&str]| names.iter().any(|name| self.reads(at, &[name]));
        let end = if self.reads(at, &["cout", "<<"]) {
            (at..at + LONGEST_STATEMENT).find(|&at| self.reads(at, &[";"]))?
        } else if is_one_of(at, &WITH_FORMAT) || is_one_of(at, &OTHERS) || is_one_of(at, &["input"])
        {
            // Rust prints with macros, whose names end in `!`.
            let open = at + 1 + usize::from(self.reads(at + 1, &["!"]));
            self.closing(open).filter(|_| self.reads(open, &["("]))?
        } else {
            return None;
        };
        let owner = at.checked_sub(2).filter(|_| self.reads(at - 1, &["."]));
        if (at..end)
            .chain(owner)
            .any(|at| is_one_of(at, &STANDARD_ERROR))
        {
            return None;
        }
        let texts = self.tokens[at..end].iter();
        let mut strings: Vec<_> = texts
            .filter(|token| token.kind == TokenKind::Text)
            .filter_map(|token| Some((token.line, unquoted(&self.text(&token.range))?)))
            .collect();
        let is_only_a_string = end == at + 3 && strings.len() == 1;
        if is_only_a_string && is_one_of(at, &["puts", "println"]) {
            strings[0].1.push('\n');
        }
        let has_format = is_one_of(at, &WITH_FORMAT) && !strings.is_empty();
        let prints_more = !(is_only_a_string || has_format || is_one_of(at, &["input"]));
        (prints_more || !strings.is_empty()).then(|| Print {
            line: self.tokens[at].line,
            strings,
            prints_more,
        })
    }
}

/// What a literal such as `f"a\tb"` stands for.
fn unquoted(literal: &str) -> Option<String> {
    let quoted = &literal[literal.find(['"', '\''])?..];
    let is_triple =
        quoted.len() >= 6 && (quoted.starts_with("\"\"\"") || quoted.starts_with("'''"));
    let width = if is_triple { 3 } else { 1 };
    let mut characters = quoted.get(width..quoted.len() - width)?.chars();
    let mut text = String::new();
    while let Some(character) = characters.next() {
        text.push(match character {
            '\\' => match characters.next()? {
                'n' => '\n',
                't' => '\t',
                'r' => '\r',
                'b' => '\u{8}',
                '0' => '\0',
                other => other,
            },
            plain => plain,
        });
    }
    Some(text)
}
