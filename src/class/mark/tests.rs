use jiff::{SignedDuration, civil};

use super::*;
use crate::assignment::Item;
use crate::marks;
use crate::random::{Random, Seed};

const DEADLINE: civil::DateTime = civil::datetime(2027, 3, 26, 23, 59, 0, 0);

fn scheme(random: &mut Random) -> Scheme {
    let (parts, manual) = (random.within(1..=12), random.below(3));
    let mut items = |count: usize| {
        Vec::from_iter((0..count).map(|at| Item {
            name: format!("item{at}"),
            points: random.within(1..=70) as f64 / 10.0,
        }))
    };
    Scheme {
        parts: items(parts),
        manual: items(manual),
        late: Some(LatePolicy {
            deadline: Time::Local(DEADLINE),
            percent_per_day: random.below(101) as f64,
            max_percent: random.below(101) as f64,
            grace_minutes: random.below(120) as u32,
            time_zone: (random.below(2) == 0).then(|| "Europe/Lisbon".to_owned()),
        }),
    }
}

fn score(random: &mut Random) -> f64 {
    (random.below(400) as f64 / 3.0).min(100.0)
}

#[test]
fn a_mark_stays_within_the_maximum_and_never_rises_with_lateness() {
    let mut random = Seed(11).random();
    for _ in 0..300 {
        let scheme = scheme(&mut random);
        let judged = Vec::from_iter(scheme.parts.iter().map(|_| Some(score(&mut random))));
        let manual = (scheme.manual.iter()).map(|it| it.points * score(&mut random) / 100.0);
        let mut decided = Decided {
            manual: manual.enumerate().collect(),
            ..Decided::default()
        };
        (decided.parts).insert(random.below(scheme.parts.len() * 2), score(&mut random));
        decided.score = (random.below(5) == 0).then(|| score(&mut random));
        let mut student = Student::default();
        let mark = |student: &Student| {
            let breakdown = Breakdown::derive(&scheme, student, &judged, &decided);
            marks::scaled(breakdown.score.unwrap(), scheme.points())
        };
        let (on_time, mut minutes) = (mark(&student), -600);
        let mut last = scheme.points();
        for _ in 0..30 {
            student.submitted = Some(Time::Local(DEADLINE + SignedDuration::from_mins(minutes)));
            let now = mark(&student);
            assert!(
                (0.0..=last).contains(&now),
                "{now} after {last}: {scheme:?}"
            );
            assert!(minutes > 0 || now == on_time);
            (last, minutes) = (now, minutes + random.below(400) as i64);
        }
    }
}

#[test]
fn full_work_gets_every_point_and_an_unmarked_item_leaves_no_mark() {
    let mut random = Seed(12).random();
    for _ in 0..300 {
        let scheme = scheme(&mut random);
        let judged = vec![Some(100.0); scheme.parts.len()];
        let mut decided = Decided {
            manual: scheme
                .manual
                .iter()
                .map(|it| it.points)
                .enumerate()
                .collect(),
            ..Decided::default()
        };
        let derive = |it: &Decided| Breakdown::derive(&scheme, &Student::default(), &judged, it);
        let full = derive(&decided);
        assert_eq!(full.score.map(marks::percent), Some(100.0));
        assert!(full.is_time_unknown && full.lateness.is_none());
        if decided.manual.remove(&0).is_some() {
            let waiting = derive(&decided);
            assert_eq!((waiting.score, waiting.unmarked), (None, vec![0]));
            assert_eq!(waiting.judged_score, Some(100.0));
        }
    }
}

/// Parts of 2 and 6 points, 2 by hand, and 10% a day up to 50%.
fn lab() -> Scheme {
    let item = |points| Item {
        name: "item".into(),
        points,
    };
    Scheme {
        parts: vec![item(2.0), item(6.0)],
        manual: vec![item(2.0)],
        late: Some(LatePolicy {
            deadline: Time::Local(DEADLINE),
            percent_per_day: 10.0,
            max_percent: 50.0,
            grace_minutes: 0,
            time_zone: None,
        }),
    }
}

fn days_after(days: i64) -> Time {
    Time::Local(DEADLINE + SignedDuration::from_hours(24 * days))
}

fn handed_in(time: Time) -> Student {
    Student {
        submitted: Some(time),
        ..Student::default()
    }
}

fn decisions(score: Option<f64>, second_part: Option<f64>, by_hand: Option<f64>) -> Decided {
    Decided {
        score,
        parts: second_part.map(|score| (1, score)).into_iter().collect(),
        manual: by_hand.map(|points| (0, points)).into_iter().collect(),
        ..Decided::default()
    }
}

const JUDGED: &[Option<f64>] = &[Some(100.0), Some(50.0)];

#[test]
fn a_decision_replaces_a_part_or_the_sum_and_lateness_takes_its_share_of_the_rest() {
    let faulty = &[Some(100.0), None][..];
    for (judged, decided, days, expected) in [
        (JUDGED, decisions(None, None, Some(1.5)), 0, Some(65.0)),
        (JUDGED, decisions(None, None, Some(1.5)), 2, Some(52.0)),
        (JUDGED, decisions(None, None, Some(1.5)), 9, Some(32.5)),
        (
            JUDGED,
            decisions(None, Some(25.0), Some(0.0)),
            0,
            Some(35.0),
        ),
        (
            JUDGED,
            decisions(Some(70.0), Some(25.0), Some(2.0)),
            1,
            Some(63.0),
        ),
        (JUDGED, decisions(None, Some(25.0), None), 0, None),
        (faulty, decisions(None, None, Some(2.0)), 0, None),
        (
            faulty,
            decisions(None, Some(50.0), Some(2.0)),
            0,
            Some(70.0),
        ),
        (faulty, decisions(Some(40.0), None, None), 0, Some(40.0)),
    ] {
        let mark = Breakdown::derive(&lab(), &handed_in(days_after(days)), judged, &decided);
        assert_eq!(mark.score.map(marks::percent), expected, "{decided:?}");
        let is_waiting = decided.score.is_none() && decided.manual.is_empty();
        assert_eq!(mark.unmarked.len(), usize::from(is_waiting));
    }
    let decided = decisions(None, Some(25.0), None);
    let mark = Breakdown::derive(&lab(), &handed_in(days_after(2)), JUDGED, &decided);
    assert_eq!(
        [0, 1, 2].map(|at| mark.part(at)),
        [Some(100.0), Some(25.0), None]
    );
    assert_eq!(
        (mark.judged_score, mark.late_percent()),
        (Some(62.5), Some(20.0))
    );
}

#[test]
fn without_a_hand_in_only_a_decision_gives_a_mark() {
    let derive = |decided| Breakdown::derive(&lab(), &Student::default(), &[], &decided);
    let nothing = derive(Decided::default());
    assert_eq!(
        (&nothing, nothing.late_percent()),
        (&Breakdown::default(), None)
    );
    let whole = derive(decisions(Some(70.0), None, None));
    assert_eq!((whole.score, whole.judged_score), (Some(70.0), None));
    assert_eq!(whole.late_percent(), Some(0.0));
    assert_eq!(derive(decisions(None, None, Some(1.0))).score, Some(10.0));
    assert_eq!(
        derive(decisions(None, Some(50.0), None)).parts,
        [Some(0.0), Some(50.0)]
    );
}

/// The share that lateness takes, and the doubts about it.
fn lateness(
    student: &Student,
    submitted: Option<Time>,
    deadline: Option<Time>,
) -> (Option<f64>, Vec<Finding>) {
    let decided = Decided {
        submitted,
        deadline,
        ..Decided::default()
    };
    let mark = Breakdown::derive(&lab(), student, JUDGED, &decided);
    (mark.late_percent(), mark.findings)
}

#[test]
fn a_decided_time_or_deadline_replaces_the_sites_or_the_classs() {
    let (student, day) = (handed_in(days_after(3)), |days| Some(days_after(days)));
    assert_eq!(lateness(&student, None, None), (Some(30.0), vec![]));
    assert_eq!(lateness(&student, day(1), None), (Some(10.0), vec![]));
    assert_eq!(lateness(&student, None, day(1)), (Some(20.0), vec![]));
    let earlier = MarkFinding::EarlierDeadline {
        deadline: days_after(-1),
    };
    assert_eq!(
        lateness(&student, None, day(-1)),
        (Some(40.0), vec![earlier.into()])
    );
}

#[test]
fn a_time_that_may_be_a_slip_or_has_two_readings_needs_a_look() {
    for (days, is_far) in [(183, false), (184, true), (-183, false), (-184, true)] {
        let time = days_after(days);
        let far = is_far.then(|| MarkFinding::FarFromDeadline { time }.into());
        assert_eq!(
            lateness(&handed_in(time), None, None).1,
            Vec::from_iter(far)
        );
    }
    let submitted = Time::Day(DEADLINE.date());
    let uncertain = MarkFinding::UncertainLateness { submitted }.into();
    assert_eq!(
        lateness(&handed_in(submitted), None, None),
        (Some(0.0), vec![uncertain])
    );
}

#[test]
fn an_unknown_time_costs_nothing_and_needs_a_look_if_the_site_said_something() {
    let mut student = Student::default();
    assert_eq!(lateness(&student, None, None), (None, vec![]));
    student.late = true;
    assert_eq!(
        lateness(&student, None, None),
        (None, vec![MarkFinding::LateWithoutTime.into()])
    );
    let text = "yesterday".to_owned();
    student.unreadable_time = Some(text.clone());
    assert_eq!(
        lateness(&student, None, None),
        (None, vec![MarkFinding::UnreadableTime { text }.into()])
    );
    let decided = decisions(None, None, Some(1.5));
    assert_eq!(
        Breakdown::derive(&lab(), &student, JUDGED, &decided).score,
        Some(65.0)
    );
}
