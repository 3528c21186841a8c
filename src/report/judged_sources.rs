//! The sources of a hand-in, under the names and in the encoding that they were judged with.

use encoding_rs::{Encoding, UTF_8};

use crate::finding::{BuildFinding, Finding, Kind};
use crate::report::listing::grammar_of;
use crate::submission::Contents;

const MOST_FILES: usize = 20;

/// Each source's name and text. Those with a finding on a line come first.
pub fn of(files: &Contents, findings: &[Finding]) -> Vec<(String, String)> {
    let mut sources = Vec::new();
    for (name, bytes) in files {
        let (mut name, mut encoding, mut is_set_aside) = (name, UTF_8, false);
        for finding in findings {
            let is_about_it = finding.file.as_ref() == Some(name);
            match &finding.kind {
                Kind::Build(BuildFinding::Renamed { to, .. }) if is_about_it => name = to,
                Kind::Build(BuildFinding::Decoded { encoding: label }) if is_about_it => {
                    encoding = Encoding::for_label(label.as_bytes()).unwrap_or(UTF_8);
                }
                Kind::Build(BuildFinding::SetAside { names, .. }) => {
                    is_set_aside |= names.contains(name)
                }
                _ => {}
            }
        }
        let has_finding = findings
            .iter()
            .any(|it| it.line.is_some() && it.file.as_ref() == Some(name));
        if has_finding || (grammar_of(name).is_some() && !is_set_aside) {
            sources.push((!has_finding, name, encoding, bytes));
        }
    }
    sources.sort_by_key(|(has_none, ..)| *has_none);
    let shown = sources.into_iter().take(MOST_FILES);
    shown
        .map(|(_, name, encoding, bytes)| (name.clone(), encoding.decode(bytes).0.into_owned()))
        .collect()
}
