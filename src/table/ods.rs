//! The cells of an .ods workbook as text that says what the spreadsheet shows.
//!
//! calamine reads these too, but drops the sign of a percentage, and fills in every repeated cell
//! before a limit can be applied.

use std::collections::HashSet;

use anyhow::{Context, Result, bail};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::sheet::{self, Sheet, Usage};
use crate::text;

/// More spaces in a row than this mean nothing.
const MOST_SPACES: usize = 16;

type Xml<'a> = Reader<&'a [u8]>;

/// `content` is the workbook's content.xml.
pub fn sheets(content: &str, usage: &mut Usage) -> Result<Vec<Sheet>> {
    let mut xml = Reader::from_str(content);
    xml.config_mut().expand_empty_elements = true;
    let (mut sheets, mut style, mut hidden_styles) = (Vec::new(), String::new(), HashSet::new());
    loop {
        let tag = match xml.read_event()? {
            Event::Eof => return Ok(sheets),
            Event::Start(tag) => tag,
            _ => continue,
        };
        match tag.name().0 {
            "style:style" => style = attribute(&tag, "style:name")?,
            "style:table-properties" if attribute(&tag, "table:display")? == "false" => {
                hidden_styles.insert(std::mem::take(&mut style));
            }
            "table:table" if !hidden_styles.contains(&attribute(&tag, "table:style-name")?) => {
                let name = attribute(&tag, "table:name")?;
                let sheet = read_sheet(&mut xml, &name, usage);
                sheets.push(
                    sheet.with_context(|| format!("sheet \"{}\"", text::one_line(&name, 40)))?,
                );
            }
            _ => {}
        }
    }
}

fn read_sheet(xml: &mut Xml, name: &str, usage: &mut Usage) -> Result<Sheet> {
    let mut sheet = Sheet::named(name);
    let (mut rows, mut column) = (0..0usize, 0usize);
    loop {
        let tag = match next(xml)? {
            Event::End(tag) if tag.name().0 == "table:table" => return Ok(sheet),
            Event::Start(tag) => tag,
            _ => continue,
        };
        match tag.name().0 {
            "table:table-row" => {
                rows = rows.end
                    ..rows
                        .end
                        .saturating_add(count(&tag, "table:number-rows-repeated")?);
                column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let place = (rows.start, column);
                column = column.saturating_add(count(&tag, "table:number-columns-repeated")?);
                let text = text_of(&tag, shown_text(xml)?)?;
                if text.trim().is_empty() {
                    let is_blank = attribute(&tag, "office:value-type")?.is_empty();
                    let formula = attribute(&tag, "table:formula")?;
                    if is_blank && !formula.is_empty() && !formula.contains("\"\"") {
                        sheet.uncalculated.get_or_insert(place);
                    }
                    continue;
                }
                // A covered cell is hidden behind a merged one.
                if tag.name().0 == "table:table-cell" {
                    for row in rows.clone() {
                        for at in place.1..column {
                            sheet.put((row, at), &text, usage)?;
                        }
                    }
                    if let height @ 2.. = count(&tag, "table:number-rows-spanned")? {
                        sheet.merged.push((place, height));
                    }
                }
            }
            _ => {}
        }
    }
}

/// The text up to the end of the cell, without the notes attached to it.
fn shown_text(xml: &mut Xml) -> Result<String> {
    let (mut text, mut depth) = (String::new(), 0);
    loop {
        match next(xml)? {
            Event::Start(tag) if tag.name().0 == "office:annotation" => {
                xml.read_to_end(tag.name())?;
            }
            Event::Start(tag) => {
                depth += 1;
                match tag.name().0 {
                    "text:p" | "text:line-break" => text.push('\n'),
                    "text:tab" => text.push('\t'),
                    "text:s" => text += &" ".repeat(count(&tag, "text:c")?.min(MOST_SPACES)),
                    _ => {}
                }
            }
            Event::End(_) if depth == 0 => return Ok(text),
            Event::End(_) => depth -= 1,
            Event::Text(part) if depth > 0 => text += &part.xml10_content(),
            Event::GeneralRef(name) => text += &escape::unescape(&format!("&{};", &*name))?,
            _ => {}
        }
    }
}

fn text_of(cell: &BytesStart, shown: String) -> Result<String> {
    let value = || Ok::<f64, anyhow::Error>(attribute(cell, "office:value")?.parse()?);
    Ok(match &*attribute(cell, "office:value-type")? {
        // A formula that failed has the value 0.
        _ if shown.trim_start().starts_with('#') || shown.trim_start().starts_with("Err:") => shown,
        "float" | "currency" => sheet::number(value()?),
        "percentage" => sheet::percentage(value()?),
        "date" => {
            // Only what is shown tells a day from its first midnight.
            let date = attribute(cell, "office:date-value")?;
            let day = date.strip_suffix("T00:00:00").unwrap_or(&date);
            match shown.contains(':') && !day.contains('T') {
                true => format!("{day}T00:00:00"),
                false => day.to_owned(),
            }
        }
        _ if shown.trim().is_empty() => attribute(cell, "office:string-value")?,
        _ => shown,
    })
}

fn next<'a>(xml: &mut Xml<'a>) -> Result<Event<'a>> {
    match xml.read_event()? {
        Event::Eof => bail!("it ends too early; save it again"),
        event => Ok(event),
    }
}

/// Empty if the tag has none.
fn attribute(tag: &BytesStart, name: &str) -> Result<String> {
    Ok(match tag.try_get_attribute(name)? {
        Some(found) => found
            .normalized_value(XmlVersion::Implicit1_0)?
            .into_owned(),
        None => String::new(),
    })
}

fn count(tag: &BytesStart, name: &str) -> Result<usize> {
    match &*attribute(tag, name)? {
        "" => Ok(1),
        digits => Ok(digits.parse::<usize>()?.max(1)),
    }
}
