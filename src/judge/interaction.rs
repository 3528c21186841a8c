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

use anyhow::{Result, bail, ensure};

use super::attempt::{Attempt, Conclusion, Played};
use super::transcript::{FROM_PROGRAM, TO_PROGRAM, Transcript};
use crate::problem::external::Interactor;
use crate::problem::{Case, Reference, Rules};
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

/// Also returns the interactor's log, if the attempt is to make an answer.
pub fn play(
    attempt: &Attempt,
    job: &Job,
    interactor: &Interactor,
    case: &Case,
    transcript: &Transcript,
) -> Result<(Played, Vec<u8>)> {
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
        let program = attempt.runner.start(
            job,
            to_program.exit.as_fd(),
            from_program.entrance()?.as_fd(),
        )?;
        let dialogue = Dialogue {
            job,
            program,
            interactor,
            to_program,
            from_program,
        };
        let (outcome, conclusion) = dialogue.run(attempt.unwanted, &rule)?;
        Ok((
            Played {
                outcome,
                conclusion,
                position: None,
            },
            log.take(),
        ))
    })
}

/// A checker that follows an interactor compares logs, so a case without an answer gets the log of
/// the reference's game.
pub fn with_answer(attempt: &Attempt, case: &Case) -> Result<Option<Case>> {
    let problem = attempt.problem;
    let Rules::Interactor(Interactor {
        checker: Some(_), ..
    }) = &problem.rules
    else {
        return Ok(None);
    };
    let Some(Reference::Program(reference)) = problem.programs.reference(attempt.host) else {
        return Ok(None);
    };
    if attempt.makes_answer || case.answer.size()? > 0 {
        return Ok(None);
    }
    let key = ("log", problem.rules_digest(), case.input.digest()?);
    let log: Vec<u8> = attempt.host.builder()?.cache.remember(&key, || {
        let tried = Attempt {
            program: &*reference.program(attempt.host)?,
            makes_answer: true,
            unwanted: &|| false,
            ..*attempt
        }
        .run(case);
        ensure!(
            tried.result.verdict.is_right(),
            "the reference fails on {}: {}",
            case.name,
            tried.result.explanation()
        );
        Ok(tried.output)
    })?;
    Ok(Some(Case {
        answer: log.into(),
        ..case.clone()
    }))
}

type Rule<'a> = &'a dyn Fn(&Outcome) -> Result<Ruling>;

struct Dialogue<'a> {
    job: &'a Job<'a>,
    program: Running<'a>,
    interactor: Running<'a>,
    to_program: Channel,
    from_program: Channel,
}

impl Dialogue<'_> {
    fn run(mut self, unwanted: &dyn Fn() -> bool, rule: Rule) -> Result<(Outcome, Conclusion)> {
        let (mut program_still, mut interactor_still) =
            (DeadlockDetector::default(), DeadlockDetector::default());
        loop {
            let [interactor_ended, program_ended] =
                run::readable_within([self.interactor.as_fd(), self.program.as_fd()], LOOK_EVERY)?;
            let interactor = if interactor_ended {
                None
            } else if program_ended {
                Some(Activity::Running)
            } else {
                self.interactor.probe()?
            };
            if interactor.is_none() {
                return self.after_interactor(rule);
            }
            let program = if program_ended {
                None
            } else {
                self.program.probe()?
            };
            if program.is_none() {
                return self.after_program(rule);
            }
            let stuck = program_still.is_stuck_reading(program)
                & interactor_still.is_stuck_reading(interactor);
            if stuck || unwanted() {
                self.program.kill();
                return Ok((
                    self.program.wait()?,
                    if stuck {
                        Conclusion::Deadlock
                    } else {
                        Conclusion::IfClean(None)
                    },
                ));
            }
        }
    }

    /// The interactor has ended without seeing the program's end of file.
    fn after_interactor(mut self, rule: Rule) -> Result<(Outcome, Conclusion)> {
        let ruling = rule(&self.interactor.wait()?)?;
        if ruling.verdict.is_failure() {
            self.program.kill();
            return Ok((self.program.wait()?, Conclusion::Foul(ruling)));
        }
        let most = self.job.limits.output.0;
        let overflowed =
            self.from_program
                .discard_until_end_of(&self.program, most, Duration::MAX)?
                > most;
        if overflowed {
            self.program.kill();
        }
        let mut outcome = self.program.wait()?;
        if overflowed {
            outcome.overflowed();
        }
        Ok((outcome, Conclusion::IfClean(Some(ruling))))
    }

    fn after_program(mut self, rule: Rule) -> Result<(Outcome, Conclusion)> {
        let outcome = self.program.wait()?;
        let ending = outcome.ending(&self.job.limits);
        if ending != Ending::Exit(0) {
            let flooded = rustix::io::ioctl_fionread(&self.from_program.exit)? >= FLOOD;
            if flooded && ending == Ending::WallLimit {
                return Ok((outcome, Conclusion::IfClean(None)));
            }
            // It may be about to reject what the program wrote, which comes before a crash.
            match self.settle()? {
                None => return self.after_interactor(rule),
                Some(Activity::Running | Activity::Sleeping) if flooded => {
                    return Ok((outcome, Conclusion::IfClean(None)));
                }
                Some(_) => {}
            }
        }
        self.from_program.close();
        self.to_program
            .discard_until_end_of(&self.interactor, u64::MAX, Duration::MAX)?;
        let its_outcome = self.interactor.wait()?;
        let ruling = rule(&its_outcome)?;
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
            if activity == Some(Activity::Sleeping) {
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
