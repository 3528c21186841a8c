//! Dates and times, with no more precision or zone than their writer gave them.

mod clock;
mod date;
mod names;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use jiff::tz::Offset;
use jiff::{Timestamp, civil};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::text;

/// Longer than any date in words.
const LONGEST: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Time {
    /// A date with no time of day.
    Day(civil::Date),
    /// What a clock showed, in a zone that is not named.
    Local(civil::DateTime),
    /// An instant, and the offset from UTC that it was written with.
    Offset(Timestamp, Offset),
}

/// Why a text is no time. The message quotes the text and names the remedy.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("\"{text}\" {cause}; write it as year-month-day, such as 2027-03-01 or 2027-03-01 23:59")]
pub struct TimeError {
    text: String,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
enum Cause {
    #[error("is not a date")]
    NoDate,
    #[error("is ambiguous: it can be {} or {}", in_words(.0), in_words(.1))]
    Ambiguous(civil::Date, civil::Date),
    #[error("has no year of four digits")]
    NoYear,
    #[error("is a day that the calendar does not have")]
    NoSuchDay,
    #[error("has a time of day or an offset that does not exist")]
    NoSuchTime,
    #[error("names the wrong weekday, as {} is a {}", in_words(.0), .0.strftime("%A"))]
    OtherWeekday(civil::Date),
    #[error("has the word \"{0}\", which is not understood (a zone is written as +01:00)")]
    UnknownWord(String),
}

fn in_words(date: &civil::Date) -> String {
    date.strftime("%-d %B %Y").to_string()
}

/// Reads a time as people, spreadsheets and course sites write it, and never guesses.
impl FromStr for Time {
    type Err = TimeError;

    fn from_str(written: &str) -> Result<Self, TimeError> {
        read(written).map_err(|cause| TimeError {
            text: text::one_line(written.trim(), 60),
            cause,
        })
    }
}

fn read(written: &str) -> Result<Time, Cause> {
    if written.len() > LONGEST {
        return Err(Cause::NoDate);
    }
    // Compatibility forms turn the many kinds of space and digit into the plain ones.
    let plain = written.trim().nfkc().collect::<String>().to_lowercase();
    let (rest, clock) = clock::split_off(&plain)?;
    let day = date::read(&rest)?;
    let Some(clock) = clock else {
        return Ok(Time::Day(day));
    };
    let midnight = day.to_datetime(civil::Time::midnight());
    let shown = (midnight.checked_add(clock.since_midnight)).map_err(|_| Cause::NoSuchDay)?;
    let Some(offset) = clock.offset else {
        return Ok(Time::Local(shown));
    };
    let instant = offset.to_timestamp(shown).map_err(|_| Cause::NoSuchDay)?;
    Ok(Time::Offset(instant, offset))
}

/// ISO 8601, which reads back as the same value.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Day(day) => day.fmt(f),
            Self::Local(shown) => shown.fmt(f),
            Self::Offset(instant, offset) => instant.display_with_offset(offset).fmt(f),
        }
    }
}

impl From<Time> for String {
    fn from(time: Time) -> Self {
        time.to_string()
    }
}

impl TryFrom<String> for Time {
    type Error = TimeError;

    fn try_from(written: String) -> Result<Self, TimeError> {
        written.parse()
    }
}
