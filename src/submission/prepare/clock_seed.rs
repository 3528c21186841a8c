//! The repair that fixes a seed taken from the clock.
//!
//! `srand(time(0))` gives the same numbers for a second, so a rerun would not show that chance
//! decides the mark. Only a seeding call's arguments are touched, so timers keep working.

use std::collections::BTreeSet;
use std::ops::Range;

use super::draft::{Draft, Role};
use super::source_passes::wrapped;
use crate::finding::{BuildFinding, Finding};
use crate::submission::languages::Language;
use crate::syntax::{Grammar, Syntax, TokenKind};

/// Functions that seed a generator of random numbers, and types that are made with a seed.
const SEEDING: [&str; 9] = [
    "srand",
    "srandom",
    "srand48",
    "seed",
    "Random",
    "mt19937",
    "mt19937_64",
    "default_random_engine",
    "minstd_rand",
];
/// No seed's expression has more tokens.
const LONGEST_SEED: usize = 40;

pub fn fix(draft: &mut Draft, language: &Language) {
    for name in draft.sources(language, &[Role::Own]) {
        let Some(syntax) = draft.syntax(&name).filter(|_| !draft.settings.trust_names) else {
            continue;
        };
        if !matches!(syntax.grammar, Grammar::C | Grammar::Cpp | Grammar::Python) {
            continue;
        }
        let seeds = clock_seeds(syntax);
        if let Some(line) = seeds.first().map(|seed| syntax.tokens[seed.start].line) {
            let bytes = |seed: &Range<usize>| {
                syntax.tokens[seed.start].range.start..syntax.tokens[seed.end - 1].range.end
            };
            let ranges = Vec::from_iter(seeds.iter().map(bytes));
            draft.rewrite(
                &name,
                wrapped(draft.bytes(&name), &ranges, "(", " * 0 + 1)"),
            );
            let finding = Finding::on_line(BuildFinding::ClockSeed, &name, line);
            draft.findings.push(finding);
        }
    }
}

/// The tokens of each reading of the clock, direct or through a variable, that is a seed.
fn clock_seeds(syntax: &Syntax) -> Vec<Range<usize>> {
    let variables = clock_variables(syntax);
    let (mut seeds, mut arguments) = (Vec::<Range<usize>>::new(), 0..0);
    for (at, token) in syntax.tokens.iter().enumerate() {
        if !arguments.contains(&at) {
            arguments = seed_arguments(syntax, at).unwrap_or(arguments);
        } else if seeds.last().is_none_or(|last| last.end <= at) {
            let is_variable = variables.contains(syntax.bytes(token))
                && !is_any(syntax, at - 1, &[".", "->", "&"])
                && !is_any(syntax, at + 1, &[".", "->", "(", "["]);
            seeds.extend(clock_call(syntax, at).or(is_variable.then_some(at..at + 1)));
        }
    }
    seeds
}

fn is_any(syntax: &Syntax, at: usize, words: &[&str]) -> bool {
    words.iter().any(|word| syntax.reads(at, &[word]))
}

/// The arguments of `srand(...)` or `mt19937 name{...}`, if such a call starts at `at`.
fn seed_arguments(syntax: &Syntax, at: usize) -> Option<Range<usize>> {
    if !is_any(syntax, at, &SEEDING) {
        return None;
    }
    let is_named = syntax.tokens.get(at + 1)?.kind == TokenKind::Word;
    let open = at + 1 + usize::from(is_named && syntax.grammar == Grammar::Cpp);
    let close = match syntax.reads(open, &["{"]) {
        true => (open..open + LONGEST_SEED).find(|&at| syntax.reads(at, &["}"]))?,
        false => syntax
            .closing(open)
            .filter(|_| syntax.reads(open, &["("]))?,
    };
    let is_declaration = is_any(syntax, close + 1, &["{", ":", "->"])
        || (open + 1..close).any(|at| {
            let is_word = |at: usize| syntax.tokens[at].kind == TokenKind::Word;
            is_word(at) && is_word(at + 1) && !is_any(syntax, at + 1, &["int", "long"])
        });
    // An assignment may keep the time for a timer.
    let does_more = (open..close).any(|at| is_any(syntax, at, &[";", "="]));
    (!is_declaration && !does_more).then_some(open + 1..close)
}

/// The tokens of `time(0)`, `std::time(&t)`, `time.time()` or the like, if they start at `at`.
fn clock_call(syntax: &Syntax, at: usize) -> Option<Range<usize>> {
    if at > 0 && is_any(syntax, at - 1, &[".", "->", "::"]) {
        return None;
    }
    let scopes: [&[&str]; 4] = [&["std", "::"], &["::"], &["time", "."], &[]];
    let name = at + scopes.iter().find(|it| syntax.reads(at, it))?.len();
    let argument = match syntax.grammar {
        Grammar::Python => 0,
        _ if syntax.reads(name + 2, &["&"]) => 2,
        _ if is_any(syntax, name + 2, &["0", "NULL", "nullptr"]) => 1,
        _ => return None,
    };
    let close = name + 2 + argument;
    (syntax.reads(name, &["time", "("]) && syntax.reads(close, &[")"])).then_some(at..close + 1)
}

/// The variables that get the time, as in `time(&t)` and `t = (unsigned) time(0)`, and nothing else.
fn clock_variables(syntax: &Syntax) -> BTreeSet<&[u8]> {
    let (mut clocks, mut others) = (BTreeSet::new(), BTreeSet::new());
    for (at, token) in syntax.tokens.iter().enumerate() {
        let name = syntax.bytes(token);
        if at >= 3 && syntax.reads(at - 3, &["time", "(", "&"]) {
            clocks.insert(name);
        } else if syntax.reads(at + 1, &["="]) {
            let mut value = (at + 2..syntax.tokens.len())
                .take(LONGEST_SEED)
                .take_while(|&at| {
                    syntax.tokens[at].line == token.line && !is_any(syntax, at, &[";", ","])
                });
            match value.any(|at| clock_call(syntax, at).is_some()) {
                true => clocks.insert(name),
                false => others.insert(name),
            };
        } else if at > 0 && is_any(syntax, at - 1, &["&", ">>"]) {
            // It may be read from the input.
            others.insert(name);
        }
    }
    &clocks - &others
}
