//! A problem and its judging flags, with every file that they name, to be used somewhere else.
//!
//! A graded folder stores one for `grader replay`, and a Gradescope autograder carries one.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use super::out_dir;
use crate::judge::Judge;
use crate::text;

const MOST_FILES: usize = 200_000;
const SETTINGS_FILES: [&str; 2] = ["problem.toml", "problem.yaml"];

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
    /// The limit in force, so that a derived one is not measured again.
    time_seconds: f64,
    memory_mb: u64,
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
            format!("--time-limit={}", self.time_seconds).into(),
            format!("--memory-limit={}", self.memory_mb).into(),
        ];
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
                time_seconds: limits.time_seconds,
                memory_mb: limits.memory_mb,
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
        let outside = named_outside(&root);
        let holds_all = |folder: &&Path| outside.iter().all(|path| path.starts_with(folder));
        let base = root.ancestors().skip(1).find(holds_all).unwrap_or(&root);
        for path in &outside {
            self.add("problem", base, path)?;
        }
        let name = self.add("problem", base, &root)?;
        self.call.paths.insert("problem".to_owned(), name);
        Ok(())
    }

    /// Adds `root` as `top`/its path from `base`, and returns that name. Links become what they
    /// lead to. Hidden files stay, as packages keep settings in them.
    fn add(&mut self, top: &str, base: &Path, root: &Path) -> Result<String> {
        let name_of = |path: &Path| -> Result<String> {
            let name = Path::new(top).join(path.strip_prefix(base)?);
            Ok(name.to_string_lossy().into_owned())
        };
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
        self.originals.push(root.to_owned());
        name_of(root)
    }
}

fn real_path(path: &Path) -> Result<PathBuf> {
    (path.canonicalize()).with_context(|| format!("cannot read {}", path.display()))
}

/// What `problem.toml` reaches with `..`, such as a checker that several problems share, and the
/// headers beside that.
fn named_outside(root: &Path) -> Vec<PathBuf> {
    let settings = fs::read(root.join(SETTINGS_FILES[0])).unwrap_or_default();
    let settings = text::decode(&settings).parse().map(toml::Value::Table);
    let (mut values, mut paths) = (Vec::from_iter(settings), Vec::new());
    while let Some(value) = values.pop() {
        match value {
            toml::Value::Table(table) => values.extend(table.into_iter().map(|(_, value)| value)),
            toml::Value::Array(items) => values.extend(items),
            toml::Value::String(path) if path.starts_with("../") => {
                paths.push(normalised(root, &path));
            }
            _ => {}
        }
    }
    paths.retain(|path| path.exists() && !root.starts_with(path));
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

fn normalised(root: &Path, relative: &str) -> PathBuf {
    let mut path = root.to_owned();
    for part in Path::new(relative).components() {
        match part {
            Component::ParentDir => drop(path.pop()),
            _ => path.push(part),
        }
    }
    path
}
