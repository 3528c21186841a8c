//! Guess the Ball: the two calls, for Rust. Write `mod guess_client;` in your main file.
//!
//! From the start of `main`, stdin holds balls.inp and whatever you print goes to stderr.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::sync::Mutex;

/// The number of balls of each kind at the start. Kind 1 is at index 0.
pub fn counts() -> Vec<usize> {
    with_computer(|computer| Ok(computer.counts.clone()))
}

/// Whether the ball is of one of these kinds.
pub fn ask_kind(kinds: &[usize]) -> bool {
    let listed: String = kinds.iter().map(|kind| format!(" {kind}")).collect();
    with_computer(|computer| {
        computer.send(format!("? {}{listed}\n", kinds.len()))?;
        Ok(computer.receive()? == 1)
    })
}

/// Names the ball's kind. A wrong one ends the program.
pub fn tell(kind: usize) {
    with_computer(|computer| computer.send(format!("! {kind}\n")));
}

struct Computer {
    replies: BufReader<File>,
    moves: File,
    counts: Vec<usize>,
}

impl Computer {
    fn connect() -> io::Result<Self> {
        let mut computer = Self {
            replies: BufReader::new(io::stdin().as_fd().try_clone_to_owned()?.into()),
            moves: io::stdout().as_fd().try_clone_to_owned()?.into(),
            counts: Vec::new(),
        };
        for _ in 0..computer.receive()? {
            let count = computer.receive()?;
            computer.counts.push(count);
        }
        redirect(&io::stdin(), &File::open("balls.inp")?)?;
        redirect(&io::stdout(), &io::stderr())?;
        Ok(computer)
    }

    fn send(&mut self, line: String) -> io::Result<()> {
        self.moves.write_all(line.as_bytes())
    }

    fn receive(&mut self) -> io::Result<usize> {
        let mut line = String::new();
        self.replies.read_line(&mut line)?;
        line.trim().parse().map_err(io::Error::other)
    }
}

fn redirect(stream: &impl AsRawFd, target: &impl AsRawFd) -> io::Result<()> {
    unsafe extern "C" {
        safe fn dup2(from: i32, to: i32) -> i32;
    }
    match dup2(target.as_raw_fd(), stream.as_raw_fd()) {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

fn with_computer<T>(action: impl FnOnce(&mut Computer) -> io::Result<T>) -> T {
    static COMPUTER: Mutex<Option<Computer>> = Mutex::new(None);
    let mut slot = COMPUTER.lock().unwrap();
    let computer = slot.take().map_or_else(Computer::connect, Ok);
    let result = computer.and_then(|computer| action(slot.insert(computer)));
    result.unwrap_or_else(|error| {
        eprintln!("guess_client: the computer is not there ({error}); use play.py or grader");
        std::process::exit(1)
    })
}

/// The loader calls this before `main`, so that no read or print can come first.
#[used]
#[cfg_attr(target_os = "macos", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_os = "macos"), unsafe(link_section = ".init_array"))]
static TAKE_THE_PIPES: extern "C" fn() = {
    extern "C" fn take_the_pipes() {
        counts();
    }
    take_the_pipes
};
