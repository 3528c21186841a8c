//! Worked examples, and random trees on which skipping must change nothing.

use super::*;
use crate::problem::{Case, Passes};
use crate::random::{Random, Seed};

fn test_set(root: Group, points: &[f64]) -> TestSet {
    let case = |(index, &points): (usize, &f64)| Case {
        points,
        ..Case::new(format!("c{index}"), Vec::new().into(), Vec::new().into())
    };
    TestSet {
        cases: points.iter().enumerate().map(case).collect(),
        root,
        full_points: None,
    }
}

fn cases(range: std::ops::Range<usize>) -> Vec<Member> {
    range.map(Member::Case).collect()
}

fn groups<const N: usize>(groups: [Group; N]) -> Vec<Member> {
    groups.map(Member::Group).into()
}

/// A letter a case: accepted, partial (a half), wrong, time limit, judge error, or `-` for skipped.
fn results(letters: &str) -> Vec<CaseResult> {
    let result = |letter| {
        let (verdict, score) = match letter {
            'A' => (Verdict::Accepted, Some(1.0)),
            'P' => (Verdict::Partial, Some(0.5)),
            'W' => (Verdict::WrongAnswer, Some(0.0)),
            'T' => (Verdict::TimeLimit, Some(0.0)),
            'J' => (Verdict::JudgeError, None),
            _ => (Verdict::Skipped, None),
        };
        let fields = serde_json::json!({
            "name": "", "group": "", "public": false, "verdict": verdict, "score": score,
             "cpu_ms": 0, "wall_ms": 0, "memory_kib": 0,
        });
        serde_json::from_value(fields).unwrap()
    };
    letters.chars().map(result).collect()
}

fn mark(tests: &TestSet, letters: &str) -> (Verdict, Option<f64>) {
    let standing = standing(tests, &results(letters));
    (standing.verdict, standing.score)
}

fn course() -> TestSet {
    let members = groups([
        Group::worst_of("sample", cases(0..1)),
        Group::worst_of("easy", cases(1..3)),
        Group::worst_of("hard", cases(3..5)),
    ]);
    test_set(Group::sum_of("", members), &[0.0, 1.0, 1.0, 3.0, 3.0])
}

#[test]
fn the_mark_is_the_weighted_mean_of_each_groups_worst_case() {
    for (letters, verdict, score) in [
        ("AAAAA", Verdict::Accepted, Some(100.0)),
        ("AAAPA", Verdict::Partial, Some(62.5)),
        ("PT-AW", Verdict::TimeLimit, Some(0.0)),
        ("WAAAA", Verdict::WrongAnswer, Some(100.0)),
        ("AWJAA", Verdict::WrongAnswer, Some(75.0)),
        ("AW-AJ", Verdict::JudgeError, None),
    ] {
        assert_eq!(mark(&course(), letters), (verdict, score), "{letters}");
    }
}

#[test]
fn each_group_has_its_weight_verdict_and_score_even_at_weight_zero() {
    let groups = standing(&course(), &results("PW-AJ")).groups;
    let rows: Vec<_> = groups
        .iter()
        .map(|g| (&*g.name, g.weight, g.verdict, g.score))
        .collect();
    let expected = [
        ("sample", 0.0, Verdict::Partial, Some(0.5)),
        ("easy", 25.0, Verdict::WrongAnswer, Some(0.0)),
        ("hard", 75.0, Verdict::JudgeError, None),
    ];
    assert_eq!(rows, expected);
    assert_eq!(
        group_names(&course()),
        ["sample", "easy", "easy", "hard", "hard"]
    );
}

#[test]
fn cases_in_no_group_stand_alone_and_weigh_the_same_if_all_are_worthless() {
    for points in [1.0, 0.0] {
        let tests = test_set(Group::sum_of("", cases(0..3)), &[points; 3]);
        assert_eq!(mark(&tests, "AWA").1, Some(66.6667));
        assert_eq!(group_names(&tests), ["c0", "c1", "c2"]);
    }
}

#[test]
fn rounding_neither_gives_nor_takes_full_marks_or_zero() {
    let lopsided = test_set(Group::sum_of("", cases(0..2)), &[1.0, 1e9]);
    assert_eq!(mark(&lopsided, "WA").1, Some(99.9999));
    assert_eq!(mark(&lopsided, "AW").1, Some(0.0001));
    for count in 1..30 {
        let points = vec![100.0 / count as f64; count];
        let mut tests = test_set(Group::sum_of("", cases(0..count)), &points);
        tests.full_points = Some(100.0);
        assert_eq!(mark(&tests, &"A".repeat(count)).1, Some(100.0));
    }
}

#[test]
fn a_failure_skips_the_rest_of_its_group_and_the_groups_that_require_it() {
    let requiring = |name, range, required: &str| Group {
        requires: vec![required.to_owned()],
        ..Group::worst_of(name, cases(range))
    };
    let members = groups([
        Group::worst_of("a", cases(0..2)),
        Group::worst_of("b", cases(2..3)),
        requiring("c", 3..4, "a"),
        requiring("d", 4..5, "c"),
    ]);
    let tests = test_set(Group::sum_of("", members), &[1.0; 5]);
    assert_eq!(Skips::new(&tests).after_failure(0), [1..2, 3..5]);
    assert!(Skips::new(&tests).after_failure(2).is_empty());
    assert_eq!(mark(&tests, "WAAAA").1, Some(25.0));
}

#[test]
fn a_pass_fail_tree_is_all_or_nothing_and_an_empty_group_does_not_count() {
    let members = groups([
        Group::worst_of("empty", Vec::new()),
        Group::worst_of("sample", cases(0..1)),
        Group::worst_of("secret", cases(1..4)),
    ]);
    let tests = test_set(Group::worst_of("", members), &[1.0; 4]);
    assert_eq!(mark(&tests, "AAAA").1, Some(100.0));
    assert_eq!(Skips::new(&tests).after_failure(0).first(), Some(&(1..4)));
    let failed = standing(&tests, &results("AAAW"));
    assert_eq!((failed.score, failed.passed), (Some(0.0), false));
    let weights: Vec<f64> = failed.groups.iter().map(|group| group.weight).collect();
    assert_eq!(weights, [25.0, 75.0]);
}

fn random_group(
    depth: usize,
    cases: &mut usize,
    earlier: &mut Vec<String>,
    random: &mut Random,
) -> Group {
    let required = earlier.iter().filter(|_| random.below(8) == 0);
    let requires = required.cloned().collect();
    let members = (0..random.below(5)).map(|_| {
        if random.below(3) < depth {
            return Member::Group(random_group(depth - 1, cases, earlier, random));
        }
        *cases += 1;
        Member::Case(*cases - 1)
    });
    let members = members.collect();
    let name = format!("g{}", earlier.len());
    earlier.push(name.clone());
    Group {
        combine: [Combine::Min, Combine::Max, Combine::Sum, Combine::Mean][random.below(4)],
        passes: [Passes::IfAnyDoes, Passes::Always, Passes::IfAllDo][random.below(5).min(2)],
        stops_at_failure: random.below(2) == 0,
        counts: random.below(6) > 0,
        zero_unless_passed: random.below(3) == 0,
        failure_points: random.below(2) as f64 / 4.0,
        requires,
        ..Group::sum_of(name, members)
    }
}

#[test]
fn skipping_changes_no_mark_on_random_trees() {
    let mut skipped = 0;
    for seed in 0..2000 {
        let (mut random, mut count) = (Seed(seed).random(), 0);
        let root = random_group(3, &mut count, &mut Vec::new(), &mut random);
        let points: Vec<f64> = (0..count).map(|_| random.below(4) as f64).collect();
        let tests = test_set(root, &points);
        let letters = b"AAAAAAAAAAAAAAPPWWWTJ";
        let all: Vec<u8> = (0..count)
            .map(|_| letters[random.below(letters.len())])
            .collect();

        // A case that could be skipped may have run in parallel, and then its failure skips too.
        let (skips, mut some) = (Skips::new(&tests), all.clone());
        for case in (0..count).filter(|&case| b"WTJ".contains(&all[case])) {
            for range in skips.after_failure(case) {
                assert!(range.start > case, "seed {seed}");
                some[range.clone()].fill(b'-');
                skipped += range.len();
            }
        }
        let [all, some] = [all, some].map(|letters| {
            let standing = standing(&tests, &results(str::from_utf8(&letters).unwrap()));
            let scores: Vec<_> = standing.groups.iter().map(|group| group.score).collect();
            assert!(
                scores.iter().flatten().all(|score| score.is_finite()),
                "seed {seed}"
            );
            (standing.verdict, standing.score, standing.passed, scores)
        });
        assert_eq!(all, some, "seed {seed}");
    }
    assert!(skipped > 1000);
}

#[test]
fn a_group_takes_the_least_the_most_the_sum_or_the_mean_of_its_members() {
    for (combine, points, score, weights) in [
        (Combine::Min, 1.0, 50.0, [25.0; 4]),
        (Combine::Max, 6.0, 75.0, [25.0; 4]),
        (Combine::Sum, 15.0, 75.0, [10.0, 20.0, 30.0, 40.0]),
        (Combine::Mean, 3.75, 75.0, [10.0, 20.0, 30.0, 40.0]),
    ] {
        let root = Group {
            combine,
            ..Group::sum_of("", cases(0..4))
        };
        let got = standing(&test_set(root, &[2.0, 4.0, 6.0, 8.0]), &results("PAAP"));
        assert_eq!(
            (got.points, got.score),
            (points, Some(score)),
            "{combine:?}"
        );
        assert_eq!(
            Vec::from_iter(got.groups.iter().map(|it| it.weight)),
            weights
        );
    }
}

#[test]
fn a_groups_score_is_its_share_of_its_own_points_or_else_of_its_cases() {
    let members = groups([
        Group::sum_of("free", cases(0..4)),
        Group::sum_of("paid", cases(4..6)),
    ]);
    let tests = test_set(Group::sum_of("", members), &[0.0, 0.0, 0.0, 0.0, 1.0, 3.0]);
    let got = standing(&tests, &results("AWWWWA"));
    assert_eq!(
        Vec::from_iter(got.groups.iter().map(|it| it.score)),
        [Some(0.25), Some(0.75)]
    );
    assert_eq!(got.score, Some(75.0));
}

#[test]
fn the_score_is_a_percentage_of_the_top_score_where_the_problem_states_one() {
    let out_of = |full, points: &[f64]| TestSet {
        full_points: Some(full),
        ..test_set(Group::sum_of("", cases(0..2)), points)
    };
    let weights = |tests: &TestSet| {
        let groups = standing(tests, &results("AA")).groups;
        Vec::from_iter(groups.iter().map(|it| it.weight))
    };
    let unreachable = out_of(200.0, &[20.0, 60.0]);
    assert_eq!(mark(&unreachable, "AA"), (Verdict::Accepted, Some(40.0)));
    assert_eq!(weights(&unreachable), [10.0, 30.0]);
    let nearly = out_of(1e6, &[1.0, 999_998.0]);
    assert_eq!(mark(&nearly, "AA").1, Some(99.9999));
    let rounded = out_of(1e6, &[1.0, 999_999.0 - 1e-8]);
    assert_eq!(mark(&rounded, "AA").1, Some(100.0));

    let with_spare = out_of(50.0, &[20.0, 60.0]);
    assert_eq!(mark(&with_spare, "AP"), (Verdict::Accepted, Some(100.0)));
    assert_eq!(mark(&with_spare, "PP"), (Verdict::Partial, Some(80.0)));
    assert_eq!(weights(&with_spare), [25.0, 75.0]);
    assert_eq!(
        mark(&out_of(60.0, &[0.0, 60.0]), "PA"),
        (Verdict::Partial, Some(100.0))
    );

    for worthless in [out_of(0.0, &[20.0, 60.0]), out_of(100.0, &[0.0, 0.0])] {
        assert_eq!(mark(&worthless, "AW").1, Some(50.0));
        assert_eq!(weights(&worthless), [50.0, 50.0]);
    }
}

#[test]
fn a_rejected_group_scores_zero_and_a_failed_case_earns_the_groups_points_for_failure() {
    for (passes, letters, passed, points) in [
        (Passes::IfAllDo, "AA", true, 8.0),
        (Passes::IfAllDo, "AW", false, 0.0),
        (Passes::IfAnyDoes, "AW", true, 5.0),
        (Passes::IfAnyDoes, "WW", false, 0.0),
        (Passes::Always, "WW", true, 2.0),
        (Passes::Always, "W-", true, 1.0),
    ] {
        let root = Group {
            passes,
            zero_unless_passed: true,
            failure_points: 1.0,
            ..Group::sum_of("", cases(0..2))
        };
        let got = standing(&test_set(root, &[4.0; 2]), &results(letters));
        assert_eq!(
            (got.passed, got.points),
            (passed, points),
            "{passes:?} {letters}"
        );
    }
}

#[test]
fn nested_groups_share_their_parents_weight_and_one_that_does_not_count_has_none() {
    let sample = Group {
        counts: false,
        ..Group::sum_of("sample", cases(0..1))
    };
    let secret = groups([
        Group::sum_of("small", cases(1..2)),
        Group::sum_of("large", cases(2..4)),
    ]);
    let members = groups([sample, Group::sum_of("secret", secret)]);
    let tests = test_set(Group::sum_of("all", members), &[5.0, 2.0, 3.0, 3.0]);
    let got = standing(&tests, &results("AWAA"));
    let weights = Vec::from_iter(got.groups.iter().map(|it| (&*it.name, it.weight)));
    assert_eq!(weights, [("sample", 0.0), ("small", 25.0), ("large", 75.0)]);
    assert_eq!(got.score, Some(75.0));
    let mut points = points_by_group(&tests, &results("AWAA"));
    points.sort_by_key(|(name, _)| *name);
    assert_eq!(
        points,
        [
            ("all", 6.0),
            ("large", 6.0),
            ("sample", 5.0),
            ("secret", 6.0),
            ("small", 0.0)
        ]
    );
}

#[test]
fn groups_within_a_worthless_group_weigh_nothing() {
    let inner = groups([Group::worst_of("inner", cases(0..1))]);
    let members = groups([
        Group::sum_of("outer", inner),
        Group::worst_of("rest", cases(1..2)),
    ]);
    let tests = test_set(Group::sum_of("", members), &[0.0, 1.0]);
    let rows = standing(&tests, &results("AA")).groups;
    assert_eq!(
        Vec::from_iter(rows.iter().map(|it| it.weight)),
        [0.0, 100.0]
    );
}

#[test]
fn a_group_whose_requirement_failed_is_skipped_even_if_it_ran() {
    let second = Group {
        requires: vec!["first".into()],
        passes: Passes::Always,
        ..Group::sum_of("second", cases(1..2))
    };
    let third = Group {
        requires: vec!["second".into()],
        ..Group::sum_of("third", cases(2..3))
    };
    let members = groups([Group::sum_of("first", cases(0..1)), second, third]);
    let tests = test_set(Group::sum_of("", members), &[1.0; 3]);
    for letters in ["WAA", "W--"] {
        let got = standing(&tests, &results(letters));
        let verdicts = Vec::from_iter(got.groups.iter().map(|it| it.verdict));
        assert_eq!(
            verdicts,
            [Verdict::WrongAnswer, Verdict::Skipped, Verdict::Skipped]
        );
        assert_eq!(got.score, Some(0.0));
    }
    assert_eq!(mark(&tests, "AA-").0, Verdict::Skipped);
}
