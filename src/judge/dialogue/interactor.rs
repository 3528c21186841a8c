//! A dialogue between a program and an interactor that is a program too.
//!
//! The two talk over direct pipes. The grader holds their ends as well, so neither side sees a
//! broken pipe, and the interactor sees no end of file until the grader lets it. The verdict then
//! never depends on which process the kernel happened to reap first.

use std::cell::Cell;
use std::io::{PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::thread::Scope;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::conversation::{Exchange, Partner, converse, stop_for_overflow};
use super::transcript::{FROM_PROGRAM, TO_PROGRAM, Transcript};
use crate::judge::attempt::{Attempt, Conclusion, Played};
use crate::problem::Case;
use crate::problem::external::Interactor;
use crate::run::{self, Activity, DeadlockDetector, Ending, Job, Outcome, Running};
use crate::verdict::Ruling;

const LOOK_EVERY: Duration = Duration::from_millis(50);
const SETTLE_STEP: Duration = Duration::from_millis(5);
/// How long an interactor gets to finish with what a failed program wrote, and how much of that
/// it may spend asleep.
const SETTLE_TIME: Duration = Duration::from_secs(2);
const SETTLE_SLEEP: Duration = Duration::from_millis(300);
/// This much unread output means that the program was writing faster than it was heard.
const FLOOD: u64 = 1 << 15;

/// The output is the interactor's log, if the attempt is to make an answer.
pub fn play(
    attempt: &Attempt,
    job: &Job,
    interactor: &Interactor,
    case: &Case,
    transcript: &Transcript,
) -> Result<Played> {
    let its_run = interactor
        .program
        .prepare(attempt.host, case, &attempt.program.companions)?;
    let mut its_job = interactor.program.job(&its_run, case);
    // It must outlast the program, however slow that is.
    its_job.limits.wall += job.limits.wall * 2;
    // Some problems have the program read to the end of its input.
    its_job.may_hang_up = true;
    let log = Cell::default();
    let rule = |outcome: &Outcome| {
        if attempt.makes_answer {
            log.set(interactor.log(&its_job)?);
            return interactor.program.ruling(&its_job, outcome, case);
        }
        interactor.ruling(attempt.host, &its_job, outcome, case)
    };
    std::thread::scope(|scope| {
        let mut to_program = Channel::new(scope, transcript, TO_PROGRAM)?;
        let from_program = Channel::new(scope, transcript, FROM_PROGRAM)?;
        let interactor = attempt.runner.start(
            &its_job,
            from_program.exit.as_fd(),
            to_program.entrance()?.as_fd(),
        )?;
        to_program.close();
        let mut program = attempt.runner.start(
            job,
            to_program.exit.as_fd(),
            from_program.entrance()?.as_fd(),
        )?;
        let mut dialogue = Dialogue {
            job,
            rule: &rule,
            interactor,
            interactor_ended: false,
            detector: DeadlockDetector::default(),
            to_program,
            from_program,
        };
        let (outcome, conclusion) = converse(&mut program, &mut dialogue, attempt.unwanted)?;
        Ok(Played {
            outcome,
            conclusion,
            position: None,
            output: log.take(),
        })
    })
}

struct Dialogue<'a> {
    job: &'a Job<'a>,
    /// Reads the ruling from the interactor's finished run.
    rule: &'a dyn Fn(&Outcome) -> Result<Ruling>,
    interactor: Running<'a>,
    interactor_ended: bool,
    detector: DeadlockDetector,
    to_program: Channel,
    from_program: Channel,
}

impl Partner for Dialogue<'_> {
    fn exchange(&mut self, program: &Running) -> Result<Exchange> {
        if program.is_known_to_have_ended() {
            return Ok(Exchange::Over);
        }
        let [interactor_ended, program_ended] =
            run::readable_within([self.interactor.as_fd(), program.as_fd()], LOOK_EVERY)?;
        self.interactor_ended = interactor_ended;
        if interactor_ended || program_ended {
            return Ok(Exchange::Over);
        }
        let activity = self.interactor.probe()?;
        self.interactor_ended = activity.is_none();
        let waits = self.detector.is_stuck_reading(activity);
        Ok(if self.interactor_ended {
            Exchange::Over
        } else {
            Exchange::Quiet { waits }
        })
    }

    fn conclude(&mut self, program: &mut Running) -> Result<(Outcome, Conclusion)> {
        match self.interactor_ended {
            true => self.after_interactor(program),
            false => self.after_program(program),
        }
    }
}

impl Dialogue<'_> {
    /// The interactor has ended without seeing the program's end of file.
    fn after_interactor(&mut self, program: &mut Running) -> Result<(Outcome, Conclusion)> {
        let ruling = (self.rule)(&self.interactor.wait()?)?;
        if ruling.verdict.is_failure() {
            program.kill();
            return Ok((program.wait()?, Conclusion::Foul(ruling)));
        }
        let most = self.job.limits.output.0;
        let outcome = match self
            .from_program
            .discard_until_end_of(program, most, Duration::MAX)?
            > most
        {
            true => stop_for_overflow(program)?,
            false => program.wait()?,
        };
        Ok((outcome, Conclusion::IfClean(Some(ruling))))
    }

    fn after_program(&mut self, program: &mut Running) -> Result<(Outcome, Conclusion)> {
        let outcome = program.wait()?;
        let ending = outcome.ending(&self.job.limits);
        if ending != Ending::Exit(0) {
            let flooded = rustix::io::ioctl_fionread(&self.from_program.exit)? >= FLOOD;
            if flooded && ending == Ending::WallLimit {
                return Ok((outcome, Conclusion::IfClean(None)));
            }
            // It may be about to reject what the program wrote, which comes before a crash.
            match self.settle()? {
                None => return self.after_interactor(program),
                Some(Activity::Running | Activity::Sleeping { .. }) if flooded => {
                    return Ok((outcome, Conclusion::IfClean(None)));
                }
                Some(_) => {}
            }
        }
        self.from_program.close();
        self.to_program
            .discard_until_end_of(&self.interactor, u64::MAX, Duration::MAX)?;
        let its_outcome = self.interactor.wait()?;
        let ruling = (self.rule)(&its_outcome)?;
        if ending == Ending::WallLimit && its_outcome.cpu * 2 > outcome.wall {
            bail!(
                "the interactor used most of the program's wall time; make it faster, or raise the time limit"
            );
        }
        Ok((outcome, Conclusion::IfClean(Some(ruling))))
    }

    /// Waits until the interactor ends (`None`), waits for more input, or has had its time.
    fn settle(&mut self) -> Result<Option<Activity>> {
        let (started, mut asleep, mut detector) =
            (Instant::now(), Duration::ZERO, DeadlockDetector::default());
        loop {
            self.to_program
                .discard_until_end_of(&self.interactor, u64::MAX, SETTLE_STEP)?;
            let activity = self.interactor.probe()?;
            if matches!(activity, Some(Activity::Sleeping { .. })) {
                asleep += SETTLE_STEP;
            }
            if activity.is_none()
                || detector.is_stuck_reading(activity)
                || asleep > SETTLE_SLEEP
                || started.elapsed() > SETTLE_TIME
            {
                return Ok(activity);
            }
        }
    }
}

/// One direction of the dialogue.
struct Channel {
    entrance: Option<PipeWriter>,
    exit: PipeReader,
}

impl Channel {
    /// One pipe, or for a transcript two with a thread between them.
    fn new<'scope>(
        scope: &'scope Scope<'scope, '_>,
        transcript: &'scope Transcript,
        side: u8,
    ) -> Result<Self> {
        let (mut exit, entrance) = run::pipe()?;
        if transcript.is_kept() {
            let (tapped, mut onward) = run::pipe()?;
            let mut source = std::mem::replace(&mut exit, tapped);
            scope.spawn(move || {
                let mut chunk = vec![0; 1 << 16];
                while let Ok(length @ 1..) = source.read(&mut chunk) {
                    transcript.note(side, &chunk[..length]);
                    if onward.write_all(&chunk[..length]).is_err() {
                        break;
                    }
                }
            });
        }
        Ok(Self {
            entrance: Some(entrance),
            exit,
        })
    }

    fn entrance(&self) -> Result<&PipeWriter> {
        self.entrance
            .as_ref()
            .ok_or_else(|| anyhow::anyhow!("the channel is closed"))
    }

    /// Lets the reader see the end of file, once the writer has gone.
    fn close(&mut self) {
        self.entrance = None;
    }

    /// Reads in place of a side that has ended, so that `writer` never blocks. Returns the number
    /// of bytes when that ends, has written more than `most`, or `time` is up.
    fn discard_until_end_of(&mut self, writer: &Running, most: u64, time: Duration) -> Result<u64> {
        let (started, mut size, mut chunk) = (Instant::now(), 0, [0; 1 << 14]);
        let pause = time.min(LOOK_EVERY);
        while !writer.is_known_to_have_ended() && size <= most && started.elapsed() < time {
            match run::readable_within([writer.as_fd(), self.exit.as_fd()], pause)? {
                [true, _] => break,
                [_, true] => match self.exit.read(&mut chunk)? {
                    // It has hung up, so there is only its end to wait for.
                    0 if run::readable_within([writer.as_fd()], pause)? == [true] => break,
                    length => size += length as u64,
                },
                _ => {}
            }
        }
        Ok(size)
    }
}
