//! The unprivileged users that a grader running as root lends to programs.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use rustix::thread::CapabilitySet;

/// Neither systemd nor the distributions hand these out, and a rootless container still maps them.
const IDS: Range<u32> = 60_578..61_184;

static LENT: Mutex<BTreeSet<u32>> = Mutex::new(BTreeSet::new());

/// The owner of one program's folders. No two that exist at once have the same id.
#[derive(Debug)]
pub struct SandboxUser(Option<u32>);

impl SandboxUser {
    pub fn new(switch_user: bool) -> Result<Self> {
        if !switch_user {
            return Ok(Self(None));
        }
        let mut lent = LENT.lock().unwrap_or_else(PoisonError::into_inner);
        // Graders that run side by side start at different places.
        let start = std::process::id() as usize * 97 % IDS.len();
        let mut ids = IDS.cycle().skip(start).take(IDS.len());
        let id = ids
            .find(|id| lent.insert(*id))
            .context("too many programs at once; lower --jobs")?;
        Ok(Self(Some(id)))
    }

    /// Its user and group id.
    pub fn id(&self) -> Option<u32> {
        self.0
    }
}

impl Drop for SandboxUser {
    fn drop(&mut self) {
        if let Some(id) = self.0 {
            LENT.lock()
                .unwrap_or_else(PoisonError::into_inner)
                .remove(&id);
        }
    }
}

pub(super) fn can_switch() -> bool {
    let needed = CapabilitySet::SETUID
        | CapabilitySet::SETGID
        | CapabilitySet::CHOWN
        | CapabilitySet::KILL
        | CapabilitySet::DAC_OVERRIDE;
    rustix::process::geteuid().is_root()
        && rustix::thread::capabilities(None).is_ok_and(|sets| sets.effective.contains(needed))
        && ["/proc/self/uid_map", "/proc/self/gid_map"]
            .into_iter()
            .all(maps_all_ids)
}

fn maps_all_ids(map: &str) -> bool {
    // A kernel without user namespaces has no map, and every id.
    let Ok(map) = std::fs::read_to_string(map) else {
        return true;
    };
    map.lines().any(|line| {
        let numbers: Vec<u64> = line.split_whitespace().flat_map(str::parse).collect();
        matches!(numbers[..], [first, _, count] if first <= IDS.start.into() && first + count >= IDS.end.into())
    })
}

/// Does `work` with the file permissions of `user`. That is also how root without
/// CAP_SYS_PTRACE, as in Docker, may look at that user's entries in /proc.
pub fn as_user<T>(user: Option<u32>, work: impl FnOnce() -> T) -> T {
    let Some(user) = user else { return work() };
    // SAFETY: these calls take no pointers and change only this thread's credentials.
    let (group_before, user_before) = unsafe { (libc::setfsgid(user), libc::setfsuid(user)) };
    let result = work();
    // SAFETY: as above.
    unsafe {
        libc::setfsuid(user_before as u32);
        libc::setfsgid(group_before as u32);
    }
    result
}
