//! What a problem asks of a driver, and where a hand-in has it.

use serde::Serialize;

use super::frameworks::Framework;
use super::signature::Signature;
use crate::finding::{CallFinding, Finding};
use crate::submission::files::Contents;
use crate::syntax::{Function, Grammar};

/// Where the driver's own files go among a hand-in's.
pub const FOLDER: &str = ".grader/";
pub const TESTS_FOLDER: &str = ".grader/tests/";

#[derive(Clone, Debug, Default, Serialize)]
pub struct Driver {
    pub functions: Vec<Wanted>,
    /// Whether some call has no signature, or expects an exception.
    pub needs_python: bool,
    pub unit_tests: Option<UnitTests>,
    /// Whether other cases run the program from its start.
    pub runs_program: bool,
}

impl Driver {
    /// The one language that the tests can reach, if they cannot reach all that have a driver.
    pub fn only_language(&self) -> Option<Grammar> {
        let of_tests = self
            .unit_tests
            .as_ref()
            .map(|tests| tests.framework.grammar());
        of_tests.or(self.needs_python.then_some(Grammar::Python))
    }
}

/// A function that the tests call.
#[derive(Clone, Debug, Serialize)]
pub struct Wanted {
    pub name: String,
    pub signature: Option<Signature>,
    /// The names of the parameters that its longest call needs.
    pub parameters: Vec<String>,
}

impl Wanted {
    /// How a student would declare it.
    pub fn declaration(&self, grammar: Grammar) -> String {
        match &self.signature {
            Some(signature) => signature.declaration(&self.name, grammar),
            None => format!("def {}({})", self.name, self.parameters.join(", ")),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct UnitTests {
    pub framework: Framework,
    pub files: Contents,
    /// The names of the reference's modules, which may hide Python's own.
    pub reference_modules: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct DriverPlan {
    pub grammar: Grammar,
    /// A compiled driver knows them by their position.
    pub functions: Vec<Located>,
    pub framework: Option<Framework>,
    /// The full names of the JUnit classes.
    pub test_classes: Vec<String>,
    /// The student's package, if JUnit tests that have none were moved into it.
    pub added_package: Option<String>,
    pub runs_program: bool,
}

impl DriverPlan {
    /// For a compile of the student's text alone, which has no `main` and calls no function.
    pub fn check_options(&self) -> impl Iterator<Item = String> {
        let options: &[&str] = match self.grammar {
            Grammar::Rust => &["--crate-type=lib", "-Adead_code"],
            Grammar::C | Grammar::Cpp => &["-Wno-unused-function"],
            Grammar::Java | Grammar::Python => &[],
        };
        options.iter().map(|option| (*option).to_owned())
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Located {
    pub wanted: Wanted,
    pub definition: Option<Definition>,
    /// Of the hand-in's other functions, one with nearly the name.
    pub similar: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Definition {
    pub file: String,
    /// The compiled source through which it is reached. It differs from `file` for a header.
    pub source: String,
    pub function: Function,
    pub is_overloaded: bool,
    /// Java's `package`.
    pub package: Option<String>,
}

impl Located {
    /// What a compiled caller is made from.
    pub fn typed(&self) -> Option<(&Definition, &Signature)> {
        self.definition.as_ref().zip(self.wanted.signature.as_ref())
    }

    pub fn missing(&self, grammar: Grammar) -> Finding {
        self.at_definition(CallFinding::MissingFunction {
            function: self.wanted.name.clone(),
            wanted: self.wanted.declaration(grammar),
            similar: self.similar.clone(),
            is_defined: self.definition.is_some(),
        })
    }

    pub fn other_signature(&self, grammar: Grammar) -> Finding {
        let header = self.definition.as_ref().map(|it| &it.function.header);
        self.at_definition(CallFinding::OtherSignature {
            function: self.wanted.name.clone(),
            wanted: self.wanted.declaration(grammar),
            found: header.map(|header| crate::text::one_line(header, 200)),
        })
    }

    fn at_definition(&self, kind: CallFinding) -> Finding {
        match &self.definition {
            Some(it) => Finding::on_line(kind, &it.file, it.function.lines.0),
            None => kind.into(),
        }
    }
}
