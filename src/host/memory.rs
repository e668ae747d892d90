//! How much memory a solve can take without swapping or being killed.

use std::fs;
use std::path::Path;
use std::process::Command;

/// In bytes, or `None` if the system does not say.
pub fn free() -> Option<u64> {
    match std::env::consts::OS {
        "linux" | "android" => free_on_linux(Path::new("/")),
        "macos" => {
            let output = Command::new("/usr/bin/vm_stat").output().ok()?;
            free_in_vm_stat(&String::from_utf8_lossy(&output.stdout))
        }
        #[cfg(windows)]
        "windows" => winsafe::GlobalMemoryStatusEx().ok().map(|status| status.ullAvailPhys),
        // Half of what 32 bits can address, since a browser's cache takes memory too.
        _ if cfg!(target_family = "wasm") => Some(1 << 31),
        _ => None,
    }
}

/// The number after `name` on the line that starts with it.
fn field(text: &str, name: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix([' ', ':']))?;
    rest.split_whitespace().next()?.trim_end_matches('.').parse().ok()
}

/// Active, wired and compressed pages are in use, so they do not count.
fn free_in_vm_stat(report: &str) -> Option<u64> {
    let (_, rest) = report.split_once("page size of ")?;
    let page_bytes: u64 = rest.split(' ').next()?.parse().ok()?;
    let pages =
        ["Pages free", "Pages speculative", "Pages inactive"].map(|name| field(report, name));
    Some(page_bytes * pages.into_iter().sum::<Option<u64>>()?)
}

/// The least of what the machine has and what each control group above this process still allows.
fn free_on_linux(root: &Path) -> Option<u64> {
    let read = |path: &str| fs::read_to_string(root.join(path)).unwrap_or_default();
    let mut amounts = Vec::from_iter(
        field(&read("proc/meminfo"), "MemAvailable").map(|kibibytes| kibibytes * 1024),
    );
    for line in read("proc/self/cgroup").lines() {
        let [_, controllers, group] = line.splitn(3, ':').collect::<Vec<_>>()[..] else { continue };
        let version = match controllers {
            "" => CGROUP_V2,
            _ if controllers.split(',').any(|name| name == "memory") => CGROUP_V1,
            _ => continue,
        };
        // A container may see its own group at the top of the mount, which the last ancestor
        // reaches.
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        amounts
            .extend(groups.filter_map(|group| version.room(&root.join(version.mount).join(group))));
    }
    amounts.into_iter().min()
}

/// Where a version of Linux's control groups keeps its figures.
struct Cgroup {
    mount: &'static str,
    /// Above any of these a process is killed, or slowed to a crawl.
    limit_files: &'static [&'static str],
    /// The fields of `memory.stat` that leave out cached files, which the kernel drops when it
    /// needs to.
    used_fields: [&'static str; 2],
}

const CGROUP_V1: Cgroup = Cgroup {
    mount: "sys/fs/cgroup/memory",
    limit_files: &["memory.limit_in_bytes"],
    used_fields: ["total_rss", "total_shmem"],
};
const CGROUP_V2: Cgroup = Cgroup {
    mount: "sys/fs/cgroup",
    limit_files: &["memory.max", "memory.high"],
    used_fields: ["anon", "shmem"],
};

impl Cgroup {
    /// `None` if the group has no limit.
    fn room(&self, group: &Path) -> Option<u64> {
        let read = |name: &str| fs::read_to_string(group.join(name)).unwrap_or_default();
        let limits = self.limit_files.iter().filter_map(|name| read(name).trim().parse().ok());
        let limit: u64 = limits.min()?;
        let statistics = read("memory.stat");
        let used = self.used_fields.iter().filter_map(|name| field(&statistics, name)).sum();
        Some(limit.saturating_sub(used))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn free_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in
            [("proc/meminfo", "MemFree:  10 kB\nMemAvailable:    1000 kB\n")].iter().chain(files)
        {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        free_on_linux(root.path())
    }

    #[test]
    fn linux_gives_the_least_of_the_machine_and_every_group_above_the_process() {
        assert_eq!(free_with(&[]), Some(1_024_000));
        let job_step = [
            ("proc/self/cgroup", "0::/job/step\n"),
            ("sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("sys/fs/cgroup/job/memory.max", "5000\n"),
            ("sys/fs/cgroup/job/memory.stat", "anon_thp 7\nanon 1000\nfile 3000\n"),
        ];
        assert_eq!(free_with(&job_step), Some(4000));
        let throttled = [
            ("proc/self/cgroup", "0::/job\n"),
            ("sys/fs/cgroup/job/memory.max", "9000\n"),
            ("sys/fs/cgroup/job/memory.high", "5000\n"),
            ("sys/fs/cgroup/job/memory.stat", "anon 1000\nshmem 500\nfile 3000\n"),
        ];
        assert_eq!(free_with(&throttled), Some(3500));
        let container = [
            ("proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/1\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "9000\n"),
            ("sys/fs/cgroup/memory/memory.stat", "rss 1\ntotal_rss 2000\n"),
        ];
        assert_eq!(free_with(&container), Some(7000));
    }

    #[test]
    fn macos_does_not_count_active_pages() {
        let report = "Mach Virtual Memory Statistics: (page size of 16384 bytes)\nPages free:   \
                      100.\nPages active:   9000.\nPages inactive:   20.\nPages speculative:   \
                      3.\n";
        assert_eq!(free_in_vm_stat(report), Some(123 * 16384));
    }

    #[test]
    fn this_machine_has_some() {
        assert!(free().is_some_and(|bytes| bytes > 1 << 20));
    }
}
