//! What diagnosis adds to grading a class in which half fail.

use std::fs;

use crate::bench::{Bench, at_most, medians, repository, show, time};

/// Each change to the right program, and how many of 20 wrong programs have it. The shares are those
/// of the causes in a real first-year course.
const MISTAKES: [(&str, &str, usize); 7] = [
    ("%.2f\\n", "%.2f", 6),
    ("%.2f\\n", "Mean: %.2f\\n", 3),
    ("%.2f", "%f", 1),
    ("sum = 0", "sum", 2),
    ("at = count - 1", "at = 100", 1),
    ("at >= 0; at--", "at >= 0;", 1),
    ("sum += ", "sum -= ", 6),
];

pub fn added(bench: &Bench) {
    write_homework(bench);
    write_beginners(bench);
    compare(bench, "homework", "beginners", "40 short C programs");
    write_triples_class(bench);
    compare(bench, "triples", "known", "Triples' known C programs");
}

/// Ten small cases for `benches/programs/homework.c`.
pub fn write_homework(bench: &Bench) {
    bench.write(
        "homework/problem.toml",
        "format = 1\n[limits]\ntime_seconds = 1\noutput_mb = 1\n[compare]\nmode = \"exact\"\n",
    );
    for count in 1..=10 {
        let lines =
            |numbers: &[usize]| String::from_iter(numbers.iter().map(|it| format!("{it}\n")));
        let mut numbers = Vec::from_iter((0..count * 5).map(|at| at * 37 % 101));
        bench.write(
            &format!("homework/data/{count}.in"),
            format!("{}\n{}", numbers.len(), lines(&numbers)),
        );
        let mean = numbers.iter().sum::<usize>() as f64 / numbers.len() as f64;
        numbers.reverse();
        bench.write(
            &format!("homework/data/{count}.ans"),
            format!("{}{mean:.2}\n", lines(&numbers)),
        );
    }
}

fn write_beginners(bench: &Bench) {
    let right = fs::read_to_string(repository("benches/programs/homework.c")).unwrap();
    // An unset sum may happen to be 0, so that program gets a second fault.
    let unlucky = |source: String| source.replace("count, sum;", "count, sum; sum++;");
    let wrong = MISTAKES
        .iter()
        .flat_map(|(old, new, count)| vec![unlucky(right.replace(old, new)); *count]);
    write_class(bench, "beginners", wrong.collect(), &right);
}

fn write_triples_class(bench: &Bench) {
    let known = repository("problems/triples/submissions");
    let files = fs::read_dir(known.join("wrong_answer"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files = files.filter(|path| path.extension().is_some_and(|extension| extension == "c"));
    let wrong = files
        .map(|path| fs::read_to_string(path).unwrap())
        .collect();
    write_class(
        bench,
        "known",
        wrong,
        &fs::read_to_string(known.join("accepted/search.c")).unwrap(),
    );
}

/// As many right programs as wrong ones, no two the same.
fn write_class(bench: &Bench, class: &str, wrong: Vec<String>, right: &str) {
    let sources = wrong.iter().flat_map(|wrong| [wrong, right]);
    for (number, source) in sources.enumerate() {
        bench.write(
            &format!("{class}/student{number}.c"),
            format!("{source}\nint student = {number};\n"),
        );
    }
}

fn compare(bench: &Bench, problem: &str, class: &str, what: &str) {
    let cold = |flags: &str| {
        let took = time(
            &mut bench.grader(&format!("grade {problem} {class} --out marks{flags}")),
            0,
        );
        let sheet = fs::read_to_string(bench.path("marks/grades.csv")).unwrap();
        assert_eq!(
            2 * sheet.matches(",accepted,").count(),
            fs::read_dir(bench.path(class)).unwrap().count()
        );
        for folder in ["cache", "marks"] {
            fs::remove_dir_all(bench.path(folder)).unwrap();
        }
        took
    };
    let [with, without] = medians(5, || [cold(""), cold(" --no-diagnosis")]);
    show(
        &format!("{what}, half of them wrong, undiagnosed"),
        without,
        "s",
    );
    at_most("with diagnosis", with / without, 1.6, "times");
}
