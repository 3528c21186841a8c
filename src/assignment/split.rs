//! Finding each part's files in a hand-in. What is in doubt is reported, and never guessed.

use std::collections::{BTreeMap, BTreeSet};

use super::manifest::Assignment;
use super::names::{Fit, Matcher};
use crate::finding::{Finding, IntakeFinding, Kind, PartFinding};
use crate::judge::{Judge, Judgement};
use crate::submission::intake::{self, Intake};
use crate::submission::{Contents, FileKind, Files, References};

/// An assignment with a judge for each part. All of them share one host.
pub struct AssignmentJudge {
    pub assignment: Assignment,
    pub judges: Vec<Judge>,
}

/// The teacher's word on what to judge for one part.
#[derive(Default)]
pub struct Choice {
    pub entry: Option<String>,
    /// In place of the part's files in the hand-in.
    pub replacement: Option<Intake>,
}

#[derive(Default)]
pub struct Split {
    pub parts: Vec<PartFiles>,
    /// What concerns the hand-in as a whole. A lone problem's are its part's.
    pub findings: Vec<Finding>,
}

pub enum PartFiles {
    Found(Intake),
    /// With the findings that say so.
    Absent(Vec<Finding>),
}

/// The paths of a hand-in, by the parts that they fit.
struct Sorted<'a> {
    own: Vec<Vec<(Fit, &'a str)>>,
    /// Listed by their full name in several parts' `files`.
    shared: Vec<Vec<&'a str>>,
    /// The other files, each with the parts that it fits: none, or several.
    unplaced: BTreeMap<&'a str, Vec<usize>>,
}

impl AssignmentJudge {
    pub fn name(&self) -> String {
        (self.assignment.name()).unwrap_or_else(|| self.judges[0].problem.name.clone())
    }

    pub fn title(&self) -> String {
        match &self.assignment.folder {
            Some(_) => self.assignment.title.clone().unwrap_or_else(|| self.name()),
            None => self.judges[0].problem.title.clone(),
        }
    }

    pub fn judge_part(&self, at: usize, files: PartFiles) -> Judgement {
        match files {
            PartFiles::Found(intake) => self.judges[at].judge(intake),
            PartFiles::Absent(findings) => self.judges[at].absent(findings),
        }
    }

    /// `source` is the name of the hand-in's own file or folder. `choices` are in order of part.
    pub fn split(&self, hand_in: Intake, source: &str, choices: Vec<Choice>) -> Split {
        let is_unreadable =
            |found: &Finding| matches!(found.kind, Kind::Intake(IntakeFinding::Unreadable { .. }));
        let (mut parts, findings) = if self.assignment.folder.is_none() {
            (vec![PartFiles::Found(hand_in)], Vec::new())
        } else if hand_in.findings.iter().any(is_unreadable) {
            // No part is known to be absent, so none scores 0.
            let unread = |_| PartFiles::Found(hand_in.clone());
            (self.judges.iter().map(unread).collect(), Vec::new())
        } else {
            let entries = Vec::from_iter(choices.iter().map(|choice| match choice.replacement {
                None => choice.entry.as_deref(),
                Some(_) => None,
            }));
            let (parts, findings) = self.find_parts(&hand_in, source, &entries);
            (parts, [hand_in.findings, findings].concat())
        };
        for (at, Choice { entry, replacement }) in choices.into_iter().enumerate() {
            if let Some(replacement) = replacement {
                parts[at] = self.replaced(at, replacement, entry.as_deref());
            }
            match (&mut parts[at], entry) {
                (PartFiles::Found(intake), Some(entry)) => {
                    intake.entry = Some(named_by(&entry, &intake.files).unwrap_or(entry));
                }
                (PartFiles::Absent(findings), Some(entry)) => {
                    findings.push(PartFinding::NoChosenFile { entry }.into());
                }
                (_, None) => {}
            }
        }
        Split { parts, findings }
    }

    /// A resubmission for one part may be that part alone, under any name, or the whole lab again.
    fn replaced(&self, at: usize, replacement: Intake, entry: Option<&str>) -> PartFiles {
        if self.assignment.folder.is_none() {
            return PartFiles::Found(replacement);
        }
        let mut entries = vec![None; self.judges.len()];
        entries[at] = entry;
        let (mut parts, _) = self.find_parts(&replacement, "", &entries);
        let found = parts.iter().filter(|it| matches!(it, PartFiles::Found(_)));
        match found.count() {
            0 | 1 => PartFiles::Found(replacement),
            _ => parts.swap_remove(at),
        }
    }

    fn find_parts(
        &self,
        hand_in: &Intake,
        source: &str,
        entries: &[Option<&str>],
    ) -> (Vec<PartFiles>, Vec<Finding>) {
        let files = &hand_in.files;
        let references = References::new(files, &self.judges[0].host.languages);
        let is_kit = |path: &str| {
            let bytes = &files.contents[path];
            (self.judges.iter()).any(|judge| judge.build_settings.is_handed_out(bytes))
        };
        let is_program = |path: &str| references.kind(path) != FileKind::Other && !is_kit(path);
        let mut sorted = self.sort(hand_in, source, is_program);
        let mut parts = Vec::new();
        let mut used: BTreeSet<&str> = BTreeSet::new();
        for at in 0..self.judges.len() {
            let entry = entries.get(at).copied().flatten();
            let mut own = std::mem::take(&mut sorted.own[at]);
            if let Some(path) = entry.and_then(|entry| chosen_path(entry, &own, files)) {
                own.retain(|(_, other)| *other != path);
                own.push((Fit::Exact, path));
            }
            let has_exact = (own.iter()).any(|&(fit, path)| fit == Fit::Exact && is_program(path));
            let (own, others): (Vec<_>, Vec<_>) =
                (own.iter()).partition(|(fit, _)| *fit == Fit::Exact || !has_exact);
            let [mut own, mut others] = [own, others]
                .map(|paths: Vec<(Fit, &str)>| Vec::from_iter(paths.iter().map(|it| it.1)));
            // Two parts can test one program, but a shared helper alone is not a part.
            let is_all_shared = sorted.shared[at].len() >= self.assignment.parts[at].files.len();
            let shared = sorted.shared[at].iter().filter(|_| is_all_shared);
            if !own.iter().chain(shared).any(|path| is_program(path)) {
                own.retain(|path| !is_kit(path) && !is_test_data(path));
                parts.push(absent(&own));
                continue;
            }
            own.extend(&sorted.shared[at]);
            let is_free = |path: &str| sorted.unplaced.contains_key(path) || others.contains(&path);
            let borrowed = references.needed_by(&own, is_free);
            let mut intake = Intake::from(part_files(&own, &borrowed, files, &references));
            // A program that uses another part's would otherwise have two ways to start.
            let sources = (own.iter()).filter(|path| references.kind(path) == FileKind::Source);
            if let [only] = Vec::from_iter(sources)[..]
                && borrowed.iter().any(|path| references.has_main(path))
                && references.has_main(only)
            {
                intake.entry = named_by(only.rsplit('/').next().unwrap_or(only), &intake.files);
            }
            others.retain(|path| is_program(path) && !borrowed.contains(path));
            others.retain(|path| references.kind(path) == FileKind::Source);
            if !borrowed.is_empty() {
                let names = owned(&borrowed);
                intake
                    .findings
                    .push(PartFinding::SharedFiles { names }.into());
            }
            if !others.is_empty() && entry.is_none() {
                let names = owned(&others);
                intake
                    .findings
                    .push(PartFinding::OtherVersions { names }.into());
            }
            used.extend(own.iter().chain(&borrowed));
            parts.push(PartFiles::Found(intake));
        }
        let has_no_part = parts.iter().all(|it| matches!(it, PartFiles::Absent(_)));
        sorted.unplaced.retain(|path, _| {
            let is_source = references.kind(path) == FileKind::Source && !is_kit(path);
            !used.contains(path) && (is_source || has_no_part)
        });
        (parts, self.unplaced_findings(sorted.unplaced))
    }

    fn sort<'a>(
        &self,
        hand_in: &'a Intake,
        source: &str,
        is_program: impl Fn(&str) -> bool,
    ) -> Sorted<'a> {
        let parts = &self.assignment.parts;
        let matcher = Matcher::new(parts);
        let mut sorted = Sorted {
            own: vec![Vec::new(); parts.len()],
            shared: vec![Vec::new(); parts.len()],
            unplaced: BTreeMap::new(),
        };
        let takes_all = matches!(&parts[..], [only] if only.files.is_empty());
        for path in hand_in.files.contents.keys() {
            match matcher.fits(path) {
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

    fn unplaced_findings(&self, unplaced: BTreeMap<&str, Vec<usize>>) -> Vec<Finding> {
        let (mut findings, mut names) = (Vec::new(), Vec::new());
        for (path, fits) in unplaced {
            let parts = fits
                .iter()
                .map(|&at| self.assignment.parts[at].name.clone());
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

/// Students hand back the sample tests of exercises that they never began.
fn is_test_data(path: &str) -> bool {
    matches!(intake::split_extension(path).1, ".in" | ".out" | ".ans")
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

/// Whether a teacher who types `entry` means `path`. Either may have more folders in front.
fn is_meant(entry: &str, path: &str) -> bool {
    let [entry, path] = [entry, path].map(|it| format!("/{}", it.replace('\\', "/")));
    entry.ends_with(&path)
        || path.ends_with(&entry)
        || intake::split_extension(&path).0.ends_with(&entry)
}

/// The only one of `paths` that `entry` means, as written or else in any letter case.
fn only_meant<'a>(entry: &str, paths: impl Iterator<Item = &'a str> + Clone) -> Option<&'a str> {
    let tests: [&dyn Fn(&str) -> bool; 3] = [
        &|path| path == entry,
        &|path| is_meant(entry, path),
        &|path| is_meant(&entry.to_lowercase(), &path.to_lowercase()),
    ];
    (tests.iter()).find_map(|test| {
        match Vec::from_iter(paths.clone().filter(|path| test(path)))[..] {
            [only] => Some(only),
            _ => None,
        }
    })
}

fn named_by(entry: &str, files: &Files) -> Option<String> {
    only_meant(entry, files.contents.keys().map(String::as_str)).map(str::to_owned)
}

/// An `entry` may name a file of the part, or bring in any other.
fn chosen_path<'a>(entry: &str, own: &[(Fit, &'a str)], files: &'a Files) -> Option<&'a str> {
    only_meant(entry, files.contents.keys().map(String::as_str))
        .or_else(|| only_meant(entry, own.iter().map(|(_, path)| *path)))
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
