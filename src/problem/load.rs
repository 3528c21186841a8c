//! Telling which format a problem is in.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::case_files::{case_folder, read_bounded};
use super::compare::Comparison;
use super::native::{self, Builtins};
use super::{Data, Problem, Rules, Source, kattis};
use crate::submission::Host;

pub fn load(source: Source, host: Arc<Host>, builtins: Builtins) -> Result<Problem> {
    if let Some(file) = source.file(native::FILE) {
        let bytes = read_bounded(&mut *file.open()?).with_context(|| source.shown(native::FILE))?;
        return native::load(source, &bytes, host, builtins);
    }
    if source.file(kattis::FILE).is_some() {
        return kattis::load(source, host);
    }
    refuse_unread_settings(&source)?;
    if source.file(kattis::DOMJUDGE_FILE).is_some() {
        return kattis::load(source, host);
    }
    let bare = Data::Planned {
        folder: case_folder(&source)?,
        groups: Vec::new(),
    };
    let rules = Rules::Batch(Arc::new(Comparison::default()));
    Ok(Problem::new(source, host, rules, bare))
}

/// Judging by the default rules would silently ignore the teacher's.
fn refuse_unread_settings(source: &Source) -> Result<()> {
    for (path, _) in source.files_under("")? {
        let name = path.rsplit('/').next().unwrap_or_default().to_lowercase();
        let proper = [
            ("problem.toml", native::FILE),
            ("problem.yaml", kattis::FILE),
            ("problem.yml", kattis::FILE),
        ];
        if let Some((_, proper)) = proper.iter().find(|(start, _)| name.starts_with(start)) {
            let folder = path
                .rsplit_once('/')
                .map(|(folder, _)| source.shown(folder));
            match folder {
                Some(folder) => bail!(
                    "{} holds a problem of its own. Name that: {folder}",
                    source.shown("")
                ),
                None => bail!("{} must be called {proper} exactly", source.shown(&path)),
            }
        }
        ensure!(
            !path.starts_with("output_validator"),
            "{} looks like a Kattis package, but it has no {}. Add one",
            source.shown(""),
            kattis::FILE
        );
    }
    Ok(())
}
