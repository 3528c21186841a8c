//! Compiling a hand-in with its driver. That is one build, unless a part of the driver does not fit.

use std::sync::Arc;

use anyhow::Result;

use super::builder::Builder;
use super::compiler::{Compiled, Compiler, OUT};
use super::{class_file, messages};
use crate::finding::{BuildFinding, Kind};
use crate::run::Folder;
use crate::submission::build_settings::BuildError;
use crate::submission::driver::{self, BuiltDriver, DriverPlan, c, java, python, rust};
use crate::submission::files::Contents;
use crate::submission::prepare::Plan;
use crate::submission::toolchain::Toolchain;
use crate::syntax::{Grammar, Syntax};

impl Builder {
    pub(super) fn compile_with_driver(
        &self,
        plan: &Plan,
        driver: &DriverPlan,
        compiler: &Compiler,
    ) -> Result<Compiled, BuildError> {
        let bare = Plan {
            driver: None,
            ..plan.clone()
        };
        let compile = |plan: &Plan| match driver.grammar {
            Grammar::Python => self.compile_python(plan, driver, compiler),
            Grammar::Java => self.compile_java(plan, driver, compiler),
            _ => self.compile_callers(plan, driver, compiler),
        };
        compile(&bare).or_else(|error| {
            // A leftover main may call the function that is missing.
            let lacks_function = driver.functions.iter().any(|it| it.definition.is_none());
            let is_worth_trying =
                lacks_function && !driver.runs_program && is_in_source(&error, &bare);
            match is_worth_trying
                .then(|| with_empty_mains(&bare, driver.grammar))
                .flatten()
            {
                Some(emptied) => compile(&emptied).map_err(|_| error),
                None => Err(error),
            }
        })
    }

    fn compile_python(
        &self,
        plan: &Plan,
        driver: &DriverPlan,
        compiler: &Compiler,
    ) -> Result<Compiled, BuildError> {
        let mut compiled = self.compile(plan, compiler)?;
        let mut files = plan.files.contents.clone();
        let script = python::add(&mut files, driver);
        let tool = compiler.toolchain.tool.display().to_string();
        let options = [tool, "-ISWignore".to_owned(), script, OUT.to_owned()];
        let modules = plan.own_sources.iter().map(|name| format!("./{name}"));
        let argv = Vec::from_iter(options.into_iter().chain(modules));
        let key = ("statements", &compiler.toolchain.digest, &files, &argv);
        let made: Contents = self.cache.remember(&key, || {
            let build = compiler.folder_with(&files)?;
            build.run(argv.clone())?;
            build.collect(OUT)
        })?;
        compiled.files.extend(made);
        Ok(compiled)
    }

    fn compile_java(
        &self,
        plan: &Plan,
        driver: &DriverPlan,
        compiler: &Compiler,
    ) -> Result<Compiled, BuildError> {
        let mut plan = plan.clone();
        java::add(&mut plan.files.contents, &mut plan.sources, driver);
        let mut appended = compiler.appended.to_vec();
        if let Some(framework) = driver.framework {
            let jars = framework
                .locate(compiler.toolchain)
                .map_err(BuildError::NoToolchain)?;
            appended.extend(["-cp".to_owned(), driver::search_path(&jars)]);
        }
        let compiler = Compiler {
            appended: &appended,
            ..*compiler
        };
        loop {
            let compiled = self.compile(&plan, &compiler);
            let messages = compiled
                .as_ref()
                .err()
                .and_then(BuildError::compiler_output);
            if !messages.is_some_and(|it| java::stub_failed_methods(&mut plan.files.contents, it)) {
                return compiled;
            }
        }
    }

    /// A function of another signature costs only its own calls: its caller is left out.
    fn compile_callers(
        &self,
        plan: &Plan,
        driver: &DriverPlan,
        compiler: &Compiler,
    ) -> Result<Compiled, BuildError> {
        let compile = |called: &[usize]| {
            let mut plan = plan.clone();
            match driver.grammar {
                Grammar::Rust => rust::add(&mut plan.files.contents, &plan.main, driver, called),
                _ => c::add(&mut plan.files.contents, &mut plan.sources, driver, called),
            }
            self.compile(&plan, compiler)
        };
        let mut called = Vec::from_iter(0..driver.functions.len());
        called.retain(|&at| {
            let typed = driver.functions[at].typed();
            typed.is_some_and(|(it, signature)| {
                driver::may_fit(&it.function, signature, driver.grammar)
            })
        });
        let compiled = match compile(&called) {
            Err(error) if !called.is_empty() && is_in_source(&error, plan) => {
                let mut compiled = compile(&[])?;
                let candidates = std::mem::take(&mut called);
                for &at in candidates.iter().filter(|_| candidates.len() > 1) {
                    match compile(&[&called[..], &[at]].concat()) {
                        Ok(more) => {
                            compiled = more;
                            called.push(at);
                        }
                        Err(error) if is_in_source(&error, plan) => {}
                        Err(error) => return Err(error),
                    }
                }
                compiled
            }
            compiled => compiled?,
        };
        let functions = driver.functions.iter().enumerate();
        let unfit = functions.filter(|(at, _)| !called.contains(at));
        Ok(Compiled {
            unfit: unfit.map(|(_, it)| it.wanted.name.clone()).collect(),
            ..compiled
        })
    }

    /// Changes when the framework of `plan`'s unit tests does.
    pub fn framework_version(&self, plan: &Plan) -> Option<String> {
        let framework = plan.driver.as_ref()?.framework?;
        let toolchain = self.toolchain(plan.language.as_ref()?).ok()?;
        Some(framework.version(&toolchain).ok()?.join(" "))
    }
}

/// Whether the compiler found an error, rather than met a limit or a fault of the machine.
fn is_in_source(error: &BuildError, plan: &Plan) -> bool {
    let output = error.compiler_output();
    output.is_some_and(|output| !messages::blames_the_machine(output, plan))
}

fn with_empty_mains(plan: &Plan, grammar: Grammar) -> Option<Plan> {
    let mut emptied = None;
    for name in &plan.own_sources {
        let functions = Syntax::parse(grammar, &plan.files.contents[name])?.functions();
        for main in functions
            .iter()
            .filter(|it| it.name == "main" && !it.body.is_empty())
        {
            let files = &mut emptied.get_or_insert_with(|| plan.clone()).files.contents;
            let body = files.get_mut(name)?[main.body.clone()].iter_mut();
            body.filter(|byte| **byte != b'\n')
                .for_each(|byte| *byte = b' ');
        }
    }
    emptied
}

/// The class that runs the hand-in as a program. With a driver, it need have none of its own.
pub fn main_class(compiled: &Contents, plan: &Plan) -> Result<String, BuildError> {
    let Some(driver) = &plan.driver else {
        return class_file::main_class(compiled, &plan.main);
    };
    let mut own = compiled.clone();
    own.retain(|path, _| driver.runs_program && !path.starts_with(&format!("{}/", java::PACKAGE)));
    class_file::main_class(&own, &plan.main).or_else(|error| match error.findings()[0].kind {
        Kind::Build(BuildFinding::NoMainClass) => Ok(format!("{}.{}", java::PACKAGE, java::CALLS)),
        _ => Err(error),
    })
}

pub fn built_driver(
    plan: &Plan,
    toolchain: &Arc<Toolchain>,
    compiled: &Compiled,
    folder: &Folder,
) -> Result<Option<BuiltDriver>, BuildError> {
    let Some(driver) = &plan.driver else {
        return Ok(None);
    };
    let paths = driver.framework.map(|it| it.locate(toolchain)).transpose();
    let class = (driver.grammar == Grammar::Java).then(|| main_class(&compiled.files, plan));
    Ok(Some(BuiltDriver {
        plan: driver.clone(),
        unfit: compiled.unfit.clone(),
        toolchain: toolchain.clone(),
        framework_paths: paths.map_err(BuildError::NoToolchain)?.unwrap_or_default(),
        main: plan.main.clone(),
        out: folder.argument(OUT),
        class: class.transpose()?.unwrap_or_default(),
    }))
}
