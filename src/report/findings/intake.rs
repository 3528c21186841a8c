//! Words for what reading a hand-in found.

use super::words::{Words, listed};
use crate::finding::IntakeFinding::{self, *};

pub(super) fn words(kind: &IntakeFinding) -> Words {
    let list = |opening: &str, names| format!("{opening} {}.", listed(names));
    Words::same(match kind {
        Unpacked { names } => list("Unpacked", names),
        Unwrapped { names } => list("Took the files out of the folder", names),
        SystemFiles { names } => list("Ignored system and editor files:", names),
        TooBulky { names } => list("Set aside for their size:", names),
        ExactCopies { names } => list("Ignored as exact copies:", names),
        UnsafeNames { names } => list("Gave a safe name to", names),
        LinksReplaced { names } => list("Replaced links by the files that they name:", names),
        NameClash { names } => list("Different files had one name, so one is kept as", names),
        LeftOut { errors } => list("Left out:", errors),
        Unreadable { error } => error.clone(),
        NotAnUpload { name } => format!("Ignored {name}, as files were handed in too."),
        LastAttempt { count, names } if names.is_empty() => {
            format!("Took the last of {count} attempts.")
        }
        LastAttempt { count, names } => list(
            &format!("Took the last of {count} attempts. Only earlier ones have"),
            names,
        ),
        UnorderedAttempts { count } => {
            format!("Took the files of all {count} attempts, as their times cannot be read.")
        }
        CanvasSuffix { names, original } => format!(
            "Took {} as {original}, without Canvas's suffix.",
            names.join(" and ")
        ),
        CanvasVersions { names } => format!(
            "{} may be versions of one file. All were kept; Canvas does not say which is meant.",
            names.join(" and ")
        ),
    })
}
