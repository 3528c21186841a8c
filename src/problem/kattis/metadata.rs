//! The keys of `problem.yaml`. Published packages mix the versions' keys, so all are read in each.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::constants::Constants;
use super::yaml::{self, Best, Factor, Loose, Points, Seconds, Size, Words};

use crate::problem::Source;

pub const FILE: &str = "problem.yaml";

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
pub enum Version {
    #[default]
    #[serde(rename = "legacy", alias = "legacy-icpc")]
    Legacy,
    #[serde(rename = "2023-07-draft", alias = "2023-07", alias = "2025-09-draft")]
    #[serde(alias = "draft")]
    Draft,
    #[serde(rename = "2025-09")]
    Current,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Metadata {
    #[serde(rename = "problem_format_version")]
    pub version: Version,
    #[serde(rename = "type", deserialize_with = "yaml::or_default")]
    kind: Features,
    #[serde(deserialize_with = "yaml::or_default")]
    validation: Features,
    name: Option<Loose>,
    #[serde(deserialize_with = "yaml::or_default")]
    pub limits: Limits,
    /// Where some contests put the time limit.
    pub timelimit: Option<Seconds>,
    #[serde(deserialize_with = "yaml::or_default")]
    pub validator_flags: Words,
    #[serde(alias = "scoring", deserialize_with = "yaml::or_default")]
    pub grading: Grading,
    languages: Option<Words>,
    pub allow_file_writing: bool,
    #[serde(deserialize_with = "yaml::or_default")]
    constants: BTreeMap<String, Loose>,

    // What has no bearing on a mark.
    uuid: IgnoredAny,
    #[serde(rename = "version")]
    edition: IgnoredAny,
    author: IgnoredAny,
    credits: IgnoredAny,
    source: IgnoredAny,
    source_url: IgnoredAny,
    license: IgnoredAny,
    rights_owner: IgnoredAny,
    #[serde(alias = "embargo-until")]
    embargo_until: IgnoredAny,
    keywords: IgnoredAny,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub time_limit: Option<Seconds>,
    pub time_multiplier: Option<Factor>,
    #[serde(deserialize_with = "yaml::or_default")]
    pub time_multipliers: Multipliers,
    pub time_resolution: Option<Seconds>,
    pub memory: Option<Size>,
    pub output: Option<Size>,
    pub code: Option<Size>,
    pub compilation_time: Option<Seconds>,
    pub compilation_memory: Option<Size>,
    pub validation_time: Option<Seconds>,
    pub validation_memory: Option<Size>,
    pub validation_output: Option<Size>,
    time_safety_margin: IgnoredAny,
    validation_passes: IgnoredAny,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Multipliers {
    pub ac_to_time_limit: Option<Factor>,
    time_limit_to_tle: IgnoredAny,
}

/// Older packages give the defaults of `testdata.yaml` here.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grading {
    objective: Option<Objective>,
    pub on_reject: Option<OnReject>,
    pub accept_score: Option<Points>,
    pub reject_score: Option<Points>,
    pub range: Option<Best>,
    show_test_data_groups: IgnoredAny,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Objective {
    Min,
    Max,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OnReject {
    #[serde(alias = "first_error")]
    Break,
    #[serde(alias = "grade", alias = "worst_error")]
    Continue,
}

/// The words of `type` and `validation`, which say the same things in different versions.
#[derive(Default, Deserialize)]
#[serde(try_from = "Words")]
struct Features(Vec<String>);

impl TryFrom<Words> for Features {
    type Error = String;

    fn try_from(words: Words) -> Result<Self, String> {
        const KNOWN: [&str; 8] = [
            "pass-fail",
            "scoring",
            "interactive",
            "multi-pass",
            "submit-answer",
            "default",
            "custom",
            "score",
        ];
        match words.0.iter().find(|word| !KNOWN.contains(&word.as_str())) {
            Some(word) => Err(format!("`{word}` is not one of: {}", KNOWN.join(", "))),
            None => Ok(Self(words.0)),
        }
    }
}

impl Metadata {
    pub fn read(source: &Source) -> Result<Self> {
        let metadata: Self = yaml::read(source, FILE, &Constants::default())?;
        let shown = source.shown(FILE);
        for kind in ["multi-pass", "submit-answer"] {
            if metadata.has(kind) {
                return Err(unsupported(&shown, &format!("{kind} problems")));
            }
        }
        if metadata.is_scored() && metadata.grading.objective == Some(Objective::Min) {
            return Err(unsupported(&shown, "`objective: min`"));
        }
        for [one, other] in [["pass-fail", "scoring"], ["default", "custom"]] {
            ensure!(
                !(metadata.has(one) && metadata.has(other)),
                "{shown} says both `{one}` and `{other}`; keep one"
            );
        }
        Ok(metadata)
    }

    pub fn constants(&self) -> Constants {
        let mut values = BTreeMap::new();
        for (name, constant) in &self.constants {
            let variants = match constant {
                Loose::Map(variants) => variants.clone(),
                plain => BTreeMap::from([("value".to_owned(), plain.clone())]),
            };
            for (variant, value) in &variants {
                let Some(text) = value.text() else { continue };
                values.insert(format!("{name}.{variant}"), text.to_owned());
                if variant == "value" {
                    values.insert(name.clone(), text.to_owned());
                }
            }
        }
        Constants(values)
    }

    /// Whether `type` or `validation` has this word.
    pub fn has(&self, feature: &str) -> bool {
        (self.kind.0.iter().chain(&self.validation.0)).any(|word| word == feature)
    }

    pub fn is_scored(&self) -> bool {
        self.has("scoring")
    }

    pub fn title(&self) -> Option<String> {
        let name = match self.name.as_ref()? {
            Loose::Map(names) => names.get("en").or(names.values().next())?,
            name => name,
        };
        name.text().map(str::to_owned)
    }

    /// The keys of the languages allowed, if not all are.
    pub fn languages(&self) -> Option<Vec<String>> {
        let codes = &self.languages.as_ref()?.0;
        let key = |code: &String| {
            let library = ["gmp", "numpy", "algs4"].map(|suffix| code.strip_suffix(suffix));
            language_key(library.into_iter().flatten().next().unwrap_or(code)).to_owned()
        };
        (!codes.is_empty() && codes != &["all"]).then(|| codes.iter().map(key).collect())
    }
}

/// The key in the table of languages for one of the format's language codes.
pub(super) fn language_key(code: &str) -> &str {
    if code == "python3" { "python" } else { code }
}

pub(super) fn unsupported(place: &str, feature: &str) -> anyhow::Error {
    anyhow::anyhow!("{place}: grader does not support {feature}, so it cannot judge this package")
}
