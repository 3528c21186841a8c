//! Brightspace's grades: a column an item, titled like `Lab 2 Points Grade <Numeric MaxPoints:10>`.

use anyhow::{Context, Result, ensure};

use crate::class::roster::Person;
use crate::class::sites::columns::{
    CommentColumn, MarkColumn, Row, Unchangeable, around, choose_named, quoted,
};
use crate::class::sites::number;
use crate::class::sites::site::SheetFormat;
use crate::table::{Record, Table, title_key};

pub const FORMAT: SheetFormat = SheetFormat {
    description: "Brightspace's grades (Username or OrgDefinedId, ITEM Points Grade)",
    is_header,
    columns,
};

const KEYS: [&str; 2] = ["orgdefinedid", "username"];
const LINE_END: &str = "end-of-line indicator";
const EXPORT_AGAIN: &str = "export the grades again, with \"Points grade\" ticked";

/// An item's name, and the settings that follow it.
fn item(title: &str) -> Option<(&str, &str)> {
    let (name, settings) = around(title, " Points Grade")?;
    let settings = settings.trim();
    (settings.is_empty() || settings.starts_with('<')).then_some((name.trim(), settings))
}

fn is_header(row: &Record) -> bool {
    let has_item = row.cells.iter().any(|title| item(title).is_some());
    row.column(&KEYS).is_some() && (has_item || row.column(&[LINE_END]).is_some())
}

fn columns(table: &Table, wanted: Option<&str>) -> Result<MarkColumn> {
    let (header, line) = (&table.header, table.header.line);
    ensure!(
        header.column(&[LINE_END]).is_some(),
        "line {line}: Brightspace imports no sheet without the column \"End-of-Line Indicator\"; {EXPORT_AGAIN}"
    );
    let items = header
        .cells
        .iter()
        .enumerate()
        .filter_map(|(at, title)| Some((at, item(title)?)));
    let items = Vec::from_iter(items);
    ensure!(
        !items.is_empty(),
        "line {line}: it has no column of points; {EXPORT_AGAIN}"
    );
    let names = Vec::from_iter(items.iter().map(|(at, (name, _))| (*at, vec![*name])));
    let (column, (_, settings)) = items[choose_named(header, &names, wanted)?];
    let title = quoted(header.cell(column));
    let written_maximum = around(settings, "<Numeric MaxPoints:")
        .and_then(|(_, rest)| rest.split([' ', '>']).next())
        .unwrap_or_default();
    let maximum = number::maximum(written_maximum, &['.']).with_context(|| {
        format!("line {line}: {title} does not end like <Numeric MaxPoints:10>; make it a numeric item, and {EXPORT_AGAIN}")
    })?;
    let name = table.cells_under(&["first name", "last name"]);
    let (ids, logins) = (
        table.cells_under(&KEYS),
        table.cells_under(&["username", "email"]),
    );
    let rows = table.body().map(|(index, row)| {
        let is_excused = title_key(row.cell(column)) == "exempt";
        let cells = Row {
            index,
            maximum,
            mark: row.cell(column).to_owned(),
            unchangeable: is_excused.then_some(Unchangeable::Excused),
        };
        (
            Person::new(&name(row).join(" "), ids(row), logins(row)),
            cells,
        )
    });
    Ok(MarkColumn {
        column,
        written_maximum: written_maximum.to_owned(),
        comments: CommentColumn::Never,
        rows: rows.filter(|(person, _)| !person.id().is_empty()).collect(),
    })
}
