//! The test plan: the `[[group]]` tables.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;

use super::loader::Loader;
use super::manifest::GroupScoring;
use crate::problem::described::{FAMILY, args_in_turn};
use crate::problem::plan::SAMPLE;
use crate::problem::roles::Builtin;
use crate::problem::{PlannedCase, PlannedGroup};

const MOST_GENERATED_CASES: usize = 10_000;

impl Loader<'_> {
    pub(super) fn plan(&self, builtin: Option<&Builtin>) -> Result<Vec<PlannedGroup>> {
        let families: BTreeSet<_> = builtin
            .iter()
            .flat_map(|builtin| builtin.generators.keys())
            .chain(self.manifest.generators.keys())
            .cloned()
            .chain(self.manifest.input.as_ref().map(|_| FAMILY.to_owned()))
            .collect();
        let (mut groups, mut names) = (Vec::new(), BTreeSet::new());
        let mut group_names = BTreeSet::new();
        for group in &self.manifest.group {
            let name = self.plain_name(&group.name)?;
            if !group_names.insert(name.clone()) {
                return Err(self.error(&group.name, "an earlier group has this name; rename one"));
            }
            let mut cases = Vec::new();
            for entry in &group.cases {
                let generator = entry.generator.get_ref();
                if generator == FAMILY && !families.contains(generator) {
                    let remedy = "this generator needs a description. Put `input = \"input.ctd\"` above the first table";
                    return Err(self.error(&entry.generator, remedy));
                }
                if !families.contains(generator) {
                    let known = if families.is_empty() {
                        "none".to_owned()
                    } else {
                        Vec::from_iter(families).join(", ")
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
                let args: Arc<[String]> = entry.args.clone().into();
                let takes_shapes_in_turn = self.manifest.input.is_some()
                    && generator == FAMILY
                    && count > 1
                    && args.is_empty();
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
                        args: if takes_shapes_in_turn {
                            args_in_turn(number)
                        } else {
                            args.clone()
                        },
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
            let public = group.public.as_ref();
            if let Some(public) = public.filter(|public| name == SAMPLE && !public.get_ref()) {
                return Err(self.error(
                    public,
                    "the group `sample` is always handed out; give a secret group another name",
                ));
            }
            groups.push(PlannedGroup {
                public: group.is_public(),
                scores_each: group.scoring == GroupScoring::Each,
                name,
                weight,
                description: group.description.clone(),
                cases,
            });
        }
        Ok(groups)
    }
}
