//! What students really hand in, and archives that are damaged or past a limit.

use std::os::unix::fs::symlink;

use crate::class_support::*;
use crate::support::{TestDir, have};

/// A file that is long but takes no room.
fn write_sparse(dir: &TestDir, name: &str, megabytes: u64) {
    let file = std::fs::File::create(dir.write(name, "")).unwrap();
    file.set_len(megabytes << 20).unwrap();
}

/// `zip` with a field of its first entry's index record replaced.
fn patched(mut zip: Vec<u8>, offset: usize, value: &[u8]) -> Vec<u8> {
    let at = memchr::memmem::find(&zip, b"PK\x01\x02").unwrap() + offset;
    zip[at..at + value.len()].copy_from_slice(value);
    zip
}

#[test]
fn wrappers_litter_and_bulk_are_set_aside_and_recorded() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[
        ("plain/main.c", RIGHT),
        ("bulk/main.c", RIGHT),
        ("litter/main.c", RIGHT),
        ("litter/main.c~", WRONG),
        ("litter/tempCodeRunnerFile.c", WRONG),
        ("litter/.history/main.c", WRONG),
        ("litter/cmake-build-debug/probe.c", WRONG),
        ("twice/main.c", RIGHT),
    ]);
    write_sparse(&dir, "class/bulk/demo.mp4", 900);
    write_sparse(&dir, "class/bulk/core", 900);
    write_sparse(&dir, "class/bulk/build/main", 30);
    let inner = gzip(&tar(&[("hw/src/main.c", RIGHT)]));
    dir.write(
        "class/nested.zip",
        zip(&[("hw.tar.gz", &*inner), ("__MACOSX/._hw.tar.gz", b"")]),
    );
    dir.write("class/renamed.c", zip(&[("hw\\main.c", RIGHT)]));
    dir.write("class/twice/all.zip", zip(&[("hw/main.c", RIGHT)]));
    let results = graded(&dir, "class", &[]);
    assert_eq!(
        marks(&results),
        [
            "bulk|100",
            "litter|100",
            "nested|100",
            "plain|100",
            "renamed|100",
            "twice|100"
        ]
    );
    assert_noted(
        &results,
        "bulk",
        "build/ (30 MB), core (900 MB), demo.mp4 (900 MB)",
    );
    assert_noted(&results, "litter", "main.c~");
    assert_noted(&results, "nested", "Unpacked hw.tar.gz");
    assert_noted(&results, "nested", "hw/src/");
    assert_noted(&results, "twice", "exact copies");
    assert_noted(&results, "plain", "[] []");
}

#[test]
fn odd_and_clashing_names_lose_nothing_and_write_nothing() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[]);
    let elsewhere = tempfile::TempDir::with_prefix("elsewhere").unwrap();
    let outside = elsewhere.path().join("escaped.c");
    dir.write(
        "class/absolute.zip",
        zip(&[(outside.to_str().unwrap(), RIGHT)]),
    );
    dir.write("class/parent.zip", zip(&[("../escaped.c", RIGHT)]));
    dir.write(
        "class/folder.zip",
        zip(&[("a", "notes"), ("a/main.c", RIGHT)]),
    );
    let twins = zip(&[("nain.c", WRONG), ("main.c", RIGHT)]);
    dir.write("class/twins.zip", patched(twins, 46, b"m"));
    let results = graded(&dir, "class", &[]);
    assert_eq!(
        marks(&results),
        [
            "absolute|100",
            "folder|100",
            "parent|100",
            "twins|judge_error|look"
        ]
    );
    assert_noted(&results, "parent", "../escaped.c");
    assert_noted(&results, "twins", "main~2.c");
    assert!(!outside.exists() && !dir.path("escaped.c").exists());
}

#[test]
fn links_never_lead_outside_and_pipes_are_never_opened() {
    if !have("gcc") {
        return;
    }
    let dir = classroom(&[
        ("inside/work.txt", RIGHT),
        ("piped/main.c", RIGHT),
        ("parent/a.pdf", ""),
    ]);
    let answer = dir.write("private/main.c", RIGHT);
    symlink("work.txt", dir.path("class/inside/main.c")).unwrap();
    symlink("../piped/main.c", dir.path("class/parent/main.c")).unwrap();
    symlink(&answer, dir.path("class/file.c")).unwrap();
    symlink(dir.path("private"), dir.path("class/folder")).unwrap();
    rustix::fs::mkfifoat(rustix::fs::CWD, dir.path("class/piped/input"), 0o600.into()).unwrap();
    let mut tar = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_entry_type(tar::EntryType::Symlink);
    header.set_size(0);
    tar.append_link(&mut header, "main.c", &answer).unwrap();
    dir.write("class/tarred.tar", tar.into_inner().unwrap());
    let results = graded(&dir, "class", &[]);
    for student in ["file", "folder", "parent", "tarred"] {
        assert!(marks(&results).contains(&format!("{student}|judge_error|look")));
        assert_noted(&results, student, "is not followed");
    }
    assert!(marks(&results).contains(&"inside|100".to_owned()));
    assert_noted(&results, "piped", "input is a pipe");
}

#[test]
fn a_hand_in_that_cannot_be_read_gets_its_reason_and_no_mark() {
    if !have("gcc") {
        return;
    }
    let plain = || zip(&[("main.c", RIGHT)]);
    let deep = (0..6).fold(plain(), |inner, _| zip(&[("again.zip", inner)]));
    let names: Vec<String> = (0..5_001).map(|number| format!("{number}.c")).collect();
    let many: Vec<(&str, &str)> = names.iter().map(|name| (&**name, "")).collect();
    let tar_header = |kind, size| {
        let mut header = tar::Header::new_gnu();
        header.set_path("main.c").unwrap();
        header.set_entry_type(kind);
        header.set_size(size);
        header.set_cksum();
        gzip(&[header.as_bytes(), &[b'a'; 1 << 17][..]].concat())
    };
    let hand_ins = [
        ("rar.zip", b"Rar!\x1a\x07\0".to_vec(), "RAR format"),
        ("seven.7z", b"7z\xbc\xaf\x27\x1c".to_vec(), "7z format"),
        ("locked.zip", patched(plain(), 8, &[1]), "password"),
        ("cut.zip", plain()[..70].to_vec(), "damaged"),
        (
            "cut-tar.tar",
            tar(&[("main.c", RIGHT)])[..530].to_vec(),
            "damaged",
        ),
        (
            "checksum.zip",
            patched(plain(), 16, &[0; 4]),
            "cannot be read",
        ),
        (
            "understated.zip",
            patched(plain(), 24, &[9, 0, 0, 0]),
            "main.c",
        ),
        (
            "huge.zip",
            patched(plain(), 24, &[0, 0, 0, 0x70]),
            "past 64 MB",
        ),
        (
            "huge-inner.zip",
            patched(zip(&[("a.zip", "")]), 24, &[0, 0, 0, 0x70]),
            "more than 256 MB",
        ),
        (
            "huge-tar.tgz",
            tar_header(tar::EntryType::Regular, 1 << 32),
            "more than 1024 MB",
        ),
        (
            "long-name.tgz",
            tar_header(tar::EntryType::GNULongName, 1 << 32),
            "header is too long",
        ),
        ("deep.zip", deep, "nested more than 5"),
        (
            "folders.zip",
            zip(&[(&("a/".repeat(40) + "main.c"), RIGHT)]),
            "nested more than 32",
        ),
        ("many.tar", tar(&many), "more than 5000 files"),
        (
            "empty.zip",
            zip(&[(".DS_Store", "")]),
            "no files apart from .DS_Store",
        ),
    ];
    let dir = classroom(&[
        ("alpha.c", RIGHT),
        ("beta/main.c", HALF),
        ("beta/final.rar", "Rar!\x1a\x07"),
    ]);
    for (name, bytes, _) in &hand_ins {
        dir.write(&format!("class/{name}"), bytes);
    }
    let results = graded(&dir, "class", &[]);
    assert_eq!(marks(&results)[..2], ["alpha|100", "beta|50|look"]);
    for (name, _, words) in hand_ins {
        let student = name.split('.').next().unwrap();
        assert!(
            marks(&results).contains(&format!("{student}|judge_error|look")),
            "{name}"
        );
        assert_noted(&results, student, words);
    }
}
