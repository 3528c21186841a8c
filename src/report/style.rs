//! The colours that every terminal report shares. Words always say what a colour says.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};

use crate::verdict::Verdict;

pub const GOOD: Style = AnsiColor::Green.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
/// A fault that is not the student's.
pub const FAULT: Style = AnsiColor::Magenta.on_default();
pub const HEADING: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const PLAIN: Style = Style::new();

pub fn of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::Partial => WARNING,
        Verdict::JudgeError => FAULT,
        Verdict::Skipped | Verdict::Missing => DIM,
        _ => BAD,
    }
}

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A report without its colours, for a file.
pub fn unpainted(report: &str) -> String {
    anstream::adapter::strip_str(report).to_string()
}
