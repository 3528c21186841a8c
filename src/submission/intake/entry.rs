//! A file or folder, on disk or in an archive, that has been listed but not yet read.

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::limits::{BULKY, KEPT_BYTES, Refusal};
use super::names;

#[derive(Clone, Debug)]
pub struct Entry {
    /// Its path inside whatever holds it.
    pub name: String,
    pub(super) size: u64,
    pub(super) source: Source,
    /// The name it came with, if that was not safe to use.
    pub(super) odd_name: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    Stored(Store),
    Zipped(Store, Arc<zip::read::OwnedZipFileEntry>),
    /// A file of a tar that was too bulky or too plainly litter to hold.
    Skipped,
    DiskFolder(PathBuf),
    ArchiveFolder(Vec<Entry>),
    /// A link, with its target as written. It is only ever looked up among the hand-in's files.
    Link(String),
    Unusable(String),
}

#[derive(Clone, Debug)]
pub(super) enum Store {
    Disk(Arc<Path>),
    Memory(Arc<Vec<u8>>),
}

pub(super) trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

pub(super) const NOT_A_FILE: &str = "is a pipe, socket or device, not a file";

impl Store {
    pub fn open(&self) -> io::Result<Box<dyn Seekable + '_>> {
        match self {
            Self::Memory(bytes) => Ok(Box::new(Cursor::new(bytes.as_slice()))),
            Self::Disk(path) => {
                // The file may have become a link or a pipe since it was listed.
                let flags = libc::O_NOFOLLOW | libc::O_NONBLOCK;
                let file = File::options().read(true).custom_flags(flags).open(path)?;
                Ok(Box::new(BufReader::new(file)))
            }
        }
    }
}

impl Entry {
    /// What the teacher named: the only place where a link is followed.
    pub fn at(path: &Path) -> Result<Self, Refusal> {
        let shown = path.to_string_lossy();
        let real = fs::canonicalize(path).map_err(|error| Refusal::failed_read(&shown, error))?;
        let name = path.file_name().or(real.file_name()).unwrap_or_default();
        Ok(Self::on_disk(&name.to_string_lossy(), real.clone()))
    }

    pub(super) fn new(raw_name: &str, size: u64, source: Source) -> Self {
        let (mut name, altered) = names::cleaned(raw_name);
        if name.is_empty() && !matches!(source, Source::ArchiveFolder(_)) {
            name = "unnamed".to_owned();
        }
        Self {
            name,
            size,
            source,
            odd_name: altered.then(|| raw_name.to_owned()),
        }
    }

    pub(super) fn on_disk(name: &str, path: PathBuf) -> Self {
        let (size, source) = match fs::symlink_metadata(&path) {
            Ok(about) if about.is_file() => (about.len(), Source::Stored(Store::Disk(path.into()))),
            Ok(about) if about.is_dir() => (0, Source::DiskFolder(path)),
            Ok(about) if about.is_symlink() => {
                let target = fs::read_link(&path).unwrap_or_default();
                (0, Source::Link(target.to_string_lossy().into_owned()))
            }
            Ok(_) => (0, Source::Unusable(NOT_A_FILE.to_owned())),
            Err(error) => (0, Source::Unusable(format!("cannot be read: {error}"))),
        };
        Self::new(name, size, source)
    }

    pub fn is_folder(&self) -> bool {
        matches!(
            self.source,
            Source::DiskFolder(_) | Source::ArchiveFolder(_)
        )
    }

    pub fn is_archive(&self) -> bool {
        self.is_file() && names::is_archive(&self.name)
    }

    pub(super) fn is_file(&self) -> bool {
        matches!(self.source, Source::Stored(_) | Source::Zipped(..))
    }

    /// Where it is, if it is a folder on disk.
    pub fn disk_folder(&self) -> Option<&Path> {
        match &self.source {
            Source::DiskFolder(path) => Some(path),
            _ => None,
        }
    }

    pub(super) fn is_too_bulky(&self) -> bool {
        let most = if names::is_document(&self.name) {
            BULKY
        } else {
            KEPT_BYTES
        };
        self.size > most.0
    }
}
