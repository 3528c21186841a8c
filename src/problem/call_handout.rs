//! What the kit says of the functions: their declarations, and the public calls.

use anyhow::Result;

use super::calls::Value;
use super::model::Problem;
use super::{Blob, Case, Task};
use crate::syntax::Grammar;
use crate::text;

impl Problem {
    /// The files that show the calls among `cases`. The calls are in the format of Python's doctest.
    pub(super) fn call_files(&self, cases: &[Case]) -> Result<Vec<(String, Blob)>> {
        let mut calls = String::new();
        for case in cases {
            let Task::Call(call) = &case.task else {
                continue;
            };
            calls += &format!("{}:\n", case.name);
            let literal =
                |blob: &Blob| anyhow::Ok(Value::Str(text::decode(&blob.bytes()?).into_owned()));
            if case.input.size()? > 0 {
                calls += &format!("With the input {}\n", literal(&case.input)?);
            }
            for (name, file) in &case.files {
                calls += &format!("With the file {name}, which holds {}\n", literal(file)?);
            }
            calls += &format!(">>> {call}\n");
            for line in text::decode(call.prints.as_deref().unwrap_or_default()).lines() {
                calls += &format!("{}\n", if line.is_empty() { "<BLANKLINE>" } else { line });
            }
            calls += &match (
                &call.raises,
                Value::from_driver(&text::decode(&case.answer.bytes()?)),
            ) {
                (Some(class), _) => format!("Traceback (most recent call last):\n{class}\n\n"),
                (None, Ok(Value::None) | Err(_)) => "\n".to_owned(),
                (None, Ok(value)) => format!("{value}\n\n"),
            };
        }
        let files = [("calls.txt", calls), ("functions.txt", self.declarations())];
        let files = files.into_iter().filter(|(_, text)| !text.is_empty());
        Ok(files
            .map(|(name, text)| (name.to_owned(), format!("{}\n", text.trim_end()).into()))
            .collect())
    }

    fn declarations(&self) -> String {
        let settings = &self.build_settings;
        let Some(driver) = settings
            .driver
            .as_ref()
            .filter(|it| !it.functions.is_empty())
        else {
            return String::new();
        };
        let mut declarations = String::new();
        for grammar in Grammar::ALL {
            let (key, name) = grammar.key_and_name();
            if settings.allows_language(key)
                && driver.only_language().is_none_or(|only| only == grammar)
            {
                declarations += &format!("{name}\n");
                for function in &driver.functions {
                    declarations += &format!("    {}\n", function.declaration(grammar));
                }
                declarations.push('\n');
            }
        }
        declarations
    }
}
