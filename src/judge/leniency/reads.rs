//! Typing a case's input word by word, to see what a program prints before each wait for more.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::judge::attempt::Attempt;
use crate::problem::Case;
use crate::run::{self, Activity, Ending, Running};
use crate::sandbox::Phase;
use crate::text;

/// Later prompts are taken to be like the earlier ones.
const MOST_WORDS: usize = 200;
/// Fits in a terminal's buffer, so that typing never blocks.
const LONGEST_WORD: usize = 1024;
const LONGEST_OUTPUT: usize = 1 << 20;
const PAUSE: Duration = Duration::from_millis(1);
/// How many equal probes in a row show that a program waits: in `read`, or in an event loop.
const PROBES_IF_READING: u32 = 2;
const PROBES_IF_POLLING: u32 = 5;
/// Waiting for the typing is no fault of the program's.
const TIME_TO_TYPE: Duration = Duration::from_secs(20);

/// One wait for input.
#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Wait {
    /// What the program printed since the wait before.
    pub printed: String,
    /// What it was then given, with the blanks after it. Empty if nothing was left to type.
    pub typed: String,
}

#[derive(Debug, Default, Deserialize, Serialize)]
pub struct Waits {
    pub all: Vec<Wait>,
    /// Whether the program was stopped, and so might have asked for more.
    pub is_cut_short: bool,
}

/// The ends of a program's stdin and stdout.
struct Console {
    keyboard: File,
    screen: File,
    stdin: OwnedFd,
    stdout: OwnedFd,
}

impl Console {
    /// C's library flushes a prompt before a read only at a terminal. Other runtimes would
    /// start to edit lines there.
    fn open(is_terminal: bool) -> Result<Self> {
        let (keyboard, screen, stdin, stdout): (OwnedFd, OwnedFd, _, _) = if is_terminal {
            let (ours, theirs) = run::terminal()
                .context("`prompts = \"ignore\"` needs a terminal, and /dev/ptmx gives none")?;
            (ours.try_clone()?, ours, theirs.try_clone()?, theirs)
        } else {
            let ((stdin, keyboard), (screen, stdout)) = (run::pipe()?, run::pipe()?);
            (keyboard.into(), screen.into(), stdin.into(), stdout.into())
        };
        Ok(Self {
            keyboard: keyboard.into(),
            screen: screen.into(),
            stdin,
            stdout,
        })
    }

    /// Reads until the program waits for input. False if it has ended, or printed too much.
    fn read_until_it_waits(
        &mut self,
        program: &mut Running,
        printed: &mut Vec<u8>,
    ) -> Result<bool> {
        let (mut last, mut equal_probes) = (None, 0);
        while printed.len() <= LONGEST_OUTPUT {
            if run::readable_within([self.screen.as_fd()], PAUSE)? == [true] {
                let mut chunk = [0; 1 << 12];
                let length = self.screen.read(&mut chunk)?;
                printed.extend(&chunk[..length]);
                equal_probes = 0;
                continue;
            }
            let Some(activity) = program.probe()? else {
                break;
            };
            equal_probes = 1 + if last == Some(activity) {
                equal_probes
            } else {
                0
            };
            last = Some(activity);
            let needed = match activity {
                Activity::Reading { .. } => PROBES_IF_READING,
                Activity::Sleeping { may_be_reading } if may_be_reading => PROBES_IF_POLLING,
                _ => continue,
            };
            if equal_probes >= needed {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn type_word(&mut self, word: &[u8]) -> Result<()> {
        self.keyboard.write_all(word)?;
        // A terminal delivers in the background, unless somebody asks for it.
        run::readable_within([self.stdin.as_fd()], Duration::ZERO)?;
        Ok(())
    }
}

/// Runs the program of `attempt`, which is known to end by itself on `input`.
pub fn watch(attempt: &Attempt, case: &Case, input: &[u8]) -> Result<Waits> {
    let (program, folder) = (attempt.program, attempt.working_folder(case)?);
    let mut limits = attempt.limits.for_run();
    limits.cpu = limits.cpu * 2 + Duration::from_secs(1);
    limits.wall = limits.wall * 2 + TIME_TO_TYPE;
    let mut job = program.job(Phase::Submission, limits, folder.as_ref(), &case.args);
    job.environment.push("PYTHONUNBUFFERED=1".to_owned());
    let mut console =
        Console::open(program.toolchain.is_none() || program.returns_status_from_main())?;
    let mut running =
        (attempt.runner).start(&job, console.stdin.as_fd(), console.stdout.as_fd())?;

    let (mut waits, mut printed) = (Waits::default(), Vec::new());
    let mut words = words(input).take(MOST_WORDS);
    while !(attempt.unwanted)() && console.read_until_it_waits(&mut running, &mut printed)? {
        let word = words.next().unwrap_or_default();
        waits.all.push(Wait {
            printed: text::decode(&std::mem::take(&mut printed)).into_owned(),
            typed: text::decode(word).into_owned(),
        });
        if word.is_empty() {
            break;
        }
        console.type_word(word)?;
    }
    running.kill();
    let ending = running.wait()?.ending(&job.limits);
    ensure!(
        ending != Ending::WallLimit,
        "cannot see when the program waits for input, which `prompts = \"ignore\"` needs. Try again when the machine is less busy, or on one whose /proc/PID/syscall can be read"
    );
    waits.is_cut_short = !matches!(ending, Ending::Exit(_));
    Ok(waits)
}

/// Each word with the blanks after it, up to the end of its line.
fn words(input: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_one_word = |before: &u8, after: &u8| {
        *before != b'\n' && (after.is_ascii_whitespace() || !before.is_ascii_whitespace())
    };
    input
        .chunk_by(is_one_word)
        .flat_map(|word| word.chunks(LONGEST_WORD))
}
