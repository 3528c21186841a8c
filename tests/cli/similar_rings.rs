//! `grader similar` where many have the same code: rings of copies, handouts and short exercises.

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::similar::{compared, honest_class, made_up, pairs, piece, work};
use crate::support::{TestDir, have};

/// One program, with a line of each student's own, and other names in every second copy.
fn edited_copy(number: u64) -> String {
    let own_line = format!("    printf(\"%d\", best * {number} + left);\n    return total");
    let copy = work(99).replacen("    return total", &own_line, 1);
    match number % 2 {
        0 => copy,
        _ => made_up::renamed(&copy),
    }
}

fn keys(sets: &Value) -> Vec<Vec<String>> {
    serde_json::from_value(sets.clone()).unwrap()
}

#[test]
fn a_ring_of_copies_is_one_cluster_however_much_of_the_class_it_is() {
    for size in [5, 10, 16] {
        let dir = TestDir::new();
        for number in 0..20 {
            match number < size {
                true => dir.write(&format!("class/ring{number:02}.c"), edited_copy(number)),
                false => dir.write(&format!("class/s{number}.c"), work(number)),
            };
        }
        let found = compared(&dir, &[]);
        let ring = Vec::from_iter((0..size).map(|number| format!("ring{number:02}")));
        assert_eq!(keys(&found["clusters"]), [ring]);
        assert_eq!(pairs(&found).len() as u64, size * (size - 1) / 2);
        assert_eq!(found["too_short"], false);
    }
}

#[test]
fn a_long_program_that_everybody_has_is_not_too_short() {
    let dir = TestDir::new();
    for number in 0..12 {
        dir.write(&format!("class/s{number}.c"), edited_copy(number));
    }
    // It may as well be a handout with a line to fill in.
    let found = compared(&dir, &[]);
    assert_eq!(
        (&found["too_short"], pairs(&found).len()),
        (&json!(false), 0)
    );
    dir.grader(&["similar", "class"])
        .says("ask where it came from");

    for number in 0..12 {
        dir.write(
            &format!("class/s{number}.c"),
            format!("/* By {number}. */\n{}", work(99)),
        );
    }
    assert_eq!(keys(&compared(&dir, &[])["clusters"])[0].len(), 12);
    dir.grader(&["similar", "class"])
        .says("One cluster joins much of the class");
}

#[test]
fn earlier_years_do_not_make_this_years_handout_look_rare() {
    let dir = TestDir::new();
    for number in 0..8 {
        dir.write(
            &format!("class/s{number}.c"),
            piece(50, 189) + &piece(number, 27),
        );
    }
    for number in 100..160 {
        dir.write(&format!("old/s{number}.c"), piece(number, 27));
    }
    dir.write("old/lender.c", made_up::renamed(&piece(3, 27)));
    assert_eq!(
        pairs(&compared(&dir, &["--earlier", "old"])),
        ["s3 old/lender"]
    );
}

#[test]
fn identical_programs_are_always_listed() {
    let dir = honest_class();
    dir.write("class/ann.c", piece(40, 12));
    dir.write(
        "class/bob/other.c",
        piece(40, 12).replace('\n', " \r\n\r\n"),
    );
    for name in ["cy", "dee"] {
        dir.write(&format!("class/{name}.c"), "int main() {}\n");
    }
    let found = compared(&dir, &[]);
    assert_eq!(found["identical"], json!([["ann", "bob"], ["cy", "dee"]]));
    assert_eq!(pairs(&found), ["ann bob"]);
    assert_eq!(found["similar"][0]["similarity"], 1.0);
}

#[test]
fn a_short_exercise_is_still_ranked_with_the_likeliest_copy_first() {
    let dir = TestDir::new();
    let sums = [
        "a + b",
        "b + a",
        "sum([a, b])",
        "a - -b",
        "int(a + b)",
        "+a + b",
    ];
    for (number, sum) in sums.iter().enumerate() {
        let source = format!("a, b = map(int, input().split())\nprint({sum})\n");
        dir.write(&format!("class/s{number}.py"), source);
    }
    dir.write(
        "class/copy.py",
        "x, y = map(int, input().split())\nprint(sum([x, y]))\n",
    );
    // More copies make the code usual, and must not push it down the ranking.
    for name in ["p", "q", "r", "t", "u", "v"] {
        let source = format!("{name}, y = map(int, input().split())\nprint(sum([{name}, y]))\n");
        dir.write(&format!("class/z{name}.py"), source);
    }
    let found = compared(&dir, &[]);
    assert_eq!(
        (&found["too_short"], pairs(&found).len()),
        (&json!(true), 0)
    );
    let first = &found["ranking"][0];
    assert_eq!(
        json!([first["a"], first["b"], first["stands_out"]]),
        json!(["copy", "s2", false])
    );
    dir.grader(&["similar", "class", "--page", "index.html"])
        .says("The closest pairs that do not stand out");
    if have("chromium") {
        let mut browser = Browser::open(&dir, "index.html");
        assert_eq!(browser.texts(".pair summary bdi")[..2], ["copy", "s2"]);
        browser.click(".pair summary bdi", "copy");
        browser.wait_until("document.querySelector('.side-by-side') != null");
        browser.assert_offline_and_quiet();
    }
}
