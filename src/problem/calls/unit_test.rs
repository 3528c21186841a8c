//! The teacher's unit tests as cases: their names, their groups and their places in the source.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use globset::GlobMatcher;
use serde::{Deserialize, Serialize};

use super::reply::TestReply;
use crate::finding::UnitTestFailure;
use crate::submission::driver::UnitTests;
use crate::submission::{self, Contents};
use crate::text;

const MOST_TESTS: usize = 10_000;
const LONGEST_NAME: usize = 120;
const MESSAGE_LINES: usize = 12;
const MESSAGE_WIDTH: usize = 400;
/// A shorter line of the tests may stand in a message by chance.
const SHORTEST_QUOTE: usize = 14;

/// What the problem says of its unit tests beside their source.
pub struct UnitTestPlan {
    /// The path of their folder with its closing slash, for a message.
    pub shown_folder: String,
    pub groups: Vec<GroupPattern>,
}

pub struct GroupPattern {
    pub group: String,
    pub is_public: bool,
    pub pattern: GlobMatcher,
    /// The error for a pattern that matches no test.
    pub unmatched: String,
}

/// A test that ran against the reference.
#[derive(Serialize, Deserialize)]
pub struct ListedTest {
    /// The framework's name for it.
    pub id: String,
    /// Its file or class, and then what lies inside.
    parts: Vec<String>,
    method: String,
    /// Its file, with its line if that is known.
    pub place: String,
}

/// Marks the driver's replies. It follows from the tests' secret source, so that runs repeat.
pub fn token(tests: &UnitTests, id: &str) -> String {
    submission::digest(&("token", &tests.files, id))
}

/// A test's `message` at a length fit to show. It ends before any line that quotes the tests' code.
pub fn safe_message(tests: &UnitTests, message: &str) -> String {
    let squeezed = |line: &str| {
        String::from_iter(
            line.chars()
                .filter(|it| it.is_alphanumeric() || "=()".contains(*it)),
        )
    };
    let sources = Vec::from_iter(tests.files.values().map(|bytes| text::decode(bytes)));
    let code = sources.iter().flat_map(|source| source.lines());
    let code = code.filter(|line| {
        ["assert", "def ", "void ", "import "]
            .iter()
            .any(|it| line.contains(it))
    });
    let code = Vec::from_iter(
        code.map(squeezed)
            .filter(|line| line.len() >= SHORTEST_QUOTE),
    );
    let quotes = |line: &str| {
        let line = squeezed(line);
        code.iter().any(|code| line.contains(code))
    };
    let lines = message
        .lines()
        .take(MESSAGE_LINES)
        .take_while(|line| !quotes(line));
    // Java indents a trace with tabs, which would be shown as escapes.
    Vec::from_iter(lines.map(|line| text::one_line(&line.replace('\t', "  "), MESSAGE_WIDTH)))
        .join("\n")
        .trim()
        .to_owned()
}

impl UnitTestPlan {
    /// The tests in the order of their source. One that the reference skipped is left out.
    pub fn list(&self, sources: &Contents, mut replies: Vec<TestReply>) -> Result<Vec<ListedTest>> {
        let (folder, first) = (
            &self.shown_folder,
            sources.keys().next().map_or("", String::as_str),
        );
        replies.retain(|it| it.failure != Some(UnitTestFailure::Skipped));
        if let Some(broken) = replies.iter().find(|it| it.id.is_empty()) {
            let (place, message) = (
                place(location(sources, broken)),
                text::printable(&broken.message),
            );
            bail!("{folder}{place}: the unit tests do not run with the reference: {message}");
        }
        ensure!(
            !replies.is_empty(),
            "{folder}{first}: no unit test ran against the reference. Check the tests' names and annotations"
        );
        ensure!(
            replies.len() <= MOST_TESTS,
            "{folder}{first}: this passes the limit of {MOST_TESTS} unit tests"
        );
        // JUnit runs its tests in an order of its own.
        replies.sort_by_cached_key(|it| location(sources, it));
        let listed = |reply: TestReply| ListedTest {
            place: place(location(sources, &reply)),
            id: reply.id,
            parts: reply.name,
            method: reply.place,
        };
        Ok(replies.into_iter().map(listed).collect())
    }

    /// The name of each test's case, which starts with its group's. Students read every name, so
    /// in a secret group a number stands for the test's parameters.
    pub fn case_names(&self, tests: &[ListedTest]) -> Result<Vec<String>> {
        let is_shared = |at: &usize| {
            tests
                .iter()
                .all(|it| it.parts.len() > at + 1 && it.parts[*at] == tests[0].parts[*at])
        };
        let shared = (0..tests.first().map_or(0, |it| it.parts.len()))
            .take_while(is_shared)
            .count();
        let (mut names, mut counts) = (Vec::new(), BTreeMap::new());
        let mut is_used = vec![false; self.groups.len()];
        for test in tests {
            let name =
                text::one_line(&test.parts[shared..].join("."), LONGEST_NAME).replace('/', "_");
            let known_as = Vec::from_iter(test.parts.iter().chain([&name, &test.method]));
            let mut group = None;
            for (it, is_used) in self.groups.iter().zip(&mut is_used) {
                let matches = |name: &str| it.pattern.is_match(name);
                if known_as
                    .iter()
                    .any(|name| matches(name) || matches(without_parameters(name)))
                {
                    (group, *is_used) = (group.or(Some(it)), true);
                }
            }
            let is_numbered = group.is_some_and(|it| !it.is_public) && name.contains('[');
            let name = if is_numbered {
                without_parameters(&name)
            } else {
                &name
            };
            let name = group.map_or(name.to_owned(), |it| format!("{}/{name}", it.group));
            let count = counts.entry(name.clone()).or_insert(0);
            *count += 1;
            names.push(match *count {
                count if is_numbered => format!("{name}[{count}]"),
                1 => name,
                count => format!("{name} ({count})"),
            });
        }
        if let Some((unused, _)) = self
            .groups
            .iter()
            .zip(is_used)
            .find(|(_, is_used)| !is_used)
        {
            bail!(
                "{}\nThe tests are: {}",
                unused.unmatched,
                names[..names.len().min(20)].join(", ")
            );
        }
        Ok(names)
    }
}

fn without_parameters(name: &str) -> &str {
    name.split('[').next().unwrap_or(name)
}

fn place((file, line): (String, usize)) -> String {
    match line {
        0 => file,
        _ => format!("{file}, line {line}"),
    }
}

/// The file and the line of a test; 0 if the line is unknown.
fn location(sources: &Contents, test: &TestReply) -> (String, usize) {
    let is_its = |name: &&String| **name == test.file || name.ends_with(&format!("/{}", test.file));
    let Some(file) = sources.keys().find(is_its).or(sources.keys().next()) else {
        return (test.file.clone(), 0);
    };
    let line = test.place.parse().unwrap_or_else(|_| {
        let method = format!(" {}(", without_parameters(&test.place));
        let at = text::decode(&sources[file])
            .lines()
            .position(|line| method.len() > 2 && line.contains(&method));
        at.map_or(0, |at| at + 1)
    });
    (file.clone(), line)
}
