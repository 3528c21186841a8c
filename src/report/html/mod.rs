//! `index.html`: a class's report as one file that needs no network.
//!
//! The templates escape every value. Should that ever fail, the content-security policy still
//! lets only our own script and style run.

mod class_view;
mod student_view;

use std::io::Write;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior, Value, context};
use sha2::{Digest, Sha256};

use crate::class::ClassResults;
use crate::text;
use class_view::{ClassView, Row};
use student_view::StudentView;

const STYLE: &str = include_str!("report.css");
const SCRIPT: &str = include_str!("report.js");
/// The `.html` of a name is what turns escaping on.
const TEMPLATES: [(&str, &str); 4] = [
    ("overview.html", include_str!("overview.html")),
    ("row.html", include_str!("row.html")),
    ("method.html", include_str!("method.html")),
    ("student.html", include_str!("student.html")),
];

/// Students are rendered one at a time, so that memory does not grow with the class.
pub fn write(out: &mut dyn Write, results: &ClassResults) -> Result<()> {
    let templates = templates()?;
    let mut render = |name: &str, values: Value| -> Result<()> {
        let template = templates.get_template(name)?;
        Ok(out.write_all(template.render(values)?.as_bytes())?)
    };
    let class = ClassView::of(results);
    let whole = context! {
        class => Value::from(Serde(&class)),
        policy => policy(),
        style => Value::from_safe_string(STYLE.into()),
        script => Value::from_safe_string(SCRIPT.into()),
    };
    render("overview.html", whole.clone())?;
    for (place, student) in results.students.iter().enumerate() {
        let row = Row::of(student, place, class.groups);
        render("row.html", Serde(row).into())?;
    }
    render("method.html", whole)?;
    for student in &results.students {
        render(
            "student.html",
            Serde(StudentView::of(student, results)).into(),
        )?;
    }
    Ok(out.write_all(b"</body>\n</html>\n")?)
}

fn templates() -> Result<Environment<'static>> {
    let mut templates = Environment::new();
    let mut syntax = SyntaxConfig::builder();
    templates.set_syntax(syntax.trim_blocks(true).lstrip_blocks(true).build()?);
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    // Escaping leaves the characters that reorder or hide the text around them.
    templates.add_filter("text", |raw: &str| text::printable(raw));
    for (name, source) in TEMPLATES {
        templates.add_template(name, source)?;
    }
    Ok(templates)
}

fn policy() -> String {
    let [style, script] = [STYLE, SCRIPT].map(|code| BASE64_STANDARD.encode(Sha256::digest(code)));
    format!(
        "default-src 'none'; style-src 'sha256-{style}'; script-src 'sha256-{script}'; \
         base-uri 'none'; form-action 'none'"
    )
}

/// `word` as one word of a shell's command line.
fn shell_word(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-./".contains(c);
    match word.chars().all(is_plain) && !word.is_empty() {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// The command that judges the hand-in at `path` as the class was judged.
fn reproduction(results: &ClassResults, path: &str) -> String {
    format!(
        "grader judge {} {} --seed {} --time-limit {} --memory-limit {}",
        shell_word(&results.problem),
        shell_word(path),
        results.seed,
        results.limits.time_seconds,
        results.limits.memory_mb
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::examples;

    fn page(class: &ClassResults) -> String {
        let mut page = Vec::new();
        write(&mut page, class).unwrap();
        String::from_utf8(page).unwrap()
    }

    #[test]
    fn no_text_of_a_student_or_problem_becomes_markup() {
        const HOSTILE: &str = "\"'></script><x-evil>\u{202e}";
        let mut class = examples::class();
        let judged = examples::with_every_text(HOSTILE);
        class.groups = judged.groups.iter().map(|g| g.name.clone()).collect();
        let mut student = examples::student(HOSTILE, 9, Some(judged));
        (student.id, student.key) = (HOSTILE.into(), HOSTILE.into());
        (student.needs_look, student.unmatched) = (vec![HOSTILE.into()], true);
        class.students.push(student);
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

    #[test]
    fn a_path_in_a_command_stays_one_word() {
        assert_eq!(shell_word("class/a.c"), "class/a.c");
        assert_eq!(shell_word("it's $(x)"), r"'it'\''s $(x)'");
    }
}
