//! A value as a Python literal can state it, whatever language it came from.

use std::fmt::{self, Write};

use crate::submission::driver::{Leaf, Type};
use crate::text;

/// How much of a value a report shows, and how much an error does.
const LONGEST_SHOWN: usize = 400;
const LONGEST_QUOTED: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    None,
    Ellipsis,
    Bool(bool),
    /// In decimal, with no leading zero. Python's integers have any size.
    Int(String),
    Float(f64),
    /// A result in single precision, which is compared less closely.
    Float32(f32),
    Complex(f64, f64),
    Str(String),
    Bytes(Vec<u8>),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    /// Sorted, so that equal sets have the same items in turn.
    Set(Vec<Value>),
    FrozenSet(Vec<Value>),
    Dict(Vec<(Value, Value)>),
    /// Something of this class that no literal states. It equals nothing.
    Object(String),
}

impl Value {
    pub fn type_name(&self) -> &str {
        match self {
            Self::None => "None",
            Self::Ellipsis => "ellipsis",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Float(_) | Self::Float32(_) => "float",
            Self::Complex(..) => "complex",
            Self::Str(_) => "str",
            Self::Bytes(_) => "bytes",
            Self::List(_) => "list",
            Self::Tuple(_) => "tuple",
            Self::Set(_) => "set",
            Self::FrozenSet(_) => "frozenset",
            Self::Dict(_) => "dict",
            Self::Object(class) => class,
        }
    }

    /// Whether `test` holds for it or for anything inside it.
    pub fn any(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::List(items)
                | Self::Tuple(items)
                | Self::Set(items)
                | Self::FrozenSet(items) => items.iter().any(|item| item.any(test)),
                Self::Dict(pairs) => pairs
                    .iter()
                    .any(|(key, item)| key.any(test) || item.any(test)),
                _ => false,
            }
    }

    pub fn needs_64_bits(&self) -> bool {
        self.any(&|it| matches!(it, Self::Int(digits) if digits.parse::<i32>().is_err()))
    }

    pub fn shown(&self) -> String {
        text::one_line(&self.to_string(), LONGEST_SHOWN)
    }

    /// The value as one of the type `wanted`, in which a whole number may stand for a float.
    /// `None` is the type of a function without a result.
    pub fn fitted(self, wanted: Option<Type>) -> Result<Self, String> {
        let quoted = |value: &Self| text::one_line(&value.to_string(), LONGEST_QUOTED);
        let Some(wanted) = wanted else {
            return match self {
                Self::None => Ok(self),
                _ => Err(format!("{} is not None", quoted(&self))),
            };
        };
        match (self, wanted.depth, wanted.leaf) {
            (Self::List(items), 1.., _) => {
                let depth = wanted.depth - 1;
                let items = items
                    .into_iter()
                    .map(|item| item.fitted(Some(Type { depth, ..wanted })));
                Ok(Self::List(items.collect::<Result<_, _>>()?))
            }
            (Self::Int(digits), 0, Leaf::Int) if digits.parse::<i64>().is_err() => Err(format!(
                "{} needs more than 64 bits",
                quoted(&Self::Int(digits))
            )),
            (Self::Int(digits), 0, Leaf::Float) => {
                Ok(Self::Float(digits.parse().unwrap_or(f64::NAN)))
            }
            (Self::Str(letters), 0, Leaf::Str) if letters.contains('\0') => {
                Err("a string cannot hold \\0, which would end it in C".to_owned())
            }
            (value @ Self::Int(_), 0, Leaf::Int)
            | (value @ (Self::Float(_) | Self::Float32(_)), 0, Leaf::Float)
            | (value @ Self::Bool(_), 0, Leaf::Bool)
            | (value @ Self::Str(_), 0, Leaf::Str) => Ok(value),
            (value, ..) => Err(format!("{} is not of the type {wanted}", quoted(&value))),
        }
    }

    /// For a value that fits a signature: see [`crate::submission::driver::Arguments::as_tagged`].
    pub(super) fn write_tagged(&self, out: &mut String) {
        let _ = match self {
            Self::Bool(truth) => write!(out, "b {} ", u8::from(*truth)),
            Self::Int(digits) => write!(out, "i {digits} "),
            Self::Float(number) => write!(out, "f {number:?} "),
            Self::Str(letters) => write!(out, "s {} {letters} ", letters.len()),
            Self::List(items) => write!(out, "l {} ", items.len()),
            _ => Ok(()),
        };
        if let Self::List(items) = self {
            items.iter().for_each(|item| item.write_tagged(out));
        }
    }
}

/// A Python expression on one line. With `{:#}`, single precision is marked, so that it reads back.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("None"),
            Self::Ellipsis => f.write_str("..."),
            Self::Bool(truth) => f.write_str(if *truth { "True" } else { "False" }),
            Self::Int(digits) => f.write_str(digits),
            Self::Float32(number) if f.alternate() => write!(f, "float32('{number:?}')"),
            Self::Float32(number) if number.is_finite() => write!(f, "{number:?}"),
            Self::Float32(number) => write!(f, "{}", Self::Float(f64::from(*number))),
            Self::Float(number) if number.is_finite() => write!(f, "{number:?}"),
            Self::Float(number) => write!(f, "float('{}')", number.to_string().to_lowercase()),
            Self::Complex(real, imaginary) => {
                write!(
                    f,
                    "complex({}, {})",
                    Self::Float(*real),
                    Self::Float(*imaginary)
                )
            }
            Self::Str(letters) => write_quoted(f, letters.chars(), char::is_control),
            Self::Bytes(bytes) => {
                f.write_char('b')?;
                let letters = bytes.iter().map(|byte| char::from(*byte));
                write_quoted(f, letters, |it| it.is_control() || !it.is_ascii())
            }
            Self::List(items) => write_items(f, "[", items, "]"),
            Self::Tuple(items) => {
                write_items(f, "(", items, if items.len() == 1 { ",)" } else { ")" })
            }
            Self::Set(items) | Self::FrozenSet(items) if items.is_empty() => {
                write!(f, "{}()", self.type_name())
            }
            Self::Set(items) => write_items(f, "{", items, "}"),
            Self::FrozenSet(items) => write_items(f, "frozenset({", items, "})"),
            Self::Dict(pairs) => {
                f.write_char('{')?;
                for (at, (key, item)) in pairs.iter().enumerate() {
                    write!(f, "{}{key}: {item}", if at > 0 { ", " } else { "" })?;
                }
                f.write_char('}')
            }
            Self::Object(class) => write!(f, "<{class}>"),
        }
    }
}

fn write_items(
    f: &mut fmt::Formatter<'_>,
    open: &str,
    items: &[Value],
    close: &str,
) -> fmt::Result {
    f.write_str(open)?;
    for (at, item) in items.iter().enumerate() {
        f.write_str(if at > 0 { ", " } else { "" })?;
        fmt::Display::fmt(item, f)?;
    }
    f.write_str(close)
}

fn write_quoted(
    f: &mut fmt::Formatter<'_>,
    letters: impl Iterator<Item = char> + Clone,
    needs_escape: fn(char) -> bool,
) -> fmt::Result {
    let has = |quote: char| letters.clone().any(|it| it == quote);
    let quote = if has('\'') && !has('"') { '"' } else { '\'' };
    f.write_char(quote)?;
    for letter in letters {
        match letter {
            '\n' | '\r' | '\t' | '\\' => write!(f, "{}", letter.escape_default())?,
            _ if letter == quote => write!(f, "\\{quote}")?,
            _ if needs_escape(letter) => write!(f, "\\x{:02x}", u32::from(letter))?,
            _ => f.write_char(letter)?,
        }
    }
    f.write_char(quote)
}
