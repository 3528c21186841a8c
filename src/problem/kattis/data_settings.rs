//! The settings of a folder or a case under `data/`.

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::metadata::{OnReject, unsupported};
use super::package::Package;
use super::programs::program_name;
use super::yaml::{self, Best, Loose, Points, Words};
use crate::problem::ValidatorArgs;

pub const MOST_ARGUMENT_BYTES: usize = 16 << 10;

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

    pub args: Option<Words>,
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<Loose>,
    #[serde(alias = "output_validator_flags")]
    pub output_validator_args: Option<OutputValidatorArgs>,
    pub full_feedback: Option<bool>,
    pub hint: Option<String>,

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
    pub fn read(package: &Package, path: &str) -> Result<Self> {
        let Package {
            source, constants, ..
        } = package;
        let shown = source.shown(path);
        let mut settings: Self = yaml::read(source, path, constants)?;
        if let Some(DraftScoring { score, aggregation }) = settings.scoring {
            ensure!(
                score.is_none() || aggregation.is_some_and(|way| way != Aggregation::Sum),
                "{}: `score` could be each case's or the whole group's. Replace `scoring` with `max_score` and `score_aggregation`",
                shown
            );
            settings.max_score = settings.max_score.or(score);
            settings.score_aggregation = settings.score_aggregation.or(aggregation);
        }
        if settings.grading == Some(Grader::Custom) {
            return Err(unsupported(&shown, "a custom grader"));
        }
        if settings.static_validation_score.is_some() {
            return Err(unsupported(&shown, "static validators"));
        }
        // Every case under the folder gets a copy.
        ensure!(
            settings.argument_bytes() <= MOST_ARGUMENT_BYTES,
            "{shown}: its arguments and flags pass the limit of {MOST_ARGUMENT_BYTES} bytes"
        );
        Ok(settings)
    }

    fn argument_bytes(&self) -> usize {
        let for_input = self.validator_args();
        let for_output = self.output_validator_args.iter().map(|args| &args.flags);
        let lists = [&self.args, &self.grader_flags]
            .into_iter()
            .flatten()
            .chain(for_output)
            .map(|words| &words.0);
        let words = lists
            .chain([&for_input.for_all])
            .chain(for_input.by_name.values())
            .flatten();
        words
            .chain(for_input.by_name.keys())
            .map(|word| word.len() + 1)
            .sum()
    }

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

    pub fn validator_args(&self) -> ValidatorArgs {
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

/// Arguments, or in the legacy format a map with the keys `name` and `flags`.
#[derive(Clone, Default, Deserialize)]
#[serde(try_from = "Loose")]
pub struct OutputValidatorArgs {
    /// The one validator to use.
    pub name: Option<String>,
    pub flags: Words,
}

impl TryFrom<Loose> for OutputValidatorArgs {
    type Error = &'static str;

    fn try_from(value: Loose) -> Result<Self, Self::Error> {
        let Loose::Map(map) = value else {
            return Ok(Self {
                name: None,
                flags: value.try_into()?,
            });
        };
        let mut args = Self::default();
        for (key, value) in map {
            match (key.as_str(), value) {
                ("name", Loose::Text(name)) => args.name = Some(name),
                ("flags", flags) => args.flags = flags.try_into()?,
                _ => return Err("a map here takes a validator's `name`, and its `flags`"),
            }
        }
        Ok(args)
    }
}
