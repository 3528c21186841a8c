//! `index.html`: a class's report as one file that needs no network.
//!
//! The templates escape every value. Should that ever fail, the content-security policy still
//! lets only our own script and style run.

mod class_view;
mod form;
mod grid;
mod mistake_view;
mod names;
mod pages;
mod part_view;
pub mod similar;
mod sources;
mod student_view;

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior};
use sha2::{Digest, Sha256};

use crate::class::ClassResults;
use crate::class::mistakes::Mistakes;
use crate::text;
pub use form::hand_ins_digest;
pub use pages::Pages;

const STYLE: &str = concat!(
    include_str!("report.css"),
    include_str!("grid.css"),
    include_str!("student.css"),
    include_str!("../listing.css"),
    include_str!("review.css"),
    include_str!("similar.css"),
    include_str!("print.css"),
);
/// The `.html` of a name is what turns escaping on.
const TEMPLATES: [(&str, &str); 11] = [
    ("similar.html", include_str!("similar.html")),
    ("similar_page.html", include_str!("similar_page.html")),
    ("head.html", include_str!("head.html")),
    ("macros.html", include_str!("macros.html")),
    ("overview.html", include_str!("overview.html")),
    ("row.html", include_str!("row.html")),
    ("method.html", include_str!("method.html")),
    ("form.html", include_str!("form.html")),
    ("part.html", include_str!("part.html")),
    ("student.html", include_str!("student.html")),
    ("mistake.html", include_str!("mistake.html")),
];

/// `folder` is the absolute path of the graded folder.
pub fn write(out: &mut dyn Write, results: &ClassResults, folder: &Path) -> Result<()> {
    Pages::new(results, folder, &Mistakes::of(results), None).write_all(out)
}

pub(super) fn environment(
    sources: &[(&'static str, &'static str)],
) -> Result<Environment<'static>> {
    let mut templates = Environment::new();
    let mut syntax = SyntaxConfig::builder();
    templates.set_syntax(syntax.trim_blocks(true).lstrip_blocks(true).build()?);
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    // Escaping leaves the characters that reorder or hide the text around them.
    templates.add_filter("text", |raw: &str| text::printable(raw));
    for (name, source) in sources.iter().copied() {
        templates.add_template(name, source)?;
    }
    Ok(templates)
}

/// One script from modules that are given in the order in which they import each other.
fn joined(modules: &[&str]) -> String {
    let lines = modules
        .iter()
        .flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}

fn policy(script: &str) -> String {
    let [style, script] = [STYLE, script].map(|code| BASE64_STANDARD.encode(Sha256::digest(code)));
    format!(
        "default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'; \
         base-uri 'none'; form-action 'none'"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::finding::StudentFinding;
    use crate::report::examples;

    fn page(class: &ClassResults) -> String {
        let mut page = Vec::new();
        write(&mut page, class, Path::new("/marks/<x-evil>")).unwrap();
        String::from_utf8(page).unwrap()
    }

    #[test]
    fn no_text_of_a_student_or_problem_becomes_markup() {
        const HOSTILE: &str = "\"'></script><x-evil>\u{202e}";
        let mut class = examples::class();
        let judged = examples::with_every_text(HOSTILE);
        class.tests[0].groups = judged.groups.iter().map(|g| g.name.clone()).collect();
        let mut row = examples::student(HOSTILE, 9, Some(judged));
        let (student, source) = (&mut row.student, HOSTILE.into());
        (student.id, student.key, student.unmatched) = (HOSTILE.into(), HOSTILE.into(), true);
        student.findings = vec![StudentFinding::PossibleHandIn { source }.into()];
        class.students.extend([row.clone(), row]);
        (class.title, class.problem) = (HOSTILE.into(), HOSTILE.into());
        let page = page(&class);
        assert!(page.contains("&lt;x-evil&gt;"));
        assert!(!page.contains("<x-evil") && !page.contains("\"'>") && !page.contains('\u{202e}'));
    }

    #[test]
    fn a_game_is_charted_and_an_empty_class_has_a_page() {
        let mut class = examples::class();
        class.students = vec![examples::student(
            "Student Alpha",
            1,
            Some(examples::game()),
        )];
        assert!(page(&class).contains("71 asked, 63 optimal"));
        class.students.clear();
        assert!(page(&class).contains("0 students"));
    }
}
