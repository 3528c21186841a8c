//! A module for a Rust program that ran out of time. spinning.rs describes what it prints.

use std::backtrace::Backtrace;
use std::os::fd::AsRawFd;
use std::sync::Mutex;

const DELAY_MS: i64 = 1234;
const SAMPLES: usize = 16;
const FRAMES_SHOWN: usize = 5;
const SIGPROF: i32 = 27;
const ITIMER_PROF: i32 = 2;
const SEEK_CUR: i32 = 1;

unsafe extern "C" {
    fn signal(number: i32, handler: extern "C" fn(i32)) -> usize;
    fn setitimer(which: i32, new: *const [i64; 4], old: *mut [i64; 4]) -> i32;
    fn lseek(file: i32, offset: i64, from: i32) -> i64;
    fn dup2(from: i32, to: i32) -> i32;
    safe fn _exit(status: i32) -> !;
}

static STACKS: Mutex<Vec<Backtrace>> = Mutex::new(Vec::new());

/// This allocates, so it may crash a program that was allocating. That only loses the samples.
extern "C" fn take_sample(_: i32) {
    let Ok(mut stacks) = STACKS.try_lock() else {
        return;
    };
    stacks.push(Backtrace::force_capture());
    if stacks.len() < SAMPLES {
        return;
    }
    let mut reading = 0;
    for stack in stacks.iter().map(Backtrace::to_string) {
        reading += usize::from(stack.contains("stdio::Stdin") && stack.contains("::read"));
        let places = stack
            .lines()
            .filter_map(|line| line.trim().strip_prefix("at "));
        let own = places.filter(|place| !place.contains("/rustc/") && !place.contains("/library/"));
        let lines = own.filter_map(|place| Some(place.rsplit('/').next()?.rsplit_once(':')?.0));
        // The first is this function's.
        let frames: Vec<_> = lines.skip(1).take(FRAMES_SHOWN).collect();
        eprintln!("\ngrader-sample\t{}", frames.join("\t"));
    }
    let size = std::fs::metadata("/dev/stdin").map(|input| input.len() as i64);
    // SAFETY: the call takes no pointer.
    let is_at_end = size.is_ok_and(|size| size == unsafe { lseek(0, 0, SEEK_CUR) });
    if is_at_end && reading > SAMPLES / 4 {
        eprintln!("grader-past-end");
    }
    _exit(1);
}

extern "C" fn start_probe() {
    let timer = [0, 1000, DELAY_MS / 1000, DELAY_MS % 1000 * 1000];
    let nowhere = std::fs::File::options().write(true).open("/dev/null");
    // SAFETY: `timer` has the layout of an `itimerval`, and the other calls take no pointer to data.
    unsafe {
        // Endless output must not end the run first. A dialogue, whose input is a pipe, needs its output.
        if let (Ok(nowhere), 0..) = (nowhere, lseek(0, 0, SEEK_CUR)) {
            dup2(nowhere.as_raw_fd(), 1);
        }
        signal(SIGPROF, take_sample);
        setitimer(ITIMER_PROF, &timer, std::ptr::null_mut());
    }
}

#[used]
#[unsafe(link_section = ".init_array")]
static START: extern "C" fn() = start_probe;
