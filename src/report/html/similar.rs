//! Similar programs as a section of the class's page, and as a page of their own.

use std::io::Write;

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Value, context};
use serde::Serialize;

use super::assets::{STYLE, render};
use crate::report::similar::words::{self, CAUTION, NEXT_CLOSEST, percent};
use crate::report::templates::policy;
use crate::similarity::{Author, BANDS, Comparison, Pair};

const SCRIPT: &str = include_str!("similar.js");

/// One part's comparison.
#[derive(Serialize)]
struct PartView<'a> {
    name: &'a str,
    extent: String,
    conclusions: Vec<String>,
    bands: Vec<Band>,
    authors: &'a [Author],
    clusters: &'a [Vec<usize>],
    identical: &'a [Vec<usize>],
    pairs: Vec<PairView<'a>>,
    next_closest: Vec<PairView<'a>>,
    more_pairs: usize,
    omissions: Vec<String>,
}

#[derive(Serialize)]
struct Band {
    from: usize,
    to: usize,
    count: usize,
    /// Of the tallest band, in percent.
    height: usize,
    stands_out: bool,
}

#[derive(Serialize)]
struct PairView<'a> {
    authors: [usize; 2],
    similarity: String,
    details: Vec<(&'static str, &'a str)>,
    /// As JSON, for the script.
    passages: String,
}

impl<'a> PartView<'a> {
    fn of(name: &'a str, found: &'a Comparison) -> Self {
        let tallest = found.closest.into_iter().max().unwrap_or_default().max(1);
        let band = |(at, count): (usize, usize)| Band {
            from: at * 100 / BANDS,
            to: (at + 1) * 100 / BANDS,
            count,
            height: (count * 100).div_ceil(tallest),
            stands_out: (at + 1) as f64 / BANDS as f64 > found.threshold,
        };
        let pair = |pair: &'a Pair| {
            let overlap = pair.overlap.as_ref()?;
            Some(PairView {
                authors: pair.authors,
                similarity: percent(pair.similarity),
                details: overlap.details.iter().map(words::detail).collect(),
                passages: serde_json::to_string(&overlap.passages).ok()?,
            })
        };
        let pairs = Vec::from_iter(found.pairs.iter().filter_map(pair));
        let has_spread = found.programs > 2 && !found.is_too_short;
        Self {
            name,
            extent: words::extent(found),
            conclusions: words::conclusions(found),
            bands: (found
                .closest
                .into_iter()
                .enumerate()
                .filter(|_| has_spread)
                .map(band))
            .collect(),
            authors: &found.authors,
            clusters: &found.clusters,
            more_pairs: found.pairs.len() - pairs.len(),
            pairs,
            next_closest: found.next_closest.iter().filter_map(pair).collect(),
            identical: &found.identical,
            omissions: words::omissions(found),
        }
    }
}

/// The values of `similar.html`, from each part's name and comparison.
pub(super) fn section<'a>(parts: impl Iterator<Item = (&'a str, &'a Comparison)>) -> Value {
    let parts = Vec::from_iter(parts.map(|(name, found)| PartView::of(name, found)));
    context! { parts => Value::from(Serde(parts)), caution => CAUTION, next_closest => NEXT_CLOSEST }
}

pub fn write_page(out: &mut dyn Write, title: &str, found: &Comparison) -> Result<()> {
    let values = context! {
        title,
        similar => section([("", found)].into_iter()),
        policy => policy(STYLE, Some(SCRIPT)),
        style => Value::from_safe_string(STYLE.into()),
        script => Value::from_safe_string(SCRIPT.into()),
    };
    let page = render("similar_page.html", values)?;
    Ok(out.write_all(page.as_bytes())?)
}
