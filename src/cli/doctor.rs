//! `grader doctor`

use std::sync::Arc;

use anyhow::Result;

use super::setup::HostFlags;
use super::{Status, console};
use crate::parallel;
use crate::report::doctor::{self, Checkup, LanguageCheck};
use crate::sandbox::{Isolation, KernelFeatures};
use crate::submission::{BuildError, Builder, Language};

/// Show what this machine offers: confinement, toolchains, and the remedy for what is missing
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  grader doctor\n\nExit status 1 means that submissions cannot be confined, or that an installed toolchain fails."
)]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    host: HostFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let (features, host) = (
        KernelFeatures::probe()?,
        args.host.host(args.host.languages()?, &[], 1),
    );
    let builder = host.builder();
    let checkup = Checkup {
        format: 1,
        kernel: rustix::system::uname()
            .release()
            .to_string_lossy()
            .into_owned(),
        landlock_abi: features.landlock_abi,
        seccomp: features.seccomp,
        root: features.root,
        isolation: builder
            .as_ref()
            .ok()
            .map(|builder| builder.runner.isolation.name()),
        remedy: builder.as_ref().err().map(|error| format!("{error:#}")),
        notes: builder
            .as_ref()
            .map(|builder| notes(builder))
            .unwrap_or_default(),
        languages: builder.map(check_languages).unwrap_or_default(),
    };
    if args.json {
        console::print_json(&checkup)?;
    } else {
        console::print(&doctor::checkup(&checkup))?;
    }
    let healthy = checkup.remedy.is_none()
        && checkup
            .languages
            .iter()
            .all(|check| check.works || check.version.is_none());
    Ok(if healthy {
        Status::Success
    } else {
        Status::Failure
    })
}

fn notes(builder: &Builder) -> Vec<String> {
    let isolation = builder.runner.isolation;
    let stack = rustix::process::getrlimit(rustix::process::Resource::Stack).maximum;
    let notes = [
        (
            isolation == Isolation::Unconfined,
            "Submissions can do whatever you can. Drop --unconfined unless you trust them all.",
        ),
        (
            isolation == Isolation::UserOnly,
            "Without Landlock, submissions can read whatever every user can. Keep problems, classes and results in folders of mode 700.",
        ),
        (
            matches!(
                isolation,
                Isolation::Landlock {
                    listener: false,
                    ..
                }
            ),
            "This host allows no seccomp listener, so reports cannot always say what the sandbox blocked.",
        ),
        (
            !builder.runner.is_repeatable(),
            "Address randomisation cannot be switched off here, or random seeds cannot be fixed, so a program that depends on either may get another mark on another run.",
        ),
        (
            stack.is_some(),
            "The stack has a hard limit (ulimit -Hs), so deep recursion may crash. Lift it in the shell that starts grader.",
        ),
        (
            builder.cache.folder().is_none(),
            "There is no writable cache, so every build is repeated. Set GRADER_CACHE_DIR.",
        ),
    ];
    notes
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, note)| note.to_owned())
        .collect()
}

fn check_languages(builder: &Builder) -> Vec<LanguageCheck> {
    let check = |language: &Arc<Language>| {
        let toolchain = builder.toolchain(language);
        let health = toolchain
            .as_ref()
            .map_err(BuildError::to_string)
            .and_then(|_| {
                builder
                    .check_health(language)
                    .map_err(|error| error.to_string())
            });
        LanguageCheck {
            name: language.name.clone(),
            tool: toolchain
                .as_ref()
                .ok()
                .map(|toolchain| toolchain.tool.display().to_string()),
            version: toolchain
                .as_ref()
                .ok()
                .map(|toolchain| toolchain.version.clone()),
            works: health.is_ok(),
            remedy: health.err(),
        }
    };
    let languages = builder.languages.all();
    parallel::map(languages, languages.len(), check)
}
