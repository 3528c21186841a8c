//! Giving a program the same addresses in every run. What an uninitialised variable holds, and
//! the order of a set of pointers, depend on them.

/// The strings at the top of a new stack are padded to a multiple of this many bytes.
const STRINGS_SIZE: usize = 4096;
const PADDING: &str = "GRADER_PADDING=";
/// Makes `personality` report the setting and change nothing.
const QUERY: libc::c_ulong = 0xffff_ffff;

/// Switches address randomisation off for whatever the calling thread starts from now on.
/// Some containers refuse. Returns the former setting.
pub fn fix_addresses() -> Option<libc::c_ulong> {
    let before = personality(QUERY)?;
    personality(before | libc::ADDR_NO_RANDOMIZE as libc::c_ulong)
}

pub fn can_fix_addresses() -> bool {
    fix_addresses().and_then(personality).is_some()
        || std::fs::read("/proc/sys/kernel/randomize_va_space").is_ok_and(|mode| mode == b"0\n")
}

fn personality(setting: libc::c_ulong) -> Option<libc::c_ulong> {
    // SAFETY: the call takes no pointer, and the only flag that is changed acts at the next exec.
    unsafe { libc::personality(setting) }.try_into().ok()
}

/// `environment` with one more variable, which makes the stack start at the same address however
/// long the program's `path` and its arguments are.
pub fn padded(environment: &[String], path: &String, argv: &[String]) -> Vec<String> {
    let strings = argv.iter().chain([path]).chain(environment);
    let used = strings.map(|string| string.len() + 1).sum::<usize>() + PADDING.len() + 1;
    let padding = "x".repeat(used.next_multiple_of(STRINGS_SIZE) - used);
    [environment, &[format!("{PADDING}{padding}")]].concat()
}
