//! One student's record, from the hand-in to the mark.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::basis::Inputs;
use super::mark::{Breakdown, Decided, Mark};
use super::student::Student;
use crate::assignment::Scheme;
use crate::finding::{Category, Finding};
use crate::judge::Judgement;
use crate::verdict::Verdict;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StudentResult {
    pub student: Student,
    pub origin: Origin,
    /// One for each part, or none without a hand-in.
    pub parts: Vec<PartResult>,
    /// What concerns an assignment's hand-in as a whole.
    pub findings: Vec<Finding>,
    pub decided: Decided,
    pub breakdown: Breakdown,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct PartResult {
    /// Empty for a lone problem.
    #[serde(default)]
    pub name: String,
    /// Equal for byte-identical programs, whatever their files are called.
    pub content_digest: Option<String>,
    /// `None` for an absent part, and in the results of release 0.1.
    pub inputs: Option<Inputs>,
    pub judgement: Judgement,
}

/// Where the files that were judged came from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub download: Option<Downloaded>,
    /// A digest of the decisions' `entry` and `use`; empty if there were none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub choices: String,
    /// A digest of the files that `use` named; empty if there were none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub replacements: String,
}

/// The whole hand-in, as the download had it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Downloaded {
    /// Its name in the folder's store.
    pub stored: String,
    /// A digest of its files.
    pub files: String,
}

/// A reason for a look, with the name of the part that it concerns, if it is not the whole.
#[derive(Clone, Copy)]
pub struct Reason<'a> {
    pub part: &'a str,
    pub finding: &'a Finding,
}

impl StudentResult {
    /// The breakdown is left for `derive_mark`.
    pub(super) fn from_stored(mut row: Map<String, Value>) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct Rest {
            #[serde(default)]
            origin: Origin,
            #[serde(default)]
            parts: Vec<PartResult>,
            #[serde(default)]
            hand_in_findings: Vec<Finding>,
            #[serde(default)]
            decided: Decided,
        }
        let student = Student::deserialize(&row)?;
        // A lone problem's part stands in the student's own object.
        if row.get("judgement").is_some_and(Value::is_object) {
            let fields = ["content_digest", "inputs", "judgement"];
            let part = Map::from_iter(fields.iter().filter_map(|name| row.remove_entry(*name)));
            row.insert("parts".into(), vec![part].into());
        }
        let rest = Rest::deserialize(row)?;
        Ok(Self {
            student,
            origin: rest.origin,
            parts: rest.parts,
            findings: rest.hand_in_findings,
            decided: rest.decided,
            breakdown: Breakdown::default(),
        })
    }

    /// Of a hand-in that is judged by itself, with nobody's name and no decisions.
    pub fn of_judgements(
        scheme: &Scheme,
        judgements: Vec<Judgement>,
        findings: Vec<Finding>,
    ) -> Self {
        let parts = scheme
            .parts
            .iter()
            .zip(judgements)
            .map(|(part, judgement)| PartResult {
                name: part.name.clone(),
                content_digest: None,
                inputs: None,
                judgement,
            });
        let mut row = Self {
            parts: parts.collect(),
            findings,
            ..Self::default()
        };
        row.derive_mark(scheme);
        row
    }

    pub fn derive_mark(&mut self, scheme: &Scheme) {
        let judged = Vec::from_iter(self.judgements().map(|judged| judged.score));
        self.breakdown = Breakdown::derive(scheme, &self.student, &judged, &self.decided);
    }

    pub fn has_hand_in(&self) -> bool {
        !self.parts.is_empty()
    }

    /// Whether the download had a hand-in. A decision can give one to a student who had none.
    pub fn was_downloaded(&self) -> bool {
        !self.student.source.is_empty()
    }

    /// Whether there is anything to tell the student.
    pub fn has_feedback(&self) -> bool {
        self.has_hand_in() || self.breakdown.score.is_some() || self.comment().is_some()
    }

    pub fn judgements(&self) -> impl Iterator<Item = &Judgement> + Clone {
        self.parts.iter().map(|part| &part.judgement)
    }

    pub fn comment(&self) -> Option<&str> {
        Some(&*self.decided.comment).filter(|comment| !comment.is_empty())
    }

    /// The judge's verdict, and the final score.
    pub fn mark(&self) -> Mark {
        Mark {
            verdict: Verdict::of_parts(self.judgements().map(|judged| judged.verdict)),
            score: self.breakdown.score,
        }
    }

    /// Why a person should look at this student. A fault counts, as it leaves no mark. Doubts
    /// about a score end when the teacher replaces it.
    pub fn reasons_to_look(&self) -> impl Iterator<Item = Reason<'_>> {
        let open = (self.parts.iter().enumerate())
            .filter(|(at, _)| self.decided.score.is_none() && self.decided.part(*at).is_none())
            .map(|(_, part)| part);
        let lowest = (open.clone().map(|part| part.judgement.score))
            .find(|score| *score != Some(100.0))
            .unwrap_or(Some(100.0));
        let of_parts = open.map(|it| (&*it.name, &it.judgement.findings, it.judgement.score));
        let of_whole = [
            &self.findings,
            &self.student.findings,
            &self.decided.findings,
            &self.breakdown.findings,
        ];
        (of_parts.chain(of_whole.map(|findings| ("", findings, lowest)))).flat_map(
            |(part, findings, score)| {
                (findings.iter())
                    .filter(move |it| it.needs_look(score) || it.category() == Category::Fault)
                    .map(move |finding| Reason { part, finding })
            },
        )
    }
}
