//! The files of one program, held in memory so that the originals are never touched.

use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Files {
    /// By relative path with `/` separators, and no empty, `.` or `..` part.
    pub contents: BTreeMap<String, Vec<u8>>,
    /// What was unpacked, renamed or set aside, a sentence each.
    pub repairs: Vec<String>,
}

impl From<BTreeMap<String, Vec<u8>>> for Files {
    fn from(contents: BTreeMap<String, Vec<u8>>) -> Self {
        Self {
            contents,
            repairs: Vec::new(),
        }
    }
}

impl Files {
    pub fn single(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self {
            contents: BTreeMap::from([(name.into(), bytes)]),
            repairs: Vec::new(),
        }
    }

    /// A digest of every name and every byte.
    pub fn digest(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        for (name, bytes) in &self.contents {
            hasher.update(blake3::hash(name.as_bytes()).as_bytes());
            hasher.update(blake3::hash(bytes).as_bytes());
        }
        hasher.finalize()
    }
}
