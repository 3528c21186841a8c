//! A parsed description: a flat list of steps with jumps, whose variables are numbered slots.

use std::cmp::Ordering;
use std::sync::Arc;

use super::pattern::Pattern;
use super::value::{Operator, Value};

pub type Slot = usize;

pub struct Program {
    pub steps: Vec<Step>,
    /// By slot.
    pub names: Vec<Name>,
}

#[derive(Default)]
pub struct Name {
    pub text: String,
    /// Whether anything reads it. Otherwise its values are not kept.
    pub is_used: bool,
    /// Whether `INARRAY` searches it.
    pub is_searched: bool,
}

pub struct Step {
    pub command: Command,
    pub line: usize,
    /// What running it adds to the count of work.
    pub cost: u64,
    /// The `Enter` of each loop around it, outermost first.
    pub loops: Arc<[usize]>,
    /// The `If` or `Check` that decides whether it runs.
    pub guard: Option<usize>,
}

pub enum Command {
    Token(Token, Option<Place>),
    Assert(Test),
    Set(Place, Expression),
    Unset(Vec<Slot>),
    /// Starts a loop, which is known by this step's number. Its `Check` is the next step.
    /// A `WHILE` has no count.
    Enter {
        count: Option<Expression>,
        index: Option<Place>,
    },
    /// Leaves the loop, or goes on: in the first round to `body`, and later to the separator.
    Check {
        condition: Option<Test>,
        body: usize,
        exit: usize,
    },
    Next {
        enter: usize,
        index: Option<Place>,
    },
    If {
        condition: Test,
        otherwise: usize,
    },
    Jump(usize),
}

/// A piece of the input.
pub enum Token {
    Byte(u8),
    End,
    Text(Expression),
    Integer {
        low: Expression,
        high: Expression,
    },
    Float(Box<FloatToken>),
    /// With its compiled form, if the expression is a constant.
    Regex(Expression, Option<Arc<Pattern>>),
}

pub struct FloatToken {
    pub low: Expression,
    pub high: Expression,
    /// The fewest and the most, for `FLOATP`.
    pub decimals: Option<[Expression; 2]>,
    pub notation: Option<Notation>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Notation {
    Fixed,
    Scientific,
}

#[derive(Clone)]
pub struct Place {
    pub slot: Slot,
    pub indices: Vec<Expression>,
}

#[derive(Clone)]
pub enum Expression {
    Constant(Value),
    Variable(Place),
    Length(Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
}

pub enum Test {
    Not(Box<Test>),
    And(Box<[Test; 2]>),
    Or(Box<[Test; 2]>),
    Compare(Relation, [Expression; 2]),
    IsEnd,
    Match(Expression),
    Unique(Vec<Slot>),
    InArray(Expression, Slot),
}

/// Which results of a comparison make it true.
#[derive(Clone, Copy, PartialEq)]
pub struct Relation {
    pub less: bool,
    pub equal: bool,
    pub greater: bool,
}

impl Relation {
    #[inline]
    pub fn allows(self, ordering: Ordering) -> bool {
        match ordering {
            Ordering::Less => self.less,
            Ordering::Equal => self.equal,
            Ordering::Greater => self.greater,
        }
    }
}

impl Expression {
    /// Adds the variables that it reads.
    pub fn add_slots(&self, slots: &mut Vec<Slot>) {
        match self {
            Self::Constant(_) => {}
            Self::Variable(place) => {
                slots.push(place.slot);
                place
                    .indices
                    .iter()
                    .for_each(|index| index.add_slots(slots));
            }
            Self::Length(text) => text.add_slots(slots),
            Self::Binary(_, sides) => sides.iter().for_each(|side| side.add_slots(slots)),
        }
    }

    pub fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        self.add_slots(&mut slots);
        slots
    }
}

impl Test {
    /// Its parts that hold no other test.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Not(inner) => inner.leaves(),
            Self::And(sides) | Self::Or(sides) => sides.iter().flat_map(Self::leaves).collect(),
            leaf => vec![leaf],
        }
    }

    pub fn slots(&self) -> Vec<Slot> {
        match self {
            Self::Compare(_, sides) => sides.iter().flat_map(Expression::slots).collect(),
            Self::IsEnd => Vec::new(),
            Self::Match(text) => text.slots(),
            Self::Unique(slots) => slots.clone(),
            Self::InArray(value, slot) => [value.slots(), vec![*slot]].concat(),
            _ => self.leaves().into_iter().flat_map(Self::slots).collect(),
        }
    }
}

impl Command {
    pub fn test(&self) -> Option<&Test> {
        match self {
            Self::Assert(condition) | Self::If { condition, .. } => Some(condition),
            Self::Check { condition, .. } => condition.as_ref(),
            _ => None,
        }
    }

    /// The variable that it sets.
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Token(_, place) | Self::Enter { index: place, .. } => place.as_ref(),
            Self::Set(place, _) => Some(place),
            _ => None,
        }
    }

    /// The variables that it reads, without those in the indices of the one that it sets.
    pub fn slots(&self) -> Vec<Slot> {
        let expressions = match self {
            Self::Token(Token::Text(only) | Token::Regex(only, _), _) | Self::Set(_, only) => {
                vec![only]
            }
            Self::Token(Token::Integer { low, high }, _) => vec![low, high],
            Self::Token(Token::Float(float), _) => {
                let decimals = float.decimals.iter().flatten();
                decimals.chain([&float.low, &float.high]).collect()
            }
            Self::Enter { count, .. } => count.iter().collect(),
            _ => return self.test().map(Test::slots).unwrap_or_default(),
        };
        expressions
            .into_iter()
            .flat_map(Expression::slots)
            .collect()
    }
}
