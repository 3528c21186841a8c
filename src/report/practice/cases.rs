//! The practice tests as the script reads them, and the kinds of test that it cannot run.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value, json};

use super::{Folder, MOST_NAMED, comparison};
use crate::judge::draw_of;
use crate::problem::{Blob, Case, Combine, Member, Problem, Rules, Task, TestSet};
use crate::random::Seed;
use crate::report::figures::some_of;

/// The groups with the cases that can be run, and a line on each kind of the others.
pub(super) fn groups(
    problem: &Problem,
    tests: &TestSet,
    folder: &mut Folder,
) -> Result<(Vec<Value>, Vec<String>)> {
    let (mut groups, mut not_run) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    let secret_file = secret_working_file(problem)?;
    for member in &tests.root.members {
        let (name, description, members, combine) = match member {
            Member::Group(it) => (&it.name, &*it.description, &it.members[..], it.combine),
            Member::Case(at) => (
                &tests.cases[*at].name,
                "",
                std::slice::from_ref(member),
                Combine::Min,
            ),
        };
        let (mut cases, mut weight) = (Vec::new(), 0.0);
        for member in members {
            let Member::Case(at) = member else { continue };
            let case = &tests.cases[*at];
            let is_batch = !problem.is_interactive() && case.task == Task::Program;
            let obstacle = obstacle(problem, case, secret_file);
            // Where the script cannot rule on it, a student can try it by hand. A public case is
            // then in the handout already, without what its answer holds for a checker alone.
            if is_batch && (obstacle.is_none() || !case.public) {
                let files = problem.case_files(std::slice::from_ref(case), "tests/");
                folder.0.extend(files);
            }
            match obstacle {
                Some(kind) => not_run.entry(kind).or_default().push(&*case.name),
                None => cases.push(described(problem, case, folder)?),
            }
            weight = case.points;
        }
        if !cases.is_empty() {
            groups.push(json!({
                "name": name,
                "description": description,
                "weight": weight,
                "scores_each": combine == Combine::Mean,
                "cases": cases,
            }));
        }
    }
    let line = |(kind, names): (_, Vec<&str>)| format!("{kind}: {}", some_of(&names, MOST_NAMED));
    Ok((groups, not_run.into_iter().map(line).collect()))
}

/// One of the problem's `work_files` that the kit does not hold.
fn secret_working_file(problem: &Problem) -> Result<Option<&str>> {
    for (name, file) in &problem.working_files.shared {
        if !problem.build_settings.is_handed_out(&file.bytes()?) {
            return Ok(Some(name));
        }
    }
    Ok(None)
}

/// The kind of test that `case` is, if the script cannot run that kind.
fn obstacle(problem: &Problem, case: &Case, secret_file: Option<&str>) -> Option<String> {
    let kind = match (&case.task, &problem.rules) {
        (Task::Call(_), _) => "tests that call a function",
        (Task::UnitTest(_), _) => "unit tests",
        (_, Rules::Interactor(_)) => "dialogues with the course's interactor",
        (_, Rules::Batch(checker)) if !checker.is_comparison() && !case.expected.any_stdout => {
            "tests that the course's checker rules on"
        }
        _ => {
            return secret_file
                .map(|name| format!("tests that need {name}, which is not in the kit"));
        }
    };
    Some(kind.to_owned())
}

fn described(problem: &Problem, case: &Case, folder: &mut Folder) -> Result<Value> {
    let path = |end: &str| format!("tests/{}{end}", case.name);
    let mut put_all = |prefix: String, files: &[(String, Blob)]| {
        let put = |(name, file): &(String, Blob)| {
            (
                name.clone(),
                folder.put(format!("{prefix}{name}"), file.clone()),
            )
        };
        BTreeMap::from_iter(files.iter().map(put))
    };
    let mut files = put_all("work/".to_owned(), &problem.working_files.shared);
    files.extend(put_all(path(".files/"), &case.files));
    let writes = put_all(path(".writes/"), &case.expected.writes);
    let (rules, game) = match &problem.rules {
        Rules::Referee(referee) => {
            let draw = draw_of(Seed::default(), &case.name);
            (
                problem.comparison.clone(),
                Some(referee.python_setup(&case.input.bytes()?, draw)?),
            )
        }
        Rules::Batch(checker) if checker.is_comparison() => {
            (problem.comparison.with_flags(&case.checker_args)?, None)
        }
        _ => (problem.comparison.clone(), None),
    };
    Ok(json!({
        "name": case.name,
        "input": folder.put(path(".in"), case.input.clone()),
        "answer": (game.is_none() && !case.expected.any_stdout).then(|| path(".ans")),
        "args": case.args,
        "exit": case.expected.exit,
        "files": files,
        "writes": writes,
        "comparison": comparison(&rules),
        "game": game,
    }))
}
