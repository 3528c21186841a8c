//! Grading a class, against compiling and running its programs with no grader.

use std::fs::{self, File};

use walkdir::WalkDir;

use crate::bench::{
    Bench, at_least, at_most, medians, repository, seconds, show, time, time_and_memory,
};

/// The grader's standard and level of optimisation.
pub const C: [&str; 6] = ["gcc", "-O2", "-std=gnu17", "-pipe", "-w", "-lm"];
const CPP: [&str; 5] = ["g++", "-O2", "-std=gnu++20", "-pipe", "-w"];

pub fn cores() -> usize {
    std::thread::available_parallelism().unwrap().get()
}

/// `count` students whose programs differ, and differ from every other class's.
fn write_class(bench: &Bench, class: &str, count: usize, extension: &str, source: &str) {
    for number in 0..count {
        bench.write(
            &format!("{class}/student{number}.{extension}"),
            format!("{source}\nchar mark[] = \"{class} {number}\";\n"),
        );
    }
}

/// Compiles and runs each program in turn. Returns the seconds, divided by the cores.
fn bare(bench: &Bench, class: &str, compiler: &[&str]) -> f64 {
    let data = WalkDir::new(bench.path("data"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let inputs: Vec<_> = data
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .collect();
    let took = seconds(|| {
        for source in fs::read_dir(bench.path(class)).unwrap() {
            time(
                bench
                    .command(compiler[0])
                    .arg(source.unwrap().path())
                    .args(&compiler[1..])
                    .args(["-o", "program"]),
                0,
            );
            for input in &inputs {
                time(
                    bench
                        .command(bench.path("program"))
                        .stdin(File::open(input).unwrap()),
                    0,
                );
            }
        }
    });
    took / cores() as f64
}

/// Grades a class in which every program is right. Returns the seconds and the peak memory.
fn grade(bench: &Bench, class: &str) -> (f64, f64) {
    let figures =
        time_and_memory(&mut bench.grader(&format!("grade triples {class} --out {class}-marks")));
    let sheet = fs::read_to_string(bench.path(&format!("{class}-marks/grades.csv"))).unwrap();
    assert_eq!(
        sheet.matches(",accepted,").count(),
        fs::read_dir(bench.path(class)).unwrap().count()
    );
    figures
}

fn accepted(name: &str) -> String {
    fs::read_to_string(repository("problems/triples/submissions/accepted").join(name)).unwrap()
}

pub fn header(bench: &Bench) {
    time(&mut bench.grader("gen triples --out data"), 0);
    write_class(
        bench,
        "cpp",
        40,
        "cpp",
        &format!(
            "#include <bits/stdc++.h>\n{}",
            accepted("search.c").replace("#include", "// ")
        ),
    );
    let (cold, (graded, _)) = (bare(bench, "cpp", &CPP), grade(bench, "cpp"));
    show(
        "40 programs with bits/stdc++.h from cold, divided by the cores",
        cold,
        "s",
    );
    at_least("grading them is faster by", cold / graded, 2.5, "times");
}

/// A class of Triples' known C programs, right and wrong, graded with and without the reruns.
pub fn chance(bench: &Bench) {
    let known = ["accepted", "wrong_answer"].into_iter().flat_map(|folder| {
        fs::read_dir(repository("problems/triples/submissions").join(folder)).unwrap()
    });
    let mut sources = Vec::from_iter(known.map(|entry| entry.unwrap().path()));
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
    for (number, source) in sources.iter().enumerate() {
        bench.write(
            &format!("mixed/student{number}.c"),
            fs::read(source).unwrap(),
        );
    }
    let cold = |flags: &str| {
        let took = time(
            &mut bench.grader(&format!("grade triples mixed --out marks{flags}")),
            0,
        );
        for folder in ["cache", "marks"] {
            fs::remove_dir_all(bench.path(folder)).unwrap();
        }
        took
    };
    let [with, without] = medians(5, || [cold(""), cold(" --no-recheck")]);
    show("Triples' known C programs, with no reruns", without, "s");
    at_most("with the check for chance", with / without, 1.15, "times");
}

pub fn scale(bench: &Bench) {
    time(&mut bench.grader("gen triples --out data"), 0);
    let source = accepted("search.c");
    write_class(bench, "small", 300, "c", &source);
    write_class(bench, "later", 300, "c", &source);
    write_class(bench, "large", 3000, "c", &source);
    let (bare, (small, _)) = (bare(bench, "small", &C), grade(bench, "small"));
    show(
        "300 C programs compiled and run bare, divided by the cores",
        bare,
        "s",
    );
    at_most("grading them, against that", small / bare, 1.3, "times");
    let [again] = medians(5, || [grade(bench, "small").0]);
    at_most("an unchanged rerun", again, 1.0, "s");
    let (large, memory) = grade(bench, "large");
    // Ten minutes pass, in which a shared machine's speed drifts.
    let small = small.midpoint(grade(bench, "later").0);
    at_most("3,000 students, against 300", large / small, 11.0, "times");
    at_most("the grader's peak memory", memory, 200.0, "MB");
}
