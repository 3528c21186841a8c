//! Loading a problem in the grader's own format: a folder with `problem.toml`.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use toml::Spanned;

use super::compare::Comparison;
use super::data::SAMPLE;
use super::external::{self, Interactor, OutputValidator, ScoreUnit, Tool};
use super::manifest::{self, Kind, Manifest, Mode};
use super::roles::{Builtin, BuiltinRules, Credit};
use super::{Data, Limits, PlannedCase, PlannedGroup, Problem, Reference, Rules, Source};
use crate::submission::{self, Contents, Library, Recipe, Site};
use crate::units::ByteSize;
use crate::{settings, text};

const MOST_GENERATED_CASES: usize = 10_000;

/// The built-in problems' code, by name.
pub type Builtins<'a> = &'a [(&'a str, fn() -> Builtin)];

pub fn load(source: Source, bytes: &[u8], site: Arc<Site>, builtins: Builtins) -> Result<Problem> {
    let (shown, text) = (source.shown(manifest::FILE), text::decode(bytes));
    let manifest = settings::parse(&shown, &text, manifest::FORMAT)?;
    let mut loader = Loader {
        source,
        site,
        shown,
        text: &text,
        manifest: &manifest,
        digests: Vec::new(),
    };
    loader.problem(builtins)
}

struct Loader<'a> {
    source: Source,
    site: Arc<Site>,
    shown: String,
    text: &'a str,
    manifest: &'a Manifest,
    /// Of each program that was read.
    digests: Vec<String>,
}

impl Loader<'_> {
    fn problem(&mut self, builtins: Builtins) -> Result<Problem> {
        let manifest = self.manifest;
        let builtin = manifest
            .builtin
            .as_ref()
            .map(|name| self.builtin(name, builtins))
            .transpose()?;
        let rules = self.rules(builtin.as_ref())?;
        let data = Data::Planned {
            folder: "data",
            groups: self.plan(builtin.as_ref())?,
        };
        let mut problem = Problem::new(self.source.clone(), self.site.clone(), rules, data);
        if let Some(kind) = manifest
            .kind
            .as_ref()
            .filter(|kind| (*kind.get_ref() == Kind::Interactive) != problem.is_interactive())
        {
            return Err(self.error(
                kind,
                "a problem is interactive exactly when it has an `interactor` under [programs]",
            ));
        }
        problem.title = manifest.title.clone().unwrap_or(problem.title);
        problem.limits = self.limits()?;
        problem.recipe = self.recipe()?;
        problem.input_file = manifest
            .input_file
            .as_ref()
            .map(|name| self.plain_name(name))
            .transpose()?;
        problem.work_files = self
            .files(&manifest.work_files)?
            .into_iter()
            .map(|(name, bytes)| (name, bytes.into()))
            .collect();

        if let Some((builtin, name)) = builtin.zip(manifest.builtin.as_ref()) {
            problem.reference = Some(Reference::Builtin(name.get_ref().clone()));
            problem.generators = builtin.generators;
            problem.validators = vec![builtin.validator];
            problem.tidy = Some(builtin.tidy);
            problem.shrinker = Some(builtin.shrinker);
            if let BuiltinRules::Batch(solver) = builtin.rules {
                problem.solver = Some(solver);
            }
        }
        self.add_programs(&mut problem)?;
        problem.rules_digest = submission::digest(&(self.text.replace('\r', ""), &self.digests));
        Ok(problem)
    }

    fn builtin(&self, name: &Spanned<String>, builtins: Builtins) -> Result<Builtin> {
        let found = builtins
            .iter()
            .find(|(known, _)| known == name.get_ref())
            .map(|(_, builtin)| builtin());
        let known: Vec<_> = builtins.iter().map(|(known, _)| *known).collect();
        found.ok_or_else(|| {
            self.error(
                name,
                &format!("the built-in problems are: {}", known.join(", ")),
            )
        })
    }

    fn rules(&mut self, builtin: Option<&Builtin>) -> Result<Rules> {
        let (manifest, programs) = (self.manifest, &self.manifest.programs);
        let referee = builtin.and_then(|builtin| match builtin.rules {
            BuiltinRules::Interactive(referee) if programs.interactor.is_none() => Some(referee),
            _ => None,
        });
        let compares =
            referee.is_none() && programs.interactor.is_none() && programs.checker.is_none();
        if let Some(table) = manifest.compare.as_ref().filter(|_| !compares) {
            return Err(self.error(
                table,
                "[compare] has no effect beside a checker or an interactor; remove it",
            ));
        }
        if let Some(table) = manifest.scoring.as_ref().filter(|_| referee.is_none()) {
            return Err(self.error(
                table,
                "[scoring] is only for a built-in interactive problem; remove it",
            ));
        }
        let mut judging = |role, path: &Option<manifest::Path>| -> Result<_> {
            let tool = path
                .as_ref()
                .map(|path| self.tool(role, path, Recipe::default()))
                .transpose()?;
            Ok(tool.map(|tool| OutputValidator {
                tool,
                convention: programs.convention,
                unit: ScoreUnit::Fraction,
            }))
        };
        let (checker, interactor) = (
            judging("checker", &programs.checker)?,
            judging("interactor", &programs.interactor)?,
        );
        let checks_a_log =
            interactor.is_some() && programs.convention == external::Convention::Testlib;
        if let Some(path) = programs
            .checker
            .as_ref()
            .filter(|_| (referee.is_some() || interactor.is_some()) && !checks_a_log)
        {
            return Err(self.error(
                path,
                "only a testlib interactor can be followed by a checker; remove one",
            ));
        }
        Ok(match (interactor, referee, checker) {
            (Some(program), _, checker) => Rules::Interactor(Interactor { program, checker }),
            (None, Some(referee), _) => Rules::Referee(referee(self.credit()?)),
            (None, None, Some(checker)) => Rules::Batch(Arc::new(checker)),
            (None, None, None) => Rules::Batch(Arc::new(self.comparison()?)),
        })
    }

    fn credit(&self) -> Result<Credit> {
        let scoring = self.manifest.scoring.as_ref().map(Spanned::get_ref);
        let allowance = scoring.map_or(Ok(None), |scoring| {
            self.within(&scoring.allowance_percent, 0.0..=1000.0)
        })?;
        Ok(Credit {
            allowance_percent: allowance.unwrap_or(0.0),
            partial: scoring
                .and_then(|scoring| scoring.partial_credit)
                .unwrap_or(true),
        })
    }

    fn comparison(&self) -> Result<Comparison> {
        let Some(compare) = self.manifest.compare.as_ref().map(Spanned::get_ref) else {
            return Ok(Comparison::default());
        };
        let exact = compare.mode == Mode::Exact;
        Ok(Comparison {
            case_sensitive: compare.case_sensitive.unwrap_or(exact),
            space_sensitive: exact,
            absolute_tolerance: self.within(&compare.absolute_tolerance, 0.0..=1e18)?,
            relative_tolerance: self.within(&compare.relative_tolerance, 0.0..=1e18)?,
        })
    }

    fn limits(&self) -> Result<Limits> {
        let (given, usual) = (&self.manifest.limits, Limits::default());
        let scratch = self.within(&given.scratch_mb, 0..=*Limits::MEGABYTES.end())?;
        Ok(Limits {
            time: self.seconds(&given.time_seconds, usual.time)?,
            memory: self.megabytes(&given.memory_mb, usual.memory)?,
            output: self.megabytes(&given.output_mb, usual.output)?,
            scratch: scratch.map_or(usual.scratch, ByteSize::mib),
            ..usual
        })
    }

    fn recipe(&self) -> Result<Recipe> {
        let (manifest, mut recipe) = (self.manifest, Recipe::default());
        for (language, library) in &manifest.library {
            self.check_language(language, language.get_ref())?;
            let library = Library {
                files: self.files(&library.files)?,
                link: self.files(&library.link)?,
            };
            recipe.libraries.insert(language.get_ref().clone(), library);
        }
        if let Some(allowed) = &manifest.languages {
            allowed
                .get_ref()
                .iter()
                .filter(|key| *key != "executable")
                .try_for_each(|key| self.check_language(allowed, key))?;
            recipe.languages = Some(allowed.get_ref().clone());
        }
        for (_, file) in self.source.files_under("kit")? {
            recipe.handout.push(blake3::hash(&file.bytes()?));
        }
        recipe.compile_time =
            self.seconds(&manifest.limits.compile_seconds, recipe.compile_time)?;
        recipe.compile_memory =
            self.megabytes(&manifest.limits.compile_memory_mb, recipe.compile_memory)?;
        Ok(recipe)
    }

    fn check_language<T>(&self, at: &Spanned<T>, key: &str) -> Result<()> {
        let known: Vec<_> = self
            .site
            .languages
            .all()
            .iter()
            .map(|language| language.key.as_str())
            .collect();
        if key == "default" || known.contains(&key) {
            return Ok(());
        }
        Err(self.error(
            at,
            &format!("`{key}` is not a language. They are: {}", known.join(", ")),
        ))
    }

    fn add_programs(&mut self, problem: &mut Problem) -> Result<()> {
        let manifest = self.manifest;
        for (name, path) in &manifest.generators {
            let generator = external::Generator(self.tool("generator", path, Recipe::default())?);
            problem.generators.insert(name.clone(), Arc::new(generator));
        }
        if let Some(path) = &manifest.programs.validator {
            let tool = self.tool("validator", path, Recipe::default())?;
            problem.validators = vec![Arc::new(external::Validator {
                tool,
                name: String::new(),
                valid_statuses: &[0, 42],
            })];
            // The teacher's rules may now allow what the built-in reader would refuse.
            (problem.tidy, problem.shrinker) = (None, None);
        }
        if let Some(path) = &manifest.programs.reference {
            let recipe = Recipe {
                libraries: problem.recipe.libraries.clone(),
                ..Recipe::default()
            };
            let tool = self.tool("reference", path, recipe)?;
            problem.solver = Some(Arc::new(external::Solver::new(tool.clone(), problem)));
            problem.reference = Some(Reference::Program(tool));
            problem.shrinker = None;
        }
        Ok(())
    }

    fn tool(&mut self, role: &str, path: &manifest::Path, recipe: Recipe) -> Result<Arc<Tool>> {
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
            self.site.clone(),
            format!("the {role} {}", path.get_ref()),
            files,
            recipe,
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

    fn files(&self, paths: &[manifest::Path]) -> Result<Contents> {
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

    fn plan(&self, builtin: Option<&Builtin>) -> Result<Vec<PlannedGroup>> {
        let families: Vec<_> = builtin
            .iter()
            .flat_map(|builtin| builtin.generators.keys())
            .chain(self.manifest.generators.keys())
            .cloned()
            .collect();
        let (mut groups, mut names) = (Vec::<PlannedGroup>::new(), BTreeSet::new());
        for group in &self.manifest.group {
            let name = self.plain_name(&group.name)?;
            if groups.iter().any(|earlier| earlier.name == name) {
                return Err(self.error(&group.name, "an earlier group has this name; rename one"));
            }
            let mut cases = Vec::new();
            for entry in &group.cases {
                let generator = entry.generator.get_ref();
                if !families.contains(generator) {
                    let known = if families.is_empty() {
                        "none".to_owned()
                    } else {
                        families.join(", ")
                    };
                    return Err(self.error(
                        &entry.generator,
                        &format!(
                            "no generator has this name; add it under [generators]. Known: {known}"
                        ),
                    ));
                }
                let label = entry.name.as_ref().unwrap_or(&entry.generator);
                let stem = format!("{name}/{}", self.plain_name(label)?);
                let count = self
                    .within(&entry.count, 1..=MOST_GENERATED_CASES)?
                    .unwrap_or(1);
                for number in 1..=count {
                    let name = if count == 1 {
                        stem.clone()
                    } else {
                        format!("{stem}-{number}")
                    };
                    if !names.insert(name.clone()) {
                        return Err(self.error(label, &format!("an earlier case is also called {name}; give this one its own `name`")));
                    }
                    cases.push(PlannedCase {
                        name,
                        generator: generator.clone(),
                        size: entry.size,
                        args: entry.args.clone(),
                    });
                }
                if names.len() > MOST_GENERATED_CASES {
                    return Err(self.error(
                        label,
                        &format!("the plan passes the limit of {MOST_GENERATED_CASES} cases"),
                    ));
                }
            }
            let weight = self
                .within(&group.weight, 0.0..=1e6)?
                .unwrap_or(if name == SAMPLE { 0.0 } else { 1.0 });
            groups.push(PlannedGroup {
                name,
                weight,
                description: group.description.clone(),
                cases,
            });
        }
        Ok(groups)
    }

    /// A name that becomes a file's.
    fn plain_name(&self, name: &Spanned<String>) -> Result<String> {
        let value = name.get_ref();
        if value.is_empty()
            || value.starts_with('.')
            || value.contains(|character: char| character == '/' || character.is_control())
        {
            return Err(self.error(
                name,
                "this must be a plain file name: no slash, and no dot at its start",
            ));
        }
        Ok(value.clone())
    }

    fn seconds(&self, given: &Option<Spanned<f64>>, usual: Duration) -> Result<Duration> {
        Ok(self
            .within(given, Limits::SECONDS)?
            .map_or(usual, Duration::from_secs_f64))
    }

    fn megabytes(&self, given: &Option<Spanned<u64>>, usual: ByteSize) -> Result<ByteSize> {
        Ok(self
            .within(given, Limits::MEGABYTES)?
            .map_or(usual, ByteSize::mib))
    }

    fn within<T: Copy + PartialOrd + Display>(
        &self,
        given: &Option<Spanned<T>>,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>> {
        match given {
            Some(value) if !range.contains(value.get_ref()) => Err(self.error(
                value,
                &format!("this must be from {} to {}", range.start(), range.end()),
            )),
            _ => Ok(given.as_ref().map(|value| *value.get_ref())),
        }
    }

    fn error<T>(&self, at: &Spanned<T>, message: &str) -> anyhow::Error {
        settings::located(&self.shown, self.text, at.span().start, message)
    }
}
