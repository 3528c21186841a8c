//! Putting the teacher's unit tests beside a hand-in, and matching their imports to its files.

use std::collections::{BTreeMap, BTreeSet};

use super::draft::{Draft, Role};
use crate::finding::{BuildFinding, Programs, SetAsideReason};
use crate::submission::build_settings::BuildError;
use crate::submission::driver::{FOLDER, TESTS_FOLDER, UnitTests};
use crate::submission::files::{file_name, folder_of, stem};
use crate::submission::languages::Language;
use crate::syntax::{Function, Grammar, Syntax};

/// A class of one of these names would hide JUnit's from `import org.junit.*`.
const JUNIT_CLASSES: [&str; 3] = ["Test.java", "Assert.java", "Assertions.java"];

/// The student's files that would take the place of the teacher's, or of the framework's.
pub fn set_aside_rivals(draft: &mut Draft, language: &Language, tests: &UnitTests) {
    let sources = draft.sources(language, &[Role::Own, Role::Kit]);
    let is_rival = |path: &&String| {
        let name = file_name(path);
        let is_taken =
            stem(name) != "__init__" && tests.files.keys().any(|it| file_name(it) == name);
        is_taken || name == "conftest.py" || JUNIT_CLASSES.contains(&name)
    };
    let rivals = Vec::from_iter(sources.iter().filter(is_rival).cloned());
    if rivals.len() < sources.len() {
        draft.set_aside(rivals, SetAsideReason::UnitTest);
    }
}

/// Returns the full names of the tests' classes, and the package that any were moved into.
pub fn add_java(
    draft: &mut Draft,
    language: &Language,
    tests: &UnitTests,
    sources: &mut Vec<String>,
) -> (Vec<String>, Option<String>) {
    let own = draft.sources(language, &[Role::Own]);
    let packages = BTreeSet::from_iter(own.iter().map(|name| draft.syntax(name)?.package()));
    let students = packages
        .first()
        .filter(|_| packages.len() == 1)
        .cloned()
        .flatten();
    let (mut classes, mut added) = (Vec::new(), None);
    for (name, bytes) in &tests.files {
        let path = format!("{TESTS_FOLDER}{name}");
        draft.put(&path, Role::Library, bytes.clone());
        let Some(syntax) = draft.syntax(&path).filter(|it| it.grammar == Grammar::Java) else {
            continue;
        };
        let stated = syntax.package();
        let prefix = stated
            .as_ref()
            .or(students.as_ref())
            .map(|it| format!("{it}."));
        let outer = syntax
            .functions()
            .into_iter()
            .filter_map(|it| it.scope.into_iter().next());
        let outer = BTreeSet::from_iter(outer.chain(syntax.public_class())).into_iter();
        classes
            .extend(outer.map(|class| format!("{}{class}", prefix.as_deref().unwrap_or_default())));
        if let (None, Some(package)) = (stated, &students) {
            added = Some(package.clone());
            // No class outside a package can see one that is in it without an import.
            draft.rewrite(
                &path,
                [format!("package {package}; ").as_bytes(), bytes].concat(),
            );
        }
        sources.push(path);
    }
    (classes, added)
}

/// Writes the table that the driver reads: the framework and its files, and then for each module
/// that the tests import, its precedence, its file and the names taken from it. Returns one such file.
pub fn add_python(
    draft: &mut Draft,
    defined: &BTreeMap<String, Vec<Function>>,
    tests: &UnitTests,
) -> Result<Option<String>, BuildError> {
    let mut imports = BTreeMap::<String, Vec<String>>::new();
    for (name, bytes) in &tests.files {
        let path = format!("{TESTS_FOLDER}{name}");
        draft.put(&path, Role::Library, bytes.clone());
        for import in draft.syntax(&path).into_iter().flat_map(Syntax::imports) {
            imports
                .entry(import.name)
                .or_default()
                .extend(import.members);
        }
    }
    let scripts = Vec::from_iter(tests.files.keys().filter(|name| name.ends_with(".py")));
    let is_test = |name: &&&String| {
        scripts.len() == 1 || stem(name).starts_with("test") || stem(name).ends_with("_test")
    };
    let mut table = tests.framework.name().to_owned();
    table.extend(
        scripts
            .iter()
            .filter(is_test)
            .map(|name| format!("\t{name}")),
    );
    let mut files = Vec::new();
    for (module, members) in imports {
        let is_package = |file: &String| {
            format!("/{}", folder_of(file)).ends_with(&format!("/{}/", module.replace('.', "/")))
        };
        if module.starts_with('.')
            || scripts.iter().any(|it| stem(it) == module)
            || defined.keys().any(is_package)
        {
            continue;
        }
        let is_the_references = tests.reference_modules.contains(&module);
        if let Some((is_sure, file)) = file_for(draft, defined, &module, &members)? {
            let precedence = if is_the_references { "first" } else { "last" };
            table += &format!("\n{precedence}\t{module}\t{file}");
            table.extend(members.iter().map(|member| format!("\t{member}")));
            files.push((!is_the_references, !is_sure, file));
        }
    }
    if files.is_empty() && defined.len() > 1 && defined.keys().all(|name| !name.contains('/')) {
        return Err(several(defined.keys().cloned().collect()));
    }
    draft.put(
        &format!("{FOLDER}modules.tsv"),
        Role::Library,
        table.into_bytes(),
    );
    Ok(files.into_iter().min().map(|(.., file)| file))
}

pub fn several(names: Vec<String>) -> BuildError {
    let what = Programs::Scripts;
    BuildError::ambiguous(BuildFinding::SeveralPrograms { what, names })
}

/// The student's file that stands for `module` if Python has none, and whether anything speaks for it.
fn file_for(
    draft: &Draft,
    defined: &BTreeMap<String, Vec<Function>>,
    module: &str,
    members: &[String],
) -> Result<Option<(bool, String)>, BuildError> {
    let module = module.rsplit('.').next().unwrap_or(module);
    let merit = |file: &String| {
        let name = stem(file).to_lowercase();
        let is_like = name
            .split(|it: char| !it.is_alphanumeric() && it != '_')
            .any(|it| it == module.to_lowercase());
        let offered = members
            .iter()
            .filter(|member| defined[file].iter().any(|it| it.name == **member));
        let evidence = (stem(file) == module, offered.count(), is_like);
        (
            draft.is_entry(file) && evidence != Default::default(),
            evidence,
        )
    };
    let best = defined.keys().map(merit).max().unwrap_or_default();
    let is_sure = best != Default::default();
    let mut files = Vec::from_iter(defined.keys().filter(|file| merit(file) == best).cloned());
    if files.iter().any(|file| draft.is_entry(file)) {
        files.retain(|file| draft.is_entry(file));
    }
    match &files[..] {
        [file] => Ok(Some((is_sure, file.clone()))),
        [_, _, ..] if is_sure => Err(several(files)),
        _ => Ok(None),
    }
}
