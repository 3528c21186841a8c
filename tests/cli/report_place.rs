//! Finding one's way in `index.html`: lists, reloads, searches and a narrow screen.

use crate::browser::Browser;
use crate::class_support::{HALF, RIGHT, WRONG, classroom, graded};
use crate::report_page::{go_back, visit, wait_for_page};
use crate::support::have;

const NAMES: &str = "#grid tbody a";
const LONG: &str = "Wolfeschlegelsteinhausenbergerdorffvoralternwarengewissenhaft";

#[test]
fn the_page_keeps_the_readers_list_search_and_place() {
    if !have("gcc") || !have("chromium") {
        return;
    }
    let dir = classroom(&[
        ("Işık.c", HALF),
        ("Łukasz.c", RIGHT),
        ("Søren.c", WRONG),
        ("Stranger.c", RIGHT),
    ]);
    let doubtful = Vec::from_iter((10..40).map(|number| format!("Doubt{number}")));
    for name in &doubtful {
        dir.write(&format!("class/{name}/{name}.c"), RIGHT);
        dir.write(&format!("class/{name}/other.c"), WRONG);
    }
    dir.write(
        "roster.csv",
        format!(
            "name\nAbsent\nIşık\nŁukasz\nSøren\n{}\n",
            doubtful.join("\n")
        ),
    );
    graded(&dir, "class", &["--roster", "roster.csv"]);
    let mut browser = Browser::open(&dir, "out/index.html");
    let class_title = browser.evaluate("document.title");
    let scrolling = "[...document.querySelectorAll('#attention, #attention *')]
        .filter(e => e.clientHeight && e.scrollHeight > e.clientHeight + 1).length";
    assert_eq!(browser.evaluate(scrolling), 0);

    browser.click("#attention a", "Doubt39");
    wait_for_page(&mut browser, "Doubt39");
    browser.click("#next", "Next");
    wait_for_page(&mut browser, "Stranger");
    browser.reload();
    wait_for_page(&mut browser, "Stranger");
    browser.press("ArrowRight");
    wait_for_page(&mut browser, "Absent");
    assert_eq!(browser.texts("#position"), ["32 of 32 · Needs a look"]);
    assert!(
        browser
            .evaluate("document.title")
            .as_str()
            .unwrap()
            .starts_with("Absent · ")
    );
    go_back(&mut browser);
    assert_eq!(browser.texts("#attention :focus"), ["Absent"]);
    assert_eq!(browser.evaluate("document.title"), class_title);

    browser.click("#grid button", "Student");
    browser.click("#grid button", "Student");
    let place = "[scrollY, document.querySelector('.tall').scrollTop]";
    let before = browser.evaluate(&format!(
        "document.querySelector('#grid [href$=Doubt12]').scrollIntoView({{block: 'center'}}); {place}"
    ));
    assert!(before[0] != 0 && before[1] != 0, "{before}");
    browser.evaluate("document.querySelector('#grid [href$=Doubt12]').click()");
    wait_for_page(&mut browser, "Doubt12");
    browser.evaluate("history.back()");
    browser.wait_for_text("#grid :focus", "Doubt12");
    assert_eq!(browser.evaluate(place), before);

    for (typed, name) in [
        ("isik", "Işık"),
        ("lukasz", "Łukasz"),
        ("soren", "Søren"),
        ("doubt1", "Doubt19"),
    ] {
        browser.evaluate("search.focus(); search.select()");
        browser.type_text(typed);
        assert_eq!(browser.texts(NAMES)[0], name);
    }
    let found = browser.texts(NAMES);
    browser.reload();
    assert_eq!((browser.texts(NAMES), found.len()), (found, 10));

    browser.evaluate("location.hash = '#student/Nobody'");
    browser.wait_for_text("#unknown", "This class has no student “Nobody”");
    browser.assert_nothing_was_thrown();
}

#[test]
fn a_phone_shows_each_name_with_its_score() {
    if !have("gcc") || !have("chromium") {
        return;
    }
    let unset = "#include <stdio.h>\nint main(void) {\n  int n;\n  printf(\"%d\\n\", n + 7);\n}\n";
    let dir = classroom(&[
        ("Ann Lee_101_assignsubmission_file/a.c", unset),
        ("Ann Lee_102_assignsubmission_file/a.c", RIGHT),
        (&format!("{LONG}_103_assignsubmission_file/a.c"), HALF),
    ]);
    graded(&dir, "class", &[]);
    let mut browser = Browser::open(&dir, "out/index.html");
    browser.resize(360, 700);
    let in_view = |selector: &str| {
        format!(
            "[...document.querySelectorAll({selector:?})].map(e => e.getBoundingClientRect())
                .filter(box => box.left >= 0 && box.right <= innerWidth - 24).length"
        )
    };
    assert_eq!(browser.evaluate(&in_view("#grid .score")), 3);
    assert_eq!(
        browser.evaluate("document.documentElement.scrollWidth <= innerWidth"),
        true
    );
    assert_eq!(browser.texts("#grid tbody th small"), ["101", "102", "103"]);
    let scrolled = browser.evaluate(
        "{ const e = document.querySelector('.tall'); e.scrollLeft = 999; e.scrollLeft }",
    );
    assert_ne!(scrolled, 0);
    assert_eq!(browser.evaluate(&in_view(NAMES)), 3);

    visit(&mut browser, "Ann Lee");
    assert!(
        browser
            .evaluate("document.title")
            .as_str()
            .unwrap()
            .starts_with("Ann Lee (101)")
    );
    browser.click(".groups th", "Group");
    browser.press("ArrowRight");
    assert_eq!(browser.evaluate("location.hash"), "#student/Ann-Lee-101");

    browser.resize(1200, 800);
    assert_eq!(browser.texts(".source .noted"), ["int n;"]);
    assert!(browser.texts(".source .noted + p")[0].contains("`n` is uninitialised"));
    assert!(
        browser
            .texts(".source .keyword")
            .contains(&"int".to_owned())
    );
    let is_beside = "document.querySelector('.failure').getBoundingClientRect().right
        < document.querySelector('.source').getBoundingClientRect().left";
    assert_eq!(browser.evaluate(is_beside), true);
    browser.assert_offline_and_quiet();
}
