//! What the teacher's pages and the students' share: the template engine, and the policy.
//!
//! The templates escape every value. Should that ever fail, the content-security policy still
//! lets only our own script and style run.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior};
use sha2::{Digest, Sha256};

use crate::text;

/// The `.html` of a name is what turns escaping on.
pub fn environment(sources: &[(&'static str, &'static str)]) -> Result<Environment<'static>> {
    let mut templates = Environment::new();
    let mut syntax = SyntaxConfig::builder();
    templates.set_syntax(syntax.trim_blocks(true).lstrip_blocks(true).build()?);
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    // Escaping leaves the characters that reorder or hide the text around them.
    templates.add_filter("text", |raw: &str| text::printable(raw));
    templates.add_template("failure.html", include_str!("failure.html"))?;
    for (name, source) in sources.iter().copied() {
        templates.add_template(name, source)?;
    }
    Ok(templates)
}

pub fn policy(style: &str, script: Option<&str>) -> String {
    let allowed = |code| format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(code)));
    let script = script.map(|script| format!("script-src {}; ", allowed(script)));
    format!(
        "default-src 'none'; style-src {}; {}base-uri 'none'; form-action 'none'",
        allowed(style),
        script.unwrap_or_default()
    )
}
