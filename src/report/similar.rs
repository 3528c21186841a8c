//! Similar programs in words, on the terminal and as JSON. No sentence here accuses anybody.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};

use super::figures::some_of;
use super::style::{self, paint};
use super::terminal::layout::{Align, heading, one_line, table};
use crate::similarity::{
    Comparison, DEEPEST, Detail, DetailKind, Excess, LARGEST_PROGRAM, LARGEST_SOURCE, LeftOut, Pair,
};
use crate::text::counted;
use crate::units::ByteSize;

const FORMAT: u32 = 1;
/// The page and the JSON have the rest.
const MOST_LINES: usize = 30;

pub const CAUTION: &str = "Similarity is a reason to read two programs, and shows nothing by itself. \
    It changes no mark, and students do not see it.";

pub fn percent(similarity: f64) -> String {
    format!("{:.0}%", similarity * 100.0)
}

/// How many programs were compared.
pub fn extent(found: &Comparison) -> String {
    let programs = counted(found.programs, "program");
    match found.earlier_programs {
        0 => programs,
        earlier => format!("{programs}, and {earlier} of earlier years"),
    }
}

/// What the comparison says of the class as a whole, a sentence each.
pub fn conclusions(found: &Comparison) -> Vec<String> {
    if found.programs == 0 || found.programs + found.earlier_programs < 2 {
        return vec!["There are no two programs to compare.".to_owned()];
    }
    let mut sentences = Vec::new();
    let (median, threshold) = (percent(found.median_closest), percent(found.threshold));
    if found.is_too_short {
        sentences.push(
            "The exercise is too short to tell: without starter code and what the class has in \
             common, most programs leave too little to know a copy from chance."
                .to_owned(),
        );
    } else {
        sentences.push(format!(
            "A typical program is {median} similar to its closest match."
        ));
    }
    match found.pairs.len() {
        0 if found.is_too_short => {}
        0 => sentences.push(format!(
            "No pair stands out, by reaching {threshold} and sharing more than a few lines. That does not rule out copying."
        )),
        1 => sentences.push(format!("1 pair stands out, at {threshold} or more.")),
        count => sentences.push(format!("{count} pairs stand out, at {threshold} or more.")),
    }
    if found.has_much_in_common {
        sentences.push(
            "Much of each program is code that over half the class has, which does not count. If \
             you did not hand it out, ask where it came from."
                .to_owned(),
        );
    }
    if found.pairs_in_groups > 0 {
        let pairs = counted(found.pairs_in_groups, "pair");
        sentences.push(format!("Not listed, as both are of one group: {pairs}."));
    }
    sentences
}

pub fn detail(Detail { kind, text }: &Detail) -> (&'static str, &str) {
    let what = match kind {
        DetailKind::Output => "the wrong output on",
        DetailKind::Number => "the number",
        DetailKind::Text => "the text",
        DetailKind::Name => "the name",
        _ => "words of the comment",
    };
    (what, text)
}

fn excess(excess: Excess) -> String {
    let size = |bytes: usize| ByteSize(bytes as u64);
    match excess {
        Excess::Size => format!("is larger than {}", size(LARGEST_SOURCE)),
        Excess::ProgramSize => format!("takes the program past {}", size(LARGEST_PROGRAM)),
        Excess::Depth => format!("has brackets more than {DEEPEST} deep"),
    }
}

/// Whatever was not compared, a line each.
pub fn omissions(found: &Comparison) -> Vec<String> {
    let file = |it: &LeftOut| format!("{}: {} {}", it.name, it.file, excess(it.excess));
    let without =
        (found.without_source.iter()).map(|name| format!("{name}: no source could be read"));
    found.left_out.iter().map(file).chain(without).collect()
}

fn some_lines(title: &str, lines: &[String]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let shown = lines
        .iter()
        .take(MOST_LINES)
        .map(|line| format!("  {}\n", one_line(line)));
    heading(&format!("{title} ({})", lines.len())) + &String::from_iter(shown) + &more(lines.len())
}

fn more(count: usize) -> String {
    match count.saturating_sub(MOST_LINES) {
        0 => String::new(),
        more => format!("  and {more} more; --json has them all\n"),
    }
}

pub fn terminal(title: &str, found: &Comparison, page: Option<&Path>) -> String {
    let mut shown = paint(
        style::HEADING,
        format!("{}: {}", one_line(title), extent(found)),
    ) + "\n";
    shown.extend(
        conclusions(found)
            .iter()
            .map(|sentence| format!("  {sentence}\n")),
    );
    let name = |author: usize| found.authors[author].name.clone();
    let row = |pair: &Pair| {
        let rarest = pair
            .overlap
            .iter()
            .flat_map(|overlap| &overlap.details)
            .map(detail)
            .next();
        let rarest = rarest.map(|(what, text)| format!("{what} {text}"));
        let [a, b] = pair.authors.map(name);
        let cells = [percent(pair.similarity), a, b, rarest.unwrap_or_default()];
        Vec::from(cells.map(|cell| (style::PLAIN, cell)))
    };
    if !found.pairs.is_empty() {
        let columns = [
            ("Similarity", Align::Right),
            ("One", Align::Left),
            ("The other", Align::Left),
            ("Both have", Align::Left),
        ];
        let rows = Vec::from_iter(found.pairs.iter().take(MOST_LINES).map(row));
        shown += &format!("\n{}{}", table(&columns, &rows), more(found.pairs.len()));
    }
    let cluster =
        |members: &Vec<usize>| some_of(&Vec::from_iter(members.iter().copied().map(name)), 8);
    shown += &some_lines(
        "Clusters",
        &Vec::from_iter(found.clusters.iter().map(cluster)),
    );
    shown += &some_lines("Not compared", &omissions(found));
    match page {
        Some(page) => shown += &format!("\nThe page is {}.\n", one_line(&page.to_string_lossy())),
        None if found.pairs.is_empty() => {}
        None => shown += "\nTo read each pair side by side, add --page similar.html\n",
    }
    shown
}

/// An entry of `similar`.
#[derive(Serialize)]
pub struct PairJson<'a> {
    a: &'a str,
    b: &'a str,
    part: &'a str,
    pub similarity: f64,
    /// Only where every pair is given.
    #[serde(skip_serializing_if = "Option::is_none")]
    stands_out: Option<bool>,
}

pub fn pairs_json<'a>(found: &'a Comparison, part: &'a str) -> impl Iterator<Item = PairJson<'a>> {
    found.pairs.iter().map(move |pair| {
        let [a, b] = pair.authors.map(|author| &*found.authors[author].key);
        PairJson {
            a,
            b,
            part,
            similarity: pair.similarity,
            stands_out: None,
        }
    })
}

/// All but the pairs.
pub fn summary_json(found: &Comparison) -> Value {
    let keys =
        |members: &Vec<usize>| Value::from_iter(members.iter().map(|&at| &*found.authors[at].key));
    let left_out = |it: &LeftOut| json!({"key": it.key, "file": it.file, "limit": it.excess, "message": excess(it.excess)});
    json!({
        "programs": found.programs,
        "earlier_programs": found.earlier_programs,
        "too_short": found.is_too_short,
        "median_closest": found.median_closest,
        "threshold": found.threshold,
        "message": conclusions(found).join(" "),
        "clusters": Value::from_iter(found.clusters.iter().map(keys)),
        "pairs_in_groups": found.pairs_in_groups,
        "left_out": Value::from_iter(found.left_out.iter().map(left_out)),
        "without_source": found.without_source,
    })
}

/// A pair a line, as there may be millions.
pub fn write_json(
    out: &mut dyn Write,
    found: &Comparison,
    every_pair: Option<Vec<(&str, &str, f64)>>,
) -> io::Result<()> {
    let listed = HashSet::<_>::from_iter(pairs_json(found, "").map(|pair| (pair.a, pair.b)));
    let pairs: Box<dyn Iterator<Item = PairJson>> = match every_pair {
        None => Box::new(pairs_json(found, "")),
        Some(pairs) => Box::new(pairs.into_iter().map(|(a, b, similarity)| {
            let stands_out = Some(listed.contains(&(a, b)));
            PairJson {
                a,
                b,
                part: "",
                similarity,
                stands_out,
            }
        })),
    };
    write!(out, "{{\n  \"format\": {FORMAT},\n")?;
    for (name, value) in summary_json(found).as_object().into_iter().flatten() {
        writeln!(out, "  \"{name}\": {value},")?;
    }
    write!(out, "  \"similar\": [")?;
    for (at, pair) in pairs.enumerate() {
        write!(out, "{}\n    ", if at == 0 { "" } else { "," })?;
        serde_json::to_writer(&mut *out, &pair)?;
    }
    writeln!(out, "\n  ]\n}}")
}
