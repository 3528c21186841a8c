//! The programs and files that `problem.toml` names.

use std::sync::Arc;

use anyhow::Result;

use super::{Loader, manifest};
use crate::problem::external::{self, Tool};
use crate::problem::{Problem, Reference};
use crate::submission::{BuildSettings, Contents};

impl Loader<'_> {
    pub(super) fn add_programs(&mut self, problem: &mut Problem) -> Result<()> {
        let manifest = self.manifest;
        for (name, path) in &manifest.generators {
            let generator =
                external::Generator(self.tool("generator", path, BuildSettings::default())?);
            problem.generators.insert(name.clone(), Arc::new(generator));
        }
        if let Some(path) = &manifest.programs.validator {
            let tool = self.tool("validator", path, BuildSettings::default())?;
            problem.validators = vec![Arc::new(external::Validator {
                tool,
                name: String::new(),
                valid_statuses: &[0, 42],
            })];
            // The teacher's rules may now allow what the built-in reader would refuse.
            (problem.tidy, problem.shrinker) = (None, None);
        }
        if let Some(path) = &manifest.programs.reference {
            let build_settings = BuildSettings {
                libraries: problem.build_settings.libraries.clone(),
                ..BuildSettings::default()
            };
            let tool = self.tool("reference", path, build_settings)?;
            problem.solver = Some(Arc::new(external::Solver::new(tool.clone(), problem)));
            problem.reference = Some(Reference::Program(tool));
            problem.shrinker = None;
        }
        Ok(())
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
        self.digests.push(files.digest().to_string());
        let (given, mut limits) = (&self.manifest.limits, Tool::usual_limits());
        limits.time = self.seconds(&given.program_seconds, limits.time)?;
        limits.memory = self.megabytes(&given.program_memory_mb, limits.memory)?;
        Ok(Arc::new(Tool::new(
            self.host.clone(),
            format!("the {role} {}", path.get_ref()),
            files,
            build_settings,
            limits,
        )))
    }

    /// Such as `testlib.h`, which a problem's programs share.
    fn headers_beside(&self, program: &str) -> Result<Contents> {
        let folder = program.rsplit_once('/').map_or("", |(folder, _)| folder);
        let is_header =
            |name: &str| !name.contains('/') && (name.ends_with(".h") || name.ends_with(".hpp"));
        let headers = self
            .source
            .files_under(folder)?
            .into_iter()
            .filter(|(name, _)| is_header(name));
        headers
            .map(|(name, file)| Ok((name, file.bytes()?.into_owned())))
            .collect()
    }

    pub(super) fn files(&self, paths: &[manifest::Path]) -> Result<Contents> {
        let mut contents = Contents::new();
        for path in paths {
            contents.extend(
                self.source
                    .program(path.get_ref())
                    .map_err(|error| self.error(path, &format!("{error:#}")))?
                    .contents,
            );
        }
        Ok(contents)
    }
}
