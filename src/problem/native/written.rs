//! The cases that are written in place: the `[[test]]` tables.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use toml::Spanned;

use super::loader::Loader;
use super::manifest::Test;
use crate::problem::plan::SAMPLE;
use crate::problem::test_set::StoredCase;
use crate::problem::{Blob, Case, Expected, Rules};
use crate::units::ByteSize;

/// In one test's `files` or `writes`.
const MOST_FILES: usize = 1000;
const MOST_ARGUMENTS: usize = 10_000;
/// Linux starts no program with an argument of 128 KiB.
const MOST_ARGUMENT_BYTES: usize = 100_000;
const DEEPEST_PATH: usize = 32;
/// Far more than any file that fits in `problem.toml`.
const USUAL_SCRATCH: ByteSize = ByteSize::mib(16);

impl Loader<'_> {
    pub(super) fn written_cases(&self, rules: &Rules) -> Result<Vec<Case>> {
        let groups = self.manifest.group.iter();
        let groups = BTreeSet::from_iter(groups.map(|group| group.name.get_ref().as_str()));
        let (mut cases, mut names) = (Vec::new(), BTreeSet::new());
        let mut counts = BTreeMap::new();
        let (mut line, mut counted) = (1, 0);
        for test in &self.manifest.test {
            let start = test.span().start;
            line += self.text[counted..start].matches('\n').count();
            counted = start;

            let folder = self.folder_of(test.get_ref(), &groups)?;
            let count = counts.entry(folder.clone()).or_insert(0);
            *count += 1;
            let name = match &test.get_ref().name {
                Some(name) => folder + &self.plain_name(name)?,
                None => format!("{folder}test-{count}"),
            };
            if !names.insert(name.clone()) {
                let why = format!("an earlier test is also called {name}; rename one");
                return Err(self.error(test, &why));
            }
            let place = format!("{}, line {line}", self.shown);
            let case = self.program_case(test.get_ref(), name, place)?;
            let case = self.call_case(test.get_ref(), case, rules)?;
            if rules.is_interactive() {
                self.check_interactive(test)?;
            }
            cases.push(case);
        }
        Ok(cases)
    }

    /// A problem whose tests expect files has room for them, unless it `stated` how much.
    pub(super) fn scratch_for_tests(&self, stated: Option<ByteSize>) -> Result<ByteSize> {
        let mut tests = self.manifest.test.iter();
        let written = tests.find_map(|test| test.get_ref().writes.keys().next());
        match (written, stated) {
            (Some(file), Some(ByteSize(0))) => Err(self.error(
                file,
                "no program can write this file with `scratch_mb = 0`; remove that limit, or raise it",
            )),
            (Some(_), None) => Ok(USUAL_SCRATCH),
            (_, stated) => Ok(stated.unwrap_or(ByteSize(0))),
        }
    }

    /// The start of a test's name, which puts it in its group.
    fn folder_of(&self, test: &Test, groups: &BTreeSet<&str>) -> Result<String> {
        let Some(group) = &test.group else {
            return Ok(String::new());
        };
        let name = self.plain_name(group)?;
        // A mistyped name would become a secret group with a weight of its own.
        if !groups.is_empty() && name != SAMPLE && !groups.contains(name.as_str()) {
            let known = Vec::from_iter(groups.iter().copied().take(20)).join(", ");
            let why = format!("no [[group]] has this name; add one, or name one of: {known}");
            return Err(self.error(group, &why));
        }
        Ok(name + "/")
    }

    fn program_case(&self, test: &Test, name: String, place: String) -> Result<Case> {
        if let Some(stdout) = test.stdout.as_ref().filter(|_| test.any_stdout) {
            return Err(self.error(stdout, "this has no effect beside `any_stdout`; remove one"));
        }
        let text = |given: &Option<Spanned<String>>| {
            self.text_of(given.as_ref().map_or("", |text| text.get_ref()))
        };
        Ok(Case {
            args: self.arguments(&test.args)?,
            files: self.files_in_place(&test.files)?,
            expected: Expected {
                exit: self.within(&test.exit, 0..=255)?.unwrap_or(0),
                writes: self.files_in_place(&test.writes)?,
                any_stdout: test.any_stdout,
            },
            hint: test.hint.clone(),
            stored: Some(StoredCase {
                input_path: place.clone(),
                has_answer: test.stdout.is_some() || test.any_stdout,
            }),
            written_at: Some(place),
            ..Case::new(name, text(&test.stdin), text(&test.stdout))
        })
    }

    /// A text of several lines has the line ends of the editor that saved the file.
    fn text_of(&self, text: &str) -> Blob {
        match self.text.contains("\r\n") {
            true => text.replace("\r\n", "\n").into(),
            false => text.to_owned().into(),
        }
    }

    fn arguments(&self, args: &[Spanned<String>]) -> Result<Vec<String>> {
        self.at_most(MOST_ARGUMENTS, "arguments", args.iter())?;
        let mut bytes = 0;
        for arg in args {
            bytes += arg.get_ref().len() + 1;
            if bytes > MOST_ARGUMENT_BYTES || arg.get_ref().contains('\0') {
                let why = format!(
                    "a test's arguments can hold no NUL, and at most {MOST_ARGUMENT_BYTES} bytes; use `stdin` or `files`"
                );
                return Err(self.error(arg, &why));
            }
        }
        Ok(args.iter().map(|arg| arg.get_ref().clone()).collect())
    }

    fn files_in_place(
        &self,
        files: &BTreeMap<Spanned<String>, String>,
    ) -> Result<Vec<(String, Blob)>> {
        self.at_most(MOST_FILES, "files in one test", files.keys())?;
        let paths = BTreeSet::from_iter(files.keys().map(|path| path.get_ref().as_str()));
        let mut named = Vec::new();
        for (at, contents) in files {
            let path = at.get_ref();
            let is_plain = |part: &str| {
                !["", ".", ".."].contains(&part)
                    && part.len() <= 255
                    && !part.contains(|it: char| it == '\\' || it.is_control())
            };
            if !path.split('/').all(is_plain) || path.split('/').count() > DEEPEST_PATH {
                return Err(self.error(
                    at,
                    "this must be a path inside the working directory, such as `in.txt` or `data/in.txt`",
                ));
            }
            let mut folders = path.match_indices('/').map(|(end, _)| &path[..end]);
            if let Some(folder) = folders.find(|folder| paths.contains(folder)) {
                let why = format!("{folder} cannot be both a file and a folder; rename one");
                return Err(self.error(at, &why));
            }
            named.push((path.clone(), self.text_of(contents)));
        }
        Ok(named)
    }

    /// The other side of a dialogue decides alone whether a run was right.
    fn check_interactive(&self, test: &Spanned<Test>) -> Result<()> {
        let keys = test.get_ref();
        if keys.stdout.is_some()
            || keys.any_stdout
            || keys.exit.is_some()
            || !keys.writes.is_empty()
        {
            return Err(self.error(
                test,
                "an interactive problem's test can give `stdin`, `args` and `files`, but can expect nothing; remove `stdout`, `writes` and `exit`",
            ));
        }
        Ok(())
    }
}
