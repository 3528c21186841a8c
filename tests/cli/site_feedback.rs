//! Feedback on its way back to the course site.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read};

use crate::class_support::{HALF, RIGHT, classroom, grade, graded, gzip, tar, zip};
use crate::support::{TestDir, have};

fn unzipped(bytes: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let file = |at| {
        let (mut file, mut bytes) = (zip.by_index(at).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().into_owned(), bytes)
    };
    let count = zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len();
    (0..count).map(file).collect()
}

fn bytes(dir: &TestDir, name: &str) -> Vec<u8> {
    fs::read(dir.path(&format!("out/{name}"))).unwrap()
}

#[test]
fn canvas_gets_feedback_under_the_numbers_of_an_upload_that_it_can_stand_in_for() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[
        ("alpha_11_900_a report.pdf", "%PDF"),
        ("alpha_11_901_linked_list.c", RIGHT),
    ]);
    dir.write("class/beta_LATE_12_902_lab.zip", zip(&[("a.c", HALF)]));
    dir.write(
        "class/gamma_13_903_lab.tar.gz",
        gzip(&tar(&[("a.c", HALF)])),
    );
    grade(&dir, &["class", "--out", "out"])
        .exits(0)
        .says("could stand in for: gamma");
    let files = unzipped(&bytes(&dir, "canvas-feedback.zip"));
    let names = ["alpha_11_901_feedback.txt", "beta_LATE_12_902_feedback.zip"];
    assert_eq!(Vec::from_iter(files.keys()), names);
    assert_eq!(files[names[0]], bytes(&dir, "feedback/alpha-11.txt"));
    assert_eq!(
        unzipped(&files[names[1]])["feedback.txt"],
        bytes(&dir, "feedback/beta-12.txt")
    );
}

#[test]
fn brightspace_gets_feedback_in_the_form_of_its_download() {
    if !have("gcc") {
        return;
    }
    let [flat, folder] = [
        "1-7 - Alpha - Mar 1, 2027 237 PM - ",
        "2-7 - Beta - Mar 1, 2027 237 PM/",
    ];
    let dir = classroom(&[
        (&format!("{flat}a.c"), RIGHT),
        (&format!("{folder}a.c"), HALF),
    ]);
    graded(&dir, "class", &[]);
    let expected = [(flat, "Alpha-1"), (folder, "Beta-2")].map(|(start, key)| {
        (
            format!("{start}feedback.txt"),
            bytes(&dir, &format!("feedback/{key}.txt")),
        )
    });
    assert_eq!(
        unzipped(&bytes(&dir, "brightspace-feedback.zip")),
        expected.into()
    );
}
