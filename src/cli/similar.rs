//! `grader similar`: which of some programs are alike, with no problem and no tests.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::console;
use super::flags::HostFlags;
use super::status::Status;
use crate::assignment::Part;
use crate::class::similar::{Background, programs};
use crate::class::{self, Download, Layout, Roster};
use crate::report::{html, similar};
use crate::similarity::{Comparison, Corpus};
use crate::{atomic, parallel};

const EXAMPLES: &str = "\
Examples:
  grader similar submissions.zip --page similar.html
  grader similar submissions.zip --starter kit --earlier 2026.zip --earlier 2025.zip
  grader similar programs --json --all

`grader grade` makes the same comparison, and shows it in its report.";

/// Find the programs of a class that are more alike than the rest
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A course site's download, or a folder or zip with a file, folder or zip per program
    folder: PathBuf,
    #[command(flatten)]
    against: SimilarFlags,
    /// A CSV of names, ids or emails. Those who share a `group` or `team` in it are not a pair
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// How FOLDER is laid out
    #[arg(long, value_enum, default_value_t, hide_default_value = true)]
    layout: Layout,
    /// Write a web page that shows each pair side by side
    #[arg(long, value_name = "FILE.html")]
    page: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Give every pair, and not only those that stand out
    #[arg(long, requires = "json")]
    all: bool,
    /// Threads to use [default: one a core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Changes to the table of languages [default: ~/.config/grader/languages.toml]
    #[arg(long, value_name = "FILE")]
    languages: Option<PathBuf>,
}

/// What a class's programs are set against.
#[derive(clap::Args)]
pub struct SimilarFlags {
    /// An earlier year's download, in which to look for similar programs too; may be repeated
    #[arg(long, value_name = "PATH")]
    earlier: Vec<PathBuf>,
    /// Code that everybody may use, and that makes no programs similar; may be repeated
    #[arg(long, value_name = "PATH")]
    starter: Vec<PathBuf>,
}

impl SimilarFlags {
    /// Reads the starter code and lists the earlier downloads, as [`Download::open`] does.
    pub fn open(&self, class: &Path, out: &Path, parts: &[Part]) -> Result<Background<'_>> {
        let mut seen = vec![class.canonicalize()?];
        let mut classes = Vec::new();
        for path in &self.earlier {
            let download = Download::open(path, Layout::Auto, out, parts)?;
            let (real, shown) = (path.canonicalize()?, path.display());
            ensure!(
                !seen.contains(&real),
                "{shown} is given twice; give each year's download once"
            );
            seen.push(real);
            download
                .notes
                .iter()
                .for_each(|text| console::note(&format!("in {shown}: {text}")));
            classes.push((path.as_path(), class::enrol(download.hand_ins, None)));
        }
        Ok(Background {
            starter: programs::starter_files(&self.starter)?,
            earlier: classes,
        })
    }

    pub fn earlier(&self) -> impl Iterator<Item = &Path> {
        self.earlier.iter().map(PathBuf::as_path)
    }
}

/// No mark depends on the comparison, so its failure does not keep the marks from being written.
pub fn or_warn(compared: Result<Vec<Comparison>>) -> Vec<Comparison> {
    let warn = |error: &anyhow::Error| {
        console::warn(&format!("the programs were not compared: {error:#}"))
    };
    compared.inspect_err(warn).unwrap_or_default()
}

pub fn run(args: &Args) -> Result<Status> {
    let host = HostFlags {
        languages: args.languages.clone(),
        ..HostFlags::default()
    };
    let languages = host.languages()?;
    let jobs = args.jobs.map_or_else(parallel::cores, usize::from);
    if let Some(page) = &args.page {
        // A slip of the hand must not replace a student's file.
        let is_page = page
            .extension()
            .is_some_and(|it| it == "html" || it == "htm");
        ensure!(is_page, "give --page a name that ends in .html");
    }
    let roster = args.roster.as_deref().map(Roster::read).transpose()?;
    let no_results = Path::new("");
    let download = Download::open(&args.folder, args.layout, no_results, &[])?;
    download.notes.iter().for_each(|text| console::note(text));
    let background = args.against.open(&args.folder, no_results, &[])?;
    let starter = programs::starter(&background.starter, &languages);
    let mut all = programs::of_class(
        &class::enrol(download.hand_ins, roster.as_ref()),
        &languages,
        jobs,
    );
    for (path, class) in background.earlier {
        let earlier = programs::of_class(&class, &languages, jobs).into_iter();
        all.extend(earlier.map(|program| programs::earlier(program, path)));
    }

    let corpus = Corpus::new(all, starter, jobs)?;
    let every_pair = args.all.then(|| corpus.every_pair()).transpose()?;
    let comparison = corpus.compare(true);
    let title = args.folder.to_string_lossy();
    if let Some(page) = &args.page {
        atomic::replace(page, |out| {
            html::similar::write_page(out, &title, &comparison)
        })?;
    }
    match args.json {
        true => console::print_with(|out| similar::write_json(out, &comparison, every_pair))?,
        false => console::print(&similar::terminal(
            &title,
            &comparison,
            args.page.as_deref(),
        ))?,
    }
    Ok(Status::Success)
}
