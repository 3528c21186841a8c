//! Words for what a problem's own demands found. The student's version quotes nothing of a case.

use super::words::Words;
use crate::finding::CheckFinding::{self, *};
use crate::finding::{FileFault, GivenFile};
use crate::{marks, text};

pub(super) fn words(kind: &CheckFinding, file: &str) -> Words {
    let percent = |share: f64| marks::percent(share * 100.0);
    match kind {
        Given { args, stdin, files } => Words::new(given(args, stdin, files), ""),
        WrongExitStatus { expected, status } => Words::new(
            format!("The program exited with status {status}, but the test expects {expected}."),
            "The program's exit status is not the one that the test expects.",
        ),
        WrongFile { name, fault } => wrong_file(name, fault),
        OtherLayout { credit } => Words::same(format!(
            "The values are right, but the layout is not. That earns {}% of this test.",
            percent(*credit)
        )),
        PromptsIgnored { text } => Words::new(
            format!("Prompts such as \"{text}\" cost nothing, and are left out here."),
            "",
        ),
        TooLongForLeniency { limit_bytes } => Words::same(format!(
            "The output or the answer is longer than {limit_bytes}, so prompts and layout count."
        )),
        CompilerWarnings {
            count,
            cost,
            output,
        } => {
            let warnings = text::counted(*count, "warning");
            let cost = match *cost > 0.0 {
                true => format!("That costs {}% of the score", percent(*cost)),
                false => "That costs nothing".to_owned(),
            };
            Words::same(format!("The compiler gave {warnings}. {cost}.\n{output}"))
        }
        Forbidden { name } => Words::with_remedies(
            &format!("The program uses `{name}`, which this problem forbids, so it scores 0."),
            "",
            "Write that part yourself.",
        ),
        ScoreWithheld { score } => Words::same(format!(
            "Without the forbidden part, these test results would score {}.",
            marks::scaled(*score, 100.0)
        )),
        MaybeForbidden { name } => Words::with_remedies(
            &format!(
                "This may be the forbidden `{name}`, or the program's own method of that name. It has cost nothing."
            ),
            "Read the line, and decide.",
            "",
        ),
        ForbiddenUnchecked => {
            let why = match file {
                "" => "The grader has no syntax tree for a program of this kind".to_owned(),
                _ => format!("{file} is too large or too tangled to read"),
            };
            Words::with_remedies(
                &format!("{why}, so it was not checked for forbidden names."),
                "The score is that of the tests; read the source.",
                "",
            )
        }
    }
}

fn given(args: &[String], stdin: &str, files: &[GivenFile]) -> String {
    let mut parts = Vec::new();
    if !args.is_empty() {
        parts.push(format!("Arguments: {}", text::shell_words(args)));
    }
    if !stdin.is_empty() {
        parts.push(format!("Input:{}", indented(stdin)));
    }
    parts.extend(files.iter().map(|file| match file.text.as_str() {
        "" => format!("The file {} was given, and is empty.", file.name),
        text => format!("The given file {}:{}", file.name, indented(text)),
    }));
    parts.join("\n")
}

fn wrong_file(name: &str, fault: &FileFault) -> Words {
    let what = match fault {
        FileFault::Missing => "is missing",
        FileFault::NotAFile => "is a folder, a link or a pipe, and not a plain file",
        FileFault::Unreadable => "has permissions that let nobody read it",
        FileFault::TooLarge => "is far too large",
        FileFault::Differs { .. } => "has other contents than expected",
    };
    let student = format!("A file that the program should write {what}.");
    let teacher = match fault {
        FileFault::Differs { line, diff } => format!(
            "The file {name} {what}. Around its line {line} (- expected, + the program's):{}",
            indented(diff)
        ),
        _ => format!("The program should write the file {name}, but it {what}."),
    };
    Words::new(teacher, student)
}

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("\n  {line}")).collect()
}
