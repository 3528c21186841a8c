//! A problem's zip, unpacked into a private folder for as long as it is needed.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use super::listing::{MOST_FILES, is_hidden};
use crate::run::Workspace;
use crate::units::ByteSize;

const MOST_BYTES: ByteSize = ByteSize::mib(8192);
const LONGEST_LINK: u64 = 4096;

pub struct Unpacked {
    pub archive: PathBuf,
    /// The problem's folder: the top of the archive, or the one folder there.
    pub root: PathBuf,
    workspace: Workspace,
}

impl Unpacked {
    pub fn from(archive: &Path) -> Result<Self> {
        let shown = archive.display();
        let file = File::open(archive).with_context(|| format!("cannot read {shown}"))?;
        let zip = ZipArchive::new(BufReader::new(file))
            .with_context(|| format!("{shown} is neither a problem's folder nor a zip of one"))?;
        let workspace = Workspace::create(false)?;
        let mut unpacked = Self {
            archive: archive.to_owned(),
            root: workspace.path.clone(),
            workspace,
        };
        extract(zip, &unpacked.root).with_context(|| format!("cannot unpack {shown}"))?;
        let top: Vec<_> = (fs::read_dir(&unpacked.root)?.flatten())
            .filter(|entry| !is_hidden(&entry.file_name()))
            .collect();
        if let [only] = &top[..]
            && only.file_type()?.is_dir()
        {
            unpacked.root = only.path();
        }
        Ok(unpacked)
    }
}

impl Drop for Unpacked {
    fn drop(&mut self) {
        self.workspace.remove();
    }
}

fn extract(mut zip: ZipArchive<BufReader<File>>, root: &Path) -> Result<()> {
    ensure!(
        zip.len() <= MOST_FILES,
        "it holds more than the limit of {MOST_FILES} files"
    );
    ensure!(
        zip.decompressed_size().unwrap_or(0) <= MOST_BYTES.0.into(),
        "it unpacks to more than the limit of {MOST_BYTES}"
    );
    let mut links = Vec::new();
    for index in 0..zip.len() {
        let member = zip.by_index(index)?;
        let name = member.name()?.into_owned();
        let inside = member.enclosed_name();
        let path = root.join(inside.with_context(|| format!("{name} lies outside it"))?);
        if member.is_dir() {
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(root)).context(name.clone())?;
        if member.is_symlink() {
            links.push((io::read_to_string(member.take(LONGEST_LINK))?, path, name));
        } else {
            let size = member.size();
            File::create(path)
                .and_then(|mut file| io::copy(&mut member.take(size + 1), &mut file))
                .ok()
                .filter(|written| *written == size)
                .with_context(|| format!("{name} is damaged, or the disk is full"))?;
        }
    }
    // Links come last, so that nothing is ever written through one.
    for (target, path, name) in &links {
        std::os::unix::fs::symlink(target, path).context(name.clone())?;
    }
    for (_, path, name) in &links {
        let escapes = path
            .canonicalize()
            .is_ok_and(|real| !real.starts_with(root));
        ensure!(!escapes, "the link {name} leads outside it");
    }
    Ok(())
}
