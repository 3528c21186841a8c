//! Finding the folders that a toolchain needs and the sandbox hides, such as Homebrew's or Spack's.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::sandbox::paths;
use crate::submission::toolchain::Toolchain;
use crate::text;

/// Programs try these in passing, and do without them.
const NEVER_NEEDED: [&str; 9] = [
    "/dev",
    "/proc",
    "/sys",
    "/etc/nsswitch.conf",
    "/etc/passwd",
    "/etc/group",
    "/etc/hosts",
    "/etc/host.conf",
    "/etc/resolv.conf",
];

/// Advice for a hello-world that failed with `error`. `built` is its program, if it got that far,
/// and `denied` what a tracer saw it refused.
/// Only the teacher's tools and our own source are involved, so `ldd` can run unconfined.
pub fn advice(
    toolchain: &Toolchain,
    error: &str,
    built: Option<&Path>,
    denied: Vec<PathBuf>,
    workspace: &Path,
) -> Option<String> {
    let mut needed = paths_in(error);
    needed.retain(|path| path.is_file());
    let programs = needed
        .iter()
        .map(PathBuf::as_path)
        .chain([&*toolchain.tool])
        .chain(built);
    let libraries: Vec<_> = programs.flat_map(shared_libraries).collect();
    needed.extend(denied);
    let mut readable = paths::system().to_vec();
    readable.extend(
        toolchain
            .readable
            .iter()
            .flat_map(|path| path.canonicalize()),
    );
    readable.extend(NEVER_NEEDED.map(PathBuf::from));
    readable.push(workspace.to_owned());
    // A folder that holds the grader's own, such as /tmp, must stay hidden.
    let is_blocked = |path: &PathBuf| {
        !readable.iter().any(|root| path.starts_with(root)) && !workspace.starts_with(path)
    };
    let real = |paths: Vec<PathBuf>| paths.into_iter().flat_map(|path| path.canonicalize());
    // A library seldom comes alone, so its folder is named.
    let folders = real(libraries).filter(is_blocked);
    let folders = folders.filter_map(|library| Some(library.parent()?.to_owned()));
    let mut blocked = Vec::from_iter(real(needed).filter(is_blocked).chain(folders));
    blocked.sort();
    blocked.dedup_by(|inner, outer| inner.starts_with(outer));
    (!blocked.is_empty()).then(|| {
        format!(
            "It needs files that the sandbox hides. Add `readable = {blocked:?}` under [language.{}] in languages.toml",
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
