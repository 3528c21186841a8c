//! The time of day and the offset from UTC in a written time.

use std::sync::LazyLock;

use jiff::SignedDuration;
use jiff::tz::Offset;
use regex_lite::{Captures, Regex};

use super::Cause;
use super::names::{AFTERNOON, MORNING};

pub struct Clock {
    /// A whole day for `24:00`.
    pub since_midnight: SignedDuration,
    pub offset: Option<Offset>,
}

/// `23:59`, `23h59` and `11pm` may stand anywhere. `23.59` must come last, as dates have dots too.
static CLOCKS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    let half = [MORNING, AFTERNOON].concat().join("|").replace('.', r"\.");
    let zone = r"(?:\s*(?<utc>z\b|utc|gmt))?(?:\s*(?<sign>[+−-])(?<hours>\d\d?)(?::?(?<minutes>\d\d))?\b)?";
    let after = format!(r"(?:\s*(?<after>{half})(?:\b|\s|$))");
    let before = format!(r"(?:(?<before>{half})\s*|t|\b)");
    [
        format!(r"{before}(?<h>\d\d?)[:h](?<m>\d\d)(?::(?<s>\d\d)(?:[.,]\d+)?)?{after}?{zone}"),
        format!(r"\s(?<h>\d\d?)\.(?<m>\d\d)(?:\.(?<s>\d\d))?{after}?{zone}(?: uhr)?$"),
        format!(r"\b(?<h>\d\d?){after}{zone}$"),
    ]
    .map(|pattern| Regex::new(&pattern).expect("a valid pattern"))
});

/// `text`, which is in lower case, without its time of day; and that time, if it has one.
pub fn split_off(text: &str) -> Result<(String, Option<Clock>), Cause> {
    let Some(found) = CLOCKS.iter().find_map(|clock| clock.captures(text)) else {
        return Ok((text.to_owned(), None));
    };
    let span = found.get(0).map_or(0..0, |whole| whole.range());
    let rest = format!("{} {}", &text[..span.start], &text[span.end..]);
    Ok((rest, Some(read(&found).ok_or(Cause::NoSuchTime)?)))
}

fn read(found: &Captures) -> Option<Clock> {
    let part = |name: &str| found.name(name).map(|part| part.as_str());
    let number = |name: &str| part(name).and_then(|digits| digits.parse().ok());
    let [hour, minute, second, hours, minutes]: [i32; 5] =
        ["h", "m", "s", "hours", "minutes"].map(|name| number(name).unwrap_or(0));
    let hour = match part("after").or(part("before")) {
        None => hour,
        Some(half) if MORNING.contains(&half) => (hour <= 12).then_some(hour % 12)?,
        Some(_) => (1..24).contains(&hour).then_some(hour % 12 + 12)?,
    };
    let seconds = hour * 3600 + minute * 60 + second;
    if minute > 59 || second > 59 || seconds > 24 * 3600 || hours > 14 || minutes > 59 {
        return None;
    }
    let ahead = hours * 3600 + minutes * 60;
    let offset = match (part("sign"), part("utc")) {
        (None, None) => None,
        (None | Some("+"), _) => Some(Offset::from_seconds(ahead).ok()?),
        (Some(_), _) => Some(Offset::from_seconds(-ahead).ok()?),
    };
    Some(Clock {
        since_midnight: SignedDuration::from_secs(seconds.into()),
        offset,
    })
}
