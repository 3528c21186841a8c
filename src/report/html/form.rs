//! The fields in which `review` takes decisions, for one student or for a group.

use std::collections::BTreeSet;

use serde::Serialize;

use super::class::Class;
use crate::class::StudentResult;
use crate::class::decisions::{Decisions, GroupValues};
use crate::report::breakdown;
use crate::submission::{self, intake};

/// More would not be a choice between programs.
const MOST_CHOICES: usize = 200;

#[derive(Serialize)]
pub struct Form {
    /// The keys of the students whom it is for, as JSON.
    students: String,
    /// The id of their group; empty for one student.
    group: String,
    hand_ins: String,
    fields: Vec<Field>,
}

#[derive(Default, Serialize)]
struct Field {
    /// `number`, `time`, `choice` or `comment`.
    kind: &'static str,
    column: String,
    part: Option<usize>,
    label: String,
    value: String,
    /// What holds while the field is empty.
    placeholder: String,
    /// The largest value that a number may have.
    most: String,
    choices: Vec<String>,
    /// Whether the mark waits for it.
    is_awaited: bool,
}

/// Changes with the students' files, so that a decision is not saved for others than those shown.
pub fn hand_ins_digest(rows: &[&StudentResult]) -> String {
    let files = rows.iter().map(|row| {
        (
            &row.student.key,
            row.origin.download.as_ref().map(|it| &it.files),
        )
    });
    submission::digest(&Vec::from_iter(files))
}

pub(super) struct Forms<'a> {
    class: &'a Class<'a>,
    decisions: &'a Decisions,
    group_values: &'a GroupValues,
    group: &'a str,
    rows: Vec<&'a StudentResult>,
}

impl<'a> Forms<'a> {
    /// `group` is the id of the group that `rows` are, or empty. `None` where nothing can be edited.
    pub fn of(class: &'a Class<'a>, group: &'a str, rows: Vec<&'a StudentResult>) -> Option<Self> {
        let (decisions, group_values) = class.editable?;
        Some(Self {
            class,
            decisions,
            group_values,
            group,
            rows,
        })
    }

    pub fn of_whole(&self) -> Form {
        let mut fields = self.manual();
        match self.class.results.scheme.is_lone_problem() {
            true => fields.extend([self.score(0)].into_iter().chain(self.entry(0))),
            false => fields.push(Field {
                most: "100".into(),
                ..self.field("number", None, "score", "Whole score")
            }),
        }
        fields.extend(self.times());
        fields.push(self.field("comment", None, "comment", "Comment"));
        self.form(fields)
    }

    /// `None` for a lone problem, whose part is the whole.
    pub fn of_part(&self, at: usize) -> Option<Form> {
        let fields = [self.score(at)]
            .into_iter()
            .chain(self.entry(at))
            .chain([self.comment(self.scope(at)?)]);
        Some(self.form(fields.collect()))
    }

    pub fn of_group(&self, at: usize) -> Form {
        let whole_comment = || self.field("comment", None, "comment", "Comment");
        let fields = ([self.score(at)].into_iter().chain(self.entry(at)))
            .chain(self.manual().into_iter().map(|it| Field {
                is_awaited: false,
                ..it
            }))
            .chain(self.times().into_iter().take(1))
            .chain([self
                .scope(at)
                .map_or_else(whole_comment, |at| self.comment(at))]);
        self.form(fields.collect())
    }

    fn scope(&self, at: usize) -> Option<usize> {
        (!self.class.results.scheme.is_lone_problem()).then_some(at)
    }

    fn form(&self, fields: Vec<Field>) -> Form {
        let keys = self.rows.iter().map(|row| &*row.student.key);
        Form {
            students: serde_json::Value::from_iter(keys).to_string(),
            group: self.group.to_owned(),
            hand_ins: hand_ins_digest(&self.rows),
            fields,
        }
    }

    fn field(&self, kind: &'static str, part: Option<usize>, column: &str, label: &str) -> Field {
        let scheme = &self.class.results.scheme;
        let members = self.decisions.members(&self.rows, part, column, scheme);
        let value = self.group_values.shown([self.group, column], &members);
        Field {
            kind,
            column: column.to_owned(),
            part,
            label: label.to_owned(),
            value,
            ..Field::default()
        }
    }

    fn titled(&self, what: &str, at: usize) -> String {
        match &*self.class.results.scheme.parts[at].name {
            "" => what.to_owned(),
            name => format!("{what} for {name}"),
        }
    }

    fn score(&self, at: usize) -> Field {
        let judged = self.rows.iter().map(|row| {
            row.parts
                .get(at)?
                .judgement
                .score
                .map(crate::marks::percent)
        });
        let mut judged = Vec::from_iter(judged);
        judged.dedup();
        let is_doubtful = |row: &&StudentResult| {
            let part = row
                .parts
                .get(at)
                .filter(|_| row.decided.score.or(row.decided.part(at)).is_none());
            part.is_some_and(|it| it.judgement.needs_look() || it.judgement.score.is_none())
        };
        Field {
            most: "100".into(),
            placeholder: match judged[..] {
                [Some(score)] => score.to_string(),
                _ => String::new(),
            },
            is_awaited: self.rows.iter().any(is_doubtful),
            ..self.field("number", self.scope(at), "score", &self.titled("Score", at))
        }
    }

    fn comment(&self, at: usize) -> Field {
        self.field("comment", Some(at), "comment", &self.titled("Comment", at))
    }

    fn manual(&self) -> Vec<Field> {
        let items = self.class.results.scheme.manual.iter().enumerate();
        let fields = items.map(|(at, item)| Field {
            most: item.points.to_string(),
            is_awaited: self
                .rows
                .iter()
                .any(|row| row.breakdown.unmarked.contains(&at)),
            ..self.field("number", None, &item.name, &item.name)
        });
        fields.collect()
    }

    /// Without a rule for lateness they would change nothing.
    fn times(&self) -> Vec<Field> {
        let Some(policy) = &self.class.results.scheme.late else {
            return Vec::new();
        };
        let times = [
            ("deadline", "Extension until", Some(policy.deadline)),
            ("submitted", "Handed in", self.rows[0].student.submitted),
        ];
        let fields = times.map(|(column, label, usual)| Field {
            placeholder: usual.map_or("unknown".to_owned(), breakdown::time),
            ..self.field("time", None, column, label)
        });
        fields.into()
    }

    /// `None` where there is nothing to choose. A group is offered the names that all its hand-ins have.
    fn entry(&self, at: usize) -> Option<Field> {
        let field = self.field("choice", Some(at), "entry", "Program to judge");
        let is_absent = self
            .rows
            .iter()
            .all(|row| row.parts.get(at).is_some_and(|it| it.inputs.is_none()));
        let fewest = if is_absent { 1 } else { 2 };
        let mut choices = self.file_names(self.rows[0], at);
        for row in &self.rows[1..] {
            choices = match choices.len() < fewest {
                true => BTreeSet::new(),
                false => &choices & &self.file_names(row, at),
            };
        }
        let is_choice = choices.len() >= fewest || !field.value.is_empty();
        choices.extend(Some(field.value.clone()).filter(|it| !it.is_empty()));
        is_choice.then(|| Field {
            choices: choices.into_iter().take(MOST_CHOICES).collect(),
            ..field
        })
    }

    /// The part's own files, and those of the download that are in no part.
    fn file_names(&self, row: &StudentResult, at: usize) -> BTreeSet<String> {
        let store = &self.class.store;
        let of_part = |at: usize| {
            let inputs = row.parts.get(at).and_then(|part| part.inputs.as_ref());
            inputs
                .and_then(|it| store.file_names(&it.hand_in).ok())
                .unwrap_or_default()
        };
        let download = row
            .origin
            .download
            .as_ref()
            .filter(|_| row.origin.replacements.is_empty());
        let mut files = download
            .and_then(|it| store.file_names(&it.stored).ok())
            .unwrap_or_default();
        // A part's files may have lost the folders above them, so they are known by their contents.
        let own = of_part(at);
        let others = Vec::from_iter(
            (0..row.parts.len())
                .filter(|&it| it != at)
                .flat_map(|it| of_part(it).into_values()),
        );
        files.retain(|_, digest| own.values().any(|it| it == digest) || !others.contains(digest));
        let names = if download.is_some() { files } else { own }.into_keys();
        names.filter(|name| !intake::is_document(name)).collect()
    }
}
