//! Blackboard's gradebook: a column an item, titled like `Lab 2 [Total Pts: 10 Score] |4711`.

use anyhow::{Context, Result, ensure};

use crate::class::roster::Person;
use crate::class::sites::columns::{
    CommentColumn, MarkColumn, Row, Unchangeable, around, choose_named, quoted,
};
use crate::class::sites::number;
use crate::class::sites::site::SheetFormat;
use crate::table::{Record, Table, title_key};

pub const FORMAT: SheetFormat = SheetFormat {
    description: "Blackboard's gradebook (Username, ITEM [Total Pts: 10 Score])",
    is_header,
    columns,
};

/// What Blackboard shows for an attempt without a mark. An earlier attempt's may follow in brackets.
const STATES: [&str; 4] = [
    "needsgrading",
    "needsmarking",
    "inprogress",
    "notparticipating",
];
const FEEDBACK: [&str; 3] = ["feedbacktolearner", "feedbacktostudent", "feedbacktouser"];

struct Item<'a> {
    name: &'a str,
    /// Starts with "up to" in a total that Blackboard computes.
    maximum: &'a str,
    /// "Score", "Percentage", "Letter" and so on. Older versions do not say.
    display: &'a str,
    id: &'a str,
}

fn item(title: &str) -> Option<Item<'_>> {
    let (name, rest) = around(title, "[Total Pts:")?;
    let (points, id) = rest.split_once(']')?;
    let (maximum, display) = points.trim().split_once(' ').unwrap_or((points.trim(), ""));
    Some(Item {
        name: name.trim(),
        maximum,
        display,
        id: id.trim_start_matches([' ', '|']),
    })
}

fn is_header(row: &Record) -> bool {
    row.column(&["username"]).is_some() && row.cells.iter().any(|title| item(title).is_some())
}

fn columns(table: &Table, wanted: Option<&str>) -> Result<MarkColumn> {
    let header = &table.header;
    let items = header
        .cells
        .iter()
        .enumerate()
        .filter_map(|(at, title)| Some((at, item(title)?)));
    let items = Vec::from_iter(
        items.filter(|(_, it)| title_key(it.maximum) != "up" && title_key(it.display) != "text"),
    );
    let names = Vec::from_iter(items.iter().map(|(at, it)| (*at, vec![it.name, it.id])));
    let chosen = choose_named(header, &names, wanted)?;
    let (column, item) = &items[chosen];
    let (line, title) = (header.line, quoted(header.cell(*column)));
    ensure!(
        matches!(&*title_key(item.display), "" | "score"),
        "line {line}: {title} is not shown as points; set its primary display to Score, and download it again"
    );
    let maximum = number::maximum(item.maximum, &[]).with_context(|| {
        format!("line {line}: {title} has no clear maximum; give it points above 0, written like 10 or 1000")
    })?;
    let name = table.cells_under(&["first name", "last name"]);
    let ids = table.cells_under(&["username", "student id"]);
    let username = table.cells_under(&["username"]);
    let students = table.body().filter(|(_, row)| !username(row).is_empty());
    let rows = students.map(|(index, row)| {
        let cell = row.cell(*column);
        let is_excused = matches!(&*title_key(cell), "exempt" | "exempted" | "ex");
        let cells = Row {
            index,
            maximum,
            mark: without_state(cell).to_owned(),
            unchangeable: is_excused.then_some(Unchangeable::Excused),
        };
        (
            Person::new(&name(row).join(" "), ids(row), username(row)),
            cells,
        )
    });
    Ok(MarkColumn {
        column: *column,
        written_maximum: item.maximum.to_owned(),
        comments: comments(header, *column),
        rows: rows.collect(),
    })
}

fn without_state(cell: &str) -> &str {
    let (state, mark) = cell.split_once('(').unwrap_or((cell, ""));
    match STATES.contains(&&*title_key(state)) {
        true => mark.trim_end_matches(')'),
        false => cell,
    }
}

/// An item's feedback stands after its marks, and before the next item's.
fn comments(header: &Record, marks: usize) -> CommentColumn {
    let mut own = (marks + 1..header.cells.len()).take_while(|&at| item(header.cell(at)).is_none());
    match own.find(|&at| FEEDBACK.contains(&&*title_key(header.cell(at)))) {
        Some(column) => CommentColumn::Html {
            column,
            format: (title_key(header.cell(column + 1)) == "feedbackformat").then_some(column + 1),
        },
        None => CommentColumn::LeftOut,
    }
}
