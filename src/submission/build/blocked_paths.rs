//! Finding the folders that a toolchain needs and the sandbox hides, such as Homebrew's or Spack's.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::sandbox::paths;
use crate::submission::toolchain::Toolchain;
use crate::text;

/// Advice for a hello-world that failed with `error`. `built` is its program, if it got that far.
/// Only the teacher's tools and our own source are involved, so `ldd` can run unconfined.
pub fn advice(
    toolchain: &Toolchain,
    error: &str,
    built: Option<&Path>,
    workspace: &Path,
) -> Option<String> {
    let mut needed = paths_in(error);
    let programs = needed
        .iter()
        .map(PathBuf::as_path)
        .chain([&*toolchain.tool])
        .chain(built);
    let libraries: Vec<_> = programs.flat_map(shared_libraries).collect();
    needed.extend(libraries);
    let mut readable = paths::system().to_vec();
    readable.extend(
        toolchain
            .readable
            .iter()
            .flat_map(|path| path.canonicalize()),
    );
    readable.extend([workspace, Path::new("/dev"), Path::new("/proc")].map(Path::to_owned));
    let blocked: BTreeSet<_> = (needed.iter().flat_map(|path| path.canonicalize()))
        .filter(|path| path.is_file() && !readable.iter().any(|root| path.starts_with(root)))
        .filter_map(|path| Some(path.parent()?.to_owned()))
        .collect();
    (!blocked.is_empty()).then(|| {
        format!(
            "It needs files that the sandbox hides. Add `readable = {:?}` under [language.{}] in languages.toml",
            Vec::from_iter(blocked),
            toolchain.language.key
        )
    })
}

fn paths_in(text: &str) -> Vec<PathBuf> {
    let words = text.split(|c: char| c.is_whitespace() || ":'\"`‘’(),".contains(c));
    words
        .filter(|word| word.starts_with('/'))
        .map(PathBuf::from)
        .collect()
}

fn shared_libraries(program: &Path) -> Vec<PathBuf> {
    let listed = Command::new("ldd")
        .arg(program)
        .stdin(Stdio::null())
        .output();
    listed.map_or(Vec::new(), |listed| paths_in(&text::decode(&listed.stdout)))
}
