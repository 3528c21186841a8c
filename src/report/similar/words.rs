//! What a comparison says, in sentences. None of them accuses anybody.

use crate::similarity::{
    Comparison, DEEPEST, Detail, DetailKind, LARGEST_PROGRAM, LARGEST_SOURCE, LeftOut, Reason,
};
use crate::text::counted;
use crate::units::ByteSize;

pub const CAUTION: &str = "Similarity is a reason to read two programs, and shows nothing by itself. \
    It changes no mark, and students do not see it.";

pub const NEXT_CLOSEST: &str = "The closest pairs that do not stand out";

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
    if (found.clusters.first()).is_some_and(|largest| largest.len() * 2 > found.programs.max(8)) {
        sentences.push(
            "One cluster joins much of the class. If you handed out the code that it shares, name \
             that with --starter."
                .to_owned(),
        );
    } else if found.has_much_in_common {
        sentences.push(
            "Much of each program is code that over half the class has, which does not count. If \
             you did not hand it out, ask where it came from."
                .to_owned(),
        );
    }
    if !found.identical.is_empty() {
        let programs = found.identical.iter().map(Vec::len).sum::<usize>();
        sentences.push(format!(
            "{programs} programs have the same text as another."
        ));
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

/// Why a file was not compared, in words that follow its name.
pub fn reason(reason: &Reason) -> String {
    let size = |bytes: usize| ByteSize(bytes as u64);
    match reason {
        Reason::Size => format!("is larger than {}", size(LARGEST_SOURCE)),
        Reason::ProgramSize => format!("takes the program past {}", size(LARGEST_PROGRAM)),
        Reason::Depth => format!("has brackets or indents more than {DEEPEST} deep"),
        Reason::Binary => "is not text".to_owned(),
        Reason::Notebook => "cannot be read as a notebook".to_owned(),
        Reason::UnknownLanguage => {
            "looks like code, but has no known language's extension".to_owned()
        }
        Reason::Unreadable(error) => format!("was not read in full: {error}"),
    }
}

/// Whatever was not compared, a line each.
pub fn omissions(found: &Comparison) -> Vec<String> {
    let file = |it: &LeftOut| match &it.reason {
        Reason::Unreadable(error) => format!("{}: {error}", it.name),
        other => format!("{}: {} {}", it.name, it.file, reason(other)),
    };
    let without =
        (found.without_source.iter()).map(|name| format!("{name}: no source could be read"));
    let starter =
        (found.only_starter.iter()).map(|name| format!("{name}: nothing but the starter code"));
    let files = found.left_out.iter().map(file);
    files.chain(without).chain(starter).collect()
}
