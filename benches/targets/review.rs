//! Reviewing a large class in Chromium: opening its page, and saving a decision.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use serde_json::json;

use crate::bench::{Bench, at_most, medians, seconds, show, time};
use crate::chromium::Chromium;
use crate::lab::{self, PARTS};

/// Of each part. Students share them, which saves judging and makes the pages no smaller.
const PROGRAMS: usize = 10;
const SAVES: usize = 21;

/// Resolves to the milliseconds since `start`, once `condition` holds and a frame has been drawn.
const UNTIL: &str = "window.until = (condition, start) => new Promise(resolve => {
    const look = () => condition()
        ? requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)))
        : setTimeout(look, 2);
    look();
});";

/// Three programs in ten fail. A file of notes makes each student's hand-in of each part their own.
fn write_class(bench: &Bench, students: usize) {
    lab::write_settings(bench, "");
    lab::write_tests(bench);
    for part in 0..PARTS {
        for student in 0..students {
            let program = (student + 3 * part) % PROGRAMS;
            let added = part + if program < 3 { 100 * (program + 1) } else { 0 };

            let folder = format!("class/student{student}/ex{part}");
            bench.write(&format!("{folder}/main.c"), lab::program(added, program));
            bench.write(
                &format!("{folder}/README.md"),
                format!("Exercise {part} of student {student}\n"),
            );
        }
    }
    let rows = (0..students).map(|it| format!("student{it},{},Comment {it}\n", it % 5));
    bench.write(
        "marks/decisions.csv",
        format!("student,style,comment\n{}", String::from_iter(rows)),
    );
}

/// The seconds from the start of loading until the script has set up the grid and it is drawn.
fn usable(browser: &mut Chromium, address: &str) -> f64 {
    browser.load("Page.navigate", json!({"url": "about:blank"}));
    browser.call("Page.navigate", json!({ "url": address }));
    while browser.evaluate("!!window.usable && location.protocol != 'about:'") != true {
        std::thread::sleep(Duration::from_millis(5));
    }
    browser.evaluate("usable").as_f64().unwrap() / 1000.0
}

/// The seconds until a student's page shows its source.
fn open_student(browser: &mut Chromium, student: usize) -> f64 {
    let shown = browser.evaluate(&format!(
        "{{ const start = performance.now();
            location.hash = '#student/student{student}';
            until(() => document.title.startsWith('student{student} ') && document.querySelector('.source code'), start) }}"
    ));
    shown.as_f64().unwrap() / 1000.0
}

/// The milliseconds from Enter in a field until the student's new mark is drawn.
fn save(browser: &mut Chromium) -> f64 {
    let shown = browser.evaluate(
        "{ const total = () => document.querySelector('.total').textContent;
           const [field, before, start] = [document.getElementById('field//style'), total(), performance.now()];
           field.value = '3.5';
           field.dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', bubbles: true}));
           until(() => total() != before, start) }",
    );
    shown.as_f64().unwrap()
}

/// `REVIEW_STUDENTS` gives another size than the target's.
pub fn review(bench: &Bench) {
    let students = std::env::var("REVIEW_STUDENTS").map_or(1000, |it| it.parse().unwrap());
    write_class(bench, students);
    time(&mut bench.grader("grade lab class --out marks"), 0);
    let mut browser = Chromium::start(bench.command("sh"), &bench.path(""));
    let ready = "window.usable = until(() => document.getElementById('count')?.dataset.printed !== undefined, 0)";
    browser.call(
        "Page.addScriptToEvaluateOnNewDocument",
        json!({ "source": format!("{UNTIL}{ready}") }),
    );

    let file = bench.path("marks/index.html");
    show(
        &format!("index.html of {students} students with ten parts"),
        file.metadata().unwrap().len() as f64 / 1e6,
        "MB",
    );
    let [offline, student] = medians(5, || {
        let usable = usable(&mut browser, &format!("file://{}", file.display()));
        [usable, open_student(&mut browser, students - 1)]
    });
    at_most("it is usable", offline, 1.0, "s");
    show("the last student's page, asked for at once", student, "s");

    let mut server = bench
        .grader("review marks")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut said, mut line) = (BufReader::new(server.stdout.take().unwrap()), String::new());
    show(
        "`review` prints its address",
        seconds(|| drop(said.read_line(&mut line))),
        "s",
    );
    let address = line.trim().strip_prefix("Open ").unwrap();
    let [served] = medians(5, || [usable(&mut browser, address)]);
    at_most("its page is usable", served, 1.0, "s");
    // Each save comes while the folder is still being written for the one before.
    let mut times = Vec::from_iter((0..SAVES.min(students)).map(|student| {
        std::thread::sleep(Duration::from_millis(300));
        open_student(&mut browser, student);
        save(&mut browser)
    }));
    times.sort_by(f64::total_cmp);
    at_most(
        "a saved decision shows, median",
        times[times.len() / 2],
        200.0,
        "ms",
    );
    show("the slowest of them", times[times.len() - 1], "ms");
    let written = browser.evaluate(
        "until(() => progress.textContent.includes('are up to date'), performance.now())",
    );
    show(
        "the sheets and feedback have followed, after",
        written.as_f64().unwrap() / 1000.0,
        "s",
    );
    let sheet = std::fs::read_to_string(bench.path("marks/grades.csv")).unwrap();
    assert_eq!(sheet.matches(",3.5,").count(), times.len());
    server.kill().unwrap();
    server.wait().unwrap();
}
