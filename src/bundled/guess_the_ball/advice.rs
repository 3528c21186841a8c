//! A wasteful move, explained so that a student can check it by hand.

use super::best_play::{balls_in, cost, first_question};
use super::input::render;
use super::moves::Move;
use super::reference::Pile;
use crate::text::counted;
use crate::verdict::Counterexample;

/// A move, and what the program knew when it made it.
pub struct WastefulMove {
    pub position: String,
    pub kinds: usize,
    pub in_box: Vec<Pile>,
    pub possible: Vec<Pile>,
    pub made: Move,
    /// In questions, on average.
    pub waste: f64,
}

impl WastefulMove {
    pub fn explained(&self) -> Counterexample {
        let mut counts = vec![0; self.kinds];
        for pile in &self.in_box {
            counts[pile.kind - 1] = pile.count;
        }
        let best = best_move(&self.possible);
        let (got, fault) = match self.made {
            Move::Tell(kind) => (
                format!("! {kind}"),
                format!(
                    "is a guess, which counts as {} even if it is right",
                    counted(self.possible.len(), "question")
                ),
            ),
            Move::Ask(asked) => {
                let named = self.possible.iter().filter(|pile| asked.has(pile.kind));
                let fault = if (1..self.possible.len()).contains(&named.count()) {
                    let average = average(&self.possible) + self.waste;
                    format!("leads to {} at best", questions(average))
                } else {
                    "has a reply that is known already".to_owned()
                };
                (question(&asked.in_order()), fault)
            }
        };
        let explanation = format!(
            "At {} the box holds the counts above. Still possible: {}.\n\
             {}\n\
             The program's `{got}` {fault}, so it wastes {}.",
            self.position,
            listed(&self.possible),
            best_plan(&self.possible),
            questions(self.waste),
        );
        Counterexample {
            input: render(&counts),
            expected: best + "\n",
            got: got + "\n",
            explanation,
            secret: true,
        }
    }
}

/// One sentence on the best way to find a ball from one of these sorted piles.
pub fn best_plan(piles: &[Pile]) -> String {
    let best = best_move(piles);
    match piles {
        [_] => format!("With one kind possible, `{best}` needs no question."),
        _ => format!(
            "A best question is `{best}`: starting with it, the ball takes {} on average.",
            questions(average(piles))
        ),
    }
}

fn best_move(piles: &[Pile]) -> String {
    match piles {
        [only] => format!("! {}", only.kind),
        _ => question(&first_question(piles)),
    }
}

fn average(piles: &[Pile]) -> f64 {
    cost(piles) as f64 / balls_in(piles) as f64
}

fn question(kinds: &[usize]) -> String {
    let listed: String = kinds.iter().map(|kind| format!(" {kind}")).collect();
    format!("? {}{listed}", kinds.len())
}

/// Three decimals show even the smallest waste, one question in 1000 balls.
fn questions(amount: f64) -> String {
    let rounded = (amount * 1e3).round() / 1e3;
    format!(
        "{rounded} question{}",
        if rounded == 1.0 { "" } else { "s" }
    )
}

fn listed(piles: &[Pile]) -> String {
    const MOST_SHOWN: usize = 12;
    let mut piles = piles.to_vec();
    piles.sort_by_key(|pile| pile.kind);
    let parts: Vec<String> = if piles.len() > MOST_SHOWN {
        piles.iter().map(|pile| pile.kind.to_string()).collect()
    } else {
        let with_count = |pile: &Pile| format!("{} ({})", pile.kind, counted(pile.count, "ball"));
        piles.iter().map(with_count).collect()
    };
    let noun = if parts.len() == 1 { "kind" } else { "kinds" };
    format!("{noun} {}", parts.join(", "))
}
