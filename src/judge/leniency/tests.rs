use super::prompts::Prompts;
use super::reads::{Wait, Waits};
use crate::problem::Blob;
use crate::problem::compare::Vocabulary;

/// A run is written as what was printed, with what was typed between `«` and `»`. Also returns
/// all that was printed.
fn run(session: &str) -> (Waits, String) {
    let parts = Vec::from_iter(session.split(['«', '»']));
    let all = parts
        .as_chunks::<2>()
        .0
        .iter()
        .map(|[printed, typed]| Wait {
            printed: (*printed).to_owned(),
            typed: (*typed).to_owned(),
        });
    let waits = Waits {
        all: all.collect(),
        is_cut_short: false,
    };
    (waits, parts.into_iter().step_by(2).collect())
}

fn vocabulary(answers: &[&str]) -> Vocabulary {
    let blobs = Vec::from_iter(answers.iter().map(|it| Blob::from((*it).to_owned())));
    Vocabulary::default()
        .with(&Vec::from_iter(blobs.iter().map(|blob| (blob, true))))
        .unwrap()
}

fn bare_output(answers: &[&str], session: &str) -> String {
    let (waits, printed) = run(session);
    Prompts::of_student(&waits, &vocabulary(answers), &Prompts::default()).remove_from(&printed)
}

fn bare_answer(other: &str, session: &str) -> String {
    let (waits, printed) = run(session);
    Prompts::of_reference(&waits, &vocabulary(&[&printed, other])).remove_from(&printed)
}

#[test]
fn what_asks_for_input_is_taken_out() {
    for session in [
        "Enter a: «2\n»Enter b: «3\n»5\n",
        "\n== Adder ==\nType 2 numbers\n\n«2 »«3\n»5\n",
        "Number 1: «2 »Number 2: «3\n»5\n",
        "Enter number 1\n«2\n»Enter the 2nd, from 1 to 9\n«3\n»5\n",
        "Number 1: «2\n»Enter number 2\n«3\n»5\n",
        "Size\n«2\n»Now give 2 values\n«3 »«2\n»5\n",
        "Size: «2\n»Value 1:\n:«3\n»Value 2:\n:«2\n»5\n",
        "Count: «2\n»Enter number 1\n«3\n»Enter number 2\n«2\n»5\n",
        "Width\n«2\n»Height\n«3\n»5\n",
        "> «2\n»> «3\n»5\nPress Enter to leave...«»",
        "1) add\n2) stop\n? «1\n»5\n1) add\n2) stop\n? «2\n»",
    ] {
        assert_eq!(bare_output(&["5\n", "7\n"], session), "5\n", "{session:?}");
    }
}

#[test]
fn only_the_empty_lines_beside_a_prompt_go_with_it() {
    for (session, kept) in [
        ("a: «2\n»\nb: «3\n»\n\n 5\n", " 5\n"),
        ("n: «2\n»4\n\nn: «3\n»\n9\n", "4\n9\n"),
        ("n: «2\n»4 n: «3\n»\n9\n", "4 \n9\n"),
        ("n: «2\n»4\n\n9\n", "4\n\n9\n"),
        ("«2\n»\n4\n", "\n4\n"),
    ] {
        let (waits, printed) = run(session);
        let prompts = Prompts::of_student(&waits, &vocabulary(&["4"]), &Prompts::default());
        assert_eq!(
            prompts.remove_with_empty_lines(&printed),
            kept,
            "{session:?}"
        );
    }
}

#[test]
fn output_between_reads_stays() {
    let answers = ["even\nodd\n"];
    assert_eq!(
        bare_output(&answers, "n? «2\n»even\nn? «3\n»odd\nn? «»"),
        "even\nodd\n"
    );
    assert_eq!(
        bare_output(&answers, "Numbers:\n«2\n»even\n«3\n»odd\n«»"),
        "even\nodd\n"
    );
    assert_eq!(
        bare_output(&["4 9"], "Next: «2\n»4 Next: «3\n»9 Next: «»"),
        "4 9 "
    );
}

#[test]
fn guesses_labels_and_stray_messages_stay() {
    for (session, kept) in [
        ("1\n2\n3\n«2\n»4\n", "1\n2\n3\n4\n"),
        ("1, 2, 3\n«2\n»4\n", "1, 2, 3\n4\n"),
        ("yes\n«2\n»no\n", "yes\nno\n"),
        ("Yes or\nodd?\n«2\n»even\n", "Yes or\nodd?\neven\n"),
        ("n: «2\n»Sum: 4\n", "Sum: 4\n"),
        ("n: «2\n»Sum: 4\n«»", "Sum: 4\n"),
        ("n: «2\n»Overflow\nn: «3\n»4\n", "Overflow\n4\n"),
        ("«2\n»Not found\n«3\n»4\n", "Not found\n4\n"),
        ("Numbers:\n«2\n»got 2\n«3\n»4\n", "got 2\n4\n"),
    ] {
        assert_eq!(
            bare_output(&["4", "even", "odd"], session),
            kept,
            "{session:?}"
        );
    }
}

#[test]
fn prompts_past_the_last_wait_that_was_seen_are_like_the_earlier_ones() {
    let (mut waits, _) = run("Value 1: «2\n»4\nValue 2: «»");
    waits.is_cut_short = true;
    let prompts = Prompts::of_student(&waits, &vocabulary(&["4"]), &Prompts::default());
    assert_eq!(
        prompts.remove_from("Value 1: 4\nValue 2: 6\nValue 13: 8\n"),
        "4\n6\n8\n"
    );
}

#[test]
fn an_answer_loses_the_references_prompts_and_no_value() {
    let session = "How many? «2\n»Give 2 numbers: «4\n»Number 1: «5\n»Number 2: «6\n»Sum: 9\n";
    assert_eq!(
        bare_answer("How many? Give 0 numbers: Number 1: Sum: 0", session),
        "Sum: 9\n"
    );
    let session = "Guess: «9\n»Too high, again: «1\n»Too low, again: «5\n»Right\n";
    assert_eq!(
        bare_answer("Guess: Too low, again: Too high, again: Right", session),
        "Too high, Too low, Right\n"
    );
    assert_eq!(
        bare_answer("Is it 30? ", "«60\n»Is it 50? «no\n»"),
        "Is it 50? "
    );
    assert_eq!(
        bare_answer("odd\neven\n", "«2\n»even\n«3\n»odd\n«»"),
        "even\nodd\n"
    );
}

#[test]
fn a_stored_answer_may_have_other_spacing_or_no_prompts() {
    let (waits, printed) = run("a: «2\n»4\nb: «3\n»9\n");
    let prompts = Prompts::of_reference(&waits, &vocabulary(&[&printed]));
    assert_eq!(prompts.remove_from("a:\n4\nb:\n9\n"), "4\n9\n");
    assert_eq!(prompts.remove_from("4\n9\n"), "4\n9\n");
}
