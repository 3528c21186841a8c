//! The files that a traced program was refused. Landlock itself tells nobody.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use libc::c_long;
use rustix::process::Pid;

use super::ptrace::SyscallInfo;
use crate::sandbox::{self, syscalls};

const MOST: usize = 100;

pub fn calls() -> Vec<c_long> {
    let opens = syscalls::OPENS.iter().map(|(call, _)| *call);
    opens.chain([libc::SYS_execve]).collect()
}

#[derive(Default)]
pub struct DeniedPaths {
    /// What each thread that is in one of [`calls`] asks for.
    asked: HashMap<Pid, String>,
    pub denied: BTreeSet<PathBuf>,
}

impl DeniedPaths {
    pub fn note_call(&mut self, thread: Pid, call: &SyscallInfo, user: Option<u32>) {
        let address = match syscalls::OPENS.iter().find(|(open, _)| *open == call.value) {
            Some(&(_, flags))
                if call.arguments[flags] as i32 & libc::O_ACCMODE == libc::O_RDONLY =>
            {
                call.arguments[flags - 1]
            }
            None if call.value == libc::SYS_execve => call.arguments[0],
            _ => return,
        };
        let id = thread.as_raw_nonzero().get() as u32;
        let path = sandbox::as_user(user, || sandbox::read_path(id, address));
        self.asked.extend(path.map(|path| (thread, path)));
    }

    pub fn note_result(&mut self, thread: Pid, error: Option<i32>) {
        let path = self.asked.remove(&thread).map(PathBuf::from);
        if error == Some(libc::EACCES) && self.denied.len() < MOST {
            self.denied.extend(path.filter(|path| path.is_absolute()));
        }
    }
}
