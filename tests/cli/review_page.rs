//! Reviewing a class in a real browser.

use crate::browser::Browser;
use crate::class_support::{HALF, RIGHT, classroom, graded};
use crate::lab_support::{Sheet, grade_lab, lab, write_right};
use crate::mistakes::program;
use crate::report_page::{go_back, wait_for_page};
use crate::review_support::Review;
use crate::support::have;

const RULES: &str = "[[manual]]\nname = \"style\"\npoints = 10\n[late]\ndeadline = 2027-03-01T23:59:00\npercent_per_day = 10\n";
const COMMENT: &str = "<img src=x> Name your variables.";

fn enter(browser: &mut Browser, field: &str, value: &str) {
    browser.evaluate(&format!(
        "{{ const e = document.getElementById('field/{field}'); e.focus(); e.select() }}"
    ));
    browser.type_text(value);
    browser.press("Enter");
}

#[test]
fn a_class_is_marked_from_the_keyboard_and_survives_a_kill() {
    if !have("gcc") || !have("chromium") {
        return;
    }
    let dir = lab(RULES, &[]);
    for name in ["alpha", "beta", "gamma"] {
        write_right(&dir, &format!("class/{name}"));
        dir.write(
            &format!("class/{name}/ex01.c"),
            program("printf(\"Number: \");", "2 * n"),
        );
    }
    dir.write(
        "out/decisions.csv",
        "student,part,score,submitted\nalpha,,,2027-03-02 12:00\ngamma,ex01,25,\n",
    );
    grade_lab(&dir, &[]).exits(0);
    let review = Review::start(&dir);
    let mut browser = Browser::at(&dir, &review.address);
    browser.wait_for_text("#left", "3 left");

    browser.evaluate("document.querySelector('#mistakes a').click()");
    browser.wait_for_text("#page h1", "prompts");
    assert!(browser.texts(".source .noted")[0].contains("Number: "));
    browser.press("e");
    browser.type_text("100");
    browser.press("Enter");
    browser.wait_for_text(".members b", "100");
    assert_eq!(browser.texts(".members b"), ["100", "100", "25"]);
    assert!(browser.texts("#saved")[0].contains("Not changed for 1 student"));
    browser.press("Escape");
    browser.press("c");
    browser.type_text("No prompts, please.");
    browser.press("Escape");

    browser.press("n");
    wait_for_page(&mut browser, "alpha");
    browser.press("e");
    browser.type_text("11");
    browser.press("Ctrl+Enter");
    browser.wait_for_text("#refusal", "from 0 to 10");
    enter(&mut browser, "/style", "10");
    browser.wait_for_text(".total", "18 / 20");
    enter(&mut browser, "/deadline", "2027-03-03");
    browser.wait_for_text(".total", "20 / 20");
    browser.wait_for_text("#left", "2 left");
    browser.press("Escape");
    browser.press("c");
    browser.type_text(COMMENT);
    browser.press("Ctrl+Enter");

    wait_for_page(&mut browser, "beta");
    browser.type_text("variab");
    assert_eq!(browser.texts("#offers li"), [COMMENT]);
    browser.press("ArrowDown");
    browser.press("Enter");
    enter(&mut browser, "/style", "4,5");
    browser.wait_for_text(".total", "14.5 / 20");
    assert_eq!(browser.evaluate("document.images.length"), 0);
    browser.press("Escape");
    go_back(&mut browser);
    browser.wait_for_text("#grid tbody tr:nth-child(2) .score", "72.5");
    assert_eq!(
        browser.evaluate("document.activeElement.textContent"),
        "beta"
    );

    browser.press("n");
    wait_for_page(&mut browser, "gamma");
    let (old_path, saved) = (review.path.clone(), dir.read("out/decisions.csv"));
    drop(review);
    enter(&mut browser, "/style", "1");
    browser.wait_for_text("#refusal", "Not saved (gamma, style)");
    assert_eq!(dir.read("out/decisions.csv"), saved);
    enter(&mut browser, "/style", " ");

    let review = Review::start(&dir);
    assert_ne!(review.path, old_path);
    browser.go_to(&format!("{}#student/beta", review.address));
    browser.wait_for_text(".total", "14.5 / 20");
    browser.wait_for_text("#left", "1 left");
    browser.wait_for_text("#progress", "are up to date");
    let grades = Sheet::grades(&dir);
    assert_eq!(
        grades.cells("beta", "points,comment"),
        format!("14.5|{COMMENT} ex01: No prompts, please.")
    );
    assert_eq!(
        grades.cells("gamma", "ex01,comment"),
        "0.5|ex01: No prompts, please."
    );
    assert!(dir.read("out/feedback/alpha.txt").contains("Mark: 20 / 20"));

    // As from a spreadsheet.
    dir.write("out/decisions.csv", saved.replace("4.5", "6"));
    browser.wait_for_text(".total", "16 / 20");
    assert_eq!(
        browser.evaluate("document.getElementById('field//style').value"),
        "6"
    );
    browser.assert_nothing_was_thrown();

    browser.go_to(&format!(
        "file://{}#student/beta",
        dir.path("out/index.html").display()
    ));
    wait_for_page(&mut browser, "beta");
    assert_eq!(
        browser.evaluate("document.querySelectorAll('#review, #page input, textarea').length"),
        0
    );
}

#[test]
fn what_is_typed_while_the_next_page_loads_goes_to_the_next_student() {
    if !have("gcc") || !have("chromium") {
        return;
    }
    let dir = classroom(&["alpha/a.c", "beta/a.c", "gamma/a.c"].map(|name| (name, HALF)));
    graded(&dir, "class", &[]);
    let review = Review::start(&dir);
    let mut browser = Browser::at(&dir, &format!("{}#student/alpha", review.address));
    wait_for_page(&mut browser, "alpha");
    browser.evaluate(
        "{ const [send, held] = [fetch, new Promise(resolve => window.release = resolve)];
           window.fetch = (...request) => held.then(() => send(...request)); 0 }",
    );
    browser.press("e");
    browser.type_text("8");
    browser.press("Ctrl+Enter");
    browser.type_text("7");
    browser.press("Ctrl+Enter");
    browser.type_text("5");
    browser.evaluate("release()");
    wait_for_page(&mut browser, "gamma");
    browser.type_text("5");
    browser.press("Enter");
    browser.wait_for_text(".total", "55");
    let saved = dir.read("out/decisions.csv");
    assert!(
        saved.ends_with("\nalpha,,8,\nbeta,,7,\ngamma,,55,\n"),
        "{saved}"
    );
}

#[test]
fn the_page_of_a_group_that_a_regrade_dissolves_says_so() {
    if !have("gcc") || !have("chromium") {
        return;
    }
    let dir = classroom(&["alpha/a.c", "beta/a.c"].map(|name| (name, HALF)));
    let group = graded(&dir, "class", &[])["mistakes"][0]["id"].take();
    let review = Review::start(&dir);
    let address = format!("{}#mistake/{}", review.address, group.as_str().unwrap());
    let mut browser = Browser::at(&dir, &address);
    browser.wait_for_text(".members", "beta");
    review.settled();

    dir.write("class/beta/a.c", RIGHT);
    assert_eq!(
        graded(&dir, "class", &[])["mistakes"],
        serde_json::json!([])
    );
    browser.wait_for_text(
        "#unknown",
        "The groups change when programs are judged again.",
    );
    assert_eq!(
        browser.evaluate("document.getElementById('unknown').hidden"),
        false
    );
    browser.assert_nothing_was_thrown();
}
