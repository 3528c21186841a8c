//! The computer's side of one game: it draws the balls, replies, and counts what is wasted.

use anyhow::Result;

use super::advice::WastefulMove;
use super::best_play::{self, balls_in, cost};
use super::fouls::Foul;
use super::moves::{self, Kinds, Move};
use super::questions::{self, Questions};
use super::reference::{Pile, sorted_piles, take_ball};
use super::{input, score};
use crate::measure::Measure;
use crate::problem::roles::{Credit, Game, Referee};
use crate::random::Seed;
use crate::text::{self, visible};
use crate::verdict::{Ruling, Verdict};

pub struct Computer(pub Credit);

impl Referee for Computer {
    fn measures(&self) -> Vec<Measure> {
        questions::measures()
    }

    fn start(&self, input: &[u8], draw: Seed) -> Result<Box<dyn Game>> {
        let counts = input::parse(&text::decode(input))?;
        let balls = drawn(&counts, draw);
        let in_box = sorted_piles(&counts);
        Ok(Box::new(Round {
            credit: self.0,
            questions: Questions {
                asked: 0,
                optimal: best_play::total(in_box.clone(), &balls),
                wasted: 0.0,
            },
            counts,
            balls,
            told: 0,
            lines: 0,
            possible: in_box.clone(),
            possible_cost: cost(&in_box),
            ruled_out: Vec::with_capacity(in_box.len()),
            in_box,
            lucky_guesses: 0,
            first_slip: None,
        }))
    }

    fn in_python(&self) -> &'static str {
        include_str!("referee.py")
    }

    fn python_setup(&self, input: &[u8], draw: Seed) -> Result<serde_json::Value> {
        let counts = input::parse(&text::decode(input))?;
        let balls = drawn(&counts, draw);
        Ok(serde_json::json!({
            "optimal": best_play::total(sorted_piles(&counts), &balls),
            "counts": counts,
            "balls": balls,
            "allowance_percent": self.0.allowance_percent,
            "partial_credit": self.0.partial,
        }))
    }
}

/// The kinds of the balls in the order drawn. Marks on record depend on it: it must never change.
pub fn drawn(counts: &[usize], draw: Seed) -> Vec<usize> {
    let piles = counts.iter().zip(1..);
    let mut balls: Vec<usize> = piles
        .flat_map(|(&count, kind)| std::iter::repeat_n(kind, count))
        .collect();
    draw.random().shuffle(&mut balls);
    balls
}

/// Every list of piles stays sorted, so that a Huffman cost takes one pass.
struct Round {
    credit: Credit,
    counts: Vec<usize>,
    balls: Vec<usize>,
    told: usize,
    lines: usize,
    in_box: Vec<Pile>,
    /// The piles that fit the replies about the current ball.
    possible: Vec<Pile>,
    possible_cost: usize,
    /// What the latest reply ruled out; a field only to spare allocations.
    ruled_out: Vec<Pile>,
    questions: Questions,
    lucky_guesses: usize,
    first_slip: Option<WastefulMove>,
}

impl Round {
    fn ask(&mut self, asked: Kinds, ball: usize) -> bool {
        let reply = asked.has(ball);
        let (balls, cost_before) = (balls_in(&self.possible), self.possible_cost);
        self.ruled_out.clear();
        let misfits = self
            .possible
            .extract_if(.., |pile| asked.has(pile.kind) != reply);
        self.ruled_out.extend(misfits);
        self.possible_cost = cost(&self.possible);
        self.questions.asked += 1;

        // A question that splits nothing needs no rule of its own: this makes it waste 1.
        let excess = balls + self.possible_cost + cost(&self.ruled_out) - cost_before;
        if excess > 0 {
            let waste = excess as f64 / balls as f64;
            self.questions.wasted += waste;
            if self.first_slip.is_none() {
                let mut before = [&self.possible[..], &self.ruled_out].concat();
                before.sort_unstable();
                self.first_slip = Some(self.slip(Move::Ask(asked), before, waste));
            }
        }
        reply
    }

    fn tell(&mut self, kind: usize, ball: usize) -> Result<(), Foul> {
        let possible = self.possible.len();
        if kind != ball {
            let holds_kind = |piles: &[Pile]| piles.iter().any(|pile| pile.kind == kind);
            return Err(if holds_kind(&self.possible) {
                Foul::GuessedWrong { ball, possible }
            } else if holds_kind(&self.in_box) {
                Foul::ToldRuledOutKind { ball }
            } else {
                Foul::ToldEmptyKind { ball }
            });
        }
        if possible > 1 {
            // Asking would settle the ball in at most `possible - 1`, so a guess always costs more.
            self.questions.asked += possible as u64;
            self.questions.wasted += self.waste_of_guess();
            self.lucky_guesses += 1;
            if self.first_slip.is_none() {
                self.first_slip = Some(self.guess(kind));
            }
        }
        let place = best_play::place_of(ball, &self.in_box);
        take_ball(&mut self.in_box, place);
        self.possible.clone_from(&self.in_box);
        self.possible_cost = cost(&self.possible);
        self.told += 1;
        Ok(())
    }

    fn waste_of_guess(&self) -> f64 {
        self.possible.len() as f64 - self.possible_cost as f64 / balls_in(&self.possible) as f64
    }

    fn guess(&self, kind: usize) -> WastefulMove {
        self.slip(
            Move::Tell(kind),
            self.possible.clone(),
            self.waste_of_guess(),
        )
    }

    fn slip(&self, made: Move, possible: Vec<Pile>, waste: f64) -> WastefulMove {
        WastefulMove {
            position: format!(
                "{}, before line {} of the program's output,",
                self.position(),
                self.lines
            ),
            kinds: self.counts.len(),
            in_box: self.in_box.clone(),
            possible,
            made,
            waste,
        }
    }

    fn play(&mut self, line: &[u8], reply: &mut Vec<u8>) -> Result<(), Foul> {
        let &ball = self.balls.get(self.told).ok_or(Foul::WentOn)?;
        match moves::parse(line, self.counts.len())? {
            Move::Ask(asked) => reply.extend([b'0' + u8::from(self.ask(asked, ball)), b'\n']),
            Move::Tell(kind) => self.tell(kind, ball)?,
        }
        Ok(())
    }

    fn penalty(&self, foul: Foul, line: &str) -> Ruling {
        Ruling {
            summary: foul.summary().to_owned(),
            measured: self.questions.measured(),
            ..Ruling::wrong(format!(
                "{}, {line}: {}",
                self.position(),
                foul.explanation()
            ))
        }
    }
}

impl Game for Round {
    fn opening(&self) -> Vec<u8> {
        input::render(&self.counts).into_bytes()
    }

    fn hear(&mut self, line: &[u8], reply: &mut Vec<u8>) -> Option<Ruling> {
        self.lines += 1;
        let line = line.trim_ascii();
        if line.is_empty() {
            return None;
        }
        let foul = self.play(line, reply).err()?;
        let mut ruling = self.penalty(
            foul,
            &format!("line {} `{}`", self.lines, visible(line, 60)),
        );
        if let (Foul::GuessedWrong { .. }, Ok(Move::Tell(kind))) =
            (foul, moves::parse(line, self.counts.len()))
        {
            ruling.counterexample = Some(self.guess(kind).explained());
        }
        Some(ruling)
    }

    fn is_over(&self) -> bool {
        self.told == self.balls.len()
    }

    fn position(&self) -> String {
        let balls = self.balls.len();
        format!("ball {} of {balls}", balls.min(self.told + 1))
    }

    fn finish(&self) -> Ruling {
        if !self.is_over() {
            let left = self.balls.len() - self.told;
            let line = match self.lines {
                0 => "before line 1".to_owned(),
                lines => format!("after line {lines}"),
            };
            return self.penalty(Foul::StoppedEarly { left }, &line);
        }
        let mut ruling = score::ruling(self.questions, self.lucky_guesses, self.credit);
        ruling.measured = self.questions.measured();
        if ruling.verdict != Verdict::Accepted {
            ruling.counterexample = self.first_slip.as_ref().map(WastefulMove::explained);
        }
        ruling
    }
}
