//! Rosters and sheets saved as .xlsx or .ods.

use std::io::{Cursor, Write};

use crate::class_support::{RIGHT, classroom, grade, graded, marks, students, zip};
use crate::support::have;

/// Styles 1 to 4 are a percentage, a day, a day with its time, and a number followed by "%".
const STYLES: &str = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0&quot;%&quot;"/></numFmts>
<cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="14"/><xf numFmtId="22"/><xf numFmtId="164"/></cellXfs></styleSheet>"#;

/// A sheet is the attributes of its entry in the workbook, and its rows. Text may follow a `|`.
fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut listed, mut links, mut files) = (String::new(), String::new(), Vec::new());
    for (at, (attributes, rows)) in sheets.iter().enumerate() {
        let (rows, after) = rows.split_once('|').unwrap_or((rows, ""));
        listed += &format!(r#"<sheet {attributes} r:id="r{at}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{at}" Type="{kind}/worksheet" Target="worksheets/s{at}.xml"/>"#
        );
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>");
        files.push((format!("xl/worksheets/s{at}.xml"), sheet));
    }
    let root =
        format!(r#"<Relationship Id="r" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>"#);
    let others = [
        (
            "_rels/.rels",
            format!("<Relationships>{root}</Relationships>"),
        ),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>"#),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            format!("<Relationships>{links}</Relationships>"),
        ),
        ("xl/styles.xml", STYLES.to_owned()),
    ];
    let files = files.iter().map(|(name, text)| (&**name, text.clone()));
    zip(&Vec::from_iter(files.chain(others)))
}

/// Row `number`. A cell is text, or its own XML.
fn row(number: usize, cells: &[&str]) -> String {
    let cell = |cell: &&str| match cell.starts_with('<') {
        true => cell.to_string(),
        false => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
    };
    format!(
        r#"<row r="{number}">{}</row>"#,
        String::from_iter(cells.iter().map(cell))
    )
}

fn ods(rows: &str) -> Vec<u8> {
    let content =
        format!(r#"<office:body><table:table table:name="One">{rows}</table:table></office:body>"#);
    zip(&[("content.xml", content)])
}

/// A row that is repeated `times`. A cell is what it shows, after any attributes and a `|`.
fn ods_row(times: usize, cells: &[&str]) -> String {
    let cell = |cell: &&str| {
        let (attributes, shown) = cell
            .split_once('|')
            .unwrap_or((r#"office:value-type="string""#, cell));
        format!("<table:table-cell {attributes}><text:p>{shown}</text:p></table:table-cell>")
    };
    let cells = String::from_iter(cells.iter().map(cell));
    format!(r#"<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>"#)
}

const ONE: &str = r#"name="One""#;

#[test]
fn a_workbooks_cells_read_as_they_are_shown() {
    if !have("gcc") {
        return;
    }
    let header = [
        "Identifier",
        "Full name",
        "ID number",
        "Grade",
        "Maximum Grade",
        "Last modified (submission)",
        "A",
        "B",
        "C",
        "D",
    ];
    let cells = [
        "Participant 1",
        "Alpha &amp; Co",
        "<c><v>20250042</v></c>",
        "<c/>",
        "<c><v>10</v></c>",
        r#"<c s="3"><v>46447.999305555553</v></c>"#,
        r#"<c s="1"><v>0.57</v></c>"#,
        r#"<c s="2"><v>46447</v></c>"#,
        r#"<c s="3"><v>46447</v></c>"#,
        r#"<c s="4"><v>57</v></c>"#,
    ];
    let rows = row(1, &["Lab 2"]) + &row(3, &header) + &row(4, &cells);
    let hidden = r#"name="Old" state="hidden""#;
    let excel = xlsx(&[
        (r#"name="Notes""#, &row(1, &["Hello"])),
        (hidden, &rows),
        (ONE, &rows),
    ]);
    let cells = [
        "Participant 1",
        "Alpha<text:s/>&amp; Co",
        r#"office:value-type="float" office:value="20250042"|20,250,042.00"#,
        "|",
        r#"office:value-type="float" office:value="10"|10"#,
        r#"office:value-type="date" office:date-value="2027-03-01T23:59:00"|03/01/27"#,
        r#"office:value-type="percentage" office:value="0.57"|57 %"#,
        r#"office:value-type="date" office:date-value="2027-03-01"|03/01/27"#,
        r#"office:value-type="date" office:date-value="2027-03-01"|03/01/27 00:00"#,
        r#"office:value-type="float" office:value="57"|57%"#,
    ];
    let open = ods(&(ods_row(1, &header) + &ods_row(1, &cells) + &ods_row(1_048_574, &["|"])));
    let dir = classroom(&[("20250042.c", RIGHT)]);
    for book in [excel, open] {
        dir.write("book", book);
        let results = graded(&dir, "class", &["--roster", "book", "--worksheet", "book"]);
        assert_eq!(marks(&results), ["Alpha & Co|1|100"]);
        assert_eq!(students(&results)[0]["submitted"], "2027-03-01T23:59:00");
        let filled = "Participant 1,Alpha & Co,20250042,10.00,10,2027-03-01T23:59:00,57%,2027-03-01,2027-03-01T00:00:00,57";
        assert_eq!(dir.read("out/worksheet.csv").lines().nth(1), Some(filled));
    }
}

#[test]
fn a_workbook_that_could_be_misread_or_is_too_large_is_refused_with_its_place() {
    let header = row(1, &["name", "id"]);
    let with = |rows: String| xlsx(&[(ONE, &(header.clone() + &rows))]);
    let merged = r#"|<mergeCells><mergeCell ref="B4:B9"/></mergeCells>"#;
    let mut bomb = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let fast = zip::write::SimpleFileOptions::default().compression_level(Some(1));
    bomb.start_file("content.xml", fast).unwrap();
    bomb.write_all(&vec![b' '; 65 << 20]).unwrap();
    let far = r#"<c r="XFD1048576"><v>1</v></c>"#;
    let wide = r#"office:value-type="string" table:number-columns-repeated="16384"|x"#;
    let dir = classroom(&[("a.c", RIGHT)]);
    for (book, words) in [
        (
            with(row(4, &["Alpha", "7"]) + &row(9, &["Beta"]) + merged),
            "lines 4 and 9",
        ),
        (
            with(row(7, &["Alpha", "<c><v>1.23456789012346E+17</v></c>"])),
            "line 7: a spreadsheet has rounded",
        ),
        (
            with(row(2, &["Alpha", "<c><f>1+1</f></c>"])),
            "cell B2 was saved without its result",
        ),
        (
            with(row(1_048_576, &[far])),
            "cell XFD1048576 is beyond the limit",
        ),
        (
            xlsx(&[(ONE, &header), (r#"name="Two""#, &header)]),
            "\"One\", \"Two\" could each",
        ),
        (
            ods(&(ods_row(1_048_575, &["|"]) + &ods_row(1, &["x"]))),
            "cell A1048576 is beyond",
        ),
        (
            ods(&ods_row(90_000, &[&"x".repeat(10_000)])),
            "past the limit",
        ),
        (
            ods(&(ods_row(300, &["x"]) + &ods_row(1, &[wide]))),
            "past the limit",
        ),
        (bomb.finish().unwrap().into_inner(), "unpacks to more than"),
        (zip(&[("a.c", RIGHT)]), "cannot be read as an .xlsx or .ods"),
    ] {
        dir.write("book", book);
        grade(&dir, &["class", "--out", "out", "--roster", "book"])
            .exits(2)
            .says(words);
    }
}
