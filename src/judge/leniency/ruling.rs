//! Ruling again on an output that the plain comparison has found wrong.

use std::io::{Cursor, SeekFrom};

use anyhow::Result;

use super::prompts::Prompts;
use super::{reads, unflushed};
use crate::finding::CheckFinding;
use crate::judge::attempt::{Attempt, Conclusion, Played};
use crate::problem::{Case, Reference, Stream};
use crate::text;
use crate::units::ByteSize;
use crate::verdict::{Ruling, Verdict};

/// Both texts are held in memory, several times over.
const LONGEST: ByteSize = ByteSize::mib(4);

impl Attempt<'_> {
    /// Improves a wrong answer's ruling where the problem allows it. The program has ended cleanly.
    pub(in crate::judge) fn rule_leniently(
        &self,
        case: &Case,
        played: &mut Played,
        output: &mut dyn Stream,
    ) -> Result<Vec<CheckFinding>> {
        let comparison = &self.problem.comparison;
        let Conclusion::IfClean(Some(ruling)) = &mut played.conclusion else {
            return Ok(Vec::new());
        };
        if !comparison.is_lenient() || ruling.verdict != Verdict::WrongAnswer {
            return Ok(Vec::new());
        }
        if output.seek(SeekFrom::End(0))?.max(case.answer.size()?) > LONGEST.0 {
            return Ok(vec![CheckFinding::TooLongForLeniency {
                limit_bytes: LONGEST,
            }]);
        }
        let (mut printed, answer) = (Vec::new(), case.answer.bytes()?);
        output.rewind()?;
        output.read_to_end(&mut printed)?;
        // Bytes that are no text would all be read as the same character.
        let Ok(answer) = str::from_utf8(&answer) else {
            return Ok(Vec::new());
        };
        let printed = String::from_utf8_lossy(&printed);
        let rule = |answer: &str, output: &str| {
            comparison.rule(&mut Cursor::new(answer), &mut Cursor::new(output))
        };

        let mut found = Vec::new();
        let (mut bare_answer, mut bare) = (answer.to_owned(), printed.to_string());
        if comparison.ignores_prompts {
            let reference = self.prompts_of_reference(case)?;
            let own = self.own_prompts(case, &reference, &printed)?;
            bare_answer = reference.remove_from(answer);
            let mut lines = answer.lines().chain(bare_answer.lines());
            bare = match lines.any(|line| line.trim().is_empty()) {
                true => own.remove_from(&printed),
                false => own.remove_with_empty_lines(&printed),
            };
            // A label that the reference prints before it reads may come after the read instead.
            let whole = rule(answer, &bare)?;
            *ruling = if whole.verdict.is_right() {
                whole
            } else {
                rule(&bare_answer, &bare)?
            };
            if ruling.verdict.is_right() {
                return Ok(found);
            }
            let text = own
                .texts()
                .next()
                .map(|text| text::visible(text.as_bytes(), 60));
            found.extend(text.map(|text| CheckFinding::PromptsIgnored { text }));
            // The habits look at this, and must not blame the prompts.
            played.output = bare.as_bytes()[..bare.len().min(played.output.len())].to_vec();
        }
        let credit = comparison.format_credit;
        if credit > 0.0
            && comparison.has_same_values(&case.vocabulary, &given_text(case)?, &bare_answer, &bare)
        {
            if credit >= 1.0 {
                *ruling = Ruling::right(1.0);
                return Ok(Vec::new());
            }
            *ruling = Ruling {
                difference: ruling.difference.take(),
                ..Ruling::right(credit)
            };
            found.insert(0, CheckFinding::OtherLayout { credit });
        }
        Ok(found)
    }

    fn own_prompts(&self, case: &Case, reference: &Prompts, printed: &str) -> Result<Prompts> {
        if !may_hold_prompts(printed) {
            return Ok(Prompts::default());
        }
        let waits = reads::watch(self, case, &first_input(case)?)?;
        let mut prompts = Prompts::of_student(&waits, &case.vocabulary, reference);
        prompts.anywhere = unflushed::patterns(self.program, &case.vocabulary);
        Ok(prompts)
    }

    /// The prompts that the answer may hold. They are kept with the test data, as marks depend on them.
    pub(in crate::judge) fn prompts_of_reference(&self, case: &Case) -> Result<Prompts> {
        let Some(Reference::Program(reference)) = self.problem.programs.reference(self.host) else {
            return Ok(Prompts::default());
        };
        if case.answer.size()? > LONGEST.0
            || !may_hold_prompts(&text::decode(&case.answer.bytes()?))
        {
            return Ok(Prompts::default());
        }
        let digests = (case.input.digest()?, case.answer.digest()?);
        let key = ("waits", self.problem.rules_digest(), &case.name, digests);
        let waits = self.host.builder()?.cache.remember_test_data(&key, || {
            let program = &*reference.program(self.host)?;
            let attempt = Attempt {
                program,
                unwanted: &|| false,
                ..self.with_time_to_spare()
            };
            reads::watch(&attempt, case, &first_input(case)?)
        })?;
        Ok(Prompts::of_reference(&waits, &case.vocabulary))
    }
}

fn may_hold_prompts(output: &str) -> bool {
    output.contains(|it: char| !(it.is_ascii_digit() || it.is_whitespace() || "-.".contains(it)))
}

/// More than is ever typed, with the line end that a person would type last.
fn first_input(case: &Case) -> Result<Vec<u8>> {
    let mut input = case.input.beginning(LONGEST.0)?;
    if input.last().is_some_and(|last| *last != b'\n') {
        input.push(b'\n');
    }
    Ok(input)
}

/// The input, the arguments and the given files.
fn given_text(case: &Case) -> Result<String> {
    let mut given = first_input(case)?;
    given.extend(case.args.join("\n").bytes());
    for (_, file) in &case.files {
        given.push(b'\n');
        given.extend(file.beginning(LONGEST.0)?);
    }
    Ok(text::decode(&given).into_owned())
}
