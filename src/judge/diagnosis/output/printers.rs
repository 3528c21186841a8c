//! The text that a program's statements print, and which of them printed a part of the output.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::judge::habits::Sources;
use crate::submission::SourceLine;
use crate::syntax::Grammar;

const MOST_FORMATS: usize = 200;
const LONGEST_FORMAT: usize = 400;
/// How far from a place in the output the text of its statement may reach.
const REACH: usize = 200;
const NUMBER: &str = r"[-+]?\d+(?:\.\d+)?";
const PADDED_NUMBER: &str = r" *[-+]?\d+(?:\.\d+)?";
const ANYTHING: &str = r"[^\n]*";

/// A value's place in the formats of C and Java, and of Python and Rust.
static PLACEHOLDER: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    let percent = r"%[-+#0-9.*]*[hlLzj]*[a-zA-Z]";
    [percent, &format!(r"{percent}|\{{[^{{}}]*\}}")]
        .map(|it| Regex::new(it).expect("a valid pattern"))
});

/// The ways in which the languages pad a number with zeros.
static ZERO_PADDING: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"%[-+ #]*0[\d*]|%\d*\.[\d*]+l*[diu]|:0[<>=]?[\d{]|^(?:zfill|rjust|setfill|DecimalFormat)$|0%l*d"#;
    Regex::new(pattern).expect("a valid pattern")
});

/// One string of a printing statement, or all else that the statement prints.
pub struct Format {
    pub place: SourceLine,
    /// The text around its values.
    pub pieces: Vec<String>,
    /// As in the source. `%d` and `%.2f` differ here, and not in `pattern`.
    written: String,
    pattern: String,
    /// How much of what it prints is known.
    weight: usize,
}

impl Format {
    fn new(place: SourceLine, string: &str, grammar: Grammar) -> Self {
        let placeholder =
            &PLACEHOLDER[usize::from(matches!(grammar, Grammar::Python | Grammar::Rust))];
        let pieces = Vec::from_iter(
            placeholder
                .split(string)
                .map(|piece| piece.replace("%%", "%")),
        );
        let values =
            placeholder
                .find_iter(string)
                .map(|it| match it.as_str().chars().next_back() {
                    Some('d' | 'i' | 'u' | 'f' | 'g') => match it.as_str().as_bytes()[1] {
                        b'1'..=b'9' | b'*' => PADDED_NUMBER,
                        _ => NUMBER,
                    },
                    Some('c') => ".",
                    Some('n') => "\n",
                    _ => ANYTHING,
                });
        let (mut pattern, mut weight) = (String::new(), 0);
        for (piece, value) in pieces.iter().zip(values.chain([""])) {
            pattern += &(regex_lite::escape(piece) + value);
            weight += 2 * piece.len() + usize::from(value.ends_with(NUMBER));
        }
        Self {
            place,
            pieces,
            written: string.to_owned(),
            pattern,
            weight,
        }
    }

    /// Where it matches `output` as a whole, with its values.
    pub fn matches(&self, output: &str) -> Vec<Range<usize>> {
        let pattern = Regex::new(&self.pattern).ok();
        let found = pattern.iter().flat_map(|pattern| pattern.find_iter(output));
        found.map(|it| it.range()).collect()
    }
}

pub fn pads_with_zeros(sources: &Sources) -> bool {
    sources.all().any(|(_, syntax)| {
        let mut texts = syntax.tokens.iter().map(|token| syntax.text(&token.range));
        texts.any(|text| ZERO_PADDING.is_match(&text))
    })
}

pub fn formats(sources: &Sources) -> Vec<Format> {
    let mut formats = Vec::new();
    for (file, syntax) in sources.all() {
        for print in syntax.prints() {
            let rest = print.prints_more.then(|| (print.line, "%s".to_owned()));
            for (line, string) in print.strings.into_iter().chain(rest) {
                if formats.len() < MOST_FORMATS && (1..=LONGEST_FORMAT).contains(&string.len()) {
                    let file = file.to_owned();
                    formats.push(Format::new(
                        SourceLine { file, line },
                        &string,
                        syntax.grammar,
                    ));
                }
            }
        }
    }
    formats
}

/// The other lines of `file` that print just the text that `line` does.
pub fn lines_like(formats: &[Format], file: &str, line: u32) -> Vec<u32> {
    let mut by_line = BTreeMap::<u32, Vec<&str>>::new();
    for format in formats.iter().filter(|it| it.place.file == file) {
        let strings = by_line.entry(format.place.line).or_default();
        strings.extend((format.weight > 0).then_some(&*format.written));
    }
    let own = by_line.remove(&line).filter(|own| !own.is_empty());
    by_line.retain(|_, strings| own.as_ref() == Some(strings));
    by_line.into_keys().collect()
}

/// The statement whose text best fits `output` at `offset`. Statements with one format share their
/// fault, so the last of them is given. Among different ones that fit equally well, none is.
pub fn printer_of<'a>(
    formats: &'a [Format],
    output: &str,
    offset: usize,
) -> Option<&'a SourceLine> {
    let first = formats.first()?;
    if formats.iter().all(|format| format.place == first.place) {
        return Some(&first.place);
    }
    let start = output.floor_char_boundary(offset.saturating_sub(REACH));
    let around = &output[start..output.floor_char_boundary(offset + REACH)];
    let fits = |format: &&Format| {
        (format.matches(around).iter()).any(|range| range.contains(&(offset - start)))
    };
    let mut fitting: Vec<_> = formats.iter().filter(fits).collect();
    let most = fitting.iter().map(|format| format.weight).max()?;
    fitting.retain(|format| format.weight == most);
    if most == 0 {
        // As in print("Mean:", x), the label on that line of the output tells whose value it is.
        let before = around[..offset - start].rsplit('\n').next().unwrap_or("");
        let is_label =
            |piece: &String| piece.contains(char::is_alphabetic) && before.contains(piece);
        let labels = formats.iter().filter(|it| it.pieces.iter().any(is_label));
        let labelled = Vec::from_iter(labels.map(|it| &it.place));
        if fitting.iter().any(|it| labelled.contains(&&it.place)) {
            fitting.retain(|it| labelled.contains(&&it.place));
        }
    }
    let last = fitting.last()?;
    let agrees =
        |other: &&Format| other.place == last.place || (most > 0 && other.pattern == last.pattern);
    fitting.iter().all(agrees).then_some(&last.place)
}
