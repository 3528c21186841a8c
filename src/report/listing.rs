//! A source file as HTML: numbered, coloured from its syntax tree, and with notes under its lines.
//!
//! Every piece of the source and of the notes is escaped. A page that shows a listing includes [`STYLE`].

use std::fmt::Write;

use minijinja::HtmlEscape;

use crate::syntax::{Grammar, Highlight, Syntax};
use crate::text;

pub const STYLE: &str = include_str!("listing.css");
/// A longer source is cut, as a browser would take seconds over it.
const MOST_BYTES: usize = 1 << 18;

pub struct Note {
    /// From 1.
    pub line: u32,
    pub text: String,
}

/// A line that has notes gets the id `{id}-{line}`, for links.
pub fn html(id: &str, name: &str, source: &str, notes: &[Note]) -> String {
    let shown = &source[..source.floor_char_boundary(MOST_BYTES)];
    let mut page = String::from("<div class=\"listing\">\n");
    let mut lines = highlighted(name, shown);
    lines.extend((shown.len() < source.len()).then(|| "…".to_owned()));
    for (code, number) in lines.iter().zip(1..) {
        let mut notes = notes.iter().filter(|note| note.line == number).peekable();
        let _ = match notes.peek() {
            Some(_) => writeln!(
                page,
                "<code class=\"noted\" id=\"{}-{number}\">{code}</code>",
                HtmlEscape(&text::printable(id))
            ),
            None => writeln!(page, "<code>{code}</code>"),
        };
        for note in notes {
            let _ = writeln!(page, "<p>{}</p>", HtmlEscape(&text::printable(&note.text)));
        }
    }
    page + "</div>\n"
}

/// Each line's markup. A comment or string of several lines is closed and opened again on each.
fn highlighted(name: &str, source: &str) -> Vec<String> {
    let syntax =
        Grammar::of_file(name).and_then(|grammar| Syntax::parse(grammar, source.as_bytes()));
    let (mut lines, mut done) = (vec![String::new()], 0);
    let mut push = |piece: &str, highlight: Option<Highlight>| {
        for (at, part) in piece.split('\n').enumerate() {
            lines.extend((at > 0).then(String::new));
            let part = text::printable(part.trim_end_matches('\r'));
            let (part, line) = (
                HtmlEscape(&part),
                lines.last_mut().expect("there is a first line"),
            );
            let _ = match highlight {
                Some(highlight) => {
                    write!(line, "<span class=\"{}\">{part}</span>", class(highlight))
                }
                None => write!(line, "{part}"),
            };
        }
    };
    for (range, highlight) in syntax.iter().flat_map(Syntax::highlights) {
        if let (Some(before), Some(piece)) =
            (source.get(done..range.start), source.get(range.clone()))
        {
            push(before, None);
            push(piece, Some(highlight));
            done = range.end;
        }
    }
    push(&source[done..], None);
    lines.pop_if(|last| last.is_empty());
    lines
}

fn class(highlight: Highlight) -> &'static str {
    match highlight {
        Highlight::Comment => "comment",
        Highlight::String => "string",
        Highlight::Number => "literal",
        Highlight::Keyword => "keyword",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_stands_under_its_line_and_nothing_becomes_markup() {
        let source = "int x = 1; /* a\r\n<b> */\r\nchar *s = \"</code>\u{202e}\";\r\n";
        let note = Note {
            line: 2,
            text: "<i>".into(),
        };
        let page = html("\"", "a.c", source, &[note]);
        let lines: Vec<_> = page.lines().collect();
        assert!(lines[1].starts_with(
            "<code><span class=\"keyword\">int</span> x = <span class=\"literal\">1</span>"
        ));
        assert!(lines[2].starts_with(
            "<code class=\"noted\" id=\"&quot;-2\"><span class=\"comment\">&lt;b&gt; *"
        ));
        assert_eq!((lines[3], lines.len()), ("<p>&lt;i&gt;</p>", 6));
        assert_eq!(page.matches("</code>").count(), 3);
        assert!(!page.contains(['\r', '\u{202e}']));
    }
}
