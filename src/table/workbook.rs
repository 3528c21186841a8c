//! Opening an .xlsx or .ods file, whatever it is called.

use std::io::{self, Cursor, Read};

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use super::limits::LARGEST_UNPACKED;
use super::sheet::{Sheet, Usage};
use super::{ods, xlsx};

const UNREADABLE: &str =
    "it cannot be read as an .xlsx or .ods workbook; save it again, or as \"CSV UTF-8\"";

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The sheets that are not hidden.
pub fn sheets(bytes: &[u8], usage: &mut Usage) -> Result<Vec<Sheet>> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).context(UNREADABLE)?;
    // The sizes that a zip declares need not be true, so it is unpacked once to measure it.
    let mut room = LARGEST_UNPACKED.0;
    for at in 0..zip.len() {
        let part = zip.by_index(at).context(UNREADABLE)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).context(UNREADABLE)?;
        ensure!(
            size <= room,
            "it unpacks to more than the limit of {LARGEST_UNPACKED}; save the one sheet as \"CSV UTF-8\""
        );
        room -= size;
    }
    match zip.by_name("content.xml") {
        Ok(content) => ods::sheets(&io::read_to_string(content).context(UNREADABLE)?, usage),
        Err(_) => xlsx::sheets(xlsx::open(bytes).context(UNREADABLE)?, usage),
    }
}
