//! The people of a class, as a roster or worksheet lists them.

use super::spelling;
use crate::class::student::CourseSite;
use crate::finding::ClassList;

#[derive(Clone, Debug)]
pub struct Roster {
    pub people: Vec<Person>,
    /// The site that wrote the sheet, whose ids are therefore those of its downloads.
    pub site: CourseSite,
    pub list: ClassList,
    /// On a Moodle worksheet, "Participant" in its language, as a folder's name would have it.
    pub identifier_word: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Person {
    /// Empty if the roster gives only ids or addresses.
    pub name: String,
    /// The first is the one to show.
    pub ids: Vec<String>,
    pub logins: Vec<String>,
    /// Moodle's group, if the assignment is done in groups.
    pub group: String,
    /// Moodle's "Last modified (submission)", as it stands in the sheet.
    pub submitted: String,
    /// A plain roster's group or team, which has no bearing on whose a hand-in is.
    pub team: String,
    /// The cells after the identifier, in a Moodle worksheet whose titles we cannot read.
    pub untitled: Vec<String>,
}

impl Person {
    /// From the cells of a sheet, as a spreadsheet may have left them.
    pub fn new(name: &str, ids: Vec<String>, logins: Vec<String>) -> Self {
        let ids = ids.iter().filter(|id| spelling::is_given(id));
        Self {
            // Other spaces, such as the full-width one, are part of how a name is spelt.
            name: Vec::from_iter(name.split_ascii_whitespace()).join(" "),
            ids: ids.map(|id| spelling::bare_id(id).to_owned()).collect(),
            // Brightspace puts `#` before a username, as it does before an id.
            logins: (logins
                .iter()
                .map(|login| login.trim_start_matches('#').to_owned()))
            .filter(|login| !login.is_empty())
            .collect(),
            ..Self::default()
        }
    }

    pub fn id(&self) -> &str {
        self.ids.first().map_or("", String::as_str)
    }

    /// Whom this person works with, as a name that they all share.
    pub fn work_group(&self) -> Option<String> {
        let names = [&self.group, &self.team].map(|name| spelling::folded(name));
        let is_given =
            |name: &String| !matches!(&**name, "" | "none" | "n a" | "no group" | "default group");
        names.into_iter().find(is_given)
    }

    pub fn has_name(&self) -> bool {
        !self.name.is_empty()
    }

    /// What to call this person.
    pub fn label(&self) -> &str {
        let mut labels = [&self.name]
            .into_iter()
            .chain(&self.logins)
            .chain(&self.ids);
        labels
            .find(|label| !label.is_empty())
            .map_or("", |label| label)
    }
}
