//! Which of a hand-in's files are sources, and in what language.

use std::borrow::Cow;
use std::collections::HashSet;

use serde_json::Value;

use crate::similarity::{self, Program, Reason};
use crate::submission::{Contents, Language, Languages, intake, is_makefile};
use crate::syntax::Grammar;
use crate::text;

/// Text that is no program, even where a hand-in holds nothing else.
const DATA: &str = "in out ans csv tsv json xml log yaml toml css sln gradle pbxproj";
const HEADERS: &str = "h hpp hh hxx tpp";
/// Pieces of source that another file includes.
const PIECES: &str = "inc inl ipp tcc";
const NOTEBOOK: &str = "ipynb";

fn has_extension(name: &str, extensions: &str) -> bool {
    let own = intake::split_extension(name).1.trim_start_matches('.');
    extensions.split(' ').any(|it| it.eq_ignore_ascii_case(own))
}

fn language<'a>(name: &str, bytes: &[u8], languages: &'a Languages) -> Option<&'a Language> {
    languages
        .of(name.strip_suffix(".txt").unwrap_or(name), bytes)
        .map(|it| &**it)
}

/// Whether its name says that a file is source code.
pub fn is_source(name: &str, bytes: &[u8], languages: &Languages) -> bool {
    similarity::is_source_name(name)
        || has_extension(name, PIECES)
        || has_extension(name, NOTEBOOK)
        || language(name, bytes, languages).is_some()
}

pub fn could_be_source(name: &str, bytes: &[u8], languages: &Languages) -> bool {
    !bytes.trim_ascii().is_empty()
        && !intake::is_document(name)
        && (is_text(bytes) || is_source(name, bytes, languages))
}

/// A NUL is no sign either way: compilers pass over one, and UTF-16 is half made of them.
fn is_text(bytes: &[u8]) -> bool {
    let start = Vec::from_iter(bytes.iter().filter(|byte| **byte != 0).take(1024));
    let controls = (start.iter()).filter(|it| it.is_ascii_control() && !it.is_ascii_whitespace());
    encoding_rs::Encoding::for_bom(bytes).is_some() || controls.count() * 20 < start.len()
}

/// Whether a fifth of the lines, and three at least, end or begin as statements do.
fn looks_like_code(bytes: &[u8]) -> bool {
    let is_statement = |line: &&str| {
        let first = line.split([' ', '(']).next().unwrap_or_default();
        line.ends_with([';', '{', '}'])
            || (matches!(first, "def" | "for" | "if" | "while") && line.ends_with(':'))
            || matches!(first, "return" | "import" | "print")
    };
    let text = text::decode(bytes);
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let statements = lines.clone().filter(is_statement).count();
    statements >= 3 && statements * 5 >= lines.count()
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The names of the files that `#include` and Rust's `include!` take in.
fn included(bytes: &[u8]) -> Vec<String> {
    let name = |line: &str| {
        let rest = line.trim_start().trim_start_matches(['#', ' ']);
        let rest = rest.strip_prefix("include")?;
        let quoted = rest.trim_start_matches([' ', '!', '(']).strip_prefix('"')?;
        Some(file_name(quoted.split('"').next()?).to_owned())
    };
    text::decode(bytes).lines().filter_map(name).collect()
}

/// A notebook's code cells, with its `%` and `!` commands as comments, and whether it is Python.
fn notebook_code(bytes: &[u8]) -> Option<(String, bool)> {
    let notebook: Value = serde_json::from_str(&text::decode(bytes)).ok()?;
    let mut code = String::new();
    let cells = notebook["cells"].as_array()?.iter();
    for cell in cells.filter(|cell| cell["cell_type"] == "code") {
        let cell = match &cell["source"] {
            Value::Array(lines) => String::from_iter(lines.iter().filter_map(Value::as_str)),
            whole => whole.as_str()?.to_owned(),
        };
        for line in cell.lines().chain([""]) {
            let is_command = line.starts_with(['%', '!']);
            code.extend([if is_command { "# " } else { "" }, line, "\n"]);
        }
    }
    let language = notebook["metadata"]["kernelspec"]["language"].as_str();
    Some((code, language.is_none_or(|it| it.starts_with("python"))))
}

/// A program with the sources among `files`, and no author yet.
pub fn of_files(files: &Contents, languages: &Languages) -> Program {
    let (mut sources, others): (Vec<_>, Vec<_>) = (files.iter())
        .filter(|(name, bytes)| could_be_source(name, bytes, languages))
        .partition(|(name, bytes)| is_source(name, bytes, languages));
    let mut program = Program::default();
    let has_sources = !sources.is_empty();
    let including = sources.iter().filter(|_| !others.is_empty());
    let included = HashSet::<_>::from_iter(including.flat_map(|(_, bytes)| included(bytes)));
    for (name, bytes) in others {
        let is_included = included.contains(file_name(name));
        if !is_included && (has_extension(name, DATA) || is_makefile(name)) {
            continue;
        }
        let is_plain = has_extension(name, "txt text") || !file_name(name).contains('.');
        if is_included || !has_sources || (is_plain && looks_like_code(bytes)) {
            sources.push((name, bytes));
        } else if looks_like_code(bytes) {
            (program.left_out).push((name.clone(), Reason::UnknownLanguage));
        }
    }
    let grammar = |name: &str, bytes: &[u8]| language(name, bytes, languages)?.grammar;
    let has_c = (sources.iter()).any(|(name, bytes)| grammar(name, bytes) == Some(Grammar::C));
    let header = if has_c { Grammar::C } else { Grammar::Cpp };
    let mut texts = Vec::new();
    for (name, bytes) in sources {
        let read = if has_extension(name, NOTEBOOK) {
            let code = notebook_code(bytes).ok_or(Reason::Notebook);
            code.map(|(code, is_python)| {
                let grammar = is_python.then_some(Grammar::Python);
                (Cow::from(code.into_bytes()), grammar)
            })
        } else if is_text(bytes) {
            let as_header = has_extension(name, HEADERS).then_some(header);
            Ok((Cow::from(bytes), grammar(name, bytes).or(as_header)))
        } else {
            Err(Reason::Binary)
        };
        match read {
            Ok((text, _)) if text.trim_ascii().is_empty() => {}
            Ok((text, grammar)) => texts.push((name, text, grammar)),
            Err(reason) => program.left_out.push((name.clone(), reason)),
        }
    }
    program.add_sources((texts.iter()).map(|(name, text, grammar)| (&***name, &**text, *grammar)));
    program
}
