//! `grader doctor`

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::console;
use super::flags::HostFlags;
use super::status::Status;
use crate::parallel;
use crate::report::doctor::{self, Checkup, FeatureCheck, FrameworkCheck, LanguageCheck};
use crate::run::{HostLimit, Limits};
use crate::sandbox::{Isolation, KernelFeatures, Phase, Sanitizer};
use crate::submission::driver::Framework;
use crate::submission::{BuildError, Builder, Language};
use crate::units::ByteSize;

/// A limit of the host that would allow this run is not worth a note.
const ORDINARY_RUN: Limits = Limits {
    cpu: Duration::from_secs(30),
    wall: Duration::from_secs(60),
    memory: ByteSize::mib(256),
    output: ByteSize::mib(64),
    scratch: ByteSize::mib(128),
    processes: None,
    sanitizer: Sanitizer::Off,
};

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
        features: (builder.as_ref().map(|builder| check_features(builder))).unwrap_or_default(),
        test_frameworks: (builder.as_ref().map(|builder| check_frameworks(builder)))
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
            builder.cache.folder().is_none(),
            "There is no writable cache, so every build is repeated. Set GRADER_CACHE_DIR.",
        ),
    ];
    notes
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, note)| note.to_owned())
        .chain(
            HostLimit::below(&ORDINARY_RUN, Phase::Submission)
                .into_iter()
                .map(doctor::host_limit),
        )
        .collect()
}

fn check_features(builder: &Builder) -> Vec<FeatureCheck> {
    let sanitized = builder
        .languages
        .all()
        .iter()
        .filter(|it| !it.sanitize.is_empty());
    let mut sanitized = Vec::from_iter(sanitized);
    if sanitized
        .iter()
        .any(|language| builder.toolchain(language).is_ok())
    {
        sanitized.retain(|language| builder.toolchain(language).is_ok());
    }
    let memory = (sanitized.into_iter()).try_for_each(|it| builder.check_sanitizers(it, true));
    let make = builder.make_tool().map(drop).map_err(Into::into);
    let checks = [
        ("Makefiles", "[build] make", make),
        ("Processes", "[limits] processes", builder.check_processes()),
        ("Sanitizers", "[checks] memory", memory),
    ];
    let described = checks.map(|(name, key, checked): (_, _, Result<()>)| FeatureCheck {
        name,
        key,
        works: checked.is_ok(),
        remedy: checked.err().map(|error| format!("{error:#}")),
    });
    described.into()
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

fn check_frameworks(builder: &Builder) -> Vec<FrameworkCheck> {
    let check = |framework: Framework| {
        let mut languages = builder.languages.all().iter();
        let language = languages.find(|it| it.grammar == Some(framework.grammar()))?;
        let files = framework.version(&*builder.toolchain(language).ok()?);
        Some(FrameworkCheck {
            name: framework.name(),
            version: files
                .as_ref()
                .ok()
                .map(|files| files.first().cloned().unwrap_or_default()),
            remedy: files.err(),
        })
    };
    Framework::SEPARATE.into_iter().filter_map(check).collect()
}
