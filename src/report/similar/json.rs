//! Similar programs as JSON. The fields are a promise to users: add, never rename.

use std::collections::HashSet;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::words::{conclusions, reason};
use crate::class::ClassResults;
use crate::similarity::{Comparison, LeftOut, Pair, Reason};

const FORMAT: u32 = 1;

/// The fields `similar` and `comparisons` of `results.json`.
pub fn class_json(results: &ClassResults) -> Value {
    let mut pairs = Vec::from_iter(
        results
            .comparisons()
            .flat_map(|(part, found)| pairs_json(found, &found.pairs, part)),
    );
    pairs.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
    let summaries = results.comparisons().map(|(part, found)| {
        let mut summary = summary_json(found);
        summary["part"] = part.into();
        summary
    });
    json!({"similar": pairs, "comparisons": Value::from_iter(summaries)})
}

/// An entry of `similar`.
#[derive(Serialize)]
struct PairJson<'a> {
    a: &'a str,
    b: &'a str,
    part: &'a str,
    similarity: f64,
    /// Only in a list that has pairs of both sorts.
    #[serde(skip_serializing_if = "Option::is_none")]
    stands_out: Option<bool>,
}

fn pairs_json<'a>(
    found: &'a Comparison,
    pairs: &'a [Pair],
    part: &'a str,
) -> impl Iterator<Item = PairJson<'a>> {
    pairs.iter().map(move |pair| {
        let [a, b] = pair.authors.map(|author| &*found.authors[author].key);
        PairJson {
            a,
            b,
            part,
            similarity: pair.similarity,
            stands_out: None,
        }
    })
}

/// All but the pairs.
fn summary_json(found: &Comparison) -> Value {
    let keys =
        |members: &Vec<usize>| Value::from_iter(members.iter().map(|&at| &*found.authors[at].key));
    let left_out = |it: &LeftOut| {
        let limit = match &it.reason {
            Reason::Unreadable(_) => json!("unreadable"),
            other => json!(other),
        };
        json!({"key": it.key, "file": it.file, "limit": limit, "message": reason(&it.reason)})
    };
    json!({
        "programs": found.programs,
        "earlier_programs": found.earlier_programs,
        "too_short": found.is_too_short,
        "median_closest": found.median_closest,
        "threshold": found.threshold,
        "message": conclusions(found).join(" "),
        "clusters": Value::from_iter(found.clusters.iter().map(keys)),
        "identical": Value::from_iter(found.identical.iter().map(keys)),
        "pairs_in_groups": found.pairs_in_groups,
        "left_out": Value::from_iter(found.left_out.iter().map(left_out)),
        "without_source": found.without_source,
        "only_starter": found.only_starter,
    })
}

/// A pair a line, as there may be millions.
pub fn write_json(
    out: &mut dyn Write,
    found: &Comparison,
    every_pair: Option<Vec<(&str, &str, f64)>>,
) -> io::Result<()> {
    let listed =
        HashSet::<_>::from_iter(pairs_json(found, &found.pairs, "").map(|pair| (pair.a, pair.b)));
    let pairs: Box<dyn Iterator<Item = PairJson>> = match every_pair {
        None => Box::new(pairs_json(found, &found.pairs, "")),
        Some(pairs) => Box::new(pairs.into_iter().map(|(a, b, similarity)| {
            let stands_out = Some(listed.contains(&(a, b)));
            PairJson {
                a,
                b,
                part: "",
                similarity,
                stands_out,
            }
        })),
    };
    write!(out, "{{\n  \"format\": {FORMAT},\n")?;
    for (name, value) in summary_json(found).as_object().into_iter().flatten() {
        writeln!(out, "  \"{name}\": {value},")?;
    }
    let ranking = pairs_json(found, &found.ranking, "").map(|pair| PairJson {
        stands_out: Some(listed.contains(&(pair.a, pair.b))),
        ..pair
    });
    write_pairs(out, "ranking", ranking)?;
    writeln!(out, ",")?;
    write_pairs(out, "similar", pairs)?;
    writeln!(out, "\n}}")
}

fn write_pairs<'a>(
    out: &mut dyn Write,
    name: &str,
    pairs: impl Iterator<Item = PairJson<'a>>,
) -> io::Result<()> {
    write!(out, "  \"{name}\": [")?;
    for (at, pair) in pairs.enumerate() {
        write!(out, "{}\n    ", if at == 0 { "" } else { "," })?;
        serde_json::to_writer(&mut *out, &pair)?;
    }
    write!(out, "\n  ]")
}
