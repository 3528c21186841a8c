//! Where a program that ran out of time was at work.
//!
//! It runs again with a probe, which lets it work for a while, samples its stack, prints the samples
//! and ends it. A sample is a line `grader-sample`, and then each frame as a tab, a file, a colon and a
//! line, the innermost first. A line `grader-past-end` says that it kept reading at the input's end.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::subject::{Subject, Tested};
use crate::finding::{Cause, Construct, Finding};
use crate::judge::habits::Sources;
use crate::problem::Task;
use crate::submission::{Plan, Program, SourceLine};
use crate::syntax::{Grammar, Syntax};
use crate::text;

/// The probes hold this delay as a placeholder.
const DELAY: &str = "DELAY_MS = 1234";
const SHORTEST_DELAY: Duration = Duration::from_millis(30);
const LONGEST_DELAY: Duration = Duration::from_millis(1500);
/// What sampling and printing may take. The probe ends the run itself, but naming the lines of a
/// Rust program takes over a second, and longer on a busy machine.
const SAMPLING: Duration = Duration::from_secs(6);
const FEWEST_SAMPLES: usize = 6;

type Sample = Vec<SourceLine>;

pub fn find(subject: &Subject, tested: Tested) -> anyhow::Result<Option<Finding>> {
    // By then a program has read its input, and a slow one is in its slow part.
    // One that met the limit of output was in its loop when it was stopped, which may be much sooner.
    let used = Duration::from_secs_f64(tested.run.result.cpu_ms / 1000.0);
    let delay = (subject.attempt.limits.time / 4).min(2 * used);
    let delay = delay.clamp(SHORTEST_DELAY, LONGEST_DELAY);
    let build = || with_probe(subject, &tested.case.task, delay);
    let Some(program) = subject.attempt.host.slots.with_one(build)? else {
        return Ok(None);
    };
    let run = subject.rerun(&program, tested, delay + SAMPLING);
    let said = text::decode(&run.stderr).replace(&program.folder.argument(""), "");
    let frame = |frame: &str| {
        let (file, line) = frame.rsplit_once(':')?;
        subject.sources.own_line(file, line.parse().ok()?)
    };
    let samples = said
        .lines()
        .filter_map(|line| line.strip_prefix("grader-sample"));
    let samples: Vec<Sample> = samples
        .map(|it| it.split('\t').filter_map(frame).collect())
        .collect();
    let Some((inside, place)) = hot_spot(&subject.sources, &samples) else {
        return Ok(None);
    };
    let cause = match said.lines().any(|line| line == "grader-past-end") {
        true => Cause::KeptReading,
        false => Cause::Spinning { inside },
    };
    Ok(Some(tested.finding(cause, Some(&place))))
}

fn with_probe(subject: &Subject, task: &Task, delay: Duration) -> anyhow::Result<Option<Program>> {
    let (builder, settings) = (
        subject.judge.builder()?,
        &subject.judge.problem.build_settings,
    );
    let mut plan: Plan = subject.plan.clone();
    let Some(grammar) = plan.language.as_ref().and_then(|language| language.grammar) else {
        return Ok(None);
    };
    let timed = |probe: &str| probe.replace(DELAY, &format!("DELAY_MS = {}", delay.as_millis()));
    let mut add = |name: &str, probe: String| {
        plan.files
            .contents
            .insert(name.to_owned(), probe.into_bytes());
        plan.sources.push(name.to_owned());
        name.to_owned()
    };
    let quoted = |name: &str| serde_json::Value::from(name).to_string();
    match grammar {
        Grammar::C | Grammar::Cpp => {
            let probe = timed(include_str!("probes/probe.c"));
            return builder.build_for_diagnosis(subject.plan, settings, Some(&probe));
        }
        Grammar::Python if *task != Task::Program => {
            let files = &mut plan.files.contents;
            let probe = timed(include_str!("probes/probe.py"));
            files.insert("grader_probe.py".to_owned(), probe.into_bytes());
            for name in &subject.plan.own_sources {
                import_probe(files.entry(name.clone()).or_default());
            }
        }
        Grammar::Java if *task != Task::Program => {
            add(
                "GraderProbe.java",
                timed(include_str!("probes/GraderProbe.java")),
            );
            for (file, syntax) in subject.sources.all() {
                start_probe_in_classes(
                    syntax,
                    plan.files.contents.entry(file.to_owned()).or_default(),
                );
            }
        }
        Grammar::Python => {
            let probe = timed(include_str!("probes/probe.py"));
            plan.main = add(
                "grader_probe.py",
                probe.replace("\"main.py\"", &quoted(&subject.plan.main)),
            );
        }
        Grammar::Java => {
            let Some(class) = subject.attempt.program.main_class() else {
                return Ok(None);
            };
            let probe = timed(include_str!("probes/GraderProbe.java"));
            plan.main = add(
                "GraderProbe.java",
                probe.replace("\"Main\"", &quoted(&class)),
            );
        }
        Grammar::Rust => {
            // After the last line, so that no line moves.
            let module = format!(
                "\nmod grader_probe {{\n{}}}\n",
                include_str!("probes/probe.rs")
            );
            let module = module.replace(
                "DELAY_MS: i64 = 1234",
                &format!("DELAY_MS: i64 = {}", delay.as_millis()),
            );
            plan.files
                .contents
                .entry(plan.main.clone())
                .or_default()
                .extend(module.bytes());
            return Ok(builder.build_with_lines(&plan, settings));
        }
    }
    Ok(builder.build(&plan, settings).ok())
}

/// On a line of its own before any code, as top-level code may never end. The probe allows for that line.
fn import_probe(source: &mut Vec<u8>) {
    let future = memchr::memmem::rfind(source, b"from __future__");
    let line_end = future.and_then(|at| Some(at + memchr::memchr(b'\n', &source[at..])?));
    let at = line_end.map_or(0, |end| end + 1);
    source.splice(at..at, *b"import grader_probe\n");
}

/// By reflection, as a class in a package cannot name the probe's.
fn start_probe_in_classes(syntax: &Syntax, source: &mut Vec<u8>) {
    const START: &str = "static { try { java.lang.Class.forName(\"GraderProbe\").getMethod(\"start\").invoke(null); } \
        catch (ReflectiveOperationException ignored) {} }";
    let classes = (syntax.find(&["class"])).filter(|&at| syntax.tokens[at].depth == 0);
    for class in Vec::from_iter(classes).into_iter().rev() {
        if let Some(brace) = (class..syntax.tokens.len()).find(|&at| syntax.reads(at, &["{"])) {
            let at = syntax.tokens[brace].range.end;
            source.splice(at..at, START.bytes());
        }
    }
}

/// The recursive function, else the innermost loop, else the line, that nearly all samples share.
fn hot_spot(sources: &Sources, samples: &[Sample]) -> Option<(Construct, SourceLine)> {
    if samples.len() < FEWEST_SAMPLES {
        return None;
    }
    let is_usual = |test: &dyn Fn(&Sample) -> bool| {
        samples.iter().filter(|it| test(it)).count() * 8 >= samples.len() * 7
    };
    let spans = |of: fn(&Syntax) -> Vec<RangeInclusive<u32>>| -> Vec<_> {
        let each = sources
            .all()
            .flat_map(|(file, syntax)| of(syntax).into_iter().map(move |lines| (file, lines)));
        each.collect()
    };
    let frames_in = |sample: &Sample, (file, lines): &(&str, RangeInclusive<u32>)| -> Vec<usize> {
        let is_inside = |at: &usize| sample[*at].file == *file && lines.contains(&sample[*at].line);
        (0..sample.len()).filter(is_inside).collect()
    };
    let innermost = |spans: Vec<(&str, RangeInclusive<u32>)>, least_frames: usize| {
        let usual = spans
            .into_iter()
            .filter(|span| is_usual(&|sample| frames_in(sample, span).len() >= least_frames));
        let depth = |span: &_| {
            samples
                .iter()
                .filter_map(|it| frames_in(it, span).first().copied())
                .sum::<usize>()
        };
        let (file, lines) =
            usual.min_by_key(|span| (depth(span), span.1.end() - span.1.start()))?;
        Some(SourceLine {
            file: file.to_owned(),
            line: *lines.start(),
        })
    };
    let recursion =
        innermost(spans(Syntax::function_lines), 3).map(|place| (Construct::Recursion, place));
    let statement = || {
        let mut lines = samples.iter().filter_map(|sample| sample.first());
        let place = lines.find(|line| is_usual(&|sample| sample.first() == Some(line)))?;
        Some((Construct::Statement, place.clone()))
    };
    recursion
        .or_else(|| Some((Construct::Loop, innermost(spans(Syntax::loops), 1)?)))
        .or_else(statement)
}
