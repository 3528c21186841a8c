//! The tree of a POSIX extended regular expression.

use std::fmt;

use crate::description::byte_set::ByteSet;

const DEEPEST: usize = 40;
const LONGEST: usize = 100_000;

pub struct Node {
    pub kind: Kind,
    pub shortest: usize,
    /// `usize::MAX` if there is no end.
    pub longest: usize,
    depth: usize,
}

pub enum Kind {
    /// One byte of the set. `usual` are those worth generating.
    Class {
        set: ByteSet,
        usual: Vec<u8>,
        /// Those of `usual` at the ends of its ranges, and of its digits and its letters.
        edges: Vec<u8>,
    },
    Start,
    End,
    Sequence(Vec<Node>),
    Choice(Vec<Node>),
    /// From the first count to the second, which is `usize::MAX` if there is no end.
    Repeat(Box<Node>, usize, usize),
}

impl Node {
    fn new(kind: Kind) -> Result<Self, String> {
        let (shortest, longest) = match &kind {
            Kind::Class { .. } => (1, 1),
            Kind::Start | Kind::End => (0, 0),
            Kind::Sequence(parts) => total_lengths(parts),
            Kind::Choice(parts) => {
                parts
                    .iter()
                    .fold((usize::MAX, 0), |(shortest, longest), part| {
                        (part.shortest.min(shortest), part.longest.max(longest))
                    })
            }
            Kind::Repeat(part, fewest, most) => (
                part.shortest.saturating_mul(*fewest),
                part.longest.saturating_mul(*most),
            ),
        };
        let depth = 1 + match &kind {
            Kind::Sequence(parts) | Kind::Choice(parts) => {
                parts.iter().map(|part| part.depth).max().unwrap_or(0)
            }
            Kind::Repeat(part, ..) => part.depth,
            _ => 0,
        };
        if depth > 2 * DEEPEST {
            return Err(too_deep());
        }
        Ok(Self {
            kind,
            shortest,
            longest,
            depth,
        })
    }

    /// A backslash in brackets is usually a mistaken escape, and control bytes are rarely meant.
    fn class(set: ByteSet) -> Result<Self, String> {
        let plain = set & ByteSet::of((b' '..=b'~').filter(|byte| *byte != b'\\'));
        let usual = Vec::from_iter(if plain == ByteSet::EMPTY { set } else { plain }.bytes());
        if usual.is_empty() {
            return Err("no character fits the brackets".to_owned());
        }
        let is_one_range = |left: &u8, right: &u8| {
            right - left == 1 && left.is_ascii_alphanumeric() == right.is_ascii_alphanumeric()
        };
        let ranges = usual.chunk_by(is_one_range);
        let mut edges = Vec::from_iter(ranges.flat_map(|all| [all[0], all[all.len() - 1]]));
        edges.dedup();
        Self::new(Kind::Class { set, usual, edges })
    }
}

pub fn total_lengths(parts: &[Node]) -> (usize, usize) {
    parts.iter().fold((0, 0), |(shortest, longest), part| {
        (
            part.shortest.saturating_add(shortest),
            part.longest.saturating_add(longest),
        )
    })
}

fn too_deep() -> String {
    format!("groups pass the limit of {DEEPEST} levels")
}

pub fn parse(mut source: &[u8]) -> Result<Node, String> {
    if source.len() > LONGEST {
        return Err(format!("the length passes the limit of {LONGEST} bytes"));
    }
    let tree = choice(&mut source, 0)?;
    match source {
        [] => Ok(tree),
        _ => Err("a ) has no (".to_owned()),
    }
}

fn take(rest: &mut &[u8], start: &[u8]) -> bool {
    rest.strip_prefix(start)
        .map(|after| *rest = after)
        .is_some()
}

/// What stands before `end`, which is passed too.
fn take_until<'a>(rest: &mut &'a [u8], end: &str) -> Result<&'a [u8], String> {
    let length = memchr::memmem::find(rest, end.as_bytes()).ok_or(format!("a {end} is missing"))?;
    let before = &rest[..length];
    *rest = &rest[length + end.len()..];
    Ok(before)
}

fn choice(rest: &mut &[u8], depth: usize) -> Result<Node, String> {
    if depth > DEEPEST {
        return Err(too_deep());
    }
    let mut alternatives = vec![sequence(rest, depth)?];
    while take(rest, b"|") {
        alternatives.push(sequence(rest, depth)?);
    }
    match alternatives.len() {
        1 => Ok(alternatives.remove(0)),
        _ => Node::new(Kind::Choice(alternatives)),
    }
}

fn sequence(rest: &mut &[u8], depth: usize) -> Result<Node, String> {
    let mut parts = Vec::new();
    while let [first, after @ ..] = *rest
        && !b"|)".contains(first)
    {
        *rest = after;
        let part = match first {
            b'*' | b'+' | b'?' | b'{' => {
                let part = parts.pop().ok_or_else(|| {
                    format!(
                        "{0} follows nothing; write [{0}] for the character",
                        char::from(*first)
                    )
                })?;
                let (fewest, most) = counts(*first, rest)?;
                Node::new(Kind::Repeat(Box::new(part), fewest, most))
            }
            b'(' => match (choice(rest, depth + 1)?, take(rest, b")")) {
                (group, true) => Ok(group),
                _ => Err("a ( has no )".to_owned()),
            },
            b'[' => Node::class(brackets(rest)?),
            b'.' => Node::class(ByteSet::of(1..=u8::MAX)),
            b'^' => Node::new(Kind::Start),
            b'$' => Node::new(Kind::End),
            b'\\' => match rest.split_off_first() {
                Some(letter) if letter.is_ascii_alphanumeric() => Err(format!(
                    "\\{} is not POSIX; write the characters in brackets, such as [0-9]",
                    char::from(*letter)
                )),
                Some(byte) => Node::class(ByteSet::of([*byte])),
                None => Err("nothing follows the last backslash".to_owned()),
            },
            plain => Node::class(ByteSet::of([*plain])),
        };
        parts.push(part?);
    }
    Node::new(Kind::Sequence(parts))
}

fn counts(sign: u8, rest: &mut &[u8]) -> Result<(usize, usize), String> {
    let inside = match sign {
        b'*' => return Ok((0, usize::MAX)),
        b'+' => return Ok((1, usize::MAX)),
        b'?' => return Ok((0, 1)),
        _ => String::from_utf8_lossy(take_until(rest, "}")?),
    };
    let number = |text: &str| text.parse::<u32>().ok().map(|count| count as usize);
    let counts = match inside.split_once(',') {
        None => number(&inside).map(|count| (count, count)),
        Some((fewest, "")) => number(fewest).map(|count| (count, usize::MAX)),
        Some((fewest, most)) => number(fewest).zip(number(most)),
    };
    let remedy =
        "a count must be like {3}, {1,} or {1,5}. For a length in a variable, use * and STRLEN";
    counts
        .filter(|(fewest, most)| fewest <= most)
        .ok_or(remedy.to_owned())
}

/// In POSIX a backslash is an ordinary character here, and so is a `]` that comes first.
fn brackets(rest: &mut &[u8]) -> Result<ByteSet, String> {
    let (is_negated, mut set) = (take(rest, b"^"), ByteSet::EMPTY);
    while set == ByteSet::EMPTY || !take(rest, b"]") {
        if take(rest, b"[:") {
            set = set | named_class(take_until(rest, ":]")?)?;
            continue;
        }
        let (length, first, last) = match **rest {
            [] => return Err("a [ has no ]".to_owned()),
            [b'[', b'.', only, b'.', b']', ..] | [b'[', b'=', only, b'=', b']', ..] => {
                (5, only, only)
            }
            [first, b'-', last, ..] if last != b']' => (3, first, last),
            [only, ..] => (1, only, only),
        };
        if first > last {
            return Err("a range runs backwards; put a plain - last in the brackets".to_owned());
        }
        set = set | ByteSet::of(first..=last);
        *rest = &rest[length..];
    }
    Ok(if is_negated {
        !set & !ByteSet::END
    } else {
        set
    })
}

fn named_class(name: &[u8]) -> Result<ByteSet, String> {
    let is_member: fn(&u8) -> bool = match name {
        b"alnum" => u8::is_ascii_alphanumeric,
        b"alpha" => u8::is_ascii_alphabetic,
        b"blank" => |byte| b" \t".contains(byte),
        b"cntrl" => u8::is_ascii_control,
        b"digit" => u8::is_ascii_digit,
        b"graph" => u8::is_ascii_graphic,
        b"lower" => u8::is_ascii_lowercase,
        b"print" => |byte| (b' '..=b'~').contains(byte),
        b"punct" => u8::is_ascii_punctuation,
        b"space" => |byte| b" \t\n\x0b\x0c\r".contains(byte),
        b"upper" => u8::is_ascii_uppercase,
        b"xdigit" => u8::is_ascii_hexdigit,
        _ => return Err("a class has an unknown name; one that exists is [:alpha:]".to_owned()),
    };
    Ok(ByteSet::of((0..=u8::MAX).filter(is_member)))
}

/// In the syntax of the `regex` crates.
impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.kind {
            Kind::Class { set, .. } => {
                write!(out, "[")?;
                set.bytes()
                    .try_for_each(|byte| write!(out, "\\x{byte:02x}"))?;
                write!(out, "]")
            }
            Kind::Start => write!(out, "\\A"),
            Kind::End => write!(out, "\\z"),
            Kind::Sequence(parts) => parts.iter().try_for_each(|part| part.fmt(out)),
            Kind::Choice(parts) => {
                let parts = Vec::from_iter(parts.iter().map(Self::to_string));
                write!(out, "(?:{})", parts.join("|"))
            }
            Kind::Repeat(part, fewest, usize::MAX) => write!(out, "(?:{part}){{{fewest},}}"),
            Kind::Repeat(part, fewest, most) => write!(out, "(?:{part}){{{fewest},{most}}}"),
        }
    }
}
