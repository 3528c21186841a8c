//! Listing zip, tar and gzip archives, which are told apart by their bytes and not their names.

use std::cell::Cell;
use std::io::{self, Cursor, Read};
use std::sync::Arc;

use flate2::read::MultiGzDecoder;
use tar::EntryType;
use zip::read::OwnedZipFileEntry;
use zip::unstable::read::ZipIterable;

use super::entry::{Entry, NOT_A_FILE, Source, Store};
use super::limits::{self, Budget, Refusal};
use super::names;

/// Enough of a file to recognise it by.
pub const HEAD: u64 = 512;

const ZIP: &[u8] = b"PK\x03\x04";
const GZIP: &[u8] = b"\x1f\x8b";
const FOREIGN: [(&[u8], &str); 5] = [
    (b"Rar!\x1a\x07", "RAR"),
    (b"7z\xbc\xaf\x27\x1c", "7z"),
    (b"BZh", "bzip2"),
    (b"\xfd7zXZ\0", "xz"),
    (b"\x28\xb5\x2f\xfd", "Zstandard"),
];

/// The most that a tar may spend on the headers and long names of one file.
const TAR_HEADERS: u64 = 1 << 16;

pub fn is_signature(head: &[u8]) -> bool {
    head.starts_with(ZIP) || head.starts_with(GZIP) || is_tar(head) || foreign(head).is_some()
}

fn is_tar(head: &[u8]) -> bool {
    head.get(257..262) == Some(b"ustar") && head[..257].contains(&0)
}

fn foreign(head: &[u8]) -> Option<&'static str> {
    let mut formats = FOREIGN.iter();
    Some(formats.find(|(start, _)| head.starts_with(start))?.1)
}

/// Every entry of the archive called `name`.
pub fn list(name: &str, store: &Store, budget: &mut Budget) -> Result<Vec<Entry>, Refusal> {
    let file = store.open();
    let file = file.map_err(|error| Refusal::failed_read(name, error))?;
    let (head, whole) = peek(file).map_err(|error| Refusal::failed_read(name, error))?;
    if is_tar(&head) {
        list_tar(name, whole, budget)
    } else if head.starts_with(GZIP) {
        let (head, plain) = peek(MultiGzDecoder::new(whole)).map_err(damaged(name))?;
        if is_tar(&head) {
            list_tar(name, plain, budget)
        } else {
            list_gzipped_file(name, plain, budget)
        }
    } else if let Some(format) = foreign(&head) {
        let why =
            format!("is in the {format} format, which is not read: unpack it, or ask for a zip");
        Err(Refusal::unreadable(name, why))
    } else {
        list_zip(name, store, budget)
    }
}

fn peek(mut reader: impl Read) -> io::Result<(Vec<u8>, impl Read)> {
    let mut head = Vec::new();
    reader.by_ref().take(HEAD).read_to_end(&mut head)?;
    Ok((head.clone(), Cursor::new(head).chain(reader)))
}

fn damaged<E: std::fmt::Display>(name: &str) -> impl Fn(E) -> Refusal {
    move |error| Refusal::unreadable(name, format!("is damaged or is no archive ({error})"))
}

fn list_zip(name: &str, store: &Store, budget: &mut Budget) -> Result<Vec<Entry>, Refusal> {
    let file = store.open().map_err(damaged(name))?;
    // Unlike `ZipArchive`, this counts before it lists, and keeps both of two entries of one name.
    let mut index = ZipIterable::try_new(file, Default::default()).map_err(damaged(name))?;
    budget.list(index.len())?;
    let mut entries = Vec::new();
    for member in index.files().map_err(damaged(name))? {
        let member = OwnedZipFileEntry::from(member.map_err(damaged(name))?);
        let path = member.name().map_err(damaged(name))?.into_owned();
        let size = member.size();
        if member.encrypted() {
            let why = "is locked with a password: unpack it, or ask for a plain zip";
            return Err(Refusal::unreadable(name, why));
        }
        let source = if member.is_dir() {
            Source::ArchiveFolder(Vec::new())
        } else if member.is_symlink() {
            let mut target = Vec::new();
            unzip(store, &member, HEAD, &mut target).map_err(damaged(name))?;
            Source::Link(String::from_utf8_lossy(&target).into_owned())
        } else {
            Source::Zipped(store.clone(), Arc::new(member))
        };
        entries.push(Entry::new(&path, size, source));
    }
    Ok(entries)
}

/// Appends at most `most` bytes of a zip's member to `bytes`.
pub fn unzip(
    store: &Store,
    member: &OwnedZipFileEntry,
    most: u64,
    bytes: &mut Vec<u8>,
) -> io::Result<usize> {
    let mut file = store.open()?;
    let plain = member.as_ref().with_reader(&mut file, Default::default())?;
    plain.take(most).read_to_end(bytes)
}

fn list_gzipped_file(
    name: &str,
    plain: impl Read,
    budget: &mut Budget,
) -> Result<Vec<Entry>, Refusal> {
    let mut bytes = Vec::new();
    let mut plain = plain.take(limits::KEPT_BYTES.0 + 1);
    let size = plain.read_to_end(&mut bytes).map_err(damaged(name))? as u64;
    limits::within(size <= limits::KEPT_BYTES.0, || {
        format!("{name} unpacks to more than {}", limits::KEPT_BYTES)
    })?;
    budget.hold(name, size)?;
    let inner = names::split_extension(names::file_name(name)).0;
    let source = Source::Stored(Store::Memory(Arc::new(bytes)));
    Ok(vec![Entry::new(inner, size, source)])
}

fn list_tar(name: &str, plain: impl Read, budget: &mut Budget) -> Result<Vec<Entry>, Refusal> {
    let allowance = Cell::new(TAR_HEADERS);
    let mut tar = tar::Archive::new(Capped(plain, &allowance));
    let mut entries = Vec::new();
    for member in tar.entries().map_err(damaged(name))? {
        let mut member = member.map_err(damaged(name))?;
        let size = member.size();
        budget.list(1)?;
        budget.stream(name, size.saturating_add(TAR_HEADERS - allowance.get()))?;
        allowance.set(size);
        let path = String::from_utf8_lossy(&member.path_bytes()).into_owned();
        let target = member.link_name_bytes().unwrap_or_default();
        let target = String::from_utf8_lossy(&target).into_owned();
        budget.hold(name, (path.len() + target.len()) as u64)?;
        let mut entry = Entry::new(&path, size, Source::Skipped);
        let unwanted = names::litter_in(&entry.name).is_some() || entry.is_too_bulky();
        entry.source = match member.header().entry_type() {
            EntryType::Directory | EntryType::XGlobalHeader => Source::ArchiveFolder(Vec::new()),
            EntryType::Symlink => Source::Link(target),
            // A hard link names its target from the top of the archive.
            EntryType::Link => {
                Source::Link("../".repeat(entry.name.matches('/').count()) + &target)
            }
            EntryType::Fifo | EntryType::Char | EntryType::Block => {
                Source::Unusable(NOT_A_FILE.to_owned())
            }
            _ if unwanted => Source::Skipped,
            _ => {
                budget.hold(name, size)?;
                let mut bytes = Vec::new();
                member.read_to_end(&mut bytes).map_err(damaged(name))?;
                Source::Stored(Store::Memory(Arc::new(bytes)))
            }
        };
        io::copy(&mut member, &mut io::sink()).map_err(damaged(name))?;
        allowance.set(TAR_HEADERS);
        if !member.header().entry_type().is_pax_global_extensions() {
            entries.push(entry);
        }
    }
    // A gzip's checksum comes after the tar's end, and is only checked when it is reached.
    let mut rest = tar.into_inner().0.take(limits::BULKY.0);
    io::copy(&mut rest, &mut io::sink()).map_err(damaged(name))?;
    Ok(entries)
}

/// Stops the tar reader from loading a "name" of gigabytes, which it would otherwise do.
struct Capped<'a, R>(R, &'a Cell<u64>);

impl<R: Read> Read for Capped<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let left = self.1.get().checked_sub(count as u64);
        self.1
            .set(left.ok_or_else(|| io::Error::other("a header is too long"))?);
        Ok(count)
    }
}
