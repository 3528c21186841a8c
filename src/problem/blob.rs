//! Test data, whether it was made in memory or lies in a file too large to load.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{Cursor, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

/// A stream that can be read again from any point.
pub trait Stream: Read + Seek {}

impl<T: Read + Seek> Stream for T {}

#[derive(Clone, Debug)]
pub enum Blob {
    Memory(Arc<[u8]>),
    File(PathBuf),
}

impl Blob {
    pub fn open(&self) -> Result<Box<dyn Stream + '_>> {
        Ok(match self {
            Self::Memory(bytes) => Box::new(Cursor::new(&bytes[..])),
            Self::File(path) => Box::new(
                File::open(path).with_context(|| format!("cannot read {}", path.display()))?,
            ),
        })
    }

    pub fn size(&self) -> Result<u64> {
        Ok(self.open()?.seek(SeekFrom::End(0))?)
    }

    pub fn digest(&self) -> Result<String> {
        Ok(blake3::Hasher::new()
            .update_reader(self.open()?)?
            .finalize()
            .to_string())
    }

    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        Ok(match self {
            Self::Memory(bytes) => Cow::Borrowed(bytes),
            Self::File(path) => Cow::Owned(
                fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
            ),
        })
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
