//! A package's `data/` as a tree of folders and cases, with the settings that each inherits.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::metadata::{OnReject, unsupported};
use super::package::{Package, is_ignored};
use super::programs::program_name;
use super::yaml::{self, Best, Loose, Points, Words};
use crate::problem::case_files::with_stored_data;
use crate::problem::compare::Comparison;
use crate::problem::{Blob, Case, ValidatorArgs};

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

/// The keys of `testdata.yaml`, `test_group.yaml` and a case's own YAML file.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub on_reject: Option<OnReject>,
    grading: Option<Grader>,
    pub grader_flags: Option<Words>,
    pub accept_score: Option<Points>,
    pub reject_score: Option<Points>,
    pub range: Option<Best>,

    pub max_score: Option<Best>,
    pub score_aggregation: Option<Aggregation>,
    pub require_pass: Option<Words>,
    scoring: Option<DraftScoring>,
    static_validation_score: Option<IgnoredAny>,

    args: Option<Words>,
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<Loose>,
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Words>,
    full_feedback: Option<bool>,
    hint: Option<String>,

    description: IgnoredAny,
    answer_validator_args: IgnoredAny,
    static_validator_args: IgnoredAny,
    input_visualizer_args: IgnoredAny,
    output_visualizer_args: IgnoredAny,
}

/// How the drafts wrote `max_score` and `score_aggregation`.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct DraftScoring {
    score: Option<Best>,
    aggregation: Option<Aggregation>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Grader {
    Default,
    Custom,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aggregation {
    PassFail,
    Sum,
    Min,
}

impl Settings {
    /// These, with the gaps filled from the folder above. The 2025-09 scoring keys do not pass down.
    pub fn under(&self, above: &Self) -> Self {
        let (own, above) = (self.clone(), above.clone());
        Self {
            on_reject: own.on_reject.or(above.on_reject),
            grader_flags: own.grader_flags.or(above.grader_flags),
            accept_score: own.accept_score.or(above.accept_score),
            reject_score: own.reject_score.or(above.reject_score),
            range: own.range.or(above.range),
            args: own.args.or(above.args),
            input_validator_args: own.input_validator_args.or(above.input_validator_args),
            output_validator_args: own.output_validator_args.or(above.output_validator_args),
            full_feedback: own.full_feedback.or(above.full_feedback),
            ..own
        }
    }

    fn validator_args(&self) -> ValidatorArgs {
        let words = |value: &Loose| value.words().unwrap_or_default();
        let mut args = ValidatorArgs::default();
        match &self.input_validator_args {
            Some(Loose::Map(map)) => {
                // The legacy form names one validator.
                let named = map.get("name").and_then(Loose::text).zip(map.get("flags"));
                let pairs: Vec<_> = match named {
                    Some(pair) => vec![pair],
                    None => map.iter().map(|(name, own)| (name.as_str(), own)).collect(),
                };
                for (name, own) in pairs {
                    args.by_name
                        .insert(program_name(name).to_owned(), words(own));
                }
            }
            shared => args.for_all = shared.as_ref().map(words).unwrap_or_default(),
        }
        args
    }
}

/// With `compares`, the output validator's arguments are the default validator's flags.
pub fn read(package: &Package, compares: bool) -> Result<Folder> {
    let mut files = Vec::new();
    for part in ["sample", "secret"] {
        let found = package.source.files_under(&format!("data/{part}"))?;
        files.extend((found.into_iter()).map(|(name, file)| (format!("{part}/{name}"), file)));
    }
    files.retain(|(name, _)| !is_ignored(name));
    let reader = Reader { package, compares };
    let listed: Vec<_> = files.iter().map(|(name, file)| (&**name, file)).collect();
    reader.folder("", &listed, &Settings::default())
}

/// Files by their paths from some folder.
type Listing<'a> = [(&'a str, &'a Blob)];

struct Reader<'a> {
    package: &'a Package,

    compares: bool,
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
        let mut checker_args = [shared_flags, words(&settings.output_validator_args)];
        if self.compares {
            checker_args = [self.comparison_flags(&name, checker_args)?, Vec::new()];
        }
        let case = Case {
            public: (settings.full_feedback).unwrap_or(name.starts_with("sample/")),
            args: words(&settings.args),
            checker_args: checker_args.concat(),
            validator_args: settings.validator_args(),
            hint: hint.unwrap_or_default().trim().to_owned(),
            ..Case::new(name, Vec::new().into(), Vec::new().into())
        };
        with_stored_data(case, part("in").map(shown), part("ans").map(shown), None)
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
        let Package {
            source, constants, ..
        } = self.package;
        let mut settings: Settings = yaml::read(source, &format!("data/{path}"), constants)?;
        if let Some(DraftScoring { score, aggregation }) = settings.scoring {
            ensure!(
                score.is_none() || aggregation.is_some_and(|way| way != Aggregation::Sum),
                "{}: `score` could be each case's or the whole group's. Replace `scoring` with `max_score` and `score_aggregation`",
                self.shown(path)
            );
            settings.max_score = settings.max_score.or(score);
            settings.score_aggregation = settings.score_aggregation.or(aggregation);
        }
        if settings.grading == Some(Grader::Custom) {
            return Err(unsupported(&self.shown(path), "a custom grader"));
        }
        if settings.static_validation_score.is_some() {
            return Err(unsupported(&self.shown(path), "static validators"));
        }
        Ok(settings)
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
