//! The ways to break the rules, and the words for each.

use crate::text::counted;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Foul {
    NoMove,
    NoSize,
    NotANumber,
    NotOneKind,
    SizeOutOfRange { kinds: usize },
    WrongSize { size: usize, listed: usize },
    KindOutOfRange { kinds: usize },
    ToldEmptyKind { ball: usize },
    ToldRuledOutKind { ball: usize },
    GuessedWrong { ball: usize, possible: usize },
    WentOn,
    StoppedEarly { left: usize },
}

impl Foul {
    /// What the program did, without any number of the case.
    pub fn summary(self) -> &'static str {
        match self {
            Self::NoMove => {
                "a line is neither a question `? m k1 ... km` nor an answer `! k`; print anything else to stderr"
            }
            Self::NoSize => "a question lacks its size: write `? m k1 ... km`",
            Self::NotANumber => "a move holds something that is not a whole number",
            Self::NotOneKind => "an answer must name exactly one kind: write `! k`",
            Self::SizeOutOfRange { .. } => "a question's size is out of range",
            Self::WrongSize { .. } => "a question's size is not the number of kinds that follow",
            Self::KindOutOfRange { .. } => "a kind is out of range",
            Self::ToldEmptyKind { .. } => "the program told a wrong kind, which had no balls left",
            Self::ToldRuledOutKind { .. } => {
                "the program told a wrong kind, which the replies had ruled out; without the library, check that it reads the box on stdin before the first reply"
            }
            Self::GuessedWrong { .. } => {
                "the program told a wrong kind, guessing while several were possible"
            }
            Self::WentOn => "the program went on after the last ball, when it should exit",
            Self::StoppedEarly { .. } => "the program stopped early, before the box was empty",
        }
    }

    /// The summary, and the numbers behind it.
    pub fn explanation(self) -> String {
        let numbers = match self {
            Self::SizeOutOfRange { kinds } => format!("it must be from 0 to {kinds}"),
            Self::WrongSize { size, listed } => format!("it announces {size} and lists {listed}"),
            Self::KindOutOfRange { kinds } => format!("the kinds are 1 to {kinds}"),
            Self::ToldEmptyKind { ball } | Self::ToldRuledOutKind { ball } => {
                format!("the ball is of kind {ball}")
            }
            Self::GuessedWrong { ball, possible } => {
                format!("the ball is of kind {ball}, one of {possible}")
            }
            Self::StoppedEarly { left } => format!("{} to go", counted(left, "ball")),
            _ => return self.summary().to_owned(),
        };
        format!("{} ({numbers})", self.summary())
    }
}
