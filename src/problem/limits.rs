//! What a program may use, and the rule for a time limit that the problem does not state.

use std::time::Duration;

use crate::run;
use crate::sandbox::Sanitizer;
use crate::units::ByteSize;

/// The time limit is the slowest right run times `factor`, rounded up to a multiple of `step`.
#[derive(Clone, Copy, Debug)]
pub struct TimeRule {
    pub factor: f64,
    pub step: Duration,
}

impl TimeRule {
    pub const WHILE_MEASURING: Duration = Duration::from_secs(60);

    pub fn limit_for(&self, slowest: Duration) -> Duration {
        let steps = slowest.mul_f64(self.factor).div_duration_f64(self.step);
        self.step * (steps.ceil() as u32).max(1)
    }
}

/// What a submission may use on one case.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    pub memory: ByteSize,
    pub output: ByteSize,
    /// Whether stderr counts as output. Otherwise debugging prints cost only their time.
    pub output_includes_stderr: bool,
    /// For files in the working directory.
    pub scratch: ByteSize,
    /// At once. Time and memory are those of all of them together.
    pub processes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(5),
            memory: ByteSize::mib(256),
            output: ByteSize::mib(64),
            output_includes_stderr: false,
            scratch: ByteSize(0),
            processes: 1,
        }
    }
}

impl Limits {
    /// The range of limits that a teacher may set.
    pub const SECONDS: std::ops::RangeInclusive<f64> = 0.01..=3600.0;
    pub const MEGABYTES: std::ops::RangeInclusive<u64> = 1..=1 << 20;

    pub fn for_run(&self) -> run::Limits {
        run::Limits {
            cpu: self.time,
            wall: self.time + self.time.max(Duration::from_secs(1)),
            memory: self.memory,
            output: self.output,
            scratch: self.scratch,
            processes: (self.processes > 1).then_some(self.processes),
            sanitizer: Sanitizer::Off,
        }
    }
}
