//! Filling a compiler's own cache once, rather than in each student's build. Go would otherwise
//! compile its standard library every time, and javac would load and verify its own classes.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::builder::Builder;
use super::compiler::Compiler;
use crate::submission::build_settings::{BuildError, BuildSettings};
use crate::submission::files::Contents;
use crate::submission::languages::WarmUp;

const TIME: Duration = Duration::from_secs(300);

/// A cache that builds can do without costs about two of them, so a lone submission makes none.
const MADE_FOR_BUILD: usize = 3;

#[derive(Default)]
pub struct WarmFiles {
    builds: AtomicUsize,
    /// By path in a build's folder.
    files: OnceLock<Result<Contents, String>>,
}

impl Builder {
    /// `compiler`, with the files that each of its builds starts from.
    pub(super) fn warmed<'a>(&'a self, compiler: &Compiler<'a>) -> anyhow::Result<Compiler<'a>> {
        let toolchain = compiler.toolchain;
        let Some(warm_up) = &toolchain.language.warm_up else {
            return Ok(*compiler);
        };
        let key = ("warm", self.runner.isolation.name(), &toolchain.digest);
        let make = || {
            let made = self.cache.remember(&key, || fill_cache(warm_up, compiler));
            made.map_err(|error| error.to_string())
        };
        let WarmFiles { builds, files } = &self.by_language[&toolchain.language.key].warm_files;
        let warm_files = if warm_up.to_use.is_empty() {
            let name = &toolchain.language.name;
            let files = files.get_or_init(make).as_ref();
            Some(files.map_err(|error| anyhow::anyhow!("cannot prepare {name}: {error}"))?)
        } else {
            // Other builds go on without it while it is being made.
            let number = builds.fetch_add(1, Ordering::Relaxed) + 1;
            if number == MADE_FOR_BUILD || (number == 1 && self.cache.holds(&key)) {
                files.get_or_init(make);
            }
            files.get().and_then(|files| files.as_ref().ok())
        };
        Ok(Compiler {
            warm_files,
            ..*compiler
        })
    }
}

fn fill_cache(warm_up: &WarmUp, compiler: &Compiler) -> Result<Contents, BuildError> {
    let settings = &BuildSettings {
        compile_time: TIME,
        ..BuildSettings::default()
    };
    let (compiler, language) = (
        Compiler {
            settings,
            ..*compiler
        },
        &compiler.toolchain.language,
    );
    let name = format!("main.{}", language.extensions[0]);
    let build = compiler.folder_with(&Contents::from([(
        name.clone(),
        warm_up.source.clone().into(),
    )]))?;
    build
        .folder
        .make_folders(&build.folder.path().join(&warm_up.cache))
        .map_err(anyhow::Error::from)?;
    let placeholders = compiler.placeholders(std::slice::from_ref(&name), &name);
    let command = compiler.toolchain.command(&language.compile, &placeholders);
    build.run([&command[..], &warm_up.to_make].concat())?;
    let files = build.collect(&warm_up.cache)?.into_iter();
    Ok(files
        .map(|(name, bytes)| (format!("{}/{name}", warm_up.cache), bytes))
        .collect())
}
