//! Which hand-in is whose. Where two could be one person's, or one could be two people's, nobody
//! is matched: a mark given to the wrong student is worse than a mark entered by hand.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::spelling::{are_related, folded, id_key, in_any_order, run_together};
use super::{Person, Roster};
use crate::class::download::{CourseSite, HandIn};

/// The evidence for a match, strongest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Clue {
    Id,
    Login,
    /// An id among other words, as in `hw1_20250042.c`.
    IdInName,
    Name,
    NameRunTogether,
    NameWithoutAccents,
}

pub struct Matches {
    /// For each hand-in, its person's place on the roster.
    pub person: Vec<Option<usize>>,
    /// For each hand-in, what a person should check.
    pub doubts: Vec<Vec<String>>,
    /// For people who may have handed in after all: the hand-in that could be theirs.
    pub maybe: HashMap<usize, usize>,
}

/// What the roster says of one hand-in, before the others are considered.
enum Finding {
    Claim(Clue, usize),
    Doubt(String, Vec<usize>),
    Nobody,
}

struct Index<'a> {
    roster: &'a Roster,
    people: HashMap<(Clue, String), BTreeSet<usize>>,
}

impl Roster {
    pub fn matches(&self, hand_ins: &[HandIn]) -> Matches {
        let index = Index::of(self);
        let anonymous = anonymous_name(hand_ins);
        let by_id: Vec<Option<usize>> = (hand_ins.iter())
            .map(|hand_in| index.by_site_id(hand_in, anonymous == Some(&hand_in.name)))
            .collect();
        let with_id = hand_ins.iter().filter(|hand_in| !hand_in.id.is_empty());
        let shares_ids = by_id.iter().flatten().count() * 2 >= with_id.count();
        let mut matches = Matches {
            person: vec![None; hand_ins.len()],
            doubts: vec![Vec::new(); hand_ins.len()],
            maybe: HashMap::new(),
        };
        let mut claims: BTreeMap<usize, Vec<(Clue, usize)>> = BTreeMap::new();
        for (at, hand_in) in hand_ins.iter().enumerate() {
            let finding = match by_id[at] {
                Some(person) => {
                    matches.doubts[at].extend(group_doubt(hand_in, &self.people[person]));
                    Finding::Claim(Clue::Id, person)
                }
                None => index.without_id(hand_in, shares_ids || self.site == hand_in.site),
            };
            match finding {
                Finding::Claim(clue, person) => claims.entry(person).or_default().push((clue, at)),
                Finding::Doubt(doubt, people) => {
                    matches.doubts[at].push(doubt);
                    matches
                        .maybe
                        .extend(people.into_iter().map(|person| (person, at)));
                }
                Finding::Nobody => {}
            }
        }
        for (person, mut claims) in claims {
            claims.sort_unstable();
            matches.settle(person, self.people[person].label(), &claims);
        }
        matches
    }
}

impl Matches {
    /// Gives `person` the hand-in whose claim is stronger than all others, if there is one.
    fn settle(&mut self, person: usize, label: &str, claims: &[(Clue, usize)]) {
        let (best, at) = claims[0];
        if claims.get(1).is_none_or(|&(next, _)| next > best) {
            self.person[at] = Some(person);
        } else {
            self.maybe.insert(person, at);
        }
        if claims.len() > 1 {
            for &(_, at) in claims {
                self.doubts[at].push(format!("{} hand-ins could be {label}'s.", claims.len()));
            }
        }
    }
}

impl<'a> Index<'a> {
    fn of(roster: &'a Roster) -> Self {
        let mut people: HashMap<_, BTreeSet<usize>> = HashMap::new();
        for (at, person) in roster.people.iter().enumerate() {
            let mut add = |clue, key: String| {
                if !key.is_empty() {
                    people.entry((clue, key)).or_default().insert(at);
                }
            };
            for id in &person.ids {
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
            add(Clue::Name, in_any_order(&person.name));
            add(Clue::NameWithoutAccents, in_any_order(&bare));
            for name in run_together(&person.name) {
                add(Clue::NameWithoutAccents, folded(&name));
                add(Clue::NameRunTogether, name);
            }
        }
        Self { roster, people }
    }

    fn find(&self, clue: Clue, key: String) -> impl Iterator<Item = usize> {
        self.people.get(&(clue, key)).into_iter().flatten().copied()
    }

    /// A site's id can equal another student's number, or in Moodle a team's id a participant's,
    /// so the name has to agree.
    fn by_site_id(&self, hand_in: &HandIn, anonymous: bool) -> Option<usize> {
        let id = id_key(&hand_in.id);
        let own_sheet = hand_in.site == self.roster.site;
        let mut holders = self.find(Clue::Id, id.clone());
        let at = holders.find(|&at| !own_sheet || id_key(self.roster.people[at].id()) == id)?;
        let name = &self.roster.people[at].name;
        let agrees = match self.by_name(&hand_in.name) {
            Some((_, named)) => named.contains(&at),
            None => {
                are_related(name, &hand_in.name)
                    || (own_sheet && hand_in.site == CourseSite::Canvas)
            }
        };
        (agrees || anonymous || name.is_empty()).then_some(at)
    }

    /// For a hand-in whose id matched nobody. `same_ids`: the roster uses the site's ids.
    fn without_id(&self, hand_in: &HandIn, same_ids: bool) -> Finding {
        let person = |at: usize| &self.roster.people[at];
        let id_matters = same_ids && !hand_in.id.is_empty();
        let Some((clue, people)) = self.by_name(&hand_in.name) else {
            let holder = self.find(Clue::Id, id_key(&hand_in.id)).next();
            return holder.filter(|_| id_matters).map_or(Finding::Nobody, |at| {
                let doubt = format!("The roster gives this id to {}.", person(at).label());
                Finding::Doubt(doubt, vec![at])
            });
        };
        let doubt = match people[..] {
            [at] if !id_matters || person(at).id().is_empty() => return Finding::Claim(clue, at),
            [at] => format!(
                "The roster has {} with another id, {}.",
                person(at).label(),
                person(at).id()
            ),
            _ => format!("It could be any of {} people on the roster.", people.len()),
        };
        Finding::Doubt(doubt, people)
    }

    /// The people whom the strongest clue in a hand-in's name points to.
    fn by_name(&self, name: &str) -> Option<(Clue, Vec<usize>)> {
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

/// Under blind marking Moodle calls everybody "Participant", in the course's language.
fn anonymous_name(hand_ins: &[HandIn]) -> Option<&String> {
    let moodle = || {
        hand_ins
            .iter()
            .filter(|hand_in| hand_in.site == CourseSite::Moodle)
    };
    let name = &moodle().next()?.name;
    let is_everybodys = moodle().count() > 2 && moodle().all(|hand_in| hand_in.name == *name);
    (is_everybodys || name == "Participant").then_some(name)
}

/// Canvas files a group's work under the group's name and one member's id.
fn group_doubt(hand_in: &HandIn, person: &Person) -> Option<String> {
    let name = &hand_in.name;
    (hand_in.site == CourseSite::Canvas && person.has_name() && !are_related(&person.name, name))
        .then(|| format!("It is named {name}: if that is a group, its other members have no mark."))
}
