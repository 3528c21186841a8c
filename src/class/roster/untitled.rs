//! Telling the columns of a translated Moodle worksheet by what they hold.

use std::collections::{HashMap, HashSet};

use super::moodle::{anonymous_name, folder_key, is_named};
use super::person::{Person, Roster};
use crate::class::student::{CourseSite, Identity};

/// Fills in the groups. A blind worksheet has its status where others have the name.
pub fn read_columns(roster: &mut Roster, hand_ins: &[Identity]) {
    let groups = group_column(roster, hand_ins);
    let is_blind = groups == Some(1) || anonymous_name(roster, hand_ins).is_some();
    for person in (roster.people.iter_mut()).filter(|person| !person.untitled.is_empty()) {
        let group = groups.and_then(|column| person.untitled.get(column));
        person.group = group.cloned().unwrap_or_default();
        if is_blind {
            person.name.clear();
        }
    }
}

/// The column before the grade that names the most folders, if there is no doubt about it.
/// Others can hold such names too: the marker's, a department's, or a student's online text.
fn group_column(roster: &Roster, hand_ins: &[Identity]) -> Option<usize> {
    let people = &roster.people;
    let by_id: HashMap<&str, &Person> = people.iter().map(|it| (it.id(), it)).collect();
    let (personal, others): (Vec<&Identity>, Vec<_>) = (hand_ins.iter())
        .filter(|it| it.site == CourseSite::Moodle)
        .partition(|it| (by_id.get(&*it.id)).is_some_and(|person| is_named(person, &it.name)));
    let folders: HashSet<String> = others.iter().map(|it| folder_key(&it.name)).collect();
    // For each person, the folder that would be theirs if `column` held the groups.
    let folders_by = |column: usize| -> Vec<Option<&String>> {
        let folder = |person: &Person| {
            let group = Some(folder_key(cell(person, column))).filter(|key| !key.is_empty())?;
            let blind_member = format!("{group}-{}", roster.identifier_word);
            folders.get(&group).or(folders.get(&blind_member))
        };
        people.iter().map(folder).collect()
    };
    let count = |found: &[Option<&String>]| HashSet::<_>::from_iter(found.iter().flatten()).len();
    let columns = Vec::from_iter((1..columns_before_grade(people)).map(|at| (at, folders_by(at))));
    let (column, best) = columns.iter().max_by_key(|(_, found)| count(found))?;
    let most = count(best);
    let is_tied = (columns.iter()).any(|(_, found)| count(found) == most && found != best);
    // A group may have the name of one of its members, but not that of an outsider.
    let by_name = folders_by(0);
    let are_members = (by_name.iter().zip(best)).all(|(own, group)| own.is_none() || own == group);
    let beats_names = most > count(&by_name) || (most == count(&by_name) && are_members);
    (most > personal.len() && beats_names && !is_tied).then_some(*column)
}

/// The grade stands before the maximum: one number all the way down, with no number after it.
/// A worksheet with a scale has no maximum, so any of its columns may come before the grade.
fn columns_before_grade(people: &[Person]) -> usize {
    let is_number = |cell: &str| cell.replace(',', ".").parse::<f64>().is_ok();
    let is_grade = |&at: &usize| {
        people.iter().all(|person| {
            let [grade, maximum, next] = [at, at + 1, at + 2].map(|at| cell(person, at));
            (matches!(grade, "" | "-") || is_number(grade))
                && is_number(maximum)
                && maximum == cell(&people[0], at + 1)
                && !is_number(next)
        })
    };
    let width = people.iter().map(|person| person.untitled.len()).max();
    let width = width.unwrap_or(0);
    (1..width).find(is_grade).unwrap_or(width)
}

fn cell(person: &Person, column: usize) -> &str {
    person.untitled.get(column).map_or("", String::as_str)
}
