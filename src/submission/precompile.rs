//! Compiling `bits/stdc++.h` once for a class, rather than once for each student.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::Builder;
use super::build_settings::{BuildError, BuildSettings, Contents};
use super::compile::{self, OUT};
use super::plan::Plan;
use super::toolchain::Toolchain;
use crate::run::Folder;
use crate::text;

/// It costs about three plain compiles, so a lone submission does without.
const MADE_FOR_USER: usize = 2;

#[derive(Default)]
pub struct Precompiled {
    users: AtomicUsize,
    headers: OnceLock<Arc<Folder>>,
}

impl Builder {
    /// A folder for the include path. Other builds go on without it while it is being made, or
    /// if that fails.
    pub(super) fn precompiled_for(
        &self,
        plan: &Plan,
        toolchain: &Toolchain,
        build_settings: &BuildSettings,
    ) -> Option<Arc<Folder>> {
        let header = toolchain.language.precompile.as_ref()?;
        if !always_comes_first(plan, header) {
            return None;
        }
        let state = &self.kept(&toolchain.language).precompiled;
        if state.users.fetch_add(1, Ordering::Relaxed) + 1 == MADE_FOR_USER
            && let Ok(headers) = self.precompile(header, toolchain, build_settings)
        {
            state.headers.get_or_init(|| headers.into());
        }
        state.headers.get().cloned()
    }

    /// Uses the language's own compile command, so that the flags cannot differ.
    fn precompile(
        &self,
        header: &str,
        toolchain: &Toolchain,
        build_settings: &BuildSettings,
    ) -> Result<Folder, BuildError> {
        const WRAPPER: &str = "all.hpp";
        let folder = self.build_folder(&Contents::from([(
            WRAPPER.to_owned(),
            format!("#include <{header}>\n").into_bytes(),
        )]))?;
        let placeholders = compile::placeholders(toolchain, &[], "")
            .with_list(
                "sources",
                ["-c", "-x", "c++-header", WRAPPER]
                    .map(str::to_owned)
                    .to_vec(),
            )
            .with_list("library", Vec::new())
            .with_list("header_folders", Vec::new())
            .with_list("precompiled", Vec::new());
        let argv = toolchain.command(&toolchain.language.compile, &placeholders);
        self.run_build(&compile::build_job(
            argv,
            &folder,
            Some(toolchain),
            build_settings,
        ))?;
        let publish = || {
            let place = folder.path().join(format!("{header}.gch"));
            folder.make_folders(place.parent().unwrap_or(folder.path()))?;
            std::fs::rename(folder.path().join(OUT).join("program"), place)?;
            folder.share()
        };
        publish().map_err(anyhow::Error::from)?;
        Ok(folder)
    }
}

/// A macro or pragma ahead of the header may change what it means, so then it is compiled afresh.
fn always_comes_first(plan: &Plan, header: &str) -> bool {
    let include = format!("#include<{header}>");
    let mut users = plan
        .files
        .contents
        .iter()
        .filter(|(_, bytes)| memchr::memmem::find(bytes, header.as_bytes()).is_some())
        .peekable();
    users.peek().is_some()
        && users.all(|(name, bytes)| {
            let code: String = super::code::bare(&text::decode(bytes))
                .split_whitespace()
                .collect();
            plan.sources.contains(name)
                && code
                    .strip_prefix(&include)
                    .is_some_and(|rest| !rest.contains(header))
        })
}
