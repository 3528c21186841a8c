//! `grader new --from FOLDER`: an assignment from a folder of test folders.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::flags::JudgeFlags;
use crate::assignment::{self, Assignment};
use crate::problem::{Blob, Source};
use crate::submission::intake;

const OPTIONAL_KEYS: &str = "
# [[manual]]
# name = \"style\"
# points = 2

# [late]
# deadline = 2027-03-01T23:59:00
# percent_per_day = 10
# max_percent = 50
# grace_minutes = 15
";

/// The files to write into `folder`: the manifest, and the tests unless they are there already.
pub fn files(tests: &Path, folder: &Path, is_in_place: bool) -> Result<Vec<(String, Blob)>> {
    let shown = tests.display();
    let entries = fs::read_dir(tests).with_context(|| format!("cannot read {shown}"))?;
    let folders = entries.flatten().filter(|entry| entry.path().is_dir());
    let mut names = Vec::from_iter(folders.map(|it| it.file_name().to_string_lossy().into_owned()));
    names.retain(|name| !intake::is_litter(name));
    names.sort_by_cached_key(|name| assignment::sort_key(name));
    let is_set_up = ["problem.toml", "problem.yaml", assignment::FILE]
        .iter()
        .any(|name| tests.join(name).exists());
    ensure!(
        !names.is_empty() && !is_set_up,
        "{shown} must hold a folder for each part, with its tests or its problem.toml, and no settings of its own"
    );
    let title = std::path::absolute(folder)?
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let mut manifest = format!("format = 1\ntitle = {}\n", toml::Value::from(title));
    let (flags, mut files) = (JudgeFlags::default(), Vec::new());
    for name in names {
        let path = tests.join(&name);
        let opened = flags.open_problem(&path.to_string_lossy(), &[]);
        (opened.and_then(|opened| flags.unvalidated_tests(&opened))).with_context(|| {
            format!(
                "{} cannot be a part; mend it or move it away",
                path.display()
            )
        })?;
        manifest += &format!(
            "\n[[part]]\nname = {}\npoints = 1\n",
            toml::Value::from(&*name)
        );
        if !is_in_place {
            let own = Source::Disk(path).files_under("")?.into_iter();
            files.extend(own.map(|(file, contents)| (format!("{name}/{file}"), contents)));
        }
    }
    manifest += OPTIONAL_KEYS;
    Assignment::parse(assignment::FILE, &manifest, tests)?;
    files.push((assignment::FILE.to_owned(), manifest.into()));
    Ok(files)
}
