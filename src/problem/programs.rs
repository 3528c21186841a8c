//! The code that comes with a problem: what rules on a run, and what makes and checks its data.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::external::{Interactor, Tool};
use super::roles::{Checker, Generator, Referee, Shrinker, Solver, Tidy, Validator};
use crate::submission::Host;

/// A reference makes answers, so the faster languages come first.
const REFERENCE_LANGUAGES: [&str; 5] = ["cpp", "c", "rust", "java", "python"];

pub enum Rules {
    Batch(Arc<dyn Checker>),
    /// The other side of the dialogue runs inside the grader.
    Referee(Arc<dyn Referee>),
    Interactor(Interactor),
}

impl Rules {
    pub fn is_interactive(&self) -> bool {
        !matches!(self, Self::Batch(_))
    }

    pub fn kind(&self) -> &'static str {
        if self.is_interactive() {
            "interactive"
        } else {
            "batch"
        }
    }
}

#[derive(Clone)]
pub enum Reference {
    /// The grader's own binary runs it, given the built-in problem's name.
    Builtin {
        name: String,
        /// The same solution as a function, for a batch problem.
        solver: Option<Arc<dyn Solver>>,
    },
    Program(Arc<Tool>),
}

/// The programs that make and check test data.
#[derive(Default)]
pub struct Programs {
    pub generators: BTreeMap<String, Arc<dyn Generator>>,
    pub validators: Vec<Arc<dyn Validator>>,
    pub shrinker: Option<Arc<dyn Shrinker>>,
    /// Whether an input description is among the validators and the generators.
    pub(super) is_described: bool,
    pub(super) tidy: Option<Tidy>,
    pub(super) reference: Option<Reference>,
    /// Right solutions, one of which stands in where no reference is named.
    pub(super) solutions: Vec<Arc<Tool>>,
}

impl Programs {
    /// The named reference, or else a solution whose language is installed.
    pub fn reference(&self, host: &Host) -> Option<Reference> {
        (self.reference.clone()).or_else(|| self.installed_solution(host).map(Reference::Program))
    }

    fn installed_solution(&self, host: &Host) -> Option<Arc<Tool>> {
        let mut solutions: Vec<_> = (self.solutions.iter())
            .filter_map(|tool| Some((tool.language(host)?, tool)))
            .collect();
        solutions.sort_by_key(|(language, _)| {
            let rank = REFERENCE_LANGUAGES
                .iter()
                .position(|key| *key == language.key);
            rank.unwrap_or(usize::MAX)
        });
        let (_, tool) = solutions.into_iter().find(|(language, _)| {
            host.builder()
                .is_ok_and(|builder| builder.toolchain(language).is_ok())
        })?;
        Some(tool.clone())
    }
}
