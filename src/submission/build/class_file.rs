//! Finding the class to run among compiled Java classes.

use crate::finding::{BuildFinding, Programs};
use crate::submission::build_settings::BuildError;
use crate::submission::files::{Contents, stem};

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
        ([], _) => Err(BuildError::rejected(BuildFinding::NoMainClass)),
        ([class], _) | (_, &[class]) => Ok(class.clone()),
        _ => Err(BuildError::ambiguous(BuildFinding::SeveralPrograms {
            what: Programs::MainClasses,
            names: classes,
        })),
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
