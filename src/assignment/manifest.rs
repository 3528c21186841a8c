//! Reading `assignment.toml`.

use std::collections::HashSet;
use std::fs::File;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use jiff::tz::TimeZone;
use serde::Deserialize;
use toml::Spanned;

use super::handout;
use super::late::LatePolicy;
use super::names::{self, Pattern};
use super::scheme::{DECISION_COLUMNS, Item, Scheme};
use crate::time::Time;
use crate::{bundled, settings, table};

pub const FILE: &str = "assignment.toml";
const FORMAT: u32 = 1;
const MOST_ITEMS: usize = 200;
const LONGEST_NAME: usize = 60;
const POINTS: RangeInclusive<f64> = 0.0..=1e6;
const PERCENT: RangeInclusive<f64> = 0.0..=100.0;
const GRACE_MINUTES: RangeInclusive<u32> = 0..=525_600;

pub struct Assignment {
    /// `None` for a lone problem.
    pub folder: Option<PathBuf>,
    pub title: Option<String>,
    pub scheme: Scheme,
    /// In the order of the scheme's.
    pub parts: Vec<Part>,
    /// Digests of the files in its own `kit/`.
    pub kit: Vec<[u8; 32]>,
}

pub struct Part {
    /// Empty for a lone problem.
    pub name: String,
    /// A bundled name or a path, as a command would be given it.
    pub problem: String,
    /// Empty if the part's files are those that are named after it.
    pub(super) files: Vec<Pattern>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "format")]
    _format: Option<u32>,
    title: Option<String>,
    #[serde(default)]
    part: Vec<WrittenPart>,
    #[serde(default)]
    manual: Vec<WrittenManual>,
    late: Option<WrittenLate>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenPart {
    name: Spanned<String>,
    problem: Option<Spanned<String>>,
    points: Option<Spanned<f64>>,
    #[serde(default)]
    files: Vec<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenManual {
    name: Spanned<String>,
    points: Spanned<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenLate {
    deadline: Spanned<toml::Value>,
    percent_per_day: Spanned<f64>,
    max_percent: Option<Spanned<f64>>,
    grace_minutes: Option<Spanned<u32>>,
    time_zone: Option<Spanned<String>>,
}

impl Assignment {
    /// What a command's `PROBLEM` names: an assignment's folder or file, or else a lone problem.
    pub fn open(problem: &str) -> Result<Self> {
        let path = Path::new(problem);
        if bundled::source(problem).is_some() {
            return Ok(Self::of_lone_problem(problem));
        }
        let file = match path.ends_with(FILE) {
            true => path.to_owned(),
            false => path.join(FILE),
        };
        if !file.is_file() {
            refuse_misnamed_file(path)?;
            return Ok(Self::of_lone_problem(problem));
        }
        let name = file.display().to_string();
        let opened = File::open(&file).with_context(|| format!("cannot read {name}"))?;
        let text = settings::read(&name, opened)?;
        let folder = file.parent().filter(|it| !it.as_os_str().is_empty());
        Self::parse(&name, &text, folder.unwrap_or(Path::new(".")))
    }

    /// `name` is the file's name in errors, and `folder` is where it lies.
    pub fn parse(name: &str, text: &str, folder: &Path) -> Result<Self> {
        Reader { name, text, folder }.assignment(settings::parse(name, text, FORMAT)?)
    }

    pub fn of_lone_problem(problem: &str) -> Self {
        Self {
            folder: None,
            title: None,
            kit: Vec::new(),
            scheme: Scheme::of_lone_problem(),
            parts: vec![Part {
                name: String::new(),
                problem: problem.to_owned(),
                files: Vec::new(),
            }],
        }
    }

    /// The folder's own name; `None` for a lone problem.
    pub fn name(&self) -> Option<String> {
        let folder = self.folder.as_ref()?;
        let folder = folder.canonicalize().unwrap_or_else(|_| folder.clone());
        let name = folder.file_name().unwrap_or_default();
        Some(name.to_string_lossy().into_owned())
    }
}

impl Part {
    #[cfg(test)]
    pub fn with_files(name: &str, files: &[&str]) -> Self {
        Self {
            name: name.into(),
            problem: String::new(),
            files: files.iter().map(|it| Pattern::new(it).unwrap()).collect(),
        }
    }

    pub fn is_bundled(&self) -> bool {
        bundled::source(&self.problem).is_some()
    }
}

impl Scheme {
    /// The part that a command's `--part` names, or a lone problem's. `None` stands for all.
    pub fn chosen_part(&self, name: Option<&str>) -> Result<Option<usize>> {
        let named = name.map(|name| self.find_part(name)).transpose()?;
        Ok(named.or(self.is_lone_problem().then_some(0)))
    }

    /// The place of the part that a person means by `name`.
    pub fn find_part(&self, name: &str) -> Result<usize> {
        let is_meant = |part: &Item| names::words(&part.name) == names::words(name);
        let all = Vec::from_iter(self.parts.iter().map(|part| &*part.name)).join(", ");
        match self.parts.iter().position(is_meant) {
            _ if self.is_lone_problem() => {
                bail!("there is no part \"{name}\": a lone problem has no parts, so leave it out")
            }
            Some(at) => Ok(at),
            None => bail!("there is no part \"{name}\"; the parts are {all}"),
        }
    }
}

/// The folder would otherwise be read as one problem, whose tests are those of all the parts.
fn refuse_misnamed_file(folder: &Path) -> Result<()> {
    for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        ensure!(
            !name.starts_with(FILE) || folder.join("problem.toml").exists(),
            "{} must be called {FILE} exactly",
            entry.path().display()
        );
    }
    Ok(())
}

struct Reader<'a> {
    name: &'a str,
    text: &'a str,
    folder: &'a Path,
}

impl Reader<'_> {
    fn error<T>(&self, at: &Spanned<T>, message: impl ToString) -> anyhow::Error {
        settings::located(self.name, self.text, at.span().start, &message.to_string())
    }

    fn within<T>(&self, value: &Spanned<T>, range: RangeInclusive<T>) -> Result<T>
    where
        T: Copy + PartialOrd + std::fmt::Display,
    {
        settings::within(*value.get_ref(), range).map_err(|message| self.error(value, message))
    }

    fn assignment(&self, manifest: Manifest) -> Result<Assignment> {
        let name = self.name;
        ensure!(
            !manifest.part.is_empty(),
            "{name} has no part. Add a [[part]] with the name of a problem's folder"
        );
        ensure!(
            manifest.part.len() + manifest.manual.len() <= MOST_ITEMS,
            "{name} has more than the limit of {MOST_ITEMS} parts and manual items"
        );
        self.check_names(&manifest)?;
        let item = |name: &Spanned<String>, points: Option<&Spanned<f64>>| {
            anyhow::Ok(Item {
                name: name.get_ref().clone(),
                points: points.map_or(Ok(1.0), |points| self.within(points, POINTS))?,
            })
        };
        let parts = (manifest.part.iter()).map(|it| item(&it.name, it.points.as_ref()));
        let manual = (manifest.manual.iter()).map(|it| item(&it.name, Some(&it.points)));
        let scheme = Scheme {
            parts: parts.collect::<Result<_>>()?,
            manual: manual.collect::<Result<_>>()?,
            late: manifest.late.map(|late| self.late(&late)).transpose()?,
        };
        let has_points = |part: &&WrittenPart| part.points.is_some();
        if manifest.part.iter().any(|part| has_points(&part))
            && let Some(part) = manifest.part.iter().find(|part| !has_points(part))
        {
            return Err(self.error(&part.name, "give this part `points`, as the others have"));
        }
        ensure!(
            scheme.judged_points() > 0.0,
            "{name}: the parts are worth nothing. Give one of them points"
        );
        let parts = manifest.part.iter().map(|part| self.part(part));
        Ok(Assignment {
            folder: Some(self.folder.to_owned()),
            title: manifest.title,
            kit: handout::kit_digests(self.folder)?,
            parts: parts.collect::<Result<_>>()?,
            scheme,
        })
    }

    /// A name becomes a folder and a column, and must tell its part from the others.
    fn check_names(&self, manifest: &Manifest) -> Result<()> {
        let parts = manifest.part.iter().map(|part| (&part.name, false));
        let manual = manifest.manual.iter().map(|item| (&item.name, true));
        let (mut spellings, mut titles) = (HashSet::new(), HashSet::new());
        for (written, is_manual) in parts.chain(manual) {
            let name = written.get_ref();
            let title = table::title_key(name);
            let is_plain = |c: char| !c.is_control() && !"/\\".contains(c);
            let fault = if !name.starts_with(char::is_alphanumeric)
                || !name.chars().all(is_plain)
                || name.chars().count() > LONGEST_NAME
            {
                format!(
                    "a name starts with a letter or digit, and has no slash and at most {LONGEST_NAME} characters"
                )
            } else if is_manual && DECISION_COLUMNS.contains(&&*title) {
                "decisions.csv has a column of this name already. Choose another".to_owned()
            } else if !spellings.insert(names::words(name)) || (is_manual && !titles.insert(title))
            {
                "an earlier part or item has this name, apart from letter case, signs and leading zeros. Choose another".to_owned()
            } else {
                continue;
            };
            return Err(self.error(written, fault));
        }
        Ok(())
    }

    fn part(&self, part: &WrittenPart) -> Result<Part> {
        let written = part.problem.as_ref().unwrap_or(&part.name);
        let path = self.folder.join(written.get_ref());
        let problem = if path.join(FILE).exists() {
            let message = "this is an assignment, and a part must be a problem";
            return Err(self.error(written, message));
        } else if path.exists() {
            path.to_string_lossy().into_owned()
        } else if bundled::source(written.get_ref()).is_some() {
            written.get_ref().clone()
        } else {
            let message = format!(
                "there is no {}. Give `problem` a path from {FILE}'s folder, or one of: {}",
                path.display(),
                Vec::from_iter(bundled::names()).join(", ")
            );
            return Err(self.error(written, message));
        };
        let files = (part.files.iter())
            .map(|glob| Pattern::new(glob.get_ref()).map_err(|error| self.error(glob, error)));
        Ok(Part {
            name: part.name.get_ref().clone(),
            problem,
            files: files.collect::<Result<_>>()?,
        })
    }

    fn late(&self, late: &WrittenLate) -> Result<LatePolicy> {
        let deadline = match late.deadline.get_ref() {
            toml::Value::String(text) => text.parse::<Time>(),
            other => other.to_string().parse(),
        };
        if let Some(zone) = &late.time_zone
            && TimeZone::get(zone.get_ref()).is_err()
        {
            let message = "this zone is not known. Give a name such as \"Europe/Lisbon\"";
            return Err(self.error(zone, message));
        }
        let (most, grace) = (late.max_percent.as_ref(), late.grace_minutes.as_ref());
        Ok(LatePolicy {
            deadline: deadline.map_err(|error| self.error(&late.deadline, error))?,
            percent_per_day: self.within(&late.percent_per_day, PERCENT)?,
            max_percent: most.map_or(Ok(100.0), |most| self.within(most, PERCENT))?,
            grace_minutes: grace.map_or(Ok(0), |grace| self.within(grace, GRACE_MINUTES))?,
            time_zone: late.time_zone.as_ref().map(|zone| zone.get_ref().clone()),
        })
    }
}
