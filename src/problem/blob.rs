//! Test data, whether it was made in memory or lies in a file too large to load.
//!
//! A blob's bytes never change. Once its file has been edited, reading it is an error, so no
//! program is judged on other tests than those in its fingerprint.

use std::borrow::Cow;
use std::fs::{self, File, Metadata};
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

/// A stream that can be read again from any point.
pub trait Stream: Read + Seek {}

impl<T: Read + Seek> Stream for T {}

#[derive(Clone, Debug)]
pub enum Blob {
    Memory(Arc<[u8]>),
    File(Arc<FileVersion>),
}

impl Blob {
    /// The file as it is now.
    pub fn file(path: PathBuf) -> Result<Self> {
        let metadata =
            fs::metadata(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let stamp = Stamp::of(&metadata);
        Ok(Self::File(Arc::new(FileVersion { path, stamp })))
    }

    pub fn open(&self) -> Result<Box<dyn Stream + '_>> {
        Ok(match self {
            Self::Memory(bytes) => Box::new(Cursor::new(&bytes[..])),
            Self::File(version) => {
                let file = File::open(&version.path)
                    .with_context(|| format!("cannot read {}", version.path.display()))?;
                Box::new(CheckedReader { file, version })
            }
        })
    }

    pub fn size(&self) -> Result<u64> {
        Ok(match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::File(version) => version.stamp.size,
        })
    }

    pub fn digest(&self) -> Result<String> {
        Ok(blake3::Hasher::new()
            .update_reader(self.open()?)?
            .finalize()
            .to_string())
    }

    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        if let Self::Memory(bytes) = self {
            return Ok(Cow::Borrowed(bytes));
        }
        let mut bytes = Vec::with_capacity(self.size()? as usize);
        self.open()?.read_to_end(&mut bytes)?;
        Ok(Cow::Owned(bytes))
    }

    /// At most `most` bytes.
    pub fn beginning(&self, most: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open()?.take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn last_byte(&self) -> Result<Option<u8>> {
        let Some(place) = self.size()?.checked_sub(1) else {
            return Ok(None);
        };
        let (mut stream, mut last) = (self.open()?, [0]);
        stream.seek(SeekFrom::Start(place))?;
        stream.read_exact(&mut last)?;
        Ok(Some(last[0]))
    }
}

impl From<Vec<u8>> for Blob {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Memory(bytes.into())
    }
}

impl From<String> for Blob {
    fn from(text: String) -> Self {
        text.into_bytes().into()
    }
}

/// A file as it was when the problem was read.
#[derive(Debug)]
pub struct FileVersion {
    path: PathBuf,
    stamp: Stamp,
}

/// Differs after any write. Unlike the modification time, the change time cannot be set back.
#[derive(Debug, PartialEq)]
struct Stamp {
    inode: u64,
    size: u64,
    changed: (i64, i64),
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        Self {
            inode: metadata.ino(),
            size: metadata.len(),
            changed: (metadata.ctime(), metadata.ctime_nsec()),
        }
    }
}

struct CheckedReader<'a> {
    file: File,
    version: &'a FileVersion,
}

impl Read for CheckedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        // After the read, because a write changes the stamp before it changes the bytes.
        if Stamp::of(&self.file.metadata()?) != self.version.stamp {
            return Err(io::Error::other(format!(
                "{} changed while the grader was running; run the command again",
                self.version.path.display()
            )));
        }
        Ok(count)
    }
}

impl Seek for CheckedReader<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}
