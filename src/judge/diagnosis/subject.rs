//! The program under diagnosis, and how it did on each case.

use std::time::Duration;

use crate::finding::{Diagnosis, Finding, HabitFinding, Kind, RunFinding};
use crate::judge::attempt::{Attempt, CaseRun};
use crate::judge::habits::Sources;
use crate::judge::judging::Judge;
use crate::problem::Case;
use crate::submission::{Plan, Program, SourceLine};
use crate::verdict::Verdict;

pub struct Subject<'a> {
    pub judge: &'a Judge,
    pub attempt: &'a Attempt<'a>,
    pub plan: &'a Plan,
    pub sources: Sources<'a>,
    /// One for each of the judge's cases.
    pub runs: &'a [CaseRun],
    /// What is already known, so that no cause is given twice.
    pub known: &'a [Finding],
}

#[derive(Clone, Copy)]
pub struct Tested<'a> {
    pub case: &'a Case,
    pub run: &'a CaseRun,
}

impl<'a> Subject<'a> {
    /// The cases that ran. Public ones come first, as the student may see what they show.
    pub fn tested(&self) -> Vec<Tested<'a>> {
        let all = self.judge.tests.cases.iter().zip(self.runs);
        let mut tested: Vec<_> = all.map(|(case, run)| Tested { case, run }).collect();
        tested.retain(|it| it.run.result.verdict != Verdict::Skipped);
        tested.sort_by_key(|it| !it.case.public);
        tested
    }

    pub fn failures(&self) -> Vec<Tested<'a>> {
        let mut failures = self.tested();
        failures.retain(|it| it.run.result.lost_marks());
        failures
    }

    pub fn has_habit(&self, is_wanted: impl Fn(&HabitFinding) -> bool) -> bool {
        (self.known.iter())
            .any(|found| matches!(&found.kind, Kind::Habit(habit) if is_wanted(habit)))
    }

    /// The tokens of a line.
    pub fn words_on(&self, place: &SourceLine) -> Vec<String> {
        let source = self.sources.all().filter(|(file, _)| *file == place.file);
        let words = source.flat_map(|(_, syntax)| {
            let tokens = syntax.tokens.iter().filter(|it| it.line == place.line);
            tokens.map(|token| syntax.text(&token.range).into_owned())
        });
        words.collect()
    }

    pub fn is_in_loop(&self, finding: &Finding) -> bool {
        let mut sources = self.sources.all();
        let source = sources.find(|(file, _)| finding.file.as_deref() == Some(file));
        source.zip(finding.line).is_some_and(|((_, syntax), line)| {
            syntax.loops().iter().any(|lines| lines.contains(&line))
        })
    }

    /// Runs another build of the program on the input that counted.
    pub fn rerun(&self, program: &Program, tested: Tested, time: Duration) -> CaseRun {
        let mut attempt = Attempt {
            program,
            overrun: 1.0,
            keep_dialogue: false,
            ..*self.attempt
        };
        attempt.limits.time = time;
        (attempt.host.slots).with_one(|| attempt.run_again_once(tested.case, tested.run))
    }
}

impl Tested<'_> {
    pub fn ended_normally(&self) -> bool {
        matches!(
            self.run.result.verdict,
            Verdict::Accepted | Verdict::Partial | Verdict::WrongAnswer
        )
    }

    /// Whether it has printed all that it meant to, even if `main` then returned a wrong status.
    pub fn finished_printing(&self) -> bool {
        let returned = |found: &Finding| {
            matches!(
                found.kind,
                Kind::Run(RunFinding::ExitStatus {
                    from_main: true,
                    ..
                })
            )
        };
        self.ended_normally()
            || (!self.run.output.is_empty() && self.run.result.findings.iter().any(returned))
    }

    /// Enough for the same run again. One that never ended gets only a short try.
    pub fn time_for_a_rerun(&self) -> Duration {
        match self.run.result.verdict {
            Verdict::TimeLimit => Duration::ZERO,
            _ => Duration::from_secs_f64(self.run.result.cpu_ms / 250.0),
        }
    }

    /// Whether the program was still at work when a limit stopped it.
    pub fn was_spinning(&self) -> bool {
        self.run.result.findings.iter().any(|found| {
            matches!(
                found.kind,
                Kind::Run(RunFinding::CpuLimit { .. } | RunFinding::OutputLimit { .. })
            )
        })
    }

    pub fn finding(&self, diagnosis: impl Into<Diagnosis>, place: Option<&SourceLine>) -> Finding {
        let case = Some(self.case.name.clone());
        let diagnosis = Diagnosis {
            case,
            ..diagnosis.into()
        };
        match place {
            Some(place) => Finding::on_line(diagnosis, &place.file, place.line),
            None => diagnosis.into(),
        }
    }
}
