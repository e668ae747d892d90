//! What the core needs of the machine, with a stand-in wherever a browser has no such thing.

pub mod files;
pub mod memory;
pub mod process;

use std::time::Duration;

pub use self::platform::{Pages, cache_folder};
use crate::error::{Error, Result};

/// The time since it was made. It stands still in a browser, whose clock only a script can read.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Option<std::time::Instant>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(cfg!(not(target_family = "wasm")).then(std::time::Instant::now))
    }

    pub fn elapsed(self) -> Duration {
        self.0.map_or(Duration::ZERO, |start| start.elapsed())
    }
}

/// The threads of the current pool that can run at once.
pub fn cores() -> usize {
    rayon::current_num_threads().min(std::thread::available_parallelism().map_or(1, usize::from))
}

/// Runs `work` on a pool of this many threads, or on the current pool.
pub fn on_threads<T: Send>(
    threads: Option<usize>,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let Some(threads) = threads else { return work() };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| Error::failure(format!("cannot start {threads} threads: {cause}")))?
        .install(work)
}

#[cfg(not(target_family = "wasm"))]
mod platform {
    use std::io;
    use std::path::PathBuf;

    /// Zeroed words that go straight back to the system, where an allocator would keep them.
    pub struct Pages(memmap2::MmapMut);

    impl Pages {
        pub fn new(words: usize) -> io::Result<Self> {
            memmap2::MmapMut::map_anon(words * size_of::<u32>()).map(Self)
        }

        /// Asks for huge pages, which spare the processor most of its address lookups.
        pub fn prefer_huge(&self) {
            #[cfg(target_os = "linux")]
            let _only_a_hint = self.0.advise(memmap2::Advice::HugePage);
        }

        #[inline(always)]
        pub fn words(&self) -> &[u32] {
            bytemuck::cast_slice(&self.0)
        }

        pub fn words_mut(&mut self) -> &mut [u32] {
            bytemuck::cast_slice_mut(&mut self.0)
        }
    }

    /// The folder that `URLAB_CACHE` names, or the platform's.
    pub fn cache_folder() -> Option<PathBuf> {
        let named = std::env::var_os("URLAB_CACHE").filter(|folder| !folder.is_empty());
        named.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("urlab")))
    }
}

#[cfg(target_family = "wasm")]
mod platform {
    use std::io;
    use std::path::PathBuf;

    pub struct Pages(Vec<u32>);

    impl Pages {
        pub fn new(words: usize) -> io::Result<Self> {
            let mut pages = Vec::new();
            pages.try_reserve_exact(words)?;
            pages.resize(words, 0);
            Ok(Self(pages))
        }

        pub fn prefer_huge(&self) {}

        #[inline(always)]
        pub fn words(&self) -> &[u32] {
            &self.0
        }

        pub fn words_mut(&mut self) -> &mut [u32] {
            &mut self.0
        }
    }

    pub fn cache_folder() -> Option<PathBuf> {
        Some("cache".into())
    }
}
