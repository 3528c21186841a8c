//! How large a table may be.

use crate::units::ByteSize;

pub const LARGEST: ByteSize = ByteSize::mib(32);
/// A workbook is a zip, and a small one can unpack to any size.
pub const LARGEST_UNPACKED: ByteSize = ByteSize::mib(64);
pub const MOST_ROWS: usize = 100_000;
/// As many as a spreadsheet has.
pub const MOST_COLUMNS: usize = 16_384;
pub const MOST_CELLS: usize = 4_000_000;
