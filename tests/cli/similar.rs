//! `grader similar`, on made-up classes in which it is known who copied.

#[path = "../../benches/targets/made_up.rs"]
pub mod made_up;

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::class_support::zip;
use crate::support::{TestDir, have};

/// The first `lines` lines of a made-up program's own part, which need not parse.
pub fn piece(seed: u64, lines: usize) -> String {
    let program = made_up::program(seed);
    let own = program.lines().skip_while(|line| !line.contains("part1"));
    String::from_iter(own.take(lines).map(|line| format!("{line}\n")))
}

/// Two whole functions.
pub fn work(seed: u64) -> String {
    piece(seed, 54)
}

/// Twelve students who each wrote their own.
pub fn honest_class() -> TestDir {
    let dir = TestDir::new();
    for number in 0..12 {
        dir.write(&format!("class/s{number}.c"), work(number));
    }
    dir
}

pub fn compared(dir: &TestDir, flags: &[&str]) -> Value {
    dir.grader(&[&["similar", "class", "--json"], flags].concat())
        .exits(0)
        .json()
}

pub fn pairs(found: &Value) -> Vec<String> {
    let pairs = found["similar"].as_array().unwrap().iter();
    let mut pairs =
        Vec::from_iter(pairs.map(|it| format!("{} {}", it["a"], it["b"]).replace('"', "")));
    pairs.sort();
    pairs
}

#[test]
fn disguised_copies_stand_out_and_honest_work_does_not() {
    let dir = honest_class();
    dir.grader(&["similar", "class"])
        .exits(0)
        .says("No pair stands out");
    let (first, second) = work(1)
        .split_once("int part2")
        .map(|(a, b)| (a.to_owned(), format!("int part2{b}")))
        .unwrap();
    dir.write(
        "class/split.zip",
        zip(&[
            ("a.c", made_up::renamed(&second)),
            ("b.c", made_up::renamed(&first)),
        ]),
    );
    dir.write(
        "class/padded.c",
        work(1).replace(";\n", ";\n  spare = spare + 3;\n"),
    );
    dir.write(
        "class/broken.c",
        work(2).replacen(';', "", 3).replacen('}', "", 1),
    );
    let found = compared(&dir, &[]);
    assert_eq!(
        pairs(&found),
        ["broken s2", "padded s1", "padded split", "s1 split"]
    );
    assert_eq!(found["clusters"], json!([["padded", "s1", "split"]]));
    assert_eq!(found, compared(&dir, &["--jobs", "1"]));

    let all = compared(&dir, &["--all"]);
    let all = all["similar"].as_array().unwrap();
    assert_eq!(all.len(), 15 * 14 / 2);
    assert!(all.is_sorted_by_key(|pair| -pair["similarity"].as_f64().unwrap()));
    assert_eq!(
        all.iter().position(|pair| pair["stands_out"] == false),
        Some(4)
    );
    assert_eq!(all[0]["similarity"], found["similar"][0]["similarity"]);
}

#[test]
fn starter_code_and_what_most_have_count_for_nothing() {
    let dir = honest_class();
    let (given, edited) = (piece(50, 189), |seed| {
        piece(50, 189).replacen(
            "    return total",
            &(piece(seed, 12) + "    return total"),
            1,
        )
    });
    dir.write("kit/start.c", &given);
    dir.write("class/ann.c", edited(60));
    dir.write("class/bob.c", made_up::renamed(&edited(61)));
    assert_eq!(pairs(&compared(&dir, &[])), ["ann bob"]);
    assert_eq!(pairs(&compared(&dir, &["--starter", "kit"])), [""; 0]);

    // Nobody says that it was handed out, but most of the class has it.
    for number in 0..6 {
        dir.write(&format!("class/s{number}.c"), given.clone() + &work(number));
    }
    dir.write("class/copy.c", made_up::renamed(&work(3)));
    assert_eq!(pairs(&compared(&dir, &[])), ["copy s3"]);
    dir.grader(&["similar", "class"])
        .says("over half the class has");
}

#[test]
fn a_five_line_exercise_is_too_short_to_tell() {
    for size in [2, 5, 30] {
        let dir = TestDir::new();
        for number in 0..size {
            let sum = ["a + b", "b + a", "sum([a, b])"][number / 2 % 3];
            let source = format!(
                "line = input()\na, b = map(int, line.split())\ntotal = {sum}\nif total > 0:\n    print(total)\n"
            );
            dir.write(&format!("class/s{number}.py"), source);
        }
        let found = compared(&dir, &[]);
        assert_eq!(
            (&found["too_short"], pairs(&found).len()),
            (&json!(true), 0)
        );
        assert_eq!(found["identical"][0].as_array().unwrap()[..2], ["s0", "s1"]);
        dir.grader(&["similar", "class"])
            .says("too short to tell")
            .says("The same text");
    }
}

#[test]
fn a_rare_constant_or_misspelling_counts_for_more_than_a_common_one() {
    let dir = TestDir::new();
    for number in 0..12 {
        let (word, constant) = match number {
            0 | 1 => ("recieve", "1000"),
            2 | 3 => ("receive", "1017"),
            _ => ("receive", "1000"),
        };
        let source = format!(
            "/* {word} */\nint limit(void) {{ return {constant}; }}\n{}",
            work(number.max(4))
        );
        dir.write(&format!("class/s{number}.c"), source);
    }
    let all = compared(&dir, &["--all"]);
    let of = |a: &str, b: &str| {
        let mut pairs = all["similar"].as_array().unwrap().iter();
        pairs.find(|it| it["a"] == a && it["b"] == b).unwrap()["similarity"]
            .as_f64()
            .unwrap()
    };
    assert!(of("s0", "s1") > of("s0", "s4") && of("s2", "s3") > of("s0", "s4"));
    for (name, line) in [("a", "/* recieve it */"), ("b", "int odd = 90017;")] {
        let source = format!("{line}\n{}", work(name.as_bytes()[0].into()));
        dir.write(&format!("copies/{name}1.c"), &source);
        dir.write(&format!("copies/{name}2.c"), made_up::renamed(&source));
    }
    dir.grader(&["similar", "copies", "--page", "page.html"])
        .says("the number 90017");
    assert!(
        dir.read("page.html")
            .contains("* recieve it *&#x2f;</code>")
    );
}

#[test]
fn earlier_years_are_compared_with_this_year_only() {
    let dir = honest_class();
    dir.write(
        "2025.zip",
        zip(&[
            ("old.c", made_up::renamed(&work(4))),
            ("twin1.c", work(70)),
            ("twin2.c", work(70)),
        ]),
    );
    let found = compared(&dir, &["--earlier", "2025.zip"]);
    assert_eq!(pairs(&found), ["s4 2025.zip/old"]);
    assert_eq!(
        (&found["programs"], &found["earlier_programs"]),
        (&json!(12), &json!(3))
    );
    dir.grader(&["similar", "class", "--earlier", "class/"])
        .exits(2)
        .says("given twice");
    dir.grader(&["similar", "class", "--starter", "nowhere"])
        .exits(2)
        .says("nowhere");
}

#[test]
fn members_of_one_group_are_no_pair_unless_it_is_a_whole_tutorial() {
    let dir = honest_class();
    dir.write("class/s1.c", work(0));
    dir.write("class/s3.c", work(2));
    dir.write(
        "teams.csv",
        "name;Team\ns0;Red\ns1;red\ns2;Blue\ns3;Green\n",
    );
    let found = compared(&dir, &["--roster", "teams.csv"]);
    assert_eq!(
        (pairs(&found), &found["pairs_in_groups"]),
        (vec!["s2 s3".to_owned()], &json!(1))
    );
    let rows = String::from_iter((0..12).map(|number| format!("s{number},Monday\n")));
    dir.write("tutorials.csv", format!("name,group\n{rows}"));
    assert_eq!(
        pairs(&compared(&dir, &["--roster", "tutorials.csv"])),
        ["s0 s1", "s2 s3"]
    );
    // It is still a tutorial if only two of its members handed in.
    let absent = String::from_iter((0..10).map(|number| format!("absent{number},Monday\n")));
    dir.write(
        "few.csv",
        format!("name,group\ns0,Monday\ns1,Monday\n{absent}"),
    );
    assert_eq!(
        pairs(&compared(&dir, &["--roster", "few.csv"])),
        ["s0 s1", "s2 s3"]
    );
}

#[test]
fn the_page_shows_a_pair_side_by_side_with_its_passages_marked() {
    if !have("chromium") {
        return;
    }
    let dir = honest_class();
    let hostile = "// </template></div><img src=x><script>alert(1)</script>";
    dir.write(
        "class/<b>copy.c",
        format!("\n{hostile}\n{}", made_up::renamed(&work(7))),
    );
    dir.grader(&["similar", "class", "--page", "class/s1.c"])
        .exits(2);
    dir.grader(&["similar", "class", "--page", "index.html"])
        .exits(0);
    assert!(!dir.read("index.html").to_lowercase().contains("plagiar"));
    let mut browser = Browser::open(&dir, "index.html");
    assert_eq!(browser.texts(".pair summary bdi"), ["<b>copy", "s7"]);
    browser.click(".pair summary bdi", "s7");
    browser.wait_until("document.querySelector('.side-by-side') != null");
    assert_eq!(browser.texts(".sources li")[..2], ["", hostile]);
    let [copied, original] =
        [1, 2].map(|side| browser.texts(&format!(".sources:nth-of-type({side}) [data-passage]")));
    assert!(original.len() > 20, "{original:?}");
    assert_eq!(
        copied,
        Vec::from_iter(original.iter().map(|line| made_up::renamed(line)))
    );
    browser.assert_offline_and_quiet();
}
