//! Lines of C and C++ that the failed cases cannot have run. A warning there explains nothing.

use std::collections::HashMap;

use super::output;
use super::subject::{Subject, Tested};
use crate::problem::Task;
use crate::submission::SourceLine;
use crate::syntax::{Function, TokenKind};

/// Each function, with whether anything leads to it from where the failed cases start.
pub struct Functions<'a>(Vec<(&'a str, Function, bool)>);

impl<'a> Functions<'a> {
    pub fn of(subject: &Subject<'a>, failures: &[Tested]) -> Self {
        let start = |it: &Tested| match &it.case.task {
            Task::Call(call) => call.function.clone(),
            _ => "main".to_owned(),
        };
        let mut pending = Vec::from_iter(failures.iter().map(start));
        let (mut functions, mut mentions) = (Vec::new(), HashMap::<String, Vec<String>>::new());
        for (file, syntax) in subject.sources.all() {
            let defined = syntax.functions();
            for function in &defined {
                mentions.entry(function.name.clone()).or_default();
            }
            for (at, token) in syntax.tokens.iter().enumerate() {
                let is_header = token.depth == 0
                    && syntax.reads(at + 1, &["("])
                    && (at == 0 || !syntax.reads(at - 1, &["="]));
                if token.kind == TokenKind::Text || (is_header && token.kind == TokenKind::Word) {
                    continue;
                }
                let holder = defined.partition_point(|it| it.body.end <= token.range.start);
                let holder = (defined.get(holder)).filter(|it| it.body.start <= token.range.start);
                // What a macro, a class or an initial value mentions may be used from anywhere.
                let mentioned = match holder.filter(|it| it.name != "operator") {
                    Some(holder) => mentions.entry(holder.name.clone()).or_default(),
                    None => &mut pending,
                };
                let text = syntax.text(&token.range);
                let words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
                mentioned.extend(words.filter(|it| !it.is_empty()).map(str::to_owned));
            }
            functions.extend(defined.into_iter().map(|function| (file, function)));
        }
        // The problem's own sources may call anything.
        if subject.plan.sources.len() > subject.plan.own_sources.len() {
            mentions.clear();
        }
        pending.push("operator".to_owned());
        while let Some(name) = pending.pop() {
            pending.extend(mentions.remove(&name).unwrap_or_default());
        }
        let marked = functions.into_iter().map(|(file, function)| {
            let is_reached = !mentions.contains_key(&function.name);
            (file, function, is_reached)
        });
        Self(marked.collect())
    }

    pub fn may_run(&self, place: &SourceLine) -> bool {
        let mut around = (self.0.iter())
            .filter(|(file, it, _)| *file == place.file && it.line_range().contains(&place.line))
            .peekable();
        around.peek().is_none() || around.any(|(.., is_reached)| *is_reached)
    }
}

/// Whether the printing statement at `place` can have had a part in one of `failures`. One that
/// crashes may leave no trace in the output.
pub fn may_have_printed(
    formats: &[output::Format],
    failures: &[Tested],
    place: &SourceLine,
    source: &str,
) -> bool {
    let own = Vec::from_iter(formats.iter().filter(|format| format.place == *place));
    let is_missed = |tested: &Tested| match &tested.case.task {
        _ if !tested.ended_normally()
            || source.contains("sprintf")
            || source.contains("snprintf") =>
        {
            false
        }
        _ if source.contains("stderr") => true,
        _ if own.is_empty() || source.contains("fprintf") => false,
        Task::Call(call) => call.prints.is_none(),
        _ => output::lacks_all(&tested.run.output, &own),
    };
    !failures.iter().all(is_missed)
}
