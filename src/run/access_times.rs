//! Keeps a program from leaving a message for its next case in the access times of its own files.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::fs::{AtFlags, CWD, IFlags, Timespec, Timestamps, UTIME_OMIT};
use walkdir::WalkDir;

/// A day in 2038. Under the usual `relatime`, reading never moves a time that lies ahead, so cases
/// that run side by side see no change either.
const FAR_AHEAD: i64 = i32::MAX as i64;

/// Asks the file system to keep no access times for what is made in `folder`, as `chattr +A`
/// does. Returns whether it then keeps none, which most do whatever their mount options.
pub fn switch_off(folder: &Path) -> bool {
    if let Ok(folder) = File::open(folder) {
        let _ = rustix::fs::ioctl_getflags(&folder)
            .and_then(|flags| rustix::fs::ioctl_setflags(&folder, flags | IFlags::NOATIME));
    }
    let stay_when_read = || -> io::Result<bool> {
        let trial = tempfile::tempdir_in(folder)?;
        let file = trial.path().join("file");
        fs::write(&file, "x")?;
        set(&file, 0)?;
        set(trial.path(), 0)?;
        fs::read(&file)?;
        fs::read_dir(&trial)?.next();
        Ok(fs::metadata(&file)?.atime() == 0 && fs::metadata(&trial)?.atime() == 0)
    };
    stay_when_read().unwrap_or(false)
}

/// Gives everything in `folder` one access time, on a file system that does keep them.
pub fn reset(folder: &Path) -> io::Result<()> {
    // A folder comes last, because listing it is an access.
    WalkDir::new(folder)
        .contents_first(true)
        .into_iter()
        .try_for_each(|entry| set(entry?.path(), FAR_AHEAD))
}

fn set(path: &Path, seconds: i64) -> io::Result<()> {
    let times = Timestamps {
        last_access: Timespec {
            tv_sec: seconds,
            tv_nsec: 0,
        },
        last_modification: Timespec {
            tv_sec: 0,
            tv_nsec: UTIME_OMIT,
        },
    };
    Ok(rustix::fs::utimensat(
        CWD,
        path,
        &times,
        AtFlags::SYMLINK_NOFOLLOW,
    )?)
}
