//! A first pass over the hand-ins, one in memory at a time, to learn what there is to judge.

use super::StudentResult;
use super::download::HandIn;
use super::shard::Shard;
use super::students::Student;
use crate::finding::Finding;
use crate::judge::Judge;
use crate::submission::Files;
use crate::submission::intake;

pub struct Surveyed {
    pub row: StudentResult,
    pub work: Work,
}

pub enum Work {
    Missing,

    Program {
        hand_in: HandIn,
        fingerprint: String,
        /// Kept apart from the judgement, which students with the same files share.
        findings: Vec<Finding>,
    },
}

pub struct Survey {
    /// The students of this shard, or all.
    pub students: Vec<Surveyed>,
    /// Covers every student's row and files, also those of other shards.
    pub class_digest: String,
    pub class_size: usize,
}

impl Survey {
    pub fn of(class: Vec<Student>, judge: &Judge, shard: Option<Shard>) -> Self {
        let (mut students, mut digest, class_size) =
            (Vec::new(), blake3::Hasher::new(), class.len());
        for Student { mut row, hand_in } in class {
            let read = hand_in.map(|hand_in| (hand_in.read(), hand_in));
            digest.update(serde_json::json!(row).to_string().as_bytes());
            if let Some((intake, _)) = &read {
                digest.update(intake.files.digest().as_bytes());
            }
            if shard.is_some_and(|shard| !shard.holds(&row.key)) {
                continue;
            }
            let work = match read {
                None => Work::Missing,
                Some((intake, hand_in)) => {
                    row.content_digest = content_digest(&intake.files);
                    let prepared = judge.prepare(intake);
                    Work::Program {
                        hand_in,
                        fingerprint: judge.fingerprint(&prepared).digest(),
                        findings: prepared.findings,
                    }
                }
            };
            students.push(Surveyed { row, work });
        }
        Self {
            students,
            class_digest: digest.finalize().to_string(),
            class_size,
        }
    }

    /// Each hand-in that could be read, with its fingerprint.
    pub fn programs(&self) -> impl Iterator<Item = (&str, &HandIn)> {
        self.students
            .iter()
            .filter_map(|student| match &student.work {
                Work::Program {
                    hand_in,
                    fingerprint,
                    ..
                } => Some((fingerprint.as_str(), hand_in)),
                _ => None,
            })
    }
}

/// A digest of the program's bytes, whatever its files are called and whatever report lies beside.
fn content_digest(files: &Files) -> Option<String> {
    let program = (files.contents.iter())
        .filter(|(name, bytes)| !intake::is_document(name) && !bytes.is_empty());
    let mut hashes: Vec<[u8; 32]> = program
        .map(|(_, bytes)| blake3::hash(bytes).into())
        .collect();
    hashes.sort_unstable();
    (!hashes.is_empty()).then(|| blake3::hash(hashes.as_flattened()).to_string())
}
