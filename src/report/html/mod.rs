//! `index.html`: a class's report as one file that needs no network.

mod assets;
mod badge;
mod class;
mod class_view;
mod form;
mod grid;
mod mistake_view;
mod names;
mod pages;
mod part_view;
pub mod similar;
mod sources;
mod student_view;

use std::io::Write;
use std::path::Path;

use anyhow::Result;

use crate::class::ClassResults;
use crate::class::mistakes::Mistakes;

pub use form::hand_ins_digest;
pub use pages::Pages;

/// `folder` is the absolute path of the graded folder.
pub fn write(out: &mut dyn Write, results: &ClassResults, folder: &Path) -> Result<()> {
    Pages::new(results, folder, &Mistakes::of(results), None).write_all(out)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::finding::StudentFinding;
    use crate::report::made_up;

    fn page(class: &ClassResults) -> String {
        let mut page = Vec::new();
        write(&mut page, class, Path::new("/marks/<x-evil>")).unwrap();
        String::from_utf8(page).unwrap()
    }

    #[test]
    fn no_text_of_a_student_or_problem_becomes_markup() {
        const HOSTILE: &str = "\"'></script><x-evil>\u{202e}";
        let mut class = made_up::class();
        let judged = made_up::with_every_text(HOSTILE);
        class.tests[0].groups = judged.groups.iter().map(|g| g.name.clone()).collect();
        let mut row = made_up::student(HOSTILE, 9, Some(judged));
        let (student, source) = (&mut row.student, HOSTILE.into());
        (student.id, student.key, student.unmatched) = (HOSTILE.into(), HOSTILE.into(), true);
        student.findings = vec![StudentFinding::PossibleHandIn { source }.into()];
        class.students.extend([row.clone(), row]);
        (class.title, class.problem) = (HOSTILE.into(), HOSTILE.into());
        let page = page(&class);
        assert!(page.contains("&lt;x-evil&gt;"));
        assert!(!page.contains("<x-evil") && !page.contains("\"'>") && !page.contains('\u{202e}'));
    }

    #[test]
    fn a_game_is_charted_and_an_empty_class_has_a_page() {
        let mut class = made_up::class();
        class.students = vec![made_up::student("Student Alpha", 1, Some(made_up::game()))];
        assert!(page(&class).contains("71 asked, 63 optimal"));
        class.students.clear();
        assert!(page(&class).contains("0 students"));
    }
}
