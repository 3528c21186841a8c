//! Reading the ruling of a checker or interactor in testlib's convention.
//!
//! The exit status does not say all: points are printed, and `_pc(n)` exits with `n`, whatever
//! else that status means. A checker may also print the submission's text, which must not pass for
//! its own. So testlib.h is asked for its report file, in which that text is escaped. Only for
//! other checkers are the printed lines read.

use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use memchr::memmem;
use regex_lite::Regex;

use super::score::fraction;
use super::tool::last_words;
use crate::submission::Contents;
use crate::text;
use crate::verdict::Ruling;

const ACCEPTED: i32 = 0;
const POINTS: i32 = 7;
/// Wrong answer, presentation error, extra output and unexpected end of file.
const REJECTED: [i32; 4] = [1, 2, 4, 8];
/// After the report file's path, this makes testlib.h write the report as XML.
pub const XML_FLAG: &str = "-appes";

/// How Python and Java begin to report a crash. They then exit with 1, like a wrong answer.
const CRASHES: [&str; 2] = ["Traceback (most recent call last)", "Exception in thread"];
const UNSUPPORTED_PC: &str = "`_pc` is not supported; use `quitp` with a score from 0 to 1";

/// Whether a program with these files takes the arguments for an XML report.
pub fn can_report(files: &Contents) -> bool {
    let has = |bytes: &[u8], text: &str| memmem::find(bytes, text.as_bytes()).is_some();
    let (headers, sources): (Vec<_>, Vec<_>) = files
        .iter()
        .partition(|(name, _)| name.ends_with("testlib.h"));
    let sources_have = |text| sources.iter().any(|(_, bytes)| has(bytes, text));
    headers.iter().any(|(_, bytes)| has(bytes, XML_FLAG))
        && (sources_have("registerTestlibCmd") || sources_have("registerInteraction"))
        && !files.contains_key("run")
        // testlib.h refuses to report points that were not given through `quitp`.
        && !sources_have("(_points")
}

/// `None` if the file is no report.
pub fn ruling_in_report(report: &[u8]) -> Option<Result<Ruling>> {
    static RESULT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"<result outcome = "([a-z-]+)"([^>]*)>([^<]*)"#).expect("a valid pattern")
    });
    let report = text::decode(report);
    let (_, [outcome, attributes, escaped]) = RESULT.captures(&report)?.extract();
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&amp;", "&"),
    ];
    let message = (entities.iter()).fold(escaped.to_owned(), |text, (entity, plain)| {
        text.replace(entity, plain)
    });
    let (first_word, message) = (
        message.split_whitespace().next(),
        last_words(message.as_bytes()),
    );
    let ruling = || match outcome {
        "accepted" => Ok(Ruling::right(1.0)),
        "wrong-answer" | "presentation-error" | "unexpected-eof" => Ok(Ruling::wrong("")),
        "points" | "relative-scoring" => Ok(Ruling::right(
            fraction(first_word.unwrap_or_default(), 1.0).context("its points")?,
        )),
        // `_pc` has no agreed scale, but 0 is nothing on any.
        "partially-correct" if attributes.contains("\"0\"") => Ok(Ruling::wrong("")),
        "partially-correct" => bail!(UNSUPPORTED_PC),
        _ => bail!("it reported `{outcome}`: {message}"),
    };
    Some(ruling().map(|ruling| Ruling { message, ..ruling }))
}

/// What a checker or interactor printed.
pub struct Printed<'a> {
    pub bytes: &'a [u8],
    /// The checker's or interactor's own files.
    pub files: &'a Contents,
    /// What the submission wrote, where that is known.
    pub submission_output: &'a dyn Fn() -> Option<Vec<u8>>,
}

impl Printed<'_> {
    /// `None` if the program failed: it crashed, or its status is not in the convention.
    pub fn ruling(&self, status: i32) -> Option<Result<Ruling>> {
        let partial = format!("partially correct ({status})");
        let ruling = match status {
            ACCEPTED if self.has(&partial) && !self.surely_says("ok") => Ok(Ruling::wrong("")),
            ACCEPTED => Ok(Ruling::right(1.0)),
            _ if self.surely_says(&partial) => Err(anyhow::anyhow!(UNSUPPORTED_PC)),
            POINTS => self.points().map(Ruling::right),
            _ if REJECTED.contains(&status) && !self.is_crash() => Ok(Ruling::wrong("")),
            _ => return None,
        };
        let message = last_words(self.bytes);
        Some(ruling.map(|ruling| Ruling { message, ..ruling }))
    }

    /// Of several lines the lowest counts, so that one from the submission can gain it nothing.
    fn points(&self) -> Result<f64> {
        let scores = self.lines_after("points ").map(|rest| {
            let rest = text::decode(rest);
            fraction(rest.split_whitespace().next().unwrap_or_default(), 1.0)
        });
        let lowest = scores.reduce(|one, other| match (one, other) {
            (Ok(one), Ok(other)) => Ok(one.min(other)),
            (one, other) => one.or(other),
        });
        lowest
            .context("it exited with 7 but printed no `points`")?
            .context("its points")
    }

    fn is_crash(&self) -> bool {
        if self.lines_after("wrong ").next().is_some() {
            return false;
        }
        CRASHES.iter().any(|start| {
            self.lines_after(start).next().is_some()
                && match self.submission_wrote(start) {
                    Some(is_echo) => !is_echo,
                    // A real stack trace names the interactor's source, which students do not see.
                    None => self.files.keys().any(|name| {
                        self.has(&format!("{name}\", line ")) || self.has(&format!("({name}:"))
                    }),
                }
        })
    }

    /// Whether a line starts with `words`, and they cannot have come from the submission.
    fn surely_says(&self, words: &str) -> bool {
        self.lines_after(words).next().is_some() && self.submission_wrote(words) == Some(false)
    }

    fn submission_wrote(&self, words: &str) -> Option<bool> {
        Some(memmem::find(&(self.submission_output)()?, words.as_bytes()).is_some())
    }

    fn has(&self, words: &str) -> bool {
        memmem::find(self.bytes, words.as_bytes()).is_some()
    }

    /// The rest of each line that starts with `start`.
    fn lines_after(&self, start: &str) -> impl Iterator<Item = &[u8]> {
        let lines = self.bytes.split(|byte| *byte == b'\n');
        lines.filter_map(move |line| line.strip_prefix(start.as_bytes()))
    }
}
