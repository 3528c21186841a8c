//! Hand-ins as programs to compare.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::sources::of_files;
use crate::class::enrolment::Enrolled;
use crate::class::student::Student;
use crate::finding::{Finding, IntakeFinding, Kind};
use crate::parallel;
use crate::similarity::{self, Program, Reason};
use crate::submission::intake::{self, Intake};
use crate::submission::{Contents, Languages};

/// A larger group is a tutorial or a section, whose members do not work together.
const LARGEST_GROUP: usize = 8;

/// The group of each student who works in one, by key. `class` includes those with no hand-in, or
/// a tutorial of which few handed in would pass for a group.
pub fn groups<'a>(class: impl Iterator<Item = &'a Student>) -> HashMap<&'a str, String> {
    let mut members: HashMap<&str, Vec<&str>> = HashMap::new();
    for student in class {
        if let Some(group) = &student.group {
            members.entry(group).or_default().push(&student.key);
        }
    }
    members.retain(|_, keys| keys.len() <= LARGEST_GROUP);
    (members.into_iter())
        .flat_map(|(group, keys)| keys.into_iter().map(move |key| (key, group.to_owned())))
        .collect()
}

/// What `findings` say was not read of a student's hand-in.
pub fn unread(student: &Student, findings: &[Finding]) -> Vec<(String, Reason)> {
    let unreadable = |error: &String| (student.source.clone(), Reason::Unreadable(error.clone()));
    let too_large = |with_size: &String| {
        let name = with_size.rsplit_once(" (")?.0;
        similarity::is_source_name(name).then(|| (name.to_owned(), Reason::Size))
    };
    let of_finding = |finding: &Finding| match &finding.kind {
        Kind::Intake(IntakeFinding::Unreadable { error }) => vec![unreadable(error)],
        Kind::Intake(IntakeFinding::LeftOut { errors }) => errors.iter().map(unreadable).collect(),
        Kind::Intake(IntakeFinding::TooBulky { names }) => {
            names.iter().filter_map(too_large).collect()
        }
        _ => Vec::new(),
    };
    findings.iter().flat_map(of_finding).collect()
}

/// The caller adds the student's group.
pub fn of_student(student: &Student, hand_in: &Intake, languages: &Languages) -> Program {
    let mut program = of_files(&hand_in.files.contents, languages);
    program.left_out.extend(unread(student, &hand_in.findings));
    Program {
        key: student.key.clone(),
        name: student.name.clone(),
        ..program
    }
}

/// The program of everybody who handed something in.
pub fn of_class(class: &[Enrolled], languages: &Languages, jobs: usize) -> Vec<Program> {
    let groups = groups(class.iter().map(|enrolled| &enrolled.student));
    let read = |Enrolled { student, hand_in }: &Enrolled| {
        Some(Program {
            group: groups.get(&*student.key).cloned(),
            ..of_student(student, &hand_in.as_ref()?.read(), languages)
        })
    };
    parallel::map(class, jobs, read)
        .into_iter()
        .flatten()
        .collect()
}

/// `program` as part of the earlier year's download at `path`. Its key holds a slash, as no student's does.
pub fn earlier(program: Program, path: &Path) -> Program {
    let download = path.to_string_lossy();
    let download = download.trim_end_matches('/');
    Program {
        key: format!("{download}/{}", program.key),
        name: format!("{} ({download})", program.name),
        group: None,
        is_earlier: true,
        download: download.to_owned(),
        ..program
    }
}

/// Everything at `paths`, under names that keep one path's files apart from another's.
pub fn starter_files(paths: &[PathBuf]) -> Result<Contents> {
    let mut files = Contents::new();
    for path in paths {
        let read = intake::read(path);
        if let Some(cause) = read
            .findings
            .first()
            .filter(|_| read.files.contents.is_empty())
        {
            bail!("--starter {}: {cause}", path.display());
        }
        let named = |(name, bytes)| (format!("{}/{name}", path.display()), bytes);
        files.extend(read.files.contents.into_iter().map(named));
    }
    Ok(files)
}

pub fn starter(files: &Contents, languages: &Languages) -> Program {
    Program {
        name: "the starter code".to_owned(),
        ..of_files(files, languages)
    }
}
