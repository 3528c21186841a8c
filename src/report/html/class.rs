//! All that the pages' views are made from.

use std::path::Path;

use super::names::Names;
use crate::class::decisions::{Decisions, GroupValues};
use crate::class::mistakes::Mistakes;
use crate::class::{ClassResults, Store};

pub(super) struct Class<'a> {
    pub results: &'a ClassResults,
    /// An absolute path.
    pub folder: &'a Path,
    pub mistakes: &'a Mistakes,
    pub names: Names,
    pub store: Store,
    /// With these, the pages have fields that change them.
    pub editable: Option<(&'a Decisions, &'a GroupValues)>,
}
