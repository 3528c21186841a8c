//! The games of each family.

use std::ops::RangeInclusive;

use super::dealer::{Dealer, Miscount};
use super::kinds::three_card_hands;
use crate::bundled::triples::game::Game;
use crate::bundled::triples::hand::size;
use crate::bundled::triples::reference::{Counts, KING};

/// Counts of perfect triples at which a byte, or a 16-bit score with 100 or 64 a triple, wraps.
const WRAPS: [usize; 6] = [128, 256, 328, 512, 656, 1024];

pub struct Request {
    pub dealer: Dealer,
    pub games: usize,
    /// Cards in a hand.
    pub sizes: RangeInclusive<usize>,
    /// The family's own parameter, if it has one.
    pub level: usize,
}

impl Request {
    pub fn random(&mut self) -> Vec<Game> {
        let Dealer {
            random,
            longest_game,
            ..
        } = &mut self.dealer;
        let mut card = |_| random.within(1..=KING) as u8;
        let game = |_| Game((0..*longest_game).map(&mut card).collect());
        (0..self.games).map(game).collect()
    }

    pub fn one_value(&mut self) -> Vec<Game> {
        let Dealer {
            random,
            longest_game,
            ..
        } = &mut self.dealer;
        let first_value = random.below(KING);
        let game = |index: usize| {
            let value = (first_value + index) % KING;
            let mut cards = vec![value as u8 + 1; *longest_game];
            // Three strangers in one player's pile cost that player a perfect triple.
            if let Some(seat) = index.checked_sub(KING).map(|later| later % 2) {
                let first_round = random.below(*longest_game / 2 - 2);
                for stranger in 0..3 {
                    let card = (value + stranger + 1) % KING + 1;
                    cards[2 * (first_round + stranger) + seat] = card as u8;
                }
            }
            Game(cards)
        };
        (0..self.games).map(game).collect()
    }

    pub fn perfect(&mut self) -> Vec<Game> {
        let mut games = Vec::new();
        let poor = self
            .dealer
            .poor_hands(&(0..=self.sizes.end().saturating_sub(3)), self.games / 2);
        for index in 0..self.games {
            let (dealer, winner) = (&mut self.dealer, index % 2);
            let lead = if index % 8 < 6 {
                1
            } else {
                dealer.random.within(1..=3)
            };
            let lead = lead.min(dealer.largest_hand / 3);
            let most = dealer.largest_hand - 3 * lead;
            let weak = match poor.get(index / 4 * 2 + winner) {
                Some(hand) if index % 4 < 2 && size(hand) <= most => *hand,
                _ => {
                    let cards = dealer.random.within(most.min(*self.sizes.start())..=most);
                    dealer.plain_hand(cards)
                }
            };
            let pile = size(&weak) + 3 * lead;
            let other_pile = if winner == 0 { pile - 1 } else { pile + 1 };
            let fits =
                dealer.room(pile + other_pile).is_some() && other_pile <= dealer.largest_hand;
            let loser_pile = if fits && dealer.random.below(2) == 0 {
                other_pile
            } else {
                pile
            };
            let Some((fewest, most)) = dealer.room(pile + loser_pile) else {
                continue;
            };
            let level = match WRAPS.get(index / 2) {
                Some(wrap) if *wrap <= most => wrap - 1,
                _ if index % 3 == 0 => most,
                _ => dealer.random.within(fewest..=most),
            };
            let (mut hands, mut perfect) = ([dealer.plain_hand(loser_pile); 2], [level; 2]);
            hands[winner] = weak;
            perfect[winner] += lead;
            games.push(dealer.deal(hands, perfect));
        }
        games
    }

    pub fn triangles(&mut self) -> Vec<Game> {
        let mut hands = three_card_hands();
        self.dealer.random.shuffle(&mut hands);
        self.duels(hands, None)
    }

    pub fn plain(&mut self) -> Vec<Game> {
        let hands = self.dealer.plain_hands(&self.sizes, self.games);
        self.duels(hands, None)
    }

    pub fn poor(&mut self) -> Vec<Game> {
        let mut hands = self.dealer.poor_hands(&self.sizes, self.games);
        self.dealer.random.shuffle(&mut hands);
        self.duels(hands, Some(Miscount::TooMany))
    }

    pub fn traps(&mut self) -> Vec<Game> {
        let hands = self.dealer.traps(&self.sizes, self.games, self.level);
        self.duels(hands, Some(Miscount::TooFew))
    }

    pub fn each_rule(&mut self) -> Vec<Game> {
        let hands = self.dealer.traps_by_rule(&self.sizes, self.games);
        self.duels(hands, Some(Miscount::TooFew))
    }

    pub fn narrow(&mut self) -> Vec<Game> {
        let wanted = self.hands_for_ties();
        let hands = self.dealer.narrow_hands(&self.sizes, wanted, self.level);
        self.ties_and_duels(hands)
    }

    pub fn few_pairs(&mut self) -> Vec<Game> {
        let wanted = self.hands_for_ties();
        let hands = self.dealer.hands_of_few_pairs(&self.sizes, wanted);
        self.ties_and_duels(hands)
    }

    pub fn buried(&mut self) -> Vec<Game> {
        let wanted = self.hands_for_ties();
        let hands = self.dealer.buried_hands(&self.sizes, wanted);
        self.ties_and_duels(hands)
    }

    /// Enough for three games in four to have two chosen hands.
    fn hands_for_ties(&self) -> usize {
        self.games + self.games * 3 / 4
    }

    /// Most games tie two of the hands, and so test both. The rest have a plain rival, lest a
    /// program that is wrong on all of them should pass.
    fn ties_and_duels(&mut self, mut hands: Vec<Counts>) -> Vec<Game> {
        self.dealer.random.shuffle(&mut hands);
        let surplus = hands.len().saturating_sub(self.games);
        let mut paired = hands.split_off(hands.len() - 2 * surplus);
        let dealer = &mut self.dealer;
        paired.sort_by_cached_key(|hand| (dealer.search.most_triples(*hand), size(hand)));
        let mut games = Vec::new();
        for &[second, first] in paired.as_chunks().0 {
            if size(&first).wrapping_sub(size(&second)) <= 1 {
                games.extend(dealer.deal_level([first, second], false));
            }
        }
        self.games -= games.len();
        games.extend(self.duels(hands, Some(Miscount::TooFew)));
        games
    }

    /// One game for each hand, and round again if there are more games than hands.
    fn duels(&mut self, hands: Vec<Counts>, miscount: Option<Miscount>) -> Vec<Game> {
        let turns = hands.iter().cycle().take(self.games).enumerate();
        let game = |(index, hand): (usize, &Counts)| {
            let miscount = miscount.unwrap_or_else(|| self.dealer.miscount(hand));
            // The first two are a win and a tie, so that even a short file has two answers.
            let tie = index == 1 || (index > 1 && self.dealer.random.below(3) == 0);
            let hands = self.dealer.duel(*hand, miscount, tie)?;
            let longest = index == 0 || self.dealer.random.below(3) == 0;
            self.dealer.deal_level(hands, longest)
        };
        turns.filter_map(game).collect()
    }
}
