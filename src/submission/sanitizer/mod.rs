//! Running a program that was built with sanitizers, and what they report.

mod report;
mod sources;

use std::time::Duration;

use anyhow::{Result, bail};

pub use report::SanitizerReport;
pub use sources::{SourceLine, own_files};

use super::files::Contents;
use crate::run::{Ending, Job, Outcome};
use crate::sandbox::Sanitizer;
use crate::text;
use crate::units::ByteSize;

/// sanitizer.c sets both.
const FAILURE_STATUS: i32 = 213;
pub const STARTED: &str = "grader-sanitizer-started";

pub struct Sanitized {
    mode: Sanitizer,
    /// The student's sources and headers.
    own_files: Contents,
    /// Whether to find the caller of an allocation even inside the C library, which is slow.
    pub exact_stacks: bool,
}

impl Sanitized {
    pub fn new(mode: Sanitizer, own_files: Contents) -> Self {
        Self {
            mode,
            own_files,
            exact_stacks: false,
        }
    }

    /// A sanitized program is slower and larger, and its limits only keep it from running away.
    pub fn adapt(&self, job: &mut Job) {
        let longer = |time: Duration| time * 5 + Duration::from_secs(1);
        let limits = &mut job.limits;
        (limits.cpu, limits.wall) = (longer(limits.cpu), longer(limits.wall));
        limits.memory = ByteSize(limits.memory.0 * 3) + ByteSize::mib(256);
        limits.sanitizer = self.mode;
        job.reads_own_maps = true;
        let variables = [
            (
                self.mode == Sanitizer::ErrorsAndLeaks,
                "GRADER_CHECK_LEAKS=1",
            ),
            (self.exact_stacks, "ASAN_OPTIONS=fast_unwind_on_malloc=0"),
        ];
        let wanted = variables.into_iter().filter(|(is_wanted, _)| *is_wanted);
        (job.environment).extend(wanted.map(|(_, variable)| variable.to_owned()));
    }

    /// In the order seen. Fails if a sanitizer could not do its work.
    pub fn reports(&self, outcome: &Outcome) -> Result<Vec<SanitizerReport>> {
        let (written, stderr) = (
            text::decode(&outcome.sanitizer_output),
            text::decode(&outcome.stderr_tail),
        );
        let mut reports = report::parse(&written, &self.own_files);
        let has_cause = |reports: &[SanitizerReport]| reports.iter().any(|it| it.is_fatal);
        let was_stopped = outcome.exit() == Ending::Exit(FAILURE_STATUS)
            && (written.contains("Sanitizer") || stderr.contains("Sanitizer"));
        if was_stopped && !has_cause(&reports) {
            // The program has closed the descriptor for reports.
            reports.extend(report::parse(&stderr, &self.own_files));
        }
        let never_started = !written.contains(STARTED)
            && matches!(outcome.exit(), Ending::Exit(_) | Ending::Signal(_));
        if (was_stopped || never_started) && !has_cause(&reports) {
            let said = format!("{}\n{stderr}", written.replace(STARTED, ""));
            let said = text::visible(said.trim().as_bytes(), 400);
            bail!("the sanitizers could not check the program: {said}");
        }
        Ok(reports)
    }
}
