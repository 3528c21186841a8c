//! From the paths in a report to the student's own lines.
//!
//! A program can write anything into a report, so only a file and a line that exist are believed.

use crate::submission::files::{Contents, is_header};
use crate::submission::prepare::Plan;

#[derive(Clone, Debug, PartialEq)]
pub struct SourceLine {
    pub file: String,
    /// From 1.
    pub line: u32,
}

/// The sources and headers that the student handed in.
pub fn own_files(plan: &Plan) -> Contents {
    let mut files = plan.files.contents.clone();
    files.retain(|name, _| {
        let is_source = plan.own_sources.contains(name) || is_header(name);
        is_source && !plan.secret_sources.contains(name)
    });
    files
}

/// `path` is in the build's folder, or relative to the folder in which a compiler ran.
pub fn locate(path: &str, line: &str, own: &Contents) -> Option<SourceLine> {
    let inside = match path.split_once("/grader-run-") {
        Some((_, rest)) => rest.splitn(3, '/').nth(2)?,
        None if path.starts_with('/') => return None,
        None => path,
    };
    let mut parts = Vec::new();
    for part in inside.split('/') {
        match part {
            "." | "" => {}
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    let name = parts.join("/");
    let (file, source) = own.get_key_value(&name).or_else(|| {
        let ending = format!("/{name}");
        let mut deeper = own.iter().filter(|(file, _)| file.ends_with(&ending));
        deeper.next().filter(|_| deeper.next().is_none())
    })?;
    let lines = memchr::memchr_iter(b'\n', source).count() + 1;
    let line = line.parse().ok()?;
    (1..=lines).contains(&(line as usize)).then(|| SourceLine {
        file: file.clone(),
        line,
    })
}

/// Whether `name` is a word in one of the student's files.
pub fn is_written(name: &str, own: &Contents) -> bool {
    let is_gap = |byte: &u8| !byte.is_ascii_alphanumeric() && *byte != b'_';
    let mut words = own.values().flat_map(|source| source.split(is_gap));
    !name.is_empty() && words.any(|word| word == name.as_bytes())
}
