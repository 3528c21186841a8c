//! Looking people up by an id, a login or any spelling of their name.

use std::collections::{BTreeSet, HashMap};

use super::person::Roster;
use super::spelling::{folded, id_key, in_any_order, run_together};
use crate::class::student::CourseSite;

/// The evidence for a match, strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Clue {
    Id,
    Login,
    /// An id among other words, as in `hw1_20250042.c`.
    IdInName,
    Name,
    NameRunTogether,
    NameWithoutAccents,
    /// As some schools have Brightspace write it: `alpha Student Alpha`.
    LoginAndName,
}

pub struct Index {
    people: HashMap<(Clue, String), BTreeSet<usize>>,
    /// By Moodle's participant number. No student knows it, so it is no clue in a file's name.
    participants: HashMap<String, usize>,
}

impl Index {
    pub fn of(roster: &Roster) -> Self {
        let mut people: HashMap<_, BTreeSet<usize>> = HashMap::new();
        let mut participants = HashMap::new();
        for (at, person) in roster.people.iter().enumerate() {
            let mut add = |clue, key: String| {
                if !key.is_empty() {
                    people.entry((clue, key)).or_default().insert(at);
                }
            };
            let mut ids = person.ids.iter();
            if roster.site == CourseSite::Moodle {
                participants.extend(ids.next().map(|number| (id_key(number), at)));
            }
            for id in ids {
                add(Clue::Id, id_key(id));
            }
            for login in &person.logins {
                add(Clue::Login, id_key(login));
                add(
                    Clue::Login,
                    id_key(login.split('@').next().unwrap_or(login)),
                );
            }
            let bare = folded(&person.name);
            for login in person.logins.iter().filter(|_| person.has_name()) {
                let login = login.split('@').next().unwrap_or(login);
                add(
                    Clue::LoginAndName,
                    in_any_order(&folded(&format!("{login} {bare}"))),
                );
            }
            add(Clue::Name, in_any_order(&person.name));
            add(Clue::NameWithoutAccents, in_any_order(&bare));
            for name in run_together(&person.name) {
                add(Clue::NameWithoutAccents, folded(&name));
                add(Clue::NameRunTogether, name);
            }
        }
        Self {
            people,
            participants,
        }
    }

    /// The people who have this id, of whatever kind.
    pub fn by_id(&self, id: &str) -> impl Iterator<Item = usize> + use<'_> {
        let participant = self.participants.get(&id_key(id)).copied();
        participant
            .into_iter()
            .chain(self.find(Clue::Id, id_key(id)))
    }

    /// The people who have this login, or an address that starts with it.
    pub fn by_login(&self, login: &str) -> impl Iterator<Item = usize> + use<'_> {
        self.find(Clue::Login, id_key(login))
    }

    fn find(&self, clue: Clue, key: String) -> impl Iterator<Item = usize> {
        self.people.get(&(clue, key)).into_iter().flatten().copied()
    }

    /// The people whom the strongest clue in a hand-in's name points to.
    pub fn by_name(&self, name: &str) -> Option<(Clue, Vec<usize>)> {
        let is_long_id = |word: &&str| word.len() >= 5 && word.contains(|c: char| c.is_numeric());
        let long_ids = name
            .split(['_', '-', ' ', '.', '(', ')'])
            .filter(is_long_id);
        let joined = |name: &str| run_together(name).into_iter().take(1);
        let bare = folded(name);
        let clues = [
            (Clue::Id, vec![id_key(name)]),
            (Clue::Login, vec![id_key(name)]),
            (Clue::IdInName, long_ids.map(id_key).collect()),
            (Clue::Name, vec![in_any_order(name)]),
            (Clue::NameRunTogether, joined(name).collect()),
            (
                Clue::NameWithoutAccents,
                joined(&bare).chain([in_any_order(&bare)]).collect(),
            ),
            (Clue::LoginAndName, vec![in_any_order(&bare)]),
        ];
        clues.into_iter().find_map(|(clue, keys)| {
            let column = if clue == Clue::IdInName {
                Clue::Id
            } else {
                clue
            };
            let people = keys.into_iter().flat_map(|key| self.find(column, key));
            let people: BTreeSet<usize> = people.collect();
            (!people.is_empty()).then(|| (clue, people.into_iter().collect()))
        })
    }
}
