//! POSIX extended regular expressions over bytes: finding the longest match, and making one up.

mod sample;
mod syntax;

use std::sync::Arc;

use regex_automata::Anchored;
use regex_automata::MatchKind;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson;
use regex_automata::util::{start, syntax::Config as Syntax};

use super::fault::limit;
pub use sample::{Letters, Repeats, Sampler};
use syntax::Node;

const LARGEST_AUTOMATON: usize = limit(100 << 20) as usize;

pub struct Pattern {
    pub source: Vec<u8>,
    tree: Node,
    automaton: DFA,
}

/// A pattern with what matching remembers from one token to the next.
pub struct Matcher {
    pattern: Arc<Pattern>,
    cache: Cache,
}

impl Pattern {
    pub fn new(source: &[u8]) -> Result<Self, String> {
        let tree =
            syntax::parse(source).map_err(|why| format!("in this regular expression, {why}"))?;
        // Reporting all matches, rather than the first alternative's, gives POSIX's longest.
        let automaton = DFA::builder()
            .configure(DFA::config().match_kind(MatchKind::All).skip_cache_capacity_check(true))
            .syntax(Syntax::new().unicode(false).utf8(false))
            .thompson(thompson::Config::new().utf8(false).nfa_size_limit(Some(LARGEST_AUTOMATON)))
            .build(&tree.to_string())
            .map_err(|_| "this regular expression is too large; use * and STRLEN in place of a large count")?;
        Ok(Self {
            source: source.to_vec(),
            tree,
            automaton,
        })
    }

    /// The work of compiling it.
    pub fn cost(&self) -> u64 {
        2000 + 20 * self.automaton.get_nfa().states().len() as u64
    }

    /// The shortest and the longest that a match can be; `usize::MAX` if there is no end.
    pub fn lengths(&self) -> (usize, usize) {
        (self.tree.shortest, self.tree.longest)
    }
}

impl Matcher {
    /// The one in `kept`, which is replaced if it is for another pattern.
    pub fn of<'a>(pattern: &Arc<Pattern>, kept: &'a mut Option<Box<Self>>) -> &'a mut Self {
        kept.take_if(|kept| !Arc::ptr_eq(&kept.pattern, pattern));
        kept.get_or_insert_with(|| {
            Box::new(Self {
                pattern: pattern.clone(),
                cache: pattern.automaton.create_cache(),
            })
        })
    }

    /// The length of the longest match at the start of the text that `byte_at` gives.
    pub fn longest_match(&mut self, mut byte_at: impl FnMut(usize) -> Option<u8>) -> Option<usize> {
        let (automaton, cache) = (&self.pattern.automaton, &mut self.cache);
        // The automaton has no bytes to quit on and never gives up, so none of its calls fails.
        let anchored = start::Config::new().anchored(Anchored::Yes);
        let mut state = automaton.start_state(cache, &anchored).ok()?;
        let (mut longest, mut at) = (None, 0);
        loop {
            let byte = byte_at(at);
            state = match byte {
                Some(byte) => automaton.next_state(cache, state, byte).ok()?,
                None => automaton.next_eoi_state(cache, state).ok()?,
            };
            // It tells of a match one byte late.
            if state.is_match() {
                longest = Some(at);
            }
            if byte.is_none() || state.is_dead() {
                return longest;
            }
            at += 1;
        }
    }

    pub fn matches(&mut self, text: &[u8]) -> bool {
        self.longest_match(|at| text.get(at).copied()) == Some(text.len())
    }
}
