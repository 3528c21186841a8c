//! The ways in which a problem can widen the sandbox. Each confinement test runs in all of them.

use serde_json::Value;

use crate::support::TestDir;

#[derive(Clone, Copy, Debug)]
pub struct Mode {
    pub processes: bool,
    pub sanitized: bool,
}

impl Mode {
    /// A `problem.toml` that ends in its `[limits]`.
    pub fn manifest(self) -> String {
        let processes = if self.processes { 8 } else { 1 };
        let memory = self.sanitized;
        format!("format = 1\n[checks]\nmemory = {memory}\n[limits]\nprocesses = {processes}\n")
    }

    /// Judges the source `name` on a problem of one case.
    pub fn judge_source(
        self,
        dir: &TestDir,
        (name, source): (&str, &str),
        answer: &str,
        flags: &[&str],
    ) -> Value {
        dir.write("one/problem.toml", self.manifest());
        dir.write("one/data/1.in", "");
        dir.write("one/data/1.ans", answer);
        dir.write(name, source);
        dir.judge(&[&["one", name], flags].concat())
    }
}

/// Makes four tests of each function that takes a [`Mode`].
macro_rules! in_every_mode {
    ($($test:ident),* $(,)?) => {
        $crate::modes::in_every_mode!(by_default, false, false: $($test)*);
        $crate::modes::in_every_mode!(with_processes, true, false: $($test)*);
        $crate::modes::in_every_mode!(with_sanitizers, false, true: $($test)*);
        $crate::modes::in_every_mode!(with_both, true, true: $($test)*);
    };
    ($mode:ident, $processes:literal, $sanitized:literal: $($test:ident)*) => {
        mod $mode {$(
            #[test]
            fn $test() {
                super::$test($crate::modes::Mode { processes: $processes, sanitized: $sanitized });
            }
        )*}
    };
}

pub(crate) use in_every_mode;
