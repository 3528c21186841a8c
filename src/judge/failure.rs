//! Words for a run that did not end well.

use anyhow::{Result, bail};

use super::attempt::Attempt;
use crate::problem::Case;
use crate::run::{Ending, Outcome};
use crate::submission::Program;
use crate::text;
use crate::units::seconds;
use crate::verdict::{Ruling, Verdict};

const STDERR_LINES: usize = 12;
const STDERR_WIDTH: usize = 240;

const FLUSH_HINT: &str = "Flush the output after each line: fflush(stdout) in C, std::endl in C++, \
     print(..., flush=True) in Python, flush() in Java and Rust.";

/// `position` is where a dialogue stood.
pub fn of(
    attempt: &Attempt,
    ending: Ending,
    outcome: &Outcome,
    position: Option<String>,
) -> Result<Ruling> {
    let (limits, program) = (&attempt.limits, attempt.program);
    let crashed = matches!(ending, Ending::Exit(_) | Ending::Signal(_));
    if crashed && program.toolchain.is_none() && !loads_here(&outcome.stderr_tail) {
        bail!(
            "this executable needs libraries that this machine lacks; ask for the source\n{}",
            text::decode(&outcome.stderr_tail).trim()
        );
    }
    if crashed
        && program.toolchain.is_none()
        && text::decode(&outcome.stderr_tail).contains("ReserveShadowMemoryRange failed")
    {
        bail!(
            "this executable was built with a sanitizer, which cannot start under the memory limit; ask for the source"
        );
    }
    let ending = if crashed && program.says_out_of_memory(&outcome.stderr_tail) {
        Ending::MemoryLimit
    } else {
        ending
    };
    let (verdict, story) = match ending {
        Ending::CpuLimit => (
            Verdict::TimeLimit,
            format!(
                "The program used more than {} of CPU time.",
                seconds(limits.time)
            ),
        ),
        Ending::WallLimit => {
            let hint = if attempt.problem.is_interactive() {
                FLUSH_HINT
            } else {
                ""
            };
            let wall = seconds(limits.for_run().wall);
            (
                Verdict::TimeLimit,
                format!("The program was still sleeping or waiting after {wall}. {hint}"),
            )
        }
        Ending::MemoryLimit => {
            let story = format!(
                "The program needed more than {} of memory. Endless recursion also ends this way.",
                limits.memory
            );
            (Verdict::MemoryLimit, story)
        }
        Ending::OutputLimit => (
            Verdict::OutputLimit,
            format!(
                "The program printed more than {}. Look for a loop that never ends.",
                limits.output
            ),
        ),
        Ending::ScratchLimit => (
            Verdict::OutputLimit,
            format!("The program wrote more than {} of files.", limits.scratch),
        ),
        Ending::Exit(_) if outcome.stderr_tail.is_empty() => (
            Verdict::RuntimeError,
            format!(
                "The program {ending}. It must exit with status 0: in C, `int main` must `return 0`."
            ),
        ),
        _ => (Verdict::RuntimeError, format!("The program {ending}.")),
    };
    let mut ruling = failed(verdict, story.trim_end(), position);
    if let Ending::Exit(_) = ending {
        // The status is the program's to choose, so it could spell out secret data.
        ruling.summary = "The program exited with a status other than 0.".to_owned();
    }
    Ok(ruling)
}

pub fn deadlock(position: Option<String>) -> Ruling {
    let story = format!(
        "The program is waiting for a reply while the grader is waiting for its next line. {FLUSH_HINT} Read no further than the reply: the input does not end before the game does."
    );
    failed(Verdict::TimeLimit, &story, position)
}

fn failed(verdict: Verdict, story: &str, position: Option<String>) -> Ruling {
    let message = position.map_or(story.to_owned(), |position| {
        format!("{story} The game stood at: {position}.")
    });
    Ruling {
        verdict,
        summary: story.to_owned(),
        ..Ruling::wrong(message)
    }
}

fn loads_here(stderr: &[u8]) -> bool {
    let said = text::decode(stderr);
    !(said.contains("error while loading shared libraries")
        || (said.contains("version `GLIBC") && said.contains("not found")))
}

/// Adds what the sandbox refused, and the case's hint.
pub fn add_notes(ruling: &mut Ruling, outcome: &Outcome, case: &Case) {
    const ADVICE: &str = "Submissions read standard input and write standard output, as one process with no network.";
    let mut note = |for_staff: &str, for_student: &str| {
        ruling.message = format!("{}\n{for_staff}", ruling.message).trim().to_owned();
        ruling.summary = format!("{}\n{for_student}", ruling.summary)
            .trim()
            .to_owned();
    };
    // A file's name is the program's to choose, so the summary leaves it out.
    let blocked = format!("The sandbox blocked something that the program tried. {ADVICE}");
    if !outcome.refused.is_empty() {
        note(
            &format!(
                "The sandbox blocked the program when it tried to {}. {ADVICE}",
                outcome.refused.join(", and to ")
            ),
            &blocked,
        );
    } else if text::decode(&outcome.stderr_tail).contains("Permission denied") {
        let story = "The sandbox lets a program open only its own files and the system's.";
        note(story, story);
    }
    if !case.hint.is_empty() {
        let hint = format!("Hint: {}", case.hint);
        note(&hint, &hint);
    }
}

/// The end of stderr, with the student's files under their own names.
pub fn last_words(stderr: &[u8], program: &Program) -> String {
    let said = text::decode(stderr).replace(&program.folder.argument(""), "");
    let lines: Vec<_> = said.trim_end().lines().collect();
    let last = lines[lines.len().saturating_sub(STDERR_LINES)..].iter();
    last.map(|line| &line[..line.floor_char_boundary(STDERR_WIDTH)])
        .collect::<Vec<_>>()
        .join("\n")
}
