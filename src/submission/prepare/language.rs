//! Which language a hand-in is in, or which ready-made program it is.

use std::sync::Arc;

use super::draft::{Draft, Role, is_called};
use super::plan::Plan;
use crate::finding::{BuildFinding, Finding, Programs, SetAsideReason};
use crate::submission::build_settings::{BuildError, BuildSettings, Repair};
use crate::submission::executable::{self, Binary};
use crate::submission::files::file_name;
use crate::submission::languages::Language;

impl Draft<'_> {
    /// The sources that did not come with the problem, in any language.
    pub fn written_sources(&self) -> Vec<String> {
        let mut names = self.names(&[Role::Own]);
        names.retain(|name| self.language_of(name).is_some() && !self.has_library_name(name));
        names
    }

    pub fn has_library_name(&self, name: &str) -> bool {
        let mut libraries = self.settings.libraries.values();
        let name = file_name(name);
        libraries.any(|library| library.files.contains_key(name) || library.link.contains_key(name))
    }

    fn any_sources(&self, role: Role) -> Vec<String> {
        let mut names = self.names(&[role]);
        names.retain(|name| self.language_of(name).is_some());
        names
    }
}

/// `None` for an executable. A student may hand back the whole kit, with starters and clients in
/// every language, so those count only where there is nothing else.
pub fn choose(draft: &mut Draft) -> Result<Option<Arc<Language>>, BuildError> {
    let kit = draft.any_sources(Role::Kit);
    let tiers = [draft.written_sources(), draft.any_sources(Role::Own)];
    let own = tiers.into_iter().find(|names| !names.is_empty());
    let is_only_kit = own.is_none() && !kit.is_empty();
    if is_only_kit {
        kit.iter().for_each(|name| draft.set_role(name, Role::Own));
        draft.findings.push(BuildFinding::UnchangedKit.into());
    }
    let entry = draft.settings.entry.as_ref();
    let language =
        match entry.and_then(|entry| draft.files.keys().find(|name| is_called(name, entry))) {
            Some(name) => draft.language_of(name).cloned(),
            None => covering(draft, &own.unwrap_or(kit)).map_err(|error| match is_only_kit {
                true => BuildError::unsupported(BuildFinding::UnchangedKit),
                false => error,
            })?,
        };
    if let Some(language) = &language {
        refuse_unless_allowed(Some(language), draft.settings)?;
        let mut foreign = draft.names(&[Role::Own]);
        foreign.retain(|name| {
            draft.has_library_name(name)
                && draft
                    .language_of(name)
                    .is_some_and(|its| !language.covers(its))
        });
        draft.set_aside(foreign, SetAsideReason::KitFile);
    }
    Ok(language)
}

/// The language that compiles all of `sources`.
fn covering(draft: &Draft, sources: &[String]) -> Result<Option<Arc<Language>>, BuildError> {
    let found = sources
        .iter()
        .filter_map(|name| Some((draft.language_of(name)?, name)));
    let mut found: Vec<_> = found.collect();
    found.sort_by_key(|(language, _)| &language.key);
    found.dedup_by_key(|(language, _)| &language.key);
    let covers_all = |language: &Language| found.iter().all(|(other, _)| language.covers(other));
    match found.iter().find(|(language, _)| covers_all(language)) {
        None if !found.is_empty() => Err(BuildError::ambiguous(BuildFinding::SeveralPrograms {
            what: Programs::Languages,
            names: found.iter().map(|(_, name)| (*name).clone()).collect(),
        })),
        chosen => Ok(chosen.map(|(language, _)| Arc::clone(language))),
    }
}

pub fn refuse_unless_allowed(
    language: Option<&Language>,
    settings: &BuildSettings,
) -> Result<(), BuildError> {
    let key = language.map_or("executable", |language| &language.key);
    match &settings.languages {
        Some(allowed) if !settings.allows_language(key) => {
            Err(BuildError::rejected(BuildFinding::LanguageNotAllowed {
                language: language.map(|language| language.name.clone()),
                allowed: allowed.clone(),
            }))
        }
        _ => Ok(()),
    }
}

/// The plan for a hand-in that has no source.
pub fn executable(mut draft: Draft) -> Result<Plan, BuildError> {
    let mut names = draft.names(&[Role::Own, Role::Kit]);
    names.retain(|name| {
        matches!(
            executable::recognise(draft.bytes(name)),
            Some(Binary::Native | Binary::Script)
        ) && (draft.settings.entry.as_ref()).is_none_or(|entry| is_called(name, entry))
    });
    let main = match &names[..] {
        [] => return Err(BuildError::unsupported(nothing_to_run(&draft))),
        [main] => main.clone(),
        _ => {
            let what = Programs::Executables;
            return Err(BuildError::ambiguous(BuildFinding::SeveralPrograms {
                what,
                names,
            }));
        }
    };
    refuse_unless_allowed(None, draft.settings)?;
    let bytes = draft.bytes(&main);
    if bytes.starts_with(b"#!") && draft.settings.allows(Repair::ScriptLineEnds) {
        // The kernel would take the carriage return for part of the interpreter's name.
        let script = crate::text::decode(bytes).replace("\r\n", "\n");
        draft.rewrite(&main, script.into_bytes());
    }
    Ok(Plan::of(draft, main))
}

fn nothing_to_run(draft: &Draft) -> Finding {
    let foreign =
        draft
            .files
            .iter()
            .find_map(|(name, file)| match executable::recognise(file.bytes())? {
                Binary::Foreign(format) => Some(Finding::in_file(
                    BuildFinding::ForeignBinary { format },
                    name,
                )),
                _ => None,
            });
    let languages = draft.languages.all().iter();
    foreign.unwrap_or_else(|| {
        Finding::from(BuildFinding::NoProgram {
            names: draft.files.keys().cloned().collect(),
            languages: languages
                .map(|it| (it.name.clone(), it.extensions[0].clone()))
                .collect(),
        })
    })
}
