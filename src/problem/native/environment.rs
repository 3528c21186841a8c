//! What a submission is built and run with: its limits, libraries and working files.

use anyhow::Result;

use super::loader::Loader;
use crate::problem::{Limits, WorkingFiles};
use crate::run::MOST_TASKS;
use crate::settings;
use crate::submission::{BuildSettings, Library};
use crate::units::ByteSize;

impl Loader<'_> {
    pub fn working_files(&self) -> Result<WorkingFiles> {
        let input_name = self.manifest.input_file.as_ref();
        let shared = self.files(&self.manifest.work_files)?.into_iter();
        Ok(WorkingFiles {
            input_name: input_name.map(|name| self.plain_name(name)).transpose()?,
            shared: shared.map(|(name, bytes)| (name, bytes.into())).collect(),
        })
    }

    pub fn limits(&self) -> Result<Limits> {
        let (given, usual) = (&self.manifest.limits, Limits::default());
        let scratch = self.within(&given.scratch_mb, 0..=*Limits::MEGABYTES.end())?;
        Ok(Limits {
            time: self.seconds(&given.time_seconds, usual.time)?,
            memory: self.megabytes(&given.memory_mb, usual.memory)?,
            output: self.megabytes(&given.output_mb, usual.output)?,
            scratch: self.scratch_for_tests(scratch.map(ByteSize::mib))?,
            processes: (self.within(&given.processes, 1..=MOST_TASKS)?).unwrap_or(usual.processes),
            ..usual
        })
    }

    pub fn build_settings(&self) -> Result<BuildSettings> {
        let (manifest, mut build_settings) = (self.manifest, BuildSettings::default());
        for (language, library) in &manifest.library {
            self.check_language(language, language.get_ref())?;
            let library = Library {
                files: self.files(&library.files)?,
                link: self.files(&library.link)?,
            };
            build_settings
                .libraries
                .insert(language.get_ref().clone(), library);
        }
        if let Some(allowed) = &manifest.languages {
            allowed
                .get_ref()
                .iter()
                .filter(|key| *key != "executable")
                .try_for_each(|key| self.check_language(allowed, key))?;
            build_settings.languages = Some(allowed.get_ref().clone());
        }
        for (_, file) in self.source.files_under("kit")? {
            build_settings
                .handout
                .push(crate::submission::handout::digest(&file.bytes()?));
        }
        build_settings.flags = self.flags()?;
        build_settings.forbid = self.forbidden()?;
        build_settings.check_memory =
            (manifest.checks.memory.as_ref()).is_some_and(|it| *it.get_ref());
        build_settings.starts_processes = self.limits()?.processes > 1;
        let make = manifest.build.make.as_ref();
        build_settings.make = make.map(|name| self.plain_name(name)).transpose()?;
        let off = manifest.repairs.iter().filter(|(_, is_on)| !**is_on);
        build_settings.repairs_off = off.map(|(repair, _)| *repair).collect();
        if let Some(label) = &manifest.source_encoding {
            let encoding = settings::encoding(label.get_ref());
            build_settings.encoding = Some(encoding.map_err(|why| self.error(label, &why))?);
        }
        build_settings.compile_time = self.seconds(
            &manifest.limits.compile_seconds,
            build_settings.compile_time,
        )?;
        build_settings.compile_memory = self.megabytes(
            &manifest.limits.compile_memory_mb,
            build_settings.compile_memory,
        )?;
        Ok(build_settings)
    }
}
