//! What the page says of one student, worded and ready for the template.

use serde::Serialize;

use super::badge::{Badge, tags};
use super::class::Class;
use super::form::{Form, Forms};
use super::mistake_view::MistakeLink;
use super::part_view::Judged;
use super::sources::Sources;
use crate::report::{breakdown, figures, replay};

#[derive(Serialize)]
pub struct StudentView<'a> {
    name: &'a str,
    id: &'a str,
    hint: &'a str,
    source: &'a str,
    verdict: Badge,
    meaning: &'static str,
    total: String,
    /// Name, marks and note of each line of the mark; empty where it is one judgement's score.
    breakdown: Vec<[String; 3]>,
    comment: Option<&'a str>,
    hand_in_notes: Vec<String>,
    tags: Vec<&'static str>,
    needs_look: Vec<String>,
    form: Option<Form>,
    parts: Vec<Part<'a>>,
    /// The id of the listings of the files that are in no part.
    not_judged: Option<String>,
    /// `None` if the folder has no copy of the hand-in.
    command: Option<String>,
}

#[derive(Serialize)]
struct Part<'a> {
    judged: Judged<'a>,
    is_doubtful: bool,
    mistake: Option<MistakeLink<'a>>,
    form: Option<Form>,
}

impl<'a> StudentView<'a> {
    /// `place` is the student's in the class.
    pub fn of(class: &Class<'a>, place: usize) -> Self {
        let (result, scheme, folder) = (
            &class.results.students[place],
            &class.results.scheme,
            class.folder,
        );
        let forms = Forms::of(class, "", vec![result]);
        let not_judged = Sources::not_judged(result, &class.store).map(|it| it.id);
        let parts = result.parts.iter().enumerate().map(|(at, part)| Part {
            judged: Judged::of(part),
            is_doubtful: part.judgement.needs_look()
                || (part.inputs.is_none() && not_judged.is_some()),
            mistake: (class.mistakes.group_of(place, at)).map(|it| MistakeLink::to(class, it)),
            form: forms.as_ref().and_then(|it| it.of_part(at)),
        });
        let (student, mark) = (&result.student, result.mark());
        let needs_look = Vec::from_iter(result.reasons_to_look().map(|it| it.sentence()));
        Self {
            name: &student.name,
            id: &student.id,
            hint: class.names.hint(student),
            source: &student.source,
            verdict: mark.verdict.into(),
            meaning: figures::meaning(mark.verdict),
            total: mark.score.map_or("No score".into(), |_| {
                breakdown::out_of(mark.score, scheme.points())
            }),
            breakdown: (breakdown::lines(scheme, result).into_iter())
                .filter(|_| breakdown::is_needed(scheme, result))
                .map(|line| [line.name, line.marks, line.note])
                .collect(),
            comment: result.comment(),
            hand_in_notes: (result.findings.iter().map(ToString::to_string))
                .filter(|note| !needs_look.contains(note))
                .collect(),
            tags: tags(result),
            needs_look,
            form: forms.as_ref().map(Forms::of_whole),
            parts: parts.collect(),
            not_judged,
            command: (result.parts.iter().any(|part| part.inputs.is_some()))
                .then(|| replay::command(folder, &student.key)),
        }
    }
}
