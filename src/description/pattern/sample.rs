//! Making up a text that a regular expression matches.

use super::Pattern;
use super::syntax::{Kind, Node, total_lengths};
use crate::random::Random;

/// How often an open-ended repetition goes round at most, unless a count is asked for.
const OPEN_ENDED: usize = 100;

#[derive(Clone, Copy)]
pub enum Repeats {
    /// By so many.
    AboveFewest(usize),
    BelowMost(usize),
    /// Any number up to this.
    UpTo(usize),
    Near(usize),
}

#[derive(Clone, Copy)]
pub enum Letters {
    First,
    Last,
    /// Those at which a range of their class starts or ends.
    Edges,
    /// This many neighbours, from a place that the second number fixes.
    Few(usize, usize),
    Rising,
    Falling,
    Any,
}

pub struct Sampler<'a> {
    pub random: &'a mut Random,
    pub letters: Letters,
    pub text: Vec<u8>,
}

impl Sampler<'_> {
    /// Past the length `room`, nothing is repeated more than it must be.
    pub fn sample(mut self, pattern: &Pattern, repeats: Repeats, room: usize) -> Vec<u8> {
        self.freely(&pattern.tree, repeats, room);
        self.text
    }

    /// Of that length, or near it where the pattern has gaps between its lengths.
    pub fn sample_of_length(mut self, pattern: &Pattern, length: usize) -> Vec<u8> {
        self.fitted(&pattern.tree, length);
        self.text
    }

    fn freely(&mut self, node: &Node, repeats: Repeats, room: usize) {
        match &node.kind {
            Kind::Class { usual, edges, .. } => self.letter(usual, edges),
            Kind::Start | Kind::End => {}
            Kind::Sequence(parts) => parts
                .iter()
                .for_each(|part| self.freely(part, repeats, room)),
            Kind::Choice(parts) => {
                let part = &parts[self.random.below(parts.len())];
                self.freely(part, repeats, room);
            }
            Kind::Repeat(part, fewest, most) => {
                let count = match repeats {
                    Repeats::AboveFewest(more) => fewest + more,
                    // An optional part is no size, so it stays a matter of chance.
                    _ if *most == 1 => self.random.below(2),
                    Repeats::BelowMost(_) if *most == usize::MAX => OPEN_ENDED,
                    Repeats::BelowMost(less) => most.saturating_sub(less),
                    Repeats::UpTo(count) => {
                        self.random.within(*fewest..=(fewest + count).min(*most))
                    }
                    Repeats::Near(count) => count,
                };
                let start = self.text.len();
                for done in 0..count.clamp(*fewest, *most) {
                    let before = self.text.len();
                    if done >= *fewest && before >= room {
                        break;
                    }
                    self.freely(part, repeats, room);
                    if self.text.len() == before && part.shortest == 0 {
                        break;
                    }
                }
                self.order(part, start);
            }
        }
    }

    fn order(&mut self, repeated: &Node, start: usize) {
        match (&repeated.kind, self.letters) {
            (Kind::Class { .. }, Letters::Rising) => self.text[start..].sort_unstable(),
            (Kind::Class { .. }, Letters::Falling) => {
                self.text[start..].sort_unstable_by(|a, b| b.cmp(a))
            }
            _ => {}
        }
    }

    fn fitted(&mut self, node: &Node, length: usize) {
        let length = length.clamp(node.shortest, node.longest);
        let (start, end) = (self.text.len(), self.text.len().saturating_add(length));
        match &node.kind {
            Kind::Class { usual, edges, .. } => self.letter(usual, edges),
            Kind::Start | Kind::End => {}
            Kind::Sequence(parts) => {
                for (at, part) in parts.iter().enumerate() {
                    let later = if node.shortest == node.longest {
                        (0, usize::MAX)
                    } else {
                        total_lengths(&parts[at + 1..])
                    };
                    self.share(part, end, later, 1);
                }
            }
            Kind::Choice(parts) => {
                let distance =
                    |part: &&Node| length.abs_diff(length.clamp(part.shortest, part.longest));
                let first = self.random.below(parts.len());
                if let Some(part) = parts[first..]
                    .iter()
                    .chain(&parts[..first])
                    .min_by_key(distance)
                {
                    self.fitted(part, length);
                }
            }
            Kind::Repeat(..) if length == 0 => {}
            Kind::Repeat(part, fewest, most) => {
                let low = length.div_ceil(part.longest.max(1)).clamp(*fewest, *most);
                let high = (length / part.shortest.max(1)).clamp(low, *most);
                for later in (0..self.random.within(low..=high)).rev() {
                    self.share(
                        part,
                        end,
                        (
                            part.shortest.saturating_mul(later),
                            part.longest.saturating_mul(later),
                        ),
                        later + 1,
                    );
                }
                self.order(part, start);
            }
        }
    }

    /// Writes `part`, leaving before `end` a length that the later parts can have. Where `alike`
    /// parts are left, it takes about its share.
    fn share(&mut self, part: &Node, end: usize, later: (usize, usize), alike: usize) {
        let (shortest, longest) = later;
        let left = end.saturating_sub(self.text.len());
        let low = left
            .saturating_sub(longest)
            .clamp(part.shortest, part.longest);
        let twice_its_share = (2 * left).div_ceil(alike).saturating_sub(part.shortest);
        let high = left.saturating_sub(shortest).min(twice_its_share);
        let high = high.clamp(low, part.longest);
        let length = self.random.within(low..=high);
        self.fitted(part, length);
    }

    fn letter(&mut self, usual: &[u8], edges: &[u8]) {
        let class = match self.letters {
            Letters::Edges => edges,
            _ => usual,
        };
        let last = class.len() - 1;
        let at = match self.letters {
            _ if last == 0 => 0,
            Letters::First => 0,
            Letters::Last => last,
            Letters::Few(count, from) => {
                (from % class.len() + self.random.below(count)) % class.len()
            }
            Letters::Edges | Letters::Rising | Letters::Falling | Letters::Any => {
                self.random.below(class.len())
            }
        };
        self.text.push(class[at]);
    }
}
