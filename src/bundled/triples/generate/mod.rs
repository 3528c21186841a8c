//! The families of test inputs and their parameters.
//!
//! The bytes that a seed gives are a promise to users. Any change to the order or number of
//! random draws in this folder breaks it: add a family rather than alter one.

mod dealer;
mod families;
mod greedy;
mod kinds;
mod search;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::game::{STOCK, file};
use super::hand::FULL;
use crate::bundled::params::Params;
use crate::problem::roles::{Generator, InputRequest};
use crate::submission::Host;
pub use dealer::{Dealer, Miscount};
pub use families::Request;
#[cfg(test)]
pub use kinds::FEWEST_TRIPLES;

const MOST_GAMES: usize = 100_000;
const MOST_CARDS: usize = 50_000_000;

#[derive(Clone)]
struct Family {
    name: &'static str,
    about: &'static str,
    games: fn(&mut Request) -> Vec<super::game::Game>,
    usual_size: usize,
    usual_games: usize,
    /// The usual `min` and `max`, for a family that takes them.
    hand: Option<RangeInclusive<usize>>,
    /// A parameter of the family's own: its key, usual value and greatest value.
    level: Option<(&'static str, usize, usize)>,
}

const PLAIN: Family = Family {
    name: "plain",
    about: "ordinary hands whose common triples decide the game",
    games: Request::plain,
    usual_size: 40,
    usual_games: 100,
    hand: Some(0..=15),
    level: None,
};

const FAMILIES: [Family; 11] = [
    Family {
        name: "random",
        about: "uniformly random cards",
        games: Request::random,
        hand: None,
        ..PLAIN
    },
    Family {
        name: "one-value",
        about: "13 games of a single value, then games in which three other cards decide",
        games: Request::one_value,
        usual_size: 10_000,
        usual_games: 15,
        hand: None,
        ..PLAIN
    },
    Family {
        name: "perfect",
        about: "the winner has more perfect triples and the loser more cards for common ones",
        games: Request::perfect,
        hand: Some(0..=12),
        ..PLAIN
    },
    Family {
        name: "triangles",
        about: "every hand of three cards, in turn",
        games: Request::triangles,
        usual_size: 6,
        usual_games: 442,
        hand: None,
        ..PLAIN
    },
    PLAIN,
    Family {
        name: "poor",
        about: "hands with fewer triples than their size suggests",
        games: Request::poor,
        hand: Some(3..=15),
        ..PLAIN
    },
    Family {
        name: "traps",
        about: "hands that defeat the best greedy rules",
        games: Request::traps,
        hand: Some(6..=12),
        level: Some(("rules", 3, greedy::BEST_RULES)),
        ..PLAIN
    },
    Family {
        name: "each-rule",
        about: "an equal share of hands against each of twelve greedy rules",
        games: Request::each_rule,
        hand: Some(6..=15),
        ..PLAIN
    },
    Family {
        name: "narrow",
        about: "hands with few best plays, which a faulty search misses",
        games: Request::narrow,
        hand: Some(6..=10),
        level: Some(("ways", 3, 100)),
        ..PLAIN
    },
    Family {
        name: "few-pairs",
        about: "hands whose aces need every pair, however far off",
        games: Request::few_pairs,
        hand: Some(6..=15),
        ..PLAIN
    },
    Family {
        name: "buried",
        about: "hands whose only triple lies among useless cards",
        games: Request::buried,
        hand: Some(6..=8),
        ..PLAIN
    },
];

pub fn families() -> BTreeMap<String, Arc<dyn Generator>> {
    let entry = |family: Family| (family.name.into(), Arc::new(family) as Arc<dyn Generator>);
    FAMILIES.into_iter().map(entry).collect()
}

impl Family {
    /// Each parameter's key and usual value.
    fn parameters(&self) -> Vec<(&'static str, usize)> {
        let mut parameters = vec![("games", self.usual_games)];
        if let Some(hand) = &self.hand {
            parameters.extend([("min", *hand.start()), ("max", *hand.end())]);
        }
        parameters.extend(self.level.map(|(key, usual, _)| (key, usual)));
        parameters
    }

    fn request(&self, input: InputRequest) -> Result<Request> {
        let keys: Vec<_> = self.parameters().iter().map(|(key, _)| *key).collect();
        let params = Params::new(input, &keys)?;
        let (usual_min, usual_max) = self.hand.clone().unwrap_or(3..=3).into_inner();
        let min = params.number("min", usual_min, 0..=FULL)?;
        let max = params.number("max", usual_max.max(min), 3..=FULL)?;
        let min = params.number("min", min.min(max), 0..=max)?;
        let usual_size = self.usual_size.max(2 * max);
        let size = params.size(usual_size, STOCK)?;
        let games = params.number("games", self.usual_games, 1..=MOST_GAMES)?;
        ensure!(
            games * size <= MOST_CARDS,
            "{games} games of {size} cards are more than {MOST_CARDS} cards; ask for fewer"
        );
        let level = self
            .level
            .map(|(key, usual, most)| params.number(key, usual, 1..=most));
        let dealer = Dealer::new(input.seed, size, max);
        ensure!(
            min <= dealer.largest_hand,
            "two hands of {min} cards need a size of {} or more",
            2 * min
        );
        Ok(Request {
            sizes: min..=dealer.largest_hand,
            dealer,
            games,
            level: level.transpose()?.unwrap_or_default(),
        })
    }
}

impl Generator for Family {
    fn is_published(&self) -> bool {
        true
    }

    fn generate(&self, _: &Host, input: InputRequest) -> Result<Vec<u8>> {
        let mut request = self.request(input)?;
        let mut games = (self.games)(&mut request);
        ensure!(
            !games.is_empty(),
            "found no such game with hands of {} to {} cards; widen `min` and `max`, raise the \
             size, or ask for less",
            request.sizes.start(),
            request.sizes.end()
        );
        request.dealer.random.shuffle(&mut games);
        Ok(file(&games))
    }

    fn about(&self) -> String {
        let parameters = self.parameters();
        let usual: Vec<_> = parameters
            .iter()
            .map(|(key, usual)| format!("{key}={usual}"))
            .collect();
        format!(
            "{} (size: most cards in a game, {}; {})",
            self.about,
            self.usual_size,
            usual.join(" ")
        )
    }
}
