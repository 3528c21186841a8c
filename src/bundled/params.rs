//! The `key=value` parameters of a built-in generator.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};

use crate::problem::roles::InputRequest;

pub struct Params<'a>(InputRequest<'a>);

impl<'a> Params<'a> {
    /// Refuses a key that is not in `known`, so that a typo cannot weaken the data unseen.
    pub fn new(request: InputRequest<'a>, known: &[&str]) -> Result<Self> {
        for arg in request.args {
            if !arg
                .split_once('=')
                .is_some_and(|(key, _)| known.contains(&key))
            {
                match known {
                    [] => bail!("this family takes no parameter, but got `{arg}`"),
                    _ => bail!(
                        "`{arg}` is not KEY=VALUE with a key from: {}",
                        known.join(", ")
                    ),
                }
            }
        }
        Ok(Self(request))
    }

    pub fn size(&self, usual: usize, range: RangeInclusive<usize>) -> Result<usize> {
        let given = self.0.size.map(|size| size.to_string());
        within("size", given.as_deref(), usual, range)
    }

    pub fn number(&self, key: &str, usual: usize, range: RangeInclusive<usize>) -> Result<usize> {
        let mut values = self
            .0
            .args
            .iter()
            .filter_map(|arg| arg.strip_prefix(key)?.strip_prefix('='));
        within(key, values.next_back(), usual, range)
    }
}

fn within(
    key: &str,
    given: Option<&str>,
    usual: usize,
    range: RangeInclusive<usize>,
) -> Result<usize> {
    let Some(given) = given else { return Ok(usual) };
    match given.parse() {
        Ok(value) if range.contains(&value) => Ok(value),
        _ => bail!(
            "{key} must be a whole number from {} to {}, not `{given}`",
            range.start(),
            range.end()
        ),
    }
}
