//! What a name says about a file, and how an odd name becomes a safe one.

pub use crate::submission::files::file_name;

const LITTER: &str = "__macosx __pycache__ node_modules cmakefiles venv site-packages nbproject \
    thumbs.db desktop.ini pax_global_header";
const LITTER_STARTS: &str = ". ~$ cmake-build- tempcoderunnerfile";
const LITTER_ENDS: &str = "~ .swp .swo .dsym .xcodeproj .xcworkspace .iml zone.identifier";
const DOCUMENTS: &str = "pdf doc docx odt rtf pages ppt pptx odp xls xlsx ods md html htm png jpg \
    jpeg gif bmp heic webp tif tiff svg mp4 mov mkv avi webm wmv m4v mp3 m4a wav";
const ARCHIVES: &str = "zip tar tgz gz rar 7z bz2 tbz2 xz txz zst";
const BUILD_FOLDERS: &str = "target build out bin obj dist debug release x64";

/// Room is left below the usual 255 bytes for a number that parts two clashing names.
const NAME_BYTES: usize = 240;

fn among(words: &str, word: &str) -> bool {
    words.split(' ').any(|one| one.eq_ignore_ascii_case(word))
}

/// `a/b.tar.gz` as `a/b` and `.tar.gz`. The second part is empty if there is no extension.
pub fn split_extension(path: &str) -> (&str, &str) {
    let start = path.len() - file_name(path).len();
    let Some(dot) = path.rfind('.').filter(|&dot| dot > start) else {
        return (path, "");
    };
    match path[..dot].rfind('.').filter(|&dot| dot > start) {
        Some(inner) if path[inner..dot].eq_ignore_ascii_case(".tar") => path.split_at(inner),
        _ => path.split_at(dot),
    }
}

fn has_extension(path: &str, extensions: &str) -> bool {
    let extension = file_name(path).rsplit_once('.');
    extension.is_some_and(|(_, extension)| among(extensions, extension))
}

/// Whether a file or folder of this name is left by a system, an editor, version control or a practice kit.
pub fn is_litter(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    among(LITTER, &name)
        || name == crate::submission::handout::PRACTICE_FOLDER
        || LITTER_STARTS.split(' ').any(|part| name.starts_with(part))
        || LITTER_ENDS.split(' ').any(|part| name.ends_with(part))
        || (name.starts_with('#') && name.ends_with('#'))
}

/// Whether this is a report, picture or recording, which cannot be the program.
pub fn is_document(path: &str) -> bool {
    has_extension(path, DOCUMENTS)
}

pub fn is_archive(path: &str) -> bool {
    has_extension(path, ARCHIVES)
}

/// Every folder above `path`, outermost first.
pub fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(slash, _)| &path[..slash])
}

/// The innermost folder that holds all of `paths`, with its closing slash.
pub fn common_folder(paths: &[&str]) -> Option<String> {
    folders_of(paths.first()?)
        .map(|folder| format!("{folder}/"))
        .take_while(|folder| paths.iter().all(|path| path.starts_with(folder)))
        .last()
}

/// The outermost part of `path` that is litter.
pub fn litter_in(path: &str) -> Option<&str> {
    let mut parts = folders_of(path).chain([path]).map(file_name);
    parts.find(|part| is_litter(part))
}

/// The outermost folder of `path` that is named as compilers' output is.
pub fn build_folder_of(path: &str) -> Option<&str> {
    folders_of(path)
        .take_while(|folder| file_name(folder) != "src")
        .find(|folder| among(BUILD_FOLDERS, file_name(folder)))
}

/// `raw` as a relative path that cannot leave its folder, and whether that took more than tidying.
pub fn cleaned(raw: &str) -> (String, bool) {
    let mut altered = raw.starts_with(['/', '\\']);
    let mut parts = Vec::new();
    for part in raw.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." => altered = true,
            _ => {
                let safe = shortened(part.replace(char::is_control, "_"));
                altered |= safe != part;
                parts.push(safe);
            }
        }
    }
    (parts.join("/"), altered)
}

fn shortened(name: String) -> String {
    if name.len() <= NAME_BYTES {
        return name;
    }
    let extension = Some(split_extension(&name).1).filter(|extension| extension.len() < 16);
    let extension = extension.unwrap_or_default();
    let mut ends = (0..=NAME_BYTES - extension.len()).rev();
    let end = ends.find(|&end| name.is_char_boundary(end)).unwrap_or(0);
    format!("{}{extension}", &name[..end])
}

pub fn joined(folder: &str, name: &str) -> String {
    if folder.is_empty() {
        name.to_owned()
    } else {
        format!("{folder}/{name}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_out_of_its_folder() {
        for (raw, safe, altered) in [
            ("./a//b.c", "a/b.c", false),
            ("a\\b.c", "a/b.c", false),
            ("../../b.c", "b.c", true),
            ("/etc/b.c", "etc/b.c", true),
            ("a\0\n.c", "a__.c", true),
        ] {
            assert_eq!(cleaned(raw), (safe.to_owned(), altered));
        }
    }

    #[test]
    fn a_long_name_keeps_its_extension() {
        let (name, altered) = cleaned(&format!("{}.cpp", "é".repeat(300)));
        assert!(altered && name.len() <= NAME_BYTES && name.ends_with("é.cpp"));
    }

    #[test]
    fn a_tarball_has_one_extension() {
        assert_eq!(split_extension("a.b/c.tar.gz"), ("a.b/c", ".tar.gz"));
        assert_eq!(split_extension("a.b/c"), ("a.b/c", ""));
    }
}
