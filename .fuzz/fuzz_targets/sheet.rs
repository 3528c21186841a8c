//! A sheet, or with no line end a date. Checksums would stop a fuzzer, so XML is packed first:
//! `<office` starts an .ods file's content, and `<worksheet` the `XLSX_PARTS`, between zero bytes.
#![no_main]

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use grader::fuzzing::{Table, Time, is_workbook};
use zip::write::SimpleFileOptions;

const XLSX_PARTS: [&str; 6] = [
    "xl/worksheets/sheet1.xml",
    "xl/sharedStrings.xml",
    "xl/styles.xml",
    "xl/workbook.xml",
    "xl/_rels/workbook.xml.rels",
    "_rels/.rels",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if data.starts_with(b"<office") {
        check_sheet(&zip(&["content.xml"], data));
    } else if data.starts_with(b"<worksheet") {
        check_sheet(&zip(&XLSX_PARTS, data));
    } else if data.contains(&b'\n') || data.contains(&b'\r') {
        check_sheet(data);
    } else if let Ok(time) = String::from_utf8_lossy(data).parse::<Time>() {
        assert_eq!(time.to_string().parse(), Ok(time));
    }
});

fn read(bytes: &[u8]) -> Option<Table> {
    let titles = ["name", "full name", "student"];
    Table::parse(bytes, "a name", |row| row.column(&titles).is_some()).ok()
}

fn check_sheet(bytes: &[u8]) -> Option<()> {
    let table = read(bytes)?;
    for row in &table.rows {
        assert_eq!(table.cell_spans(row).len(), row.cells.len());
    }
    if !is_workbook(bytes) {
        assert_eq!(table.with_cells(&BTreeMap::new()), bytes);
    }

    // Filling a cell changes no other.
    let row = bytes.len().checked_rem(table.rows.len())?;
    let column = bytes.len() % table.header.cells.len();
    let value = "7,5; \"good\"\n\tenough";
    let filled = table.with_cells(&BTreeMap::from([((row, column), value.to_owned())]));
    let again = read(&filled).expect("a filled sheet can be read");
    let mut expected = Vec::from_iter(table.rows.iter().map(|row| row.cells.clone()));
    let width = expected[row].len().max(column + 1);
    expected[row].resize(width, String::new());
    expected[row][column] = value.to_owned();
    assert_eq!(again.header.cells, table.header.cells);
    assert!(again.rows.iter().map(|row| &row.cells).eq(&expected));
    Some(())
}

fn zip(names: &[&str], parts: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, part) in names.iter().zip(parts.split(|byte| *byte == 0)) {
        zip.start_file(name, stored).unwrap();
        zip.write_all(part).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
