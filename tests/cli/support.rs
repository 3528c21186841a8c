//! A scratch folder in which a test writes files and runs `grader`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use rustix::process::Pid;
use serde_json::Value;
use tempfile::TempDir;

pub const GRADER: &str = env!("CARGO_BIN_EXE_grader");

/// A file of this repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Whether `tool` is on the PATH. Its absence skips a test on a user's machine and fails it in CI.
pub fn have(tool: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&path).any(|folder| folder.join(tool).is_file());
    if !found {
        skip(&format!("{tool} is not installed"));
    }
    found
}

/// Says that a test cannot run here, or fails it in CI.
pub fn skip(reason: &str) {
    assert!(std::env::var_os("CI").is_none(), "{reason}");
    // Written to the descriptor itself, which the test harness does not capture.
    let _ = writeln!(std::io::stderr(), "skipped: {reason}");
}

/// A build cache that starts empty in each run of the tests, so that every build step really runs.
pub fn cache() -> &'static Path {
    // Nothing runs when the tests end, so the next run removes the caches that are no longer locked.
    static CACHE: LazyLock<(TempDir, File)> = LazyLock::new(|| {
        let locked =
            |path: &Path| File::open(path).and_then(|folder| folder.lock().map(|()| folder));
        let user = rustix::process::getuid().as_raw();
        let all = std::env::temp_dir().join(format!("grader-test-caches-{user}"));
        fs::create_dir_all(&all).unwrap();
        let _turn = locked(&all).unwrap();
        for old in fs::read_dir(&all).unwrap().flatten() {
            if File::open(old.path()).is_ok_and(|folder| folder.try_lock().is_ok()) {
                let _ = fs::remove_dir_all(old.path());
            }
        }
        let cache = tempfile::tempdir_in(&all).unwrap();
        let lock = locked(cache.path()).unwrap();
        (cache, lock)
    });
    CACHE.0.path()
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

pub struct TestDir(TempDir);

impl TestDir {
    /// The folder is closed to other users, as a teacher's home is.
    pub fn new() -> Self {
        let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
        Self(
            tempfile::Builder::new()
                .permissions(private)
                .tempdir()
                .unwrap(),
        )
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    /// A folder of this repository. Without Landlock, a class must be closed to other users.
    pub fn copy_in(&self, folder: &str) {
        Ran::of(
            self.command("cp")
                .arg("-r")
                .arg(repository(folder))
                .arg("."),
        )
        .exits(0);
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// `program`, to be run in this folder, with the build cache of this run of the tests.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("GRADER_CACHE_DIR", cache())
            .env("XDG_CONFIG_HOME", self.path("config"))
            .stdin(Stdio::null());
        command
    }

    pub fn grader(&self, args: &[&str]) -> Ran {
        Ran::of(self.command(GRADER).args(args))
    }

    /// The result of `grader judge ARGS --json`.
    pub fn judge(&self, args: &[&str]) -> Value {
        self.grader(&[&["judge", "--json"], args].concat()).json()
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(
            self.status,
            Some(status),
            "{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Asserts that stdout or stderr holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let said = self.stdout.contains(text) || self.stderr.contains(text);
        assert!(said, "no {text:?} in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}

/// Asserts a judgement's verdict, and that some message in it holds `words`.
#[track_caller]
pub fn assert_verdict(judgement: &Value, verdict: &str, words: &str) {
    assert_eq!(judgement["verdict"], verdict, "{judgement:#}");
    let cases = judgement["cases"].as_array().unwrap().iter();
    let mut messages = cases
        .chain([judgement])
        .filter_map(|part| part["message"].as_str());
    assert!(
        messages.any(|message| message.contains(words)),
        "no {words:?} in {judgement:#}"
    );
}

impl TestDir {
    /// Judges the source `name` on a problem of one case.
    pub fn judge_source(
        &self,
        name: &str,
        source: impl AsRef<[u8]>,
        case: (&str, &str),
        flags: &[&str],
    ) -> Value {
        self.write("one/1.in", case.0);
        self.write("one/1.ans", case.1);
        self.write(name, source);
        self.judge(&[&["one", name], flags].concat())
    }

    /// A command that runs its arguments as on a host that lacks `features` (see `without.c`).
    pub fn without(&self, features: &[&str]) -> Command {
        let without = self.path("without");
        if !without.exists() {
            self.compile(&repository("tests/programs/without.c"), "without");
        }
        let mut command = self.command("env");
        for feature in features {
            command.arg(&without).arg(feature);
        }
        command
    }

    /// Compiles a C file into this folder, outside the grader.
    pub fn compile(&self, source: &Path, program: &str) -> PathBuf {
        Ran::of(self.command("gcc").args(["-O1", "-o", program]).arg(source)).exits(0);
        self.path(program)
    }
}

/// A temporary folder that every user can enter and write.
pub fn open_folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::set_permissions(
        folder.path(),
        std::os::unix::fs::PermissionsExt::from_mode(0o777),
    )
    .unwrap();
    folder
}

/// Holds a C program back until the test lets it go, or ends.
pub struct Hold(TempDir);

impl Hold {
    pub fn new() -> Self {
        let folder = open_folder();
        fs::write(folder.path().join("held"), "").unwrap();
        Self(folder)
    }

    /// A statement that waits, for five minutes at most. It needs `unistd.h`.
    pub fn statement(&self) -> String {
        let file = self.0.path().join("held");
        format!("for (int i = 0; i < 30000 && access({file:?}, F_OK) == 0; i++) usleep(10000);")
    }

    pub fn release(&self) {
        fs::remove_file(self.0.path().join("held")).unwrap();
    }
}

/// The live processes that work in `folder`, or whose command line mentions it.
pub fn processes_in(folder: &Path) -> Vec<(Pid, String)> {
    let describe = |entry: fs::DirEntry| {
        let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
        let command =
            String::from_utf8_lossy(&fs::read(entry.path().join("cmdline")).ok()?).into_owned();
        let works_there =
            fs::read_link(entry.path().join("cwd")).is_ok_and(|cwd| cwd.starts_with(folder));
        (works_there || command.contains(folder.to_str()?)).then_some((pid, command))
    };
    fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(describe)
        .collect()
}

/// Waits until a grader whose TMPDIR is `temporary` runs a compiled submission.
pub fn wait_for_submission(temporary: &Path) {
    let is_submission = |(_, command): &(Pid, String)| command == "./.out/program\0";
    eventually("the submission runs", || {
        processes_in(temporary).into_iter().find(is_submission)
    });
}

/// Waits for something that must happen, however busy the machine is.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    for _ in 0..30_000 {
        if let Some(found) = look() {
            return found;
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    panic!("gave up waiting until {what}");
}
