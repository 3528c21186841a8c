//! What `grader doctor` found.

use anstyle::AnsiColor;
use serde::Serialize;

use crate::run::HostLimit;
use crate::text::printable;

#[derive(Serialize)]
pub struct Checkup {
    pub format: u32,
    pub kernel: String,
    pub landlock_abi: Option<u32>,
    pub seccomp: bool,
    pub root: bool,
    /// `None` if nothing can be run here.
    pub isolation: Option<&'static str>,
    pub remedy: Option<String>,
    pub notes: Vec<String>,
    pub languages: Vec<LanguageCheck>,
    /// Of the languages that are installed.
    pub test_frameworks: Vec<FrameworkCheck>,
    pub features: Vec<FeatureCheck>,
}

/// Something that only a problem which asks for it needs.
#[derive(Serialize)]
pub struct FeatureCheck {
    pub name: &'static str,
    /// Its key in `problem.toml`.
    pub key: &'static str,
    pub works: bool,
    pub remedy: Option<String>,
}

#[derive(Serialize)]
pub struct FrameworkCheck {
    pub name: &'static str,
    /// `None` if it is not installed.
    pub version: Option<String>,
    pub remedy: Option<String>,
}

#[derive(Serialize)]
pub struct LanguageCheck {
    pub name: String,
    /// `None` if it is not installed.
    pub tool: Option<String>,
    pub version: Option<String>,
    /// Whether a hello-world was built and run under the isolation in force.
    pub works: bool,
    pub remedy: Option<String>,
}

pub fn host_limit(limit: HostLimit) -> String {
    format!(
        "This machine has a limit of {limit}. A program that meets it gets no score until it is raised."
    )
}

pub fn checkup(checkup: &Checkup) -> String {
    let line = |name: &str, good: bool, state: &str, detail: &str| {
        let style = if good {
            AnsiColor::Green
        } else {
            AnsiColor::Red
        }
        .on_default();
        format!(
            "{:<11}{style}{state}{style:#}  {}",
            printable(name),
            printable(detail)
        )
        .trim_end()
        .to_owned()
            + "\n"
    };
    let present = |present| if present { "available" } else { "missing" };
    let landlock = checkup.landlock_abi.map(|abi| format!("ABI {abi}"));
    let mut text = format!(
        "{:<11}Linux {}, as {}\n",
        "Host",
        checkup.kernel,
        if checkup.root {
            "root"
        } else {
            "an ordinary user"
        }
    );
    text += &line(
        "Landlock",
        landlock.is_some(),
        present(landlock.is_some()),
        &landlock.unwrap_or_default(),
    );
    text += &line("seccomp", checkup.seccomp, present(checkup.seccomp), "");
    let remedy = checkup.remedy.as_deref();
    text += &line(
        "Isolation",
        remedy.is_none(),
        checkup.isolation.unwrap_or("refused"),
        remedy.unwrap_or_default(),
    );
    for check in &checkup.languages {
        let found = check
            .version
            .as_ref()
            .zip(check.tool.as_ref())
            .map(|(version, tool)| format!("{version}, at {tool}"));
        let state = match (check.works, &found) {
            (true, _) => "works",
            (false, Some(_)) => "fails",
            (false, None) => "missing",
        };
        text += &line(
            &check.name,
            check.works,
            state,
            &check.remedy.clone().or(found).unwrap_or_default(),
        );
    }
    for check in &checkup.features {
        let state = if check.works { "works" } else { "missing" };
        let detail = check.remedy.as_deref().unwrap_or(check.key);
        text += &line(check.name, check.works, state, detail);
    }
    for check in &checkup.test_frameworks {
        let (is_there, detail) = (
            check.version.is_some(),
            check.version.as_ref().or(check.remedy.as_ref()),
        );
        text += &line(
            check.name,
            is_there,
            present(is_there),
            detail.map_or("", String::as_str),
        );
    }
    checkup
        .notes
        .iter()
        .fold(text, |text, note| format!("{text}\n{note}\n"))
}
