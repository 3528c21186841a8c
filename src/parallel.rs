//! Doing independent pieces of work side by side.

use std::io::Write;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;

/// The results, in the order of `items`. The calling thread is one of the `threads`.
pub fn map<'a, T: Sync, R: Send + Sync>(
    items: &'a [T],
    threads: usize,
    work: impl Fn(&'a T) -> R + Sync,
) -> Vec<R> {
    let results: Vec<OnceLock<R>> = items.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let take_turns = || {
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && let Some(item) = items.get(index)
        {
            results[index].get_or_init(|| work(item));
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads.min(items.len()) {
            // Where the system allows no more threads, those that there are do all the work.
            if std::thread::Builder::new()
                .spawn_scoped(scope, take_turns)
                .is_err()
            {
                break;
            }
        }
        take_turns();
    });
    results
        .into_iter()
        .filter_map(OnceLock::into_inner)
        .collect()
}

/// Writes the text of each of `items` in order. Only a few texts are held at a time.
pub fn write_each<T: Sync>(
    out: &mut dyn Write,
    items: &[T],
    text: impl Fn(usize, &T) -> Result<String> + Sync,
) -> Result<()> {
    const AT_ONCE: usize = 128;
    let places = Vec::from_iter(0..items.len());
    for places in places.chunks(AT_ONCE) {
        for text in map(places, cores(), |&at| text(at, &items[at])) {
            out.write_all(text?.as_bytes())?;
        }
    }
    Ok(())
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
