//! Recognising the kit's files when a student hands them back.

/// The same whatever the line ends, which Git and editors change unasked.
pub fn digest(bytes: &[u8]) -> [u8; 32] {
    let mut hasher = blake3::Hasher::new();
    for piece in bytes.split(|byte| *byte == b'\r') {
        hasher.update(piece);
    }
    hasher.finalize().into()
}
