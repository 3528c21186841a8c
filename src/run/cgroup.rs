//! What the control groups above this process allow, in either version of their interface.

use std::fs;
use std::path::{Path, PathBuf};

use crate::units::ByteSize;

/// The folders of a process's groups and of their ancestors, whose limits all apply.
pub struct Cgroups(Vec<PathBuf>);

impl Cgroups {
    pub fn own() -> Self {
        let membership = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        Self::listed_in(&membership, Path::new("/sys/fs/cgroup"))
    }

    fn listed_in(membership: &str, root: &Path) -> Self {
        let groups = membership
            .lines()
            .filter_map(|line| line.split_once(':')?.1.split_once(":/"));
        let folders = groups
            .filter(|(controller, _)| ["", "pids", "memory"].contains(controller))
            .flat_map(|(controller, group)| {
                Path::new(group)
                    .ancestors()
                    .map(move |group| root.join(controller).join(group))
            });
        Self(folders.collect())
    }

    /// The tightest limit on threads and processes, and how many more it allows now.
    pub fn tasks(&self) -> Option<(u64, u64)> {
        let limits = self.0.iter().filter_map(|group| {
            let most = number(group, "pids.max")?;
            Some((most, most.saturating_sub(number(group, "pids.current")?)))
        });
        limits.min_by_key(|(_, room)| *room)
    }

    pub fn memory(&self) -> Option<ByteSize> {
        // Version 1 writes "no limit" as a number close to 2^63.
        const UNLIMITED: u64 = 1 << 62;
        let limits = self.0.iter().filter_map(|group| {
            number(group, "memory.max").or_else(|| number(group, "memory.limit_in_bytes"))
        });
        limits
            .filter(|bytes| *bytes < UNLIMITED)
            .min()
            .map(ByteSize)
    }
}

fn number(group: &Path, file: &str) -> Option<u64> {
    fs::read_to_string(group.join(file))
        .ok()?
        .trim()
        .parse()
        .ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_ancestor_counts_in_both_versions() {
        let root = tempfile::tempdir().unwrap();
        for (file, value) in [
            ("a/b/pids.max", "100"),
            ("a/b/pids.current", "5"),
            ("a/pids.max", "200"),
            ("a/pids.current", "190"),
            ("a/b/memory.max", "max"),
            ("a/memory.max", "1048576"),
            ("pids/c/pids.max", "40"),
            ("pids/c/pids.current", "1"),
            ("memory/c/memory.limit_in_bytes", "9223372036854771712"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{value}\n")).unwrap();
        }
        let limits = |membership| {
            let groups = Cgroups::listed_in(membership, root.path());
            (groups.tasks(), groups.memory())
        };
        assert_eq!(
            limits("0::/a/b\n"),
            (Some((200, 10)), Some(ByteSize::mib(1)))
        );
        assert_eq!(
            limits("8:pids:/c\n4:memory:/c\n0::/\n"),
            (Some((40, 39)), None)
        );
    }
}
