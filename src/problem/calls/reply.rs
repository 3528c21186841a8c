//! Reading a driver's replies out of all that a run printed.
//!
//! The hand-in shares the driver's process, so any of this may be forged. A forged result of a
//! call is only another way to return that value. A unit test's result needs the run's token.

use std::io::{Read, SeekFrom};

use anyhow::Result;
use memchr::memmem;

use super::value::Value;
use crate::finding::UnitTestFailure;
use crate::problem::blob::Stream;
use crate::text;

/// Starts each line of a call's driver. It is put on a line of its own.
const MARK: &str = "\n\x1e";
const START: &str = "\n\x1estart\n";
/// Only this much of the end of the output is read.
const MOST_READ: u64 = 8 << 20;

pub enum CallReply {
    Returned(Value),
    /// The names of the exception's class and of its bases, and its description.
    Raised(Vec<String>, String),
    Missing,
    OtherSignature,
    TooLarge,
    /// The function never returned.
    Nothing,
}

/// The end of `output`, and whether that is all of it.
fn end_of(output: &mut dyn Stream) -> Result<(Vec<u8>, bool)> {
    let size = output.seek(SeekFrom::End(0))?;
    output.seek(SeekFrom::Start(size.saturating_sub(MOST_READ)))?;
    let mut bytes = Vec::new();
    output.take(MOST_READ).read_to_end(&mut bytes)?;
    Ok((bytes, size <= MOST_READ))
}

impl CallReply {
    /// Also returns what the function printed.
    pub fn read(output: &mut dyn Stream) -> Result<(Self, Vec<u8>)> {
        let (bytes, is_whole) = end_of(output)?;
        let bytes =
            &bytes[memmem::find(&bytes, START.as_bytes()).map_or(0, |at| at + START.len())..];
        let Some(mark) = memmem::rfind(bytes, MARK.as_bytes()) else {
            return Ok((
                if is_whole {
                    Self::Nothing
                } else {
                    Self::TooLarge
                },
                bytes.to_vec(),
            ));
        };
        let mut parts = bytes[mark + MARK.len()..].splitn(2, |byte| *byte == b'\n');
        let line = String::from_utf8_lossy(parts.next().unwrap_or_default());
        // C++ may flush its own buffer only as it exits.
        let printed = [&bytes[..mark], parts.next().unwrap_or_default()].concat();
        let reply = match line.split_once(' ').unwrap_or((&line, "")) {
            ("returned", literal) => Self::Returned(
                Value::from_driver(literal)
                    .unwrap_or_else(|_| Value::Object("unreadable value".to_owned())),
            ),
            ("raised", rest) => {
                let (classes, description) = rest.split_once('\t').unwrap_or((rest, rest));
                let classes = classes.split(' ').take(100).map(str::to_owned);
                Self::Raised(classes.collect(), text::one_line(description, 400))
            }
            ("missing", _) => Self::Missing,
            ("signature", _) => Self::OtherSignature,
            ("too-large", _) => Self::TooLarge,
            _ => Self::Nothing,
        };
        Ok((reply, printed))
    }
}

/// What became of one unit test.
pub struct TestReply {
    /// `None` if it passed.
    pub failure: Option<UnitTestFailure>,
    /// Empty for a failure outside any test, such as in loading them.
    pub id: String,
    /// Its file or class, and then what lies inside.
    pub name: Vec<String>,
    pub file: String,
    /// A line's number, or a method's name.
    pub place: String,
    pub message: String,
}

impl TestReply {
    pub fn read_all(output: &mut dyn Stream, token: &str) -> Result<Vec<Self>> {
        let (bytes, _) = end_of(output)?;
        let lines = bytes
            .split(|byte| *byte == b'\n')
            .filter_map(|line| line.strip_prefix(token.as_bytes()));
        Ok(lines
            .filter_map(|line| Self::parse(&String::from_utf8_lossy(line)))
            .collect())
    }

    fn parse(line: &str) -> Option<Self> {
        let fields = Vec::from_iter(line.split('\t').map(unescaped));
        let [status, id, name, file, place, message]: [String; 6] = fields.try_into().ok()?;
        let failure = match status.as_str() {
            "passed" => None,
            "failed" => Some(UnitTestFailure::Assertion),
            "raised" => Some(UnitTestFailure::Exception),
            "missing" => Some(UnitTestFailure::MissingName),
            "does-not-compile" => Some(UnitTestFailure::DoesNotCompile),
            _ => Some(UnitTestFailure::Skipped),
        };
        Some(Self {
            failure,
            id,
            name: name.split('\x1f').map(str::to_owned).collect(),
            file,
            place,
            message,
        })
    }
}

fn unescaped(field: &str) -> String {
    let pieces = field
        .split("\\\\")
        .map(|it| it.replace("\\n", "\n").replace("\\t", "\t"));
    Vec::from_iter(pieces).join("\\")
}
