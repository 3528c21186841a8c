//! A folder that one program may read, and perhaps write. It is removed when dropped.

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::name_cause;
use crate::sandbox::SandboxUser;
use crate::units::ByteSize;

#[derive(Debug)]
pub struct Folder {
    path: PathBuf,
    pub user: Arc<SandboxUser>,
    writable: bool,
}

impl Folder {
    pub(super) fn create(
        path: PathBuf,
        user: Arc<SandboxUser>,
        writable: bool,
    ) -> io::Result<Self> {
        fs::create_dir(&path)?;
        let folder = Self {
            path,
            user,
            writable,
        };
        // The grader stays the owner, so the folder also serves a program that runs as root.
        if let Some(group) = folder.user.id() {
            std::os::unix::fs::chown(&folder.path, None, Some(group))?;
        }
        fs::set_permissions(
            &folder.path,
            Permissions::from_mode(if writable { 0o770 } else { 0o750 }),
        )?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The path of `name` as a command's argument.
    pub fn argument(&self, name: &str) -> String {
        self.path.join(name).to_string_lossy().into_owned()
    }

    /// Adds or replaces a file, with its run bit set. Only before any program has run here.
    pub fn put(&self, name: &str, contents: &mut (impl Read + ?Sized)) -> Result<()> {
        let mut put = || {
            let path = self.path.join(name);
            self.make_folders(path.parent().unwrap_or(&self.path))?;
            let mut file = File::create(path)?;
            file.set_permissions(self.inner_mode())?;
            io::copy(contents, &mut file).map(drop)
        };
        put()
            .with_context(|| format!("cannot write {name} in {}", self.path.display()))
            .map_err(name_cause)
    }

    pub fn put_all<'a>(
        &self,
        files: impl IntoIterator<Item = (&'a String, &'a Vec<u8>)>,
    ) -> Result<()> {
        files
            .into_iter()
            .try_for_each(|(name, bytes)| self.put(name, &mut &bytes[..]))
    }

    pub fn make_folders(&self, path: &Path) -> io::Result<()> {
        if path.is_dir() {
            return Ok(());
        }
        self.make_folders(path.parent().unwrap_or(&self.path))?;
        fs::create_dir(path)?;
        fs::set_permissions(path, self.inner_mode())
    }

    /// Lets every user read the folder.
    pub fn share(&self) -> io::Result<()> {
        fs::set_permissions(&self.path, Permissions::from_mode(0o755))
    }

    /// The folder's own mode keeps other users out.
    fn inner_mode(&self) -> Permissions {
        Permissions::from_mode(if self.writable { 0o777 } else { 0o755 })
    }

    /// The plain files under the subfolder `under`, or `None` if they take more than `most`.
    /// A program may have planted links: none is followed.
    pub fn collect(
        &self,
        under: &str,
        most: ByteSize,
    ) -> Result<Option<BTreeMap<String, Vec<u8>>>> {
        let root = self.path.join(under);
        let (mut files, mut size) = (BTreeMap::new(), 0);
        for entry in WalkDir::new(&root).follow_root_links(false) {
            let entry = entry?;
            if entry.file_type().is_file() {
                size += entry.metadata()?.len();
                if size > most.0 {
                    return Ok(None);
                }
                let name = entry.path().strip_prefix(&root)?.to_string_lossy();
                files.insert(name.into_owned(), fs::read(entry.path())?);
            }
        }
        Ok(Some(files))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}
