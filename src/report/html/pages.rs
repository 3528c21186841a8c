//! The class's page and the pages inside it: all in one file, or one at a time for `review`.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Value, context};
use serde::Serialize;

use super::assets::{self, STYLE, render};
use super::class::Class;
use super::class_view::ClassView;
use super::grid::Row;
use super::mistake_view::MistakeView;
use super::names::Names;
use super::sources::Sources;
use super::student_view::StudentView;
use super::{similar, sources};
use crate::class::decisions::{Decisions, GroupValues};
use crate::class::mistakes::{Mistake, Mistakes};
use crate::class::{ClassResults, Store};
use crate::parallel;
use crate::report::templates::policy;

const END: &[u8] = b"</body>\n</html>\n";

pub struct Pages<'a>(Class<'a>);

fn value(view: impl Serialize) -> Value {
    Serde(view).into()
}

/// A page stays text until it is shown, as thousands of parsed pages take seconds and hundreds of
/// megabytes. No value can end the element, since every `<` in one is escaped.
fn unparsed(name: &str, markup: &str) -> String {
    let name = minijinja::HtmlEscape(&crate::text::printable(name)).to_string();
    format!("<script type=\"text/html\" id=\"page/{name}\">{markup}</script>\n")
}

impl<'a> Pages<'a> {
    pub fn new(
        results: &'a ClassResults,
        folder: &'a Path,
        mistakes: &'a Mistakes,
        editable: Option<(&'a Decisions, &'a GroupValues)>,
    ) -> Self {
        let (names, store) = (Names::of(&results.students), Store::of(folder));
        Self(Class {
            results,
            folder,
            mistakes,
            names,
            store,
            editable,
        })
    }

    /// Students are rendered a few at a time, so that memory does not grow with the class.
    pub(super) fn write_all(&self, out: &mut dyn Write) -> Result<()> {
        let class = &self.0;
        self.write_class(out, None)?;
        parallel::write_each(out, &class.mistakes.groups, |_, mistake| {
            Ok(unparsed(
                &format!("mistake/{}", mistake.id),
                &self.mistake(mistake)?,
            ))
        })?;
        parallel::write_each(out, &class.results.students, |place, row| {
            Ok(unparsed(
                &format!("student/{}", row.student.key),
                &self.student(place)?,
            ))
        })?;
        sources::write_all(
            out,
            class.results,
            &class.store,
            &class.folder.join("index.html"),
        )?;
        Ok(out.write_all(END)?)
    }

    /// The class's page, which asks its server for the others, and for marks newer than `version`.
    pub fn served(&self, version: u64) -> Result<String> {
        let mut page = Vec::new();
        self.write_class(&mut page, Some(version))?;
        page.extend(END);
        Ok(String::from_utf8(page)?)
    }

    /// The markup of `student/KEY` or `mistake/ID`, with its sources. The empty name gives what
    /// decisions can change of the class's page.
    pub fn named(&self, name: &str) -> Result<Option<String>> {
        let (students, groups) = (&self.0.results.students, &self.0.mistakes.groups);
        let store = &self.0.store;
        let with_sources = |markup: String, sources: Vec<Sources>| {
            markup + &String::from_iter(sources.iter().filter_map(|it| it.element(store)))
        };
        match name.split_once('/') {
            Some(("student", key)) => (students.iter().position(|row| row.student.key == key))
                .map(|at| {
                    Ok(with_sources(
                        self.student(at)?,
                        Sources::of_student(&students[at], store),
                    ))
                })
                .transpose(),
            Some(("mistake", id)) => (groups.iter().find(|it| it.id == id))
                .map(|it| {
                    let example = Sources::of_part(&students[it.students[0]].parts[it.part]);
                    Ok(with_sources(self.mistake(it)?, Vec::from_iter(example)))
                })
                .transpose(),
            Some(_) => Ok(None),
            None => {
                let mut page = Vec::new();
                self.write_marks(&mut page, &value(ClassView::of(&self.0)))?;
                Ok(Some(String::from_utf8(page)?))
            }
        }
    }

    fn write_class(&self, out: &mut dyn Write, version: Option<u64>) -> Result<()> {
        let is_served = version.is_some();
        let script = assets::script(is_served);
        let class = value(ClassView::of(&self.0));
        let whole = context! {
            class => class.clone(),
            is_served,
            version,
            similar => similar::section(self.0.results.comparisons()),
            policy => policy(STYLE, Some(&script)) + if is_served { "; connect-src 'self'" } else { "" },
            style => Value::from_safe_string(STYLE.into()),
            script => Value::from_safe_string(script),
        };
        out.write_all(render("head.html", whole.clone())?.as_bytes())?;
        self.write_marks(out, &class)?;
        Ok(out.write_all(render("method.html", whole)?.as_bytes())?)
    }

    fn write_marks(&self, out: &mut dyn Write, class: &Value) -> Result<()> {
        out.write_all(render("overview.html", context! { class => class.clone() })?.as_bytes())?;
        parallel::write_each(out, &self.0.results.students, |place, row| {
            render("row.html", value(Row::of(row, place, &self.0)))
        })
    }

    fn student(&self, place: usize) -> Result<String> {
        render("student.html", value(StudentView::of(&self.0, place)))
    }

    fn mistake(&self, mistake: &'a Mistake) -> Result<String> {
        render("mistake.html", value(MistakeView::of(&self.0, mistake)))
    }
}
