//! Made-up results for the reports' tests. Secret data always holds the word `SECRET`.

use crate::assignment::Scheme;
use crate::class::results::PartTests;
use crate::class::{ClassResults, CourseSite, Identity, Owner, PartResult, Student, StudentResult};
use crate::finding::{BuildFinding, Cause, Diagnosis, Finding, IntakeFinding, RunFinding};
use crate::judge::{CaseResult, Excerpts, GroupResult, Judgement, LimitsInForce};
use crate::measure::Quantity;
use crate::verdict::{Counterexample, Difference, Verdict};

pub fn case(name: &str, verdict: Verdict) -> CaseResult {
    let group = name.split('/').next().unwrap();
    CaseResult {
        name: name.into(),
        group: group.into(),
        public: group == "sample",
        verdict,
        score: (verdict != Verdict::Skipped).then_some(f64::from(verdict.is_right())),
        findings: Vec::new(),
        cpu_ms: 12.3,
        wall_ms: 15.0,
        memory_kib: 1536,
        measured: Default::default(),
        difference: None,
        excerpts: None,
        stderr: String::new(),
        dialogue: String::new(),
    }
}

/// A judgement in which every group but the samples weighs the same.
pub fn judged(cases: Vec<CaseResult>) -> Judgement {
    let verdict_of = |cases: &[CaseResult]| {
        let verdicts = || cases.iter().map(|case| case.verdict);
        (verdicts().find(|verdict| verdict.is_failure()))
            .or(verdicts().find(|&verdict| verdict == Verdict::Partial))
            .unwrap_or(Verdict::Accepted)
    };
    let chunks = || cases.chunk_by(|a, b| a.group == b.group);
    let weight = 100.0 / chunks().filter(|cases| !cases[0].public).count() as f64;
    let groups: Vec<GroupResult> = chunks()
        .map(|cases| GroupResult {
            name: cases[0].group.clone(),
            description: format!("The {} games.", cases[0].group),
            weight: if cases[0].public { 0.0 } else { weight },
            verdict: verdict_of(cases),
            score: cases.iter().filter_map(|case| case.score).reduce(f64::min),
        })
        .collect();
    Judgement {
        format: 1,
        problem: "triples".into(),
        seed: 7,
        isolation: "landlock+seccomp".into(),
        limits: LimitsInForce {
            time_seconds: 5.0,
            memory_mb: 128,
            output_mb: 8,
        },
        verdict: verdict_of(&cases),
        score: groups.iter().map(|g| Some(g.weight * g.score?)).sum(),
        language: Some("C".into()),
        toolchain: Some("gcc 12.2.0".into()),
        flags: Vec::new(),
        warnings_cost: None,
        findings: Vec::new(),
        measures: Vec::new(),
        groups,
        cases,
        counterexample: None,
    }
}

fn checked(details: &str, summary: &str) -> Vec<Finding> {
    let (details, summary) = (details.to_owned(), summary.to_owned());
    vec![RunFinding::Checked { details, summary }.into()]
}

fn wrong_case(name: &str, line: u64, expected: &str) -> CaseResult {
    CaseResult {
        findings: checked(
            &format!("Line {line} should be {expected}."),
            &format!("Line {line} is wrong."),
        ),
        difference: Some(Difference {
            line,
            diff: format!(" Carlos\n-{expected}\n+Tie\n"),
        }),
        excerpts: Some(Excerpts {
            input: Some(format!("{expected} wins\n")),
            expected: Some(format!("Carlos\n{expected}\n")),
            output: Some("Carlos\nTie\n".into()),
            ..Excerpts::default()
        }),
        ..case(name, Verdict::WrongAnswer)
    }
}

pub fn wrong() -> Judgement {
    let crash = CaseResult {
        findings: checked(
            "It was ended by SIGSEGV after printing SECRET.",
            "It was ended by SIGSEGV.",
        ),
        stderr: "read SECRET\n".into(),
        dialogue: "< SECRET\n".into(),
        cpu_ms: 1234.0,
        ..case("large/1", Verdict::RuntimeError)
    };
    let out_of_bounds = Diagnosis {
        case: Some("large/1".into()),
        evidence: "index SECRET out of bounds".into(),
        ..Cause::OutOfBounds {
            name: Some("hands".into()),
            is_write: true,
            may_be_string: false,
        }
        .into()
    };
    Judgement {
        findings: vec![
            IntakeFinding::TooBulky {
                names: vec!["report.pdf".into()],
            }
            .into(),
            Finding {
                quote: Some("hands[n] = 0;".into()),
                ..Finding::on_line(out_of_bounds, "a.c", 1)
            },
        ],
        counterexample: Some(Counterexample {
            input: "6\n1 1 2 2 3 3\n0\n".into(),
            expected: "Paula\n".into(),
            got: String::new(),
            explanation: "Paula drops 1 3 3.\nCarlos drops nothing.".into(),
            secret: false,
        }),
        ..judged(vec![
            case("sample/1", Verdict::Accepted),
            wrong_case("sample/2", 2, "Paula"),
            case("small/1", Verdict::Accepted),
            case("small/2", Verdict::Accepted),
            wrong_case("ties/1", 17, "SECRET"),
            case("ties/2", Verdict::Skipped),
            wrong_case("greedy/1", 4, "SECRET"),
            crash,
            case("large/2", Verdict::Skipped),
        ])
    }
}

pub fn game() -> Judgement {
    let played = |name, verdict, asked, wasted| CaseResult {
        score: Some(63.0 / asked as f64),
        findings: checked(&format!("It asked {asked} questions; 63 are enough."), ""),
        measured: [
            ("asked".into(), Quantity::Count(asked)),
            ("optimal".into(), Quantity::Count(63)),
            ("wasted".into(), Quantity::Amount(wasted)),
        ]
        .into(),
        ..case(name, verdict)
    };
    Judgement {
        problem: "guess-the-ball".into(),
        measures: crate::bundled::game_measures(),
        ..judged(vec![
            played("sample/1", Verdict::Partial, 71, 8.44),
            played("flat/1", Verdict::Accepted, 63, 0.0),
            played("flat/2", Verdict::Partial, 64, 0.01),
        ])
    }
}

pub fn uncompiled() -> Judgement {
    Judgement {
        verdict: Verdict::CompileError,
        score: Some(0.0),
        findings: vec![
            BuildFinding::CompileError {
                output: "main.c:1:1: error: expected ';' before '<b>'\n    1 | x\n".into(),
            }
            .into(),
        ],
        ..judged(Vec::new())
    }
}

pub fn unjudged() -> Judgement {
    let failed = CaseResult {
        score: None,
        findings: vec![Finding::fault("The checker crashed on SECRET.")],
        ..case("small/1", Verdict::JudgeError)
    };
    Judgement {
        findings: failed.findings.clone(),
        ..judged(vec![failed])
    }
}

/// A judgement in which every piece of free text starts with `text`.
pub fn with_every_text(text: &str) -> Judgement {
    fn replace(value: &mut serde_json::Value, text: &str) {
        match value {
            serde_json::Value::String(old) => old.insert_str(0, text),
            serde_json::Value::Array(items) => items.iter_mut().for_each(|v| replace(v, text)),
            serde_json::Value::Object(fields) => (fields.iter_mut())
                .filter(|(name, _)| !["verdict", "kind"].contains(&name.as_str()))
                .for_each(|(_, value)| replace(value, text)),
            _ => {}
        }
    }
    let mut value = serde_json::to_value(wrong()).unwrap();
    replace(&mut value, text);
    serde_json::from_value(value).unwrap()
}

/// A student of a Moodle class; `missing` without a judgement.
pub fn student(name: &str, id: usize, judgement: Option<Judgement>) -> StudentResult {
    let folder = format!("{name}_{id}_assignsubmission_file");
    let judged = judgement.as_ref();
    let identity = Identity {
        site: CourseSite::Moodle,
        name: name.into(),
        id: id.to_string(),
        other_id: None,
        is_other_id_unlikely: false,
    };
    let mut row = StudentResult {
        student: Student {
            name: name.into(),
            id: id.to_string(),
            key: format!("student-{id}"),
            source: judged.map(|_| folder.clone()).unwrap_or_default(),
            moodle_folder: judged.map(|_| folder),
            identity: judged.map(|_| identity),
            owner: Owner::Person,
            ..Student::default()
        },
        parts: Vec::from_iter(judgement.clone().map(|judgement| PartResult {
            name: String::new(),
            content_digest: Some(judgement.verdict.name().into()),
            inputs: None,
            judgement,
        })),
        ..StudentResult::default()
    };
    row.derive_mark(&Scheme::of_lone_problem());
    row
}

pub fn class() -> ClassResults {
    let like = wrong();
    let right = like
        .cases
        .iter()
        .map(|old| case(&old.name, Verdict::Accepted));
    let mut students = vec![
        student("Student Alpha", 1, Some(judged(right.collect()))),
        student("Student Beta", 2, Some(wrong())),
        student("Student Gamma", 3, Some(wrong())),
        student("Student Delta", 4, Some(uncompiled())),
        student("Student Epsilon", 5, Some(unjudged())),
        student("Student Zeta", 6, None),
    ];
    students[1].student.late = true;
    students[2].student.unmatched = true;
    students[4].parts[0].judgement.findings = vec![Finding::fault("The checker failed.")];
    ClassResults {
        grader_version: "0.1.0".into(),
        problem: like.problem.clone(),
        title: "Drop the Triples".into(),
        seed: like.seed,
        isolation: like.isolation,
        toolchains: [("C".into(), "gcc 12.2.0".into())].into(),
        scheme: Scheme::of_lone_problem(),
        tests: vec![PartTests {
            problem: like.problem,
            title: "Drop the Triples".into(),
            limits: like.limits,
            tests_digest: "0123abcd".into(),
            groups: like.groups.into_iter().map(|group| group.name).collect(),
        }],
        students,
        similar: Vec::new(),
    }
}
