//! A student's feedback as one HTML file: the causes, the failed cases, and the source with the
//! findings on its lines. It has no script and loads nothing.

mod sources;
mod view;

use std::sync::LazyLock;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};
use sha2::{Digest, Sha256};

use super::feedback::Level;
use super::findings::{self, Reader};
use super::{breakdown, html, listing};
use crate::class::{ClassResults, PartResult, StudentResult};
use crate::finding::Finding;
use crate::judge::Judgement;
use crate::submission::Contents;
use crate::verdict::Verdict;
use view::Section;

static STYLE: LazyLock<String> =
    LazyLock::new(|| [include_str!("page.css"), listing::STYLE].concat());
static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let templates = [
        ("page.html", include_str!("page.html")),
        ("section.html", include_str!("section.html")),
    ];
    html::environment(&templates).expect("valid templates")
});

/// `files_of` gives the hand-in of one part.
pub fn page(
    results: &ClassResults,
    row: &StudentResult,
    level: Level,
    files_of: impl Fn(&PartResult) -> Contents,
) -> Result<String> {
    let scheme = &results.scheme;
    let has_breakdown = breakdown::is_needed(scheme, row) || !row.has_hand_in();
    let lines = breakdown::lines(scheme, row)
        .into_iter()
        .filter(|_| has_breakdown);
    let lines = Vec::from_iter(lines.map(|line| [line.name, line.marks, line.note]));
    let notes = |findings: &[Finding]| {
        let sentences = findings
            .iter()
            .map(|found| findings::sentence(found, Reader::Student));
        Vec::from_iter(sentences.filter(|it| !it.is_empty() && level != Level::Score))
    };
    let mut parts = Vec::new();
    for part in row
        .parts
        .iter()
        .filter(|_| level != Level::Score || !has_breakdown)
    {
        parts.push(match part.judgement.verdict {
            Verdict::Missing => (&part.name, String::new(), notes(&part.judgement.findings)),
            _ => (
                &part.name,
                section(&part.name, &part.judgement, &files_of(part), level)?,
                Vec::new(),
            ),
        });
    }
    let policy = format!(
        "default-src 'none'; style-src 'sha256-{}'; base-uri 'none'; form-action 'none'",
        BASE64_STANDARD.encode(Sha256::digest(&*STYLE))
    );
    let values = context! {
        title => results.title.as_str(),
        name => row.student.name.as_str(),
        policy,
        style => Value::from_safe_string(STYLE.clone()),
        mark => has_breakdown.then(|| breakdown::total(scheme, row)),
        lines => Value::from(Serde(lines)),
        comment => Value::from(Serde(row.comment())),
        notes => Value::from(Serde(notes(&row.findings))),
        parts => Value::from(Serde(parts)),
    };
    Ok(TEMPLATES.get_template("page.html")?.render(values)?)
}

/// The markup for one program. `id` keeps its links apart from those of the page's other sections.
fn section(id: &str, judgement: &Judgement, files: &Contents, level: Level) -> Result<String> {
    let allowed = level.allows_of(judgement);
    let section = Section::of(id, judgement, allowed.as_deref(), files);
    Ok(TEMPLATES
        .get_template("section.html")?
        .render(Value::from(Serde(section)))?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::examples;

    #[test]
    fn no_text_of_a_student_or_problem_becomes_markup() {
        const HOSTILE: &str = "\"'></style><x-evil>\u{202e}";
        let files = Contents::from([(format!("{HOSTILE}a.c"), HOSTILE.into())]);
        let mut row = examples::student(HOSTILE, 1, Some(examples::with_every_text(HOSTILE)));
        let mut class = examples::class();
        (class.title, row.parts[0].name) = (HOSTILE.into(), HOSTILE.into());
        let page = page(&class, &row, Level::Full, |_| files.clone()).unwrap();
        assert!(page.contains("&lt;x-evil&gt;") && page.contains("class=\"noted\""));
        assert!(!page.contains("<x-evil") && !page.contains("\"'>") && !page.contains('\u{202e}'));
    }
}
