//! Finding a language's compiler or interpreter on this machine.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use super::cache::{self, Cache};
use super::languages::{Language, Placeholders};
use crate::sandbox::{Isolation, paths};
use crate::text;

const SYSTEM_PATH: &str = "/usr/local/bin:/usr/bin:/bin";

/// These pose as the compiler, and need a home folder that a confined compile does not have.
const WRAPPERS: [&str; 4] = ["ccache", "sccache", "distcc", "icecc"];

#[derive(Clone, Debug)]
pub struct Toolchain {
    pub language: Arc<Language>,
    /// As found, since `clang++` behaves by the name that it is called by.
    pub tool: PathBuf,
    real_folder: PathBuf,
    /// The real path of the virtual machine that runs what the tool builds.
    runtime: Option<PathBuf>,
    /// The folders of installed packages, such as those of an active Python venv.
    pub(super) packages: Vec<PathBuf>,
    pub version: String,
    pub readable: Vec<PathBuf>,
    /// Changes when the tool, its packages or its entry in the table do.
    pub digest: String,
}

impl Toolchain {
    /// The error says what to install.
    pub fn find(
        language: &Arc<Language>,
        isolation: Isolation,
        cache: &Cache,
    ) -> Result<Self, String> {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders: Vec<_> = std::env::split_paths(&path)
            .filter(|folder| folder.is_absolute())
            .collect();
        let candidates = language
            .tool
            .iter()
            .flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
        let is_in_reach =
            |path: &Path| isolation != Isolation::UserOnly || paths::open_to_others(path);
        let mut runtimes = (language.runtime.iter()).flat_map(|name| {
            folders
                .iter()
                .flat_map(move |folder| folder.join(name).canonicalize())
        });
        let runtime = runtimes.find(|path| path.is_file() && is_in_reach(path));
        if let (None, Some(name)) = (&runtime, language.runtime.first()) {
            return Err(not_installed(language, name));
        }
        let mut out_of_reach = None;
        for (tool, real, mut packages) in
            candidates.filter_map(|candidate| resolve(language, candidate))
        {
            packages.retain(|folder| is_in_reach(folder));
            if !(is_in_reach(&tool) && is_in_reach(&real)) {
                out_of_reach = Some(real);
            } else if let Some(toolchain) = Self::describe(language, tool, &real, packages, cache) {
                return Ok(toolchain.with_runtime(runtime));
            }
        }
        Err(match out_of_reach {
            Some(tool) => format!(
                "without Landlock, programs run as an unprivileged user, who cannot reach {}. \
                 Install {} in a folder that every user can enter",
                tool.display(),
                language.name
            ),
            None => not_installed(language, &language.tool[0]),
        })
    }

    fn with_runtime(mut self, runtime: Option<PathBuf>) -> Self {
        if let Some(runtime) = &runtime {
            self.readable.extend(paths::installation_of(runtime));
            let stamp = fs::metadata(runtime).map(|it| (it.len(), it.mtime())).ok();
            self.digest = cache::digest(&(&self.digest, runtime, stamp));
        }
        Self { runtime, ..self }
    }

    fn describe(
        language: &Arc<Language>,
        tool: PathBuf,
        real: &Path,
        packages: Vec<PathBuf>,
        cache: &Cache,
    ) -> Option<Self> {
        let metadata = fs::metadata(real).ok()?;
        let stamp = (
            real,
            metadata.len(),
            metadata.mtime(),
            metadata.mtime_nsec(),
        );
        let version = language
            .version
            .clone()
            .unwrap_or_else(|| vec!["--version".to_owned()]);
        // A JVM's warnings about its options come first, and would hide an upgrade of the tool.
        let ask = || {
            let mut lines = printed_lines(&tool, &version).into_iter();
            lines.find(|line| !line.contains("warning:")).ok_or(())
        };
        let version = cache.remember(&("version", &tool, stamp, &version), ask);
        let version = version.unwrap_or_else(|()| real.display().to_string());
        let mut readable = paths::installation_of(real);
        let real_folder = real.parent()?;
        let further = language.readable.iter();
        let further = further.map(|path| with_tool_folder(&path.to_string_lossy(), real_folder));
        readable.extend(further.flat_map(fs::canonicalize));
        readable.push(tool.clone());
        readable.extend(packages.iter().cloned());
        let installed: Vec<_> = packages.iter().map(|folder| names_in(folder)).collect();
        Some(Self {
            digest: cache::digest(&(stamp, &version, &**language, installed)),
            language: language.clone(),
            tool,
            real_folder: real_folder.to_owned(),
            runtime: None,
            packages,
            version,
            readable,
        })
    }

    pub fn placeholders(&self) -> Placeholders {
        let packages = Vec::from_iter(self.packages.iter().map(|folder| folder.to_string_lossy()));
        Placeholders::default()
            .with("packages", packages.join(":"))
            .with("tool", self.tool.display())
            .with(
                "runtime",
                self.runtime.as_ref().unwrap_or(&self.tool).display(),
            )
            .with("tool_folder", self.real_folder.display())
    }

    pub fn search_path(&self) -> String {
        let runtime = self.runtime.as_deref().and_then(Path::parent);
        let folders = [&*self.real_folder].into_iter().chain(runtime);
        String::from_iter(folders.map(|folder| format!("{}:", folder.display()))) + SYSTEM_PATH
    }

    /// `command` with its placeholders filled in and its program given by its full path.
    pub fn command(&self, command: &[String], placeholders: &Placeholders) -> Vec<String> {
        let mut argv = placeholders.fill(command);
        if let Some(program) = argv.first_mut().filter(|program| !program.contains('/')) {
            let found = std::env::split_paths(&self.search_path())
                .map(|folder| folder.join(&*program))
                .find(|path| path.is_file());
            *program = found.map_or(program.clone(), |path| path.to_string_lossy().into_owned());
        }
        argv
    }
}

fn with_tool_folder(text: &str, folder: &Path) -> String {
    text.replace("{tool_folder}", &folder.to_string_lossy())
}

fn not_installed(language: &Language, tool: &str) -> String {
    let (name, install) = (&language.name, &language.install);
    match install.is_empty() {
        true => format!("{name} needs `{tool}` on the PATH"),
        false => format!(
            "{name} needs `{tool}`, which is not on the PATH or does not work. To install it: {install}"
        ),
    }
}

/// All that a program inherits. `home` is its working directory.
pub fn environment(toolchain: Option<&Toolchain>, home: &Path) -> Vec<String> {
    let home = home.to_string_lossy().into_owned();
    let path = toolchain.map_or(SYSTEM_PATH.to_owned(), Toolchain::search_path);
    let mut variables = BTreeMap::from([
        ("PATH", path),
        ("LANG", "C.UTF-8".to_owned()),
        ("HOME", home.clone()),
        ("TMPDIR", home),
    ]);
    if let Some(toolchain) = toolchain {
        for (name, value) in &toolchain.language.environment {
            variables.insert(name, with_tool_folder(value, &toolchain.real_folder));
        }
    }
    variables
        .into_iter()
        .map(|(name, value)| format!("{name}={value}"))
        .collect()
}

/// The tool behind `candidate`, its real path and its folders of packages. The shims of pyenv and rustup fork, so they
/// are asked where it is.
fn resolve(language: &Language, candidate: PathBuf) -> Option<(PathBuf, PathBuf, Vec<PathBuf>)> {
    fs::metadata(&candidate)
        .ok()
        .filter(|metadata| metadata.is_file() && metadata.mode() & 0o111 != 0)?;
    let mut packages = Vec::new();
    let tool = if language.locate.is_empty() {
        candidate
    } else {
        let mut lines = printed_lines(&candidate, &language.locate)
            .into_iter()
            .map(PathBuf::from);
        let place = lines.next()?;
        packages.extend(
            lines
                .filter(|folder| folder.is_absolute())
                .flat_map(fs::canonicalize),
        );
        if place.is_dir() {
            place.join("bin").join(candidate.file_name()?)
        } else {
            place
        }
    };
    let real = tool.canonicalize().ok()?;
    (!WRAPPERS.iter().any(|wrapper| real.ends_with(wrapper))).then_some((tool, real, packages))
}

/// Without Python's cache, which comes and goes.
fn names_in(folder: &Path) -> BTreeSet<OsString> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .map(|entry| entry.file_name())
        .filter(|name| name != "__pycache__")
        .collect()
}

/// The lines that are not empty; none if the tool fails.
fn printed_lines(tool: &Path, args: &[String]) -> Vec<String> {
    // Never from the current folder: a student's rust-toolchain.toml there could name any program.
    let output = Command::new(tool)
        .args(args)
        .current_dir("/")
        .stdin(Stdio::null())
        .output();
    let Some(output) = output.ok().filter(|output| output.status.success()) else {
        return Vec::new();
    };
    let said = if output.stdout.is_empty() {
        output.stderr
    } else {
        output.stdout
    };
    let said = text::decode(&said);
    said.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(str::to_owned)
        .collect()
}
