//! What loading a problem noticed, a sentence each.

#[derive(Default)]
pub struct Notes {
    /// For everybody who uses the problem.
    pub warnings: Vec<String>,
    /// The checks that the problem asks for and that cannot be made here.
    pub unchecked: Vec<String>,
}
