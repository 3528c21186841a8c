//! Sources that another compiler, or another version of the language, would have taken.

use super::platform::other_platform;
use super::sources::Sources;
use crate::finding::Platform::{NewerLanguage, Notebook};
use crate::finding::{Finding, HabitFinding};
use crate::syntax::{Grammar, Syntax};

/// Free for a program's own use in standard C, but declared by Linux's headers.
const TAKEN_NAMES: &str = "getline getdelim index rindex y0 y1 yn j0 j1 jn gamma random strdup strsep \
     strnlen getw putw select uint ulong ushort finite";

/// Headers that some compilers' other headers bring in unasked.
const OFTEN_IMPLIED: &str =
    "climits cfloat cstdint cstring cstdlib cstdio cmath ctime limits algorithm numeric array";

type Found = Option<(HabitFinding, u32)>;

/// `errors` are the compiler's messages.
pub fn find(sources: &Sources, errors: &str) -> Option<Finding> {
    sources.first(|syntax| match syntax.grammar {
        Grammar::Python => python(syntax, errors),
        Grammar::Java => short_main(syntax, errors),
        Grammar::C => taken_name(syntax, errors),
        Grammar::Cpp => taken_name(syntax, errors).or_else(|| implied_header(syntax, errors)),
        Grammar::Rust => None,
    })
}

fn python(syntax: &Syntax, errors: &str) -> Found {
    // Python quotes the line under its number.
    let mut lines = errors
        .lines()
        .skip_while(|line| !line.contains("\", line "));
    let number = lines.next()?.rsplit(' ').next()?.parse().ok()?;
    let first_word = lines.next()?.split_whitespace().next()?;
    let is_command = |rest: &str| rest.starts_with(|c: char| c.is_alphabetic() || c == '%');
    if first_word.strip_prefix(['!', '%']).is_some_and(is_command) {
        return Some((other_platform(first_word, Notebook), number));
    }
    // The grammar is that of the newest Python, but it also lets many plain errors pass.
    let at = syntax
        .tokens
        .iter()
        .position(|token| token.line == number)?;
    let feature = match first_word {
        _ if !syntax.is_well_formed() || errors.contains("IndentationError") => return None,
        _ if errors.contains("SyntaxError: f-string") => "this f-string",
        "type" | "match" => first_word,
        "def" | "class" if syntax.reads(at + 2, &["["]) => "a type parameter",
        _ => return None,
    };
    Some((other_platform(feature, NewerLanguage), number))
}

/// Since Java 25, `main` needs no class, no `static` and no parameter. An older Java
/// refuses the first when it compiles, and the others when it starts.
pub fn short_main(syntax: &Syntax, errors: &str) -> Found {
    let at = syntax.find(&["void", "main", "("]).next()?;
    let is_static = (at.saturating_sub(3)..at).any(|at| syntax.reads(at, &["static"]));
    let is_short = !is_static || syntax.reads(at + 3, &[")"]);
    let feature = match syntax.tokens[at].depth {
        0 if is_short && errors.contains("class, interface") => "void main() outside a class",
        1.. if is_short && errors.contains("Error: Main method") => {
            "a main without static or String[]"
        }
        _ => return None,
    };
    Some((
        other_platform(feature, NewerLanguage),
        syntax.tokens[at].line,
    ))
}

fn taken_name(syntax: &Syntax, errors: &str) -> Found {
    let clash = errors.lines().find(|line| line.contains("error:"))?;
    let is_clash = ["conflicting", "redeclared", "ambiguat"]
        .iter()
        .any(|word| clash.contains(word));
    let name = (clash.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .find(|word| TAKEN_NAMES.split_whitespace().any(|taken| taken == *word))
        .filter(|_| is_clash && errors.contains("/include/"))?;
    let line = *syntax.words().get(name)?;
    Some((
        HabitFinding::TakenName {
            name: name.to_owned(),
        },
        line,
    ))
}

fn implied_header(syntax: &Syntax, errors: &str) -> Found {
    let note = errors
        .lines()
        .find(|line| line.contains("defined in header"))?;
    let name = note
        .split(['<', '>'])
        .find(|part| OFTEN_IMPLIED.split(' ').any(|name| name == *part))?;
    let line = syntax.imports().last()?.line;
    Some((
        HabitFinding::ImpliedHeader {
            name: name.to_owned(),
        },
        line,
    ))
}
