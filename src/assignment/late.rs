//! What lateness costs.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Span, Timestamp, ZonedDateTime, civil};
use serde::{Deserialize, Serialize};

use crate::time::Time;

/// The offsets from UTC that clocks have, in hours.
const WESTMOST: i8 = -12;
const EASTMOST: i8 = 14;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LatePolicy {
    pub deadline: Time,
    pub percent_per_day: f64,
    pub max_percent: f64,
    pub grace_minutes: u32,
    /// The IANA name of the zone of every time that has no offset.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_zone: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Lateness {
    pub submitted: Time,
    pub deadline: Time,
    /// The days begun since the deadline and its grace.
    pub days: u32,
    /// The share of the earned mark that is taken.
    pub percent: f64,
    /// Whether another reading of the two times would take another share.
    #[serde(skip)]
    pub is_uncertain: bool,
}

impl LatePolicy {
    /// `deadline` is the policy's own, or an extension.
    pub fn lateness(&self, submitted: Time, deadline: Time) -> Lateness {
        let percent = |days: u32| (f64::from(days) * self.percent_per_day).min(self.max_percent);
        let readings = self.zones(submitted, deadline).into_iter();
        let mut days = readings.flat_map(|zone| {
            // Without a named zone, no clock is known to change, and a day has 24 hours.
            let due = instants(deadline, &zone)[1].to_zoned_datetime(zone.clone());
            instants(submitted, &zone).map(|instant| self.days_begun(&due, instant))
        });
        let likeliest = days.next().unwrap_or_default();
        Lateness {
            submitted,
            deadline,
            days: likeliest,
            percent: percent(likeliest),
            is_uncertain: days.any(|other| percent(other) != percent(likeliest)),
        }
    }

    /// The zones that a time without an offset may be in, the likeliest first.
    fn zones(&self, submitted: Time, deadline: Time) -> Vec<TimeZone> {
        let named = self.time_zone.as_deref().map(TimeZone::get);
        match (named, submitted, deadline) {
            (Some(Ok(zone)), ..) => vec![zone],
            (_, Time::Offset(..), Time::Offset(..)) => vec![TimeZone::UTC],
            (_, Time::Offset(_, offset), _) | (_, _, Time::Offset(_, offset)) => {
                let [west, east] = [WESTMOST, EASTMOST].map(jiff::tz::offset);
                [offset, west, east].map(TimeZone::fixed).into()
            }
            _ => vec![TimeZone::UTC],
        }
    }

    /// A day ends when the zone's clocks show the deadline's time again.
    fn days_begun(&self, due: &ZonedDateTime, submitted: Timestamp) -> u32 {
        let grace = SignedDuration::from_mins(self.grace_minutes.into());
        let is_within = |days: i64| {
            let end = (Span::new().try_days(days)).and_then(|days| due.checked_add(days));
            end.map_or(true, |end| {
                submitted.duration_since(end.timestamp()) <= grace
            })
        };
        let at_least = (submitted.duration_since(due.timestamp()) - grace).as_hours() / 24 - 1;
        let days = (at_least.max(0)..).find(|&days| is_within(days));
        days.map_or(u32::MAX, |days| days as u32)
    }
}

/// The first and the last instant that `time` can mean. They differ for a date with no time of
/// day, and in the hour that the clocks repeat or skip.
fn instants(time: Time, zone: &TimeZone) -> [Timestamp; 2] {
    let (first, last) = match time {
        Time::Offset(instant, _) => return [instant; 2],
        Time::Local(shown) => (shown, shown),
        Time::Day(day) => (day.into(), day.to_datetime(civil::Time::MAX)),
    };
    [
        zone.to_ambiguous_timestamp(first).earlier(),
        zone.to_ambiguous_timestamp(last).later(),
    ]
    .map(|instant| instant.unwrap_or(Timestamp::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The days late, with a question mark if another reading would cost something else.
    fn days(deadline: &str, submitted: &str, grace_minutes: u32, zone: Option<&str>) -> String {
        let policy = LatePolicy {
            deadline: deadline.parse().unwrap(),
            percent_per_day: 10.0,
            max_percent: 50.0,
            grace_minutes,
            time_zone: zone.map(str::to_owned),
        };
        let late = policy.lateness(submitted.parse().unwrap(), policy.deadline);
        assert_eq!(late.percent, f64::from(late.days.min(5)) * 10.0);
        format!("{}{}", late.days, if late.is_uncertain { "?" } else { "" })
    }

    #[test]
    fn each_day_begun_after_the_grace_counts() {
        for (submitted, expected) in [
            ("2026-03-01 23:59", "0"),
            ("2027-03-02 00:14", "0"),
            ("2027-03-02 00:14:01", "1"),
            ("2027-03-03 00:14", "1"),
            ("2027-03-03 00:15", "2"),
            ("2028-03-01 12:00", "366"),
        ] {
            assert_eq!(days("2027-03-01 23:59", submitted, 15, None), expected);
        }
    }

    #[test]
    fn a_day_keeps_its_time_of_day_when_the_clocks_change() {
        let lisbon = Some("Europe/Lisbon");
        for (deadline, submitted, expected) in [
            ("2027-03-27 23:59", "2027-03-28 23:59", "1"),
            ("2027-03-27 23:59", "2027-03-29 00:30", "2"),
            ("2027-10-30 23:59", "2027-10-31 23:30", "1"),
            ("2027-10-30 23:59", "2027-11-01 00:00", "2"),
        ] {
            for zone in [None, lisbon] {
                assert_eq!(days(deadline, submitted, 0, zone), expected, "{submitted}");
            }
        }
        let deadline = "2027-10-30T23:59:00+01:00";
        assert_eq!(days(deadline, "2027-10-31 23:30", 0, lisbon), "1");
        assert_eq!(days(deadline, "2027-10-30T23:30:00Z", 0, None), "1");
        assert_eq!(
            days("2027-10-31T00:30:00Z", "2027-10-31 01:15", 0, lisbon),
            "0?"
        );
    }

    #[test]
    fn a_time_with_two_readings_is_uncertain_only_if_they_cost_differently() {
        let deadline = "2027-03-01T18:00:00+01:00";
        assert_eq!(days(deadline, "2027-03-01 17:00", 0, None), "0?");
        assert_eq!(days(deadline, "2027-02-27 17:00", 0, None), "0");
        assert_eq!(days("2027-03-01 18:00", "2027-03-01", 0, None), "0?");
        assert_eq!(days("2027-03-01", "2027-03-01 23:59:59", 0, None), "0");
        assert_eq!(days("2027-03-01", "2027-03-02", 0, None), "1");
    }

    #[test]
    fn a_long_grace_moves_the_end_of_every_day() {
        for (submitted, expected) in [
            ("2027-03-04 12:00", "0"),
            ("2027-03-04 12:01", "1"),
            ("2027-03-09 12:00", "5"),
        ] {
            assert_eq!(
                days("2027-03-01 12:00", submitted, 3 * 24 * 60, None),
                expected
            );
        }
    }

    #[test]
    fn two_offsets_are_compared_exactly() {
        let deadline = "2027-03-01T18:00:00+01:00";
        for (submitted, expected) in [
            ("2027-03-01T12:00:00-05:00", "0"),
            ("2027-03-01T12:00:01-05:00", "1"),
            ("2027-03-02T17:00:00Z", "1"),
            ("2027-03-02T17:00:01Z", "2"),
        ] {
            assert_eq!(days(deadline, submitted, 0, None), expected, "{submitted}");
        }
    }

    #[test]
    fn a_lone_offset_serves_both_times_and_every_zone_on_earth_is_considered() {
        for (deadline, submitted, expected) in [
            ("2027-03-01T18:00:00+09:00", "2027-03-01 18:00", "0?"),
            ("2027-03-01T18:00:00+09:00", "2027-03-01 18:01", "1?"),
            ("2027-03-01 18:00", "2027-03-01T18:00:00-05:00", "0?"),
            ("2027-03-01 18:00", "2027-03-01T18:01:00-05:00", "1?"),
            ("2027-03-01T18:00:00Z", "2027-03-01 06:00", "0"),
            ("2027-03-01T18:00:00Z", "2027-03-01 06:01", "0?"),
            ("2027-03-01 18:00", "2027-03-01T04:00:00Z", "0"),
            ("2027-03-01 18:00", "2027-03-01T04:01:00Z", "0?"),
            ("2027-03-01T18:00:00Z", "2027-03-20 18:00", "19"),
        ] {
            assert_eq!(days(deadline, submitted, 0, None), expected, "{submitted}");
        }
        let tokyo = Some("Asia/Tokyo");
        assert_eq!(
            days("2027-03-01 18:00", "2027-03-01T09:00:00Z", 0, tokyo),
            "0"
        );
        assert_eq!(
            days("2027-03-01 18:00", "2027-03-01T09:01:00Z", 0, tokyo),
            "1"
        );
    }
}
