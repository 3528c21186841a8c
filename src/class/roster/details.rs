//! What a roster or worksheet says of a student, beyond who they are.

use super::person::Person;
use crate::class::student::{CourseSite, Owner, Student};
use crate::time::Time;

/// `people` are those whose hand-in it surely is: one person, or the members of a group.
pub fn add_details<'a>(student: &mut Student, people: impl IntoIterator<Item = &'a Person>) {
    let people = Vec::from_iter(people);
    if let [person] = people[..]
        && student.owner != Owner::Group
    {
        add_aliases(student, person);
        student.group = person.work_group().or(student.group.take());
    }
    // The times on Moodle's sheet are not those of work handed in on another site.
    if matches!(student.site(), CourseSite::Moodle | CourseSite::None) {
        add_time(student, &people);
    }
}

pub fn add_aliases(student: &mut Student, person: &Person) {
    for alias in person
        .ids
        .iter()
        .chain(&person.logins)
        .chain([&person.name])
    {
        let is_known =
            [&student.id, &student.name].contains(&alias) || student.aliases.contains(alias);
        if !alias.is_empty() && !is_known {
            student.aliases.push(alias.clone());
        }
    }
}

/// A group's work was handed in when its last member changed it.
fn add_time(student: &mut Student, people: &[&Person]) {
    let cells = people.iter().map(|person| &person.submitted);
    let cells = cells.filter(|cell| !matches!(cell.as_str(), "" | "-"));
    let times: Result<Vec<Time>, &String> =
        cells.map(|cell| cell.parse().map_err(|_| cell)).collect();
    match times.map(|times| times.into_iter().max_by_key(Time::to_string)) {
        Ok(None) => {}
        Ok(last) => (student.submitted, student.unreadable_time) = (last, None),
        Err(cell) => (student.submitted, student.unreadable_time) = (None, Some(cell.clone())),
    }
}
