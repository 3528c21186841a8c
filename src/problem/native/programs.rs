//! The programs and files that `problem.toml` names.

use std::sync::Arc;

use anyhow::Result;

use super::loader::Loader;
use super::manifest;
use crate::description::Description;
use crate::problem::described::{Described, FAMILY};
use crate::problem::external::{self, Tool};
use crate::problem::programs::{Programs, Reference};
use crate::problem::roles::{Builtin, BuiltinRules};
use crate::settings;
use crate::submission::{self, BuildSettings, Contents, is_makefile};

/// The built-in problems' code, by name.
pub type Builtins<'a> = &'a [(&'a str, fn() -> Builtin)];

impl Loader<'_> {
    pub fn builtin(&self, builtins: Builtins) -> Result<Option<Builtin>> {
        let Some(name) = &self.manifest.builtin else {
            return Ok(None);
        };
        if let Some((_, builtin)) = builtins.iter().find(|(known, _)| known == name.get_ref()) {
            return Ok(Some(builtin()));
        }
        let known: Vec<_> = builtins.iter().map(|(known, _)| *known).collect();
        Err(self.error(
            name,
            &format!("the built-in problems are: {}", known.join(", ")),
        ))
    }

    /// The teacher's programs take the place of the built-in ones.
    pub fn programs(
        &mut self,
        builtin: Option<Builtin>,
        for_students: &BuildSettings,
        is_interactive: bool,
    ) -> Result<Programs> {
        let manifest = self.manifest;
        let builtin = builtin.zip(manifest.builtin.as_ref());
        let mut programs = builtin.map_or_else(Programs::default, |(builtin, name)| {
            builtin_programs(builtin, name.get_ref())
        });
        for (name, path) in &manifest.generators {
            let generator =
                external::Generator(self.tool("generator", path, BuildSettings::default())?);
            programs
                .generators
                .insert(name.clone(), Arc::new(generator));
        }
        if let Some(path) = &manifest.programs.validator {
            let tool = self.tool("validator", path, BuildSettings::default())?;
            programs.validators = vec![Arc::new(external::Validator {
                tool,
                name: String::new(),
                valid_statuses: &[0, 42],
            })];
            // The teacher's rules may now allow what the built-in reader would refuse.
            (programs.tidy, programs.shrinker) = (None, None);
        }
        if let Some(path) = &manifest.programs.reference {
            let build_settings = BuildSettings {
                driver: for_students.driver.clone(),
                libraries: for_students.libraries.clone(),
                flags: for_students.flags.clone(),
                make: for_students
                    .make
                    .clone()
                    .filter(|_| self.has_makefile(path)),
                check_memory: for_students.check_memory,
                starts_processes: for_students.starts_processes,
                ..BuildSettings::default()
            };
            programs.reference = Some(Reference::Program(self.tool(
                "reference",
                path,
                build_settings,
            )?));
            programs.shrinker = None;
        }
        if let Some(path) = &manifest.input {
            programs.add_description(
                Described::new(self.description(path)?, true),
                is_interactive,
            );
        }
        Ok(programs)
    }

    fn description(&mut self, path: &manifest::Path) -> Result<Description> {
        if let Some(own) = self.manifest.generators.get(FAMILY) {
            let message = format!(
                "the description's generator is called `{FAMILY}`; give this one another name"
            );
            return Err(self.error(own, &message));
        }
        let shown = self.source.shown(path.get_ref());
        let file = self.source.file(path.get_ref()).ok_or_else(|| {
            self.error(
                path,
                &format!("there is no {shown}. This must name a file that describes the input"),
            )
        })?;
        let description = Description::parse(&shown, &settings::read(&shown, file.open()?)?)?;
        self.digests.push(submission::digest(&description.text()));
        Ok(description)
    }

    pub(super) fn tool(
        &mut self,
        role: &str,
        path: &manifest::Path,
        build_settings: BuildSettings,
    ) -> Result<Arc<Tool>> {
        let mut files = self
            .source
            .program(path.get_ref())
            .map_err(|error| self.error(path, &format!("{error:#}")))?;
        if self.source.file(path.get_ref()).is_some() && role != "reference" {
            files.contents.extend(self.headers_beside(path.get_ref())?);
        }

        let (given, mut limits) = (&self.manifest.limits, Tool::usual_limits());
        limits.time = self.seconds(&given.program_seconds, limits.time)?;
        limits.memory = self.megabytes(&given.program_memory_mb, limits.memory)?;
        if role == "reference" {
            // To make an answer, it may have to signal its children as a submission does.
            limits.processes = self.limits()?.processes;
        }
        let label = format!("the {role} {}", path.get_ref());
        let tool = Tool::new(label, files, build_settings, limits);
        self.digests.push(tool.digest.clone());
        Ok(Arc::new(tool))
    }

    /// A reference without one is built as any source is.
    fn has_makefile(&self, program: &manifest::Path) -> bool {
        let files = self.source.program(program.get_ref()).unwrap_or_default();
        files.contents.keys().any(|name| is_makefile(name))
    }

    /// Such as `testlib.h`, which a problem's programs share.
    fn headers_beside(&self, program: &str) -> Result<Contents> {
        let folder = program.rsplit_once('/').map_or("", |(folder, _)| folder);
        let is_header = |name: &str| name.ends_with(".h") || name.ends_with(".hpp");
        let headers = self
            .source
            .files_in(folder)?
            .into_iter()
            .filter(|(name, _)| is_header(name));
        headers
            .map(|(name, file)| Ok((name, file.bytes()?.into_owned())))
            .collect()
    }
}

fn builtin_programs(builtin: Builtin, name: &str) -> Programs {
    let solver = match builtin.rules {
        BuiltinRules::Batch(solver) => Some(solver),
        BuiltinRules::Interactive(_) => None,
    };
    Programs {
        generators: builtin.generators,
        validators: vec![builtin.validator],
        shrinker: Some(builtin.shrinker),
        is_described: false,
        tidy: Some(builtin.tidy),
        reference: Some(Reference::Builtin {
            name: name.to_owned(),
            solver,
        }),
        solutions: Vec::new(),
    }
}
