//! What `verify --mutants` found, for a terminal and as JSON.

use serde_json::{Value, json};

use crate::judge::verify::{Mutant, MutantOutcome, Mutants};
use crate::report::example::example;
use crate::report::style::{self, paint};
use crate::report::terminal::layout::{block, heading, one_line};
use crate::text::counted;

fn those(found: &Mutants, is_meant: fn(&MutantOutcome) -> bool) -> Vec<&Mutant> {
    let those = found.tried.iter().filter(|(_, outcome)| is_meant(outcome));
    those.map(|(mutant, _)| mutant).collect()
}

/// How many were caught, how many do not build, and those that are undecided.
fn tally(found: &Mutants) -> (usize, usize, Vec<&Mutant>) {
    (
        those(found, |it| matches!(it, MutantOutcome::Caught)).len(),
        those(found, |it| matches!(it, MutantOutcome::NotBuilt)).len(),
        those(found, |it| matches!(it, MutantOutcome::Undecided)),
    )
}

pub fn missed(found: &Mutants) -> usize {
    those(found, |it| matches!(it, MutantOutcome::Missed(_))).len()
}

pub fn terminal(found: &Mutants) -> String {
    let ((caught, not_built, undecided), tried) = (tally(found), found.tried.len());
    let mut shown = heading(&format!("Mutants of {}", one_line(&found.solution)));
    let of_possible = match found.possible > tried {
        true => format!(" of {} possible", found.possible),
        false => String::new(),
    };
    shown += &format!(
        "  {}{of_possible}: {caught} caught, {} missed, {} undecided, {not_built} not built.\n",
        counted(tried, "change"),
        missed(found),
        undecided.len(),
    );
    for (mutant, outcome) in &found.tried {
        if let MutantOutcome::Missed(its) = outcome {
            shown += &change(&paint(style::BAD, "Missed"), mutant);
            shown += &example(its, "The mutant", 4);
        }
    }
    if undecided.is_empty() {
        return shown;
    }
    if found.inputs > 0 {
        let inputs = counted(found.inputs, "fresh input");
        return shown
            + &format!(
                "\n  The undecided ones pass the tests and {inputs}, so they may be right. --json lists them.\n"
            );
    }
    shown += "\n  The undecided ones pass the tests. With a description of the input or a generator, fresh inputs would\n  show which of them are wrong.\n";
    shown.extend(undecided.iter().map(|mutant| change("Undecided", mutant)));
    shown
}

fn change(label: &str, mutant: &Mutant) -> String {
    let (before, after) = (one_line(&mutant.before), one_line(&mutant.after));
    let place = format!("{}, line {}", one_line(&mutant.file), mutant.mutation.line);
    format!(
        "\n  {label}: {place}\n{}",
        block(&format!("- {before}\n+ {after}"), 4)
    )
}

pub fn json(found: &Mutants) -> Value {
    let (caught, not_built, undecided) = tally(found);
    let described = |mutant: &Mutant| {
        json!({
            "file": mutant.file,
            "line": mutant.mutation.line,
            "before": mutant.before,
            "after": mutant.after,
        })
    };
    let missed = found.tried.iter().filter_map(|(mutant, outcome)| {
        let MutantOutcome::Missed(example) = outcome else {
            return None;
        };
        let mut object = described(mutant);
        object["example"] = json!(example);
        Some(object)
    });
    json!({
        "solution": found.solution,
        "possible": found.possible,
        "tried": found.tried.len(),
        "inputs": found.inputs,
        "caught": caught,
        "not_built": not_built,
        "missed": Vec::from_iter(missed),
        "undecided": Vec::from_iter(undecided.into_iter().map(described)),
    })
}
