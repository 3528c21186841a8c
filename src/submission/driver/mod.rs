//! The code that the grader builds into a hand-in to call its functions or run unit tests on it.
//!
//! A problem asks for a [`Driver`]. Preparing a hand-in finds its functions, which gives a
//! [`DriverPlan`]. The build adds the sources of each language, and leaves a [`BuiltDriver`].
//! A driver learns one call's arguments from its standard input, and never what is expected.

mod built;
pub(super) mod c;
mod frameworks;
pub(super) mod java;
mod model;
pub(super) mod python;
pub(super) mod rust;
mod signature;

pub use built::{Arguments, BuiltDriver};
pub use frameworks::{Framework, search_path};
pub use model::{Definition, Driver, DriverPlan, FOLDER, Located, TESTS_FOLDER, UnitTests, Wanted};
pub use signature::{Leaf, Signature, Type, camel_case};

use crate::syntax::{Function, Grammar};

/// Whether `function` could take the signature's arguments, as far as its header shows.
pub fn may_fit(function: &Function, signature: &Signature, grammar: Grammar) -> bool {
    match grammar {
        Grammar::Python => true,
        Grammar::C | Grammar::Cpp => c::may_fit(function, signature, grammar),
        _ => function.parameters.len() == signature.parameters.len(),
    }
}
