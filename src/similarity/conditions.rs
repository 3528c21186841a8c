//! Settling each `if` and loop whose condition is made of literals: only the code that runs is kept.

use crate::syntax::{Lexeme, LexemeKind};

/// In tokens. It also bounds the recursion.
const LONGEST_CONDITION: usize = 40;
/// Past how many marks and comments the next word is looked for.
const NEAR: usize = 16;
/// The loosest first.
const OPERATORS: [&[&str]; 5] = [
    &["||", "or"],
    &["&&", "and"],
    &["==", "!=", "<", ">", "<=", ">=", "is"],
    &["+", "-"],
    &["*", "/", "%"],
];

fn literal(text: &str) -> Option<f64> {
    match text {
        "true" | "True" => Some(1.0),
        "false" | "False" | "None" | "NULL" | "null" | "nullptr" | "\"\"" | "''" => Some(0.0),
        _ if text.starts_with(|first: char| first.is_ascii_digit()) => {
            let digits = text.trim_end_matches(['u', 'U', 'l', 'L']);
            match digits.strip_prefix("0x") {
                Some(hex) => u32::from_str_radix(hex, 16).ok().map(f64::from),
                None => digits.trim_end_matches('f').parse().ok(),
            }
        }
        _ => None,
    }
}

fn apply(operator: &str, left: Option<f64>, right: Option<f64>) -> Option<f64> {
    let truths = [left, right].map(|value| value.map(|it| it != 0.0));
    let truth = match operator {
        "||" | "or" if truths.contains(&Some(true)) => true,
        "&&" | "and" if truths.contains(&Some(false)) => false,
        "||" | "or" | "&&" | "and" => truths[0].and(truths[1])?,
        "==" | "is" => left? == right?,
        "!=" => left? != right?,
        "<" => left? < right?,
        ">" => left? > right?,
        "<=" => left? <= right?,
        ">=" => left? >= right?,
        "+" => return Some(left? + right?),
        "-" => return Some(left? - right?),
        "*" => return Some(left? * right?),
        "/" => return Some(left? / right?),
        _ => return Some(left? % right?),
    };
    Some(f64::from(truth))
}

/// The value of an expression, if its literals decide it.
fn value(words: &[&str]) -> Option<f64> {
    let mut depth = 0;
    let outside = Vec::from_iter((0..words.len()).filter(|&at| {
        depth += i32::from(words[at] == "(") - i32::from(words[at] == ")");
        depth == 0
    }));
    let is_operand = |word: &str| !OPERATORS.iter().any(|level| level.contains(&word));
    for (level, operators) in OPERATORS.iter().enumerate() {
        // Python's `not` binds more loosely than a comparison.
        if let (2, ["not", rest @ ..]) = (level, words) {
            return Some(f64::from(value(rest)? == 0.0));
        }
        let splits =
            |&&at: &&usize| at > 0 && operators.contains(&words[at]) && is_operand(words[at - 1]);
        if let Some(&at) = outside.iter().rfind(splits) {
            return apply(words[at], value(&words[..at]), value(&words[at + 1..]));
        }
    }
    match words {
        [word] => literal(word),
        ["[", "]"] => Some(0.0),
        ["!", rest @ ..] => Some(f64::from(value(rest)? == 0.0)),
        ["-", rest @ ..] => Some(-value(rest)?),
        ["(", inside @ .., ")"] if outside.len() == 1 => value(inside),
        _ => None,
    }
}

/// Whether the body under `header` runs just once, or never.
fn runs(source: &str, header: &[Lexeme]) -> Option<bool> {
    let code = header.iter().filter(|it| it.kind != LexemeKind::Comment);
    let words = code.filter_map(|it| source.get(it.range.clone()).filter(|it| !it.is_empty()));
    let words = Vec::from_iter(words.take(LONGEST_CONDITION + 1));
    let never = |condition: &[&str]| (value(condition)? == 0.0).then_some(false);
    match words.strip_suffix(&[":"]).unwrap_or(&words) {
        _ if words.len() > LONGEST_CONDITION => None,
        ["if", condition @ ..] => Some(value(condition)? != 0.0),
        ["while" | "elif", condition @ ..] => never(condition),
        ["for", _, "in", "range", "(", end, ")"] => (literal(end)? == 0.0).then_some(false),
        ["for", _, "in", start, "..", end] => (literal(start)? >= literal(end)?).then_some(false),
        ["for", _, "in", "[", "]"] => Some(false),
        [
            "for",
            ..,
            name,
            "=",
            start,
            ";",
            tested,
            sign @ ("<" | ">"),
            end,
            ";",
            _,
            _,
            ")",
        ] if name == tested => never(&[*start, *sign, *end]),
        ["for", rest @ ..] => never(rest.split(|word| *word == ";").nth(1)?),
        _ => None,
    }
}

/// For each mark that opens a control or a body, the index of the one that closes it.
fn ends(lexemes: &[Lexeme]) -> Vec<usize> {
    let (mut ends, mut open) = (Vec::from_iter(0..lexemes.len()), Vec::new());
    for (at, lexeme) in lexemes.iter().enumerate() {
        match lexeme.kind {
            LexemeKind::ControlStart | LexemeKind::BodyStart => open.push(at),
            LexemeKind::ControlEnd | LexemeKind::BodyEnd => {
                open.pop().into_iter().for_each(|start| ends[start] = at);
            }
            _ => {}
        }
    }
    ends
}

struct ConditionReader<'a> {
    source: &'a str,
    lexemes: &'a [Lexeme],
    ends: Vec<usize>,
    /// The index up to which the lexemes from each one on are left out.
    skips: Vec<Option<usize>>,
}

impl ConditionReader<'_> {
    /// The index of the first word among `places`, if it is `wanted`.
    fn word(&self, places: impl Iterator<Item = usize>, wanted: &str) -> Option<usize> {
        let is_word = |it: &Lexeme| !it.range.is_empty() && it.kind != LexemeKind::Comment;
        let at = places.take(NEAR).find(|&at| is_word(&self.lexemes[at]))?;
        (self.source.get(self.lexemes[at].range.clone()) == Some(wanted)).then_some(at)
    }

    /// Where the header from `start` ends, and whether its body runs.
    fn header(&self, start: usize, ends_it: fn(&Lexeme) -> bool) -> Option<(usize, bool)> {
        let mut near = self.lexemes[start..].iter().take(2 * LONGEST_CONDITION);
        let end = start + near.position(ends_it)?;
        Some((end, runs(self.source, &self.lexemes[start..end])?))
    }

    fn settle_control(&mut self, start: usize) -> Option<()> {
        let (body, runs) = self.header(start, |it| it.kind == LexemeKind::BodyStart)?;
        let (body_end, end) = (self.ends[body], self.ends[start]);
        if body_end >= end || self.lexemes[end - 1].kind != LexemeKind::BodyEnd {
            return None;
        }
        if runs {
            (self.skips[start], self.skips[body_end]) = (Some(body), Some(end));
        } else if let Some(other) = self.word(body_end..end, "else") {
            (self.skips[start], self.skips[end - 1]) = (Some(other), Some(end));
        } else if body_end + 1 < end {
            // An `elif` follows, and needs the control.
            self.skips[start + 1] = Some(body_end);
        } else {
            self.skips[start] = Some(end);
            let before = self.word((0..start).rev(), "else")?;
            self.skips[before].get_or_insert(before);
        }
        Some(())
    }

    fn settle_elif(&mut self, start: usize) -> Option<()> {
        let word = self.word(start..self.ends[start], "elif")?;
        self.header(word, |it| it.range.is_empty())?;
        self.skips[start] = Some(self.ends[start]);
        Some(())
    }
}

pub fn settled(source: &str, lexemes: &[Lexeme]) -> Vec<Lexeme> {
    let mut settler = ConditionReader {
        source,
        lexemes,
        ends: ends(lexemes),
        skips: vec![None; lexemes.len()],
    };
    for (at, lexeme) in lexemes.iter().enumerate() {
        match lexeme.kind {
            LexemeKind::ControlStart => settler.settle_control(at),
            LexemeKind::BodyStart => settler.settle_elif(at),
            _ => None,
        };
    }
    let (mut kept, mut at) = (Vec::with_capacity(lexemes.len()), 0);
    while let Some(lexeme) = lexemes.get(at) {
        let skip = settler.skips[at];
        kept.push(skip.map_or(lexeme.clone(), |_| Lexeme::mark(LexemeKind::StatementStart)));
        at = skip.unwrap_or(at) + 1;
    }
    kept
}
