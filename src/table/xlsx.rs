//! The cells of an .xlsx workbook as text that says what the spreadsheet shows.

use std::io::Cursor;

use anyhow::{Context, Result};
use calamine::{DataRef, Reader, SheetType, SheetVisible, Style, Xlsx};
use jiff::SignedDuration;
use jiff::civil::{self, DateTime};

use super::sheet::{self, Sheet, Usage};
use crate::text;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// What a number format adds to a cell's value.
#[derive(Clone, Copy, Default)]
struct Format {
    is_percentage: bool,
    shows_hours: bool,
}

pub fn open(bytes: &[u8]) -> Result<Workbook<'_>> {
    Ok(Xlsx::new(Cursor::new(bytes))?)
}

pub fn sheets(mut workbook: Workbook, usage: &mut Usage) -> Result<Vec<Sheet>> {
    let shown = (workbook.sheets_metadata().iter())
        .filter(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    let names = Vec::from_iter(shown.map(|it| it.name.clone()));
    let read = |name: &String| {
        read(&mut workbook, name, usage)
            .with_context(|| format!("sheet \"{}\"", text::one_line(name, 40)))
    };
    names.iter().map(read).collect()
}

fn read(workbook: &mut Workbook, name: &str, usage: &mut Usage) -> Result<Sheet> {
    let place = |(row, column): (u32, u32)| (row as usize, column as usize);
    let epoch = match workbook.has_1904_epoch() {
        true => civil::date(1904, 1, 1),
        false => civil::date(1899, 12, 30),
    };
    let mut sheet = Sheet::named(name);
    // Cell by cell, as a whole range would take memory for every empty cell in it.
    let mut cells = workbook.worksheet_cells_reader(name)?;
    let formats = Vec::from_iter(cells.styles().iter().map(Format::of));
    while let Some((cell, style)) = cells.next_cell_with_style_id()? {
        let format = formats.get(style).copied().unwrap_or_default();
        let text = text_of(cell.get_value(), format, epoch.into());
        sheet.put(place(cell.get_position()), &text, usage)?;
    }
    drop(cells);
    let mut cells = workbook.worksheet_cells_reader(name)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata()? {
        if cell.formula.is_some() && cell.value == DataRef::Empty {
            sheet.uncalculated.get_or_insert(place(cell.pos));
        }
    }
    drop(cells);
    for area in workbook.merge_cells_by_sheet_name(name)? {
        let height = area.end.0.saturating_sub(area.start.0) as usize + 1;
        sheet.merged.push((place(area.start), height));
    }
    Ok(sheet)
}

impl Format {
    fn of(style: &Style) -> Self {
        let code = (style.number_format.as_ref()).map_or("", |format| &format.format_code);
        let (mut format, mut signs) = (Self::default(), code.chars());
        while let Some(sign) = signs.next() {
            match sign {
                // These start text that is only shown, a colour or a locale.
                '\\' | '_' | '*' => drop(signs.next()),
                '"' => drop(signs.find(|&end| end == '"')),
                '[' => drop(signs.find(|&end| end == ']')),
                '%' => format.is_percentage = true,
                'h' | 'H' => format.shows_hours = true,
                _ => {}
            }
        }
        format
    }
}

fn text_of(value: &DataRef, format: Format, epoch: DateTime) -> String {
    let number = match format.is_percentage {
        true => sheet::percentage,
        false => sheet::number,
    };
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(value) => number(*value as f64),
        DataRef::Float(value) => number(*value),
        DataRef::Bool(value) => value.to_string().to_uppercase(),
        DataRef::Error(error) => error.to_string(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::DateTime(days) => {
            date(days.as_f64(), format, epoch).unwrap_or_else(|| "#####".into())
        }
    }
}

/// Only the format tells a day from its first midnight.
fn date(days: f64, format: Format, epoch: DateTime) -> Option<String> {
    let seconds = SignedDuration::from_secs((days * 86_400.0).round() as i64);
    let moment = epoch.checked_add(seconds).ok()?;
    Some(if moment.date() == epoch.date() {
        moment.time().to_string()
    } else if format.shows_hours || moment.time() != civil::Time::midnight() {
        moment.to_string()
    } else {
        moment.date().to_string()
    })
}
