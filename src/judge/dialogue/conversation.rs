//! The one loop of every dialogue: it lets the two sides talk, and notices when neither can go on.

use anyhow::Result;

use crate::judge::attempt::Conclusion;
use crate::run::{self, DeadlockDetector, Outcome, Running};

/// The other side of a dialogue.
pub trait Partner {
    /// Passes on what there is to pass, waiting a moment at most.
    fn exchange(&mut self, program: &Running) -> Result<Exchange>;

    /// Called when both sides wait to read. Returns whether it has ended the wait.
    fn break_deadlock(&mut self) -> Result<bool> {
        Ok(false)
    }

    /// Called once the exchange is over. The program may still be running.
    fn conclude(&mut self, program: &mut Running) -> Result<(Outcome, Conclusion)>;
}

pub enum Exchange {
    Busy,
    /// Nothing was said for a moment. `waits`: the partner can go on only once it hears something.
    Quiet {
        waits: bool,
    },
    Over,
}

pub fn converse(
    program: &mut Running,
    partner: &mut impl Partner,
    unwanted: &dyn Fn() -> bool,
) -> Result<(Outcome, Conclusion)> {
    let waited_before = run::own_wait();
    let (mut outcome, conclusion) = talk(program, partner, unwanted)?;
    if outcome.met_wall_limit() {
        // While the grader waited for a core, the program could only wait for its reply.
        outcome.starved += run::own_wait().saturating_sub(waited_before + outcome.cpu);
    }
    Ok((outcome, conclusion))
}

fn talk(
    program: &mut Running,
    partner: &mut impl Partner,
    unwanted: &dyn Fn() -> bool,
) -> Result<(Outcome, Conclusion)> {
    let mut detector = DeadlockDetector::default();
    let conclusion = loop {
        match partner.exchange(program)? {
            Exchange::Over => return partner.conclude(program),
            Exchange::Busy => detector = DeadlockDetector::default(),
            // The detector's second probe follows a silence, so no line can be on its way.
            Exchange::Quiet { waits } => {
                if detector.is_stuck_reading(program.probe()?)
                    && waits
                    && !partner.break_deadlock()?
                {
                    break Conclusion::Deadlock;
                }
            }
        }
        if unwanted() {
            break Conclusion::IfClean(None);
        }
    };
    program.kill();
    Ok((program.wait()?, conclusion))
}

/// Ends a program that has said too much.
pub fn stop_for_overflow(program: &mut Running) -> Result<Outcome> {
    program.kill();
    let mut outcome = program.wait()?;
    outcome.overflowed();
    Ok(outcome)
}
