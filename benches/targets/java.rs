//! Grading a class of small Java programs, against plain `javac` and `java`.

use std::fs::{self, File};

use crate::bench::{Bench, at_most, repository, seconds, show, time};
use crate::class::cores;
use crate::diagnosis::write_homework;

const STUDENTS: usize = 40;

pub fn class(bench: &Bench) {
    write_homework(bench);
    let source = fs::read_to_string(repository("benches/programs/Homework.java")).unwrap();
    for number in 0..STUDENTS {
        bench.write(
            &format!("class/student{number}/Homework.java"),
            format!("{source}\nclass Student{number} {{}}\n"),
        );
    }
    // One JVM uses several cores, so running them in turn and dividing would count those twice.
    let plain = seconds(|| {
        std::thread::scope(|scope| {
            for first in 0..cores() {
                let students = (first..STUDENTS).step_by(cores());
                scope.spawn(|| students.for_each(|number| compile_and_run(bench, number)));
            }
        })
    });
    let graded = time(&mut bench.grader("grade homework class --out marks"), 0);
    let sheet = fs::read_to_string(bench.path("marks/grades.csv")).unwrap();
    assert_eq!(sheet.matches(",accepted,").count(), STUDENTS);
    show(
        "40 programs with javac and java, one for each core",
        plain,
        "s",
    );
    at_most("grading them, against that", graded / plain, 0.7, "times");
}

fn compile_and_run(bench: &Bench, student: usize) {
    let classes = format!("classes/{student}");
    let source = format!("class/student{student}/Homework.java");
    time(bench.command("javac").args(["-d", &classes, &source]), 0);
    for file in fs::read_dir(bench.path("homework/data")).unwrap() {
        let path = file.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "in") {
            let mut java = bench.command("java");
            java.args(["-cp", &classes, "Homework"]);
            time(java.stdin(File::open(path).unwrap()), 0);
        }
    }
}
