//! The syntax trees of what the student wrote.

use crate::finding::{Finding, HabitFinding};
use crate::submission::Plan;
use crate::submission::SourceLine;
use crate::syntax::{Grammar, Syntax};

pub struct Sources<'a>(Vec<(&'a str, Syntax)>);

impl<'a> Sources<'a> {
    pub fn of(plan: &'a Plan) -> Self {
        let grammar = plan.language.as_ref().and_then(|language| language.grammar);
        let headers = plan
            .files
            .contents
            .keys()
            .filter(|name| name.ends_with(".h") && !plan.secret_sources.contains(name));
        let parse = |name: &'a String| {
            Some((
                name.as_str(),
                Syntax::parse(grammar?, &plan.files.contents[name])?,
            ))
        };
        Self(
            plan.own_sources
                .iter()
                .chain(headers)
                .filter_map(parse)
                .collect(),
        )
    }

    pub fn all(&self) -> impl Iterator<Item = (&'a str, &Syntax)> {
        self.0.iter().map(|(name, syntax)| (*name, syntax))
    }

    pub fn are_in(&self, grammar: Grammar) -> bool {
        self.all().any(|(_, syntax)| syntax.grammar == grammar)
    }

    /// Whether `words` stand in a row anywhere.
    pub fn have(&self, words: &[&str]) -> bool {
        self.all()
            .any(|(_, syntax)| syntax.find(words).next().is_some())
    }

    /// The line that a message names, if the student's own code reaches that far. Java gives a
    /// file's name without its folder.
    pub fn own_line(&self, path: &str, line: u32) -> Option<SourceLine> {
        let path = path.trim_start_matches("./");
        let is_named = |name: &str| {
            name.strip_suffix(path)
                .is_some_and(|it| it.is_empty() || it.ends_with('/'))
        };
        let (file, syntax) = self
            .all()
            .filter(|(name, _)| is_named(name))
            .min_by_key(|(name, _)| name.len())?;
        let file = file.to_owned();
        (1..=syntax.tokens.last()?.line)
            .contains(&line)
            .then_some(SourceLine { file, line })
    }

    /// The first habit that `look` sees in a source, on the line that it gives.
    pub fn first(&self, look: impl Fn(&Syntax) -> Option<(HabitFinding, u32)>) -> Option<Finding> {
        self.all().find_map(|(name, syntax)| {
            look(syntax).map(|(habit, line)| Finding::on_line(habit, name, line))
        })
    }
}
