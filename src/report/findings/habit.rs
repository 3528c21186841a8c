//! Words for why a program may have worked for its author, and not here.

use super::run::SANDBOX_RULES;
use super::words::Words;
use crate::finding::HabitFinding::{self, *};
use crate::finding::Platform;
use crate::marks;

pub(super) fn words(kind: &HabitFinding) -> Words {
    let words = Words::with_remedies;
    match kind {
        Chance { case } => Words::new(
            "Chance decided this mark: the same test gave different results when it was run again.",
            format!(
                "The program gave different results when {case} was run again. Look for a variable \
                 that is read before it is set, an index out of range, random numbers or threads."
            ),
        ),
        NearTimeLimit { case } => Words::new(
            "The program is right just past the time limit, so the machine's speed decided this mark.",
            format!("The program was right on {case}, but just too slow."),
        ),
        MissingPackage { name } => words(
            &format!("The program needs the package `{name}`, which is not installed here."),
            "If the course allows it, install it and grade again.",
            "Use only what the course provides, and hand in all your own files.",
        ),
        MissingHeader { name } => words(
            &format!("The header `{name}` is neither in the hand-in nor installed here."),
            "",
            "Hand in all your own headers, and check the name's spelling.",
        ),
        LibraryImport { name } => words(
            &format!(
                "The problem's own code imports `{name}`, which is neither in the hand-in nor installed here."
            ),
            "If it is a package, install it and grade again.",
            &format!("If your file was to be called {name}.py, rename it."),
        ),
        CppAsC => words(
            "The file includes a header of C++, but its name says that it is C.",
            "",
            "End a C++ file's name with .cpp.",
        ),
        TakenName { name } => words(
            &format!("The program defines `{name}`, a name that Linux's own headers already use."),
            "",
            "Give it another name.",
        ),
        ImpliedHeader { name } => words(
            &format!(
                "The program needs <{name}>, which some compilers include unasked and this one does not."
            ),
            "",
            &format!("Add `#include <{name}>`."),
        ),
        FinalLineEnd => Words::new(
            "Added the final line end that a test's input lacks, as the program fails without it.",
            "Added a newline (\\n) at the end of a test's input, because the program fails without one.",
        ),
        OtherPlatform { name, platform } => other_platform(name, *platform),
        ReadsPastInput => words(
            "The output is right, but the program then waits for more input, which is an error here.",
            "",
            "Remove the last read: there is no window to keep open.",
        ),
        FailsAfterOutput => words(
            "The output is right, but the program does not then end normally.",
            "",
            "After its last line it must stop, with exit status 0.",
        ),
        Prompts { text } => Words::new(
            "The output is right apart from the program's own prompts or labels.",
            format!(
                "The output is right apart from extra text such as \"{text}\". Everything that \
                 the program prints is compared, so print only the answer, with no prompts or labels."
            ),
        ),
        SeveralReaders => words(
            "The program is right when its input is typed line by line, but makes several readers \
             of standard input, and the first one takes it all.",
            "",
            "Make one reader, such as one Scanner, and use it everywhere.",
        ),
        RightUnoptimised { score } => Words::new(
            "The program earns more when it is built without optimisation, so it relies on undefined behaviour.",
            format!(
                "The program's result depends on how it is compiled, so it may work on your \
                 computer and fail here: without optimisation it would score {}. Look for undefined \
                 behaviour, such as a variable that is read before it is set, an index out of \
                 range or an overflow. The compiler options -O2 -Wall often show where.",
                marks::percent(*score)
            ),
        ),
        MissingReturn { function } => Words::new(
            "A function ends without returning its value, which can crash or loop in an optimised build.",
            format!(
                "`{function}` ends without returning its value, which can crash or loop in an \
                 optimised build. Return a value, or declare it `void`."
            ),
        ),
        MissingFile { name } => words(
            &format!("The program opens the file `{name}`, which does not exist here."),
            "",
            "Read standard input instead, or hand the file in.",
        ),
        Sandboxed => words(
            "The sandbox blocked something that an ordinary computer allows.",
            "The failed test says what.",
            SANDBOX_RULES,
        ),
    }
}

fn other_platform(name: &str, platform: Platform) -> Words {
    let (what, remedy) = match platform {
        Platform::Windows => (
            "belongs to Windows or one of its compilers, and programs are judged on Linux",
            "Remove it, or use the standard library instead.",
        ),
        Platform::Desktop => (
            "needs a terminal or a screen, and the grader has neither",
            "Read standard input and print to standard output.",
        ),
        Platform::Notebook => (
            "works only in a notebook",
            "Remove it, and run the file by itself before you hand it in.",
        ),
        Platform::OnlineJudge => (
            "is written for a judge that supplies the main program",
            "Hand in a whole program, which reads the input and prints the answer.",
        ),
        Platform::OlderLanguage => (
            "belongs to an older version of the language than the one installed here",
            "Use the course's version.",
        ),
        Platform::NewerLanguage => (
            "needs a newer version of the language than the one installed here",
            "Use the course's version.",
        ),
    };
    Words::with_remedies(&format!("`{name}` {what}."), "", remedy)
}
