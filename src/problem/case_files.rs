//! Cases stored as `NAME.in` with `NAME.ans`, `.out` or `.sol`, as people save them.

use std::collections::{BTreeMap, HashSet};
use std::io::{Read, Seek, SeekFrom};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::roles::Tidy;
use super::test_set::StoredCase;
use super::{Blob, Case, Source};
use crate::text;
use crate::units::ByteSize;

const ANSWER_EXTENSIONS: [&str; 3] = ["ans", "out", "sol"];
/// After a case's name: the folders of the files that it gives, and of those that it expects.
pub const FOLDERS_OF_A_CASE: [&str; 2] = [".files/", ".writes/"];
/// A file that is checked or rewritten is held in memory.
pub const MOST_TEXT: ByteSize = ByteSize::mib(256);

#[derive(Default)]
struct Pair {
    input: Option<(String, Blob)>,
    answer: Option<(String, Blob)>,
}

/// The cases under `folder`, named by their paths from there, in natural order.
pub(super) fn read(
    source: &Source,
    folder: &str,
    tidy: Option<Tidy>,
    is_skipped: impl Fn(&str) -> bool,
) -> Result<Vec<Case>> {
    let mut pairs: BTreeMap<String, Pair> = BTreeMap::new();
    for (path, blob) in source.files_under(folder)? {
        if is_skipped(&path) {
            continue;
        }
        // Notepad saves `1.in` as `1.in.txt`.
        let Some((name, extension)) = path.strip_suffix(".txt").unwrap_or(&path).rsplit_once('.')
        else {
            continue;
        };
        let shown = source.shown(format!("{folder}/{path}").trim_start_matches('/'));
        let slot = match extension.to_lowercase().as_str() {
            "in" => &mut pairs.entry(name.to_owned()).or_default().input,
            other if ANSWER_EXTENSIONS.contains(&other) && !is_compiled_program(&path, &blob)? => {
                &mut pairs.entry(name.to_owned()).or_default().answer
            }
            _ => continue,
        };
        match slot {
            Some((other, earlier)) => ensure!(
                earlier.bytes()? == blob.bytes()?,
                "{other} and {shown} differ. Keep only the right one"
            ),
            None => *slot = Some((shown, blob)),
        }
    }
    // With no input beside it, `a.out` is more likely a program than an answer.
    pairs.retain(|name, pair| {
        pair.input.is_some()
            || name != "a"
            || !pair
                .answer
                .as_ref()
                .is_some_and(|(path, _)| path.ends_with("a.out"))
    });
    let mut cases = pairs
        .into_iter()
        .map(|(name, pair)| {
            let case = Case::new(name, Vec::new().into(), Vec::new().into());
            with_stored_data(case, pair.input, pair.answer, tidy)
        })
        .collect::<Result<Vec<_>>>()?;
    cases.sort_by_cached_key(|case| natural_order(&case.name));
    Ok(cases)
}

/// `a.out` is both the answer to `a.in` and the name that a compiler gives its output.
fn is_compiled_program(path: &str, file: &Blob) -> Result<bool> {
    const ELF_AND_MACH_O: [&[u8]; 3] = [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
    if path.rsplit('/').next() != Some("a.out") {
        return Ok(false);
    }
    Ok(ELF_AND_MACH_O.contains(&&file.beginning(4)?[..]))
}

/// Fills in a case's input and answer. Each file comes with its path for a message.
pub(super) fn with_stored_data(
    mut case: Case,
    input: Option<(String, Blob)>,
    answer: Option<(String, Blob)>,
    tidy: Option<Tidy>,
) -> Result<Case> {
    let Some((shown, input)) = input else {
        bail!(
            "{} has no input. Add {}.in, or remove it",
            answer.map(|(shown, _)| shown).unwrap_or_default(),
            case.name
        );
    };
    case.input = clean_input(&shown, input, tidy)?;
    case.stored = Some(StoredCase {
        input_path: shown,
        has_answer: answer.is_some(),
    });
    if let Some((shown, answer)) = answer {
        case.answer = plain_text(answer).context(shown)?;
    }
    Ok(case)
}

/// An input in the form that programs are promised. `shown` names it in an error.
pub(super) fn clean_input(shown: &str, input: Blob, tidy: Option<Tidy>) -> Result<Blob> {
    let Some(tidy) = tidy else {
        return plain_text(input).context(shown.to_owned());
    };
    let bytes = read_bounded(&mut *input.open()?).context(shown.to_owned())?;
    let tidied = tidy(&text::decode(&bytes)).map_err(|error| anyhow!("{shown}, {error}"))?;
    Ok(tidied.into())
}

/// Where a folder without a manifest keeps its cases: in `data` if all are there, or else at its top.
pub(super) fn case_folder(source: &Source) -> Result<&'static str> {
    let files = source.files_under("")?;
    let mut inputs = files
        .iter()
        .filter(|(path, _)| {
            path.to_lowercase()
                .trim_end_matches(".txt")
                .ends_with(".in")
        })
        .peekable();
    let all_in_data = inputs.peek().is_some() && inputs.all(|(path, _)| path.starts_with("data/"));
    Ok(if all_in_data { "data" } else { "" })
}

/// Warns of cases that lie beside `folder`, which would otherwise be left out of the marks in silence.
/// A path that `manifest` names has another use.
pub(super) fn warning_of_strays(source: &Source, folder: &str, manifest: &str) -> Option<String> {
    const DEPTH: usize = 3;
    let files = source.files_down_to("", DEPTH).ok()?;
    let plain = |path: &str| path.to_lowercase().trim_end_matches(".txt").to_owned();
    let paths: HashSet<_> = files.iter().map(|(path, _)| plain(path)).collect();
    let is_named = |top: &str| {
        let quoted = ["\"", "'"].map(|quote| [quote, "/"].map(|end| format!("{quote}{top}{end}")));
        quoted.as_flattened().iter().any(|it| manifest.contains(it))
    };
    let (stray, _) = files.iter().find(|(path, _)| {
        let top = path.split('/').next().unwrap_or_default();
        let has_answer = |name: &str| {
            (ANSWER_EXTENSIONS.iter())
                .any(|extension| paths.contains(&format!("{name}.{extension}")))
        };
        top != folder && plain(path).strip_suffix(".in").is_some_and(has_answer) && !is_named(top)
    })?;
    Some(format!(
        "{} is not a test, as it lies outside {}. Move such cases there, or out of the problem",
        source.shown(stray),
        source.shown(folder)
    ))
}

pub fn read_bounded(stream: &mut dyn Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(MOST_TEXT.0 + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= MOST_TEXT.0,
        "it is larger than the limit of {MOST_TEXT}"
    );
    Ok(bytes)
}

/// Takes out a byte-order mark and Windows line ends. A file with neither near its start or
/// its end stays on disk.
fn plain_text(file: Blob) -> Result<Blob> {
    const NEAR: u64 = 1 << 16;
    let (mut stream, mut ends) = (file.open()?, Vec::new());
    if (&mut stream).take(NEAR).read_to_end(&mut ends)? as u64 == NEAR {
        stream.seek(SeekFrom::End(-(NEAR as i64)))?;
        stream.read_to_end(&mut ends)?;
    }
    drop(stream);
    let has_mark = encoding_rs::Encoding::for_bom(&ends).is_some();
    if !has_mark && (ends.contains(&0) || memchr::memmem::find(&ends, b"\r\n").is_none()) {
        return Ok(file);
    }
    let mut bytes = read_bounded(&mut *file.open()?)?;
    if has_mark {
        bytes = text::decode(&bytes).into_owned().into_bytes();
    }
    let ends_a_line = |at: usize| bytes[at] == b'\r' && bytes.get(at + 1) == Some(&b'\n');
    Ok((0..bytes.len())
        .filter(|at| !ends_a_line(*at))
        .map(|at| bytes[at])
        .collect::<Vec<_>>()
        .into())
}

/// Sorts `2` before `10`.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| {
        (
            if run[0].is_ascii_digit() {
                run.len()
            } else {
                usize::MAX
            },
            run.to_vec(),
        )
    })
    .collect()
}
