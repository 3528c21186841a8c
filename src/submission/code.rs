//! Rough views of source in the C family, good enough to find a `main` or an include.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

static COMMENT_OR_LITERAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"//[^\n]*|(?s:/\*.*?(?:\*/|\z))|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'"#)
});

pub fn pattern(regex: &str) -> Regex {
    Regex::new(regex).expect("a valid pattern")
}

/// Without comments and literals.
pub fn bare(source: &str) -> String {
    COMMENT_OR_LITERAL.replace_all(source, " ").into_owned()
}

pub fn without_comments(source: &str) -> String {
    let literal = |found: &Captures| {
        if found[0].starts_with('/') {
            " "
        } else {
            &found[0]
        }
        .to_owned()
    };
    COMMENT_OR_LITERAL.replace_all(source, literal).into_owned()
}

/// [`bare`], and with nothing between its outermost braces.
pub fn top_level(source: &str) -> String {
    let mut depth = 0;
    let mut outline = String::new();
    for character in bare(source).chars() {
        depth -= i32::from(character == '}');
        outline.extend((depth == 0).then_some(character));
        depth += i32::from(character == '{');
    }
    outline
}
