//! Judgements on disk by fingerprint, appended as they finish, so that any run can resume.
//!
//! The first line is a JSON header. Each later one is a fingerprint, a judgement and a checksum of
//! both, with tabs between them. Only the lines' places are kept in memory.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Serialize;

use super::out_dir::{self, OutDir};
use super::stored;
use crate::atomic;
use crate::finding::Category;
use crate::judge::Judgement;
use crate::verdict::Verdict;

const FORMAT: u32 = 2;

#[derive(Serialize)]
struct Header {
    format: u32,
    /// Another release may judge differently, so its lines are not reused.
    grader_version: String,
}

#[derive(Clone, Copy)]
struct Place {
    start: u64,
    length: usize,
}

pub struct Journal {
    path: PathBuf,
    file: File,
    places: HashMap<String, Place>,
    lines: usize,
    /// The end of the last whole line. What follows is torn, and is written over.
    end: u64,
}

impl Journal {
    pub fn open(out: &OutDir) -> Result<Self> {
        let path = out_dir::state_file(out.path(), "journal");
        let mut options = File::options();
        let file = options.read(true).write(true).create(true).open(&path);
        let mut journal = Self {
            file: file.with_context(|| format!("cannot open {}", path.display()))?,
            path,
            places: HashMap::new(),
            lines: 0,
            end: 0,
        };
        journal.index()?;
        let trimmed = journal.file.set_len(journal.end);
        trimmed.with_context(|| journal.cannot_write())?;
        if journal.end == 0 {
            journal.append(&header_line())?;
        }
        Ok(journal)
    }

    fn index(&mut self) -> Result<()> {
        let mut reader = BufReader::new(&self.file);
        let mut line = Vec::new();
        loop {
            line.clear();
            let read = reader.read_until(b'\n', &mut line);
            let length = read.with_context(|| format!("cannot read {}", self.path.display()))?;
            if !line.ends_with(b"\n") {
                return Ok(());
            }
            if self.end == 0 {
                stored::refuse_newer(&line, &self.path, FORMAT)?;
                if line != header_line() {
                    return Ok(());
                }
            } else {
                let key = &line[..memchr::memchr(b'\t', &line).unwrap_or(0)];
                let start = self.end;
                let key = String::from_utf8_lossy(key).into_owned();
                self.places.insert(key, Place { start, length });
                self.lines += 1;
            }
            self.end += length as u64;
        }
    }

    /// `None` also for a line that is damaged or was edited, which is then judged again.
    pub fn get(&self, fingerprint: &str) -> Option<Judgement> {
        let line = self.line(*self.places.get(fingerprint)?).ok()?;
        let (body, checksum) = str::from_utf8(&line).ok()?.trim_end().rsplit_once('\t')?;
        let judgement = body
            .strip_prefix(fingerprint)
            .filter(|_| checksum == checksum_of(body))?;
        serde_json::from_str(judgement).ok()
    }

    fn line(&self, Place { start, length }: Place) -> io::Result<Vec<u8>> {
        let mut line = vec![0; length];
        self.file.read_exact_at(&mut line, start)?;
        Ok(line)
    }

    /// A judgement with no score, or one during which anything failed, says nothing lasting about
    /// the program. It is not kept, so the next run makes it again.
    pub fn record(&mut self, fingerprint: &str, judgement: &Judgement) -> Result<()> {
        if met_a_fault(judgement) {
            return Ok(());
        }
        let body = format!("{fingerprint}\t{}", serde_json::to_string(judgement)?);
        let place = self.append(format!("{body}\t{}\n", checksum_of(&body)).as_bytes())?;
        self.places.insert(fingerprint.to_owned(), place);
        self.lines += 1;
        Ok(())
    }

    fn append(&mut self, line: &[u8]) -> Result<Place> {
        let (start, length) = (self.end, line.len());
        let written = self.file.write_all_at(line, start);
        written.with_context(|| self.cannot_write())?;
        self.end += length as u64;
        Ok(Place { start, length })
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", self.path.display())
    }

    /// Forgets every judgement but the `wanted`, so that the file does not grow with each regrade.
    pub fn compact(self, wanted: &HashSet<&str>) -> Result<()> {
        let places = wanted.iter().filter_map(|&key| self.places.get(key));
        let mut places: Vec<Place> = places.copied().collect();
        if places.len() == self.lines {
            return Ok(());
        }
        places.sort_unstable_by_key(|place| place.start);
        atomic::replace(&self.path, |file| {
            file.write_all(&header_line())?;
            (places.into_iter()).try_for_each(|place| Ok(file.write_all(&self.line(place)?)?))
        })
    }
}

fn met_a_fault(judgement: &Judgement) -> bool {
    let cases = || judgement.cases.iter();
    let mut findings = (judgement.findings.iter()).chain(cases().flat_map(|case| &case.findings));
    judgement.score.is_none()
        || cases().any(|case| case.verdict == Verdict::JudgeError)
        || findings.any(|found| found.category() == Category::Fault)
}

fn checksum_of(body: &str) -> String {
    blake3::hash(body.as_bytes()).to_hex()[..16].to_owned()
}

fn header_line() -> Vec<u8> {
    let header = Header {
        format: FORMAT,
        grader_version: env!("CARGO_PKG_VERSION").to_owned(),
    };
    format!("{}\n", serde_json::json!(header)).into_bytes()
}
