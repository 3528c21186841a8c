//! Writing a `REGEX`. The number that is searched for, after a failed test, is the text's length.

use std::sync::Arc;

use super::search::{Next, Search};
use super::shapes::Values;
use super::writer::Writer;
use crate::description::fault::Outcome;
use crate::description::integer::{Integer, Range};
use crate::description::machine;
use crate::description::pattern::{Letters, Matcher, Pattern, Repeats, Sampler};
use crate::description::program::Expression;
use crate::description::state::State;
use crate::description::value::Value;
use crate::random::Seed;

pub fn write(
    writer: &mut Writer,
    state: &mut State,
    source: &Expression,
    compiled: Option<&Arc<Pattern>>,
) -> Outcome<Value> {
    let pattern = match compiled {
        Some(pattern) => pattern.clone(),
        None => machine::varying_pattern(state, source, &mut writer.varying)?,
    };
    let (shortest, longest) = pattern.lengths();
    if shortest > writer.most_bytes {
        return writer.too_long();
    }
    let lengths = Range::counts(shortest, longest.min(writer.most_bytes));
    let recorded = writer
        .recorded(state)
        .and_then(|value| value.clone().into_text().ok());
    let (mut search, text) = match writer.retry.take() {
        None => {
            let recorded = recorded.filter(|text| matches(writer, state.at, &pattern, text));
            let text = recorded.map_or_else(
                || by_shape(writer, state.at, &pattern),
                |text| text.to_vec(),
            );
            (Search::new(Integer::ZERO, &lengths, true), text)
        }
        Some((mut search, miss)) => {
            let length = match search.next(&lengths, miss.as_ref(), writer.random) {
                Next::Try(length)
                    if miss.as_ref().is_some_and(|miss| miss.gap.is_some())
                        && (search.tries <= 3 || length.count() < 1000) =>
                {
                    length
                }
                // Nothing says that the length was wrong, so it stays near what it was.
                Next::Try(_) => {
                    let distance = Integer::from(search.tries / 2);
                    lengths
                        .around(&search.value, &distance)
                        .uniform(writer.random)
                }
                Next::Within(_) => writer.sizes(state.at).draw(
                    &search.room.around(&search.room.low, &1000.into()),
                    writer.random,
                ),
            };
            let suggested = miss.iter().flat_map(|miss| &miss.suggestions);
            let suggested = suggested
                .filter_map(|value| value.clone().into_text().ok())
                .map(|text| text.to_vec());
            let mut candidates = Vec::from_iter(suggested);
            writer.random.shuffle(&mut candidates);
            let is_about_length = miss.is_some_and(|miss| miss.gap.is_some()) && search.tries <= 3;
            candidates.extend(
                recorded
                    .filter(|_| is_about_length)
                    .and_then(|text| Some(text.get(..length.count())?.to_vec())),
            );
            let letters = if is_about_length {
                letters(writer)
            } else {
                Letters::Any
            };
            let text = candidates
                .into_iter()
                .find(|text| matches(writer, state.at, &pattern, text));
            let sampler = Sampler {
                random: writer.random,
                letters,
                text: Vec::new(),
            };
            (
                search,
                text.unwrap_or_else(|| sampler.sample_of_length(&pattern, length.count())),
            )
        }
    };
    search.value = text.len().into();
    writer.note_peak(state.at, text.len().into(), &shortest.max(20).into());
    writer.remember(state, search);
    state.spend(text.len() as u64)?;
    writer.output.extend(&text);
    Ok(text.into())
}

fn letters(writer: &Writer) -> Letters {
    writer.shape.values.letters(writer.salts[0])
}

fn by_shape(writer: &mut Writer, step: usize, pattern: &Pattern) -> Vec<u8> {
    let room = writer.lessons[step]
        .cap
        .as_ref()
        .map_or(writer.most_bytes / 2, Integer::count);
    let repeats = match writer.sizes(step).repeats() {
        // The size that was asked for is that of the loop around it.
        Repeats::Near(_) if !writer.program.steps[step].loops.is_empty() => Repeats::UpTo(8),
        repeats => repeats,
    };
    let letters = letters(writer);
    // The same seed makes the same text. Single letters tie without that.
    let salt = match writer.shape.values {
        _ if pattern.lengths().1 <= 1 => None,
        Values::Equal => Some(writer.salts[0]),
        Values::Ties => Some(writer.salts[writer.random.below(3)]),
        _ => None,
    };
    let mut repeated = salt.map(|salt| Seed(salt as u64).random());
    let sampler = Sampler {
        random: repeated.as_mut().unwrap_or(&mut *writer.random),
        letters,
        text: Vec::new(),
    };
    match (repeats, writer.dependencies.roles[step].stated_most) {
        (Repeats::BelowMost(less), Some(most)) => {
            sampler.sample_of_length(pattern, most.saturating_sub(less).min(room))
        }
        _ => sampler.sample(pattern, repeats, room),
    }
}

fn matches(writer: &mut Writer, step: usize, pattern: &Arc<Pattern>, text: &[u8]) -> bool {
    Matcher::of(pattern, writer.matchers.entry(step).or_default()).matches(text)
}
