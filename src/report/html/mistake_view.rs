//! What the page says of the mistakes that students share, worded and ready for the templates.

use serde::Serialize;

use super::class::Class;
use super::form::{Form, Forms};
use super::names::Link;
use super::part_view::Judged;
use crate::class::mistakes::Mistake;
use crate::marks;
use crate::report::{figures, mistakes};

/// The card on the class's page.
#[derive(Serialize)]
pub struct MistakesCard<'a> {
    failures: usize,
    grouped: usize,
    groups: Vec<MistakeLink<'a>>,
    suspects: Vec<Suspect<'a>>,
}

#[derive(Serialize)]
pub struct MistakeLink<'a> {
    id: &'a str,
    part: &'a str,
    title: String,
    size: usize,
    /// Whether each of its students has a score by hand for the part.
    is_decided: bool,
}

#[derive(Serialize)]
struct Suspect<'a> {
    words: String,
    data: Vec<(String, &'a str)>,
    students: Vec<Link<'a>>,
}

/// A group's own page.
#[derive(Serialize)]
pub struct MistakeView<'a> {
    mistake: MistakeLink<'a>,
    /// The range of the judged scores.
    scores: String,
    /// The note is the score in force. The first is the example.
    students: Vec<Link<'a>>,
    judged: Judged<'a>,
    form: Option<Form>,
}

impl<'a> MistakesCard<'a> {
    pub fn of(class: &Class<'a>) -> Self {
        let (results, found) = (class.results, class.mistakes);
        let link = |at: &usize| class.names.link(&results.students[*at], String::new());
        let suspects = found.suspects.iter().map(|suspect| Suspect {
            words: mistakes::suspicion(results, suspect),
            data: (mistakes::suspect_case(results, suspect).excerpts.iter())
                .flat_map(figures::labelled)
                .collect(),
            students: suspect.students.iter().map(link).collect(),
        });
        Self {
            failures: found.failures,
            grouped: found.groups.iter().map(|it| it.students.len()).sum(),
            groups: found
                .groups
                .iter()
                .map(|it| MistakeLink::to(class, it))
                .collect(),
            suspects: suspects.collect(),
        }
    }
}

impl<'a> MistakeLink<'a> {
    pub fn to(class: &Class<'a>, mistake: &'a Mistake) -> Self {
        let mut decided = mistake
            .students
            .iter()
            .map(|&at| &class.results.students[at].decided);
        Self {
            id: &mistake.id,
            part: &class.results.scheme.parts[mistake.part].name,
            title: mistakes::title(class.results, mistake),
            size: mistake.students.len(),
            is_decided: decided.all(|it| it.score.or(it.part(mistake.part)).is_some()),
        }
    }
}

impl<'a> MistakeView<'a> {
    pub fn of(class: &Class<'a>, mistake: &'a Mistake) -> Self {
        let part = mistake.part;
        let rows = Vec::from_iter(
            mistake
                .students
                .iter()
                .map(|&at| &class.results.students[at]),
        );
        let judged = rows
            .iter()
            .filter_map(|row| row.parts[part].judgement.score)
            .map(marks::percent);
        let links = rows.iter().map(|row| {
            let is_lone = class.results.scheme.is_lone_problem();
            let score = if is_lone {
                row.breakdown.score
            } else {
                row.breakdown.part(part)
            };
            class.names.link(row, marks::percent_or_blank(score))
        });
        Self {
            mistake: MistakeLink::to(class, mistake),
            scores: match (judged.clone().reduce(f64::min), judged.reduce(f64::max)) {
                (Some(least), Some(most)) if least < most => format!("{least} to {most} of 100"),
                (Some(score), _) => format!("{score} of 100"),
                (None, _) => "no score".to_owned(),
            },
            students: links.collect(),
            judged: Judged::of(&rows[0].parts[part]),
            form: Forms::of(class, &mistake.id, rows).map(|it| it.of_group(part)),
        }
    }
}
