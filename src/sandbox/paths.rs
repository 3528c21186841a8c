//! The parts of the system that every program may read, and what file modes leave open.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use walkdir::WalkDir;

/// The folders of an installation that hold programs and their data. Not `src`, `etc` or `var`.
const CODE_FOLDERS: [&str; 7] = [
    "bin", "lib", "lib32", "lib64", "libexec", "include", "share",
];

const OTHER_SYSTEM_PATHS: [&str; 11] = [
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/ld.so.cache",
    "/etc/locale.alias",
    "/etc/localtime",
    "/etc/timezone",
    "/etc/crypto-policies",
    "/sys/devices/system/cpu",
    "/nix/store",
    "/gnu/store",
];

/// Debian keeps parts of these runtimes in /etc.
const RUNTIME_SETTINGS: [&str; 2] = ["java", "python"];

/// Real paths, none inside another.
pub fn system() -> &'static [PathBuf] {
    static PATHS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
        let code = ["/", "/usr", "/usr/local"]
            .into_iter()
            .flat_map(|prefix| CODE_FOLDERS.map(|name| Path::new(prefix).join(name)));
        let settings = entries(Path::new("/etc"), |name| {
            RUNTIME_SETTINGS
                .iter()
                .any(|runtime| name.starts_with(runtime))
        });
        let all = code
            .chain(settings)
            .chain(OTHER_SYSTEM_PATHS.map(PathBuf::from));
        let mut real: Vec<_> = all.flat_map(fs::canonicalize).collect();
        real.sort();
        real.dedup_by(|inner, outer| inner.starts_with(outer));
        real
    });
    &PATHS
}

/// What a toolchain needs beyond [`system`], given the real path of its program.
pub fn installation_of(program: &Path) -> Vec<PathBuf> {
    let is_system = |path: &Path| system().iter().any(|root| path.starts_with(root));
    let prefix = program
        .parent()
        .filter(|folder| folder.ends_with("bin"))
        .and_then(Path::parent);
    let mut needed = vec![program.to_owned()];
    if let Some(prefix) = prefix.filter(|_| !is_system(program)) {
        // The prefix may be a home folder or ~/.local, so never grant all of it, nor its `share`.
        needed.extend(entries(prefix, |name| {
            (CODE_FOLDERS.contains(&name) && name != "share")
                || ["conf", "release", "pyvenv.cfg"].contains(&name)
                || name.ends_with("-linux-gnu")
        }));
    }
    needed.retain(|path| !is_system(path));
    needed
}

fn entries(folder: &Path, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let listed = fs::read_dir(folder).into_iter().flatten().flatten();
    listed
        .filter(|entry| entry.file_name().to_str().is_some_and(&wanted))
        .map(|entry| entry.path())
        .collect()
}

fn others_may(path: &Path, bits: u32) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.mode() & bits != 0)
}

const READ_OR_WRITE: u32 = 0o006;
const ENTER: u32 = 0o001;

/// Whether a user who owns nothing can get to `path`, and enter it if it is a folder.
pub fn open_to_others(path: &Path) -> bool {
    path.ancestors()
        .all(|step| others_may(step, if step.is_dir() { ENTER } else { READ_OR_WRITE }))
}

/// Something at or under the real path `path` that any user can read or write.
pub fn exposed_to_others(path: &Path) -> Option<PathBuf> {
    if !open_to_others(path) {
        return None;
    }
    let walk = WalkDir::new(path).into_iter();
    let reachable =
        walk.filter_entry(|entry| !entry.file_type().is_dir() || others_may(entry.path(), ENTER));
    reachable
        .flatten()
        .find(|entry| !entry.file_type().is_symlink() && others_may(entry.path(), READ_OR_WRITE))
        .map(walkdir::DirEntry::into_path)
}
