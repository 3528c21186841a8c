//! The test plan: a problem's groups, and the cases that are generated for each.

use std::sync::Arc;

/// The one group that students may see. It earns no marks unless the plan says so.
pub const SAMPLE: &str = "sample";

pub struct PlannedGroup {
    pub name: String,
    pub weight: f64,
    pub description: String,
    pub cases: Vec<PlannedCase>,
}

#[derive(Clone)]
pub struct PlannedCase {
    pub name: String,
    pub generator: String,
    pub size: Option<u64>,
    pub args: Arc<[String]>,
}
