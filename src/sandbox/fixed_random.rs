//! The bytes that a submission gets from `getrandom`, which are the same in every run.
//!
//! They do not come from the course's seed: a program could print them, and its author could
//! then search for the seed that makes the secret tests.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;

use rustix::thread::CapabilitySet;

/// The most that one call gives, as in Linux before 5.18.
pub const MOST_BYTES: u64 = (32 << 20) - 1;

/// Writes `length` bytes of the stream, from `position` on, at `address` in a process's `memory`.
pub fn write(memory: &File, address: u64, position: u64, length: u64) -> io::Result<()> {
    let mut stream = blake3::Hasher::new().finalize_xof();
    stream.set_position(position);
    let mut buffer = [0; 4096];
    for offset in (0..length).step_by(buffer.len()) {
        let chunk = &mut buffer[..(length - offset).min(4096) as usize];
        stream.fill(chunk);
        memory.write_all_at(chunk, address.wrapping_add(offset))?;
    }
    Ok(())
}

/// Yama's stricter settings keep even a parent out of a process's memory.
pub fn can_write_to_children() -> bool {
    let scope = fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").unwrap_or_default();
    match scope.trim() {
        "2" => rustix::thread::capabilities(None)
            .is_ok_and(|sets| sets.effective.contains(CapabilitySet::SYS_PTRACE)),
        scope => scope != "3",
    }
}
