//! Telling which format a problem is in.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::case_files::read_bounded;
use super::compare::Comparison;
use super::native::{self, Builtins};
use super::{Data, Problem, Rules, Source, manifest};
use crate::submission::Site;

pub fn load(source: Source, site: Arc<Site>, builtins: Builtins) -> Result<Problem> {
    if let Some(file) = source.file(manifest::FILE) {
        let bytes =
            read_bounded(&mut *file.open()?).with_context(|| source.shown(manifest::FILE))?;
        return native::load(source, &bytes, site, builtins);
    }
    // Judging by the default rules would silently ignore the teacher's.
    for (name, _) in source.files_under("")? {
        ensure!(
            !name.to_lowercase().starts_with(manifest::FILE),
            "{} must be called {} exactly",
            source.shown(&name),
            manifest::FILE
        );
    }
    let bare = Data::Planned {
        folder: "",
        groups: Vec::new(),
    };
    Ok(Problem::new(
        source,
        site,
        Rules::Batch(Arc::new(Comparison::default())),
        bare,
    ))
}
