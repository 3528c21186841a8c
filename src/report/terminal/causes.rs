//! The causes of lost marks, each with its line quoted.

use super::layout::{block, heading, one_line, painted_block};
use crate::judge::Judgement;
use crate::report::advice::{self, Advice};
use crate::report::findings::Reader;
use crate::report::style;

pub fn all(judgement: &Judgement, reader: Reader) -> String {
    let mut shown = String::new();
    for topic in advice::topics(judgement, reader) {
        shown += &heading(topic.title);
        shown.extend(topic.advice.iter().map(item));
    }
    shown
}

fn item(advice: &Advice) -> String {
    let place = advice.file.zip(advice.line);
    let place = place.map(|(file, line)| format!("{}, line {line}: ", one_line(file)));
    let mut shown = block(
        &format!("- {}{}", place.unwrap_or_default(), advice.sentence),
        2,
    );
    if let Some((line, quote)) = advice.line.zip(advice.quote) {
        shown += &block(&format!("{line} | {quote}"), 6);
    }
    shown + &painted_block(&advice.seen, 4, |_| style::DIM)
}
