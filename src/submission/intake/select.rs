//! Choosing, by size alone, which files are worth reading: bulk must not cost a student the mark.

use std::collections::{BTreeMap, HashMap};

use super::entry::{Entry, Source};
use super::limits::{self, BULKY, KEPT_BYTES, KEPT_FILES, Refusal};
use super::names;
use super::notes::{Notes, Repair};
use super::unpack::Listed;
use crate::units::ByteSize;

/// A build folder with more files than this is bulky, however small they are.
const BUILD_FILES: usize = 100;

pub fn worth_reading(mut files: Vec<Listed>, notes: &mut Notes) -> Result<Vec<Listed>, Refusal> {
    drop_build_folders(&mut files, notes);
    resolve_links(&mut files, notes)?;
    limits::within(files.len() <= KEPT_FILES, || {
        format!("it has more than {KEPT_FILES} files")
    })?;
    // Source is small, so the smallest files have first claim on the room.
    files.sort_by_key(|file| file.entry.size);
    let (mut kept, mut total, mut excess) = (Vec::new(), ByteSize(0), None);
    for file in files {
        let (name, size) = (&file.entry.name, ByteSize(file.entry.size));
        if !file.entry.is_too_bulky() && total + size <= KEPT_BYTES {
            total = total + size;
            kept.push(file);
            continue;
        }
        limits::within(size > BULKY, || {
            format!("its files add up to more than {KEPT_BYTES}")
        })?;
        notes.add(Repair::Bulky, format!("{name} ({size})"));
        if !names::is_document(name) {
            excess = Some(format!("{name} ({size}) takes it past {KEPT_BYTES}"));
        }
    }
    let could_be_source =
        |Listed { entry, .. }: &Listed| entry.size <= BULKY.0 && !names::is_document(&entry.name);
    match excess {
        Some(excess) if !kept.iter().any(could_be_source) => Err(Refusal::OverLimit(excess)),
        _ => Ok(kept),
    }
}

/// A small folder called `build` may hold source, and so may one that holds everything.
fn drop_build_folders(files: &mut Vec<Listed>, notes: &mut Notes) {
    let mut folders: BTreeMap<String, (usize, ByteSize)> = BTreeMap::new();
    let mut anything_outside = false;
    for Listed { entry, .. } in files.iter() {
        match names::build_folder_of(&entry.name) {
            Some(folder) => {
                let (count, size) = folders.entry(folder.to_owned()).or_default();
                (*count, *size) = (*count + 1, *size + ByteSize(entry.size));
            }
            None => anything_outside |= !names::is_document(&entry.name),
        }
    }
    folders.retain(|_, (count, size)| anything_outside && (*count > BUILD_FILES || *size > BULKY));
    files.retain(|file| {
        names::build_folder_of(&file.entry.name).is_none_or(|folder| !folders.contains_key(folder))
    });
    for (folder, (_, size)) in folders {
        notes.add(Repair::Bulky, format!("{folder}/ ({size})"));
    }
}

/// Turns each link into the listed file that it names. The file system is never asked.
fn resolve_links(files: &mut Vec<Listed>, notes: &mut Notes) -> Result<(), Refusal> {
    let is_link = |file: &mut Listed| matches!(file.entry.source, Source::Link(_));
    let links: Vec<Listed> = files.extract_if(.., is_link).collect();
    let entries = files.iter().map(|file| &file.entry);
    let by_name: HashMap<&str, &Entry> = entries.map(|entry| (&*entry.name, entry)).collect();
    let mut resolved = Vec::new();
    for Listed { entry, archive } in links {
        let (name, Source::Link(target)) = (entry.name, entry.source) else {
            continue;
        };
        match link_path(&name, &target).and_then(|path| by_name.get(&*path)) {
            Some(&file) => {
                notes.add(Repair::Linked, &name);
                let entry = Entry {
                    name,
                    ..file.clone()
                };
                resolved.push(Listed { entry, archive });
            }
            None => notes.lose(Refusal::unreadable(
                &name,
                "is a link to something other than a file of the hand-in, and is not followed",
            ))?,
        }
    }
    files.append(&mut resolved);
    Ok(())
}

fn link_path(link: &str, target: &str) -> Option<String> {
    if target.starts_with('/') {
        return None;
    }
    let mut parts: Vec<&str> = link.split('/').collect();
    parts.pop();
    for part in target.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
