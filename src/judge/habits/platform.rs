//! Headers, packages and functions that exist on the student's machine and not on this one.

use super::sources::Sources;
use crate::finding::Platform::{self, *};
use crate::finding::{Finding, HabitFinding};
use crate::submission::Plan;
use crate::syntax::{Grammar, Import, Named, Syntax};

/// A secret case's failure picks the name that the student is told. With few to pick from, a program
/// cannot spell out the case that way.
const MOST_CANDIDATES: usize = 32;

/// In lower case.
const IMPORTS: [(Platform, &str); 4] = [
    (
        Windows,
        "conio.h windows.h dos.h direct.h io.h process.h tchar.h stdafx.h pch.h intrin.h \
         crtdbg.h corecrt.h winsock2.h graphics.h alloc.h msvcrt winsound winreg",
    ),
    (Desktop, "tkinter turtle javafx"),
    (Notebook, "ipython google ipywidgets"),
    (
        NewerLanguage,
        "print format expected mdspan generator flat_map flat_set stdbit.h stdckdint.h",
    ),
];

/// A name one slip away from one of these failed on the student's machine too.
const STANDARD: &str = "stdio.h stdlib.h string.h math.h ctype.h stdbool.h limits.h time.h assert.h \
     iostream iomanip vector string algorithm cmath cstdio cstdlib cstring sstream bits/stdc++.h \
     math system random collections itertools functools heapq bisect";

const C_FAMILY: &[Grammar] = &[Grammar::C, Grammar::Cpp];
const WORDS: [(&[Grammar], Platform, &str); 9] = [
    (
        C_FAMILY,
        Windows,
        "getch _getch getche _getche kbhit _kbhit clrscr gotoxy flushall Sleep _sleep \
         scanf_s printf_s gets_s sscanf_s sprintf_s fscanf_s fopen_s freopen_s strcpy_s strncpy_s strcat_s \
         strtok_s _tmain __int64 itoa _itoa strrev _strrev strlwr _strlwr strupr _strupr stricmp _stricmp \
         strcmpi _countof SetConsoleOutputCP",
    ),
    (
        &[Grammar::C],
        NewerLanguage,
        "bool true false nullptr constexpr",
    ),
    (&[Grammar::Cpp], OlderLanguage, "gets"),
    (
        &[Grammar::Cpp],
        NewerLanguage,
        "println byteswap to_underlying",
    ),
    (
        &[Grammar::Java],
        NewerLanguage,
        "IO getFirst getLast removeFirst removeLast addFirst addLast reversed clamp",
    ),
    (
        &[Grammar::Python],
        OlderLanguage,
        "raw_input xrange unichr iteritems has_key",
    ),
    (
        &[Grammar::Python],
        NewerLanguage,
        "batched pairwise sumprod bit_count removeprefix removesuffix",
    ),
    (&[Grammar::Python], Notebook, "get_ipython"),
    (&[Grammar::Python], Windows, "startfile windll"),
];

/// Words of a compiler or a runtime that say by themselves what the program needs.
const MESSAGES: [(&str, &str, Platform); 8] = [
    (
        "Missing parentheses in call to 'print'",
        "print \"text\"",
        OlderLanguage,
    ),
    (
        "preview feature",
        "a feature that the source uses",
        NewerLanguage,
    ),
    (
        "not supported in -source",
        "a feature that the source uses",
        NewerLanguage,
    ),
    (
        "error[E0658]",
        "a feature that the source uses",
        NewerLanguage,
    ),
    ("HeadlessException", "a window or dialog", Desktop),
    ("TclError", "a window or dialog", Desktop),
    ("System.console()\" is null", "System.console()", Desktop),
    ("java.io.Console.", "System.console()", Desktop),
];

/// How compilers and runtimes say that a name does not exist.
const UNKNOWN: [&str; 17] = [
    "No such file",
    "file not found",
    "undefined reference",
    "undeclared",
    "not declared",
    "unknown type",
    "not name a type",
    "not a member",
    "implicit declaration",
    "  symbol:",
    "does not exist",
    "No module named",
    "Windows-only",
    "is not defined",
    "has no attribute",
    "cannot import name",
    "unresolved",
];

/// `errors` are the compiler's messages, or the program's.
pub fn find(sources: &Sources, errors: &str) -> Option<Finding> {
    let unknown = |line: &&str| {
        UNKNOWN.iter().any(|words| line.contains(words)) || line.contains("find crate")
    };
    let complaints: Vec<&str> = errors.lines().filter(unknown).collect();
    let is_unknown = |name: &str| {
        let is_part = |c: char| c.is_alphanumeric() || "_./+-".contains(c);
        (complaints.iter()).any(|line| line.split(|c| !is_part(c)).any(|word| word == name))
    };
    let said = MESSAGES.iter().find(|(words, ..)| errors.contains(words));
    (sources.first(|syntax| {
        syntax
            .imports()
            .into_iter()
            .take(MOST_CANDIDATES)
            .find_map(|import| missing_import(syntax, import, &complaints, &is_unknown))
    }))
    .or_else(|| sources.first(|syntax| missing_word(syntax, &is_unknown)))
    .or_else(|| said.map(|&(_, name, platform)| other_platform(name, platform).into()))
}

pub fn other_platform(name: &str, platform: Platform) -> HabitFinding {
    let name = name.to_owned();
    HabitFinding::OtherPlatform { name, platform }
}

fn missing_import(
    syntax: &Syntax,
    import: Import,
    complaints: &[&str],
    is_unknown: &dyn Fn(&str) -> bool,
) -> Option<(HabitFinding, u32)> {
    let is_header = C_FAMILY.contains(&syntax.grammar);
    let whole = import.name.as_str();
    let packages = whole
        .match_indices('.')
        .filter(|_| !is_header)
        .map(|(dot, _)| &whole[..dot]);
    let name = packages.chain([whole]).find(|name| is_unknown(name))?;
    let root = if is_header {
        whole
    } else {
        whole.split('.').next()?
    };
    // An error inside a module that does exist also names it.
    let is_absent = [
        "No such file",
        "not found",
        "No module named",
        "Windows-only",
        "does not exist",
        "unresolved",
        "find crate",
    ];
    complaints
        .iter()
        .find(|line| line.contains(name) && is_absent.iter().any(|words| line.contains(words)))?;
    let known = IMPORTS.iter().find(|(_, names)| {
        names
            .split(' ')
            .any(|known| known.eq_ignore_ascii_case(root))
    });
    let habit = match known {
        Some(&(platform, _)) => other_platform(root, platform),
        None if is_misspelt_standard(root, is_header) => return None,
        None if syntax.grammar == Grammar::C && import.is_system && !name.ends_with(".h") => {
            HabitFinding::CppAsC
        }
        None if is_header => HabitFinding::MissingHeader {
            name: name.to_owned(),
        },
        None => HabitFinding::MissingPackage {
            name: name.to_owned(),
        },
    };
    Some((habit, import.line))
}

/// A header in another letter case is no slip: it works where file names ignore case.
fn is_misspelt_standard(name: &str, is_header: bool) -> bool {
    let lower = name.to_lowercase();
    let slips = |standard| strsim::damerau_levenshtein(standard, &lower);
    let fewest = STANDARD.split_whitespace().map(slips).min();
    ["java", "std"].contains(&name) || fewest == Some(1) || (fewest == Some(0) && !is_header)
}

fn missing_word(syntax: &Syntax, is_unknown: &dyn Fn(&str) -> bool) -> Option<(HabitFinding, u32)> {
    let used = syntax.words();
    let lists = WORDS
        .iter()
        .filter(|(grammars, ..)| grammars.contains(&syntax.grammar));
    let mut words = lists
        .flat_map(|(_, platform, words)| words.split_whitespace().map(|word| (word, *platform)));
    words.find_map(|(word, platform)| {
        let line = *used.get(word).filter(|_| is_unknown(word))?;
        Some((other_platform(word, platform), line))
    })
}

/// A module that the problem's own Python imports: a package, or the student's file by its name.
pub fn import_of_the_library(plan: &Plan, errors: &str) -> Option<Finding> {
    let grammar = plan.language.as_ref()?.grammar?;
    let library = plan
        .sources
        .iter()
        .filter(|name| !plan.own_sources.contains(name));
    let imports = (library.filter_map(|name| Syntax::parse(grammar, &plan.files.contents[name])))
        .flat_map(|syntax| syntax.imports());
    let name = imports
        .filter_map(|import| Some(import.name.split('.').next()?.to_owned()))
        .find(|name| errors.contains(&format!("No module named '{name}'")))?;
    Some(HabitFinding::LibraryImport { name }.into())
}

/// A class for a site such as LeetCode to call. The caller has seen that nothing ran or was printed.
pub fn solution_class(sources: &Sources) -> Option<Finding> {
    let prints = sources.have(&["print", "("]) && sources.are_in(Grammar::Python);
    let has_main = prints || sources.all().any(|(_, syntax)| syntax.has_main());
    sources.first(|syntax| {
        let at = syntax
            .find(&["class", "Solution"])
            .next()
            .filter(|_| !has_main)?;
        Some((
            other_platform("class Solution", OnlineJudge),
            syntax.tokens[at].line,
        ))
    })
}

/// What builds everywhere, but does something else on Linux. The caller has seen every case fail.
pub fn silent_differences(sources: &Sources) -> Option<Finding> {
    sources.first(|syntax| {
        let strings = || syntax.strings().map(|(_, string)| string);
        if let Some(Named { line, .. }) = strings().find(|string| string.name.contains("%I64")) {
            return Some((other_platform("%I64d", Windows), line));
        }
        // Only a program that reads characters or lines meets the line end that this was to drop.
        let at = syntax.find(&["fflush", "(", "stdin", ")"]).next()?;
        let line = syntax.tokens[at].line;
        let reads_lines = |word| syntax.find(&[word, "("]).any(|later| later > at);
        let reads_characters = strings()
            .any(|it| it.line >= line && (it.name.starts_with("%c") || it.name.starts_with("%[")));
        (reads_characters || ["gets", "fgets", "getline"].into_iter().any(reads_lines))
            .then(|| (other_platform("fflush(stdin)", Windows), line))
    })
}

/// A data file that the program opens by name. `is_missed` says whether a failure points to it.
pub fn missing_file(sources: &Sources, is_missed: impl Fn(&str) -> bool) -> Option<Finding> {
    const ENDINGS: [&str; 6] = [".txt", ".in", ".inp", ".csv", ".dat", ".json"];
    sources.first(|syntax| {
        // Such a program opens its file only away from the grader.
        let is_guarded = syntax.words().contains_key("ONLINE_JUDGE")
            || syntax.strings().any(|(_, it)| it.name == "ONLINE_JUDGE");
        let is_path = |Named { name, .. }: &Named| {
            name.len() < 200
                && ENDINGS
                    .iter()
                    .any(|ending| name.to_lowercase().ends_with(ending))
        };
        let paths = syntax.strings().map(|(_, string)| string).filter(is_path);
        let Named { name, line } = paths
            .take(MOST_CANDIDATES)
            .find(|path| !is_guarded && is_missed(&path.name))?;
        Some((HabitFinding::MissingFile { name }, line))
    })
}
