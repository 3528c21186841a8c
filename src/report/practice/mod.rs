//! The files of `kit --practice`: `check.py`, and a folder with its code, settings and tests.

mod cases;
mod languages;

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value, json};

use super::figures::some_of;
use crate::problem::compare::Comparison;
use crate::problem::{Blob, Limits, Practice, Problem, Rules};
use crate::submission::handout::{PRACTICE_FOLDER, PRACTICE_SCRIPT};
use crate::submission::{Languages, Repair};
use crate::text::counted;

const FORMAT: u32 = 1;
const MOST_NAMED: usize = 5;

const MODULES: [(&str, &str); 8] = [
    ("__init__", include_str!("grader_practice/__init__.py")),
    ("building", include_str!("grader_practice/building.py")),
    ("comparing", include_str!("grader_practice/comparing.py")),
    ("judging", include_str!("grader_practice/judging.py")),
    ("main", include_str!("grader_practice/main.py")),
    ("running", include_str!("grader_practice/running.py")),
    ("settings", include_str!("grader_practice/settings.py")),
    ("sources", include_str!("grader_practice/sources.py")),
];

pub struct PracticeKit {
    /// By path in the handout's folder.
    pub files: Vec<(String, Blob)>,
    /// What the teacher should know, a sentence each.
    pub notes: Vec<String>,
}

/// The files in the script's folder.
#[derive(Default)]
struct Folder(BTreeMap<String, Blob>);

impl Folder {
    /// Returns the path, for the settings.
    fn put(&mut self, path: String, file: impl Into<Blob>) -> String {
        self.0.insert(path.clone(), file.into());
        path
    }
}

pub fn kit(
    problem: &Problem,
    practice: &Practice,
    limits: Limits,
    table: &Languages,
) -> Result<PracticeKit> {
    let (mut folder, build) = (Folder::default(), &problem.build_settings);
    for (name, source) in MODULES {
        folder.put(format!("{name}.py"), source.to_owned());
    }
    if let Rules::Referee(referee) = &problem.rules {
        folder.put("referee.py".into(), referee.in_python().to_owned());
    }
    let (groups, not_run) = match &practice.tests {
        Some(tests) => cases::groups(problem, tests, &mut folder)?,
        None => Default::default(),
    };
    let mut notes = Vec::from_iter(not_run.iter().map(|it| format!("check.py cannot run {it}")));
    let languages = languages::all(build, table, &mut folder, &mut notes);
    let settings = json!({
        "format": FORMAT,
        "title": problem.title,
        "limits": {
            "cpu_seconds": limits.time.as_secs_f64(),
            "wall_seconds": limits.for_run().wall.as_secs_f64(),
            "memory_mb": limits.memory.as_mib(),
            "output_bytes": limits.output.0,
        },
        "takes_executables": build.allows_language( "executable"),
        "make": build.make,
        "input_file": problem.working_files.input_name,
        "adds_final_line_end": build.allows(Repair::FinalLineEnd),
        "repairs_void_main": build.allows(Repair::VoidMain),
        "repairs_encoding": build.allows(Repair::Encoding),
        "source_encoding": build.encoding.map(|it| it.name()),
        "is_lenient": problem.comparison.is_lenient(),
        "comparison": comparison(&problem.comparison),
        "not_run": not_run,
        "not_checked": not_checked(problem, practice, limits),
        "languages": languages,
        "groups": groups,
    });
    folder.put("settings.json".into(), settings.to_string() + "\n");
    let inside = |(path, file)| (format!("{PRACTICE_FOLDER}/{path}"), file);
    let mut files = Vec::from_iter(folder.0.into_iter().map(inside));
    let script = include_str!("check.py").to_owned();
    files.push((PRACTICE_SCRIPT.to_owned(), script.into()));
    notes.extend(notes_on_tests(practice));
    Ok(PracticeKit { files, notes })
}

fn comparison(rules: &Comparison) -> Value {
    json!({
        "case_sensitive": rules.case_sensitive,
        "space_sensitive": rules.space_sensitive,
        "trims_lines": rules.trims_lines,
        "absolute_tolerance": rules.absolute_tolerance,
        "relative_tolerance": rules.relative_tolerance,
    })
}

/// What can cost marks under the grader, although the script finds nothing wrong.
fn not_checked(problem: &Problem, practice: &Practice, limits: Limits) -> Vec<String> {
    let build = &problem.build_settings;
    let mut lines = vec![
        format!("the memory limit of {} MB", limits.memory.as_mib()),
        "the limits on starting other programs and on writing files".to_owned(),
    ];
    if build.check_memory {
        lines.push("leaks and invalid memory accesses, which fail a test".to_owned());
    }
    if !build.forbid.is_empty() {
        let names = build.forbid.join(", ");
        lines.push(format!("the forbidden names, which score 0: {names}"));
    }
    if build.make.is_some() && !build.flags.is_empty() {
        lines.push("the course's compiler flags and warnings".to_owned());
    }
    if practice.secret + practice.withheld.len() > 0 {
        lines.push("the course's secret tests, which may be of other kinds".to_owned());
    }
    lines
}

fn notes_on_tests(practice: &Practice) -> Vec<String> {
    let mut notes = Vec::new();
    if practice.secret > 0 {
        let tests = counted(practice.secret, "secret test");
        notes.push(format!(
            "the practice tests leave out {tests} that no seed makes"
        ));
    }
    if !practice.withheld.is_empty() {
        notes.push(format!(
            "the practice tests leave out {}, as your secret tests have the same input whatever the seed",
            some_of(&practice.withheld, MOST_NAMED)
        ));
    }
    if practice.tests.is_none() {
        notes.push("there is no practice test; add a sample or a generator".to_owned());
    }
    if practice.is_seeded {
        notes.push(
            "the practice tests are those of seed 0, so grade with a --seed of your own".to_owned(),
        );
    }
    notes
}
