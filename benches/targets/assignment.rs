//! A lab of ten exercises: the first run, and marking it again after an edit.

use std::fs::{self, File};

use crate::bench::{Bench, at_most, medians, seconds, show, time, time_and_memory};
use crate::class::{C, cores};
use crate::lab::{self, CASES, PARTS};

const STUDENTS: usize = 300;

fn write_settings(bench: &Bench, day: usize) {
    let late = format!("[late]\ndeadline = 2027-03-0{day}T23:59:00\npercent_per_day = 10\n");
    lab::write_settings(bench, &late);
}

fn write_decisions(bench: &Bench, first_style: usize) {
    let rows = (0..STUDENTS).map(|student| {
        let (style, day) = ((first_style + student) % 5, 1 + student % 7);
        format!("student{student},{style},2027-03-0{day} 12:00,Comment {student}\n")
    });
    let sheet = format!(
        "student,style,submitted,comment\n{}",
        String::from_iter(rows)
    );
    bench.write("decisions.csv", sheet);
}

///  Every program is right, and no two are equal.
fn write_lab(bench: &Bench) {
    lab::write_tests(bench);
    for part in 0..PARTS {
        for student in 0..STUDENTS {
            let marked = lab::program(part, student);
            bench.write(&format!("class/student{student}/ex{part}.c"), marked);
        }
    }
}

/// Compiles and runs each program in turn. Returns the seconds, divided by the cores.
fn bare(bench: &Bench) -> f64 {
    let took = seconds(|| {
        for (student, part) in
            (0..STUDENTS).flat_map(|student| (0..PARTS).map(move |part| (student, part)))
        {
            let source = format!("class/student{student}/ex{part}.c");
            time(
                bench
                    .command(C[0])
                    .arg(source)
                    .args(&C[1..])
                    .args(["-o", "program"]),
                0,
            );
            for case in 0..CASES {
                let input = File::open(bench.path(&format!("lab/ex{part}/{case}.in"))).unwrap();
                time(bench.command(bench.path("program")).stdin(input), 0);
            }
        }
    });
    took / cores() as f64
}

pub fn lab(bench: &Bench) {
    write_lab(bench);
    write_settings(bench, 1);
    write_decisions(bench, 0);
    let grade = || {
        let figures = time_and_memory(
            &mut bench.grader("grade lab class --decisions decisions.csv --out marks"),
        );
        let sheet = fs::read_to_string(bench.path("marks/grades.csv")).unwrap();
        assert_eq!(sheet.matches(&",2".repeat(PARTS)).count(), STUDENTS);
        figures
    };
    let (bare, (first, memory)) = (bare(bench), grade());
    show(
        "300 students' ten C programs bare, divided by the cores",
        bare,
        "s",
    );
    at_most("a first run, against that", first / bare, 1.3, "times");
    at_most("the grader's peak memory", memory, 300.0, "MB");
    let mut round = 1;
    let [decision, deadline] = medians(5, || {
        round += 1;
        write_decisions(bench, round);
        let decision = grade().0;
        write_settings(bench, round);
        [decision, grade().0]
    });
    at_most(
        "marking again after every student's decision is edited",
        decision,
        1.0,
        "s",
    );
    at_most(
        "marking again after the deadline is moved",
        deadline,
        1.0,
        "s",
    );
}
