//! The style, scripts and templates of the teacher's pages.

use std::sync::LazyLock;

use anyhow::Result;
use minijinja::{Environment, Value};

use crate::report::templates::environment;

pub const STYLE: &str = concat!(
    include_str!("report.css"),
    include_str!("grid.css"),
    include_str!("student.css"),
    include_str!("../listing.css"),
    include_str!("review.css"),
    include_str!("similar.css"),
    include_str!("print.css"),
);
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
const READING: [&str; 4] = [
    include_str!("place.js"),
    include_str!("grid.js"),
    include_str!("pages.js"),
    // The block keeps its names apart from the modules'.
    concat!("{\n", include_str!("similar.js"), "}\n"),
];
const OFFLINE: [&str; 1] = [include_str!("offline.js")];
const SERVED: [&str; 4] = [
    include_str!("asking.js"),
    include_str!("fields.js"),
    include_str!("comments.js"),
    include_str!("review.js"),
];

pub fn render(template: &str, values: impl Into<Value>) -> Result<String> {
    static COMPILED: LazyLock<Environment> =
        LazyLock::new(|| environment(&TEMPLATES).expect("valid templates"));
    Ok(COMPILED.get_template(template)?.render(values.into())?)
}

/// The script of the class's page, from modules in the order in which they import each other.
pub fn script(is_served: bool) -> String {
    let own: &[&str] = if is_served { &SERVED } else { &OFFLINE };
    let modules = READING.iter().chain(own);
    let lines = modules.flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}
