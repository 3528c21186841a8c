//! Keeps a folder in step with the session, and the session with edits and runs from outside.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::last_run::LastRun;
use super::session::{Session, SharedSession, stamp};
use super::status::Status;
use crate::class::worksheet::{TypedValues, Worksheet};
use crate::class::{ClassResults, OutDir, results};
use crate::report::folder;
use crate::report::warning::Warning;

const PAUSE: Duration = Duration::from_millis(200);
/// Writing a large class keeps every core busy, and the teacher's next save must not wait for one.
const NICENESS: i32 = 15;

pub struct Follower<'a> {
    session: SharedSession,
    /// Hears what the terminal should show.
    say: &'a dyn Fn(&str),
    /// The choices that `grade` was last run for, so that a failure is not repeated without end.
    tried: Vec<(String, String)>,
    /// The warnings that the terminal has shown.
    said: Vec<Warning>,
}

impl<'a> Follower<'a> {
    pub fn new(session: SharedSession, say: &'a dyn Fn(&str)) -> Self {
        Self {
            session,
            say,
            tried: Vec::new(),
            said: Vec::new(),
        }
    }

    /// Runs until `stop` is set, and then writes what is left. Fails if the folder lacks a decision.
    pub fn run(mut self, stop: &AtomicBool) -> Result<()> {
        while !stop.load(Ordering::Relaxed) {
            std::thread::sleep(PAUSE);
            self.step();
        }
        // One step may run `grade`, the next takes that in, and the third writes what came meanwhile.
        (0..3).for_each(|_| self.step());
        let session = self.session.lock();
        let unsaid = session.warnings.iter().filter(|it| !self.said.contains(it));
        unsaid.for_each(|it| (self.say)(&it.to_string()));
        match &Status::of(&session).problems[..] {
            [] if session.written == session.version => Ok(()),
            [] => bail!(
                "your decisions are saved, but the sheets and feedback lack the last; grade or review again"
            ),
            problems => bail!("{}", problems.join("\n")),
        }
    }

    fn step(&mut self) {
        let mut session = self.session.lock();
        session.refresh();
        let (folder, choices) = (session.folder.clone(), session.unjudged_choices());
        let is_regraded =
            || stamp(&folder.join(results::FILE)) != self.session.lock().results_stamp;
        let is_unwritten = session.written != session.version;
        let can_judge = session.file_error.is_none() && !choices.is_empty();
        if choices.is_empty() {
            session.judging_error = None;
        }
        drop(session);
        if is_regraded() || is_unwritten {
            // Claiming a folder that was moved away would make a new one in its place.
            if let Err(error) = results::check_present(&folder) {
                self.session.lock().writing_error = Some(format!("{error:#}"));
                return;
            }
            // While another run has the folder, the work waits for a later step.
            let Ok(out) = OutDir::claim(&folder, &[], &[]) else {
                return;
            };
            if is_regraded() {
                self.tried.clear();
                return self.reload(&out);
            }
            self.session.lock().is_judging = can_judge && choices != self.tried;
            self.write(&out);
        }
        if !can_judge {
            self.tried.clear();
        } else if std::mem::replace(&mut self.tried, choices.clone()) != choices {
            self.judge(&folder);
        }
    }

    fn reload(&self, out: &OutDir) {
        let read = Session::read(out);
        let mut session = self.session.lock();
        match read {
            Ok(mut new) => {
                new.version = session.version + 1;
                new.saved = std::mem::take(&mut session.saved);
                new.refresh();
                *session = new;
            }
            Err(error) => {
                session.writing_error = Some(format!("{error:#}"));
                (session.written, session.is_judging) = (session.version, false);
            }
        }
    }

    fn write(&mut self, out: &OutDir) {
        let session = self.session.lock();
        let (results, history) = (session.results.clone(), session.history.clone());
        let (version, last_run) = (session.version, session.last_run.clone());
        let mut warnings = session.decision_warnings();
        drop(session);
        let work = || {
            // On Linux this holds for the calling thread, and for those that it starts.
            rustix::process::nice(NICENESS).ok();
            let last_run = last_run.context(
                "the folder was last written by an earlier release, or by a run that was stopped; grade again",
            )?;
            history.save(out)?;
            write_folder(out, &results, &last_run)
        };
        let written = std::thread::scope(|scope| scope.spawn(work).join())
            .unwrap_or_else(|_| Err(anyhow!("the grader failed; please report it")));
        let mut session = self.session.lock();
        session.results_stamp = stamp(&out.path().join(results::FILE));
        session.written = version;
        let (of_folder, error) = written.unwrap_or_else(|error| (Vec::new(), Some(error)));
        warnings.extend(of_folder);
        session.writing_error = error.map(|error| format!("{error:#}"));
        session.warnings.clone_from(&warnings);
        drop(session);
        // A list of students that shrinks with each save is shown again only at the end.
        for warning in warnings {
            if !self.said.iter().any(|said| warning.repeats(said)) {
                (self.say)(&warning.to_string());
                self.said.push(warning);
            }
        }
    }

    /// Which files make a part can change with the choice, so only `grade` itself gives the right mark.
    fn judge(&self, folder: &Path) {
        let mut session = self.session.lock();
        session.is_judging = true;
        let (last_run, named) = (session.last_run.clone(), session.history.named_file.clone());
        drop(session);
        let command = last_run.as_ref().and_then(|it| it.command.as_ref());
        let command = command.context("the last run here was not a `grader grade` of this release");
        match command.and_then(|it| it.repeat(folder, named.as_deref())) {
            Ok(said) => (self.say)(&format!("graded again for a choice of program\n{said}")),
            Err(error) => {
                let mut session = self.session.lock();
                (session.judging_error, session.is_judging) = (Some(format!("{error:#}")), false);
            }
        }
    }
}

/// The warnings, and why the worksheet was not filled. The rest is written even then.
fn write_folder(
    out: &OutDir,
    results: &ClassResults,
    last_run: &LastRun,
) -> Result<(Vec<Warning>, Option<anyhow::Error>)> {
    let typed = TypedValues::of(last_run.overwrites_marks);
    let fill = |path: &String| {
        let sheet = Worksheet::read(Path::new(path), last_run.worksheet_column.as_deref())?;
        sheet.fill(&results.students, out, typed)
    };
    let filled = last_run.worksheet.as_ref().map(fill).transpose();
    let options = folder::Options {
        feedback: last_run
            .feedback
            .parse()
            .map_err(|error: String| anyhow!(error))?,
        worksheet: filled.as_ref().ok().and_then(Option::as_ref),
    };
    let warnings = folder::write(out.path(), results, &options)?;
    Ok((
        warnings,
        filled
            .context("only worksheet.csv could not be filled")
            .err(),
    ))
}
