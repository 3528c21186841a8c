//! The languages that have a syntax tree.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grammar {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

impl Grammar {
    /// In the order in which a handout lists them.
    pub const ALL: [Self; 5] = [Self::Python, Self::C, Self::Cpp, Self::Java, Self::Rust];

    /// The key and the name of its language in the built-in table.
    pub fn key_and_name(self) -> (&'static str, &'static str) {
        match self {
            Self::C => ("c", "C"),
            Self::Cpp => ("cpp", "C++"),
            Self::Java => ("java", "Java"),
            Self::Python => ("python", "Python"),
            Self::Rust => ("rust", "Rust"),
        }
    }

    /// What a file's name suggests, for reports, which are written without the table of languages.
    pub fn of_file(name: &str) -> Option<Self> {
        Some(
            match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
                "c" => Self::C,
                "cpp" | "cc" | "cxx" | "c++" | "cp" | "h" | "hpp" | "hh" => Self::Cpp,
                "java" => Self::Java,
                "py" | "py3" => Self::Python,
                "rs" => Self::Rust,
                _ => return None,
            },
        )
    }
}
