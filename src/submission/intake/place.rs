//! Reading the chosen files and settling their paths: no wrapper folder, no two of one name.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::limits::Refusal;
use super::names;
use super::notes::{Notes, Repair};
use super::unpack::Listed;
use crate::submission::handout::is_practice_script;

struct Loaded {
    path: String,
    archive: Option<String>,
    bytes: Vec<u8>,
}

pub fn read_all(
    chosen: Vec<Listed>,
    notes: &mut Notes,
) -> Result<BTreeMap<String, Vec<u8>>, Refusal> {
    let mut files = Vec::new();
    for Listed { entry, archive } in chosen {
        match entry.bytes() {
            Ok(bytes) if is_practice_script(names::file_name(&entry.name), &bytes) => {}
            Ok(bytes) => files.push(Loaded {
                path: entry.name,
                archive,
                bytes,
            }),
            Err(refusal) => notes.lose(refusal)?,
        }
    }
    drop_repeated_archives(&mut files, notes);
    strip_wrapper(&mut files, notes);
    Ok(by_distinct_path(files, notes))
}

/// Many hand in their files and, to be safe, a zip of the same files.
fn drop_repeated_archives(files: &mut Vec<Loaded>, notes: &mut Notes) {
    fn identity(file: &Loaded) -> (&str, &[u8]) {
        (names::file_name(&file.path), &file.bytes)
    }
    if files.iter().all(|file| file.archive.is_none()) {
        return;
    }
    let (loose, packed): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.archive.is_none());
    let loose: HashSet<_> = loose.into_iter().map(identity).collect();
    let with_news: HashSet<_> = packed
        .into_iter()
        .filter(|file| !names::is_document(&file.path) && !loose.contains(&identity(file)))
        .filter_map(|file| file.archive.clone())
        .collect();
    files.retain(|file| match &file.archive {
        Some(archive) if !with_news.contains(archive) && !names::is_document(&file.path) => {
            notes.add(Repair::Copy, &file.path);
            false
        }
        _ => true,
    });
}

/// Removes the folders that hold everything but documents.
fn strip_wrapper(files: &mut [Loaded], notes: &mut Notes) {
    let paths = files.iter().map(|file| file.path.as_str());
    let program: Vec<&str> = paths.filter(|path| !names::is_document(path)).collect();
    let Some(wrapper) = names::common_folder(&program) else {
        return;
    };
    for file in files {
        if let Some(rest) = file.path.strip_prefix(&wrapper) {
            file.path = rest.to_owned();
        }
    }
    notes.add(Repair::Unwrapped, wrapper);
}

fn by_distinct_path(files: Vec<Loaded>, notes: &mut Notes) -> BTreeMap<String, Vec<u8>> {
    let folders = files.iter().flat_map(|file| names::folders_of(&file.path));
    let folders: HashSet<String> = folders.map(str::to_owned).collect();
    let mut contents = BTreeMap::new();
    let mut last_number: HashMap<String, usize> = HashMap::new();
    for Loaded { path, bytes, .. } in files {
        if contents.get(&path) == Some(&bytes) {
            notes.add(Repair::Copy, path);
            continue;
        }
        let (stem, extension) = names::split_extension(&path);
        let mut free = path.clone();
        while contents.contains_key(&free) || folders.contains(&free) {
            let number = last_number.entry(path.clone()).or_insert(1);
            *number += 1;
            free = format!("{stem}~{number}{extension}");
        }
        if free != path {
            let harmless = names::is_document(&path) || folders.contains(&path);
            if harmless {
                notes.add(Repair::Renamed, &path);
            } else {
                notes.add(Repair::Clash, &free);
            }
        }
        contents.insert(free, bytes);
    }
    contents
}
