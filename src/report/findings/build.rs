//! Words for what preparing and compiling a hand-in found.

use super::words::{Words, listed};
use crate::finding::BuildFinding::{self, *};
use crate::finding::{CompileLimit, Programs, RenameReason, SetAsideReason};

pub(super) fn words(kind: &BuildFinding, file: &str) -> Words {
    match kind {
        SetAside { names, reason } => {
            let reason = match reason {
                SetAsideReason::KitFile => "it came with the problem",
                SetAsideReason::LibraryCopy => "the grader uses the problem's own copy",
                SetAsideReason::NotSource => "the source is judged",
                SetAsideReason::UnitTest => "it is a unit test",
            };
            Words::same(format!("Set aside {}: {reason}.", listed(names)))
        }
        Renamed { to, reason } => {
            let reason = match reason {
                RenameReason::TextExtension => "it is source code",
                RenameReason::Extension => "the compiler needs that extension",
                RenameReason::PublicClass => "a public class needs a file of its name",
                RenameReason::ImplicitClass => "Java names the class after the file",
                RenameReason::Makefile => "make looks for that name",
            };
            Words::same(format!("Read {file} as {to}: {reason}."))
        }
        Decoded { encoding } if encoding == "UTF-8" => {
            Words::same(format!("Read {file} as plain UTF-8."))
        }
        Decoded { encoding } => Words::same(format!("Converted {file} from {encoding} to UTF-8.")),
        VoidMain => Words::same(format!("Made `void main` in {file} exit with status 0.")),
        ClockSeed => Words::same(
            "Gave the random numbers a fixed seed in place of the time, so that the mark is repeatable.",
        ),
        HeaderSupplied { included, real } => {
            Words::same(format!("Read the header {included} as {real}."))
        }
        DuplicateMains => Words::same(format!(
            "Judged {file}: the other main programs are copies of it."
        )),
        LineEnds => Words::same(format!(
            "Converted {file} to plain text with Unix line ends."
        )),
        StartedFrom => Words::same(format!("Started from {file}.")),

        ReplacedByLibrary => Words::with_remedies(
            &format!(
                "The changes to {file} were not used: the problem has its own file of that name."
            ),
            "",
            "Put your code in a file of another name.",
        ),
        UnknownEncoding => Words::with_remedies(
            "The source is not saved as UTF-8, so some of its letters could not be read.",
            "Name the class's encoding with --encoding, such as --encoding windows-1252.",
            "Save it as UTF-8.",
        ),
        GuessedEntry => Words::same(format!(
            "{file} was taken for the main program, as no other file imports it."
        )),
        UnchangedKit => Words::same("The only source code here is the kit's, unchanged."),
        OtherProgram { language } => Words::with_remedies(
            &format!("{file} looks like a program in {language}, but another file was judged."),
            "If it is the one that is meant, name it as the entry.",
            "Hand in only one program.",
        ),
        MockedLibrary { function } => Words::same(format!(
            "{file} defines {function}, in place of the problem's library."
        )),
        LibraryMismatch { library } => Words::with_remedies(
            &format!("The compiler stopped in the problem's own {library}."),
            "Check that file, unless the student's names or types differ from the task's.",
            "Check that your names and types are those that the task asks for.",
        ),
        CompilerInterrupted => Words::with_remedies(
            "The compiler says that it was killed or ran short of resources.",
            "Check the machine's free memory and disk space.",
            "",
        ),
        NotBuiltAsAsked => Words::with_remedies(
            "No Makefile made the program, so the code was not tested.",
            "It may be right all the same.",
            "",
        ),
        MakeCommandMissing => Words::with_remedies(
            "The Makefile runs a command that the grader could not find.",
            "If students may use it, install it under /usr or /usr/local.",
            "",
        ),

        SeveralPrograms { what, names } => {
            let what = match what {
                Programs::Languages => "languages",
                Programs::Mains => "main programs",
                Programs::Scripts => "files that could be the program",
                Programs::MainClasses => "classes with a main method",
                Programs::Executables => "programs",
                Programs::Makefiles => "Makefiles",
            };
            Words::with_remedies(
                &format!("The submission holds several {what}: {}.", listed(names)),
                "Remove all but one, and run the grader again, or choose with `entry` in decisions.csv (`--entry` for `judge`).",
                "Hand in only one.",
            )
        }
        NoSuchEntry { entry, names } => Words::same(format!(
            "There is no source called {entry}, only {}.",
            listed(names)
        )),
        NoProgram { names, languages } => {
            let held = match &names[..] {
                [] => "nothing".to_owned(),
                _ => format!("only {}", listed(names)),
            };
            let languages: Vec<_> = (languages.iter())
                .map(|(name, extension)| format!("{name} (.{extension})"))
                .collect();
            Words::same(format!(
                "There is no program here: the submission holds {held}. \
                 The grader takes a Linux executable, or source in {}.",
                languages.join(", ")
            ))
        }
        ForeignBinary { format } => Words::with_remedies(
            &format!("{file} is {format}, which cannot run here."),
            "Ask for the source instead.",
            "Hand in the source instead.",
        ),

        LanguageNotAllowed { language, allowed } => Words::same(format!(
            "{} is not allowed for this problem. It takes: {}",
            language.as_deref().unwrap_or("A ready-made program"),
            allowed.join(", ")
        )),
        SourceTooLong { bytes, limit_bytes } => Words::same(format!(
            "The source takes {bytes}; the limit is {limit_bytes}."
        )),
        CompileError { output } if output.is_empty() => {
            Words::same("The compiler failed without a message.")
        }
        CompileError { output } => Words::same(output),
        BuildFinding::CompileLimit { limit, output } => {
            Words::same(format!("{}\n{output}", past(*limit)).trim_end())
        }
        NoMakefile { program } => Words::same(format!(
            "There is no Makefile. Hand in one with which `make` builds a program called `{program}`."
        )),
        ProgramNotMade { program, made } => {
            let instead = match &made[..] {
                [] => String::new(),
                _ => format!(" It built {}.", listed(made)),
            };
            Words::same(format!(
                "`make` did not build a program called `{program}`.{instead}"
            ))
        }
        NoMainClass => Words::same("No class has a `public static void main(String[] args)`."),
    }
}

fn past(limit: CompileLimit) -> String {
    const TOOK: &str = "Compiling took more than the limit of";
    match limit {
        CompileLimit::CpuSeconds(seconds) => format!("{TOOK} {seconds} s of CPU time."),
        CompileLimit::MemoryBytes(size) => format!("{TOOK} {size} of memory."),
        CompileLimit::MessageBytes(size) => {
            format!("The compiler printed more than the limit of {size}.")
        }
        CompileLimit::FileBytes(size) => {
            format!("The compiler wrote more than the limit of {size} of files.")
        }
        CompileLimit::ProgramBytes(size) => {
            format!("The compiled program is larger than the limit of {size}.")
        }
        CompileLimit::Processes(most) => {
            format!("The compiler ran more than {most} threads and processes at once.")
        }
        CompileLimit::Stalled => {
            "The compiler waited for ever to read something that the source includes.".to_owned()
        }
    }
}
