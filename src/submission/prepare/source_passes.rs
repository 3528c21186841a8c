//! The repairs that change or add source text. None moves a line, so messages keep their numbers.

use std::collections::BTreeMap;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8};

use super::draft::{Draft, Role};
use crate::finding::{BuildFinding, Finding};
use crate::submission::files::{file_name, folder_of, is_header};
use crate::submission::languages::{Language, StartRule};
use crate::syntax::Grammar;
use crate::text;

/// What the name of a `void main` is given, to make room for a real one.
pub const VOID_PREFIX: &str = "__grader_void_";

/// C++'s headers from before its standard, and the ones that replaced them.
const OLD_HEADERS: [(&str, &str); 3] = [
    ("iostream.h", "iostream"),
    ("fstream.h", "fstream"),
    ("iomanip.h", "iomanip"),
];

/// Makes sources UTF-8: from the encoding that their byte-order mark or the teacher names, or else
/// with bad bytes replaced where the compiler would refuse them. An encoding is never guessed.
pub fn decode(draft: &mut Draft, language: &Language) {
    let mut names = draft.sources(language, &[Role::Own]);
    names.extend(
        draft
            .names(&[Role::Own])
            .into_iter()
            .filter(|name| is_header(name)),
    );
    for name in names {
        let bytes = draft.bytes(&name);
        let encoding = match Encoding::for_bom(bytes) {
            Some((marked, _)) => Some(marked),
            None if str::from_utf8(bytes).is_ok() || names_its_encoding(language, bytes) => None,
            // C takes any bytes in its strings, and those must stay as they are.
            None => draft.settings.encoding.or(language.utf8.then_some(UTF_8)),
        };
        if let Some(encoding) = encoding {
            draft.put(
                &name,
                Role::Own,
                encoding.decode(bytes).0.into_owned().into_bytes(),
            );
            let encoding = encoding.name().to_owned();
            draft
                .findings
                .push(Finding::in_file(BuildFinding::Decoded { encoding }, &name));
        }
    }
}

fn names_its_encoding(language: &Language, source: &[u8]) -> bool {
    let declares = |line: &str| {
        line.starts_with('#') && (line.contains("coding:") || line.contains("coding="))
    };
    language.entry == StartRule::Script && text::decode(source).lines().take(2).any(declares)
}

/// Letters of an unknown encoding matter only outside comments.
pub fn find_unreadable_letters(draft: &mut Draft, language: &Language) {
    for name in draft.sources(language, &[Role::Own]) {
        let is_unreadable = |bytes: &[u8]| text::decode(bytes).contains('\u{fffd}');
        if !is_unreadable(draft.bytes(&name)) || names_its_encoding(language, draft.bytes(&name)) {
            continue;
        }
        let line = draft.syntax(&name).map(|syntax| {
            let token = syntax
                .tokens
                .iter()
                .find(|token| is_unreadable(syntax.bytes(token)));
            token.map(|token| token.line)
        });
        if line != Some(None) {
            let finding = Finding::in_file(BuildFinding::UnknownEncoding, &name);
            draft.findings.push(Finding {
                line: line.flatten(),
                ..finding
            });
        }
    }
}

/// The student's C and C++ sources.
fn c_sources(draft: &Draft, language: &Language) -> Vec<String> {
    let mut names = draft.sources(language, &[Role::Own]);
    names.retain(|name| {
        draft
            .syntax(name)
            .is_some_and(|it| matches!(it.grammar, Grammar::C | Grammar::Cpp))
    });
    names
}

/// `source` with each range, in order, put between `before` and `after`.
pub fn wrapped(source: &[u8], ranges: &[Range<usize>], before: &str, after: &str) -> Vec<u8> {
    let (mut changed, mut copied) = (Vec::new(), 0);
    for range in ranges {
        for piece in [
            &source[copied..range.start],
            before.as_bytes(),
            &source[range.clone()],
            after.as_bytes(),
        ] {
            changed.extend_from_slice(piece);
        }
        copied = range.end;
    }
    [&changed, &source[copied..]].concat()
}

/// After `void main`, the exit status is whatever a register held, and the mark would be luck.
pub fn void_main(draft: &mut Draft, language: &Language) {
    // Its names are reserved, so that no macro of the student's can change them.
    let real_main = format!(
        "\nint main(int __c, char **__v) {{ ((void (*)(int, char **)){VOID_PREFIX}main)(__c, __v); return 0; }}\n"
    );
    for name in c_sources(draft, language) {
        let Some(syntax) = draft.syntax(&name) else {
            continue;
        };
        let mains = syntax
            .find(&["main", "("])
            .filter(|&at| syntax.tokens[at].depth == 0);
        let (void, others): (Vec<_>, Vec<_>) =
            mains.partition(|&at| at > 0 && syntax.reads(at - 1, &["void"]));
        let has_body = |places: &[usize]| places.iter().any(|&at| syntax.starts_body(at));
        if has_body(&void) && !has_body(&others) {
            let names: Vec<_> = void
                .iter()
                .map(|&at| syntax.tokens[at].range.clone())
                .collect();
            let renamed = wrapped(draft.bytes(&name), &names, VOID_PREFIX, "");
            draft.rewrite(&name, [&renamed, real_main.as_bytes()].concat());
            draft
                .findings
                .push(Finding::in_file(BuildFinding::VoidMain, &name));
        }
    }
}

/// Supplies headers that an old compiler or a Windows folder would have found.
pub fn supply_headers(draft: &mut Draft, language: &Language) {
    if language.entry != StartRule::Linked {
        return;
    }
    let library = draft
        .settings
        .library_for(&language.key)
        .into_iter()
        .flat_map(|library| library.files.keys());
    let mut present = draft.names(&[Role::Own, Role::Kit]);
    present.extend(library.cloned());
    let sources = draft.sources(language, &[Role::Own]);
    let headers = present.iter().filter(|path| !sources.contains(path));
    let in_lower_case: BTreeMap<_, _> = headers
        .map(|path| (file_name(path).to_lowercase(), path))
        .collect();
    let mut wanted = Vec::new();
    for name in &sources {
        for import in draft
            .syntax(name)
            .iter()
            .flat_map(|syntax| syntax.imports())
        {
            if let Some((old, new)) = OLD_HEADERS
                .iter()
                .find(|(old, _)| import.is_system && *old == import.name)
            {
                let header =
                    format!("#include <iostream>\n#include <{new}>\nusing namespace std;\n");
                wanted.push(((*old).to_owned(), *new, header));
            }
        }
        for included in draft.imports(language, name) {
            if let Some(path) = in_lower_case.get(&included.to_lowercase())
                && !present.iter().any(|path| file_name(path) == included)
            {
                let header = format!("#include \"{}\"\n", file_name(path));
                wanted.push((
                    format!("{}{included}", folder_of(path)),
                    file_name(path),
                    header,
                ));
            }
        }
    }
    for (path, real, header) in wanted {
        if !draft.files.contains_key(&path) {
            let (included, real) = (file_name(&path).to_owned(), real.to_owned());
            draft
                .findings
                .push(BuildFinding::HeaderSupplied { included, real }.into());
            draft.put(&path, Role::Library, header.into_bytes());
        }
    }
}
