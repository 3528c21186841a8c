//! One call of a function, as a `[[test]]` states it.

use std::collections::BTreeSet;
use std::fmt;

use super::compare::Tolerance;
use super::literal::Reader;
use super::value::Value;
use crate::submission::driver::{Arguments, Signature};
use crate::text;

/// The expected value is its case's answer, unless it `raises`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    pub function: String,
    pub arguments: Vec<Value>,
    pub keywords: Vec<(String, Value)>,
    pub raises: Option<String>,
    /// What it must print. Otherwise that does not matter.
    pub prints: Option<Vec<u8>>,
    /// Whether its test leaves all to the reference: the result, or else what it prints.
    pub states_nothing: bool,
    pub tolerance: Tolerance,
}

impl Call {
    pub fn parse(written: &str) -> Result<Self, String> {
        let mut reader = Reader::of_written(written)?;
        let function = reader.name().filter(|_| reader.takes("("));
        let function = function.ok_or(
            "a call is a function's name and its arguments, such as \"top_k([9, 4, 7], 2)\"",
        )?;
        let mut call = Self {
            function: function.to_owned(),
            ..Self::default()
        };
        let mut names = BTreeSet::new();
        reader.until(")", |reader| {
            match (reader.keyword(), reader.value(0)?) {
                (Some(name), _) if !names.insert(name) => {
                    return Err(format!("`{name}` is given twice"));
                }
                (Some(name), value) => call.keywords.push((name.to_owned(), value)),
                (None, value) if names.is_empty() => call.arguments.push(value),
                (None, _) => {
                    return Err(
                        "an argument without a name must come before those with one".to_owned()
                    );
                }
            }
            Ok(())
        })?;
        reader.end()?;
        Ok(call)
    }

    /// The call with its arguments in the signature's types.
    pub fn fitted(self, signature: &Signature) -> Result<Self, String> {
        if !self.keywords.is_empty() {
            return Err("only Python has arguments with names; give them by position".to_owned());
        }
        if self.arguments.len() != signature.parameters.len() {
            let given = text::counted(self.arguments.len(), "argument");
            return Err(format!(
                "it has {given}, and the signature takes {}",
                signature.parameters.len()
            ));
        }
        let fit = |((value, wanted), number): ((Value, _), usize)| {
            value
                .fitted(Some(wanted))
                .map_err(|why| format!("in argument {number}, {why}"))
        };
        let arguments = self
            .arguments
            .into_iter()
            .zip(signature.parameters.iter().copied());
        Ok(Self {
            arguments: arguments.zip(1..).map(fit).collect::<Result<_, _>>()?,
            ..self
        })
    }

    /// A name for each argument: its keyword, or a letter.
    pub fn parameter_names(&self) -> Vec<String> {
        let letters = ('a'..='z').take(self.arguments.len()).map(String::from);
        letters
            .chain(self.keywords.iter().map(|(name, _)| name.clone()))
            .collect()
    }
}

impl Arguments for Call {
    fn as_python(&self) -> String {
        let named = self
            .keywords
            .iter()
            .map(|(name, value)| format!("{name}={value}"));
        Vec::from_iter(self.arguments.iter().map(Value::to_string).chain(named)).join(", ")
    }

    fn count(&self) -> usize {
        self.arguments.len()
    }

    fn as_tagged(&self) -> String {
        let mut tagged = String::new();
        self.arguments
            .iter()
            .for_each(|value| value.write_tagged(&mut tagged));
        tagged
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", self.function, self.as_python())
    }
}
