//! A package's `data/` as a tree of folders and cases, with the settings that each inherits.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use super::data_settings::{MOST_ARGUMENT_BYTES, Settings};
use super::package::Package;
use super::programs::program_name;
use super::yaml::{self, Words};
use crate::problem::case_files::with_stored_data;
use crate::problem::compare::Comparison;
use crate::problem::{Blob, Case};

const SETTINGS_FILES: [&str; 2] = ["testdata.yaml", "test_group.yaml"];
const DEEPEST: usize = 32;

pub struct Folder {
    /// Its path under `data/`.
    pub name: String,
    /// Its own, without what it inherits.
    pub settings: Settings,
    /// Where they came from, if it has a file of them.
    pub settings_file: Option<String>,
    pub entries: Vec<DataItem>,
}

impl Folder {
    pub fn has_folder(&self, name: &str) -> bool {
        (self.entries.iter())
            .any(|entry| matches!(entry, DataItem::Folder(inner) if inner.name == name))
    }
}

pub enum DataItem {
    Case(Box<Case>),
    Folder(Box<Folder>),
}

/// `validators` names the package's output validators. With none, outputs are compared.
/// The files of `more` are read as if they lay under `data/`.
pub fn read(package: &Package, validators: &[String], more: &[(String, Blob)]) -> Result<Folder> {
    let mut files = more.to_vec();
    for part in ["sample", "secret"] {
        let found = package.files_under(&format!("data/{part}"))?;
        files.extend((found.into_iter()).map(|(name, file)| (format!("{part}/{name}"), file)));
    }
    let shared_flags = package.metadata.validator_flags.0.iter();
    ensure!(
        shared_flags.map(|flag| flag.len() + 1).sum::<usize>() <= MOST_ARGUMENT_BYTES,
        "{}: `validator_flags` passes the limit of {MOST_ARGUMENT_BYTES} bytes",
        package.source.shown(super::metadata::FILE)
    );
    let reader = Reader {
        package,
        validators,
    };
    let listed: Vec<_> = files.iter().map(|(name, file)| (&**name, file)).collect();
    reader.folder("", &listed, &Settings::default())
}

/// Files by their paths from some folder.
type Listing<'a> = [(&'a str, &'a Blob)];

struct Reader<'a> {
    package: &'a Package,

    validators: &'a [String],
}

impl Reader<'_> {
    fn folder(&self, name: &str, files: &Listing, above: &Settings) -> Result<Folder> {
        ensure!(
            name.matches('/').count() < DEEPEST,
            "{} lies deeper than the limit of {DEEPEST} folders",
            self.shown(name)
        );
        let (settings, settings_file) = self.folder_settings(name)?;
        let inherited = settings.under(above);
        let mut subfolders: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        let mut by_stem: BTreeMap<&str, BTreeMap<String, (&str, &Blob)>> = BTreeMap::new();
        for &(path, file) in files {
            if let Some((subfolder, rest)) = path.split_once('/') {
                subfolders.entry(subfolder).or_default().push((rest, file));
            } else if let Some((stem, extension)) = path.rsplit_once('.')
                && !SETTINGS_FILES.contains(&path)
            {
                let parts = by_stem.entry(stem).or_default();
                parts.insert(extension.to_lowercase(), (path, file));
            }
        }

        let mut entries = Vec::new();
        for (stem, parts) in by_stem {
            let part = |extension: &str| {
                let (path, file) = parts.get(extension)?;
                Some((join(name, path), (*file).clone()))
            };
            if let Some((path, _)) = part("yml").or(part("yaml").filter(|_| part("in").is_none())) {
                bail!(
                    "{} would not be read. Call it {}, or NAME.yaml beside NAME.in",
                    self.shown(&path),
                    SETTINGS_FILES.join(" or ")
                );
            }
            // A sample may be for the statement alone.
            if part("in").is_some() || (part("ans").is_some() && name != "sample") {
                let mut case = self.case(join(name, stem), &part, &inherited)?;
                let extra = subfolders.remove(&*format!("{stem}.files"));
                case.files = (extra.into_iter().flatten())
                    .map(|(path, file)| (path.to_owned(), file.clone()))
                    .collect();
                entries.push((stem, DataItem::Case(case.into())));
            }
        }
        for (subfolder, files) in subfolders {
            let folder = self.folder(&join(name, subfolder), &files, &inherited)?;
            if !folder.entries.is_empty() {
                entries.push((subfolder, DataItem::Folder(folder.into())));
            }
        }
        entries.sort_by_key(|(name, _)| *name);
        Ok(Folder {
            name: name.to_owned(),
            settings,
            settings_file,
            entries: entries.into_iter().map(|(_, entry)| entry).collect(),
        })
    }

    fn case(
        &self,
        name: String,
        part: &dyn Fn(&str) -> Option<(String, Blob)>,
        inherited: &Settings,
    ) -> Result<Case> {
        let settings = match part("yaml") {
            Some((path, _)) => self.settings(&path)?.under(inherited),
            None => Settings::default().under(inherited),
        };
        let shown = |(path, file): (String, Blob)| (self.shown(&path), file);
        let hint = match part("hint") {
            Some((path, _)) => yaml::text_of(&self.package.source, &format!("data/{path}"))?,
            None => settings.hint.clone(),
        };
        let words = |given: &Option<Words>| given.clone().unwrap_or_default().0;
        let shared_flags = self.package.metadata.validator_flags.0.clone();
        let own = settings.output_validator_args.clone().unwrap_or_default();
        let checker_name = self.checker_name(&name, own.name)?;
        let mut checker_args = [shared_flags, own.flags.0];
        if self.validators.is_empty() {
            checker_args = [self.comparison_flags(&name, checker_args)?, Vec::new()];
        }
        let case = Case {
            public: (settings.full_feedback).unwrap_or(name.starts_with("sample/")),
            args: words(&settings.args),
            checker_args: checker_args.concat(),
            checker_name,
            validator_args: settings.validator_args(),
            hint: hint.unwrap_or_default().trim().to_owned(),
            ..Case::new(name, Vec::new().into(), Vec::new().into())
        };
        with_stored_data(case, part("in").map(shown), part("ans").map(shown), None)
    }

    fn checker_name(&self, case: &str, given: Option<String>) -> Result<Option<String>> {
        let Some(given) = given.filter(|_| !self.validators.is_empty()) else {
            return Ok(None);
        };
        let is_meant = |name: &&String| **name == given || *name == program_name(&given);
        let name = self.validators.iter().find(is_meant).with_context(|| {
        format!("the settings for {} name the output validator `{given}`, but the package's are: {}", self.shown(case), self.validators.join(", "))
    })?;
        Ok(Some(name.clone()))
    }

    /// The problem's flags and then the group's, which override them.
    fn comparison_flags(&self, case: &str, layers: [Vec<String>; 2]) -> Result<Vec<String>> {
        let comparison = (layers.iter())
            .try_fold(Comparison::default(), |sofar, flags| {
                sofar.with_flags(flags)
            })
            .with_context(|| format!("the validator flags for {}", self.shown(case)))?;
        Ok(comparison.flags())
    }

    fn folder_settings(&self, name: &str) -> Result<(Settings, Option<String>)> {
        let paths = SETTINGS_FILES.map(|file| join(name, file));
        let exists = |path: &&String| self.package.source.file(&format!("data/{path}")).is_some();
        match paths.iter().filter(exists).collect::<Vec<_>>()[..] {
            [] => Ok((Settings::default(), None)),
            [path] => Ok((self.settings(path)?, Some(self.shown(path)))),
            _ => bail!(
                "{} holds both {}; keep one",
                self.shown(name),
                SETTINGS_FILES.join(" and ")
            ),
        }
    }

    fn settings(&self, path: &str) -> Result<Settings> {
        Settings::read(self.package, &format!("data/{path}"))
    }

    fn shown(&self, path: &str) -> String {
        self.package.source.shown(&format!("data/{path}"))
    }
}

fn join(folder: &str, name: &str) -> String {
    format!("{folder}/{name}")
        .trim_start_matches('/')
        .to_owned()
}
