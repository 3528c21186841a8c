//! Similar programs on the terminal.

use std::path::Path;

use super::words::{NEXT_CLOSEST, conclusions, detail, extent, omissions, percent};
use crate::class::ClassResults;
use crate::report::figures::some_of;
use crate::report::style::{self, paint};
use crate::report::terminal::layout::{Align, heading, one_line, table};
use crate::similarity::{Comparison, Pair};
use crate::text::counted;

/// The page and the JSON have the rest.
const MOST_LINES: usize = 30;

fn some_lines(title: &str, lines: &[String]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let shown = lines
        .iter()
        .take(MOST_LINES)
        .map(|line| format!("  {}\n", one_line(line)));
    heading(&format!("{title} ({})", lines.len())) + &String::from_iter(shown) + &more(lines.len())
}

fn more(count: usize) -> String {
    match count.saturating_sub(MOST_LINES) {
        0 => String::new(),
        more => format!("  and {more} more; --json has them all\n"),
    }
}

pub fn terminal(title: &str, found: &Comparison, page: Option<&Path>) -> String {
    let mut shown = paint(
        style::HEADING,
        format!("{}: {}", one_line(title), extent(found)),
    ) + "\n";
    shown.extend(
        conclusions(found)
            .iter()
            .map(|sentence| format!("  {sentence}\n")),
    );
    let name = |author: usize| found.authors[author].name.clone();
    let row = |pair: &Pair| {
        let rarest = pair
            .overlap
            .iter()
            .flat_map(|overlap| &overlap.details)
            .map(detail)
            .next();
        let rarest = rarest.map(|(what, text)| format!("{what} {text}"));
        let [a, b] = pair.authors.map(name);
        let cells = [percent(pair.similarity), a, b, rarest.unwrap_or_default()];
        Vec::from(cells.map(|cell| (style::PLAIN, cell)))
    };
    let pair_table = |pairs: &[Pair]| {
        let columns = [
            ("Similarity", Align::Right),
            ("One", Align::Left),
            ("The other", Align::Left),
            ("Both have", Align::Left),
        ];
        let rows = Vec::from_iter(pairs.iter().take(MOST_LINES).map(row));
        table(&columns, &rows) + &more(pairs.len())
    };
    if !found.pairs.is_empty() {
        shown += &format!("\n{}", pair_table(&found.pairs));
    }
    if !found.next_closest.is_empty() {
        shown += &(heading(NEXT_CLOSEST) + &pair_table(&found.next_closest));
    }
    let cluster =
        |members: &Vec<usize>| some_of(&Vec::from_iter(members.iter().copied().map(name)), 8);
    shown += &some_lines(
        "Clusters",
        &Vec::from_iter(found.clusters.iter().map(cluster)),
    );
    shown += &some_lines(
        "The same text",
        &Vec::from_iter(found.identical.iter().map(cluster)),
    );
    shown += &some_lines("Not compared", &omissions(found));
    match page {
        Some(page) => shown += &format!("\nThe page is {}.\n", one_line(&page.to_string_lossy())),
        None if found.pairs.is_empty() && found.next_closest.is_empty() => {}
        None => shown += "\nTo read each pair side by side, add --page similar.html\n",
    }
    shown
}

/// The lines of a graded class's summary. Only the page names the pairs.
pub fn class_summary(results: &ClassResults) -> String {
    let line = |(part, found): (&str, &Comparison)| {
        let mut facts = match (found.pairs.len(), found.is_too_short) {
            _ if found.programs + found.earlier_programs < 2 => return None,
            (0, true) => vec!["too short to tell".to_owned()],
            (0, false) => vec!["no pair stands out".to_owned()],
            (pairs, _) => vec![format!("{} to read in the report", counted(pairs, "pair"))],
        };
        facts.extend(
            found
                .has_much_in_common
                .then(|| "over half the class has the same code".to_owned()),
        );
        let left_out = found
            .left_out
            .iter()
            .map(|it| format!("{} of {}", it.file, it.name));
        if left_out.len() > 0 {
            facts.push(format!(
                "left out: {}",
                some_of(&Vec::from_iter(left_out), 3)
            ));
        }
        if !found.only_starter.is_empty() {
            let names = some_of(&found.only_starter, 3);
            facts.push(format!("nothing but the starter code: {names}"));
        }
        let part = if part.is_empty() {
            String::new()
        } else {
            format!("{part}: ")
        };
        Some(format!(
            "  {}\n",
            one_line(&format!("{part}{} ({})", facts.join("; "), extent(found)))
        ))
    };
    match String::from_iter(results.comparisons().filter_map(line)) {
        lines if lines.is_empty() => lines,
        lines => heading("Similar programs") + &lines,
    }
}
