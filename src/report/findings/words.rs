//! One finding as its two readers get it.

/// How many names a sentence lists.
const MOST_NAMES: usize = 6;

pub struct Words {
    pub teacher: String,
    pub student: String,
}

impl Words {
    pub fn new(teacher: impl Into<String>, student: impl Into<String>) -> Self {
        let (teacher, student) = (teacher.into(), student.into());
        Self { teacher, student }
    }

    pub fn same(sentence: impl Into<String>) -> Self {
        let sentence = sentence.into();
        Self::new(sentence.clone(), sentence)
    }

    /// What happened, followed by each reader's own remedy.
    pub fn with_remedies(what: &str, teacher: &str, student: &str) -> Self {
        let [teacher, student] =
            [teacher, student].map(|remedy| format!("{what} {remedy}").trim_end().to_owned());
        Self { teacher, student }
    }
}

pub fn listed(names: &[String]) -> String {
    let shown = names.iter().take(MOST_NAMES);
    let shown: Vec<_> = shown
        .map(|name| crate::text::visible(name.as_bytes(), 200))
        .collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
