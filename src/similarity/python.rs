//! Reading Python by its lines and indents, into the lexemes that its tree would give.
//!
//! It is for a source with errors, as one lost colon or bracket can cost the parser the whole file.

use super::plain::{self, Comments, among};
use crate::syntax::LexemeKind::{self, *};
use crate::syntax::{Lexeme, NameRole};

/// These never stand inside brackets, so they show that one was left open.
const STARTS: &str =
    "def class while elif try except finally with return import break continue raise";
const KEYWORDS: &str = "if else for in is not and or lambda pass from as global nonlocal assert del \
    yield async await True False None";

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|one| one == word)
}

/// A statement, or the header of a block.
struct Line {
    indent: usize,
    tokens: Vec<Lexeme>,
}

/// The tokens, with strings, keywords and operators as the grammar has them.
fn tokens(source: &str) -> Vec<Lexeme> {
    let mut tokens: Vec<Lexeme> = Vec::new();
    for mut token in plain::tokens(source, Comments::of("py")) {
        let text = &source[token.range.clone()];
        if token.kind == Comment && !text.starts_with('#') {
            token.kind = Text;
        } else if is_among(STARTS, text) || is_among(KEYWORDS, text) {
            token.kind = Symbol;
        }
        let is_prefix = |last: &mut Lexeme| {
            let before = &source[last.range.clone()];
            last.range.end == token.range.start
                && match token.kind {
                    Text => among("f r b u rf fr rb br", before),
                    _ => text == "=" && is_among("// ** >> <<", before),
                }
        };
        if let Some(prefix) = tokens.pop_if(is_prefix) {
            token.range.start = prefix.range.start;
        }
        // The end of `if x:-1` or of a slice is no operator.
        if text == "::" {
            token.range.end -= 1;
        }
        tokens.push(token);
    }
    tokens
}

fn lines(source: &str) -> Vec<Line> {
    let (mut lines, mut open, mut end, mut last) = (Vec::<Line>::new(), 0_usize, 0, "");
    for token in tokens(source) {
        let (text, gap) = (
            &source[token.range.clone()],
            &source[end..token.range.start],
        );
        let indent = plain::indent(gap.rsplit('\n').next().unwrap_or_default());
        let goes_on = |line: &Line| {
            let is_unfinished = is_among(", ( [ { + - * / % and or", last);
            let is_inside =
                is_unfinished || is_among(") ] }", text) || (indent > line.indent && last != ":");
            !gap.contains('\n')
                || token.kind == Comment
                || last == "\\"
                || (open > 0 && is_inside && !is_among(STARTS, text))
        };
        if !lines.last().is_some_and(goes_on) {
            let tokens = Vec::new();
            lines.push(Line { indent, tokens });
            open = 0;
        }
        open = (open + usize::from(is_among("( [ {", text)))
            .saturating_sub(usize::from(is_among(") ] }", text)));
        end = token.range.end;
        last = if token.kind == Comment { last } else { text };
        if let Some(line) = lines.last_mut() {
            line.tokens.push(token);
        }
    }
    lines
}

/// Marks the names that a statement or header defines.
fn define(source: &str, tokens: &mut [Lexeme]) {
    let words = Vec::from_iter(tokens.iter().map(|token| &source[token.range.clone()]));
    let is_target = |word: &&str| !is_among("( [ =", word);
    let targets = words.iter().position(|word| !is_target(word));
    let targets = targets.filter(|&end| words[end] == "=").unwrap_or(0);
    let mut binds = false;
    for (at, token) in tokens.iter_mut().enumerate() {
        let before = at.checked_sub(1).map_or("", |before| words[before]);
        let is_owner = words.get(at + 1) == Some(&".");
        binds = is_among("for lambda", before) || (binds && !is_among("in :", before));
        let Name(role) = &mut token.kind else {
            continue;
        };
        *role = match before {
            "def" => NameRole::NewMember,
            "class" => NameRole::NewType,
            _ if is_owner => NameRole::Use,
            "." if at < targets => NameRole::NewMember,
            "(" | "," | "*" | "**" if words[0] == "def" => NameRole::NewVariable,
            _ if at < targets || binds || before == "as" => NameRole::NewVariable,
            _ => NameRole::Use,
        };
    }
}

/// The length of the header that `tokens` start with: up to its colon, if it has one.
fn header_length(source: &str, tokens: &[Lexeme]) -> usize {
    let mut open = 0;
    let is_colon = |token: &Lexeme| {
        let text = &source[token.range.clone()];
        open += i32::from(is_among("( [ {", text)) - i32::from(is_among(") ] }", text));
        open <= 0 && text == ":"
    };
    (tokens.iter().position(is_colon)).map_or(tokens.len(), |colon| colon + 1)
}

pub fn lexemes(source: &str) -> Vec<Lexeme> {
    let mut lexemes = Vec::new();
    // Each open block's indent, and the marks that close it.
    let mut blocks: Vec<(usize, &[LexemeKind])> = Vec::new();
    let marks = |kinds: &'static [LexemeKind]| kinds.iter().copied().map(Lexeme::mark);
    for Line { indent, mut tokens } in lines(source) {
        lexemes.extend(tokens.extract_if(.., |token| token.kind == Comment));
        let Some(first) = tokens.first().map(|token| &source[token.range.clone()]) else {
            continue;
        };
        let is_branch = is_among("elif else", first);
        let mut goes_on = false;
        while let Some((outer, closing)) = blocks.pop_if(|(outer, _)| *outer >= indent) {
            goes_on = is_branch && outer == indent && closing.contains(&ControlEnd);
            lexemes.extend(marks(if goes_on { &[BodyEnd] } else { closing }));
        }
        let (before, between, closing): (&[_], &[_], &[_]) = match first {
            "import" | "from" => continue,
            "def" => (&[FunctionStart], &[], &[FunctionEnd]),
            "if" | "while" | "for" => (&[ControlStart], &[BodyStart], &[BodyEnd, ControlEnd]),
            _ if goes_on => (&[BodyStart], &[], &[BodyEnd, ControlEnd]),
            _ => (&[StatementStart], &[], &[]),
        };
        let length = match closing.is_empty() && !is_among("try except finally with", first) {
            true => 0,
            false => header_length(source, &tokens),
        };
        if let [only] = &mut tokens[..]
            && only.kind == Text
        {
            only.kind = Comment;
        }
        let (header, rest) = tokens.split_at_mut(length);
        define(source, header);
        define(source, rest);
        // The tree starts a statement at a condition.
        let (keyword, condition) = header.split_at(usize::from(is_among("if while", first)));
        lexemes.extend(marks(before).chain(keyword.iter().cloned()));
        lexemes.extend(marks(&[StatementStart]).chain(condition.iter().cloned()));
        lexemes.extend(marks(between).chain(marks(&[StatementStart])));
        lexemes.extend_from_slice(rest);
        blocks.push((indent, closing));
    }
    lexemes.extend(blocks.into_iter().rev().flat_map(|block| marks(block.1)));
    lexemes
}
