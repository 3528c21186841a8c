//! A date in numbers or words. Every reading is tried, and exactly one must hold.

use std::collections::BTreeSet;

use jiff::civil::Date;

use super::Cause;
use super::names::{FILLERS, LANGUAGES, Language};

/// `text` is in lower case, and has no time of day.
pub fn read(text: &str) -> Result<Date, Cause> {
    let numbers = text.split(|c: char| !c.is_ascii_digit());
    let numbers: Vec<&str> = numbers.filter(|number| !number.is_empty()).collect();
    let words = text.split(|c: char| !c.is_alphabetic());
    let words: Vec<&str> =
        (words.filter(|word| !word.is_empty() && !FILLERS.contains(word))).collect();
    if !(2..=3).contains(&numbers.len()) {
        return Err(Cause::NoDate);
    }
    let is_known = |word: &str| LANGUAGES.iter().any(|language| language.has(word));
    if let Some(word) = words.iter().find(|word| !is_known(word)) {
        return Err(Cause::UnknownWord((*word).to_owned()));
    }
    let year_at = (numbers.iter().position(|number| number.len() == 4)).ok_or(Cause::NoYear)?;
    let mut others = numbers.clone();
    let year: i16 = others.remove(year_at).parse().map_err(|_| Cause::NoDate)?;
    let others: Option<Vec<i8>> = others.iter().map(|number| number.parse().ok()).collect();
    let orders = match (others.as_deref(), year_at) {
        (Some(&[day]), _) => vec![(None, day)],
        (Some(&[month, day]), 0) => vec![(Some(month), day)],
        // Nobody who writes dots puts the month first.
        (Some(&[day, month]), 2) if is_dotted(text, numbers[0]) => vec![(Some(month), day)],
        (Some(&[a, b]), 2) => vec![(Some(b), a), (Some(a), b)],
        _ => return Err(Cause::NoDate),
    };
    let (mut dates, mut failure) = (BTreeSet::new(), Cause::NoDate);
    for language in LANGUAGES {
        for &(month, day) in &orders {
            for (month, weekday) in meanings(language, month, &words) {
                match Date::new(year, month, day) {
                    Ok(date)
                        if weekday
                            .is_none_or(|named| named == date.weekday().to_monday_one_offset()) =>
                    {
                        dates.insert(date);
                    }
                    Ok(date) => failure = Cause::OtherWeekday(date),
                    Err(_) if failure == Cause::NoDate => failure = Cause::NoSuchDay,
                    Err(_) => {}
                }
            }
        }
    }
    match (dates.pop_first(), dates.pop_first()) {
        (Some(date), None) => Ok(date),
        (Some(one), Some(other)) => Err(Cause::Ambiguous(one, other)),
        (None, _) => Err(failure),
    }
}

fn is_dotted(text: &str, first_number: &str) -> bool {
    (text.split_once(first_number)).is_some_and(|(_, rest)| rest.starts_with('.'))
}

/// The months and weekdays, both from 1, that `words` can mean beside a `month` given in digits.
fn meanings(language: &Language, month: Option<i8>, words: &[&str]) -> Vec<(i8, Option<i8>)> {
    let both = |month: &str, weekday: &str| {
        Some((language.month(month)?, Some(language.weekday(weekday)?)))
    };
    let meanings = match (month, words) {
        (Some(month), []) => [Some((month, None)), None],
        (Some(month), [word]) => [language.weekday(word).map(|day| (month, Some(day))), None],
        (None, [word]) => [language.month(word).map(|month| (month, None)), None],
        (None, [one, other]) => [both(one, other), both(other, one)],
        _ => [None, None],
    };
    meanings.into_iter().flatten().collect()
}
