//! A made-up lab of ten exercises. Part `n` adds `n` to the largest of some numbers.

use crate::bench::Bench;

pub const PARTS: usize = 10;
pub const CASES: usize = 4;

/// `more` follows the parts and the manual item.
pub fn write_settings(bench: &Bench, more: &str) {
    let parts = (0..PARTS).map(|part| format!("[[part]]\nname = \"ex{part}\"\npoints = 2\n"));
    let manual = "[[manual]]\nname = \"style\"\npoints = 4\n";
    let settings = format!("format = 1\n{}{manual}{more}", String::from_iter(parts));
    bench.write("lab/assignment.toml", settings);
}

pub fn write_tests(bench: &Bench) {
    for part in 0..PARTS {
        for case in 0..CASES {
            let name = format!("lab/ex{part}/{case}");
            bench.write(&format!("{name}.in"), format!("3\n-1 {case} -7\n"));
            bench.write(&format!("{name}.out"), format!("{}\n", case + part));
        }
    }
}

/// It is right for the part `added`. Programs with different marks are different files.
pub fn program(added: usize, mark: usize) -> String {
    let source =
        include_str!("../programs/largest.c").replace("ADDED 0", &format!("ADDED {added}"));
    format!("{source}\nchar mark[] = \"{mark}\";\n")
}
