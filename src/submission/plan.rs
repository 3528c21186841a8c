//! Deciding what a hand-in is: its language, its sources and the repairs that they need.

use std::sync::Arc;

use super::build_settings::{BuildError, BuildSettings, Contents, Library};
use super::executable::{self, Binary};
use super::intake::is_document;
use super::languages::{Language, Languages, StartRule};
use super::{Files, entry, handout, java, repair};
use crate::text;
use crate::units::ByteSize;

pub struct Plan {
    /// `None` for an executable.
    pub language: Option<Arc<Language>>,
    /// With the library's files, and without what was set aside.
    pub files: Files,
    pub sources: Vec<String>,
    pub main: String,
    pub link: Contents,
    /// Why a failure might not be the student's: a guess had to be made. A sentence each.
    pub doubts: Vec<String>,
}

impl Plan {
    pub fn new(
        handed_in: &Files,
        build_settings: &BuildSettings,
        languages: &Languages,
    ) -> Result<Self, BuildError> {
        let mut files = handed_in.clone();
        repair::restore_extensions(&mut files, build_settings, languages);
        let mut doubts = handout::set_aside_from(&mut files, build_settings, languages);
        let language = choose_language(&files, build_settings, languages).map_err(|error| {
            if handout::is_all_of(&files, build_settings, languages) {
                BuildError::Unsupported(handout::UNCHANGED.into())
            } else {
                error
            }
        });
        let Some(language) = language? else {
            return Self::of_executable(files, build_settings, languages);
        };
        refuse_unless_allowed(&language.key, &language.name, build_settings)?;
        let library = build_settings
            .libraries
            .get(&language.key)
            .or(build_settings.libraries.get("default"));
        let Library { files: added, link } = library.cloned().unwrap_or_default();
        let is_source = |name: &str, bytes: &[u8]| {
            languages
                .of(name, bytes)
                .is_some_and(|its| its.key == language.key || language.also.contains(&its.key))
        };

        set_aside(&mut files, "the source is judged", |name, bytes| {
            !is_source(name, bytes)
                && (is_document(name)
                    || executable::recognise(bytes).is_some_and(|kind| kind != Binary::Script))
        });
        set_aside(
            &mut files,
            "the grader links its own copy",
            |name, bytes| link.contains_key(file_name(name)) && languages.of(name, bytes).is_some(),
        );
        if let Some(unit_test) = &language.unit_test {
            set_aside(&mut files, "it is a unit test", |name, bytes| {
                is_source(name, bytes) && unit_test.0.is_match(&text::decode(bytes))
            });
        }
        refuse_if_too_long(&files, build_settings)?;
        let mut own = Vec::new();
        for name in names_where(&files, is_source) {
            let name = repair::source(&mut files, name, &language, languages);
            own.extend((!added.contains_key(file_name(&name))).then_some(name));
        }
        let beside = shared_folder(&own);
        files
            .contents
            .retain(|name, _| own.contains(name) || !added.contains_key(file_name(name)));
        for (name, mut bytes) in added {
            if language.entry == StartRule::Class {
                java::join_package(
                    &name,
                    &mut bytes,
                    own.iter().map(|name| &files.contents[name][..]),
                );
            }
            files.contents.insert(format!("{beside}{name}"), bytes);
        }
        if language.entry == StartRule::Linked {
            repair::missing_headers(&mut files, &language, &own);
        }

        let sources = names_where(&files, is_source);
        let (main, sources) = entry::choose(&mut files, &language, &own, sources, build_settings)?;
        doubts.extend(entry::doubt(&language, &own, &main, build_settings));
        let helpers = sources.iter().filter(|name| **name != main);
        doubts.extend(
            helpers.filter_map(|name| handout::stands_in(name, &files.contents[name], &link)),
        );
        Ok(Self {
            doubts,
            language: Some(language),
            files,
            sources,
            main,
            link,
        })
    }

    fn of_executable(
        mut files: Files,
        build_settings: &BuildSettings,
        languages: &Languages,
    ) -> Result<Self, BuildError> {
        let runnable = names_where(&files, |name, bytes| {
            matches!(
                executable::recognise(bytes),
                Some(Binary::Native | Binary::Script)
            ) && build_settings
                .entry
                .as_ref()
                .is_none_or(|entry| entry::is_called(name, entry))
        });
        let main = match &runnable[..] {
            [] => return Err(nothing_to_run(&files, languages)),
            [main] => main.clone(),
            several => return Err(entry::several("programs", several)),
        };
        refuse_unless_allowed("executable", "A ready-made program", build_settings)?;
        if let Some(script) = files
            .contents
            .get_mut(&main)
            .filter(|bytes| bytes.starts_with(b"#!"))
        {
            // The kernel would take the carriage return for part of the interpreter's name.
            *script = text::decode(script).replace("\r\n", "\n").into_bytes();
        }
        Ok(Self {
            language: None,
            files,
            sources: Vec::new(),
            main,
            link: Contents::new(),
            doubts: Vec::new(),
        })
    }
}

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

pub(super) fn names_where(files: &Files, wanted: impl Fn(&str, &[u8]) -> bool) -> Vec<String> {
    files
        .contents
        .iter()
        .filter(|(name, bytes)| wanted(name, bytes))
        .map(|(name, _)| name.clone())
        .collect()
}

/// The first few of `names`, for a sentence.
pub fn listed(names: &[String]) -> String {
    const MOST: usize = 6;
    let more = if names.len() > MOST {
        format!(" and {} more", names.len() - MOST)
    } else {
        String::new()
    };
    names[..names.len().min(MOST)].join(", ") + &more
}

pub(super) fn set_aside(files: &mut Files, reason: &str, unwanted: impl Fn(&str, &[u8]) -> bool) {
    let names = names_where(files, unwanted);
    if !names.is_empty() {
        files
            .contents
            .retain(|name, _| names.binary_search(name).is_err());
        files
            .repairs
            .push(format!("Set aside {}: {reason}.", listed(&names)));
    }
}

fn choose_language(
    files: &Files,
    build_settings: &BuildSettings,
    languages: &Languages,
) -> Result<Option<Arc<Language>>, BuildError> {
    let entry = build_settings.entry.as_ref().and_then(|entry| {
        files
            .contents
            .iter()
            .find(|(name, _)| entry::is_called(name, entry))
    });
    if let Some((name, bytes)) = entry {
        return Ok(languages.of(name, bytes).cloned());
    }
    let mut found: Vec<_> = files
        .contents
        .iter()
        .filter_map(|(name, bytes)| Some((languages.of(name, bytes)?, name)))
        .collect();
    found.sort_by_key(|(language, _)| &language.key);
    found.dedup_by_key(|(language, _)| &language.key);
    let covers_all = |language: &Language| {
        found
            .iter()
            .all(|(other, _)| other.key == language.key || language.also.contains(&other.key))
    };
    match found.iter().find(|(language, _)| covers_all(language)) {
        None if !found.is_empty() => {
            let examples: Vec<_> = found
                .iter()
                .map(|(language, name)| format!("{name} is {}", language.name))
                .collect();
            Err(entry::several("languages", &examples))
        }
        chosen => Ok(chosen.map(|(language, _)| Arc::clone(language))),
    }
}

fn refuse_unless_allowed(
    key: &str,
    name: &str,
    build_settings: &BuildSettings,
) -> Result<(), BuildError> {
    match &build_settings.languages {
        Some(allowed) if !allowed.iter().any(|allowed| allowed == key) => {
            Err(BuildError::Rejected(format!(
                "{name} is not allowed for this problem. It takes: {}",
                allowed.join(", ")
            )))
        }
        _ => Ok(()),
    }
}

fn refuse_if_too_long(files: &Files, build_settings: &BuildSettings) -> Result<(), BuildError> {
    let size = ByteSize(
        files
            .contents
            .values()
            .map(|bytes| bytes.len() as u64)
            .sum(),
    );
    match build_settings.source_limit {
        Some(limit) if size > limit => Err(BuildError::Rejected(format!(
            "The source takes {size}; the limit is {limit}."
        ))),
        _ => Ok(()),
    }
}

/// The deepest folder that holds all of `names`, with its closing slash; empty for the top.
pub(super) fn shared_folder(names: &[String]) -> String {
    let first = names.first().map_or("", String::as_str);
    let mut folders = first.rmatch_indices('/').map(|(slash, _)| &first[..=slash]);
    folders
        .find(|folder| names.iter().all(|name| name.starts_with(folder)))
        .unwrap_or_default()
        .to_owned()
}

fn nothing_to_run(files: &Files, languages: &Languages) -> BuildError {
    let foreign =
        files
            .contents
            .iter()
            .find_map(|(name, bytes)| match executable::recognise(bytes)? {
                Binary::Foreign(what) => Some(format!(
                    "{name} is {what}, which cannot run here. Hand in the source instead."
                )),
                _ => None,
            });
    BuildError::Unsupported(foreign.unwrap_or_else(|| {
        let known: Vec<_> = languages.all().iter().map(|language| format!("{} (.{})", language.name, language.extensions[0])).collect();
        let names: Vec<_> = files.contents.keys().cloned().collect();
        let held = if names.is_empty() { "nothing".to_owned() } else { format!("only {}", listed(&names)) };
        format!("There is no program here: the submission holds {held}. The grader takes a Linux executable, or source in {}.", known.join(", "))
    }))
}
