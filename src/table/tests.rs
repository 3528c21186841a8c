use super::*;

fn parse(bytes: &[u8]) -> Result<Table> {
    Table::parse(bytes, "a name", |row| row.column(&["name"]).is_some())
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_cells_and_true_lines() {
    for (bytes, line) in [
        (b"Name,ID\n\"Alpha, A\",1\n".to_vec(), 2),
        (b"\xef\xbb\xbfNAME;id\r\n;\r\n\r\nAlpha, A;1".to_vec(), 4),
        (
            b"sep=|\rMarks, week 1\r name |ID\rAlpha, A| 1|\r".to_vec(),
            4,
        ),
        (utf16("\u{feff}Name\n\nName\tID\nAlpha, A\t1\n"), 4),
    ] {
        let table = parse(&bytes).unwrap();
        assert_eq!(table.header.column(&["id"]), Some(1));
        assert_eq!(table.rows.len(), 1);
        assert_eq!(table.rows[0].cells[..2], ["Alpha, A", "1"]);
        assert_eq!(table.rows[0].line, line);
    }
}

#[test]
fn a_single_column_is_not_split_at_commas() {
    assert_eq!(
        parse(b"name\nAlpha, A\n").unwrap().rows[0].cells,
        ["Alpha, A"]
    );
}

#[test]
fn replacing_cells_leaves_every_other_byte() {
    let before = "\u{feff}Name;G;H\r\n\"a;\"\"\r\nb\";\"0\"; x\r\n\r\n5\" c\r\n";
    let after = "\u{feff}Name;G;H\r\n\"a;\"\"\r\nb\";\"1,5\"; x\r\n\r\n5\" c;;\"y;\"\r\n";
    let values = [((0, 1), "1,5".to_owned()), ((1, 2), "y;".to_owned())].into();
    let table = parse(&utf16(before)).unwrap();
    assert_eq!(table.with_cells(&values), utf16(after));
}

#[test]
fn quotes_after_a_cells_closing_quote_do_not_move_the_cell_that_is_filled() {
    let table = parse(b"name,note,grade,id\nAlpha,\"says \"hi\"\",0,7\n").unwrap();
    let filled = table.with_cells(&BTreeMap::from([((0, 2), "80".to_owned())]));
    assert_eq!(filled, b"name,note,grade,id\nAlpha,\"says \"hi\"\",80,7\n");
}

#[test]
fn a_sheet_that_could_be_misread_is_refused_with_its_line() {
    for (bytes, words) in [
        (&b"name,id\nAlpha, A,1\n"[..], "line 2: more cells"),
        (b"name,id\n\"Alpha,1\nBeta,2\n", "line 2: a quote"),
        (b"name,id\n\"Alpha,1\n\"Beta\",2\n", "line 2: a quote"),
        (b"name,id\nAlpha,1\nB\xe9ta,2\n", "line 3 is not UTF-8"),
        (b"PK\x03\x04", ".xlsx"),
        (b"Alpha,1\n", "needs a name"),
    ] {
        let message = parse(bytes).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
