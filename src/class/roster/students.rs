//! Finding the student whom a teacher names, as a hand-in is found on a roster.

use std::collections::HashMap;

use anyhow::{Result, bail};

use super::index::{Clue, Index};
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
    /// The roster and the worksheet, which also have absent namesakes and the members of groups.
    lists: Vec<(&'a Roster, Index)>,
}

impl<'a> StudentIndex<'a> {
    pub fn of(class: &'a [&'a Student], lists: impl IntoIterator<Item = &'a Roster>) -> Self {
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
            lists: lists.into_iter().map(|it| (it, Index::of(it))).collect(),
        }
    }

    /// The only student whose key, id, login or whole name is `named`.
    pub fn find(&self, named: &str) -> Result<&'a Student> {
        let (named, shown) = (super::spelling::bare_id(named), text::one_line(named, 80));
        if let Some(&at) = self.by_key.get(named) {
            return Ok(self.class[at]);
        }
        // An id among other words could contradict them.
        let found = self
            .index
            .by_name(named)
            .filter(|(clue, _)| *clue != Clue::IdInName);
        let (clue, people) = found.unwrap_or((Clue::Name, Vec::new()));
        let mut places = Vec::from_iter(people.into_iter().map(|at| self.places[at]));
        places.dedup();
        let listed = self.lists.iter().filter_map(|(list, index)| {
            let (_, people) = index
                .by_name(named)
                .filter(|(clue, _)| *clue != Clue::IdInName)?;
            Some(Vec::from_iter(
                people.into_iter().map(|at| &list.people[at]),
            ))
        });
        match (
            &places[..],
            &listed.max_by_key(Vec::len).unwrap_or_default()[..],
        ) {
            ([_], several @ [_, _, ..]) if clue >= Clue::Name => bail!(
                "\"{shown}\" fits {} people on the class's list; write the student's id",
                several.len()
            ),
            ([only], _) => Ok(self.class[*only]),
            ([], [member]) if !member.group.is_empty() => bail!(
                "\"{shown}\" is in the group \"{}\", which gets one mark; name the group",
                text::one_line(&member.group, 80)
            ),
            ([], _) => bail!(
                "nobody in the class has the id, login or name \"{shown}\". Spell it as grades.csv \
                 does; somebody who handed in nothing is known only from --roster"
            ),
            (several, _) => {
                let keys = several.iter().take(MOST_NAMED);
                let keys = Vec::from_iter(keys.map(|&at| &*self.class[at].key)).join(", ");
                let count = several.len();
                bail!("\"{shown}\" fits {count} students; write one of: {keys}")
            }
        }
    }
}
