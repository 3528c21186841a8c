//! Decides whether the host, and not the program, is behind the way that a run ended.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};

use super::host_limits::{self, HostLimit};
use super::outcome::{Ending, Outcome};
use super::procfs;
use super::wire::Launch;
use crate::sandbox::Phase;

/// The kernel enforces its limit on CPU time by a coarser count than the one that it reports.
const CPU_MARGIN: Duration = Duration::from_millis(250);

/// `traced` holds the limits that a tracer saw the program meet, if there was one. `oom_kills` is
/// the host's count from before the run.
pub fn check(
    launch: &Launch,
    outcome: &Outcome,
    traced: Option<Vec<HostLimit>>,
    oom_kills: u64,
) -> Result<()> {
    let ending = outcome.ending(&launch.limits);
    let is_build = launch.phase == Phase::Build;
    if is_build && ending == Ending::Exit(0) {
        return Ok(());
    }
    let failed = match ending {
        Ending::Signal(_) => true,
        // A problem's programs answer with their status.
        Ending::Exit(status) => status != 0 && launch.phase != Phase::Tool,
        _ => false,
    };
    // A compiler's driver exits normally when one of its processes is killed.
    let was_killed = ending == Ending::Signal(libc::SIGKILL) || (is_build && failed);
    let out_of_memory = was_killed && procfs::oom_kills() > oom_kills;
    let is_cause = |limit: &HostLimit| match (limit, &traced) {
        (HostLimit::CpuSeconds(most), _) => {
            was_killed && outcome.cpu + CPU_MARGIN >= Duration::from_secs(*most)
        }
        (HostLimit::CgroupMemory(_), _) => out_of_memory,
        (_, Some(met)) => met.contains(limit),
        // Without a tracer, any failure that the limit could explain is put down to it.
        (HostLimit::Stack(_), None) => {
            matches!(ending, Ending::Signal(libc::SIGSEGV | libc::SIGABRT))
        }
        (_, None) => failed || ending == Ending::ScratchLimit,
    };
    let causes: Vec<_> = launch
        .host_limits
        .iter()
        .copied()
        .filter(is_cause)
        .collect();
    if !causes.is_empty() {
        return Err(host_limits::fault(&causes));
    }
    if out_of_memory {
        bail!(
            "this machine or its container ran out of memory and killed the program; lower --jobs, or give it more"
        );
    }
    if failed && launch.limits.scratch.0 > 0 && is_full(&launch.folder) {
        bail!(
            "the disk that holds {} is full; free some of it, or set TMPDIR",
            launch.folder.display()
        );
    }
    Ok(())
}

fn is_full(folder: &Path) -> bool {
    // A file system that does not count its blocks or files reports a total of 0.
    rustix::fs::statvfs(folder).is_ok_and(|disk| {
        (disk.f_blocks > 0 && disk.f_bavail == 0) || (disk.f_files > 0 && disk.f_favail == 0)
    })
}
