//! Words for how a run went. The student's version quotes nothing that the program chose.

use super::sanitizer;
use super::words::Words;
use crate::finding::BlockedAction;
use crate::finding::RunFinding::{self, *};
use crate::run::Ending;

const FLUSH: &str = "Flush the output after each line: fflush(stdout) in C, std::endl in C++, \
     print(..., flush=True) in Python, flush() in Java and Rust.";
pub(super) const SANDBOX_RULES: &str = "Submissions read standard input and write standard output, with no network, and as one process unless the problem allows more.";

pub(super) fn words(kind: &RunFinding) -> Words {
    match kind {
        Checked { details, summary } => Words::new(details, summary),
        CpuLimit { seconds } => Words::same(format!(
            "The program used more than {seconds} s of CPU time."
        )),
        WallLimit {
            seconds,
            in_dialogue,
        } => {
            let advice = if *in_dialogue { FLUSH } else { "" };
            let what = format!("The program was still sleeping or waiting after {seconds} s.");
            Words::with_remedies(&what, advice, advice)
        }
        Deadlock => Words::same(format!(
            "The program is waiting for a reply while the grader is waiting for its next line. \
             {FLUSH} Read no further than the reply: the input does not end before the game does."
        )),
        MemoryLimit { limit_bytes } => Words::same(format!(
            "The program needed more than {limit_bytes} of memory. Endless recursion also ends this way."
        )),
        OutputLimit { limit_bytes } => Words::same(format!(
            "The program printed more than {limit_bytes}. Look for a loop that never ends."
        )),
        ScratchLimit { limit_bytes } => Words::same(format!(
            "The program wrote more than {limit_bytes} of files."
        )),
        ThreadLimit => Words::same(format!("The program {}.", Ending::TaskLimit)),
        ProcessLimit { limit } => Words::same(format!(
            "The program had more than {limit} processes at once. A child counts until its parent has waited for it."
        )),
        MemoryError {
            error,
            is_write,
            variable,
            origin,
            details,
        } => {
            let what =
                sanitizer::memory_error(*error, *is_write, variable.as_deref(), origin.as_ref());
            Words::new(format!("{what} ({details})"), what)
        }
        ExitStatus { status, from_main } => {
            let advice = match from_main {
                true => " It must exit with status 0: `int main` must `return 0`.",
                false => "",
            };
            Words::new(
                format!("The program {}.{advice}", Ending::Exit(*status)),
                "The program ended with an error: its exit status was not 0.",
            )
        }
        Signal { signal } => Words::same(format!("The program {}.", Ending::Signal(*signal))),
        GamePosition { position } => Words::new(format!("The game stood at: {position}."), ""),
        Blocked { actions } => {
            let actions: Vec<_> = actions.iter().map(action).collect();
            Words::new(
                format!(
                    "The sandbox blocked the program when it tried to {}. {SANDBOX_RULES}",
                    actions.join(", and to ")
                ),
                format!("The sandbox blocked something that the program tried. {SANDBOX_RULES}"),
            )
        }
        BlockedRead => {
            Words::same("The sandbox lets a program open only its own files and the system's.")
        }
        Hint { text } => Words::same(format!("Hint: {text}")),
    }
}

/// Completes "the program tried to".
fn action(action: &BlockedAction) -> String {
    match action {
        BlockedAction::WriteFile(Some(path)) => return format!("write to the file {path}"),
        BlockedAction::WriteFile(None) => "write to a file",
        BlockedAction::ChangeFiles => "change files",
        BlockedAction::UseNetwork => "use the network",
        BlockedAction::StartProcess => "start another process",
        BlockedAction::ReachProcess => "reach another process",
    }
    .to_owned()
}
