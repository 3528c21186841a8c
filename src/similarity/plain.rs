//! Splitting a source into tokens with no grammar, by the conventions that most languages share.

use crate::syntax::{Lexeme, LexemeKind, NameRole};

/// How a family of languages writes comments.
#[derive(Clone, Copy)]
pub struct Comments {
    line: &'static [&'static str],
    block: &'static [(&'static str, &'static str)],
}

const SLASHES: Comments = Comments {
    line: &["//"],
    block: &[("/*", "*/")],
};
const UNKNOWN: Comments = Comments {
    line: &["//", "#"],
    ..SLASHES
};
const FAMILIES: [(&str, Comments); 11] = [
    (
        "c h cpp cc cxx hpp hh hxx tpp ino cu java rs cs js mjs jsx ts tsx go kt kts scala swift dart groovy d zig v sv",
        SLASHES,
    ),
    ("php", UNKNOWN),
    (
        "py rb sh bash pl r jl ex exs nim tcl awk ps1",
        Comments {
            line: &["#"],
            block: &[("\"\"\"", "\"\"\""), ("'''", "'''")],
        },
    ),
    (
        "hs elm lua sql adb ads vhd vhdl",
        Comments {
            line: &["--"],
            block: &[("{-", "-}"), ("--[[", "]]"), ("/*", "*/")],
        },
    ),
    (
        "ml mli sml fs fsx",
        Comments {
            line: &["//"],
            block: &[("(*", "*)")],
        },
    ),
    (
        "pas pp dpr",
        Comments {
            line: &["//"],
            block: &[("(*", "*)"), ("{", "}")],
        },
    ),
    (
        "lisp cl scm rkt clj",
        Comments {
            line: &[";"],
            block: &[("#|", "|#")],
        },
    ),
    (
        "s asm",
        Comments {
            line: &[";", "# ", "//"],
            ..SLASHES
        },
    ),
    (
        "m erl pro",
        Comments {
            line: &["%"],
            ..SLASHES
        },
    ),
    (
        "f f90 f95",
        Comments {
            line: &["!"],
            block: &[],
        },
    ),
    (
        "vb bas",
        Comments {
            line: &["'"],
            block: &[],
        },
    ),
];

/// Words that are keywords in many languages and seldom name a variable. All others may be renamed.
const KEYWORDS: &str = "and begin break case catch class const continue def defer do done elif else \
    elseif elsif end enum esac false fi finally for foreach from func function if import in \
    interface lambda match new nil not null of or private procedure protected public repeat return \
    select static struct switch then throw true try unless until when where while with yield";
/// Those of them after which a new variable is named.
const DECLARING: &str = "bool boolean char double float int let local long my string val var void";
const OPERATORS: &[u8] = b"+-*/%=<>!&|^:";

impl Comments {
    /// `None` for an extension that is not known as a programming language's.
    pub fn known(extension: &str) -> Option<Self> {
        let mut families = FAMILIES.iter();
        families
            .find_map(|(extensions, comments)| among(extensions, extension).then_some(*comments))
    }

    pub fn of(extension: &str) -> Self {
        Self::known(extension).unwrap_or(UNKNOWN)
    }

    /// The length of the comment that `rest` starts with.
    fn length(self, rest: &str) -> Option<usize> {
        let block = self.block.iter().find_map(|(open, close)| {
            let inside = rest.strip_prefix(open)?;
            Some(
                inside
                    .find(close)
                    .map_or(rest.len(), |end| open.len() + end + close.len()),
            )
        });
        let is_line = || self.line.iter().any(|open| rest.starts_with(open));
        block.or_else(|| is_line().then(|| rest.find('\n').unwrap_or(rest.len())))
    }
}

pub fn among(words: &str, word: &str) -> bool {
    words.split(' ').any(|one| one.eq_ignore_ascii_case(word))
}

/// Every word comes as a name.
pub fn tokens(source: &str, comments: Comments) -> impl Iterator<Item = Lexeme> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = source[at..].trim_start();
        let (start, first) = (source.len() - rest.len(), rest.chars().next()?);
        let run = |goes_on: fn(char) -> bool| rest.find(|c| !goes_on(c)).unwrap_or(rest.len());
        let (kind, length) = if first.is_ascii_digit() {
            (
                LexemeKind::Number,
                run(|c| c.is_ascii_alphanumeric() || c == '.'),
            )
        } else if first.is_alphabetic() || first == '_' {
            (
                LexemeKind::Name(NameRole::Use),
                run(|c| c.is_alphanumeric() || c == '_'),
            )
        } else if let Some(length) = comments.length(rest) {
            (LexemeKind::Comment, length)
        } else if let Some(length) = quoted_length(rest.as_bytes()) {
            (LexemeKind::Text, length)
        } else {
            (
                LexemeKind::Symbol,
                operator_length(rest.as_bytes()).max(first.len_utf8()),
            )
        };
        at = start + length;
        Some(Lexeme {
            kind,
            range: start..at,
        })
    })
}

fn operator_length(rest: &[u8]) -> usize {
    match *rest {
        [first, second, ..] if OPERATORS.contains(&first) => {
            1 + usize::from(second == first || second == b'=' || second == b'>')
        }
        _ => 1,
    }
}

/// A quote that is not closed on its line is an ordinary sign, as in Haskell's `x'`.
fn quoted_length(rest: &[u8]) -> Option<usize> {
    let quote = *rest.first().filter(|first| b"\"'`".contains(first))?;
    let mut at = 1;
    // Bounded, so that a line of escaped quotes is not searched again from each of them.
    while at < 1000 {
        match *rest.get(at)? {
            b'\n' => break,
            b'\\' => at += 2,
            byte if byte == quote => return Some(at + 1),
            _ => at += 1,
        }
    }
    None
}

/// In columns, as Python counts them.
pub fn indent(line: &str) -> usize {
    let spaces = line.bytes().take_while(|byte| b" \t".contains(byte));
    spaces.map(|byte| if byte == b'\t' { 8 } else { 1 }).sum()
}

pub fn lexemes(source: &str, comments: Comments) -> Vec<Lexeme> {
    let with_semicolon = source.lines().filter(|line| line.trim_end().ends_with(';'));
    let lines_are_statements = with_semicolon.count() * 8 < source.lines().count();
    let (mut lexemes, mut end, mut declares) = (Vec::new(), 0, false);
    for mut token in tokens(source, comments) {
        let text = &source[token.range.clone()];
        let starts_line = source[end..token.range.start].contains('\n');
        if (starts_line && lines_are_statements) || text == "{" || text == "}" {
            lexemes.push(Lexeme::mark(LexemeKind::StatementStart));
        }
        let follows_declaring_word = std::mem::take(&mut declares);
        if let LexemeKind::Name(role) = &mut token.kind {
            declares = among(DECLARING, text);
            if declares || among(KEYWORDS, text) {
                token.kind = LexemeKind::Symbol;
            } else if follows_declaring_word {
                *role = NameRole::NewVariable;
            }
        }
        end = token.range.end;
        lexemes.push(token);
    }
    lexemes
}
