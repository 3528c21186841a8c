//! What a comparison says, in sentences. None of them accuses anybody.

use crate::similarity::{
    Comparison, DEEPEST, Detail, DetailKind, Excess, LARGEST_PROGRAM, LARGEST_SOURCE, LeftOut,
};
use crate::text::counted;
use crate::units::ByteSize;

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

pub fn excess(excess: Excess) -> String {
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
