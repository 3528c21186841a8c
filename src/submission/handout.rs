//! Recognising the kit's files when a student hands them back.

/// What `kit --practice` adds. The script only imports the code in the folder.
pub const PRACTICE_SCRIPT: &str = "check.py";
pub const PRACTICE_FOLDER: &str = "grader_practice";

/// Whether this is that script, from any release.
pub fn is_practice_script(file_name: &str, bytes: &[u8]) -> bool {
    let import = format!("from {PRACTICE_FOLDER}.");
    file_name == PRACTICE_SCRIPT && memchr::memmem::find(bytes, import.as_bytes()).is_some()
}

/// The same whatever the line ends, which Git and editors change unasked.
pub fn digest(bytes: &[u8]) -> [u8; 32] {
    let mut hasher = blake3::Hasher::new();
    for piece in bytes.split(|byte| *byte == b'\r') {
        hasher.update(piece);
    }
    hasher.finalize().into()
}
