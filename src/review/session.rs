//! A graded class in memory, with the marks that the decisions file gives now.

use std::collections::BTreeSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail, ensure};

use super::change::Change;
use super::last_run::LastRun;
use super::saved::SavedCells;
use crate::class::decisions::{self, Decisions, DecisionsFile, GroupValues, History};
use crate::class::mistakes::Mistakes;
use crate::class::{ClassResults, OutDir, ShardRecord, StudentIndex, results};
use crate::report::html::Pages;
use crate::report::warning::Warning;
use crate::table;

/// A spreadsheet that is saving, or a run that clears temporary files, can spoil one try.
const TRIES_TO_SAVE: usize = 3;

/// Changes whenever a file does. `None` if there is no such file.
pub(super) type Stamp = Option<[i64; 4]>;

pub(super) fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some([
        file.ino() as i64,
        file.size() as i64,
        file.ctime(),
        file.ctime_nsec(),
    ])
}

pub struct Session {
    /// The graded folder, with every link resolved.
    pub(super) folder: PathBuf,
    pub(super) results: ClassResults,
    pub(super) results_stamp: Stamp,
    pub(super) last_run: Option<Arc<LastRun>>,
    pub(super) history: History,
    pub(super) decisions: Decisions,
    pub(super) group_values: GroupValues,
    pub(super) saved: SavedCells,
    mistakes: Mistakes,
    /// The folder's decisions, if its last run was told to leave them out.
    ignored_file: Option<PathBuf>,
    /// The decisions file, and what it held when it was last applied.
    pub file: PathBuf,
    applied: Option<Vec<u8>>,
    file_stamp: Stamp,
    /// Why the file as it is now cannot be applied.
    pub(super) file_error: Option<String>,
    /// Rises with each change of the marks.
    pub(super) version: u64,
    /// The version that the folder has, or that could not be written.
    pub(super) written: u64,
    pub(super) is_judging: bool,
    /// The warnings from the last writing of the folder.
    pub(super) warnings: Vec<Warning>,
    pub(super) writing_error: Option<String>,
    pub(super) judging_error: Option<String>,
}

#[derive(Clone)]
pub struct SharedSession(Arc<Mutex<Session>>);

impl SharedSession {
    pub fn new(session: Session) -> Self {
        Self(Arc::new(Mutex::new(session)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Session {
    /// `named` takes the place of the decisions that the folder was graded with.
    pub fn open(folder: &Path, named: Option<&Path>) -> Result<Self> {
        let shown = folder.display();
        results::check_present(folder)?;
        ensure!(
            !ShardRecord::is_in(folder),
            "{shown} holds one shard of a class; review the folder that `grader merge` writes"
        );
        let mut session = Self::read(&OutDir::claim(folder, &[], &[])?)?;
        if let Some(named) = named {
            session.history.named_file = Some(
                named
                    .canonicalize()
                    .or_else(|_| std::path::absolute(named))?,
            );
        }
        session.read_decisions()?;
        Ok(session)
    }

    /// The folder as it is stored, before the decisions file is read.
    pub(super) fn read(out: &OutDir) -> Result<Self> {
        let folder = out.path().canonicalize()?;
        let (mut results, mut last_run) = (ClassResults::read(&folder)?, LastRun::read(&folder)?);
        results.similar = last_run
            .as_mut()
            .map(|it| std::mem::take(&mut it.similar))
            .unwrap_or_default();
        let ignored_file = match last_run.as_ref().is_some_and(|it| it.ignored_decisions) {
            true => decisions::usual_file(&folder).unwrap_or_default(),
            false => None,
        };
        Ok(Self {
            ignored_file,
            group_values: GroupValues::read(&folder)?,
            saved: SavedCells::default(),
            results_stamp: stamp(&folder.join(results::FILE)),
            last_run: last_run.map(Arc::new),
            history: History::read(&folder)?,
            decisions: Decisions::default(),
            mistakes: Mistakes::of(&results),
            file: PathBuf::new(),
            applied: None,
            file_stamp: None,
            file_error: None,
            version: 0,
            written: 0,
            is_judging: false,
            warnings: Vec::new(),
            writing_error: None,
            judging_error: None,
            results,
            folder,
        })
    }

    /// Takes in an edit from outside. A file with an error leaves the marks as they were.
    pub(super) fn refresh(&mut self) {
        if !self.locate_file().is_ok_and(|it| {
            it == self.file && stamp(&it) == self.file_stamp && self.file_error.is_none()
        }) {
            self.file_error = self
                .read_decisions()
                .err()
                .map(|error| format!("{error:#}"));
        }
    }

    fn locate_file(&self) -> Result<PathBuf> {
        Ok(match (&self.history.named_file, &self.ignored_file) {
            (Some(named), _) => named.clone(),
            (None, Some(ignored)) => bail!(
                "{} was graded with --no-decisions; to use {1} now, review with --decisions {1}",
                self.folder.display(),
                ignored.display()
            ),
            (None, None) => {
                decisions::usual_file(&self.folder)?.unwrap_or(self.folder.join("decisions.csv"))
            }
        })
    }

    fn read_decisions(&mut self) -> Result<()> {
        let path = self.locate_file()?;
        self.file_stamp = stamp(&path);
        let bytes = decisions::read_if_present(&path)?;
        ensure!(
            bytes.is_some() || self.history.named_file.is_none(),
            "there is no {}; put it back, or give --decisions the file's new place",
            path.display()
        );
        if path != self.file || bytes != self.applied {
            let students = Vec::from_iter(self.results.students.iter().map(|row| &row.student));
            let file = bytes
                .as_deref()
                .map(|bytes| self.parse(&path, bytes))
                .transpose()?;
            let decisions = Decisions::of(
                file.as_ref(),
                &StudentIndex::of(&students, None),
                &self.results.scheme,
            )?;
            self.file = path;
            self.apply(decisions, bytes);
        }
        Ok(())
    }

    fn parse(&self, path: &Path, bytes: &[u8]) -> Result<DecisionsFile> {
        DecisionsFile::parse(path, bytes, &self.results.scheme, &self.results.problem)
    }

    fn apply(&mut self, decisions: Decisions, bytes: Option<Vec<u8>>) {
        self.history.apply(&decisions, &mut self.results, false);
        self.results.derive_marks();
        (self.decisions, self.applied, self.file_error) = (decisions, bytes, None);
        self.version += 1;
    }

    /// Why nothing can be saved, if the decisions are a workbook.
    pub fn read_only_reason(&self) -> Option<String> {
        self.applied.as_deref().is_some_and(table::is_workbook).then(|| {
            format!(
                "{} is a workbook, which the grader cannot change without losing its formats and \
                 formulas. Edit it in your spreadsheet, and the marks follow each save. To edit \
                 here, put a copy saved as \"CSV UTF-8\" in its place.",
                self.file.display()
            )
        })
    }

    /// Saves `change` into the file as it is now. Returns a remark for the teacher, or nothing.
    pub(super) fn decide(&mut self, change: &Change) -> Result<String> {
        for tries_left in (0..TRIES_TO_SAVE).rev() {
            self.read_decisions()?;
            if let Some(reason) = self.read_only_reason() {
                bail!(reason);
            }
            let (bytes, decisions, edited) = self.edited(change)?;
            let old = self.applied.as_deref();
            if old.unwrap_or(decisions::NEW_FILE.as_bytes()) == bytes {
                return Ok(change.remark(&self.results, &edited));
            }
            match decisions::replace_unchanged(&self.file, old, &bytes) {
                Ok(()) => {
                    let recorded = self.record(change, &edited, &decisions);
                    self.apply(decisions, Some(bytes));
                    return Ok(match recorded {
                        Ok(()) => change.remark(&self.results, &edited),
                        Err(error) => format!("It counts as each student's own: {error:#}"),
                    });
                }
                Err(error) if tries_left == 0 => return Err(error),
                Err(_) => {}
            }
        }
        bail!("nothing was saved")
    }

    /// Notes what `change` has made of the cells of the `edited` students, before `new` is applied.
    fn record(
        &mut self,
        change: &Change,
        edited: &BTreeSet<String>,
        new: &Decisions,
    ) -> Result<()> {
        let (part, column, mut value) = (change.part, &*change.column, String::new());
        let students = self.results.students.iter().map(|row| &row.student);
        for student in students.filter(|it| edited.contains(&it.key)) {
            let texts = [&self.decisions, new]
                .map(|it| it.text(student, part, column, &self.results.scheme));
            value.clone_from(&texts[1]);
            self.saved.note(student, part, column, texts);
        }
        match change.sets_group_value() {
            true => (self.group_values).record(&self.folder, change.field(), edited.clone(), value),
            false => Ok(()),
        }
    }

    /// The new file, what it decides, and the keys of the students whom the change applies to. The
    /// file is read back as `grade` will read it, so that no bad value is ever saved.
    fn edited(&self, change: &Change) -> Result<(Vec<u8>, Decisions, BTreeSet<String>)> {
        let scheme = &self.results.scheme;
        let students = Vec::from_iter(self.results.students.iter().map(|row| &row.student));
        let class = StudentIndex::of(&students, None);
        let edits = change.edits(&self.results, &self.decisions, &self.group_values)?;
        let old = self
            .applied
            .as_deref()
            .unwrap_or(decisions::NEW_FILE.as_bytes());
        let bytes = self
            .parse(&self.file, old)?
            .edited(&edits, &class, scheme)?;
        let file = self.parse(&self.file, &bytes);
        // The line that an error names is not in the teacher's file.
        let file = file.map_err(|error| anyhow::anyhow!("{}", error.root_cause()))?;
        let decisions = Decisions::of(Some(&file), &class, scheme)?;
        for edit in &edits {
            let saved = decisions.text(edit.student, edit.part, edit.column, scheme);
            ensure!(
                saved.is_empty() == edit.value.is_empty(),
                "{} cannot be set here",
                edit.column
            );
        }
        let edited = edits.iter().map(|edit| edit.student.key.clone());
        Ok((bytes, decisions, edited.collect()))
    }

    /// What the teacher should know of the decisions as they are now.
    pub(super) fn decision_warnings(&self) -> Vec<Warning> {
        if self.file_error.is_some() {
            return Vec::new();
        }
        let undone = self.saved.undone(&self.decisions, &self.results.scheme);
        let doubts = self.decisions.warnings(&self.results).into_iter();
        (undone.into_iter().map(Warning::new))
            .chain(doubts.map(Warning::new))
            .collect()
    }

    /// The students whose `entry` or `use` is not the one that was judged, and a digest of each's.
    pub(super) fn unjudged_choices(&self) -> Vec<(String, String)> {
        let choices = self.results.students.iter().filter_map(|row| {
            let digest = self
                .decisions
                .choices_digest(&row.student, &self.results.scheme);
            (digest != row.origin.choices).then(|| (row.student.name.clone(), digest))
        });
        choices.collect()
    }

    pub(super) fn pages(&self) -> Pages<'_> {
        let editable = self
            .read_only_reason()
            .is_none()
            .then_some((&self.decisions, &self.group_values));
        Pages::new(&self.results, &self.folder, &self.mistakes, editable)
    }
}
