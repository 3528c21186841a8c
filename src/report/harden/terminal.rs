//! What `grader harden` found in one problem, for a terminal.

use anyhow::Result;

use super::HardenedPart;
use crate::judge::harden::{Hardening, Move};
use crate::marks;
use crate::report::example::{example, labelled};
use crate::report::figures::some_of;
use crate::report::parts::banner;
use crate::report::style::{self, paint};
use crate::report::terminal::layout::{Align, block, heading, table};
use crate::text::{self, counted};

const MOST_NAMED: usize = 6;

pub fn terminal(part: &HardenedPart) -> Result<String> {
    let found = &part.found;
    let mut shown = match part.name {
        "" => String::new(),
        name => banner(name),
    };
    shown += &tried(found);
    shown += &suspicions(found);
    for new in &found.cases {
        let (name, count) = (new.name(), new.exposes.len());
        shown += &heading(&format!("{name} exposes {}", counted(count, "program")));
        shown += &labelled("Input", &text::decode(&new.case.input.bytes()?), 2);
        if new.case.answer.size()? > 0 {
            shown += &labelled("Answer", &text::decode(&new.case.answer.bytes()?), 2);
        }
    }
    Ok(shown + &moves(part) + &conclusion(part))
}

fn tried(found: &Hardening) -> String {
    let mut shown = format!(
        "Tried {} on {}. Today's tests accept {}.\n",
        counted(found.inputs, "fresh input"),
        counted(found.programs, "program"),
        found.right
    );
    if found.not_run > 0 {
        let hand_ins = counted(found.not_run, "hand-in");
        shown += &format!("Left out {hand_ins} with no program that builds and gets a score.\n");
    }
    if found.cut_short > 0 {
        let programs = counted(found.cut_short, "program");
        shown += &format!("The largest inputs were not tried on {programs} that took too long.\n");
    }
    shown
}

fn suspicions(found: &Hardening) -> String {
    let mut shown = String::new();
    let title = |words| format!("\n{}\n", paint(style::WARNING.bold(), words));
    if let Some(dispute) = &found.dispute {
        shown += &title("Suspect the reference, or the description of the input");
        shown += &block(
            &format!(
                "On {}, most of the accepted programs disagree with the reference; on this one, {} of {}.\n\
                 Either the reference is wrong, or the statement does not allow such an input. None of these became a case.",
                counted(found.disputed, "input"),
                dispute.against,
                found.right
            ),
            2,
        );
        shown += &example(&dispute.example, "One of them", 2);
    }
    if let Some(first) = found.unanswered.first() {
        let inputs = counted(found.unanswered.len(), "valid input");
        shown += &title("The reference fails");
        shown += &block(
            &format!(
                "It gives no answer to {inputs}, or none within the limits. Mend it, or narrow the description or the generator."
            ),
            2,
        );
        shown += &labelled("Input", &text::decode(&first.input), 2);
        shown += &labelled("Error", &first.error, 2);
    }
    shown
}

fn moves(part: &HardenedPart) -> String {
    let found = &part.found;
    if found.moves.is_empty() {
        return String::new();
    }
    let row = |moved: &Move| {
        let fails = Vec::from_iter(moved.fails.iter().map(|&at| found.cases[at].name()));
        let [before, after] = [moved.before, moved.after].map(|it| marks::scaled(it, part.points));
        let style = if moved.after < moved.before {
            style::BAD
        } else {
            style::PLAIN
        };
        vec![
            (style::PLAIN, part.students[moved.hand_in].name.clone()),
            (style::PLAIN, before.to_string()),
            (style, after.to_string()),
            (style::PLAIN, some_of(&fails, MOST_NAMED)),
        ]
    };
    let columns = [
        ("student", Align::Left),
        ("today", Align::Right),
        ("then", Align::Right),
        ("fails", Align::Left),
    ];
    let title = format!("Marks that would move, out of {}", part.points);
    heading(&title) + &table(&columns, &Vec::from_iter(found.moves.iter().map(row)))
}

fn conclusion(part: &HardenedPart) -> String {
    let (found, mut lines) = (&part.found, Vec::new());
    if !found.unexposed.is_empty() {
        let names = Vec::from_iter(found.unexposed.iter().map(|&at| &part.students[at].name));
        lines.push(format!(
            "Failed a fresh input, but no case here (past --most-cases, or the failure did not repeat): {}.",
            some_of(&names, MOST_NAMED)
        ));
    }
    if found.cases.is_empty() {
        lines.push("No new case: found none that exposes a program.".to_owned());
        return format!("\n{}", block(&lines.join("\n"), 0));
    }
    let (addition, folder) = (&found.addition, part.folder.display());
    lines.push(format!(
        "Wrote {} to {folder}, exposing {} of the {} accepted today.",
        counted(found.cases.len(), "case"),
        found.right_exposed(),
        counted(found.right, "program"),
    ));
    if found.moves.iter().any(|it| it.after > it.before) {
        lines.push("Some marks would rise, because those programs pass the new cases.".to_owned());
    }
    let target = format!("{}/{}", addition.parent, addition.name);
    lines.push(match addition.is_group {
        true => format!(
            "No test or mark has changed. To add them as a group of weight 1, copy that folder to {} in the problem.",
            target.trim_start_matches('/')
        ),
        false => format!(
            "No test or mark has changed. To add them, copy the files into {} in the package.",
            addition.parent
        ),
    });
    format!("\n{}", block(&lines.join("\n"), 0))
}
