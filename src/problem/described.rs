//! An input description as a problem's validator, generator and shrinker.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Result, bail};

use super::blob::Blob;
use super::programs::Programs;
use super::roles::{Generator, InputRequest, Shrinker, Trial, Validator};
use super::test_set::Case;
use crate::description::{self, Cause, Description};
use crate::submission::Host;

/// The name of a description's generator.
pub const FAMILY: &str = "input";
const SHAPE: &str = "shape=";
/// A shorter line, such as a count, is the same in many inputs and tells nothing of any.
const TELLING_LINE: usize = 5;

pub struct Described {
    description: Description,
    /// A package's is not, because release 0.1.0 graded packages without reading theirs.
    is_binding: bool,
    /// Kept, so that an endless loop is not run again for every case.
    limit_passed: OnceLock<String>,
    /// The digests of generated inputs, which the generator has validated already.
    generated: Mutex<HashSet<String>>,
}

impl Described {
    pub fn new(description: Description, is_binding: bool) -> Arc<Self> {
        let limit_passed = OnceLock::new();
        Arc::new(Self {
            description,
            is_binding,
            limit_passed,
            generated: Mutex::default(),
        })
    }

    fn generated(&self) -> MutexGuard<'_, HashSet<String>> {
        (self.generated.lock()).unwrap_or_else(PoisonError::into_inner)
    }

    fn has_generated(&self, input: &Blob) -> Result<bool> {
        if self.generated().is_empty() {
            return Ok(false);
        }
        let digest = input.digest()?;
        Ok(self.generated().contains(&digest))
    }
}

impl Programs {
    /// Comes after the other programs are in place. The first description also generates and shrinks.
    pub(super) fn add_description(&mut self, described: Arc<Described>, is_interactive: bool) {
        self.validators.insert(0, described.clone());
        if self.is_described {
            return;
        }
        self.is_described = true;
        self.generators.insert(FAMILY.to_owned(), described.clone());
        let has_answers = self.reference.is_some() || !self.solutions.is_empty();
        if self.shrinker.is_none() && has_answers && !is_interactive {
            self.shrinker = Some(described);
        }
    }
}

/// The arguments for case `number`, from 1, of several that ask for no shape of their own.
pub(super) fn args_in_turn(number: usize) -> Arc<[String]> {
    let shape = description::shapes().nth(number - 1);
    shape
        .map(|shape| format!("{SHAPE}{shape}"))
        .into_iter()
        .collect()
}

impl Validator for Described {
    fn objection(&self, _: &Host, case: &Case) -> Result<Option<String>> {
        if self.has_generated(&case.input)? {
            return Ok(None);
        }
        let message = match self.limit_passed.get() {
            Some(message) => message,
            None => match self.description.objection(&mut case.input.open()?)? {
                Some(objection) if objection.cause == Cause::Limit => {
                    self.limit_passed.get_or_init(|| objection.message)
                }
                other => return Ok(other.map(|objection| objection.message)),
            },
        };
        if !self.is_binding {
            bail!("{message}");
        }
        Ok(Some(message.clone()))
    }

    fn is_binding(&self) -> bool {
        self.is_binding
    }
}

impl Generator for Described {
    fn generate(&self, _: &Host, request: InputRequest) -> Result<Vec<u8>> {
        let shape = match request.args {
            [] => None,
            [only] if only.starts_with(SHAPE) => only.strip_prefix(SHAPE),
            _ => bail!("the generator `{FAMILY}` takes one parameter, such as {SHAPE}sorted"),
        };
        let input = self
            .description
            .generate(request.seed, shape, request.size)?;
        let digest = blake3::hash(&input).to_string();
        self.generated().insert(digest);
        Ok(input)
    }

    fn about(&self) -> String {
        let shapes = Vec::from_iter(description::shapes()).join("|");
        format!("inputs that fit the description. Size: each count in the input. {SHAPE}{shapes}")
    }
}

impl Shrinker for Described {
    fn shrink(&self, input: &[u8], _: &[u8], attempt: &mut dyn FnMut(&[u8]) -> Trial) -> Vec<u8> {
        self.description
            .shrink(input, &mut |candidate| match attempt(candidate) {
                Trial::Passed => Some(false),
                Trial::Failed(_) => Some(true),
                Trial::Stop => None,
            })
    }

    fn explain(&self, _: &[u8]) -> String {
        String::new()
    }

    fn shortest_telling_line(&self) -> usize {
        TELLING_LINE
    }
}
