//! A driver in a built program: how to start it, and what to tell it.

use std::path::PathBuf;
use std::sync::Arc;

use super::frameworks::search_path;
use super::model::{DriverPlan, Located};
use super::{java, python};
use crate::finding::Finding;
use crate::run::Job;
use crate::submission::files::stem;
use crate::submission::toolchain::Toolchain;
use crate::syntax::Grammar;

pub struct BuiltDriver {
    pub plan: Arc<DriverPlan>,
    /// The functions that have no caller.
    pub unfit: Vec<String>,
    pub toolchain: Arc<Toolchain>,
    /// Where the framework of the unit tests is installed.
    pub framework_paths: Vec<PathBuf>,
    /// The hand-in's main file.
    pub main: String,
    /// The words of the run command that stand for `{out}` and `{class}`.
    pub out: String,
    pub class: String,
}

/// A call's arguments, in the form that a driver reads.
pub trait Arguments {
    /// As they stand between a Python call's brackets, on one line.
    fn as_python(&self) -> String;

    fn count(&self) -> usize;

    /// Each as a tag and a word: `i 5 `, `f 0.5 `, `b 1 `, `s 2 ab `, and `l 2 ` before a list's items.
    fn as_tagged(&self) -> String;
}

impl BuiltDriver {
    pub fn function(&self, name: &str) -> Option<&Located> {
        self.plan.functions.iter().find(|it| it.wanted.name == name)
    }

    /// The start of the standard input for one call, or why the function cannot be called.
    pub fn call_request(
        &self,
        located: &Located,
        arguments: &dyn Arguments,
    ) -> Result<String, Box<Finding>> {
        let (name, grammar) = (&located.wanted.name, self.plan.grammar);
        if grammar == Grammar::Python {
            // A lambda or an import also defines a function.
            let file = located
                .definition
                .as_ref()
                .map_or(&self.main, |it| &it.file);
            return Ok(format!("{file}\t{name}\tcall({})\n", arguments.as_python()));
        }
        let definition = located
            .definition
            .as_ref()
            .ok_or_else(|| located.missing(grammar))?;
        if self.unfit.contains(name) {
            return Err(located.other_signature(grammar).into());
        }
        let function = match grammar {
            Grammar::Java => {
                let class = match &definition.function.scope[..] {
                    [] => stem(&definition.file).to_owned(),
                    classes => classes.join("$"),
                };
                let class = definition
                    .package
                    .iter()
                    .fold(class, |class, it| format!("{it}.{class}"));
                let method = &definition.function.name;
                format!(
                    "l 3 s {} {class} s {} {method} l {} ",
                    class.len(),
                    method.len(),
                    arguments.count()
                )
            }
            _ => {
                let earlier = self
                    .plan
                    .functions
                    .iter()
                    .take_while(|it| it.wanted.name != *name);
                format!("i {} ", earlier.count())
            }
        };
        Ok(format!("{function}{}\n", arguments.as_tagged()))
    }

    /// The standard input that runs the unit test `id`, or all for an empty one.
    pub fn unit_test_request(&self, token: &str, id: &str) -> String {
        let classes = self
            .plan
            .test_classes
            .iter()
            .map(|class| format!("{class}\n"));
        let package = self.plan.added_package.as_deref().unwrap_or_default();
        format!("{token}\n{id}\n{package}\n{}", String::from_iter(classes))
    }

    /// Makes the program's `job` start the driver of calls.
    pub fn start_call(&self, job: &mut Job) {
        job.environment.push("GRADER_CALL=1".to_owned());
        self.start(job, python::CALLS, java::CALLS, &[]);
    }

    pub fn start_unit_tests(&self, job: &mut Job) {
        let class = self.plan.framework.map_or("", |it| java::runner(it).0);
        self.start(job, python::UNIT_TESTS, class, &self.framework_paths);
    }

    fn start(&self, job: &mut Job, script: &str, class: &str, libraries: &[PathBuf]) {
        let (toolchain, out) = (&self.toolchain, &self.out);
        match self.plan.grammar {
            Grammar::Python => {
                let tool = toolchain.tool.display().to_string();
                let packages = search_path(&[&toolchain.packages, libraries].concat());
                job.argv = vec![
                    tool,
                    "-BS".to_owned(),
                    format!("{out}/{script}.pyc"),
                    packages,
                ];
            }
            Grammar::Java => {
                for word in &mut job.argv {
                    if *word == self.class {
                        *word = format!("{}.{class}", java::PACKAGE);
                    } else if !libraries.is_empty() {
                        // First, so that no class of the hand-in replaces one of the framework's.
                        *word = word.replace(out, &format!("{}:{out}", search_path(libraries)));
                    }
                }
            }
            _ => {}
        }
    }
}
