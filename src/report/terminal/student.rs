//! A judgement for its student, the most useful thing first.

use super::failures::{self, Detail};
use super::{causes, counterexample, facts, marks_table, repairs, why_untested};
use crate::judge::Judgement;
use crate::report::figures;
use crate::report::findings::Reader;

/// All that follows the score. `judgement` holds only what the student may read.
pub fn details(judgement: &Judgement, has_secrets: bool) -> String {
    let mut shown = causes::all(judgement, Reader::Student);
    shown += &why_untested(judgement, Reader::Student);
    shown.extend(judgement.counterexample.as_ref().map(counterexample));
    if figures::ran_tests(judgement) {
        let detail = if has_secrets {
            Detail::EveryCase
        } else {
            Detail::EveryCaseWithData
        };
        shown += &failures::explained(figures::by_importance(judgement), &judgement.groups, detail);
        shown += &marks_table(judgement, has_secrets);
    }
    shown += &repairs(judgement, Reader::Student);
    shown + "\n" + &facts(judgement, Reader::Student, has_secrets)
}
