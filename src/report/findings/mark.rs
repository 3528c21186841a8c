//! Words for what deriving a mark found. They are for the teacher alone.

use super::words::Words;
use crate::finding::MarkFinding::{self, *};
use crate::time::Time;

const GIVE_TIME: &str = "so nothing was deducted. Give `submitted` in decisions.csv.";

pub(super) fn words(kind: &MarkFinding) -> Words {
    let sentence = match kind {
        StaleDecision { column, row } => format!(
            "The hand-in has changed since `{column}` on line {row} of the decisions was written. \
             It still applies: change it, or confirm it with --confirm-decisions."
        ),
        UnreadableTime { text } => format!("The time \"{text}\" could not be read, {GIVE_TIME}"),
        LateWithoutTime => format!("The site says late, but gives no time, {GIVE_TIME}"),
        UncertainLateness {
            submitted: Time::Day(_),
        } => "The time of day decides the lateness, and `submitted` has none. The start of the \
              day was taken."
            .to_owned(),
        UncertainLateness { .. } => "The lateness depends on the zone of a time that has no \
             offset. Set `time_zone` under [late], or give `submitted` with its offset."
            .to_owned(),
        FarFromDeadline { time } => {
            format!("{time} is over half a year from the deadline. Check its year.")
        }
        EarlierDeadline { deadline } => {
            format!("Their own deadline, {deadline}, is before the class's, and costs them marks.")
        }
    };
    Words::new(sentence, "")
}
