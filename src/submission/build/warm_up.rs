//! Filling a compiler's own cache once, rather than in each student's build. Go would otherwise
//! compile its standard library every time.

use std::sync::OnceLock;
use std::time::Duration;

use super::builder::Builder;
use super::compiler::Compiler;
use crate::submission::build_settings::{BuildError, BuildSettings};
use crate::submission::files::Contents;
use crate::submission::languages::WarmUp;

const TIME: Duration = Duration::from_secs(300);

/// By path in a build's folder.
pub type WarmFiles = OnceLock<Result<Contents, String>>;

impl Builder {
    /// `compiler`, with the files that each of its builds starts from.
    pub(super) fn warmed<'a>(&'a self, compiler: &Compiler<'a>) -> anyhow::Result<Compiler<'a>> {
        let toolchain = compiler.toolchain;
        let Some(warm_up) = &toolchain.language.warm_up else {
            return Ok(*compiler);
        };
        let key = ("warm", self.runner.isolation.name(), &toolchain.digest);
        let make = || self.cache.remember(&key, || fill_cache(warm_up, compiler));
        let files = &self.by_language[&toolchain.language.key].warm_files;
        let files = files.get_or_init(|| make().map_err(|error| error.to_string()));
        let name = &toolchain.language.name;
        let files =
            (files.as_ref()).map_err(|error| anyhow::anyhow!("cannot prepare {name}: {error}"))?;
        Ok(Compiler {
            warm_files: Some(files),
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
    build.run(compiler.toolchain.command(&language.compile, &placeholders))?;
    let files = build.collect(&warm_up.cache)?.into_iter();
    Ok(files
        .map(|(name, bytes)| (format!("{}/{name}", warm_up.cache), bytes))
        .collect())
}
