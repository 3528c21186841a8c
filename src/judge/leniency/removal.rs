//! Finding known prompts again in an output or an answer.

use std::collections::BTreeSet;

use regex_lite::Regex;

/// Where `output` and then `prompt` end, if `text` starts with them but for its spacing.
pub fn locate(text: &str, output: &str, prompt: &str) -> Option<(usize, usize)> {
    if text
        .strip_prefix(output)
        .is_some_and(|rest| rest.starts_with(prompt))
    {
        return Some((output.len(), output.len() + prompt.len()));
    }
    let after = |from: usize, words: &str| {
        let strip = |rest: &'_ str, word: &str| Some(rest.trim_start().strip_prefix(word)?.len());
        let left = words
            .split_whitespace()
            .try_fold(text.len() - from, |left, word| {
                strip(&text[text.len() - left..], word)
            });
        Some(text.len() - left?)
    };
    let blanks = |from: usize| text[from..].len() - text[from..].trim_start().len();
    let end_of_output = after(0, output)?;
    if prompt.trim().is_empty() {
        return Some((end_of_output, end_of_output));
    }
    let end_of_prompt = after(end_of_output, prompt)?;
    Some((
        end_of_output + blanks(end_of_output),
        end_of_prompt + blanks(end_of_prompt),
    ))
}

pub fn replaced(patterns: &BTreeSet<String>, text: String, mark: &str) -> String {
    let mut patterns = Vec::from_iter(patterns.iter().map(String::as_str));
    patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.len()));
    match Regex::new(&patterns.join("|")) {
        Ok(any) if !patterns.is_empty() => any.replace_all(&text, mark).into_owned(),
        _ => text,
    }
}

/// Joins the `parts` of an output that lay between prompts, without the empty lines at the joins.
pub fn joined_closely<'a>(parts: impl Iterator<Item = &'a str>) -> String {
    let mut joined = String::new();
    for (at, mut part) in parts.enumerate() {
        if at > 0 {
            let end = joined.trim_end().len();
            let line_end = joined[end..].find('\n').map(|at| end + at + 1);
            joined.truncate(if end == 0 {
                0
            } else {
                line_end.unwrap_or(joined.len())
            });
            if joined.is_empty() || joined.ends_with('\n') {
                let blanks = &part[..part.len() - part.trim_start().len()];
                part = &part[blanks.rfind('\n').map_or(0, |at| at + 1)..];
            }
        }
        joined += part;
    }
    joined
}

/// Matches `prompt` with other numbers in it. One at its very start could be the end of a value,
/// and so must be the same.
pub fn pattern(prompt: &str) -> String {
    let runs = prompt
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let run = |(index, run): (usize, &[u8])| match index > 0 && run[0].is_ascii_digit() {
        true => r"\d+".to_owned(),
        false => regex_lite::escape(&String::from_utf8_lossy(run)),
    };
    runs.enumerate().map(run).collect()
}
