//! How a run is ruled on: by comparison, a checker, an interactor or a built-in referee.

use std::sync::Arc;

use anyhow::Result;
use toml::Spanned;

use super::loader::Loader;
use super::manifest::{self, Kind, Mode, Prompts};
use crate::problem::Rules;
use crate::problem::compare::Comparison;
use crate::problem::external::{self, Interactor, OutputValidator};
use crate::problem::roles::{Builtin, BuiltinRules, Credit};
use crate::submission::BuildSettings;

const TESTLIB_ADVICE: &str =
    "If it is written for testlib, add `convention = \"testlib\"` under [programs] in problem.toml";

impl Loader<'_> {
    pub(super) fn rules(&mut self, builtin: Option<&Builtin>) -> Result<Rules> {
        let (manifest, programs) = (self.manifest, &self.manifest.programs);
        let referee = builtin.and_then(|builtin| match builtin.rules {
            BuiltinRules::Interactive(referee) if programs.interactor.is_none() => Some(referee),
            _ => None,
        });
        let compares =
            referee.is_none() && programs.interactor.is_none() && programs.checker.is_none();
        if let Some(table) = manifest.compare.as_ref().filter(|_| !compares) {
            return Err(self.error(
                table,
                "[compare] has no effect beside a checker or an interactor; remove it",
            ));
        }
        if let Some(table) = manifest.scoring.as_ref().filter(|_| referee.is_none()) {
            return Err(self.error(
                table,
                "[scoring] is only for a built-in interactive problem; remove it",
            ));
        }
        let mut judging = |role, path: &Option<manifest::Path>| -> Result<_> {
            let tool = path
                .as_ref()
                .map(|path| self.tool(role, path, BuildSettings::default()))
                .transpose()?;
            Ok(tool.map(|tool| OutputValidator {
                advice: programs.convention.map_or(TESTLIB_ADVICE, |_| ""),
                ..OutputValidator::new(tool, programs.convention.unwrap_or_default())
            }))
        };
        let (checker, interactor) = (
            judging("checker", &programs.checker)?,
            judging("interactor", &programs.interactor)?,
        );
        let checks_a_log =
            interactor.is_some() && programs.convention == Some(external::Convention::Testlib);
        if let Some(path) = programs
            .checker
            .as_ref()
            .filter(|_| (referee.is_some() || interactor.is_some()) && !checks_a_log)
        {
            return Err(self.error(
                path,
                "only a testlib interactor can be followed by a checker; remove one",
            ));
        }
        Ok(match (interactor, referee, checker) {
            (Some(program), _, checker) => Rules::Interactor(Interactor { program, checker }),
            (None, Some(referee), _) => Rules::Referee(referee(self.credit()?)),
            (None, None, Some(checker)) => Rules::Batch(Arc::new(checker)),
            (None, None, None) => Rules::Batch(Arc::new(self.comparison()?)),
        })
    }

    pub(super) fn check_kind(&self, rules: &Rules) -> Result<()> {
        match &self.manifest.kind {
            Some(kind) if (*kind.get_ref() == Kind::Interactive) != rules.is_interactive() => {
                Err(self.error(
                    kind,
                    "a problem is interactive exactly when it has an `interactor` under [programs]",
                ))
            }
            _ => Ok(()),
        }
    }

    fn credit(&self) -> Result<Credit> {
        let scoring = self.manifest.scoring.as_ref().map(Spanned::get_ref);
        let allowance = scoring.map_or(Ok(None), |scoring| {
            self.within(&scoring.allowance_percent, 0.0..=1000.0)
        })?;
        Ok(Credit {
            allowance_percent: allowance.unwrap_or(0.0),
            partial: scoring
                .and_then(|scoring| scoring.partial_credit)
                .unwrap_or(true),
        })
    }

    pub(super) fn comparison(&self) -> Result<Comparison> {
        let Some(compare) = self.manifest.compare.as_ref().map(Spanned::get_ref) else {
            // A checker rules on what is printed, and leaves the written files to this.
            return Ok(match self.manifest.programs.checker {
                Some(_) => Comparison::of_lines(),
                None => Comparison::default(),
            });
        };
        let exact = compare.mode != Mode::Tokens;
        Ok(Comparison {
            case_sensitive: compare.case_sensitive.unwrap_or(exact),
            space_sensitive: exact,
            trims_lines: compare.mode == Mode::Lines,
            ignores_prompts: compare.prompts == Prompts::Ignore,
            format_credit: self
                .within(&compare.format_credit, 0.0..=1.0)?
                .unwrap_or(0.0),
            absolute_tolerance: self.within(&compare.absolute_tolerance, 0.0..=1e18)?,
            relative_tolerance: self.within(&compare.relative_tolerance, 0.0..=1e18)?,
        })
    }
}
