//! Checking an input against a description.

use std::io::{self, Read};
use std::sync::Arc;

use super::fault::{Cause, Outcome};
use super::floats::FloatRule;
use super::integer::{Integer, Range};
use super::lexer::parse_number;
use super::machine;
use super::pattern::{Matcher, Pattern};
use super::program::{Command, Program, Test, Token};
use super::record::Record;
use super::side::Side;
use super::state::State;
use super::value::{MOST_DIGITS, Value};
use super::window::Window;
use crate::text;

/// Where and why checking stopped.
#[derive(Debug)]
pub struct Stop {
    pub cause: Cause,
    pub message: String,
    pub step: usize,
    /// The input's line and column, from 1.
    pub position: (usize, usize),
}

/// Adds the input's values to `record`, if there is one.
pub fn validate(
    program: &Program,
    input: &mut dyn Read,
    record: Option<&mut Record>,
) -> io::Result<Option<Stop>> {
    let mut state = State::new(&program.names, program.steps.len());
    let mut reader = Reader {
        program,
        input: Window::new(input),
        record,
        matchers: program.steps.iter().map(|_| None).collect(),
        varying: None,
    };
    let outcome = machine::run(program, &mut state, &mut reader);
    let (line, column) = reader.input.position();
    match reader.input.error {
        Some(error) => Err(error),
        None => Ok(outcome.err().map(|fault| Stop {
            cause: fault.cause,
            message: fault.message,
            step: state.at,
            position: (line + 1, column + 1),
        })),
    }
}

struct Reader<'a, 'b> {
    program: &'a Program,
    input: Window<'b>,
    record: Option<&'a mut Record>,
    /// By step.
    matchers: Vec<Option<Box<Matcher>>>,
    varying: Option<Arc<Pattern>>,
}

impl<'a> Side<'a> for Reader<'a, '_> {
    #[inline]
    fn token(&mut self, state: &mut State, token: &Token) -> Outcome<Option<Value>> {
        let value = match token {
            Token::Byte(byte) => return self.byte(*byte).map(|()| None),
            Token::Integer { low, high } => Value::Integer(self.integer(&state.range(low, high)?)?),
            _ => match self.other_token(state, token)? {
                Some(value) => value,
                None => return Ok(None),
            },
        };
        if let Some(record) = &mut self.record {
            record.add(self.program, state, state.at, value.clone());
        }
        Ok(Some(value))
    }

    #[inline(always)]
    fn byte(&mut self, byte: u8) -> Outcome<()> {
        if self.input.peek(0) != Some(byte) {
            return self.expected(if byte == b' ' {
                "a space"
            } else {
                "a line end"
            });
        }
        self.input.advance(1);
        Ok(())
    }

    #[inline(always)]
    fn listed_integer(&mut self, state: &State, range: &Range) -> Outcome<Integer> {
        let value = self.integer(range)?;
        if let Some(record) = &mut self.record {
            record.add(self.program, state, state.at, Value::Integer(value.clone()));
        }
        Ok(value)
    }

    fn assert(&mut self, state: &mut State, test: &Test) -> Outcome<()> {
        let next = self.input.peek(0);
        match state.holds(test, next)? {
            true => Ok(()),
            false => Cause::Mismatch.stop(format!(
                "an ASSERT fails{}",
                reason(state, test, next).unwrap_or_default()
            )),
        }
    }

    fn decide(&mut self, state: &mut State, test: &Test) -> Outcome<bool> {
        let holds = state.holds(test, self.input.peek(0))?;
        match (&mut self.record, &self.program.steps[state.at].command) {
            (Some(record), Command::If { .. }) => {
                record.add(self.program, state, state.at, Value::count(holds.into()))
            }
            (Some(record), _) if !holds => {
                let enter = state.at - 1;
                record.add(
                    self.program,
                    state,
                    enter,
                    Value::count(state.rounds[enter].done),
                );
            }
            _ => {}
        }
        Ok(holds)
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.input.offset()
    }
}

impl Reader<'_, '_> {
    fn other_token(&mut self, state: &State, token: &Token) -> Outcome<Option<Value>> {
        let (length, value) = match token {
            Token::End if self.input.peek(0).is_none() => (0, None),
            Token::Text(text) => {
                let text = state.value(text)?.into_text()?;
                if !self.input.ahead(text.len()).starts_with(&text) {
                    return self.expected(&Value::Text(text).to_string());
                }
                (text.len(), None)
            }
            Token::Float(float) => {
                let read = FloatRule::new(state, float)?.read(|at| self.input.peek(at));
                let (length, value) = read.or_else(|wanted| self.expected(&wanted))?;
                (length, Some(value))
            }
            Token::Regex(source, compiled) => {
                let pattern = match compiled {
                    Some(pattern) => pattern.clone(),
                    None => machine::varying_pattern(state, source, &mut self.varying)?,
                };
                let length = self.longest_match(state, pattern)?;
                let is_needed =
                    self.record.is_some() || self.program.steps[state.at].command.place().is_some();
                (
                    length,
                    is_needed.then(|| self.input.ahead(length)[..length].to_vec().into()),
                )
            }

            _ => return self.expected("the end of the input"),
        };
        self.input.advance(length);
        Ok(value)
    }

    fn longest_match(&mut self, state: &State, pattern: Arc<Pattern>) -> Outcome<usize> {
        let matcher = Matcher::of(&pattern, &mut self.matchers[state.at]);
        let mut furthest = 0;
        let found = matcher.longest_match(|at| {
            furthest = at;
            self.input.peek(at)
        });
        match found {
            // Bytes past the match will be read again.
            Some(length) => state.spend((furthest - length) as u64 / 4).map(|()| length),
            None => self.expected(&format!(
                "a match of {}",
                Value::from(pattern.source.clone())
            )),
        }
    }

    #[inline(always)]
    fn integer(&mut self, range: &Range) -> Outcome<Integer> {
        // So many digits always fit in 64 bits.
        const SHORT: usize = 18;
        let text = self.input.ahead(SHORT + 2);
        let sign = usize::from(text.first() == Some(&b'-'));
        let (mut length, mut magnitude) = (sign, 0_i64);
        while let Some(digit @ b'0'..=b'9') = text.get(length) {
            if length == sign + SHORT {
                return self.long_integer(range, sign);
            }
            magnitude = magnitude * 10 + i64::from(digit - b'0');
            length += 1;
        }
        let value = Integer::Small(if sign == 1 { -magnitude } else { magnitude });
        if length == sign || (length > 1 && text[sign] == b'0') || !range.contains(&value) {
            return self.not_an_integer(range, sign);
        }
        self.input.advance(length);
        Ok(value)
    }

    fn long_integer(&mut self, range: &Range, sign: usize) -> Outcome<Integer> {
        let most = (range.low.bits().max(range.high.bits()) / 3 + 2).min(MOST_DIGITS) as usize;
        let is_digit = |at: &usize| {
            self.input
                .peek(*at)
                .is_some_and(|byte| byte.is_ascii_digit())
        };
        // A longer number is out of range, and so is its start.
        let length = sign + (sign..=sign + most).take_while(is_digit).count();
        let text = &self.input.ahead(length)[..length];
        match parse_number(&String::from_utf8_lossy(text), false) {
            Some(Value::Integer(value)) if text[sign] != b'0' && range.contains(&value) => {
                self.input.advance(length);
                Ok(value)
            }
            _ => self.not_an_integer(range, sign),
        }
    }

    #[cold]
    fn not_an_integer<T>(&mut self, range: &Range, sign: usize) -> Outcome<T> {
        let [low, high] = [&range.low, &range.high].map(|bound| Value::Integer(bound.clone()));
        let form = match self.input.ahead(3)[sign..] {
            [b'0', b'0'..=b'9', ..] => " without leading zeros",
            [b'0', ..] if sign == 1 => " (0 has no sign)",
            _ => "",
        };
        self.expected(&format!("an integer from {low} to {high}{form}"))
    }

    #[cold]
    fn expected<T>(&mut self, wanted: &str) -> Outcome<T> {
        let found = match self.input.ahead(200) {
            [] => "the end of the input".to_owned(),
            [b' ', ..] => "a space".to_owned(),
            [b'\n', ..] => "a line end".to_owned(),
            [b'\r', ..] => "a Windows line end".to_owned(),
            ahead => {
                let word = ahead.split(|byte| b" \n".contains(byte)).next();
                format!("\"{}\"", text::visible(word.unwrap_or_default(), 40))
            }
        };
        Cause::Mismatch.stop(format!("expected {wanted}, but found {found}"))
    }
}

/// The values that make `test` false, where they can be said in a few words.
fn reason(state: &State, test: &Test, next: Option<u8>) -> Option<String> {
    match test {
        Test::And(sides) => reason(
            state,
            &sides[usize::from(state.holds(&sides[0], next).ok()?)],
            next,
        ),
        Test::Compare(_, [left, right]) => {
            let (left, right) = (state.value(left).ok()?, state.value(right).ok()?);
            Some(format!(": it compares {left} with {right}"))
        }
        Test::Unique(slots) => Some(format!(": {}", state.repetition(slots).ok()??)),
        Test::InArray(value, slot) => Some(format!(
            ": {} is not in {}",
            state.value(value).ok()?,
            state.names[*slot].text
        )),
        _ => None,
    }
}
