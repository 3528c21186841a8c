//! The speed and memory targets, each measured beside its baseline. docs/benchmarks.md has the method.
//!
//! `cargo bench` runs them all; `cargo bench -- tiny dialogue` runs the named ones.

mod assignment;
mod bench;
mod calls;
mod cases;
#[path = "../../tests/cli/chromium.rs"]
mod chromium;
mod class;
mod description;
mod diagnosis;
mod dialogue;
mod java;
mod lab;
mod made_up;
mod problems;
mod review;
mod similar;

use bench::Bench;

type Section = (&'static str, fn(&Bench));

const SECTIONS: &[Section] = &[
    ("tiny", cases::tiny),
    ("compare", cases::compare),
    ("calls", calls::calls),
    ("kill", cases::kill),
    ("dialogue", dialogue::round_trips),
    ("deadlock", dialogue::deadlock),
    ("problems", problems::bundled),
    ("description", description::speed),
    ("header", class::header),
    ("java", java::class),
    ("chance", class::chance),
    ("diagnosis", diagnosis::added),
    ("class", class::scale),
    ("lab", assignment::lab),
    ("review", review::review),
    ("similar", similar::scale),
];

fn main() {
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with('-'))
        .collect();
    for &(name, section) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("{name}");
            section(&Bench::new());
        }
    }
}
