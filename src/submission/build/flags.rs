//! Adding a problem's flags to a language's commands.

use crate::submission::languages::Language;

/// `command` with `flags` at its end, where they win and where `-l` must stand.
pub fn added_to(mut command: Vec<String>, flags: &[String]) -> Vec<String> {
    // Some compilers refuse an option such as `--edition=` a second time.
    let is_replaced = |word: &str| {
        let name = word.split_once('=').map(|(name, _)| name);
        word.starts_with("--") && flags.iter().any(|flag| flag.split('=').next() == name)
    };
    command.retain(|word| !is_replaced(word));
    [&command, flags].concat()
}

/// Leaves out the flags about warnings, which are for the student's own text and not for the
/// repairs, libraries and drivers that are built with it.
pub fn for_building(command: Vec<String>, language: &Language, flags: &[String]) -> Vec<String> {
    let is_about_warnings =
        |flag| (language.warning_flag.as_ref()).is_some_and(|it| it.0.is_match(flag));
    // An option keeps its value with it, as in `-D warnings`.
    let options = flags.chunk_by(|_, next| !next.starts_with('-'));
    let kept = options.filter(|option| !is_about_warnings(&option[0]));
    added_to(command, &Vec::from_iter(kept.flatten().cloned()))
}
