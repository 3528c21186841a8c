//! The table of languages as the script reads it, with the problem's flags and libraries.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::Folder;
use crate::submission::{
    BuildSettings, Contents, Language, Languages, Library, Repair, command_flags,
};

/// Adds to `notes` each language whose library is secret.
pub(super) fn all(
    build: &BuildSettings,
    table: &Languages,
    folder: &mut Folder,
    notes: &mut Vec<String>,
) -> Vec<Value> {
    let (none, mut languages) = (Library::default(), Vec::new());
    for language in table.all() {
        let (name, library) = (&language.name, build.library_for(&language.key));
        let mut files = library
            .iter()
            .flat_map(|it| it.files.iter().chain(&it.link));
        let secret = files.find(|(_, bytes)| !build.is_handed_out(bytes));
        let refusal = match secret {
            _ if !build.allows_language(&language.key) => {
                Some(format!("this problem does not take {name}"))
            }
            Some((file, _)) => {
                let why =
                    format!("a program in {name} is built with {file}, which is not in the kit");
                notes.push(format!("check.py gives no score where {why}"));
                Some(why)
            }
            None => None,
        };
        let library = library.filter(|_| refusal.is_none()).unwrap_or(&none);
        let mut described = described(language, build, library, table, folder);
        described["refusal"] = json!(refusal);
        languages.push(described);
    }
    languages
}

fn described(
    language: &Language,
    build: &BuildSettings,
    library: &Library,
    table: &Languages,
    folder: &mut Folder,
) -> Value {
    let flags = build.flags.get(&language.key);
    let check = flags.filter(|_| !language.check.is_empty());
    let mut put_all = |files: &Contents| {
        let put = |(name, bytes): (&String, &Vec<u8>)| {
            let path = format!("library/{}/{name}", language.key);
            (name.clone(), folder.put(path, bytes.clone()))
        };
        BTreeMap::from_iter(files.iter().map(put))
    };
    let archiver = (library.link.iter()).find_map(|(name, bytes)| table.of(name, bytes));
    let archiver = archiver.map_or(language, |it| &**it);
    // The others name places on the teacher's machine.
    let environment = (language.environment.iter()).filter(|(_, value)| !value.contains('{'));
    json!({
        "key": language.key,
        "name": language.name,
        "extensions": language.extensions,
        "also": language.also,
        "tool": without_folders(&language.tool),
        "runtime": without_folders(&language.runtime),
        "default_entry": language.default_entry,
        "environment": BTreeMap::from_iter(environment),
        "utf8": language.utf8,
        "compile": Vec::from_iter(compile_commands(language, build).iter().map(|it| portable(it))),
        "check": check.map_or(Vec::new(), |flags| {
            command_flags::added_to(language.check.clone(), &flags.words)
        }),
        "warning": language.warning,
        "warnings_cost": flags.map_or(0.0, |flags| flags.warnings_cost),
        "run": portable(&language.run),
        "library_files": put_all(&library.files),
        "library_link": put_all(&library.link),
        "archive": archiver.archive,
        "archive_tool": without_folders(&archiver.tool),
    })
}

/// The usual command, and the one to try if that fails.
fn compile_commands(language: &Language, build: &BuildSettings) -> Vec<Vec<String>> {
    if language.compile.is_empty() {
        return Vec::new();
    }
    let flags = build.flags_for(&language.key);
    let usual = command_flags::for_building(language.compile.clone(), language, flags);
    let changed = |word| language.second_try.get(word).unwrap_or(word).clone();
    let second = Vec::from_iter(usual.iter().map(changed));
    let may_try = build.allows(Repair::SecondTry) && !build.flags.contains_key(&language.key);
    match may_try && second != usual {
        true => vec![usual, second],
        false => vec![usual],
    }
}

/// Apple's compiler refuses `-static-libgcc`, and Windows starts only a program with an extension.
fn portable(command: &[String]) -> Vec<&str> {
    let words = command.iter().filter_map(|word| match &**word {
        "-static-libgcc" => None,
        "{out}/program" => Some("{out}/program.exe"),
        word => Some(word),
    });
    words.collect()
}

/// A student has the tools in other places.
fn without_folders(paths: &[String]) -> Vec<&str> {
    (paths.iter().filter_map(|path| path.rsplit('/').next())).collect()
}
