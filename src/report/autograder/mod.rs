//! The zip that Gradescope builds an autograder from: two scripts, the grader and a problem.

use std::collections::BTreeSet;
use std::fs::{self, File, Permissions};
use std::io::{self, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::class::Setup;
use crate::{atomic, text};

const FORMAT: u32 = 1;
const CALL: &str = "judge.json";
/// From `/autograder`, where the scripts run.
const UNPACKED_INTO: &str = "source";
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
    /// Each after its name in the zip.
    libraries: Vec<(String, PathBuf)>,
    /// What `setup.sh` installs beyond its own list.
    pub packages: BTreeSet<String>,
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
            libraries: libraries(binary)?,
            packages: BTreeSet::new(),
        })
    }

    /// Writes the zip whole or not at all, closed to other users. `more_arguments` are for `judge`.
    pub fn write(&self, out: &Path, setup: &Setup, more_arguments: &[String]) -> Result<()> {
        let folder = std::path::absolute(out)?.with_file_name("");
        let folder = (folder.canonicalize())
            .with_context(|| format!("there is no folder for {}", out.display()))?;
        ensure!(
            !setup.originals.iter().any(|path| folder.starts_with(path)),
            "{} would lie inside the problem that it holds; choose another --out",
            out.display()
        );
        ensure!(
            !out.exists() || is_autograder(out),
            "{} is not an autograder that the grader wrote; move it away, or choose another --out",
            out.display()
        );
        let arguments = setup.call.arguments(Path::new(UNPACKED_INTO)).into_iter();
        let mut arguments = Vec::from_iter(arguments.map(|it| it.to_string_lossy().into_owned()));
        // Straight after the problem, where no flag can take the submission for its value.
        arguments.splice(1..1, more_arguments.iter().cloned());
        atomic::replace(out, |file| self.pack(file, setup, arguments))
    }

    fn pack(&self, file: &mut atomic::Writer, setup: &Setup, arguments: Vec<String>) -> Result<()> {
        file.get_ref()
            .set_permissions(Permissions::from_mode(0o600))?;
        let mut zip = ZipWriter::new(file);
        for (name, script) in SCRIPTS {
            zip.start_file(name, options(true))?;
            zip.write_all(script.as_bytes())?;
        }
        zip.start_file("packages.txt", options(false))?;
        (self.packages.iter()).try_for_each(|package| writeln!(zip, "{package}"))?;
        zip.start_file(CALL, options(false))?;
        let format = FORMAT;
        serde_json::to_writer_pretty(&mut zip, &Call { format, arguments })?;
        add(&mut zip, "grader", &self.binary)?;
        let libraries = self.libraries.iter().map(|(name, path)| (name, path));
        for (name, path) in libraries.chain(&setup.files) {
            add(&mut zip, name, path).with_context(|| format!("cannot copy {}", path.display()))?;
        }
        Ok(zip.finish()?.flush()?)
    }
}

fn options(executable: bool) -> SimpleFileOptions {
    SimpleFileOptions::default().unix_permissions(if executable { 0o755 } else { 0o644 })
}

fn add(zip: &mut ZipWriter<&mut atomic::Writer>, name: &str, path: &Path) -> Result<()> {
    let mut file = File::open(path)?;
    let metadata = file.metadata()?;
    let options = options(metadata.permissions().mode() & 0o100 != 0);
    // The binary and the tests are large, and a higher level saves little of them.
    let options = options.compression_level(Some(1));
    zip.start_file(name, options.large_file(metadata.len() > 1 << 31))?;
    io::copy(&mut file, zip)?;
    Ok(())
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
