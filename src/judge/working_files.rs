//! The working directory of a run: what a case puts there, and what it expects to find afterwards.

use std::fs::{self, File};
use std::os::fd::OwnedFd;
use std::path::Path;

use anyhow::{Context, Result};
use rustix::fs::{AtFlags, CWD, FileType, Mode, OFlags};
use rustix::io::Errno;

use super::attempt::Attempt;
use crate::finding::{CheckFinding, FileFault};
use crate::problem::{Blob, Case};
use crate::run::Folder;

impl Attempt<'_> {
    /// `None` if the program's own folder serves.
    pub(super) fn working_folder(&self, case: &Case) -> Result<Option<Folder>> {
        let files = self.problem.working_files.for_case(case);
        let writable = self.limits.scratch.0 > 0;
        if !writable && files.is_empty() {
            return Ok(None);
        }
        let folder = self.program.fresh_folder(self.runner, writable)?;
        // A file that was handed in must not pass for one that the program wrote.
        for (name, _) in case.files.iter().chain(&case.expected.writes) {
            make_way(folder.path(), name)
                .with_context(|| format!("cannot make room for {name}"))?;
        }
        for (name, file) in files {
            folder.put(name, &mut file.open()?)?;
        }
        Ok(Some(folder))
    }

    /// What is wrong with the files that `case` expects, once the program has ended.
    pub(super) fn wrong_files(&self, case: &Case, folder: &Folder) -> Result<Vec<CheckFinding>> {
        let mut found = Vec::new();
        for (name, expected) in &case.expected.writes {
            let fault = self.fault_of(folder, name, expected);
            let fault = fault.with_context(|| format!("cannot read the written file {name}"))?;
            let name = name.clone();
            found.extend(fault.map(|fault| CheckFinding::WrongFile { name, fault }));
        }
        Ok(found)
    }

    fn fault_of(&self, folder: &Folder, name: &str, expected: &Blob) -> Result<Option<FileFault>> {
        let mut file = match open_plain_file(folder.path(), name) {
            Ok(Some(file)) => File::from(file),
            Ok(None) | Err(Errno::LOOP) => return Ok(Some(FileFault::NotAFile)),
            Err(Errno::NOENT | Errno::NOTDIR) => return Ok(Some(FileFault::Missing)),
            Err(Errno::ACCESS) => return Ok(Some(FileFault::Unreadable)),
            Err(error) => return Err(error.into()),
        };
        // A file with holes takes no room, whatever its length.
        if file.metadata()?.len() > self.limits.scratch.0 + expected.size()? {
            return Ok(Some(FileFault::TooLarge));
        }
        let ruling = (self.problem.comparison).rule(&mut *expected.open()?, &mut file)?;
        Ok(ruling.difference.map(|difference| FileFault::Differs {
            line: difference.line,
            diff: difference.diff,
        }))
    }
}

/// Removes whatever has the path `name`, and any file in the place of one of its folders.
fn make_way(folder: &Path, name: &str) -> std::io::Result<()> {
    let path = folder.join(name);
    if path.is_dir() {
        return fs::remove_dir_all(path);
    }
    let mut inside = path.ancestors().take_while(|above| *above != folder);
    inside
        .find(|it| it.is_file())
        .map_or(Ok(()), fs::remove_file)
}

/// `None` for anything but a plain file. The program may have left a link at any step of the
/// path, to show what only the grader can read, or a pipe, to make it wait for ever.
fn open_plain_file(folder: &Path, name: &str) -> rustix::io::Result<Option<OwnedFd>> {
    let safely = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let mut place = rustix::fs::openat(CWD, folder, safely, Mode::empty())?;
    let mut kind = FileType::Directory;
    for step in name.split('/') {
        let status = rustix::fs::statat(&place, step, AtFlags::SYMLINK_NOFOLLOW)?;
        kind = FileType::from_raw_mode(status.st_mode);
        if !matches!(kind, FileType::Directory | FileType::RegularFile) {
            return Ok(None);
        }
        place = rustix::fs::openat(&place, step, safely, Mode::empty())?;
    }
    Ok((kind == FileType::RegularFile).then_some(place))
}
