//! Output that is right once the program's own prompts and labels are taken out.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::sources::Sources;
use crate::finding::{Finding, HabitFinding};
use crate::judge::attempt::Attempt;
use crate::problem::{Case, Rules, TestSet};
use crate::text;

const MOST_PROMPTS: usize = 40;
/// How much of the answers is searched for text that is no prompt.
const ANSWERS_READ: usize = 50;
const ANSWER_BYTES: u64 = 1 << 13;

/// A value's place in C's, Python's and Rust's formats.
static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"%[-+#0-9.]*[hl]*[a-zA-Z]|\{[^{}]*\}").expect("a valid pattern"));

struct Prompt<'a> {
    text: String,
    /// Matches it with the numbers in it, as in "Enter number 2: ".
    pattern: String,
    file: &'a str,
    line: u32,
}

/// `output` is what the program printed on `case`.
pub fn find(
    attempt: &Attempt,
    tests: &TestSet,
    sources: &Sources,
    case: &Case,
    output: &[u8],
) -> Option<Finding> {
    let Rules::Batch(checker) = &attempt.problem.rules else {
        return None;
    };
    let output = text::decode(output);
    let mut prompts = candidates(sources);
    prompts.retain(|prompt| output.contains(&prompt.text));
    if prompts.is_empty() {
        return None;
    }
    let mut answers = Vec::new();
    for case in tests.cases.iter().take(ANSWERS_READ).chain([case]) {
        answers.extend(case.answer.beginning(ANSWER_BYTES).ok()?);
    }
    let answers = text::decode(&answers).to_lowercase();
    prompts.retain(|prompt| !answers.contains(&prompt.text.trim().to_lowercase()));
    prompts.truncate(MOST_PROMPTS);
    let first = prompts.first()?;
    let mut patterns: Vec<&str> = prompts
        .iter()
        .map(|prompt| prompt.pattern.as_str())
        .collect();
    patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.len()));
    let any = patterns.join("|");
    // A label may also repeat the input, as in "The sum of 2 and 3 is 5", or end with a full stop.
    let forms = [
        any.clone(),
        format!(r"(?m){any}|[.!] *$"),
        format!(r"(?m)^.*(?:{any})|[.!] *$"),
    ];
    let mut bare_outputs = BTreeSet::new();
    for form in forms {
        let form = Regex::new(&form).ok()?;
        // A label between two values must not join them, and an exact comparison allows no extra space.
        bare_outputs.extend([" ", ""].map(|gap| form.replace_all(&output, gap).into_owned()));
    }
    let is_right = bare_outputs.into_iter().any(|bare| {
        let companions = &attempt.program.companions;
        let ruling = checker.check(attempt.host, case, companions, &mut Cursor::new(bare));
        ruling.is_ok_and(|ruling| ruling.verdict.is_right())
    });
    let text = text::visible(first.text.trim().as_bytes(), 60);
    is_right.then(|| Finding::on_line(HabitFinding::Prompts { text }, first.file, first.line))
}

/// The pieces of the source's strings that read like a prompt or a label, in order.
fn candidates<'a>(sources: &Sources<'a>) -> Vec<Prompt<'a>> {
    let mut prompts: Vec<Prompt> = Vec::new();
    for (file, syntax) in sources.all() {
        for (at, string) in syntax.strings() {
            let is_input = at >= 2 && syntax.reads(at - 2, &["input", "("]);
            let unescaped = string
                .name
                .replace("\\n", "\n")
                .replace("\\t", "\t")
                .replace("\\\"", "\"");
            for piece in PLACEHOLDER.split(&unescaped) {
                let (line, trimmed, escaped) =
                    (string.line, piece.trim(), regex_lite::escape(piece));
                let asks = trimmed.ends_with([':', '?', '>', '=']);
                let has_letters = trimmed.contains(char::is_alphabetic);
                let earlier = prompts
                    .last_mut()
                    .filter(|it| (it.file, it.line) == (file, line));
                match earlier {
                    Some(earlier) if asks && !has_letters => {
                        earlier.pattern += &format!(r"(?:\d+{escaped})?")
                    }
                    _ if trimmed.is_empty() => {}
                    _ if is_input || asks || (has_letters && trimmed.len() > 1) => {
                        prompts.push(Prompt {
                            text: piece.to_owned(),
                            pattern: escaped,
                            file,
                            line,
                        });
                    }
                    _ => {}
                }
            }
        }
    }
    prompts
}
