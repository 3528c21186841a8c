//! A problem and its judging flags, with every file that they name, to be used somewhere else.
//!
//! A graded folder stores one for `grader replay`, and a Gradescope autograder carries one.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use super::out_dir;
use crate::assignment::{self, Assignment};
use crate::judge::Judge;
use crate::text;

const MOST_FILES: usize = 200_000;
const SETTINGS_FILES: [&str; 2] = ["problem.toml", "problem.yaml"];
const ALWAYS_READ: [&str; 2] = ["submissions/accepted", "submissions/submissions.yaml"];

pub struct Setup {
    pub call: Call,
    /// By their path from the folder into which the setup is unpacked.
    pub files: BTreeMap<String, PathBuf>,
    /// The files and folders that were added.
    pub originals: Vec<PathBuf>,
    left_out: Vec<PathBuf>,
}

/// The arguments that `judge` and `grade` share.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Call {
    /// A bundled problem's name, unless `paths` has a problem.
    problem: String,
    seed: u64,
    /// The limit in force, so that a derived one is not measured again. `None` leaves each part
    /// of an assignment its own.
    pub time_seconds: Option<f64>,
    pub memory_mb: Option<u64>,
    /// Such as `--all`.
    pub flags: Vec<String>,
    /// Where the problem and the files of flags are, by flag.
    pub paths: BTreeMap<String, String>,
}

impl Call {
    /// The problem and then the flags, for files that were unpacked into `folder`.
    pub fn arguments(&self, folder: &Path) -> Vec<OsString> {
        let mut arguments: Vec<OsString> = vec![
            self.problem.clone().into(),
            format!("--seed={}", self.seed).into(),
        ];
        arguments.extend(
            self.time_seconds
                .map(|it| format!("--time-limit={it}").into()),
        );
        arguments.extend(
            self.memory_mb
                .map(|it| format!("--memory-limit={it}").into()),
        );
        arguments.extend(self.flags.iter().map(OsString::from));
        for (flag, path) in &self.paths {
            let path = folder.join(path).into_os_string();
            match flag.as_str() {
                "problem" => arguments[0] = path,
                _ => arguments.push(OsString::from_iter([format!("--{flag}=").into(), path])),
            }
        }
        arguments
    }
}

impl Setup {
    /// `left_out` may lie inside the problem's folder without being part of it, as a class can.
    pub fn new(judge: &Judge, left_out: &[&Path]) -> Self {
        let limits = judge.limits();
        Self {
            call: Call {
                problem: judge.problem.name.clone(),
                seed: judge.seed(),
                time_seconds: Some(limits.time_seconds),
                memory_mb: Some(limits.memory_mb),
                flags: Vec::new(),
                paths: BTreeMap::new(),
            },
            files: BTreeMap::new(),
            originals: Vec::new(),
            left_out: left_out
                .iter()
                .flat_map(|path| path.canonicalize())
                .collect(),
        }
    }

    /// Adds the file or folder that `--flag` names.
    pub fn add_path(&mut self, flag: &str, path: &Path) -> Result<()> {
        let real = real_path(path)?;
        let name = self.add(flag, &real.with_file_name(""), &real)?;
        self.call.paths.insert(flag.to_owned(), name);
        Ok(())
    }

    /// Adds a problem's folder or zip, and what its settings name outside the folder.
    pub fn add_problem(&mut self, path: &Path) -> Result<()> {
        let is_settings = SETTINGS_FILES.iter().any(|name| path.ends_with(name));
        let root = match is_settings && path.is_file() {
            true => real_path(&std::path::absolute(path)?.with_file_name(""))?,
            false => real_path(path)?,
        };
        let mut named = named_paths(&root);
        named.retain(|path| {
            let is_left_out = |real: PathBuf| self.left_out.iter().any(|it| real.starts_with(it));
            path.components().any(|part| part == Component::ParentDir)
                || path.canonicalize().is_ok_and(is_left_out)
        });
        self.add_with_named(&root, &root, &named)
    }

    /// Adds `assignment.toml` and its parts, and nothing else of its folder, such as a class.
    pub fn add_assignment(&mut self, folder: &Path, assignment: &Assignment) -> Result<()> {
        let (root, mut named) = (real_path(folder)?, Vec::new());
        let own = assignment.parts.iter();
        for part in own.filter(|part| !part.is_bundled()) {
            let Ok(inside) = Path::new(&part.problem).strip_prefix(folder) else {
                bail!(
                    "the part {} has an absolute path, which holds only on this machine; give it from {}",
                    part.name,
                    folder.display()
                );
            };
            let mut path = root.join(inside);
            if SETTINGS_FILES.iter().any(|name| path.ends_with(name)) {
                path.pop();
            }
            named.extend(named_paths(&path));
            named.push(path);
        }
        named.extend(Some(root.join(assignment::KIT)).filter(|kit| kit.exists()));
        self.add_with_named(&root, &root.join(assignment::FILE), &named)
    }

    /// Adds `main`, which is `root` or lies in it, so that paths from `root` still reach the `named`.
    fn add_with_named(&mut self, root: &Path, main: &Path, named: &[PathBuf]) -> Result<()> {
        let turns = Vec::from_iter(named.iter().flat_map(|path| folders_before_dots(path)));
        let holds_all = |folder: &&Path| {
            let is_inside = |path: &PathBuf| path.starts_with(folder) && path != folder;
            turns.iter().all(is_inside)
        };
        let base = root.ancestors().skip(1).find(holds_all).unwrap_or(root);
        let name = self.add("problem", base, main)?;
        for path in named {
            self.add("problem", base, path)?;
        }
        // Only files are kept, and a path cannot pass through a folder that is missing.
        for folder in &turns {
            let folder = name_in("problem", base, folder)? + "/";
            if !self.files.keys().any(|name| name.starts_with(&folder))
                && let Some(any_file) = self.files.values().next().cloned()
            {
                self.files.insert(folder + ".keep", any_file);
            }
        }
        self.call.paths.insert("problem".to_owned(), name);
        Ok(())
    }

    /// Adds `root` as `top`/its path from `base`, and returns that name. Links become what they
    /// lead to. Hidden files stay, as packages keep settings in them.
    fn add(&mut self, top: &str, base: &Path, root: &Path) -> Result<String> {
        let name_of = |path: &Path| name_in(top, base, path);
        let is_wanted = |entry: &DirEntry| {
            let path = entry.path();
            let is_foreign = entry.file_name() == ".git"
                || self.left_out.iter().any(|other| other == path)
                || out_dir::is_graded_folder(path)
                || path.join("pyvenv.cfg").exists();
            entry.depth() == 0 || !is_foreign
        };
        let walk = WalkDir::new(root).follow_links(true).into_iter();
        // What cannot be read here could not be read by the judge either, which has not missed it.
        for (seen, entry) in walk.filter_entry(is_wanted).flatten().enumerate() {
            ensure!(
                seen < MOST_FILES,
                "{} holds more than the limit of {MOST_FILES} files; give the problem a folder of its own",
                root.display()
            );
            if entry.file_type().is_file() && File::open(entry.path()).is_ok() {
                let name = name_of(entry.path())?;
                self.files.insert(name, entry.into_path());
            }
        }
        self.originals.push(real_path(root)?);
        name_of(root)
    }
}

fn real_path(path: &Path) -> Result<PathBuf> {
    (path.canonicalize()).with_context(|| format!("cannot read {}", path.display()))
}

/// Where `path` is in a copy of `base` called `top`. A copy has no links, so `..` undoes a step.
fn name_in(top: &str, base: &Path, path: &Path) -> Result<String> {
    let name = Path::new(top).join(normalised(path).strip_prefix(base)?);
    Ok(name.to_string_lossy().into_owned())
}

/// What the problem may read by name, such as a checker that several problems share, the headers
/// beside that, and the accepted submissions, of which one serves as the reference.
fn named_paths(root: &Path) -> Vec<PathBuf> {
    let settings = fs::read(root.join(SETTINGS_FILES[0])).unwrap_or_default();
    let settings = text::decode(&settings).parse().map(toml::Value::Table);
    let mut values = Vec::from_iter(settings);
    let mut paths = Vec::from(ALWAYS_READ.map(|name| root.join(name)));
    while let Some(value) = values.pop() {
        match value {
            toml::Value::Table(table) => values.extend(table.into_iter().map(|(_, value)| value)),
            toml::Value::Array(items) => values.extend(items),
            toml::Value::String(path) if Path::new(&path).is_relative() => {
                paths.push(root.join(path));
            }
            _ => {}
        }
    }
    paths.retain(|path| path.exists() && !root.starts_with(normalised(path)));
    let folders = paths
        .iter()
        .filter(|path| path.is_file())
        .flat_map(|path| path.parent());
    let headers: Vec<PathBuf> = (folders.flat_map(fs::read_dir).flatten().flatten())
        .map(|entry| entry.path())
        .filter(|path| (path.extension()).is_some_and(|ending| ending == "h" || ending == "hpp"))
        .collect();
    [paths, headers].concat()
}

/// The folders that `path` leaves by a `..`.
fn folders_before_dots(path: &Path) -> impl Iterator<Item = PathBuf> {
    let dots = path.ancestors().filter(|start| start.ends_with(".."));
    dots.flat_map(Path::parent).map(normalised)
}

fn normalised(written: &Path) -> PathBuf {
    let mut path = PathBuf::new();
    for part in written.components() {
        match part {
            Component::ParentDir => drop(path.pop()),
            _ => path.push(part),
        }
    }
    path
}
