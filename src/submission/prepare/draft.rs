//! A hand-in while it is being prepared: its files with their roles, and what has been found.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::finding::{BuildFinding, Finding, RenameReason, SetAsideReason};
use crate::submission::build_settings::{BuildSettings, Repair};
use crate::submission::files::{Files, file_name, stem};
use crate::submission::languages::{Language, Languages};
use crate::syntax::Syntax;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// The student's work.
    Own,
    /// Handed back as it was handed out.
    Kit,
    /// Added by the problem or by a repair.
    Library,
    Ignored,
}

pub struct File {
    pub role: Role,
    bytes: Vec<u8>,
    /// The text from before the first repair that changed it.
    unrepaired: Option<Vec<u8>>,
    syntax: OnceCell<Option<Syntax>>,
}

impl File {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn as_written(&self) -> &[u8] {
        self.unrepaired.as_ref().unwrap_or(&self.bytes)
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

pub struct Draft<'a> {
    pub settings: &'a BuildSettings,
    pub languages: &'a Languages,
    pub files: BTreeMap<String, File>,
    pub findings: Vec<Finding>,
    /// A kit file that is the main program around the student's functions.
    pub kit_driver: Option<String>,
}

impl<'a> Draft<'a> {
    pub fn new(files: &Files, settings: &'a BuildSettings, languages: &'a Languages) -> Self {
        let mut draft = Self {
            settings,
            languages,
            files: BTreeMap::new(),
            findings: Vec::new(),
            kit_driver: None,
        };
        for (name, bytes) in &files.contents {
            let is_kit = settings.allows(Repair::KitFiles) && settings.is_handed_out(bytes);
            draft.put(
                name,
                if is_kit { Role::Kit } else { Role::Own },
                bytes.clone(),
            );
        }
        draft
    }

    /// Whether the teacher chose this file among several programs.
    pub fn is_entry(&self, path: &str) -> bool {
        (self.settings.entry.as_deref()).is_some_and(|entry| is_called(path, entry))
    }

    pub fn put(&mut self, name: &str, role: Role, bytes: Vec<u8>) {
        let syntax = OnceCell::new();
        self.files.insert(
            name.to_owned(),
            File {
                role,
                bytes,
                unrepaired: None,
                syntax,
            },
        );
    }

    pub fn rewrite(&mut self, name: &str, bytes: Vec<u8>) {
        if let Some(file) = self.files.get_mut(name) {
            let before = std::mem::replace(&mut file.bytes, bytes);
            file.unrepaired.get_or_insert(before);
            file.syntax.take();
        }
    }

    pub fn bytes(&self, name: &str) -> &[u8] {
        self.files[name].bytes()
    }

    pub fn language_of(&self, name: &str) -> Option<&'a Arc<Language>> {
        self.languages.of(name, self.bytes(name))
    }

    pub fn syntax(&self, name: &str) -> Option<&Syntax> {
        let file = &self.files[name];
        let parse = || Syntax::parse(self.language_of(name)?.grammar?, &file.bytes);
        file.syntax.get_or_init(parse).as_ref()
    }

    pub fn names(&self, roles: &[Role]) -> Vec<String> {
        let files = self
            .files
            .iter()
            .filter(|(_, file)| roles.contains(&file.role));
        files.map(|(name, _)| name.clone()).collect()
    }

    /// The files with one of `roles` that `language` compiles.
    pub fn sources(&self, language: &Language, roles: &[Role]) -> Vec<String> {
        let mut names = self.names(roles);
        names.retain(|name| {
            self.language_of(name)
                .is_some_and(|its| language.covers(its))
        });
        names
    }

    pub fn set_role(&mut self, name: &str, role: Role) {
        if let Some(file) = self.files.get_mut(name) {
            file.role = role;
        }
    }

    pub fn set_aside(&mut self, names: Vec<String>, reason: SetAsideReason) {
        names
            .iter()
            .for_each(|name| self.set_role(name, Role::Ignored));
        if !names.is_empty() {
            self.findings
                .push(BuildFinding::SetAside { names, reason }.into());
        }
    }

    /// Does nothing if another of the student's files has the new name.
    pub fn rename(&mut self, name: &str, to: String, reason: RenameReason) {
        if self
            .files
            .get(&to)
            .is_none_or(|file| file.role != Role::Own)
            && name != to
            && let Some(file) = self.files.remove(name)
        {
            let syntax = OnceCell::new();
            self.files.insert(to.clone(), File { syntax, ..file });
            self.findings
                .push(Finding::in_file(BuildFinding::Renamed { to, reason }, name));
        }
    }
}

/// Whether `entry` is the file's path, its name, or its name as a class or module.
pub fn is_called(path: &str, entry: &str) -> bool {
    [path, file_name(path), stem(path)].contains(&entry)
}
