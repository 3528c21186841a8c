//! A hand-in. Checksums would stop a fuzzer, so an input that starts with `@` is packed first:
//! each `@` at the start of a line is followed by a kind, a name, a line end and the content.
//! The kinds `z`, `t` and `p` open a zip, a tar and a .tar.gz, and `.` closes one. Any other is
//! the type of a tar's entry, such as `0` for a file, `2` for a link and `5` for a folder.
#![no_main]

use std::io::{Cursor, Write};

use flate2::{Compression, write::GzEncoder};
use grader::fuzzing::intake::{self, Entry, Intake};
use zip::write::SimpleFileOptions;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let bytes = match data.strip_prefix(b"@") {
        Some(script) => zip(members(&mut pieces(script).into_iter(), 0)),
        None => data.to_vec(),
    };
    let mut file = tempfile::NamedTempFile::with_prefix("hand-in").unwrap();
    file.write_all(&bytes).unwrap();
    let entry = Entry::at(file.path()).unwrap();
    // The same bytes as a class's download, with a hand-in for each child.
    for child in entry.children().unwrap_or_default().into_iter().take(3) {
        check(&intake::gather(&[child]));
    }
    check(&intake::gather(&[entry]));
});

fn check(intake: &Intake) {
    let files = &intake.files.contents;
    assert!(!files.is_empty() || !intake.findings.is_empty());
    for path in files.keys() {
        for part in path.split('/') {
            assert!(!["", ".", ".."].contains(&part), "{path:?} leads out");
            assert!(part.len() <= 255, "{path:?} cannot be written");
            assert!(!part.contains(char::is_control), "{path:?}");
        }
        for (slash, _) in path.match_indices('/') {
            assert!(!files.contains_key(&path[..slash]), "{path:?} is in a file");
        }
    }
}

struct Member<'a> {
    kind: u8,
    name: &'a [u8],
    content: Vec<u8>,
}

fn pieces(mut script: &[u8]) -> Vec<&[u8]> {
    let mut pieces = Vec::new();
    while let Some(end) = script.windows(2).position(|pair| pair == b"\n@") {
        pieces.push(&script[..end]);
        script = &script[end + 2..];
    }
    pieces.push(script);
    pieces
}

fn members<'a>(pieces: &mut dyn Iterator<Item = &'a [u8]>, depth: usize) -> Vec<Member<'a>> {
    let mut found = Vec::new();
    while let Some((&kind, rest)) = pieces.next().and_then(<[u8]>::split_first) {
        let mut parts = rest.splitn(2, |byte| *byte == b'\n');
        let [name, content] = [(); 2].map(|()| parts.next().unwrap_or_default());
        let (kind, content) = match (kind, depth) {
            (b'.', _) => break,
            (b'z', ..8) => (b'0', zip(members(pieces, depth + 1))),
            (b't', ..8) => (b'0', tar(members(pieces, depth + 1))),
            (b'p', ..8) => (b'0', gzip(&tar(members(pieces, depth + 1)))),
            _ => (kind, content.to_vec()),
        };
        found.push(Member {
            kind,
            name,
            content,
        });
    }
    found
}

/// Leaves out a member that the writer refuses, such as a second of one name.
fn zip(members: Vec<Member>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for member in members {
        let name = String::from_utf8_lossy(member.name);
        let _ = match member.kind {
            b'2' => zip.add_symlink(name, String::from_utf8_lossy(&member.content), stored),
            b'5' => zip.add_directory(name, stored),
            _ => (zip.start_file(name, stored)).and_then(|()| Ok(zip.write_all(&member.content)?)),
        };
    }
    zip.finish().map(Cursor::into_inner).unwrap_or_default()
}

/// Fills the header itself, as the builder would refuse a name that leads out.
fn tar(members: Vec<Member>) -> Vec<u8> {
    let fill = |field: &mut [u8], bytes: &[u8]| {
        (field.iter_mut().zip(bytes)).for_each(|(to, from)| *to = *from);
    };
    let mut tar = tar::Builder::new(Vec::new());
    for mut member in members {
        let mut header = tar::Header::new_gnu();
        fill(&mut header.as_old_mut().name, member.name);
        if b"12".contains(&member.kind) {
            let target = std::mem::take(&mut member.content);
            fill(&mut header.as_old_mut().linkname, &target);
        }
        header.set_entry_type(tar::EntryType::new(member.kind));
        header.set_size(member.content.len() as u64);
        header.set_cksum();
        tar.append(&header, &member.content[..]).unwrap();
    }
    tar.into_inner().unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::none());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}
