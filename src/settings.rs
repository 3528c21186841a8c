//! Reading the settings files that teachers edit, with errors that name the line.

use std::fmt::Display;
use std::io::Read;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::Encoding;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::text;
use crate::units::ByteSize;

pub const LARGEST_FILE: ByteSize = ByteSize::mib(4);

/// The text of a settings file. `name` is its name in errors.
pub fn read(name: &str, file: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    (file.take(LARGEST_FILE.0 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {name}"))?;
    check_size(name, bytes.len())?;
    Ok(text::decode(&bytes).into_owned())
}

fn check_size(name: &str, bytes: usize) -> Result<()> {
    ensure!(
        bytes as u64 <= LARGEST_FILE.0,
        "{name} is larger than the limit of {LARGEST_FILE} for a settings file"
    );
    Ok(())
}

/// `name` is the file's name in errors. The version is checked first, because a newer file's
/// unknown keys are not the teacher's mistake.
pub fn parse<T: DeserializeOwned>(name: &str, text: &str, newest_format: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<u32>,
    }

    check_size(name, text.len())?;
    match from_toml::<Versioned>(name, text)?.format {
        Some(format) if (1..=newest_format).contains(&format) => from_toml(name, text),
        Some(format) => bail!(
            "{name} has format {format}, but this grader reads format {newest_format}. Upgrade grader"
        ),
        None => {
            from_toml::<T>(name, text)?;
            bail!("{name} has no version. Start it with the line `format = {newest_format}`")
        }
    }
}

fn from_toml<T: DeserializeOwned>(name: &str, text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        located(
            name,
            text,
            error.span().map_or(0, |span| span.start),
            error.message(),
        )
    })
}

/// An error about the line of `text` that holds the byte `offset`.
pub fn located(name: &str, text: &str, offset: usize, message: &str) -> anyhow::Error {
    let number = text
        .bytes()
        .take(offset)
        .filter(|byte| *byte == b'\n')
        .count();
    on_line(name, text, number + 1, message)
}

/// An error about a line of `text`, counted from 1.
pub fn on_line(name: &str, text: &str, number: usize, message: &str) -> anyhow::Error {
    let line = text.lines().nth(number.saturating_sub(1));
    let line = text::visible(line.unwrap_or_default().as_bytes(), 100);
    anyhow!("{name}, line {number}: {message}\n    {line}")
}

pub fn within<T: PartialOrd + Display>(value: T, range: RangeInclusive<T>) -> Result<T, String> {
    match range.contains(&value) {
        true => Ok(value),
        false => Err(format!(
            "this must be from {} to {}",
            range.start(),
            range.end()
        )),
    }
}

/// The encoding that `label` names in the WHATWG Encoding Standard.
pub fn encoding(label: &str) -> Result<&'static Encoding, String> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        "this is not the name of an encoding. Give one such as windows-1252, windows-1251, gbk or shift_jis".to_owned()
    })
}
