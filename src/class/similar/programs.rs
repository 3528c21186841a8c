//! Hand-ins as programs to compare: which of their files are sources, and in what language.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::class::enrolment::Enrolled;
use crate::class::student::Student;
use crate::parallel;
use crate::similarity::{self, Program};
use crate::submission::{Contents, Language, Languages, intake};
use crate::syntax::Grammar;

/// Text that is no program, even where a hand-in holds nothing else.
const DATA: [&str; 10] = [
    ".in", ".out", ".ans", ".csv", ".tsv", ".json", ".xml", ".log", ".yaml", ".toml",
];

/// A program with the sources among `files`, and no author yet.
pub fn of_files(files: &Contents, languages: &Languages) -> Program {
    let texts = files
        .iter()
        .filter(|(name, bytes)| could_be_source(name, bytes));
    let (sources, mut others): (Vec<_>, Vec<_>) =
        texts.partition(|(name, bytes)| is_source(name, bytes, languages));
    others.retain(|(name, _)| sources.is_empty() && !DATA.iter().any(|end| name.ends_with(end)));
    let grammar =
        |name: &str, bytes: &[u8]| language(name, bytes, languages).and_then(|it| it.grammar);
    let has_c = sources
        .iter()
        .any(|(name, bytes)| grammar(name, bytes) == Some(Grammar::C));
    let header = if has_c { Grammar::C } else { Grammar::Cpp };
    let mut program = Program::default();
    program.add_sources(sources.into_iter().chain(others).map(|(name, bytes)| {
        let is_header = [".h", ".hpp", ".hh", ".hxx", ".tpp"]
            .iter()
            .any(|end| name.ends_with(end));
        (
            &**name,
            &**bytes,
            grammar(name, bytes).or(is_header.then_some(header)),
        )
    }));
    program
}

fn language<'a>(name: &str, bytes: &[u8], languages: &'a Languages) -> Option<&'a Language> {
    languages
        .of(name.strip_suffix(".txt").unwrap_or(name), bytes)
        .map(|it| &**it)
}

pub fn is_source(name: &str, bytes: &[u8], languages: &Languages) -> bool {
    similarity::is_source_name(name) || language(name, bytes, languages).is_some()
}

pub fn could_be_source(name: &str, bytes: &[u8]) -> bool {
    !intake::is_document(name) && is_text(bytes)
}

fn is_text(bytes: &[u8]) -> bool {
    let is_marked = encoding_rs::Encoding::for_bom(bytes).is_some();
    !bytes.trim_ascii().is_empty() && (is_marked || !bytes[..bytes.len().min(1024)].contains(&0))
}

pub fn of_student(student: &Student, files: &Contents, languages: &Languages) -> Program {
    Program {
        key: student.key.clone(),
        name: student.name.clone(),
        group: student.group.clone(),
        ..of_files(files, languages)
    }
}

/// The program of everybody who handed something in.
pub fn of_class(class: &[Enrolled], languages: &Languages, jobs: usize) -> Vec<Program> {
    let read = |Enrolled { student, hand_in }: &Enrolled| {
        Some(of_student(
            student,
            &hand_in.as_ref()?.read().files.contents,
            languages,
        ))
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
