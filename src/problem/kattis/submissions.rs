//! A package's example submissions: what their folders and `submissions.yaml` expect of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::metadata::{Version, language_key};
use super::package::Package;
use super::programs::not_in_table;
use super::yaml::{self, Loose, Words};
use crate::problem::external::Tool;
use crate::problem::known::KattisVerdict::{Ac, Rte, Tle, Wa};
use crate::problem::known::{self, Expectation, FOLDER, KattisVerdict, KnownSubmission, Scope};
use crate::submission::BuildSettings;

const FILE: &str = "submissions/submissions.yaml";
const MOST_PATTERNS: usize = 1000;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Rules {
    permitted: Option<Vec<KattisVerdict>>,
    required: Option<Vec<KattisVerdict>>,
    score: Option<Words>,
    message: Option<String>,
    use_for_time_limit: Option<Loose>,
    language: Option<String>,
    entrypoint: Option<String>,
    authors: IgnoredAny,
    model_solution: IgnoredAny,
    /// Any other key is a pattern of cases.
    #[serde(flatten)]
    within: BTreeMap<String, Rules>,
}

impl Rules {
    fn patterns(&self) -> usize {
        self.within.values().map(|inner| 1 + inner.patterns()).sum()
    }
}

impl Package {
    pub fn known_submissions(&self) -> Result<Vec<KnownSubmission>> {
        self.known_where(|_| true)
    }

    fn known_where(&self, wanted: impl Fn(&str) -> bool) -> Result<Vec<KnownSubmission>> {
        let written: BTreeMap<String, Option<Rules>> =
            yaml::read(&self.source, FILE, &self.constants)?;
        let count = written.len()
            + written
                .values()
                .flatten()
                .map(Rules::patterns)
                .sum::<usize>();
        ensure!(
            count <= MOST_PATTERNS,
            "{} passes the limit of {MOST_PATTERNS} patterns",
            self.source.shown(FILE)
        );
        let mut patterns = Vec::new();
        for (pattern, rules) in written {
            let scope = Scope::matching(&pattern).with_context(|| self.source.shown(FILE))?;
            patterns.push((pattern, scope, rules.unwrap_or_default()));
        }
        let mut all = Vec::new();
        for name in known::names(&self.source)? {
            let path = format!("{FOLDER}/{name}");
            if self.forbidden_names.is_ignored(&path) || !wanted(&name) {
                continue;
            }
            let files = self.program(&path)?;
            if files.contents.is_empty() {
                continue;
            }
            let folder = name.split('/').next().unwrap_or_default();
            let mut known = KnownSubmission {
                name: name.clone(),
                foreign: self.foreign_language(&files),
                files,
                ..KnownSubmission::default()
            };
            // The folder's own entry replaces its defaults; any other adds to them.
            let own = patterns.iter().find(|(pattern, ..)| pattern == folder);
            let others = patterns
                .iter()
                .filter(|(pattern, scope, _)| pattern != folder && scope.holds(&name));
            let own = own.map(|(.., rules)| rules.clone()).unwrap_or_default();
            let shown = || self.source.shown(FILE);
            self.apply_folder(&mut known, folder, own)
                .with_context(shown)?;
            for (.., rules) in others {
                self.apply(&mut known, rules, &Scope::default(), true)
                    .with_context(shown)?;
            }
            all.push(known);
        }
        Ok(all)
    }

    fn apply_folder(
        &self,
        known: &mut KnownSubmission,
        folder: &str,
        mut rules: Rules,
    ) -> Result<()> {
        let is_current = self.metadata.version == Version::Current;
        let (permitted, required): (&[KattisVerdict], &[KattisVerdict]) = match folder {
            "accepted" => (&[Ac], &[]),
            "wrong_answer" => (&[Ac, Wa], &[Wa]),
            "time_limit_exceeded" if is_current => (&[Ac, Tle], &[Tle]),
            "time_limit_exceeded" => (&[Ac, Wa, Tle], &[Tle]),
            "run_time_error" if is_current => (&[Ac, Rte], &[Rte]),
            "run_time_error" => (&[], &[Rte]),
            "rejected" => (&[], &[Wa, Tle, Rte]),
            "brute_force" => (&[Ac, Tle, Rte], &[Tle, Rte]),
            _ => (&[], &[]),
        };
        // Before 2025-09, packages were checked by their overall verdict alone, so many published
        // ones go on to fail in other ways after their first failure.
        let binding = is_current || rules.permitted.is_some();
        match folder {
            "accepted" if !binding => known.expectations.push(Expectation::Passes),
            "partially_accepted" => known.expectations.push(Expectation::PassesInPart),
            _ => {}
        }
        let unless_empty =
            |verdicts: &[KattisVerdict]| (!verdicts.is_empty()).then(|| verdicts.to_vec());
        rules.permitted = rules.permitted.or(unless_empty(permitted));
        rules.required = rules.required.or(unless_empty(required));
        self.apply(known, &rules, &Scope::default(), binding)
    }

    fn apply(
        &self,
        known: &mut KnownSubmission,
        rules: &Rules,
        scope: &Scope,
        binding: bool,
    ) -> Result<()> {
        let may_time_out =
            (rules.permitted.as_ref()).is_none_or(|verdicts| verdicts.contains(&Tle));
        let is_timed = match rules.use_for_time_limit.as_ref().map(Loose::text) {
            None | Some(Some("true")) => !may_time_out && (binding || known.is_filed_as_accepted()),
            Some(Some("false")) => false,
            Some(Some("lower")) => {
                known.expectations.push(Expectation::Only {
                    scope: scope.clone(),
                    verdicts: vec![Ac, Wa, Rte],
                    binding,
                });
                true
            }
            Some(Some("upper")) => {
                known
                    .expectations
                    .push(Expectation::Once(scope.clone(), vec![Tle]));
                false
            }
            _ => bail!("`use_for_time_limit` must be true, false, lower or upper"),
        };
        known.timed_on.extend(is_timed.then(|| scope.clone()));
        let only = rules.permitted.clone().map(|verdicts| Expectation::Only {
            scope: scope.clone(),
            verdicts,
            binding,
        });
        let once =
            (rules.required.clone()).map(|verdicts| Expectation::Once(scope.clone(), verdicts));
        let message = (rules.message.clone()).map(|text| Expectation::Message(scope.clone(), text));
        known
            .expectations
            .extend([only, once, message].into_iter().flatten());
        if let Some(Words(score)) = &rules.score {
            let numbers: Result<Vec<f64>, _> = score.iter().map(|word| word.parse()).collect();
            let (Ok(&[least @ most]) | Ok(&[least, most])) = numbers.as_deref() else {
                bail!("`score` must be a number, or a list of two");
            };
            known
                .expectations
                .push(Expectation::Score(scope.clone(), least..=most));
        }
        known.entry = rules.entrypoint.clone().or(known.entry.take());
        let is_foreign = |code: &&String| self.languages.named(language_key(code)).is_none();
        if let Some(code) = rules.language.as_ref().filter(is_foreign) {
            known.foreign = Some(not_in_table(code));
        }
        for (pattern, inner) in &rules.within {
            self.apply(known, inner, &Scope::matching(pattern)?, true)?;
        }
        Ok(())
    }

    /// The accepted submissions that can stand in for a reference.
    pub fn solutions(&self, build_settings: &BuildSettings) -> Result<Vec<Arc<Tool>>> {
        let may_fail = |expectation: &Expectation| matches!(expectation, Expectation::Only { verdicts, .. } if verdicts != &[Ac]);
        let mut accepted = self.known_where(|name| name.starts_with("accepted/"))?;
        accepted
            .retain(|known| known.foreign.is_none() && !known.expectations.iter().any(may_fail));
        let tool = |known: KnownSubmission| {
            let label = format!("the reference {}", known.name);
            let build_settings = known.build_settings(build_settings);
            self.tool(label, known.files, build_settings)
        };
        Ok(accepted.into_iter().map(tool).collect())
    }
}
