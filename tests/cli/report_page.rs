//! `index.html` as a teacher uses it, in a real browser.

use std::fs;

use serde_json::json;

use crate::browser::Browser;
use crate::class_support::{HALF, RIGHT, WRONG, classroom, graded};
use crate::support::{TestDir, have, repository};

const PAGE: &str = "out/index.html";
const NAMES: &str = "#grid tbody a";

pub fn visit(browser: &mut Browser, name: &str) {
    browser.click(NAMES, name);
    wait_for_page(browser, name);
}

pub fn wait_for_page(browser: &mut Browser, name: &str) {
    browser.wait_until(&format!(
        "document.querySelector('#student:not([hidden]) h1')?.textContent == {name:?}"
    ));
}

pub fn go_back(browser: &mut Browser) {
    browser.press("Escape");
    browser.wait_until("!document.querySelector('#class').hidden");
}

#[test]
fn the_grid_sorts_and_leads_to_each_students_page() {
    if !have("gcc") || !have("chromium") {
        return;
    }
    let dir = classroom(&[
        ("Alpha.c", HALF),
        ("Béta.c", RIGHT),
        ("Delta.c", WRONG),
        ("Gamma.c", HALF),
        ("Zeta/a.c", RIGHT),
        ("Zeta/b.c", WRONG),
    ]);
    dir.write("roster.csv", "name\nAlpha\nBéta\nDelta\nEta\nGamma\nZeta\n");
    graded(&dir, "class", &["--roster", "roster.csv"]);
    let mut browser = Browser::open(&dir, PAGE);
    let bands = browser.texts(".spread li:has(rect) :is(text, span)");
    assert_eq!(bands, ["1", "0-9", "2", "50-59", "1", "100"]);
    assert_eq!(browser.texts(".hardest td.number"), ["3 of 4", "1 of 4"]);
    assert_eq!(browser.texts("#identical a"), ["Alpha", "Gamma"]);
    assert_eq!(browser.texts("#attention a"), ["Zeta", "Eta"]);

    // As text, 100 would come before 50. No mark stays last both ways.
    browser.click("#grid button", "Score");
    let scores = browser.texts("#grid .score");
    assert_eq!(scores, ["0", "50", "50", "100", "", ""]);
    browser.click("#grid button", "Score");
    let names = browser.texts(NAMES);
    assert_eq!(names, ["Béta", "Alpha", "Gamma", "Delta", "Eta", "Zeta"]);

    visit(&mut browser, "Béta");
    assert_eq!(browser.texts(".total"), ["100 / 100"]);
    browser.press("ArrowRight");
    wait_for_page(&mut browser, "Alpha");
    assert_eq!(browser.texts(".total"), ["50 / 100"]);
    assert_eq!(browser.texts(".diff .expected"), ["2"]);
    assert_eq!(browser.texts(".diff .got"), ["0"]);
    assert_eq!(browser.texts(".source code"), Vec::from_iter(HALF.lines()));
    go_back(&mut browser);

    browser.press("/");
    browser.type_text("BETA");
    assert_eq!(browser.texts(NAMES), ["Béta"]);
    browser.assert_offline_and_quiet();
}

#[test]
fn hostile_names_and_output_stay_text() {
    if !have("gcc") || !have("chromium") {
        return;
    }
    const OUTPUT: &str = "<!--<script></script></pre><img src=x onerror=document.title=1>";
    let program = format!(
        "#include <stdio.h>\nint main(void) {{ puts({OUTPUT:?}); fputs({OUTPUT:?}, stderr); }}"
    );
    let names = ["<script>", "=1+1", "\"><img src=x>", "{{ 7 }} &amp; %41#"];
    let dir = classroom(&[("broken.c", &format!("#error {OUTPUT}\nint main() {{}}"))]);
    for name in names {
        dir.write(&format!("class/{name}.c"), &program);
    }
    graded(&dir, "class", &[]);
    let mut browser = Browser::open(&dir, PAGE);
    for name in names.into_iter().chain(["broken"]) {
        visit(&mut browser, name);
        assert!(browser.texts("#page pre").concat().contains(OUTPUT));
        assert!(browser.texts(".source code").concat().contains(OUTPUT));
        let injected = "document.querySelectorAll('img, main script').length";
        assert_eq!(browser.evaluate(injected), 0);
        go_back(&mut browser);
    }
    browser.assert_offline_and_quiet();
    assert!(dir.read("out/grades.csv").contains("\n'=1+1,"));
}

/// Asserts that `marks` cells of the grid lie whole on the paper, and returns to the screen.
fn print_on_a4(browser: &mut Browser, marks: usize) {
    // 210 mm, less the margins.
    browser.resize(703, 1000);
    browser.call("Emulation.setEmulatedMedia", json!({"media": "print"}));
    let whole = browser.evaluate(
        "{ const frame = document.querySelector('.tall').getBoundingClientRect();
           [...document.querySelectorAll('#grid td:nth-child(n + 5)')].filter(cell => {
             const box = cell.getBoundingClientRect();
             return cell.checkVisibility() && cell.scrollWidth <= cell.clientWidth
               && box.right <= Math.min(frame.right + 1, innerWidth) && box.bottom <= frame.bottom + 1;
           }).length }",
    );
    assert_eq!(whole, marks);
    browser.call("Emulation.setEmulatedMedia", json!({"media": ""}));
}

#[test]
fn many_groups_fit_on_paper_and_are_ranked_whole() {
    if !have("gcc") || !have("chromium") {
        return;
    }
    let (dir, mut settings) = (TestDir::new(), "format = 1\n".to_owned());
    for group in 0..30 {
        settings += &format!("[[group]]\nname = \"rather-long-name-{group}\"\n");
        for (case, number) in [("first", group), ("second", 100 + group)] {
            settings += &format!(
                "[[test]]\nname = \"{case}\"\ngroup = \"rather-long-name-{group}\"\nstdin = \"{number}\\n\"\nstdout = \"1\\n\"\n"
            );
        }
    }
    dir.write("many/problem.toml", settings);
    // Group 7 costs both their marks, each on another test, and group 2 costs only one.
    for (name, failing) in [("alpha", "n == 7 || n == 2"), ("beta", "n == 107")] {
        let source = format!(
            "#include <stdio.h>\nint main(void) {{ int n = 0; if (scanf(\"%d\", &n)) puts({failing} ? \"0\" : \"1\"); }}"
        );
        dir.write(&format!("class/{name}.c"), source);
    }
    dir.grader(&["grade", "many", "class", "--out", "out", "--no-diagnosis"])
        .exits(0);
    let mut browser = Browser::open(&dir, PAGE);
    assert_eq!(
        browser.texts(".hardest :is(th, .number)"),
        [
            "rather-long-name-7 (group)",
            "2 of 2",
            "rather-long-name-2 (group)",
            "1 of 2"
        ]
    );
    print_on_a4(&mut browser, 2 * 30);
}

#[test]
fn a_large_class_shows_its_first_rows_but_sorts_and_prints_all() {
    if !have("gcc") || !have("chromium") {
        return;
    }
    let dir = classroom(&[("s250.c", RIGHT)]);
    for number in 0..250 {
        // Hand-ins with the same files are judged once.
        dir.write(&format!("class/s{number:03}/main.c"), HALF);
    }
    graded(&dir, "class", &[]);
    let mut browser = Browser::open(&dir, PAGE);
    assert_eq!(browser.texts(NAMES).len(), 200);
    assert_eq!(browser.texts("#similar bdi"), ["s000"]);
    print_on_a4(&mut browser, 251 * 2);
    browser.click("#grid button", "Score");
    browser.click("#grid button", "Score");
    assert_eq!(browser.texts(NAMES)[0], "s250");
    browser.click("button", "Show all 251");
    assert_eq!(browser.texts(NAMES).len(), 251);
}

/// Grades one of a bundled problem's known submissions, and opens its page by its address.
fn page_of(dir: &TestDir, problem: &str, submission: &str) -> (Browser, serde_json::Value) {
    let path = repository(&format!("problems/{problem}/submissions/{submission}"));
    dir.write("class/alpha.c", fs::read(path).unwrap());
    let ran = dir.grader(&["grade", problem, "class", "--out", "out", "--json"]);
    let judgement = ran.exits(0).json()["students"][0]["judgement"].take();
    let mut browser = Browser::open(dir, &format!("{PAGE}#student/alpha"));
    wait_for_page(&mut browser, "alpha");
    (browser, judgement)
}

#[test]
fn a_students_page_shows_the_counterexample() {
    if !have("gcc") || !have("chromium") {
        return;
    }
    let dir = TestDir::new();
    let (mut browser, judgement) = page_of(&dir, "triples", "wrong_answer/flat_triangles.c");
    let part = |name| judgement["counterexample"][name].as_str().unwrap().trim();
    let parts = ["input", "expected", "got"].map(part);
    assert_eq!(browser.texts(".example pre"), parts);
    browser.assert_offline_and_quiet();
}

#[test]
fn a_games_page_charts_questions_asked_against_optimal() {
    if !have("gcc") || !have("chromium") {
        return;
    }
    let dir = TestDir::new();
    let (mut browser, judgement) = page_of(&dir, "guess-the-ball", "partial/halving.c");
    let last_group = &judgement["groups"].as_array().unwrap().last().unwrap()["name"];
    let cases = judgement["cases"].as_array().unwrap().iter();
    let games = cases.filter(|case| case["group"] == *last_group);
    let ratios = games.filter_map(|game| Some(game["optimal"].as_f64()? / game["asked"].as_f64()?));
    // The group's mark is that of its worst game.
    let ratio = ratios.reduce(f64::min).unwrap();
    let drawn = browser.evaluate(
        "{ const [asked, optimal] = [...document.querySelectorAll('#page rect')].slice(-2);
           optimal.getBBox().width / asked.getBBox().width }",
    );
    assert!(ratio < 0.98, "{ratio}");
    assert!((drawn.as_f64().unwrap() - ratio).abs() < 0.011, "{drawn}");
    browser.assert_offline_and_quiet();
}
