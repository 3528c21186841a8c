//! Which hand-in is whose. Where two could be one person's, or one could be two people's, nobody
//! is matched: a mark given to the wrong student is worse than a mark entered by hand.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::index::{Clue, Index};
use super::moodle::{self, folder_key};
use super::person::{Person, Roster};
use super::spelling::{are_related, id_key};
use super::untitled;
use crate::class::student::{CourseSite, IdKind, Identity, Owner};
use crate::finding::StudentFinding;

pub struct Matches {
    /// The roster's people, with what the hand-ins showed about its columns.
    pub people: Vec<Person>,
    pub hand_ins: Vec<Match>,
    /// For people who may have handed in after all: the hand-in that could be theirs.
    pub maybe: HashMap<usize, usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Match {
    /// The places on the roster of those whose hand-in it surely is.
    pub people: Vec<usize>,
    pub owner: Owner,
    pub doubts: Vec<StudentFinding>,
}

/// What the roster says of one hand-in, before the others are considered.
enum Claim {
    Person(Clue, usize),
    Group(Vec<usize>),
    /// With the people whose it could be.
    Doubtful(StudentFinding, Vec<usize>),
    Nobody,
}

struct Matcher<'a> {
    roster: &'a Roster,
    index: Index,
    /// The members of the groups that have each folder name.
    groups: HashMap<String, Vec<usize>>,
    anonymous_name: Option<&'a str>,
}

impl Roster {
    pub fn matches(&self, hand_ins: &[Identity]) -> Matches {
        let hand_ins = &Vec::from_iter(hand_ins.iter().map(without_unlisted_id))[..];
        let mut roster = self.clone();
        untitled::read_columns(&mut roster, hand_ins);
        let matcher = Matcher::new(&roster, hand_ins);
        let mut found = vec![Match::default(); hand_ins.len()];
        let mut maybe = HashMap::new();
        let mut claims: BTreeMap<usize, Vec<(Clue, usize)>> = BTreeMap::new();
        for (at, claim) in matcher.claims(hand_ins).into_iter().enumerate() {
            let (hand_in, found) = (&hand_ins[at], &mut found[at]);
            if matcher.is_anonymous(hand_in) {
                found.owner = Owner::Person;
            } else if matcher.is_group_work(hand_in) {
                found.owner = Owner::Group;
            }
            match claim {
                Claim::Person(clue, person) => {
                    claims.entry(person).or_default().push((clue, at));
                    let person = &roster.people[person];
                    found.doubts.extend(canvas_group_doubt(hand_in, person));
                    if found.doubts.is_empty() && (person.has_name() || clue != Clue::Id) {
                        found.owner = Owner::Person;
                    }
                }
                Claim::Group(members) => {
                    for member in members {
                        claims.entry(member).or_default().push((Clue::Id, at));
                    }
                }
                Claim::Doubtful(doubt, people) => {
                    found.doubts.push(doubt);
                    maybe.extend(people.into_iter().map(|person| (person, at)));
                }
                Claim::Nobody => {}
            }
        }
        for (person, claims) in claims {
            if let Some(tied) = settle(person, &roster.people[person], claims, &mut found) {
                maybe.insert(person, tied);
            }
        }
        Matches {
            people: roster.people,
            hand_ins: found,
            maybe,
        }
    }
}

/// An identity of no site has the id that a roster gave it, and keeps that.
fn without_unlisted_id(hand_in: &Identity) -> Identity {
    let mut hand_in = hand_in.clone();
    if hand_in.site != CourseSite::None && hand_in.site.id_kind() == IdKind::Unlisted {
        hand_in.id.clear();
    }
    hand_in
}

/// Gives a person the hand-in whose claim is stronger than all others, or else returns one of
/// those that tie.
fn settle(
    place: usize,
    person: &Person,
    mut claims: Vec<(Clue, usize)>,
    found: &mut [Match],
) -> Option<usize> {
    claims.sort_unstable();
    let (best, first) = claims[0];
    if claims.len() > 1 {
        let all_groups = claims
            .iter()
            .all(|&(_, at)| found[at].owner == Owner::Group);
        let owner = if all_groups {
            &person.group
        } else {
            person.label()
        };
        let doubt = StudentFinding::SeveralHandIns {
            owner: owner.to_owned(),
            count: claims.len(),
        };
        for &(_, at) in &claims {
            if !found[at].doubts.contains(&doubt) {
                found[at].doubts.push(doubt.clone());
            }
        }
    }
    if claims.get(1).is_some_and(|&(next, _)| next == best) {
        return Some(first);
    }
    found[first].people.push(place);
    None
}

/// Canvas files a group's work under the group's name and one member's id.
fn canvas_group_doubt(hand_in: &Identity, person: &Person) -> Option<StudentFinding> {
    let name = hand_in.name.clone();
    (hand_in.site == CourseSite::Canvas && person.has_name() && !are_related(&person.name, &name))
        .then_some(StudentFinding::PossibleGroup { name })
}

impl<'a> Matcher<'a> {
    fn new(roster: &'a Roster, hand_ins: &'a [Identity]) -> Self {
        let mut groups: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, person) in roster.people.iter().enumerate() {
            if !person.group.is_empty() {
                groups
                    .entry(folder_key(&person.group))
                    .or_default()
                    .push(at);
            }
        }
        Self {
            roster,
            index: Index::of(roster),
            anonymous_name: moodle::anonymous_name(roster, hand_ins).filter(|_| groups.is_empty()),
            groups,
        }
    }

    fn is_anonymous(&self, hand_in: &Identity) -> bool {
        hand_in.site == CourseSite::Moodle && self.anonymous_name == Some(&hand_in.name)
    }

    fn is_group_work(&self, hand_in: &Identity) -> bool {
        let is_own = |at: usize| moodle::is_named(&self.roster.people[at], &hand_in.name);
        hand_in.site == CourseSite::Moodle
            && !self.groups.is_empty()
            && !self.holder(hand_in, &hand_in.id).is_some_and(is_own)
    }

    fn claims(&self, hand_ins: &[Identity]) -> Vec<Claim> {
        let by_id: Vec<Option<Claim>> = hand_ins.iter().map(|it| self.by_site_id(it)).collect();
        let with_id = hand_ins.iter().filter(|hand_in| !hand_in.id.is_empty());
        let shares_ids = by_id.iter().flatten().count() * 2 >= with_id.count();
        let by_name = |it: &Identity| self.by_name(it, shares_ids || self.roster.site == it.site);
        (hand_ins.iter().zip(by_id))
            .map(|(hand_in, claim)| claim.unwrap_or_else(|| by_name(hand_in)))
            .collect()
    }

    fn by_site_id(&self, hand_in: &Identity) -> Option<Claim> {
        if self.is_group_work(hand_in) {
            return Some(self.by_group(hand_in));
        }
        let ids = [&hand_in.id].into_iter().chain(&hand_in.other_id);
        let mut holders: Vec<usize> = ids.flat_map(|id| self.holder(hand_in, id)).collect();
        holders.dedup();
        if hand_in.site.id_kind() == IdKind::Login && holders.len() > 1 {
            return Some(self.several_people(holders));
        }
        // Only a person's name can outweigh what the rest of the download shows.
        let is_rejected =
            |at| hand_in.is_other_id_unlikely && self.holder(hand_in, &hand_in.id) != Some(at);
        let agrees = |&&at: &&usize| {
            self.name_agrees(hand_in, at) && (self.roster.people[at].has_name() || !is_rejected(at))
        };
        if let Some(&at) = holders.iter().find(agrees) {
            return Some(Claim::Person(Clue::Id, at));
        }
        let is_own_sheet = hand_in.site == self.roster.site;
        let is_canvas_group = is_own_sheet
            && hand_in.site == CourseSite::Canvas
            && self.index.by_name(&hand_in.name).is_none();
        match holders[..] {
            [at] if is_canvas_group && !is_rejected(at) => Some(Claim::Person(Clue::Id, at)),
            [_, _] if is_canvas_group => Some(self.several_people(holders)),
            _ => None,
        }
    }

    /// On the site's own sheet only the site's id counts, as it can equal another student's number.
    fn holder(&self, hand_in: &Identity, id: &str) -> Option<usize> {
        let (id, is_own_sheet) = (id_key(id), hand_in.site == self.roster.site);
        if hand_in.site.id_kind() == IdKind::Login && !is_own_sheet {
            return self.holder_of_login(&id);
        }
        let mut holders = self.index.by_id(&id);
        holders.find(|&at| !is_own_sheet || id_key(self.roster.people[at].id()) == id)
    }

    /// A roster may have a login as such, as an id, or as the start of an address.
    fn holder_of_login(&self, login: &str) -> Option<usize> {
        let is_whole = |&at: &usize| {
            self.roster.people[at]
                .logins
                .iter()
                .any(|own| id_key(own) == login)
        };
        let (whole, addresses): (Vec<_>, Vec<_>) = self.index.by_login(login).partition(is_whole);
        let mut holders = [whole, self.index.by_id(login).collect(), addresses].into_iter();
        match holders.find(|holders| !holders.is_empty())?[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// An id alone is not enough: it may be a group's, or count in another series.
    fn name_agrees(&self, hand_in: &Identity, at: usize) -> bool {
        let name = &self.roster.people[at].name;
        let is_worksheet = self.roster.site == CourseSite::Moodle;
        if self.is_anonymous(hand_in) {
            return is_worksheet;
        }
        match self.index.by_name(&hand_in.name) {
            // Without its receipt, a hand-in has no name to disagree.
            _ if hand_in.site.id_kind() == IdKind::Login && hand_in.name == hand_in.id => true,
            Some((_, named)) if named.contains(&at) => true,
            _ if name.is_empty() => !is_worksheet,
            Some(_) => false,
            None => are_related(name, &hand_in.name),
        }
    }

    /// A group's id is never a person's, and the worksheet does not show it: only the name counts.
    fn by_group(&self, hand_in: &Identity) -> Claim {
        let (key, people) = (folder_key(&hand_in.name), &self.roster.people);
        if let Some(members) = self.groups.get(&key) {
            let names = BTreeSet::from_iter(members.iter().map(|&at| people[at].group.clone()));
            if names.len() == 1 {
                return Claim::Group(members.clone());
            }
            let groups = Vec::from_iter(names);
            return Claim::Doubtful(StudentFinding::SeveralGroups { groups }, members.clone());
        }
        // A folder named GROUP-MEMBER with that member's id is that one member's. Under blind
        // marking, MEMBER is "Participant".
        let is_members = |&at: &usize| {
            let Person { group, name, .. } = &people[at];
            let is_called =
                |name: &String| !name.is_empty() && key == folder_key(&format!("{group}-{name}"));
            is_called(name) || is_called(&self.roster.identifier_word)
        };
        match self.holder(hand_in, &hand_in.id).filter(is_members) {
            Some(at) => Claim::Person(Clue::Id, at),
            None => {
                let list = self.roster.list;
                Claim::Doubtful(StudentFinding::UnknownGroup { list }, Vec::new())
            }
        }
    }

    /// For a hand-in whose id matched nobody. `same_ids`: the roster uses the site's ids.
    fn by_name(&self, hand_in: &Identity, same_ids: bool) -> Claim {
        let (list, everybody) = (self.roster.list, &self.roster.people);
        let id_matters = same_ids && !hand_in.id.is_empty();
        let Some((clue, people)) = self.index.by_name(&hand_in.name) else {
            let holder = self.index.by_id(&hand_in.id).next();
            return holder.filter(|_| id_matters).map_or(Claim::Nobody, |at| {
                let person = everybody[at].label().to_owned();
                Claim::Doubtful(StudentFinding::IdOfAnother { list, person }, vec![at])
            });
        };
        let is_login = hand_in.site.id_kind() == IdKind::Login;
        let has_id = |it: &Person| !it.id().is_empty() || (is_login && !it.logins.is_empty());
        match people[..] {
            [at] if !id_matters || !has_id(&everybody[at]) => Claim::Person(clue, at),
            [at] => {
                let login = everybody[at].logins.first().filter(|_| is_login);
                let id = login.map_or(everybody[at].id(), |login| login).into();
                let person = everybody[at].label().into();
                Claim::Doubtful(StudentFinding::OtherId { list, person, id }, people)
            }
            _ => self.several_people(people),
        }
    }

    fn several_people(&self, people: Vec<usize>) -> Claim {
        let (list, count) = (self.roster.list, people.len());
        Claim::Doubtful(StudentFinding::SeveralPeople { list, count }, people)
    }
}
