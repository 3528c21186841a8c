//! Byte sizes, and how sizes and durations are written for people.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A number of bytes. "MB" means 2^20 bytes throughout, as it does at online judges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ByteSize(pub u64);

impl ByteSize {
    pub const fn kib(count: u64) -> Self {
        Self(count.saturating_mul(1 << 10))
    }

    pub const fn mib(count: u64) -> Self {
        Self(count.saturating_mul(1 << 20))
    }

    pub const fn as_kib(self) -> u64 {
        self.0 >> 10
    }

    pub const fn as_mib(self) -> u64 {
        self.0 >> 20
    }
}

impl std::ops::Add for ByteSize {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (value, unit) = match self.0 {
            0..0x400 => (self.0 as f64, "bytes"),
            0x400..0x10_0000 => (self.0 as f64 / 1024.0, "KB"),
            _ => (self.0 as f64 / 1_048_576.0, "MB"),
        };
        f.pad(&format!("{} {unit}", (value * 10.0).round() / 10.0))
    }
}

/// A duration as "5 s" or "0.25 s".
pub fn seconds(duration: Duration) -> String {
    format!("{} s", duration.as_millis() as f64 / 1000.0)
}

/// Milliseconds, to the microsecond.
pub fn milliseconds(duration: Duration) -> f64 {
    duration.as_micros() as f64 / 1000.0
}
