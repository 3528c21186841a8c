//! The test plan: a problem's groups, and the cases that are generated for each.

use std::sync::Arc;

/// The group that students may always see. It earns no marks unless the plan says so.
pub const SAMPLE: &str = "sample";

pub struct PlannedGroup {
    pub name: String,
    pub weight: f64,
    pub description: String,
    /// Whether students may see its cases.
    pub public: bool,
    /// Whether it earns the mean of its cases' scores, rather than the lowest.
    pub scores_each: bool,
    pub cases: Vec<PlannedCase>,
}

#[derive(Clone)]
pub struct PlannedCase {
    pub name: String,
    pub generator: String,
    pub size: Option<u64>,
    pub args: Arc<[String]>,
}
