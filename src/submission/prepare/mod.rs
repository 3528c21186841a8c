//! From a hand-in's files to a plan for building them.
//!
//! Each file gets a role, the language follows from the student's own files, the repairs run as
//! passes in a fixed order, and the entry point is chosen last. No file is deleted on the way.

mod clock_seed;
mod draft;
mod entry;
mod file_passes;
mod functions;
mod language;
mod library;
mod makefile;
mod patterns;
mod plan;
mod references;
mod source_passes;
mod stray;
mod unit_tests;
mod uses;

pub use makefile::is_makefile;
pub use plan::{Make, Plan};
pub use references::{FileKind, References};
pub use source_passes::VOID_PREFIX;

use super::build_settings::{BuildError, BuildSettings, Repair};
use super::files::{Contents, Files, is_header};
use super::languages::{Language, Languages};
use crate::finding::BuildFinding;
use crate::units::ByteSize;
use draft::{Draft, Role};

type Pass = fn(&mut Draft, &Language);

/// Sources are decoded before they are read, and renamed before the library looks for them.
const PASSES: [(Repair, Pass); 8] = [
    (Repair::OtherFiles, file_passes::set_aside_other_files),
    (Repair::Encoding, source_passes::decode),
    (Repair::UnitTests, file_passes::set_aside_unit_tests),
    (Repair::KitFiles, file_passes::set_aside_unused_kit),
    (Repair::VoidMain, source_passes::void_main),
    (Repair::ClockSeed, clock_seed::fix),
    (Repair::FileNames, file_passes::rename_for_compiler),
    (Repair::Headers, source_passes::supply_headers),
];

/// A Makefile names its files, so none may be renamed or taken away from it.
const NOT_FOR_MAKEFILES: [Repair; 3] = [Repair::OtherFiles, Repair::KitFiles, Repair::FileNames];

pub fn prepare(
    files: &Files,
    settings: &BuildSettings,
    languages: &Languages,
) -> Result<Plan, BuildError> {
    let draft = Draft::new(files, settings, languages);
    let (languages, doubt) = stray::languages_that_count(&draft);
    let mut draft = Draft {
        languages: &languages,
        findings: Vec::from_iter(doubt.filter(|_| settings.make.is_none())),
        ..draft
    };
    if settings.allows(Repair::TextExtension) {
        file_passes::drop_text_extensions(&mut draft);
    }
    let chosen = match settings.make {
        Some(_) => Some(makefile::language(&draft)?),
        None => language::choose(&mut draft)?,
    };
    let Some(language) = chosen else {
        let plan = language::executable(draft)?;
        if let Some(driver) = &settings.driver {
            functions::check_language(driver, None)?;
        }
        return Ok(plan);
    };
    let library = settings
        .library_for(&language.key)
        .cloned()
        .unwrap_or_default();
    library::set_aside_copies(&mut draft, &library);
    let applies = |repair: &Repair| {
        settings.allows(*repair) && !(settings.make.is_some() && NOT_FOR_MAKEFILES.contains(repair))
    };
    for (_, pass) in PASSES.iter().filter(|(repair, _)| applies(repair)) {
        pass(&mut draft, &language);
    }
    refuse_if_too_long(files, &draft)?;
    library::add(&mut draft, &language, &library);
    let make = settings.make.as_ref();
    let make = make.map(|program| makefile::prepare(&mut draft, program));
    let (makefile, make) = make.transpose()?.unzip();
    let (main, sources, driver) = match makefile {
        Some(makefile) => {
            let roles = [Role::Own, Role::Kit, Role::Library];
            (makefile, draft.sources(&language, &roles), None)
        }
        None => functions::entry_points(&mut draft, &language)?,
    };
    library::find_mocks(
        &mut draft,
        &language,
        &library,
        sources.iter().filter(|name| **name != main),
    );
    source_passes::find_unreadable_letters(&mut draft, &language);
    let own_sources = draft.sources(&language, &[Role::Own]);
    let mentions = |words: &[String]| {
        if language.grammar.is_none() {
            return own_sources
                .iter()
                .any(|name| draft.has_word(&language, name, words));
        }
        let mut syntaxes = own_sources.iter().filter_map(|name| draft.syntax(name));
        syntaxes.any(|syntax| {
            let used = syntax.words();
            words.iter().any(|word| match word.split_once('.') {
                Some((owner, member)) => syntax.find(&[owner, ".", member]).next().is_some(),
                None => used.contains_key(word),
            })
        })
    };
    Ok(Plan {
        uses_chance: mentions(&language.chance),
        uses_entropy: mentions(&language.entropy),
        as_written: as_written(&draft, &own_sources),
        own_sources,
        driver,
        secret_sources: library::secret_sources(&draft),
        language: Some(language),
        sources,
        link: library.link,
        make,
        buffers_lines: settings.starts_processes && settings.allows(Repair::LineBuffering),
        ..Plan::of(draft, main)
    })
}

fn as_written(draft: &Draft, own_sources: &[String]) -> Contents {
    let is_checked = !(draft.settings.flags.is_empty() && draft.settings.forbid.is_empty());
    let own = draft
        .files
        .iter()
        .filter(|(_, file)| is_checked && file.role == Role::Own);
    let code = own.filter(|(name, _)| own_sources.contains(name) || is_header(name));
    code.map(|(name, file)| (name.clone(), file.as_written().to_vec()))
        .collect()
}

/// Counts the files as they were handed in, so that no repair can take a source past the limit.
fn refuse_if_too_long(handed_in: &Files, draft: &Draft) -> Result<(), BuildError> {
    let is_ignored = |name: &str| {
        draft
            .files
            .get(name)
            .is_some_and(|file| file.role == Role::Ignored)
    };
    let counted = handed_in
        .contents
        .iter()
        .filter(|(name, _)| !is_ignored(name));
    let bytes = ByteSize(counted.map(|(_, bytes)| bytes.len() as u64).sum());
    match draft.settings.source_limit {
        Some(limit_bytes) if bytes > limit_bytes => {
            Err(BuildError::rejected(BuildFinding::SourceTooLong {
                bytes,
                limit_bytes,
            }))
        }
        _ => Ok(()),
    }
}
