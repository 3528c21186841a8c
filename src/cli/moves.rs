//! The list of marks that a regrade moved.

use crate::class::{Mark, Move};
use crate::text::{counted, visible};

pub fn list(moves: &[Move]) -> String {
    if moves.is_empty() {
        return "No mark moved since the last run.\n".to_owned();
    }
    let heading = format!(
        "{} moved since the last run:\n",
        counted(moves.len(), "mark")
    );
    let lines = moves.iter().filter_map(|&Move { before, after }| {
        let Mark { student, id, .. } = after.or(before)?;
        let who = match id.as_str() {
            "" => student.clone(),
            id => format!("{student} ({id})"),
        };
        let who = visible(who.as_bytes(), 120);
        Some(format!(
            "  {who}: {} -> {}\n",
            standing(before),
            standing(after)
        ))
    });
    [heading].into_iter().chain(lines).collect()
}

fn standing(mark: Option<&Mark>) -> String {
    match mark {
        None => "not listed".to_owned(),
        Some(mark) => mark
            .score
            .map_or(mark.verdict.words(), |score| score.to_string()),
    }
}
