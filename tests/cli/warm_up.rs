//! A compiler's cache is filled once, and no student's build changes it for another.

use crate::class_support::{stored, students};
use crate::support::{TestDir, have};

fn verdicts(dir: &TestDir) -> Vec<String> {
    (dir.grader(&["grade", "p", "class", "--out", "out", "--jobs", "1"])).exits(0);
    let results = stored(dir, "out");
    let rows = students(&results).iter();
    Vec::from_iter(rows.map(|it| it["verdict"].as_str().unwrap().to_owned()))
}

#[test]
fn later_builds_each_start_from_an_unchanged_copy_of_the_cache() {
    let dir = TestDir::new();
    let language = r#"format = 1
        [language.warmed]
        extensions = ["warmed"]
        tool = ["sh"]
        hello = "x"
        compile = ["{tool}", "-c", """case $0 in
            make) echo warm > .cache/word ;;
            use) cat .cache/word > {out}/said; echo spoiled > .cache/word ;;
            *) echo cold > {out}/said ;;
        esac"""]
        run = ["cat", "{out}/said"]
        warm_up = { source = "x", cache = ".cache", to_make = ["make"], to_use = ["use"] }"#;
    dir.write("config/grader/languages.toml", language);
    dir.write("p/1.in", "\n");
    dir.write("p/1.ans", "warm\n");
    for number in 0..6 {
        dir.write(&format!("class/student{number}.warmed"), number.to_string());
    }
    let verdicts = verdicts(&dir);
    let warm = verdicts.iter().filter(|it| *it == "accepted").count();
    assert_eq!(warm, 4, "{verdicts:?}");
}

#[test]
fn a_java_class_gets_its_verdicts_and_no_word_of_the_class_archive() {
    if !have("javac") {
        return;
    }
    let dir = TestDir::new();
    dir.write("p/1.in", "\n");
    dir.write("p/1.ans", "42\n");
    for (number, value) in ["42", "40 + 2", "6 * 7", "43", "44 - 2", "unknown"]
        .iter()
        .enumerate()
    {
        let main =
            format!("public static void main(String[] a) {{ System.out.println({value}); }}");
        let file = format!("class/student{number}/Main.java");
        dir.write(&file, format!("public class Main {{ {main} }}"));
    }
    let right = "accepted";
    assert_eq!(
        verdicts(&dir),
        [right, right, right, "wrong_answer", right, "compile_error"]
    );
    let feedback = dir.read("out/feedback/student5.txt");
    assert!(feedback.contains("cannot find symbol"), "{feedback}");
    assert!(!feedback.contains(".jsa"), "{feedback}");
}
