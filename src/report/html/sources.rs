//! The listings of each hand-in, with its findings on their lines. Each stands once, on one line of the page.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;

use anyhow::Result;
use minijinja::HtmlEscape;

use crate::class::{ClassResults, PartResult, Store};
use crate::finding::Finding;
use crate::report::findings::{self, Reader};
use crate::report::listing::{self, Note};
use crate::report::student_page;
use crate::submission::Contents;
use crate::{parallel, text};

const START: &str = "<script type=\"text/html\" id=\"source/";
const END: &str = "</script>\n";
const ID_DIGITS: usize = 16;
/// No file is begun beyond this many bytes of one hand-in.
const MOST_BYTES: usize = 1 << 18;
/// Of the files in no language that is highlighted, such as a Makefile, an answer or test data.
const LARGEST_OTHER_FILE: usize = 1 << 15;
const MOST_OTHER_FILES: usize = 8;

fn on_lines(part: &PartResult) -> impl Iterator<Item = &Finding> {
    let of_cases = part.judgement.cases.iter().flat_map(|case| &case.findings);
    (part.judgement.findings.iter().chain(of_cases)).filter(|found| found.line.is_some())
}

/// A digest of all that the listings are made from. `None` if the folder has no copy of the hand-in.
pub fn id(part: &PartResult) -> Option<String> {
    let hand_in = &part.inputs.as_ref()?.hand_in;
    let found = (&part.judgement.findings, Vec::from_iter(on_lines(part)));
    let basis = serde_json::to_vec(&(env!("CARGO_PKG_VERSION"), hand_in, found)).ok()?;
    Some(blake3::hash(&basis).to_hex()[..ID_DIGITS].to_owned())
}

/// `None` if the hand-in cannot be read; the page then says so.
pub fn element(part: &PartResult, store: &Store) -> Option<String> {
    let (id, files) = (
        id(part)?,
        store.hand_in(&part.inputs.as_ref()?.hand_in).ok()?.files,
    );
    let sources = student_page::sources::of(&files.contents, &part.judgement.findings);
    let others = other_texts(&files.contents, &sources);
    let (mut markup, mut bytes) = (format!("{START}{id}\">"), 0);
    for (at, (name, source)) in sources.iter().chain(&others).enumerate() {
        let mut notes: Vec<Note> = Vec::new();
        for found in on_lines(part).filter(|it| it.file.as_ref() == Some(name)) {
            let (line, words) = (found.line?, findings::cause(found, Reader::Teacher));
            // Several cases often fail on one line, each with its own values.
            if notes.iter().filter(|it| it.line == line).count() < 2
                && !notes.iter().any(|it| it.line == line && it.text == words)
            {
                notes.push(Note { line, text: words });
            }
        }
        let body = match bytes < MOST_BYTES {
            true => listing::html(&format!("{id}/{name}"), name, source, &notes),
            false => {
                "<p class=\"quiet\">Not shown, as the files before it are long.</p>".to_owned()
            }
        };
        bytes += source.len();
        let open = if at < sources.len() || sources.is_empty() {
            " open"
        } else {
            ""
        };
        let name = text::printable(name);
        markup += &format!(
            "<details{open}><summary><bdi>{}</bdi></summary>{body}</details>",
            HtmlEscape(&name)
        );
    }
    Some(markup.replace(">\n", ">").replace('\n', " ") + END)
}

fn other_texts(files: &Contents, sources: &[(String, String)]) -> Vec<(String, String)> {
    let texts = files.iter().filter_map(|(name, bytes)| {
        let is_text =
            bytes.len() <= LARGEST_OTHER_FILE && !bytes.contains(&0) && !bytes.starts_with(b"%PDF");
        let decoded =
            (is_text && listing::grammar_of(name).is_none()).then(|| text::decode(bytes))?;
        // A repair may have given a source another name.
        let is_shown = sources.iter().any(|it| it.0 == *name || it.1 == decoded);
        (!is_shown).then(|| (name.clone(), decoded.into_owned()))
    });
    texts.take(MOST_OTHER_FILES).collect()
}

/// Highlighting is slow, so what the `earlier` page has is copied from there.
pub fn write_all(
    out: &mut dyn Write,
    results: &ClassResults,
    store: &Store,
    earlier: &Path,
) -> Result<()> {
    let earlier = File::open(earlier).ok();
    let places = earlier.as_ref().map(places_in).unwrap_or_default();
    let mut seen = HashSet::new();
    let parts = results.students.iter().flat_map(|row| &row.parts);
    let parts = parts.filter_map(|part| Some((id(part)?, part)));
    let distinct = Vec::from_iter(parts.filter(|(id, _)| seen.insert(id.clone())));
    parallel::write_each(out, &distinct, |_, (id, part)| {
        let copied = places.get(id.as_bytes()).and_then(|&(start, length)| {
            let mut line = vec![0; length];
            earlier.as_ref()?.read_exact_at(&mut line, start).ok()?;
            String::from_utf8(line).ok()
        });
        Ok(copied.or_else(|| element(part, store)).unwrap_or_default())
    })
}

/// Where each source starts in a page and how long it is, by its id.
fn places_in(page: &File) -> HashMap<Vec<u8>, (u64, usize)> {
    let (mut page, mut line) = (BufReader::with_capacity(1 << 16, page), Vec::new());
    let (mut places, mut start) = (HashMap::new(), 0);
    while let Ok(length @ 1..) = page.read_until(b'\n', &mut line) {
        let id = line
            .strip_prefix(START.as_bytes())
            .and_then(|rest| rest.get(..ID_DIGITS));
        if let Some(id) = id.filter(|_| line.ends_with(END.as_bytes())) {
            places.insert(id.to_vec(), (start, length));
        }
        start += length as u64;
        line.clear();
    }
    places
}
