//! How many programs run at once, and the way for one to run alone.

use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};

use crate::parallel;
use crate::units::ByteSize;

/// What a job may take beside its submission: a compiler, or a runtime's allowance.
const OVERHEAD: ByteSize = ByteSize::mib(384);

/// Two programs on one core's hyperthreads would each seem slower.
static PHYSICAL_CORES: LazyLock<usize> =
    LazyLock::new(|| parallel::cores().min(num_cpus::get_physical()));

/// One for each core, as far as the free memory goes.
pub fn usual_jobs(memory_limit: ByteSize) -> usize {
    let room = free_memory().map_or(usize::MAX, |free| {
        (free.0 / (memory_limit + OVERHEAD).0) as usize
    });
    (*PHYSICAL_CORES).min(room).max(1)
}

/// The least of what the machine has free and what a container or a scheduler allows.
fn free_memory() -> Option<ByteSize> {
    let read = |path: &std::path::Path| std::fs::read_to_string(path).unwrap_or_default();
    let machine = read("/proc/meminfo".as_ref());
    let available = machine.lines().find_map(|line| {
        line.strip_prefix("MemAvailable:")?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    });
    let groups = read("/proc/self/cgroup".as_ref());
    let own = format!(
        "/sys/fs/cgroup{}",
        groups
            .lines()
            .find_map(|line| line.strip_prefix("0::"))
            .unwrap_or_default()
    );
    let allowed = std::path::Path::new(&own)
        .ancestors()
        .filter_map(|group| read(&group.join("memory.max")).trim().parse().ok());
    allowed
        .map(ByteSize)
        .chain(available.map(ByteSize::kib))
        .min()
}

/// First come, first served, so that a wait for all the slots cannot starve.
pub struct JobSlots {
    pub count: usize,
    queue: Mutex<Queue>,
    changed: Condvar,
}

#[derive(Default)]
struct Queue {
    taken: usize,
    next_ticket: u64,
    serving: u64,
}

impl JobSlots {
    pub fn new(count: usize) -> Self {
        Self {
            count,
            queue: Mutex::default(),
            changed: Condvar::new(),
        }
    }

    pub fn with_one<T>(&self, work: impl FnOnce() -> T) -> T {
        let _taken = self.take(1);
        work()
    }

    pub fn with_all<T>(&self, work: impl FnOnce() -> T) -> T {
        let _taken = self.take(self.count);
        work()
    }

    /// Whether each running job could have a second core.
    pub fn has_spare_cores(&self) -> bool {
        2 * self.lock().taken <= *PHYSICAL_CORES
    }

    fn take(&self, slots: usize) -> Taken<'_> {
        let mut queue = self.lock();
        let ticket = queue.next_ticket;
        queue.next_ticket += 1;
        let waits = |queue: &mut Queue| queue.serving != ticket || queue.taken + slots > self.count;
        let mut queue = self
            .changed
            .wait_while(queue, waits)
            .unwrap_or_else(PoisonError::into_inner);
        queue.serving += 1;
        queue.taken += slots;
        self.changed.notify_all();
        Taken(self, slots)
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Taken<'a>(&'a JobSlots, usize);

impl Drop for Taken<'_> {
    fn drop(&mut self) {
        self.0.lock().taken -= self.1;
        self.0.changed.notify_all();
    }
}
