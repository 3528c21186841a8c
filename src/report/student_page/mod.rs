//! A student's feedback as one HTML file: the causes, the failed cases, and the source with the
//! findings on its lines. It has no script and loads nothing.

mod view;

use std::sync::LazyLock;

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};

use super::feedback::Level;
use super::findings::{self, Reader};
use super::parts::in_reading_order;
use super::{breakdown, listing, templates};
use crate::assignment::Scheme;
use crate::class::{ClassResults, PartResult, StudentResult};
use crate::finding::Finding;
use crate::submission::Contents;
use crate::verdict::Verdict;
use view::Section;

const MARKER: &str = "<!-- parts ";

static STYLE: LazyLock<String> =
    LazyLock::new(|| [include_str!("page.css"), listing::STYLE].concat());
static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let templates = [
        ("page.html", include_str!("page.html")),
        ("parts.html", include_str!("parts.html")),
        ("section.html", include_str!("section.html")),
    ];
    templates::environment(&templates).expect("valid templates")
});

/// `files_of` gives the hand-in of one part. `earlier` is the student's last page, or empty.
pub fn page(
    results: &ClassResults,
    row: &StudentResult,
    level: Level,
    earlier: &str,
    files_of: impl Fn(&PartResult) -> Contents,
) -> Result<String> {
    let scheme = &results.scheme;
    let has_breakdown = breakdown::is_needed(scheme, row) || !row.has_hand_in();
    let lines = breakdown::lines(scheme, row)
        .into_iter()
        .filter(|_| has_breakdown);
    let lines = Vec::from_iter(lines.map(|line| [line.name, line.marks, line.note]));
    let mut shown = in_reading_order(row, Reader::Student);
    shown.retain(|_| level != Level::Score || !has_breakdown);
    let linked = Vec::from_iter(shown.iter().map(|part| &part.name));
    let mut notes = findings::about_hand_in(&row.findings, Reader::Student);
    notes.retain(|_| level != Level::Score);
    let parts = parts(scheme, &shown, level, earlier, files_of)?;
    let policy = templates::policy(&STYLE, None);
    let values = context! {
        title => results.title.as_str(),
        name => row.student.name.as_str(),
        policy,
        style => Value::from_safe_string(STYLE.clone()),
        mark => has_breakdown.then(|| breakdown::total(scheme, row)),
        lines => Value::from(Serde(lines)),
        comment => Value::from(Serde(row.comment())),
        linked => Value::from(Serde(linked)),
        notes => Value::from(Serde(notes)),
    };
    Ok(TEMPLATES.get_template("page.html")?.render(values)? + &parts)
}

fn notes(findings: &[Finding], level: Level) -> Vec<String> {
    let sentences = findings
        .iter()
        .map(|found| findings::sentence(found, Reader::Student));
    Vec::from_iter(sentences.filter(|it| !it.is_empty() && level != Level::Score))
}

/// The end of the page, after a comment with a digest of it and of all that it is made from.
/// Highlighting is slow, and a new decision changes only the top, so that of `earlier` is reused.
fn parts(
    scheme: &Scheme,
    parts: &[&PartResult],
    level: Level,
    earlier: &str,
    files_of: impl Fn(&PartResult) -> Contents,
) -> Result<String> {
    // Only what the student may read, as the digest is theirs to see.
    let sources = parts.iter().map(|part| {
        let judgement = &part.judgement;
        let allowed = level.allows_of(judgement);
        (
            &part.name,
            part.inputs.as_ref().map(|inputs| &inputs.hand_in),
            judgement.verdict,
            judgement.score,
            allowed.map(|allowed| (allowed, breakdown::of_tests(scheme, part))),
        )
    });
    let sources = serde_json::to_vec(&(env!("CARGO_PKG_VERSION"), Vec::from_iter(sources)))?;
    let marker = |markup: &str| {
        let digest = blake3::Hasher::new()
            .update(&sources)
            .update(markup.as_bytes())
            .finalize();
        format!("{MARKER}{digest} -->")
    };
    if let Some(end) = earlier.find(MARKER).map(|at| &earlier[at..])
        && let Some((comment, markup)) = end.split_once('\n')
        && comment == marker(markup)
    {
        return Ok(end.to_owned());
    }
    let sections = parts.iter().map(|part| {
        let (name, judgement) = (&part.name, &part.judgement);
        Ok(match judgement.verdict {
            Verdict::Missing => (name, String::new(), notes(&judgement.findings, level)),
            _ => (
                name,
                section(scheme, part, &files_of(part), level)?,
                Vec::new(),
            ),
        })
    });
    let parts = Value::from(Serde(sections.collect::<Result<Vec<_>>>()?));
    let markup = TEMPLATES
        .get_template("parts.html")?
        .render(context! { parts })?;
    Ok(format!("{}\n{markup}", marker(&markup)))
}

/// The markup for one program. Its part's name keeps its links apart from those of other sections.
fn section(scheme: &Scheme, part: &PartResult, files: &Contents, level: Level) -> Result<String> {
    let allowed = level.allows_of(&part.judgement);
    let section = Section::of(&part.name, &part.judgement, allowed.as_deref(), files);
    let tests = breakdown::of_tests(scheme, part);
    Ok(TEMPLATES
        .get_template("section.html")?
        .render(context! { tests, ..Value::from(Serde(section)) })?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::made_up;

    #[test]
    fn the_sources_are_read_again_only_if_the_judgement_or_the_page_changed() {
        let (class, reads) = (made_up::class(), std::cell::Cell::new(0));
        let page = |row: usize, earlier: &str| {
            let files_of = |_: &PartResult| {
                reads.set(reads.get() + 1);
                Contents::new()
            };
            page(
                &class,
                &class.students[row],
                Level::Public,
                earlier,
                files_of,
            )
            .unwrap()
        };
        let first = page(1, "");
        assert_eq!((page(1, &first), reads.get()), (first.clone(), 1));
        assert_eq!(
            (page(1, &first[..first.len() - 9]), reads.get()),
            (first.clone(), 2)
        );
        assert_eq!(page(0, &first), page(0, ""));
    }

    #[test]
    fn no_text_of_a_student_or_problem_becomes_markup() {
        const HOSTILE: &str = "\"'></style><x-evil>\u{202e}";
        let files = Contents::from([(format!("{HOSTILE}a.c"), HOSTILE.into())]);
        let mut row = made_up::student(HOSTILE, 1, Some(made_up::with_every_text(HOSTILE)));
        let mut class = made_up::class();
        (class.title, row.parts[0].name) = (HOSTILE.into(), HOSTILE.into());
        let page = page(&class, &row, Level::Full, "", |_| files.clone()).unwrap();
        assert!(page.contains("&lt;x-evil&gt;") && page.contains("class=\"noted\""));
        assert!(!page.contains("<x-evil") && !page.contains("\"'>") && !page.contains('\u{202e}'));
    }
}
