//! Finding the student whom a teacher names, as a hand-in is found on a roster.

use std::collections::HashMap;

use anyhow::{Result, bail};

use super::index::Index;
use super::person::{Person, Roster};
use crate::class::student::{CourseSite, Student};
use crate::finding::ClassList;
use crate::text;

/// How many students an error names.
const MOST_NAMED: usize = 10;

pub struct StudentIndex<'a> {
    class: &'a [&'a Student],
    by_key: HashMap<&'a str, usize>,
    /// Holds a person for each way to name a student.
    index: Index,
    /// The place in `class` of each of those.
    places: Vec<usize>,
}

impl<'a> StudentIndex<'a> {
    pub fn of(class: &'a [&'a Student]) -> Self {
        let (mut people, mut places) = (Vec::new(), Vec::new());
        for (at, student) in class.iter().enumerate() {
            people.push(Person::new(
                &student.name,
                vec![student.id.clone()],
                Vec::new(),
            ));
            people.extend(student.aliases.iter().map(|alias| match alias {
                address if address.contains('@') => {
                    Person::new("", Vec::new(), vec![address.clone()])
                }
                name if name.contains(' ') => Person::new(name, Vec::new(), Vec::new()),
                id => Person::new("", vec![id.clone()], Vec::new()),
            }));
            places.resize(people.len(), at);
        }
        let roster = Roster {
            people,
            site: CourseSite::None,
            list: ClassList::Roster,
            identifier_word: String::new(),
        };
        let keys = class.iter().enumerate().map(|(at, it)| (&*it.key, at));
        Self {
            class,
            by_key: keys.collect(),
            index: Index::of(&roster),
            places,
        }
    }

    /// The places of those whom `named` fits best.
    fn candidates(&self, named: &str) -> Vec<usize> {
        let named = super::spelling::bare_id(named);
        if let Some(&at) = self.by_key.get(named) {
            return vec![at];
        }
        let people = self.index.by_name(named).unzip().1.unwrap_or_default();
        let mut places = Vec::from_iter(people.into_iter().map(|at| self.places[at]));
        places.dedup();
        places
    }

    /// The place of the only student whose key, id, login or whole name is `named`.
    pub fn find(&self, named: &str) -> Result<usize> {
        let shown = text::one_line(named, 80);
        match &self.candidates(named)[..] {
            [only] => Ok(*only),
            [] => bail!(
                "nobody in the class has the id, login or name \"{shown}\". Spell it as grades.csv \
                 does; somebody who handed in nothing is known only from --roster"
            ),
            several => {
                let keys = several.iter().take(MOST_NAMED);
                let keys = Vec::from_iter(keys.map(|&at| &*self.class[at].key)).join(", ");
                let count = several.len();
                bail!("\"{shown}\" fits {count} students; write one of: {keys}")
            }
        }
    }
}
