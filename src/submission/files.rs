//! The files of one program, held in memory so that the originals are never touched.

use std::collections::BTreeMap;

/// Files by relative path, with `/` separators and no empty, `.` or `..` part.
pub type Contents = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Debug, Default)]
pub struct Files {
    pub contents: Contents,
}

impl From<Contents> for Files {
    fn from(contents: Contents) -> Self {
        Self { contents }
    }
}

impl Files {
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

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The folder of `path` with its closing slash; empty for the top.
pub fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn is_header(name: &str) -> bool {
    [".h", ".hpp", ".hh"]
        .iter()
        .any(|ending| name.ends_with(ending))
}
