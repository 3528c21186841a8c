//! Taking the blanks off the ends of lines.

use std::io::{self, BufWriter, Read, Write};

use tempfile::SpooledTempFile;

use super::canonical::{BLOCK, read_block};
use super::comparison::is_space;
use crate::problem::Stream;

const KEPT_IN_MEMORY: usize = 1 << 20;

/// `stream` with no blank at the end of a line, no empty line at its end, and a final line end.
pub fn trimmed(stream: &mut dyn Stream) -> io::Result<SpooledTempFile> {
    stream.rewind()?;
    let mut out = BufWriter::new(SpooledTempFile::new(KEPT_IN_MEMORY));
    // What is held back until something visible follows it.
    let (mut line_ends, mut blanks) = (0, Vec::new());
    let (mut block, mut is_empty) = (Vec::new(), true);
    loop {
        read_block(stream, BLOCK, &mut block)?;
        if block.is_empty() {
            break;
        }
        for piece in block.split_inclusive(|byte| *byte == b'\n') {
            let last = piece.iter().rposition(|byte| !is_space(*byte));
            let (visible, rest) = piece.split_at(last.map_or(0, |last| last + 1));
            if !visible.is_empty() {
                if line_ends > 0 {
                    io::copy(&mut io::repeat(b'\n').take(line_ends), &mut out)?;
                }
                out.write_all(&blanks)?;
                out.write_all(visible)?;
                (line_ends, is_empty) = (0, false);
                blanks.clear();
            }
            if rest.ends_with(b"\n") {
                line_ends += 1;
                blanks.clear();
            } else {
                blanks.extend_from_slice(rest);
            }
        }
    }
    if !is_empty {
        out.write_all(b"\n")?;
    }
    Ok(out.into_inner()?)
}
