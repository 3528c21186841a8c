use insta::assert_snapshot;

use super::*;
use crate::report::made_up::{self, case, judged};
use crate::report::style::unpainted;

fn plain(result: &Judgement, every_case: bool) -> String {
    unpainted(&judgement(result, every_case))
}

#[test]
fn each_kind_of_failure_is_explained_once() {
    assert_snapshot!(plain(&made_up::wrong(), false));
}

#[test]
fn every_case_can_have_a_line() {
    assert_snapshot!(plain(&made_up::wrong(), true));
}

#[test]
fn a_game_shows_its_questions_and_dialogue() {
    let mut game = made_up::game();
    game.cases[0].dialogue = "> ? 1 2\n< 1\n> ! 2\n".into();
    assert_snapshot!(plain(&game, false));
}

#[test]
fn a_compile_error_shows_the_compilers_words() {
    assert_snapshot!(plain(&made_up::uncompiled(), false));
}

#[test]
fn a_judge_error_has_no_score() {
    let shown = plain(&made_up::unjudged(), false);
    assert!(shown.contains("checker crashed"), "{shown}");
    assert!(shown.ends_with("No score (judge error)\n"), "{shown}");
}

#[test]
fn a_score_just_short_of_full_is_not_shown_as_full() {
    let mut nearly = case("only/1", Verdict::Partial);
    nearly.score = Some(0.999_999);
    let shown = plain(&judged(vec![nearly]), false);
    assert_eq!(shown.matches("99.99 / 100").count(), 2, "{shown}");
}

#[test]
fn no_text_of_a_student_can_steer_the_terminal() {
    let hostile = made_up::with_every_text("\x1b]0;title\x07\u{9b}2J\r\u{202e}");
    let shown = judgement(&hostile, true).replace("\x1b[", "");
    assert!(shown.contains(r"\x1b]0;title\x07"));
    assert!(!shown.contains(['\x1b', '\x07', '\u{9b}', '\r', '\u{202e}']));
}
