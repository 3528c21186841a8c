//! Compiling `bits/stdc++.h` once for a class, rather than once for each student.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::compiler::{Compiler, OUT};
use crate::run::Folder;
use crate::submission::build_settings::BuildError;
use crate::submission::files::Contents;
use crate::submission::prepare::Plan;
use crate::syntax::{Grammar, Syntax};

/// It costs about three plain compiles, so a lone submission does without.
const MADE_FOR_USER: usize = 2;

#[derive(Default)]
pub struct Precompiled {
    usual: Headers,
    sanitized: Headers,
}

#[derive(Default)]
struct Headers {
    users: AtomicUsize,
    folder: OnceLock<Folder>,
}

impl Precompiled {
    /// A folder for the include path. Other builds go on without it while it is being made, or
    /// if that fails.
    pub fn headers_for(&self, plan: &Plan, compiler: &Compiler) -> Option<&Folder> {
        let header = compiler.toolchain.language.precompile.as_ref()?;
        if !compiler.changes.is_empty() || compiler.has_flags() || !always_comes_first(plan, header)
        {
            return None;
        }
        let language = &compiler.toolchain.language;
        let for_diagnosis = [
            &language.sanitize[..],
            &language.sanitize_if_possible,
            &language.diagnose_if_possible,
        ];
        let headers = match compiler.appended {
            [] => &self.usual,
            appended if appended == for_diagnosis.concat() => &self.sanitized,
            _ => return None,
        };
        if headers.users.fetch_add(1, Ordering::Relaxed) + 1 == MADE_FOR_USER
            && let Ok(folder) = precompile(header, compiler)
        {
            headers.folder.get_or_init(|| folder);
        }
        headers.folder.get()
    }
}

/// Uses the language's own compile command, so that the flags cannot differ.
fn precompile(header: &str, compiler: &Compiler) -> Result<Folder, BuildError> {
    const WRAPPER: &str = "all.hpp";
    let wrapper = (
        WRAPPER.to_owned(),
        format!("#include <{header}>\n").into_bytes(),
    );
    let build = compiler.folder_with(&Contents::from([wrapper]))?;
    let placeholders = (compiler.placeholders(&[], ""))
        .with_list(
            "sources",
            ["-c", "-x", "c++-header", WRAPPER]
                .map(str::to_owned)
                .to_vec(),
        )
        .with_list("library", Vec::new())
        .with_list("start_up", Vec::new())
        .with_list("header_folders", Vec::new())
        .with_list("precompiled", Vec::new());
    let toolchain = compiler.toolchain;
    let command = toolchain.command(&toolchain.language.compile, &placeholders);
    // The compiler then collects its garbage only once, before it writes the header.
    let large_heap = ["--param=ggc-min-heapsize=524288".to_owned()];
    build.run([&command, compiler.appended, &large_heap].concat())?;
    let folder = build.folder;
    let publish = || {
        let place = folder.path().join(format!("{header}.gch"));
        folder.make_folders(place.parent().unwrap_or(folder.path()))?;
        std::fs::rename(folder.path().join(OUT).join("program"), place)?;
        folder.share()
    };
    publish().map_err(anyhow::Error::from)?;
    Ok(folder)
}

/// A macro or pragma ahead of the header may change what it means, so then it is compiled afresh.
fn always_comes_first(plan: &Plan, header: &str) -> bool {
    let starts_with_it = |syntax: Syntax| {
        let imports = syntax
            .imports()
            .into_iter()
            .filter(|import| import.name == header);
        syntax.reads(0, &["#include", &format!("<{header}>")]) && imports.count() == 1
    };
    let mut users = (plan.files.contents.iter())
        .filter(|(_, bytes)| memchr::memmem::find(bytes, header.as_bytes()).is_some())
        .peekable();
    users.peek().is_some()
        && users.all(|(name, bytes)| {
            plan.sources.contains(name)
                && Syntax::parse(Grammar::Cpp, bytes).is_some_and(starts_with_it)
        })
}
