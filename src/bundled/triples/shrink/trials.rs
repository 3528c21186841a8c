//! Runs the program on lists of games, and keeps the smallest list that it fails on.

use crate::bundled::triples::game::{Game, file};
use crate::bundled::triples::reference::Search;
use crate::problem::roles::Trial;

/// The budget of runs is spent.
pub struct OutOfRuns;

pub type Step<T = ()> = Result<T, OutOfRuns>;

/// Into how many pieces at most a long list is cut to see which of them can go.
const MOST_PIECES: usize = 16;

pub struct Trials<'a> {
    attempt: &'a mut dyn FnMut(&[u8]) -> Trial,
    search: Search,
    pub smallest: Vec<Game>,
}

/// Fewer games come first, then fewer cards, then cards in order.
fn bulk(games: &[Game]) -> (usize, usize, bool) {
    let cards = games.iter().map(|game| game.0.len()).sum();
    (games.len(), cards, games != in_order(games))
}

fn in_order(games: &[Game]) -> Vec<Game> {
    games
        .iter()
        .map(|game| Game::in_order(game.drawn()))
        .collect()
}

impl<'a> Trials<'a> {
    pub fn new(failed: Vec<Game>, attempt: &'a mut dyn FnMut(&[u8]) -> Trial) -> Self {
        Self {
            attempt,
            search: Search::with_empty_memory(),
            smallest: failed,
        }
    }

    /// What the program printed, if it failed.
    fn run(&mut self, games: &[Game]) -> Step<Option<Vec<u8>>> {
        match (self.attempt)(&file(games)) {
            Trial::Stop => Err(OutOfRuns),
            Trial::Passed => Ok(None),
            Trial::Failed(output) => {
                if games.len() <= self.smallest.len() && bulk(games) < bulk(&self.smallest) {
                    self.smallest = games.to_vec();
                }
                Ok(Some(output))
            }
        }
    }

    pub fn fails(&mut self, games: &[Game]) -> Step<bool> {
        Ok(self.run(games)?.is_some())
    }

    /// Tries the cards in order first, as that is easier to read, and then as they are.
    pub fn fails_in_some_order(&mut self, games: &[Game]) -> Step<bool> {
        let sorted = in_order(games);
        Ok(self.fails(&sorted)? || (sorted != games && self.fails(games)?))
    }

    pub fn put_in_order(&mut self) -> Step {
        let sorted = in_order(&self.smallest);
        if sorted != self.smallest {
            self.run(&sorted)?;
        }
        Ok(())
    }

    /// Tries many games in one run, and follows up the first that goes wrong.
    pub fn sift(&mut self, games: &[Game]) -> Step {
        if !games.is_empty()
            && let Some(output) = self.run(games)?
        {
            self.isolate(games, &output)?;
        }
        Ok(())
    }

    /// Looks for the fewest of `games` that fail, given the `output` of a failed run on all.
    pub fn isolate(&mut self, games: &[Game], output: &[u8]) -> Step {
        let mut last = self.first_wrong(games, output);
        if self.fails_in_some_order(&games[last..=last])? {
            return Ok(());
        }
        // A crash loses buffered output, and a format fault shifts it: the suspect may be early.
        if last + 1 < games.len() && !self.fails(&games[..=last])? {
            last = self.boundary(last, games.len() - 1, |end| &games[..=end])?;
            if self.fails_in_some_order(&games[last..=last])? {
                return Ok(());
            }
        }
        // So the game goes wrong only after others.
        if last == 0 || self.fails(&games[last - 1..=last])? {
            return Ok(());
        }
        let first = self.boundary(last - 1, 0, |start| &games[start..=last])?;
        if !self.fails(&[games[first].clone(), games[last].clone()])? {
            self.thin_out(games[first..=last].to_vec())?;
        }
        Ok(())
    }

    /// The first game with a wrong answer, or else the last game.
    fn first_wrong(&mut self, games: &[Game], output: &[u8]) -> usize {
        let mut answers = output
            .split(u8::is_ascii_whitespace)
            .filter(|word| !word.is_empty());
        let is_wrong =
            |game: &Game| answers.next() != Some(&[b'0' + self.search.winner(game.drawn())]);
        games.iter().position(is_wrong).unwrap_or(games.len() - 1)
    }

    /// By bisection, the index nearest to `passing` whose `slice` fails, as that of `failing` does.
    fn boundary<'g>(
        &mut self,
        mut passing: usize,
        mut failing: usize,
        slice: impl Fn(usize) -> &'g [Game],
    ) -> Step<usize> {
        while passing.abs_diff(failing) > 1 {
            let middle = passing.midpoint(failing);
            if self.fails(slice(middle))? {
                failing = middle;
            } else {
                passing = middle;
            }
        }
        Ok(failing)
    }

    /// Drops ever smaller pieces of the list, but never its last game.
    fn thin_out(&mut self, mut games: Vec<Game>) -> Step {
        let mut length = games.len() / 2;
        while length > 0 && games.len() / length <= MOST_PIECES {
            let mut start = 0;
            while start + length < games.len() {
                let rest = [&games[..start], &games[start + length..]].concat();
                if self.fails(&rest)? {
                    games = rest;
                } else {
                    start += length;
                }
            }
            length /= 2;
        }
        Ok(())
    }
}
