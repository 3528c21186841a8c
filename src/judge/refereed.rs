//! A dialogue between a program and a referee that runs inside the grader.

use std::io::{ErrorKind, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use anyhow::Result;
use rustix::fs::OFlags;

use super::attempt::{Attempt, Conclusion, Played};
use super::transcript::{FROM_PROGRAM, TO_PROGRAM, Transcript};
use crate::problem::roles::Game;
use crate::run::{self, DeadlockDetector, Ending, Job};
use crate::verdict::Ruling;

/// How long the program may be silent before the grader looks at what it is doing.
const SILENCE: Duration = Duration::from_millis(25);

pub fn play(
    attempt: &Attempt,
    job: &Job,
    game: Box<dyn Game>,
    transcript: &Transcript,
) -> Result<Played> {
    let ((stdin, to_program), (mut from_program, stdout)) = (run::pipe()?, run::pipe()?);
    // A program that never reads its replies must not block the grader.
    rustix::fs::fcntl_setfl(&to_program, OFlags::NONBLOCK)?;
    let mut running = attempt.runner.start(job, stdin.as_fd(), stdout.as_fd())?;
    drop(stdout);

    let unsent = game.opening();
    transcript.note(TO_PROGRAM, &unsent);
    let mut dialogue = Dialogue {
        game,
        transcript,
        to_program: Some(to_program),
        unsent,
        unfinished: Vec::new(),
    };
    let mut detector = DeadlockDetector::default();
    let (mut chunk, mut size) = (vec![0; 1 << 16], 0);
    let cut_short = loop {
        dialogue.send()?;
        if (attempt.unwanted)() {
            break Some(Conclusion::IfClean(None));
        }
        let patience = if dialogue.unsent.is_empty() {
            SILENCE
        } else {
            Duration::from_millis(1)
        };
        if run::readable_within([from_program.as_fd()], patience)? == [false] {
            // The second probe follows a silence, so no line can be on its way.
            if dialogue.unsent.is_empty() && detector.is_stuck_reading(running.probe()?) {
                break Some(Conclusion::Deadlock);
            }
            continue;
        }
        detector = DeadlockDetector::default();
        let length = from_program.read(&mut chunk)?;
        size += length as u64;
        if length == 0 {
            break None;
        }
        if let Some(foul) = dialogue.hear(&chunk[..length]) {
            break Some(Conclusion::Foul(foul));
        }
        if size > job.limits.output.0 {
            break Some(Conclusion::IfClean(None));
        }
    };

    if cut_short.is_some() {
        running.kill();
    }
    let mut outcome = running.wait()?;
    if size > job.limits.output.0 {
        outcome.overflowed();
    }
    let clean = outcome.ending(&job.limits) == Ending::Exit(0);
    let conclusion =
        cut_short.unwrap_or_else(|| Conclusion::IfClean(clean.then(|| dialogue.finish())));
    Ok(Played {
        outcome,
        conclusion,
        position: Some(dialogue.game.position()),
    })
}

struct Dialogue<'a> {
    game: Box<dyn Game>,
    transcript: &'a Transcript,
    to_program: Option<PipeWriter>,
    unsent: Vec<u8>,
    /// The start of a line whose end has not come yet.
    unfinished: Vec<u8>,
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
