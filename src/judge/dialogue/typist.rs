//! Giving a batch program its input as a person at a terminal would: a line whenever it waits.

use std::io::{PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::slice::SplitInclusive;
use std::time::Duration;

use anyhow::Result;

use super::conversation::{Exchange, Partner, converse, stop_for_overflow};
use crate::judge::attempt::{Attempt, Conclusion};
use crate::run::{self, Job, Outcome, Running};

/// Fits in a pipe, so that typing never blocks.
pub const LONGEST_INPUT: u64 = 4096;
const LONGEST_OUTPUT: usize = 1 << 20;
const PAUSE: Duration = Duration::from_millis(2);

/// Also returns what the program printed.
pub fn run(attempt: &Attempt, job: &Job, input: &[u8]) -> Result<(Outcome, Vec<u8>)> {
    let ((stdin, keyboard), (screen, stdout)) = (run::pipe()?, run::pipe()?);
    let mut program = attempt.runner.start(job, stdin.as_fd(), stdout.as_fd())?;
    drop(stdout);
    let mut typist = Typist {
        lines: input.split_inclusive(|byte| *byte == b'\n'),
        keyboard: Some(keyboard),
        screen,
        output: Vec::new(),
    };
    let (outcome, _) = converse(&mut program, &mut typist, attempt.unwanted)?;
    Ok((outcome, typist.output))
}

struct Typist<'a> {
    lines: SplitInclusive<'a, u8, fn(&u8) -> bool>,
    keyboard: Option<PipeWriter>,
    screen: PipeReader,
    output: Vec<u8>,
}

impl Partner for Typist<'_> {
    fn exchange(&mut self, _: &Running) -> Result<Exchange> {
        if run::readable_within([self.screen.as_fd()], PAUSE)? == [false] {
            return Ok(Exchange::Quiet { waits: true });
        }
        let mut chunk = [0; 1 << 12];
        let length = self.screen.read(&mut chunk)?;
        self.output.extend(&chunk[..length]);
        let is_over = length == 0 || self.output.len() > LONGEST_OUTPUT;
        Ok(if is_over {
            Exchange::Over
        } else {
            Exchange::Busy
        })
    }

    fn break_deadlock(&mut self) -> Result<bool> {
        match (self.lines.next(), &mut self.keyboard) {
            (Some(line), Some(keyboard)) => keyboard.write_all(line)?,
            _ => self.keyboard = None,
        }
        Ok(true)
    }

    fn conclude(&mut self, program: &mut Running) -> Result<(Outcome, Conclusion)> {
        let outcome = match self.output.len() > LONGEST_OUTPUT {
            true => stop_for_overflow(program)?,
            false => program.wait()?,
        };
        Ok((outcome, Conclusion::IfClean(None)))
    }
}
