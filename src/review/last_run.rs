//! How the last `grade` or `merge` wrote a folder, so that `review` can write it alike.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::class::{OutDir, StateFile};
use crate::similarity::Comparison;
use crate::text;

const FILE: StateFile = StateFile::new("last-run.json", 1);
/// These held for one run, and `review` names the decisions itself.
const NOT_REPEATED: [&str; 4] = [
    "--confirm-decisions",
    "--no-decisions",
    "--decisions",
    "--json",
];

#[derive(Serialize, Deserialize)]
pub struct LastRun {
    /// The name of the level.
    pub feedback: String,
    /// An absolute path.
    pub worksheet: Option<String>,
    pub worksheet_column: Option<String>,
    pub overwrites_marks: bool,
    pub ignored_decisions: bool,
    /// `None` after a `merge`.
    pub command: Option<GradeCommand>,
    pub similar: Vec<Comparison>,
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    run: T,
}

#[derive(Serialize, Deserialize)]
pub struct GradeCommand {
    working_folder: String,
    /// The real path of `--out`.
    out: String,
    /// The arguments after the word `grade`.
    arguments: Vec<String>,
}

impl LastRun {
    /// `None` if the folder was written by an earlier release, or by a run that was stopped.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let stored: Option<Stored<Self>> = FILE.read(folder)?;
        Ok(stored.map(|it| it.run))
    }

    pub fn save(&self, out: &OutDir) -> Result<()> {
        FILE.write(out.path(), Stored { run: self })
    }

    /// Before new results are written, so that they never go with an older run's settings.
    pub fn forget(out: &OutDir) -> Result<()> {
        FILE.remove(out.path())
    }
}

impl GradeCommand {
    /// `None` unless this process is a `grade` whose paths are all text.
    pub fn of_this_process(out: &Path) -> Option<Self> {
        let mut given = std::env::args_os().skip(1);
        given.next().filter(|command| command == "grade")?;
        let mut arguments = Vec::new();
        while let Some(argument) = given.next() {
            let argument = argument.into_string().ok()?;
            if argument == "--decisions" {
                given.next();
            } else if !NOT_REPEATED.contains(&argument.split('=').next()?) {
                arguments.push(argument);
            }
        }
        Some(Self {
            working_folder: std::env::current_dir().ok()?.to_str()?.to_owned(),
            out: out.canonicalize().ok()?.to_str()?.to_owned(),
            arguments,
        })
    }

    /// Runs it again for the real path `folder`, and returns all that it said.
    pub fn repeat(&self, folder: &Path, named_decisions: Option<&Path>) -> Result<String> {
        ensure!(
            folder == Path::new(&self.out),
            "this folder was graded in another place"
        );
        let decisions = named_decisions.map(|path| [Path::new("--decisions"), path]);
        let ran = Command::new(std::env::current_exe()?)
            .arg("grade")
            .args(decisions.iter().flatten())
            .args(&self.arguments)
            .current_dir(&self.working_folder)
            .stdin(Stdio::null())
            .output()
            .with_context(|| format!("cannot run `grader grade` in {}", self.working_folder))?;
        let remarks = text::decode(&ran.stderr);
        let error = remarks
            .rsplit_once("error: ")
            .map_or("it was stopped", |(_, error)| error.trim());
        ensure!(ran.status.success(), "{error}");
        Ok(format!("{remarks}{}", text::decode(&ran.stdout)))
    }
}
