//! The keys about functions: `[functions]`, and a test's `call`, `returns` and `raises`.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use toml::Spanned;

use super::loader::Loader;
use super::manifest::Test;
use crate::problem::calls::{Call, Tolerance, Value};
use crate::problem::test_set::StoredCase;
use crate::problem::{Case, PlannedGroup, Rules, Task};
use crate::submission::driver::{Driver, Signature, UnitTests, Wanted};
use crate::syntax::Grammar;
use crate::text;

const MOST_FUNCTIONS: usize = 200;

impl Loader<'_> {
    /// `case` as a call, if its `test` has one.
    pub(super) fn call_case(&self, test: &Test, case: Case, rules: &Rules) -> Result<Case> {
        let Some(written) = &test.call else {
            return match test.returns.as_ref().or(test.raises.as_ref()) {
                Some(key) => Err(self.error(key, "this needs a `call` beside it")),
                None => Ok(case),
            };
        };
        if rules.is_interactive()
            || !test.args.is_empty()
            || !test.writes.is_empty()
            || test.exit.is_some()
        {
            let why = "a call can have `stdin`, `files` and `stdout`, but no `args`, `writes`, `exit` or interactor";
            return Err(self.error(written, why));
        }
        let mut call =
            Call::parse(&self.literal_text(written)).map_err(|why| self.error(written, &why))?;
        let returns = test.returns.as_ref();
        let has_reference = self.manifest.programs.reference.is_some();
        call.states_nothing = !test.any_stdout
            && returns
                .or(test.raises.as_ref())
                .or(test.stdout.as_ref())
                .is_none();
        let read = |it| Value::written(&self.literal_text(it)).map_err(|why| self.error(it, &why));
        let mut value = returns.map(read).transpose()?;
        if let Some(signature) = self.signature(&call.function)? {
            let misfit = |at, why: String| {
                self.error(
                    at,
                    &format!("this does not fit the signature under [functions]: {why}"),
                )
            };
            call = call
                .fitted(&signature)
                .map_err(|why| misfit(written, why))?;
            let fit = |(value, at): (Value, _)| {
                value
                    .fitted(signature.result)
                    .map_err(|why| misfit(at, why))
            };
            let returns_nothing =
                signature.result.is_none() && !(call.states_nothing && has_reference);
            value = value
                .zip(returns)
                .map(fit)
                .transpose()?
                .or(returns_nothing.then_some(Value::None));
        }
        call.raises = self.exception_class(test)?;
        let has_answer = value.is_some() || call.raises.is_some();
        if !has_answer && !has_reference {
            let why = "this call needs `returns` or `raises`, or a `reference` under [programs] that can supply its result";
            return Err(self.error(written, why));
        }
        if test.stdout.is_some() {
            call.prints = Some(case.answer.bytes()?.into_owned());
        }
        if let Some(compare) = self.manifest.compare.as_ref().map(Spanned::get_ref) {
            call.tolerance = Tolerance {
                absolute: compare.absolute_tolerance.as_ref().map(|it| *it.get_ref()),
                relative: compare.relative_tolerance.as_ref().map(|it| *it.get_ref()),
            };
        }
        Ok(Case {
            task: Task::Call(Arc::new(call)),
            answer: value
                .map(|value| value.to_string())
                .unwrap_or_default()
                .into(),
            stored: case.stored.map(|stored| StoredCase {
                has_answer,
                ..stored
            }),
            ..case
        })
    }

    fn exception_class(&self, test: &Test) -> Result<Option<String>> {
        let Some(raises) = &test.raises else {
            return Ok(None);
        };
        let class = raises
            .get_ref()
            .trim()
            .rsplit('.')
            .next()
            .unwrap_or_default();
        if test.returns.is_some() {
            return Err(self.error(raises, "a call either `returns` or `raises`; remove one"));
        }
        if class.is_empty() || !class.chars().all(|it| it.is_alphanumeric() || it == '_') {
            return Err(self.error(
                raises,
                "this must be the name of one class, such as \"ValueError\"",
            ));
        }
        Ok(Some(class.to_owned()))
    }

    /// A text of several lines has the line ends of the editor that saved the file.
    fn literal_text(&self, written: &Spanned<String>) -> String {
        match self.text[written.span()].contains("\r\n") {
            true => written.get_ref().replace("\r\n", "\n"),
            false => written.get_ref().clone(),
        }
    }

    fn signature(&self, function: &str) -> Result<Option<Signature>> {
        let written = self.manifest.functions.get(function);
        let parse = |it: &Spanned<String>| {
            it.get_ref()
                .parse()
                .map_err(|why: String| self.error(it, &why))
        };
        written.map(parse).transpose()
    }

    /// What is built into every hand-in, if the problem has calls or unit tests.
    pub(super) fn driver(
        &self,
        written: &[Case],
        groups: &[PlannedGroup],
    ) -> Result<Option<Arc<Driver>>> {
        let (mut functions, mut needs_python) = (BTreeMap::new(), None);
        for (case, test) in written.iter().zip(&self.manifest.test) {
            let (Task::Call(call), Some(at)) = (&case.task, &test.get_ref().call) else {
                continue;
            };
            let wanted = functions.entry(&call.function).or_insert(Wanted {
                name: call.function.clone(),
                signature: self.signature(&call.function)?,
                parameters: Vec::new(),
            });
            wanted.parameters =
                std::cmp::max_by_key(call.parameter_names(), wanted.parameters.clone(), Vec::len);
            if let Some(signature) = &mut wanted.signature {
                let result = Value::from_driver(&text::decode(&case.answer.bytes()?)).ok();
                signature.is_wide |= call
                    .arguments
                    .iter()
                    .chain(&result)
                    .any(Value::needs_64_bits);
            }
            let why = match (&wanted.signature, &call.raises) {
                (None, _) => Some(format!(
                    "give the signature of {} under [functions]",
                    call.function
                )),
                (_, Some(_)) => {
                    Some("`raises` is for Python alone, so remove this test".to_owned())
                }
                _ => None,
            };
            needs_python = needs_python.or(why.map(|why| (at, why)));
            if functions.len() > MOST_FUNCTIONS {
                return Err(self.error(
                    at,
                    &format!("this passes the limit of {MOST_FUNCTIONS} functions"),
                ));
            }
        }
        if let Some(name) = self
            .manifest
            .functions
            .keys()
            .find(|name| !functions.contains_key(name.get_ref()))
        {
            return Err(self.error(
                name,
                "no [[test]] calls this function; add one, or correct the name",
            ));
        }
        let unit_tests = self.unit_tests()?;
        if let Some(((at, why), language)) = needs_python
            .as_ref()
            .zip(self.other_language(unit_tests.as_ref()))
        {
            return Err(self.error(
                at,
                &format!("this call cannot be made in {language}; {why}"),
            ));
        }
        if functions.is_empty() && unit_tests.is_none() {
            return Ok(None);
        }
        if let Some(make) = &self.manifest.build.make {
            return Err(self.error(
                make,
                "calls and unit tests need the grader's own build; remove `make`",
            ));
        }
        let is_input = |name: &str| name.trim_end_matches(".txt").ends_with(".in");
        let runs_program = written.iter().any(|case| case.task == Task::Program)
            || groups.iter().any(|group| !group.cases.is_empty())
            || self
                .source
                .files_under("data")?
                .iter()
                .any(|(name, _)| is_input(name));
        Ok(Some(Arc::new(Driver {
            functions: functions.into_values().collect(),
            needs_python: needs_python.is_some(),
            unit_tests,
            runs_program,
        })))
    }

    /// A language other than Python that the problem asks for, or that its reference is in.
    fn other_language(&self, unit_tests: Option<&UnitTests>) -> Option<String> {
        let keys = self.manifest.languages.iter().flat_map(Spanned::get_ref);
        let reference = self.manifest.programs.reference.iter();
        let mut languages = (keys.filter_map(|key| self.languages.named(key)))
            .chain(reference.filter_map(|path| self.languages.of(path.get_ref(), b"")));
        let other = languages.find(|it| it.grammar != Some(Grammar::Python));
        let tests_are_java = unit_tests.is_some_and(|it| it.framework.grammar() == Grammar::Java);
        other
            .map(|it| it.name.clone())
            .or(tests_are_java.then(|| "Java".to_owned()))
    }
}
