use std::env;

fn main() {
    // These are built into the binary, and cargo cannot see that a file was added to one.
    println!("cargo::rerun-if-changed=problems");
    println!("cargo::rerun-if-changed=templates");

    // Here rather than in the crate, where it would be one error among hundreds.
    let target = |part: &str| env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    if target("OS") != "linux" || !["x86_64", "aarch64"].contains(&target("ARCH").as_str()) {
        println!(
            "cargo::error=grader runs only on Linux (x86-64 or aarch64), whose kernel confines \
             submissions. On Windows, build it inside WSL 2; on macOS, inside a Linux virtual machine."
        );
    }
}
