//! What `grader stress` found, for a terminal and as JSON.

use std::path::Path;

use super::{findings, json, terminal};
use crate::judge::Judge;
use crate::judge::stress::Search;
use crate::text::{counted, printable};
use crate::verdict::Verdict;

pub fn json(judge: &Judge, search: &Search) -> serde_json::Value {
    let failure = search.failure.as_ref();
    serde_json::json!({
        "format": 1,
        "problem": judge.problem.name,
        "isolation": judge.isolation(),
        "inputs": search.tried,
        "verdict": failure.map_or(Verdict::Accepted, |failure| failure.result.verdict),
        "seed": failure.map(|failure| failure.seed),
        "case": failure.map(|failure| json::case(&failure.result)),
        "counterexample": failure.and_then(|failure| failure.counterexample.as_ref()),
    })
}

pub fn text(judge: &Judge, search: &Search, saved_in: Option<&Path>) -> String {
    let (inputs, isolation) = (counted(search.tried as usize, "input"), judge.isolation());
    let Some(failure) = &search.failure else {
        return format!("No failure in {inputs} (isolation: {isolation}).\n");
    };
    let result = &failure.result;
    let (seed, name) = (failure.seed, &result.name);
    let replay = match failure.is_extra {
        true => format!("To make the input again, gen with --family {name} --seed {seed}"),
        false => format!("To replay it, judge with --seed {seed} --case {name}"),
    };
    let mut text = format!(
        "Found a failure after {inputs} (isolation: {isolation}): {}.\n{}\n{replay}\n",
        result.verdict.words(),
        format!("{}\n{}", findings::case_message(result), result.stderr).trim(),
    );
    if let Some(folder) = saved_in {
        // The seed too, as it picks an interactive problem's draw.
        text += &format!(
            "To replay the smallest failure, judge with --seed {} --cases {}\n",
            failure.seed,
            folder.display()
        );
    }
    let example = failure.counterexample.as_ref();
    printable(&text) + &example.map(terminal::counterexample).unwrap_or_default()
}
