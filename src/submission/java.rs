//! Java's rules about names: of files, of packages, and of the class that gets run.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::build_settings::{BuildError, Contents};
use super::code;
use super::entry::{several, stem};
use crate::text;

/// The public type at the top level of `source`.
pub fn public_class(source: &str) -> Option<String> {
    static DECLARATION: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"\bpublic\s+(?:(?:final|abstract|strictfp|sealed)\s+)*(?:class|interface|enum|record)\s+([^\s<({/]+)")
            .expect("a valid pattern")
    });
    Some(DECLARATION.captures(&code::top_level(source))?[1].to_owned())
}

/// Moves the library's source `name` to the package where `sources` look for it. No package can
/// see a class that is in none.
pub fn join_package<'a>(
    name: &str,
    library: &mut Vec<u8>,
    sources: impl Iterator<Item = &'a [u8]>,
) {
    static PACKAGE: LazyLock<Regex> =
        LazyLock::new(|| code::pattern(r"^\s*package\s+([^\s;]+)\s*;"));
    let code_of = |source: &[u8]| code::bare(&text::decode(source));
    if !name.ends_with(".java") || PACKAGE.is_match(&code_of(library)) {
        return;
    }
    let class = regex_lite::escape(stem(name));
    let import = code::pattern(&format!(r"\bimport\s+(?:static\s+)?(\S+)\.{class}\b"));
    let Some(user) = sources
        .map(code_of)
        .find(|source| source.contains(stem(name)))
    else {
        return;
    };
    if let Some(package) = import.captures(&user).or(PACKAGE.captures(&user)) {
        library.splice(..0, format!("package {}; ", &package[1]).into_bytes());
    }
}

/// The full name of the compiled class to run. `main_source` settles it if several have a `main`.
pub fn main_class(compiled: &Contents, main_source: &str) -> Result<String, BuildError> {
    let with = |signature: &[u8]| -> Vec<String> {
        let classes = compiled
            .iter()
            .filter(|(_, bytes)| declares_main(bytes, signature).is_some());
        classes
            .filter_map(|(path, _)| Some(path.strip_suffix(".class")?.replace('/', ".")))
            .collect()
    };
    // Since Java 25, `main` need take no arguments.
    let classes = Some(with(b"([Ljava/lang/String;)V"))
        .filter(|found| !found.is_empty())
        .unwrap_or_else(|| with(b"()V"));
    let named_like_source: Vec<_> = classes
        .iter()
        .filter(|class| class.rsplit('.').next() == Some(stem(main_source)))
        .collect();
    match (&classes[..], &named_like_source[..]) {
        ([], _) => Err(BuildError::Rejected(
            "No class has a `public static void main(String[] args)`.".into(),
        )),
        ([class], _) | (_, &[class]) => Ok(class.clone()),
        _ => Err(several("classes with a main method", &classes)),
    }
}

/// Walks a class file as far as its methods (JVM specification, chapter 4).
fn declares_main(class: &[u8], signature: &[u8]) -> Option<()> {
    let mut file = Reader(class.get(8..)?);
    let mut constants = vec![&[][..]];
    let count = file.number(2)?;
    while constants.len() < count {
        let tag = file.number(1)?;
        let length = match tag {
            1 => file.number(2)?,
            7 | 8 | 16 | 19 | 20 => 2,
            15 => 3,
            5 | 6 => 8,
            _ => 4,
        };
        constants.push(file.take(length)?);
        // A long or a double takes two places.
        constants.extend(matches!(tag, 5 | 6).then_some(&[][..]));
    }
    file.take(6)?;
    let interfaces = file.number(2)?;
    file.take(2 * interfaces)?;
    // Fields, then methods, laid out alike. No field has a method's signature.
    for _ in 0..2 {
        for _ in 0..file.number(2)? {
            file.take(2)?;
            let (name, descriptor) = (
                *constants.get(file.number(2)?)?,
                *constants.get(file.number(2)?)?,
            );
            if name == b"main" && descriptor == signature {
                return Some(());
            }
            for _ in 0..file.number(2)? {
                file.take(2)?;
                let length = file.number(4)?;
                file.take(length)?;
            }
        }
    }
    None
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn number(&mut self, width: usize) -> Option<usize> {
        Some(
            self.take(width)?
                .iter()
                .fold(0, |number, byte| number << 8 | usize::from(*byte)),
        )
    }
}
