//! Finding each part's files in a hand-in. What is in doubt is reported, and never guessed.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use super::entry::{chosen_path, named_by};
use super::manifest::Part;
use super::names::{Fit, Matcher};
use crate::finding::{Finding, IntakeFinding, Kind, PartFinding};
use crate::submission::intake::{self, Intake};
use crate::submission::{BuildSettings, Contents, FileKind, Files, Languages, References};

pub enum PartFiles {
    Found(Intake),
    /// With the findings that say so.
    Absent(Vec<Finding>),
}

pub struct PartFinder<'a> {
    pub parts: &'a [Part],
    pub languages: &'a Languages,
    /// Each part's, which know the kit's files.
    pub build_settings: Vec<&'a BuildSettings>,
}

/// The paths of a hand-in, by the parts that they fit.
struct Sorted<'a> {
    own: Vec<Vec<(Fit, &'a str)>>,
    /// Listed by their full name in several parts' `files`.
    shared: Vec<Vec<&'a str>>,
    /// The other files, each with the parts that it fits: none, or several.
    unplaced: BTreeMap<&'a str, Vec<usize>>,
}

impl PartFinder<'_> {
    /// `entries` has the file that the teacher chose for each part, if any.
    pub fn find(
        &self,
        hand_in: &Intake,
        source: &str,
        entries: &[Option<&str>],
    ) -> (Vec<PartFiles>, Vec<Finding>) {
        let files = &hand_in.files;
        let references = References::new(files, self.languages);
        let is_kit = |path: &str| {
            let bytes = &files.contents[path];
            (self.build_settings.iter()).any(|settings| settings.is_handed_out(bytes))
        };
        let is_program = |path: &str| references.kind(path) != FileKind::Other && !is_kit(path);
        let is_source = |path: &str| references.kind(path) == FileKind::Source && !is_kit(path);
        let matcher = Matcher::new(self.parts);
        let mut sorted = self.sort(&matcher, hand_in, source, is_program);
        let mut parts = Vec::new();
        let mut used: BTreeSet<&str> = BTreeSet::new();
        for at in 0..self.parts.len() {
            let entry = entries.get(at).copied().flatten();
            let mut own = std::mem::take(&mut sorted.own[at]);
            if let Some(path) = entry.and_then(|entry| chosen_path(entry, &own, files)) {
                own.retain(|(_, other)| *other != path);
                own.push((Fit::Exact, path));
            }
            // A binary that was left beside the sources must not outrank them.
            let has_exact = (own.iter()).any(|&(fit, path)| fit == Fit::Exact && is_source(path));
            let (own, others): (Vec<_>, Vec<_>) =
                (own.iter()).partition(|(fit, _)| *fit == Fit::Exact || !has_exact);
            let [mut own, mut others] = [own, others]
                .map(|paths: Vec<(Fit, &str)>| Vec::from_iter(paths.iter().map(|it| it.1)));
            // Two parts can test one program, but a shared helper alone is not a part.
            let is_all_shared = matcher.shares_all_files(at, &sorted.shared[at], is_source);
            let shared = sorted.shared[at].iter().filter(|_| is_all_shared);
            if !own.iter().chain(shared).any(|path| is_program(path)) {
                own.retain(|path| !is_kit(path) && !is_test_data(path));
                parts.push(absent(&own));
                continue;
            }
            own.extend(&sorted.shared[at]);
            let is_free = |path: &str| sorted.unplaced.contains_key(path) || others.contains(&path);
            let needed = references.needed_by(&own, is_free);
            let borrowed = needed.files;
            let mut intake = Intake::from(part_files(&own, &borrowed, files, &references));
            // A program that uses another part's would otherwise have two ways to start.
            let sources = (own.iter()).filter(|path| references.kind(path) == FileKind::Source);
            if let [only] = Vec::from_iter(sources)[..]
                && borrowed.iter().any(|path| references.has_main(path))
                && references.has_main(only)
            {
                intake.entry = named_by(only.rsplit('/').next().unwrap_or(only), &intake.files);
            }
            others.retain(|path| entry.is_none() && is_source(path) && !borrowed.contains(path));
            others.extend(needed.rivals);
            if !borrowed.is_empty() {
                let names = owned(&borrowed);
                intake
                    .findings
                    .push(PartFinding::SharedFiles { names }.into());
            }
            if !others.is_empty() {
                let names = owned(&others);
                intake
                    .findings
                    .push(PartFinding::OtherVersions { names }.into());
            }
            used.extend(own.iter().chain(&borrowed));
            parts.push(PartFiles::Found(intake));
        }
        let may_be_whole = |path: &str| {
            is_source(path) && !(used.contains(path) && is_helper(path, files, &references))
        };
        for (part, mut shared) in parts.iter_mut().zip(sorted.shared) {
            let PartFiles::Absent(findings) = part else {
                continue;
            };
            shared.retain(|path| may_be_whole(path));
            if !shared.is_empty() {
                let names = owned(&shared);
                findings.push(PartFinding::LacksListedFiles { names }.into());
            }
        }
        let absent = parts
            .iter()
            .filter(|it| matches!(it, PartFiles::Absent(_)))
            .count();
        sorted.unplaced.retain(|path, _| {
            let may_be_a_part = absent > 0 && !is_kit(path) && could_be_misnamed_program(path);
            !used.contains(path) && (is_source(path) || may_be_a_part || absent == parts.len())
        });
        let mut findings = self.unplaced_findings(sorted.unplaced);
        let is_retry =
            |found: &Finding| matches!(found.kind, Kind::Intake(IntakeFinding::LastAttempt { .. }));
        if absent > 0 && hand_in.findings.iter().any(is_retry) {
            findings.push(PartFinding::AbsentFromLastAttempt.into());
        }
        (parts, findings)
    }

    fn sort<'a>(
        &self,
        matcher: &Matcher,
        hand_in: &'a Intake,
        source: &str,
        is_program: impl Fn(&str) -> bool,
    ) -> Sorted<'a> {
        let parts = self.parts;
        let mut sorted = Sorted {
            own: vec![Vec::new(); parts.len()],
            shared: vec![Vec::new(); parts.len()],
            unplaced: BTreeMap::new(),
        };
        let takes_all = matches!(parts, [only] if only.files.is_empty());
        for path in hand_in.files.contents.keys() {
            match matcher
                .fits(path)
                .or_else(|| matcher.fits(uploaded_name(hand_in, path)?))
            {
                _ if takes_all => sorted.own[0].push((Fit::Exact, path)),
                Some((fit, found)) if found.len() == 1 => sorted.own[found[0]].push((fit, path)),
                Some((_, found)) if found.iter().all(|&at| matcher.lists(at, path)) => {
                    found.iter().for_each(|&at| sorted.shared[at].push(path));
                }
                other => drop(
                    sorted
                        .unplaced
                        .insert(path, other.unzip().1.unwrap_or_default()),
                ),
            }
        }
        // Intake takes off the folder around everything, which may be all that names the part.
        let has_program = |own: &[(Fit, &str)]| own.iter().any(|(_, path)| is_program(path));
        if !sorted.own.iter().any(|own| has_program(own))
            && let Some((_, found)) = matcher.fits(&wrappers(hand_in, source))
            && let [at] = found[..]
        {
            let inside = sorted.unplaced.extract_if(.., |_, fits| fits.is_empty());
            sorted.own[at].extend(inside.map(|(path, _)| (Fit::Exact, path)));
        }
        sorted
    }

    /// `task-1.c` and `task-2.c` look like Canvas's copies of one file, unless each is a part.
    pub fn are_parts_not_versions(&self, finding: &Finding) -> bool {
        let Kind::Intake(IntakeFinding::CanvasVersions { names }) = &finding.kind else {
            return false;
        };
        let matcher = Matcher::new(self.parts);
        BTreeSet::from_iter(names.iter().filter_map(|name| matcher.fits(name))).len() == names.len()
    }

    fn unplaced_findings(&self, unplaced: BTreeMap<&str, Vec<usize>>) -> Vec<Finding> {
        let (mut findings, mut names) = (Vec::new(), Vec::new());
        for (path, fits) in unplaced {
            let parts = fits.iter().map(|&at| self.parts[at].name.clone());
            match Vec::from_iter(parts) {
                parts if parts.is_empty() => names.push(path.to_owned()),
                parts => findings.push(Finding::in_file(PartFinding::FitsSeveral { parts }, path)),
            }
        }
        findings.extend((!names.is_empty()).then(|| PartFinding::FitsNone { names }.into()));
        findings
    }
}

fn owned(paths: &[&str]) -> Vec<String> {
    paths.iter().map(|path| (*path).to_owned()).collect()
}

fn absent(named_after_it: &[&str]) -> PartFiles {
    let mut findings = vec![PartFinding::PartAbsent.into()];
    if !named_after_it.is_empty() {
        let names = owned(named_after_it);
        findings.push(PartFinding::NoProgramInPart { names }.into());
    }
    PartFiles::Absent(findings)
}

/// Whether `path` cannot start by itself, or another file of its kind uses it.
fn is_helper<'a>(path: &str, files: &'a Files, references: &References<'a>) -> bool {
    let extension = intake::split_extension(path).1;
    let others = files.contents.keys().map(String::as_str);
    let others = Vec::from_iter(others.filter(|it| *it != path && it.ends_with(extension)));
    !references.has_main(path) || (references.needed_by(&others, |_| false).files).contains(&path)
}

/// Students hand back the sample tests of exercises that they never began.
fn is_test_data(path: &str) -> bool {
    matches!(intake::split_extension(path).1, ".in" | ".out" | ".ans")
}

/// Such as `exercise2.txt` or `lab.ipynb`, and not a report or a project's usual files.
fn could_be_misnamed_program(path: &str) -> bool {
    let (stem, extension) = intake::split_extension(path.rsplit('/').next().unwrap_or(path));
    let is_usual = ["readme", "makefile", "license"].contains(&&*stem.to_lowercase());
    !(is_usual
        || intake::is_document(path)
        || is_test_data(path)
        || matches!(extension, ".h" | ".hpp" | ".o" | ".class"))
}

/// The name that `path` had before a Canvas suffix was taken off, which may have been its own.
fn uploaded_name<'a>(hand_in: &'a Intake, path: &str) -> Option<&'a str> {
    hand_in.findings.iter().find_map(|found| match &found.kind {
        Kind::Intake(IntakeFinding::CanvasSuffix { names, original })
            if original == path && names.len() == 1 =>
        {
            Some(&*names[0])
        }
        _ => None,
    })
}

/// The path of the archives and folders that held all of the hand-in, ending in a slash.
fn wrappers(hand_in: &Intake, source: &str) -> String {
    let mut path = String::new();
    if intake::is_archive(source) {
        path += &format!("{}/", intake::split_extension(source).0);
    }
    for finding in &hand_in.findings {
        match &finding.kind {
            Kind::Intake(IntakeFinding::Unpacked { names }) if names.len() == 1 => {
                path += &format!("{}/", intake::split_extension(&names[0]).0);
            }
            Kind::Intake(IntakeFinding::Unwrapped { names }) => path += &names.concat(),
            _ => {}
        }
    }
    path
}

/// The files without the folders around them, as they would be if handed in alone.
fn part_files(own: &[&str], borrowed: &[&str], files: &Files, references: &References) -> Files {
    // A compiler follows `../util.h` from where the source lies. A script looks beside itself.
    let is_script = own.iter().any(|path| references.is_script(path));
    let placed = own.iter().chain(borrowed.iter().filter(|_| !is_script));
    let placed = Vec::from_iter(placed.copied().filter(|path| !intake::is_document(path)));
    let wrapper = intake::common_folder(&placed).unwrap_or_default();
    let moved = borrowed.iter().chain(own).map(|&path| {
        let name = path.strip_prefix(&wrapper).unwrap_or(path);
        (name.to_owned(), files.contents[path].clone())
    });
    Files::from(Contents::from_iter(moved))
}
