//! A scratch folder, and the ways to time and report what runs in it.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub struct Bench(TempDir);

impl Bench {
    pub fn new() -> Self {
        Self(
            tempfile::Builder::new()
                .permissions(Permissions::from_mode(0o700))
                .tempdir()
                .unwrap(),
        )
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Cargo's library path is dropped: it would slow every baseline's start.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(self.0.path())
            .env_remove("LD_LIBRARY_PATH");
        command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    }

    /// `arguments` are split at spaces. The cache is this folder's own, so it starts cold.
    pub fn grader(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_grader"));
        command
            .args(arguments.split(' '))
            .env("GRADER_CACHE_DIR", self.path("cache"));
        command
    }

    pub fn json(&self, arguments: &str) -> serde_json::Value {
        let output = self
            .grader(arguments)
            .arg("--json")
            .stdout(Stdio::piped())
            .output()
            .unwrap();
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Compiles a C or Rust file of the repository to `program`.
    pub fn compile(&self, source: &str, program: &str) -> PathBuf {
        let (compiler, flags) = if source.ends_with(".rs") {
            ("rustc", &["-O", "--edition=2021", "-Cstrip=symbols"][..])
        } else {
            ("gcc", &["-O2"][..])
        };
        time(
            self.command(compiler)
                .args(flags)
                .arg(repository(source))
                .args(["-o", program]),
            0,
        );
        self.path(program)
    }
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}

/// The seconds that `command` takes. It must exit with `status`, so that no failure is timed.
pub fn time(command: &mut Command, status: i32) -> f64 {
    seconds(|| {
        assert_eq!(
            command.status().unwrap().code(),
            Some(status),
            "{command:?}"
        )
    })
}

/// The seconds that a successful `command` takes, and its own peak memory in MB.
pub fn time_and_memory(command: &mut Command) -> (f64, f64) {
    let mut peak: f64 = 0.0;
    let took = seconds(|| {
        let mut child = command.spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            let status =
                fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let kib = status.lines().find_map(|line| {
                line.strip_prefix("VmHWM:")?
                    .split_whitespace()
                    .next()?
                    .parse()
                    .ok()
            });
            peak = peak.max(kib.unwrap_or(0.0) / 1024.0);
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(child.wait().unwrap().success(), "{command:?}");
    });
    (took, peak)
}

/// The median of each measure. They take turns, so that a change in load hits all alike.
pub fn medians<const N: usize>(rounds: usize, mut measure: impl FnMut() -> [f64; N]) -> [f64; N] {
    let samples: Vec<_> = (0..rounds).map(|_| measure()).collect();
    std::array::from_fn(|index| {
        let mut column: Vec<_> = samples.iter().map(|sample| sample[index]).collect();
        column.sort_by(f64::total_cmp);
        column[rounds / 2]
    })
}

pub fn show(what: &str, value: f64, unit: &str) {
    println!("  {what:<62}{value:>9.3} {unit}");
}

pub fn at_most(what: &str, value: f64, target: f64, unit: &str) {
    show(
        what,
        value,
        &format!(
            "{unit:<5} target: at most {target}{}",
            if value <= target { "" } else { "  MISSED" }
        ),
    );
}

pub fn at_least(what: &str, value: f64, target: f64, unit: &str) {
    show(
        what,
        value,
        &format!(
            "{unit:<5} target: at least {target}{}",
            if value >= target { "" } else { "  MISSED" }
        ),
    );
}
