//! How rare a feature is, from the programs that have it.

use super::source::Program;

/// What so few authors have is not common, however small the class.
const HANDFUL: usize = 4;

/// From 1 for a feature of two authors, down to nearly 0 for everybody's.
fn rarity(holders: usize, authors: usize) -> f32 {
    let (others, authors) = (holders.max(2) as f32 - 1.0, authors.max(2) as f32);
    ((authors / others).ln() / authors.ln()).powi(2)
}

/// Of the programs of one year, or of all years, those that have something.
#[derive(Clone, Copy)]
struct Count {
    programs: usize,
    authors: usize,
}

impl Count {
    /// Among a handful of authors, only what all of them have is common, if they wrote many programs.
    fn is_common_in(self, all: Self) -> bool {
        (self.authors > HANDFUL && self.authors * 2 > all.authors)
            || (self.programs > HANDFUL && self.authors > 1 && self.authors == all.authors)
    }
}

struct Counter<'a> {
    author_of: &'a [usize],
    /// The number of the count in which each author was last seen.
    last_seen: Vec<usize>,
    counts: usize,
}

impl Counter<'_> {
    fn count(&mut self, programs: &[usize]) -> Count {
        self.counts += 1;
        let is_new = |at: &&usize| {
            std::mem::replace(&mut self.last_seen[self.author_of[**at]], self.counts) != self.counts
        };
        Count {
            programs: programs.len(),
            authors: programs.iter().filter(is_new).count(),
        }
    }
}

pub struct Rarities<'a> {
    counter: Counter<'a>,
    year_of: Vec<usize>,
    years: Vec<Count>,
    all: Count,
}

impl<'a> Rarities<'a> {
    /// `programs` are in order of year.
    pub fn new(programs: &[Program], author_of: &'a [usize]) -> Self {
        let mut counter = Counter {
            author_of,
            last_seen: vec![0; programs.len()],
            counts: 0,
        };
        let all = Vec::from_iter(0..programs.len());
        let (mut year_of, mut years) = (Vec::new(), Vec::new());
        for year in all.chunk_by(|&a, &b| programs[a].is_of_year_of(&programs[b])) {
            year_of.resize(year_of.len() + year.len(), years.len());
            years.push(counter.count(year));
        }
        Self {
            all: counter.count(&all),
            counter,
            year_of,
            years,
        }
    }

    pub fn authors(&self) -> usize {
        self.all.authors
    }

    /// The rarity of what the ascending `holders` have, and whether it is common. It is judged in
    /// the year in which it is most usual, as each year has its own lectures and handouts.
    pub fn of(&mut self, holders: &[usize]) -> (f32, bool) {
        if holders.len() < 2 {
            return (1.0, false);
        }
        let by_year = holders.chunk_by(|&a, &b| self.year_of[a] == self.year_of[b]);
        let by_year = by_year.map(|year| (year, self.years[self.year_of[year[0]]]));
        let (mut least, mut is_common) = (1.0_f32, false);
        for (holders, all) in by_year.chain([(holders, self.all)]) {
            let count = self.counter.count(holders);
            least = least.min(rarity(count.authors, all.authors));
            is_common |= count.is_common_in(all);
        }
        (least, is_common)
    }
}
