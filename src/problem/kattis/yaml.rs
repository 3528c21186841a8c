//! Reading a package's YAML files, and the kinds of value that they share.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::constants::Constants;
use crate::problem::{Limits, Source};
use crate::settings;

/// The file's text, if it exists.
pub fn text_of(source: &Source, path: &str) -> Result<Option<String>> {
    let Some(file) = source.file(path) else {
        return Ok(None);
    };
    settings::read(&source.shown(path), file.open()?).map(Some)
}

/// A file that is missing or empty has the defaults.
pub fn read<T: DeserializeOwned + Default>(
    source: &Source,
    path: &str,
    constants: &Constants,
) -> Result<T> {
    let text = constants
        .fill(&text_of(source, path)?.unwrap_or_default())
        .with_context(|| source.shown(path))?;
    let parsed = serde_saphyr::from_str::<Option<T>>(&text).map_err(|error| {
        let (shown, message) = (source.shown(path), error.without_snippet().to_string());
        match error.location() {
            Some(at) => {
                // The rest repeats the place, or is advice for programmers.
                let ends = [" at line ", ", set DuplicateKeyPolicy"].map(|end| message.find(end));
                let message = &message[..ends.into_iter().flatten().min().unwrap_or(message.len())];
                settings::on_line(&shown, &text, at.line() as usize, message)
            }
            None => anyhow!("{shown}: {message}"),
        }
    })?;
    Ok(parsed.unwrap_or_default())
}

/// For a table whose keys may all be commented out.
pub fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    deserializer: D,
) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or_default())
}

/// A value that the versions of the format write in different shapes.
#[derive(Clone, Debug)]
pub enum Loose {
    Text(String),
    List(Vec<String>),
    Map(BTreeMap<String, Loose>),
}

impl Loose {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// `None` for a map.
    pub fn words(&self) -> Option<Vec<String>> {
        match self {
            Self::Text(text) => Some(text.split_whitespace().map(str::to_owned).collect()),
            Self::List(words) => Some(words.clone()),
            Self::Map(_) => None,
        }
    }
}

// An untagged enum would respell the numbers in a list, which are a program's arguments.
impl<'de> Deserialize<'de> for Loose {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(LooseVisitor)
    }
}

struct LooseVisitor;

impl<'de> Visitor<'de> for LooseVisitor {
    type Value = Loose;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text, a list or a map")
    }

    fn visit_str<E>(self, value: &str) -> Result<Loose, E> {
        Ok(Loose::Text(value.to_owned()))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Loose, E> {
        Ok(Loose::Text(value.to_string()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Loose, E> {
        Ok(Loose::Text(value.to_string()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Loose, E> {
        Ok(Loose::Text(value.to_string()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Loose, E> {
        Ok(Loose::Text(format!("{value:?}")))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Loose, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(Loose::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Loose, A::Error> {
        BTreeMap::deserialize(MapAccessDeserializer::new(map)).map(Loose::Map)
    }
}

/// A list of words, or one string of them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Loose")]
pub struct Words(pub Vec<String>);

impl TryFrom<Loose> for Words {
    type Error = &'static str;

    fn try_from(value: Loose) -> Result<Self, Self::Error> {
        let words = value.words().map(Self);
        words.ok_or("grader does not support a map here; give a string or a list")
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Duration);

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        settings::within(value, Limits::SECONDS).map(|value| Self(Duration::from_secs_f64(value)))
    }
}

/// In the unit of its key.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "u64")]
pub struct Size(pub u64);

impl TryFrom<u64> for Size {
    type Error = String;

    fn try_from(value: u64) -> Result<Self, String> {
        settings::within(value, Limits::MEGABYTES).map(Self)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Factor(pub f64);

impl TryFrom<f64> for Factor {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        settings::within(value, 1.0..=1000.0).map(Self)
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Points(pub f64);

impl TryFrom<f64> for Points {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        settings::within(value, 0.0..=1e15).map(Self)
    }
}

/// The top of a `range`, or a `max_score`; `None` if there is no bound.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Words")]
pub struct Best(pub Option<f64>);

impl TryFrom<Words> for Best {
    type Error = String;

    fn try_from(words: Words) -> Result<Self, String> {
        let top = match &words.0[..] {
            [word] if word == "unbounded" => return Ok(Self(None)),
            [top] => top.parse().ok(),
            [bottom, top] => bottom.parse::<f64>().and(top.parse()).ok(),
            _ => None,
        };
        match top.ok_or("give a number, or for a range two, such as `0 100`")? {
            f64::INFINITY => Ok(Self(None)),
            top => Ok(Self(Some(Points::try_from(top)?.0))),
        }
    }
}
