//! Results to stdout and remarks to stderr. Colour is dropped off a terminal and under NO_COLOR.

use std::io::{self, ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use serde::Serialize;

use crate::text;

/// `report` may hold colour codes, so other people's text in it must already be escaped.
pub fn print(report: &str) -> Result<()> {
    finish(anstream::stdout().write_all(report.as_bytes()))
}

pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    finish(io::stdout().write_all(bytes))
}

/// For output that is too large to hold in memory.
pub fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout());
    finish(write(&mut out).and_then(|()| out.flush()))
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print_bytes((serde_json::to_string_pretty(value)? + "\n").as_bytes())
}

/// A reader that has seen enough, such as `head`, is no fault.
fn finish(written: io::Result<()>) -> Result<()> {
    match written.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to stdout"),
    }
}

pub fn note(message: &str) {
    remark("note", Style::new(), message);
}

pub fn warn(message: &str) {
    remark("warning", AnsiColor::Yellow.on_default(), message);
}

pub fn error(message: &str) {
    remark("error", AnsiColor::Red.on_default(), message);
}

fn remark(kind: &str, style: Style, message: &str) {
    let style = style.bold();
    // With stderr gone there is nobody left to tell.
    let _ = writeln!(
        anstream::stderr(),
        "{style}{kind}:{style:#} {}",
        text::printable(message)
    );
}
