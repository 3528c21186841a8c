//! The zip that Gradescope builds an autograder from: two scripts, the grader and a problem.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::text;

const FORMAT: u32 = 1;
const CALL: &str = "judge.json";
const SCRIPTS: [(&str, &str); 2] = [
    ("setup.sh", include_str!("setup.sh")),
    ("run_autograder", include_str!("run_autograder")),
];

/// The arguments of `grader judge`. They are kept in a file because every process can read
/// another's command line, and the seed is among them.
#[derive(Serialize, Deserialize)]
struct Call {
    format: u32,
    arguments: Vec<String>,
}

/// The arguments that an unpacked autograder holds at `path`.
pub fn arguments(path: &Path) -> Result<Vec<String>> {
    let read = || -> Result<Call> { Ok(serde_json::from_slice(&fs::read(path)?)?) };
    let call = read().with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(
        call.format == FORMAT,
        "{} is another version's; write the autograder again",
        path.display()
    );
    Ok(call.arguments)
}

pub struct Autograder {
    binary: PathBuf,
    /// Files and folders, each after its name in the zip.
    cargo: Vec<(String, PathBuf)>,
}

impl Autograder {
    /// An autograder that runs `binary`, with the libraries that it uses on this machine.
    pub fn running(binary: &Path) -> Result<Self> {
        let mut header = [0; 20];
        File::open(binary)
            .and_then(|file| io::copy(&mut file.take(20), &mut &mut header[..]))
            .with_context(|| format!("cannot read {}", binary.display()))?;
        const X86_64: [u8; 2] = [62, 0];
        ensure!(
            header.starts_with(b"\x7fELF") && header.ends_with(&X86_64),
            "{} is not a program for x86-64 Linux, which Gradescope runs; give --binary a grader that is",
            binary.display()
        );
        Ok(Self {
            binary: binary.to_owned(),
            cargo: libraries(binary)?,
        })
    }

    /// Adds a file or folder under its own name, and returns its path from `/autograder`.
    pub fn carry(&mut self, shelf: &str, path: &Path) -> Result<String> {
        let real =
            (path.canonicalize()).with_context(|| format!("cannot read {}", path.display()))?;
        let name = format!(
            "{shelf}/{}",
            utf8(real.file_name().unwrap_or_default().as_ref())?
        );
        self.cargo.push((name.clone(), real));
        Ok(format!("source/{name}"))
    }

    /// Writes the zip whole or not at all, closed to other users.
    pub fn write(&self, out: &Path, arguments: Vec<String>) -> Result<()> {
        let folder = std::path::absolute(out)?.with_file_name("");
        let folder = (folder.canonicalize())
            .with_context(|| format!("there is no folder for {}", out.display()))?;
        ensure!(
            !self.cargo.iter().any(|(_, path)| folder.starts_with(path)),
            "{} would lie inside the problem that it holds; choose another --out",
            out.display()
        );
        ensure!(
            !out.exists() || is_autograder(out),
            "{} is not an autograder that the grader wrote; move it away, or choose another --out",
            out.display()
        );
        let write = || -> Result<()> {
            let draft = NamedTempFile::new_in(&folder)?;
            self.pack(draft.as_file(), arguments)?;
            draft.persist(out)?;
            Ok(())
        };
        write().with_context(|| format!("cannot write {}", out.display()))
    }

    fn pack(&self, file: &File, arguments: Vec<String>) -> Result<()> {
        let mut zip = ZipWriter::new(BufWriter::new(file));
        for (name, script) in SCRIPTS {
            zip.start_file(name, options(true))?;
            zip.write_all(script.as_bytes())?;
        }
        zip.start_file(CALL, options(false))?;
        let format = FORMAT;
        serde_json::to_writer_pretty(&mut zip, &Call { format, arguments })?;
        add(&mut zip, "grader", &self.binary)?;
        for (name, path) in &self.cargo {
            add(&mut zip, name, path)?;
        }
        Ok(zip.finish()?.flush()?)
    }
}

fn options(executable: bool) -> SimpleFileOptions {
    SimpleFileOptions::default().unix_permissions(if executable { 0o755 } else { 0o644 })
}

/// Links become what they lead to. Hidden files stay, as packages keep settings in them.
fn add(zip: &mut ZipWriter<BufWriter<&File>>, name: &str, root: &Path) -> Result<()> {
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
    for entry in walk.into_iter().filter_entry(|e| e.file_name() != ".git") {
        let entry = entry?;
        let name = Path::new(name).join(entry.path().strip_prefix(root)?);
        let name = utf8(&name)?.trim_end_matches('/');
        let metadata = fs::metadata(entry.path())?;
        if metadata.is_dir() {
            zip.add_directory(name, options(true))?;
        } else if metadata.is_file() {
            let options = options(metadata.permissions().mode() & 0o100 != 0);
            zip.start_file(name, options.large_file(metadata.len() > 1 << 31))?;
            File::open(entry.path())
                .and_then(|mut file| io::copy(&mut file, zip))
                .with_context(|| format!("cannot copy {}", entry.path().display()))?;
        }
    }
    Ok(())
}

fn utf8(name: &Path) -> Result<&str> {
    (name.to_str()).with_context(|| format!("the name {name:?} is not UTF-8; rename it"))
}

fn is_autograder(path: &Path) -> bool {
    let zip = File::open(path).ok().and_then(|f| ZipArchive::new(f).ok());
    zip.is_some_and(|zip| zip.index_for_name(CALL).is_some())
}

/// The loader and the shared libraries of `binary`: none if it is static or foreign.
fn libraries(binary: &Path) -> Result<Vec<(String, PathBuf)>> {
    let listed = Command::new("ldd")
        .arg(std::path::absolute(binary)?)
        .output();
    let listed = listed.context("cannot run ldd, which lists the grader's libraries")?;
    let library = |line: &str| {
        let (line, _address) = line.trim().rsplit_once(" (")?;
        let (name, path) = line.split_once(" => ").unwrap_or((line, line));
        let name = format!("lib/{}", name.rsplit('/').next()?);
        path.starts_with('/').then(|| (name, path.into()))
    };
    let lines = text::decode(&listed.stdout);
    Ok(lines.lines().filter_map(library).collect())
}
