//! Preparing a hand-in that its own Makefile builds.

use std::sync::Arc;

use super::draft::{Draft, Role};
use super::language::refuse_unless_allowed;
use super::plan::Make;
use crate::finding::{BuildFinding, Finding, Programs, RenameReason, SetAsideReason};
use crate::submission::build_settings::{BuildError, Repair};
use crate::submission::executable::{self, Binary};
use crate::submission::files::{file_name, folder_of};
use crate::submission::languages::Language;
use crate::text;

/// The names that `make` looks for, in its order.
const NAMES: [&str; 3] = ["GNUmakefile", "makefile", "Makefile"];
/// What an earlier build leaves beside its programs.
const STALE_ENDINGS: [&str; 6] = [".o", ".obj", ".a", ".so", ".d", ".gch"];

/// Also as Windows users save it.
pub fn is_makefile(path: &str) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    ["makefile", "gnumakefile"].contains(&name.strip_suffix(".txt").unwrap_or(&name))
}

/// C++ if any source is, and else C. Sources in other languages are the Makefile's business.
pub fn language(draft: &Draft) -> Result<Arc<Language>, BuildError> {
    let is_made = |language: &&Arc<Language>| !language.called_in_makefiles.is_empty();
    let names = draft.names(&[Role::Own, Role::Kit]);
    let found = names.iter().filter_map(|name| draft.language_of(name));
    let found = Vec::from_iter(found.filter(is_made));
    let mut candidates = draft.languages.all().iter().filter(is_made);
    let language = candidates
        .find(|language| found.iter().all(|other| language.covers(other)))
        .ok_or_else(|| anyhow::anyhow!("no language in the table has `called_in_makefiles`"))?;
    if !found.is_empty() {
        refuse_unless_allowed(Some(language), draft.settings)?;
    }
    Ok(language.clone())
}

/// Finds the Makefile and returns its path. What an earlier build left is set aside, so that only
/// the source is judged.
pub fn prepare(draft: &mut Draft, program: &str) -> Result<(String, Make), BuildError> {
    let mut stale = draft.names(&[Role::Own, Role::Kit]);
    stale.retain(|name| {
        let is_built = STALE_ENDINGS.iter().any(|ending| name.ends_with(ending))
            || executable::recognise(draft.bytes(name)).is_some_and(|kind| kind != Binary::Script);
        // A kit may bring objects to link with.
        file_name(name) == program || (is_built && draft.files[name].role == Role::Own)
    });
    let kit = draft.names(&[Role::Kit]);
    if draft.written_sources().is_empty() && kit.iter().any(|it| draft.language_of(it).is_some()) {
        draft.findings.push(BuildFinding::UnchangedKit.into());
    }
    draft.set_aside(stale, SetAsideReason::NotSource);
    if draft.settings.allows(Repair::ScriptLineEnds) {
        convert_line_ends(draft);
    }
    let mut makefile = find(draft, program)?;
    let (folder, names_program) = (
        folder_of(&makefile).to_owned(),
        names(draft, &makefile, program),
    );
    if !NAMES.contains(&file_name(&makefile)) && draft.settings.allows(Repair::FileNames) {
        let usual = format!("{folder}Makefile");
        draft.rename(&makefile, usual.clone(), RenameReason::Makefile);
        makefile = usual;
    }
    let make = Make {
        folder,
        program: program.to_owned(),
        names_program,
    };
    Ok((makefile, make))
}

/// The outermost one; of several, the one that names the program.
fn find(draft: &Draft, program: &str) -> Result<String, BuildError> {
    let mut found = draft.names(&[Role::Own, Role::Kit, Role::Library]);
    found.retain(|name| is_makefile(name));
    let rank = |name: &String| (name.matches('/').count(), !names(draft, name, program));
    let best = found.iter().map(rank).min();
    found.retain(|name| Some(rank(name)) == best);
    found.sort_by_key(|name| {
        let order = NAMES.iter().position(|known| *known == file_name(name));
        (folder_of(name).to_owned(), order.unwrap_or(NAMES.len()))
    });
    found.dedup_by(|later, earlier| folder_of(later) == folder_of(earlier));
    match &found[..] {
        [] => Err(BuildError::Rejected(vec![
            BuildFinding::NoMakefile {
                program: program.to_owned(),
            }
            .into(),
            BuildFinding::NotBuiltAsAsked.into(),
        ])),
        [only] => Ok(only.clone()),
        _ => Err(BuildError::ambiguous(BuildFinding::SeveralPrograms {
            what: Programs::Makefiles,
            names: found,
        })),
    }
}

fn names(draft: &Draft, makefile: &str, program: &str) -> bool {
    let text = text::decode(draft.bytes(makefile));
    let rules = text.lines().filter_map(|line| line.split('#').next());
    let mut words = rules.flat_map(|rule| rule.split([' ', '\t', ':', '=', '/']));
    words.any(|word| word == program)
}

/// `make` and the shell take a carriage return or a byte-order mark for part of a name.
fn convert_line_ends(draft: &mut Draft) {
    for name in draft.names(&[Role::Own, Role::Kit, Role::Library]) {
        let bytes = draft.bytes(&name);
        let is_script = name.ends_with(".mk") || name.ends_with(".sh") || bytes.starts_with(b"#!");
        if !(is_makefile(&name) || is_script) {
            continue;
        }
        let mut plain = match encoding_rs::Encoding::for_bom(bytes) {
            Some((marked, _)) => marked.decode(bytes).0.into_owned().into_bytes(),
            None => bytes.to_vec(),
        };
        let lines = plain.split(|byte| *byte == b'\n');
        plain =
            Vec::from_iter(lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line))).join(&b'\n');
        if plain != bytes {
            draft.rewrite(&name, plain);
            if draft.files[&name].role == Role::Own {
                draft
                    .findings
                    .push(Finding::in_file(BuildFinding::LineEnds, &name));
            }
        }
    }
}
