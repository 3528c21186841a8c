//! What each value of a description is for, and on which values a step depends.

use std::collections::BTreeSet;

use super::program::{Command, Expression, Program, Slot, Step, Test, Token};
use super::stated_sizes;
use super::value::Operator;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reach {
    /// Through `SET` only.
    Direct,
    /// Also through the bounds of the values found.
    Bounds,
    /// Also through the loops and branches around the steps.
    All,
}

#[derive(Clone, Default)]
pub struct Role {
    /// Whether it decides how long the input is.
    pub is_size: bool,
    /// Whether it is the upper bound of a list's values, as a graph's count of vertices is.
    pub is_room: bool,
    /// Whether a `SET` adds it up.
    pub is_summed: bool,
    /// If one of its bounds follows its own last value: the steps behind that bound, and whether
    /// the values rise.
    pub run: Option<(BTreeSet<usize>, bool)>,
    /// Its number among the other numbers of its loop, and how many they are.
    pub column: (usize, usize),
    /// The `Enter`s of the loops whose rounds it counts.
    pub counts: Vec<usize>,
    /// The `REGEX`s whose length it gives.
    pub measures: Vec<usize>,
    /// For a `Check`: whether a value read inside the loop ends it.
    pub has_sentinel: bool,
    /// For a `REGEX` or the `Enter` of a `WHILE`: the length or the rounds that an `ASSERT` allows.
    pub stated_most: Option<usize>,
}

pub struct Dependencies {
    /// By step.
    pub roles: Vec<Role>,
    /// The arrays of each `ASSERT(UNIQUE(...))`. The last is the one that is filled last.
    pub unique: Vec<Vec<Slot>>,
    /// The `If`s and `Check`s that look at the next byte.
    pub forks: Vec<usize>,
    /// The first step that draws a size or a text of several lengths.
    pub first_size: Option<usize>,
    /// The steps that set each variable.
    writers: Vec<Vec<usize>>,
}

impl Dependencies {
    pub fn new(program: &Program) -> Self {
        let mut found = Self {
            roles: vec![Role::default(); program.steps.len()],
            unique: Vec::new(),
            forks: Vec::new(),
            first_size: None,
            writers: vec![Vec::new(); program.names.len()],
        };
        for (at, step) in program.steps.iter().enumerate() {
            if let Some(place) = step.command.place() {
                found.writers[place.slot].push(at);
            }
            match &step.command {
                Command::Assert(test) => found.add_unique(test),
                command if command.test().is_some_and(looks_ahead) => found.forks.push(at),
                _ => {}
            }
        }
        found.find_sizes(program);
        found.find_runs(program);
        for (step, most) in stated_sizes::find(program, &found.writers) {
            let stated = &mut found.roles[step].stated_most;
            *stated = Some(stated.map_or(most, |other| other.min(most)));
        }
        found.first_size = (0..program.steps.len()).find(|at| match &program.steps[*at].command {
            Command::Token(Token::Regex(_, Some(pattern)), _) => {
                pattern.lengths().0 < pattern.lengths().1
            }
            _ => found.roles[*at].is_size || found.roles[*at].is_room,
        });
        found
    }

    fn add_unique(&mut self, test: &Test) {
        match test {
            Test::And(sides) => sides.iter().for_each(|side| self.add_unique(side)),
            Test::Unique(slots) => {
                let mut slots = slots.clone();
                slots.sort_by_key(|slot| self.writers[*slot].last());
                if !self.unique.contains(&slots) {
                    self.unique.push(slots);
                }
            }
            _ => {}
        }
    }

    fn find_sizes(&mut self, program: &Program) {
        let mut sizes = Vec::new();
        for (at, step) in program.steps.iter().enumerate() {
            match &step.command {
                Command::Enter {
                    count: Some(count), ..
                } => {
                    for source in self.sources(program, count.slots(), None, Reach::Direct) {
                        self.roles[source].counts.push(at);
                    }
                    sizes.extend(count.slots());
                }
                Command::Check {
                    condition: Some(test),
                    exit,
                    ..
                } => {
                    let sources = self.sources(program, test.slots(), None, Reach::Direct);
                    self.roles[at].has_sentinel =
                        sources.iter().any(|source| (at..*exit).contains(source));
                    if self.roles[at].has_sentinel || looks_ahead(test) {
                        self.roles[at - 1].is_size = true;
                        self.roles[at - 1].counts.push(at - 1);
                    } else if program.steps[at..*exit].iter().any(is_token) {
                        sizes.extend(test.slots());
                    }
                }
                Command::Assert(test) => {
                    let lengths = test
                        .leaves()
                        .into_iter()
                        .filter(|leaf| compares_length(leaf));
                    for length in lengths {
                        sizes.extend(length.slots());
                        self.add_measures(program, length);
                    }
                }
                Command::Token(Token::Integer { high, .. }, place) => {
                    // Distinct values need room in every shape.
                    let is_distinct = (place.as_ref())
                        .is_some_and(|it| self.unique.iter().any(|all| all.contains(&it.slot)));
                    for source in self.sources(program, high.slots(), None, Reach::Direct) {
                        if program.steps[source].loops.len() < step.loops.len() {
                            self.roles[source].is_room = true;
                            self.roles[source].is_size |= is_distinct;
                        }
                    }
                }
                _ => {}
            }
        }
        for source in self.sources(program, sizes, None, Reach::Bounds) {
            self.roles[source].is_size = true;
        }
    }

    fn add_measures(&mut self, program: &Program, test: &Test) {
        if !matches!(test, Test::Compare(relation, _) if !relation.less && !relation.greater) {
            return;
        }
        let is_text = |at: &usize| {
            matches!(
                program.steps[*at].command,
                Command::Token(Token::Regex(..), _)
            )
        };
        let sources = self.sources(program, test.slots(), None, Reach::Direct);
        let (texts, counts): (Vec<_>, Vec<_>) = sources.into_iter().partition(is_text);
        for count in counts {
            self.roles[count].measures.extend(&texts);
        }
    }

    fn find_runs(&mut self, program: &Program) {
        let (mut numbers, mut sums) = (Vec::new(), Vec::new());
        for (at, step) in program.steps.iter().enumerate() {
            let (low, high) = match &step.command {
                Command::Token(Token::Integer { low, high }, _) => (low, high),
                Command::Token(Token::Float(float), _) => (&float.low, &float.high),
                Command::Set(place, value) if value.slots().contains(&place.slot) => {
                    sums.push(place.slot);
                    continue;
                }
                _ => continue,
            };
            let [low, high] =
                [low, high].map(|bound| self.sources(program, bound.slots(), None, Reach::Direct));
            let rises = low.contains(&at);
            if rises != high.contains(&at) && !step.loops.is_empty() {
                self.roles[at].run = Some((if rises { low } else { high }, rises));
            }
            if !self.roles[at].is_size {
                numbers.push((step.loops.last(), at));
            }
        }
        numbers.sort_unstable();
        for columns in numbers.chunk_by(|a, b| a.0 == b.0) {
            for (number, (_, at)) in columns.iter().enumerate() {
                self.roles[*at].column = (number, columns.len());
            }
        }
        for source in self.sources(program, sums, None, Reach::Direct) {
            self.roles[source].is_summed = true;
        }
    }

    /// The steps whose free choices can change the variables `slots`, or whether `step` runs.
    pub fn sources(
        &self,
        program: &Program,
        mut slots: Vec<Slot>,
        step: Option<usize>,
        reach: Reach,
    ) -> BTreeSet<usize> {
        let (mut sources, mut seen_slots, mut seen_steps) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        let mut steps = Vec::from_iter(step.and_then(|step| program.steps[step].guard));
        loop {
            for slot in slots.drain(..).filter(|slot| seen_slots.insert(*slot)) {
                steps.extend(&self.writers[slot]);
            }
            let Some(at) = steps.pop() else {
                return sources;
            };
            if !seen_steps.insert(at) {
                continue;
            }
            let step = &program.steps[at];
            let (is_source, follows) = match &step.command {
                Command::Token(..) => (true, reach != Reach::Direct),
                Command::Set(..) => (false, true),
                Command::Enter { count, .. } => (count.is_none(), reach == Reach::All),
                Command::Check { .. } => {
                    steps.push(at - 1);
                    (false, true)
                }
                other => (other.test().is_some_and(looks_ahead), true),
            };
            if is_source {
                sources.insert(at);
            }
            if follows {
                slots.extend(step.command.slots());
            }
            if reach == Reach::All {
                steps.extend(step.guard);
            }
        }
    }
}

fn is_token(step: &Step) -> bool {
    matches!(step.command, Command::Token(..))
}

fn looks_ahead(test: &Test) -> bool {
    (test.leaves().iter()).any(|leaf| matches!(leaf, Test::IsEnd | Test::Match(_)))
}

fn compares_length(test: &Test) -> bool {
    fn is_length(expression: &Expression) -> bool {
        match expression {
            Expression::Length(_) => true,
            Expression::Binary(Operator::Add | Operator::Subtract | Operator::Multiply, sides) => {
                sides.iter().any(is_length)
            }
            _ => false,
        }
    }
    matches!(test, Test::Compare(_, sides) if sides.iter().any(is_length))
}
