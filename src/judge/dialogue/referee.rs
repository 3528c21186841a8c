//! A dialogue between a program and a referee that runs inside the grader.

use std::io::{ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use anyhow::Result;
use rustix::fs::OFlags;

use super::conversation::{Exchange, Partner, converse, stop_for_overflow};
use super::polling::BusyPoll;
use super::transcript::{FROM_PROGRAM, TO_PROGRAM, Transcript};
use crate::judge::attempt::{Attempt, Conclusion, Played};
use crate::problem::roles::Game;
use crate::run::{self, Ending, Job, Outcome, Running};
use crate::submission::Host;
use crate::verdict::Ruling;

/// How long the program may be silent before the grader looks at what it is doing.
const SILENCE: Duration = Duration::from_millis(25);

pub fn play(
    attempt: &Attempt,
    job: &Job,
    game: Box<dyn Game>,
    transcript: &Transcript,
) -> Result<Played> {
    let ((stdin, to_program), (from_program, stdout)) = (run::pipe()?, run::pipe()?);
    // A program that never reads its replies must not block the grader.
    rustix::fs::fcntl_setfl(&to_program, OFlags::NONBLOCK)?;
    let mut running = attempt.runner.start(job, stdin.as_fd(), stdout.as_fd())?;
    drop(stdout);

    let unsent = game.opening();
    transcript.note(TO_PROGRAM, &unsent);
    let mut dialogue = Dialogue {
        game,
        transcript,
        host: attempt.host,
        poll: BusyPoll::default(),
        limits: job.limits,
        from_program,
        chunk: vec![0; 1 << 16],
        bytes_heard: 0,
        to_program: Some(to_program),
        unsent,
        unfinished: Vec::new(),
        foul: None,
    };
    let (outcome, conclusion) = converse(&mut running, &mut dialogue, attempt.unwanted)?;
    Ok(Played {
        outcome,
        conclusion,
        position: Some(dialogue.game.position()),
        output: Vec::new(),
    })
}

struct Dialogue<'a> {
    game: Box<dyn Game>,
    transcript: &'a Transcript,
    host: &'a Host,
    poll: BusyPoll,
    limits: run::Limits,
    from_program: PipeReader,
    chunk: Vec<u8>,
    bytes_heard: u64,
    to_program: Option<PipeWriter>,
    unsent: Vec<u8>,
    /// The start of a line whose end has not come yet.
    unfinished: Vec<u8>,
    foul: Option<Ruling>,
}

impl Partner for Dialogue<'_> {
    fn exchange(&mut self, _: &Running) -> Result<Exchange> {
        self.send()?;
        let patience = if self.unsent.is_empty() {
            SILENCE
        } else {
            Duration::from_millis(1)
        };
        let source = self.from_program.as_fd();
        let is_ready = self.host.slots.has_spare_cores() && self.poll.finds_readable(source)?;
        if !is_ready && run::readable_within([source], patience)? == [false] {
            return Ok(if self.unsent.is_empty() {
                Exchange::Quiet { waits: true }
            } else {
                Exchange::Busy
            });
        }
        let mut chunk = std::mem::take(&mut self.chunk);
        let length = self.from_program.read(&mut chunk)?;
        self.bytes_heard += length as u64;
        self.foul = self.hear(&chunk[..length]);
        self.chunk = chunk;
        let is_over = length == 0 || self.foul.is_some() || self.bytes_heard > self.limits.output.0;
        Ok(if is_over {
            Exchange::Over
        } else {
            Exchange::Busy
        })
    }

    fn conclude(&mut self, program: &mut Running) -> Result<(Outcome, Conclusion)> {
        if let Some(foul) = self.foul.take() {
            program.kill();
            return Ok((program.wait()?, Conclusion::Foul(foul)));
        }
        if self.bytes_heard > self.limits.output.0 {
            return Ok((stop_for_overflow(program)?, Conclusion::IfClean(None)));
        }
        let outcome = program.wait()?;
        let has_result = outcome.ending(&self.limits) == Ending::Exit(0) || self.game.is_over();
        Ok((
            outcome,
            Conclusion::IfClean(has_result.then(|| self.finish())),
        ))
    }
}

impl Dialogue<'_> {
    fn hear(&mut self, bytes: &[u8]) -> Option<Ruling> {
        for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
            self.transcript.note(FROM_PROGRAM, piece);
            self.unfinished.extend_from_slice(piece);
            if let Some(line) = self.unfinished.strip_suffix(b"\n") {
                let before = self.unsent.len();
                let foul = self.game.hear(line, &mut self.unsent);
                self.transcript.note(TO_PROGRAM, &self.unsent[before..]);
                self.unfinished.clear();
                if foul.is_some() {
                    return foul;
                }
            }
        }
        None
    }

    fn send(&mut self) -> std::io::Result<()> {
        if let Some(pipe) = self.to_program.as_mut().filter(|_| !self.unsent.is_empty()) {
            match pipe.write(&self.unsent) {
                Ok(sent) => drop(self.unsent.drain(..sent)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        // A program that waits for a key or for the end of its input can now finish.
        if self.unsent.is_empty() && self.game.is_over() {
            self.to_program = None;
        }
        Ok(())
    }

    /// The last line need not end in a newline.
    fn finish(&mut self) -> Ruling {
        let foul = if self.unfinished.is_empty() {
            None
        } else {
            self.hear(b"\n")
        };
        foul.unwrap_or_else(|| self.game.finish())
    }
}
