//! Finding, in a hand-in, the functions that the tests call. Such a hand-in needs no entry point.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::draft::{Draft, Role};
use super::entry::may_start;
use super::{entry, unit_tests};
use crate::finding::{CallFinding, SetAsideReason};
use crate::submission::build_settings::BuildError;
use crate::submission::driver::{self, Definition, Driver, DriverPlan, Located, Wanted};
use crate::submission::files::{file_name, is_header, stem};
use crate::submission::languages::Language;
use crate::syntax::{Function, Grammar, Syntax};

/// From this similarity on, another name is taken for a misspelling.
const SIMILAR: f64 = 0.85;

/// The functions that each of the student's files defines.
type Defined = BTreeMap<String, Vec<Function>>;

/// Refuses a language that the tests cannot reach. `None` stands for an executable.
pub fn check_language(driver: &Driver, language: Option<&Language>) -> Result<Grammar, BuildError> {
    let only = driver.only_language();
    let grammar = language.and_then(|language| language.grammar);
    grammar
        .filter(|it| only.is_none_or(|only| only == *it))
        .ok_or_else(|| {
            BuildError::unsupported(CallFinding::LanguageNotTested {
                language: language.map(|language| language.name.clone()),
                only: only.map(|grammar| grammar.key_and_name().1.to_owned()),
            })
        })
}

/// The main file, the sources to compile, and the plan of the problem's driver if it has one.
type EntryPoints = (String, Vec<String>, Option<Arc<DriverPlan>>);

pub fn entry_points(draft: &mut Draft, language: &Language) -> Result<EntryPoints, BuildError> {
    let Some(driver) = &draft.settings.driver else {
        let (main, sources) = entry::choose(draft, language)?;
        return Ok((main, sources, None));
    };
    let (main, sources, plan) = locate(draft, language, driver)?;
    Ok((main, sources, Some(Arc::new(plan))))
}

fn locate(
    draft: &mut Draft,
    language: &Language,
    driver: &Driver,
) -> Result<(String, Vec<String>, DriverPlan), BuildError> {
    let grammar = check_language(driver, Some(language))?;
    let mut reserved = draft.names(&[Role::Own, Role::Kit]);
    reserved.retain(|name| name.starts_with(driver::FOLDER) || name.starts_with(".out/"));
    draft.set_aside(reserved, SetAsideReason::NotSource);
    if let Some(tests) = &driver.unit_tests {
        unit_tests::set_aside_rivals(draft, language, tests);
    }

    let started = driver
        .runs_program
        .then(|| entry::choose(draft, language))
        .transpose()?;
    let (defined, mut left_out) = definitions(draft, language, grammar);
    let mut functions = Vec::new();
    for wanted in &driver.functions {
        let definition = choose(draft, language, &defined, wanted, &mut left_out)?;
        functions.push(Located {
            similar: similar_name(&defined, wanted, driver).filter(|_| definition.is_none()),
            wanted: wanted.clone(),
            definition,
        });
    }
    let (mut main, mut sources) = started.unwrap_or_else(|| {
        let mut sources = draft.sources(language, &[Role::Own, Role::Kit, Role::Library]);
        let defining = Vec::from_iter(
            functions
                .iter()
                .filter_map(|it| Some(&it.definition.as_ref()?.source)),
        );
        sources.retain(|name| !left_out.contains(name) || defining.contains(&name));
        without_entry_point(draft, language, sources, &defining)
    });
    let (mut test_classes, mut added_package) = (Vec::new(), None);
    match &driver.unit_tests {
        Some(tests) if grammar == Grammar::Java => {
            (test_classes, added_package) =
                unit_tests::add_java(draft, language, tests, &mut sources);
        }
        Some(tests) => {
            let imported = unit_tests::add_python(draft, &defined, tests)?;
            main = imported
                .filter(|_| !driver.runs_program && functions.is_empty())
                .unwrap_or(main);
        }
        None => {}
    }
    let plan = DriverPlan {
        grammar,
        functions,
        framework: driver.unit_tests.as_ref().map(|tests| tests.framework),
        test_classes,
        added_package,
        runs_program: driver.runs_program,
    };
    Ok((main, sources, plan))
}

/// Also returns the files that are copies of another. A student's own tests define nothing.
fn definitions(draft: &Draft, language: &Language, grammar: Grammar) -> (Defined, Vec<String>) {
    let mut names = draft.sources(language, &[Role::Own]);
    if names.iter().any(|name| may_start(language, name)) {
        names.retain(|name| may_start(language, name) || stem(name) == "__init__");
    }
    if matches!(grammar, Grammar::C | Grammar::Cpp) {
        names.extend(
            draft
                .names(&[Role::Own])
                .into_iter()
                .filter(|name| is_header(name)),
        );
    }
    // Of `hw.py` and `hw (1).py`, the first is the original.
    names.sort_by_key(String::len);
    let mut seen = BTreeSet::new();
    let (originals, copies): (Vec<_>, _) = names
        .into_iter()
        .partition(|name| seen.insert(draft.bytes(name)));
    let functions = |name: &str| match is_header(name) {
        true => Syntax::parse(grammar, draft.bytes(name)).map(|it| it.functions()),
        false => draft.syntax(name).map(Syntax::functions),
    };
    let defined = originals
        .iter()
        .map(|name| (name.clone(), functions(name).unwrap_or_default()));
    (defined.collect(), copies)
}

/// Where several files define it, nothing is guessed. Those that `--entry` rules out are `left_out`.
fn choose(
    draft: &Draft,
    language: &Language,
    defined: &Defined,
    wanted: &Wanted,
    left_out: &mut Vec<String>,
) -> Result<Option<Definition>, BuildError> {
    let grammar = language.grammar.unwrap_or(Grammar::Python);
    let camel = (grammar == Grammar::Java).then(|| driver::camel_case(&wanted.name));
    let mut found = Vec::new();
    for (file, functions) in defined {
        let named = functions
            .iter()
            .filter(|it| it.name == wanted.name || Some(&it.name) == camel.as_ref());
        found.extend(
            named.filter_map(|function| Some((file, source_of(draft, language, file)?, function))),
        );
    }
    let rank = |function: &Function| {
        let fits =
            (wanted.signature.as_ref()).is_none_or(|it| driver::may_fit(function, it, grammar));
        (!fits, function.scope.len())
    };
    let is_overloaded = |file: &String| {
        defined[file]
            .iter()
            .filter(|it| it.name == wanted.name)
            .count()
            > 1
    };
    let best = found.iter().map(|(.., function)| rank(function)).min();
    found.retain(|(.., function)| Some(rank(function)) == best);
    if found.iter().any(|(file, ..)| draft.is_entry(file)) {
        let others = found.extract_if(.., |(file, ..)| !draft.is_entry(file));
        left_out.extend(others.map(|(file, ..)| file.clone()));
    }
    let files = BTreeSet::from_iter(found.iter().map(|(file, ..)| (*file).clone()));
    if files.len() > 1 && best.is_some_and(|(is_unfit, _)| !is_unfit) {
        return Err(unit_tests::several(files.into_iter().collect()));
    }
    let chosen = match grammar {
        // Python keeps the last definition.
        Grammar::Python => found.pop(),
        _ => found
            .into_iter()
            .min_by_key(|(file, _, it)| it.scope.first().is_some_and(|class| class != stem(file))),
    };
    Ok(chosen.map(|(file, source, function)| Definition {
        file: file.clone(),
        source,
        function: function.clone(),
        is_overloaded: is_overloaded(file),
        package: draft
            .syntax(file)
            .filter(|_| grammar == Grammar::Java)
            .and_then(Syntax::package),
    }))
}

/// The source that is compiled for `file`: itself, or the first that includes a header.
fn source_of(draft: &Draft, language: &Language, file: &str) -> Option<String> {
    if !is_header(file) {
        return Some(file.to_owned());
    }
    let sources = draft.sources(language, &[Role::Own, Role::Kit, Role::Library]);
    (sources.into_iter()).find(|name| {
        draft
            .imports(language, name)
            .iter()
            .any(|it| it == file_name(file))
    })
}

fn similar_name(defined: &Defined, wanted: &Wanted, driver: &Driver) -> Option<String> {
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let is_wanted = |name: &str| {
        let mut names = driver.functions.iter().map(|it| &it.name);
        names.any(|it| it == name || (*it != wanted.name && driver::camel_case(it) == name))
    };
    let others = defined
        .values()
        .flatten()
        .map(|it| &it.name)
        .filter(|name| !is_wanted(name));
    let scored = others.map(|name| {
        (
            strsim::jaro_winkler(&plain(name), &plain(&wanted.name)),
            name,
        )
    });
    let (similarity, name) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (similarity >= SIMILAR).then(|| crate::text::one_line(name, 80))
}

/// The main file and the sources of a hand-in that is never started. `defining` are the files of its functions.
fn without_entry_point(
    draft: &Draft,
    language: &Language,
    mut sources: Vec<String>,
    defining: &[&String],
) -> (String, Vec<String>) {
    let imported = BTreeSet::from_iter(
        sources
            .iter()
            .flat_map(|name| draft.imports(language, name)),
    );
    let is_module = |name: &str| {
        language.grammar == Some(Grammar::Rust)
            && (imported.contains(stem(name)) || stem(name) == "mod")
    };
    // A C source that another includes would be defined twice.
    sources.retain(|name| !imported.contains(file_name(name)));
    let main = sources.iter().min_by_key(|name| {
        let is_own = draft.files[*name].role == Role::Own;
        (
            is_module(name),
            !defining.contains(name),
            !draft.is_entry(name),
            !is_own,
            !may_start(language, name),
        )
    });
    (main.cloned().unwrap_or_default(), sources)
}
