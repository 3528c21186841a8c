//! The listings of each hand-in, with its findings on their lines. Each stands once, on one line of the page.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;

use anyhow::Result;
use minijinja::HtmlEscape;

use crate::class::{ClassResults, PartResult, Store, StudentResult};
use crate::finding::{Finding, Kind};
use crate::report::findings::{self, Reader};
use crate::report::judged_sources;
use crate::report::listing::{self, Note};
use crate::submission::{Contents, intake};
use crate::syntax::Grammar;
use crate::{parallel, text};

const START: &str = "<script type=\"text/html\" id=\"source/";
const END: &str = "</script>\n";
const ID_DIGITS: usize = 16;
/// No file is begun beyond this many bytes of one hand-in.
const MOST_BYTES: usize = 1 << 18;
/// Of the files in no language that is highlighted, such as a Makefile, an answer or test data.
const LARGEST_OTHER_FILE: usize = 1 << 15;
const MOST_OTHER_FILES: usize = 8;
/// Many cases can fail on one line, each with its own values.
const MOST_NOTES_A_LINE: usize = 3;

/// Files that are listed together: a part's, or those of a download that no part has.
pub struct Sources<'a> {
    /// A digest of all that the listings are made from.
    pub id: String,
    /// Its name in the store.
    hand_in: &'a str,
    /// Empty for all the files.
    only: Vec<String>,
    findings: &'a [Finding],
    on_lines: Vec<&'a Finding>,
}

impl<'a> Sources<'a> {
    fn new(
        hand_in: &'a str,
        only: Vec<String>,
        findings: &'a [Finding],
        on_lines: Vec<&'a Finding>,
    ) -> Option<Self> {
        let basis = (
            env!("CARGO_PKG_VERSION"),
            hand_in,
            &only,
            findings,
            &on_lines,
        );
        let id = blake3::hash(&serde_json::to_vec(&basis).ok()?).to_hex()[..ID_DIGITS].to_owned();
        Some(Self {
            id,
            hand_in,
            only,
            findings,
            on_lines,
        })
    }

    /// `None` if the folder has no copy of the hand-in.
    pub fn of_part(part: &'a PartResult) -> Option<Self> {
        let findings = &part.judgement.findings;
        let of_cases = part.judgement.cases.iter().flat_map(|case| &case.findings);
        let on_lines = findings
            .iter()
            .chain(of_cases)
            .filter(|found| found.line.is_some());
        Self::new(
            &part.inputs.as_ref()?.hand_in,
            Vec::new(),
            findings,
            on_lines.collect(),
        )
    }

    /// `None` if there are none, or nothing suggests that the teacher has a choice to make.
    pub fn not_judged(row: &'a StudentResult, store: &Store) -> Option<Self> {
        let of_parts = row.judgements().flat_map(|judged| &judged.findings);
        let is_about_files =
            |found: &Finding| matches!(found.kind, Kind::Part(_)) && found.needs_look(None);
        let has_choice =
            !row.origin.choices.is_empty() || of_parts.chain(&row.findings).any(is_about_files);
        let download = &row.origin.download.as_ref().filter(|_| has_choice)?.stored;
        let parts = row
            .parts
            .iter()
            .filter_map(|part| store.file_names(&part.inputs.as_ref()?.hand_in).ok());
        let judged = HashSet::<_>::from_iter(parts.flat_map(BTreeMap::into_values));
        let mut files = store.file_names(download).ok()?;
        files.retain(|name, digest| !judged.contains(digest) && !intake::is_document(name));
        Self::new(download, files.into_keys().collect(), &[], Vec::new())
            .filter(|it| !it.only.is_empty())
    }

    pub fn of_student(row: &'a StudentResult, store: &Store) -> Vec<Self> {
        let parts = row.parts.iter().filter_map(Self::of_part);
        parts.chain(Self::not_judged(row, store)).collect()
    }

    /// `None` if the hand-in cannot be read; the page then says so.
    pub fn element(&self, store: &Store) -> Option<String> {
        let mut files = store.hand_in(self.hand_in).ok()?.files.contents;
        files.retain(|name, _| self.only.is_empty() || self.only.binary_search(name).is_ok());
        let sources = judged_sources::of(&files, self.findings);
        let others = other_texts(&files, &sources);
        let (mut markup, mut bytes) = (format!("{START}{}\">", self.id), 0);
        for (at, (name, source)) in sources.iter().chain(&others).enumerate() {
            let body = match bytes < MOST_BYTES {
                true => listing::html(
                    &format!("{}/{name}", self.id),
                    name,
                    source,
                    &self.notes(name),
                ),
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
            let name = HtmlEscape(&text::printable(name)).to_string();
            markup +=
                &format!("<details{open}><summary><bdi>{name}</bdi></summary>{body}</details>");
        }
        Some(markup.replace(">\n", ">").replace('\n', " ") + END)
    }

    fn notes(&self, file: &str) -> Vec<Note> {
        let mut by_line: BTreeMap<u32, Vec<String>> = BTreeMap::new();
        for found in self
            .on_lines
            .iter()
            .filter(|it| it.file.as_deref() == Some(file))
        {
            let texts = by_line.entry(found.line.unwrap_or_default()).or_default();
            let words = findings::cause(found, Reader::Teacher);
            if texts.len() < MOST_NOTES_A_LINE && !texts.contains(&words) {
                texts.push(words);
            }
        }
        let notes = by_line
            .into_iter()
            .flat_map(|(line, texts)| texts.into_iter().map(move |text| Note { line, text }));
        notes.collect()
    }
}

fn other_texts(files: &Contents, sources: &[(String, String)]) -> Vec<(String, String)> {
    let texts = files.iter().filter_map(|(name, bytes)| {
        let is_text =
            bytes.len() <= LARGEST_OTHER_FILE && !bytes.contains(&0) && !bytes.starts_with(b"%PDF");
        let decoded = (is_text && Grammar::of_file(name).is_none()).then(|| text::decode(bytes))?;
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
    let all = results
        .students
        .iter()
        .flat_map(|row| Sources::of_student(row, store));
    let distinct = Vec::from_iter(all.filter(|it| seen.insert(it.id.clone())));
    parallel::write_each(out, &distinct, |_, sources| {
        let copied = places
            .get(sources.id.as_bytes())
            .and_then(|&(start, length)| {
                let mut line = vec![0; length];
                earlier.as_ref()?.read_exact_at(&mut line, start).ok()?;
                String::from_utf8(line).ok()
            });
        Ok(copied
            .or_else(|| sources.element(store))
            .unwrap_or_default())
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
