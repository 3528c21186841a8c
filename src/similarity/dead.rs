//! Finding the statements that can be put into a program, or taken out, with no effect.
//!
//! A statement is live if it may have an effect, or sets a variable that a live statement reads, or
//! is the header of an `if` or loop around a live statement. Variables are known by name alone.

use std::collections::HashMap;

use super::code::{Code, Statement, Token};
use crate::syntax::LexemeKind;

enum Effect<'a> {
    None,
    /// It only gives these variables a value.
    Sets(Vec<&'a str>),
    Unknown,
}

fn is_assignment(token: &Token) -> bool {
    token.kind == LexemeKind::Symbol
        && matches!(
            token.text,
            "=" | ":="
                | "+="
                | "-="
                | "*="
                | "/="
                | "//="
                | "%="
                | "^="
                | "|="
                | "&="
                | "<<="
                | ">>="
                | "++"
                | "--"
        )
}

/// Rust makes a program throw away the result of its input and output, with `let _ =`.
fn is_call_with_effect(token: &Token) -> bool {
    let is_input_or_output = ["read", "write", "flush", "send", "recv", "join"]
        .iter()
        .any(|start| token.text.starts_with(start));
    token.is_call && (token.is_own_name || is_input_or_output)
}

fn adds_an_element(method: &Token) -> bool {
    method.is_call
        && matches!(
            method.text,
            "append" | "push" | "push_back" | "emplace_back" | "add" | "insert" | "put"
        )
}

fn changes_nothing(tokens: &[Token]) -> bool {
    let texts: [&str; 6] = std::array::from_fn(|at| tokens.get(at).map_or("", |token| token.text));
    match texts {
        [a, "=", b, "", ..] | [a, "=", b, "+" | "-", "0", ""] | [a, "=", b, "*" | "/", "1", ""] => {
            a == b
        }
        [_, "+=" | "-=", "0", "", ..] | [_, "*=" | "/=", "1", "", ..] => true,
        ["void", ..] => !tokens.iter().any(|it| it.is_call || is_assignment(it)),
        ["let", "_", "=", ..] | ["_", "=", ..] => !tokens.iter().any(is_call_with_effect),
        _ => false,
    }
}

fn effect<'a>(statement: &Statement, tokens: &[Token<'a>]) -> Effect<'a> {
    let has_call = tokens.iter().any(|token| token.is_call);
    let assignments = tokens.iter().filter(|token| is_assignment(token)).count();
    if statement.is_header || changes_nothing(tokens) {
        return Effect::None;
    }
    if statement.is_declaration && assignments == 0 {
        let is_prototype = has_call && !statement.is_in_function;
        // Where a variable is declared is a matter of taste.
        let is_bare =
            !has_call && statement.is_in_function && tokens.iter().all(|it| it.text != "[");
        if is_prototype || is_bare {
            return Effect::None;
        }
    }
    let set = match tokens {
        // A library's result that nobody reads says nothing of the author's program.
        _ if tokens.iter().any(|it| it.is_call && it.is_own_name) => return Effect::Unknown,
        _ if statement.is_declaration => Vec::from_iter(tokens.iter().filter(|it| it.is_new())),
        // An array or list that is a parameter is read by its function's header.
        [name, index, ..] if name.is_own_name && index.text == "[" && assignments == 1 => {
            vec![name]
        }
        [name, method, ..] if name.is_own_name && adds_an_element(method) && assignments == 0 => {
            vec![name]
        }
        [name, sign, ..] | [sign, name] if assignments == 1 && is_assignment(sign) => vec![name],
        [_, name, sign, ..] | [name, _, sign, ..] if name.is_new() && is_assignment(sign) => {
            vec![name]
        }
        _ => Vec::new(),
    };
    match set.is_empty() {
        true => Effect::Unknown,
        false => Effect::Sets(set.iter().map(|name| name.text).collect()),
    }
}

pub fn live_statements<'a>(code: &'a Code) -> Vec<&'a Statement> {
    let mut setters: HashMap<&str, Vec<usize>> = HashMap::new();
    let mut headers = vec![Vec::new(); code.outer_controls.len()];
    let mut pending = Vec::new();
    for (at, statement) in code.statements.iter().enumerate() {
        match effect(statement, code.tokens_of(statement)) {
            Effect::Unknown => pending.push(at),
            Effect::Sets(names) => names
                .into_iter()
                .for_each(|name| setters.entry(name).or_default().push(at)),
            Effect::None => {}
        }
        if let Some(control) = statement.control.filter(|_| statement.is_header) {
            headers[control].push(at);
        }
    }
    let mut is_live = vec![false; code.statements.len()];
    while let Some(at) = pending.pop() {
        if std::mem::replace(&mut is_live[at], true) {
            continue;
        }
        let statement = &code.statements[at];
        let names = code.tokens_of(statement).iter();
        for name in names.filter(|token| matches!(token.kind, LexemeKind::Name(_))) {
            pending.extend(setters.remove(name.text).unwrap_or_default());
        }
        let outer = statement.control.and_then(|it| code.outer_controls[it]);
        for control in statement.control.into_iter().chain(outer) {
            pending.append(&mut headers[control]);
        }
    }
    let live = code.statements.iter().zip(is_live);
    let live = Vec::from_iter(live.filter_map(|(statement, is_live)| is_live.then_some(statement)));
    // An unfinished program may never use its result, and is still somebody's work.
    match live.len() * 5 < code.statements.len() {
        true => code.statements.iter().collect(),
        false => live,
    }
}

/// The statements that are live once every variable is read and every body is filled in.
pub fn possibly_live_statements<'a>(code: &'a Code) -> Vec<&'a Statement> {
    let may_live = |statement: &&Statement| {
        statement.is_header || !matches!(effect(statement, code.tokens_of(statement)), Effect::None)
    };
    code.statements.iter().filter(may_live).collect()
}
