//! The progress bar, which only a terminal gets.

use std::fmt::Write;
use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};

pub fn bar() -> ProgressBar {
    if !std::io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    // Until one program is done there is nothing to estimate from.
    let left = |state: &ProgressState, text: &mut dyn Write| {
        if state.pos() > 0 {
            write!(text, ", about {} left", HumanDuration(state.eta())).ok();
        }
    };
    let style = ProgressStyle::with_template("Judging {bar:30} {pos}/{len}{left}")
        .expect("a valid template")
        .with_key("left", left);
    let bar = ProgressBar::new(0).with_style(style);
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}

/// Shows a bar while `work` runs. It reports the number of its steps, each time that one is done.
pub fn counting<T>(work: impl FnOnce(&(dyn Fn(usize) + Sync)) -> T) -> T {
    let bar = bar();
    let result = work(&|steps| {
        bar.set_length(steps as u64);
        bar.inc(1);
    });
    bar.finish_and_clear();
    result
}
