//! What the page shows of the session: who is left, what is being written, and what is amiss.

use serde::Serialize;

use super::session::Session;
use crate::class::StudentResult;
use crate::text;

#[derive(Serialize)]
pub struct Status<'a> {
    version: u64,
    /// The keys of those who wait for a decision.
    left: Vec<&'a str>,
    progress: &'static str,
    /// What keeps the marks from following the decisions.
    pub problems: Vec<String>,
    warnings: Vec<String>,
}

/// A doubt about whose hand-in it is does not count: only the roster settles it.
fn is_left(row: &StudentResult) -> bool {
    !row.breakdown.unmarked.is_empty()
        || (row.reasons_to_look()).any(|reason| !row.student.findings.contains(reason.finding))
}

impl<'a> Status<'a> {
    pub fn of(session: &'a Session) -> Self {
        let problems = problems(session);
        let progress = if session.is_judging {
            "Judging the chosen program…"
        } else if session.written != session.version {
            "Writing the sheets and feedback…"
        } else if problems.is_empty() {
            "Sheets and feedback are up to date"
        } else {
            "Sheets and feedback are not up to date"
        };
        let left = session.results.students.iter().filter(|row| is_left(row));
        let warnings = (session.read_only_reason().into_iter())
            .chain(session.warnings.iter().map(ToString::to_string))
            .chain(open_in_spreadsheet(session));
        Self {
            version: session.version,
            left: left.map(|row| &*row.student.key).collect(),
            progress,
            problems: problems.iter().map(|it| text::printable(it)).collect(),
            warnings: warnings.map(|it| text::printable(&it)).collect(),
        }
    }
}

fn problems(session: &Session) -> Vec<String> {
    let file = (session.file_error.as_ref())
        .map(|error| format!("The decisions cannot be read, so nothing can be saved: {error}"));
    let writing = (session.writing_error.as_ref()).map(|error| {
        format!("Your decisions are saved, but the sheets and feedback lack them: {error}")
    });
    let judging = session.judging_error.as_ref().map(|error| {
        let names = Vec::from_iter(session.unjudged_choices().into_iter().map(|(name, _)| name));
        format!(
            "The choice of program is saved but not judged, so the mark is still the old one, for {}. \
             Grade the class again. It could not be done from here: {error}",
            names.join(", ")
        )
    });
    [file, writing, judging].into_iter().flatten().collect()
}

/// LibreOffice and Excel each leave a file beside the one that they have open.
fn open_in_spreadsheet(session: &Session) -> Option<String> {
    let name = session.file.file_name()?.to_string_lossy();
    let locks = [format!(".~lock.{name}#"), format!("~${name}")];
    let is_open = locks
        .iter()
        .any(|lock| session.file.with_file_name(lock).exists());
    (is_open && session.read_only_reason().is_none()).then(|| {
        format!("{name} is open in a spreadsheet. Reload it there before you save it, or you undo what you decide here.")
    })
}
