//! The sole right to write into a folder, on file systems with no locks too.
//!
//! The holder makes a numbered file, which only one process can do, and changes it every second. If
//! it stops, another process takes over by making the next number. The holder then finds its file
//! gone, and writes no more.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::error::{Error, FileContext, Result};
use crate::host::files;
use crate::progress::locked;

const PREFIX: &str = "run.lease-";
const BEAT: Duration = Duration::from_secs(1);
/// A holder that has been silent for this long is taken for dead.
const SILENCE: Duration = Duration::from_secs(10);

pub struct Lease {
    path: PathBuf,
    /// Tells this holder's file from a later one of the same name.
    token: String,
    /// When the file was last seen to be this holder's.
    confirmed: Mutex<Instant>,
    /// The thread that changes the file, and what stops it.
    heart: Mutex<Option<(Sender<()>, JoinHandle<()>)>>,
}

pub fn in_use(folder: &Path) -> Error {
    Error::input(format!("another run is using {}", folder.display()))
}

impl Lease {
    /// The number of a lease's file.
    pub fn number(path: &Path) -> Option<u64> {
        path.file_name()?.to_str()?.strip_prefix(PREFIX)?.parse().ok()
    }

    /// Refuses a folder that a live process holds. Returns the files of dead holders.
    pub fn check_vacant(folder: &Path) -> Result<Vec<PathBuf>> {
        let mut leases = files::children(folder);
        leases.retain(|path| Self::number(path).is_some());
        if leases.iter().any(|path| is_alive(path)) { Err(in_use(folder)) } else { Ok(leases) }
    }

    #[cfg_attr(not(feature = "reports"), expect(dead_code, reason = "only writers take one"))]
    pub fn take(folder: &Path) -> Result<Self> {
        let dead = Self::check_vacant(folder)?;
        let last = dead.iter().filter_map(|path| Self::number(path)).max().unwrap_or(0);
        let path = folder.join(format!("{PREFIX}{}", last.saturating_add(1)));
        let mut file = match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => return Err(in_use(folder)),
            created => created.cannot("write", &path)?,
        };
        let token = format!("{:016x}", RandomState::new().hash_one(()));
        let signed = files::mark_owner(&mut file, &path)
            .and_then(|()| writeln!(file, "{token}"))
            .and_then(|()| file.stream_position());
        let end = signed.inspect_err(|_| drop(fs::remove_file(&path))).cannot("write", &path)?;
        dead.iter().try_for_each(|path| files::remove(path))?;
        let (stop, stopped) = channel();
        let beating = move || {
            for count in 0_u64.. {
                // A beat that fails can only lose the lease, which `check` notices.
                let _ = beat(&mut file, end, count);
                if stopped.recv_timeout(BEAT) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
            }
        };
        let thread = thread::Builder::new().spawn(beating).cannot("hold", &path)?;
        let heart = Mutex::new(Some((stop, thread)));
        Ok(Self { path, token, confirmed: Mutex::new(Instant::now()), heart })
    }

    /// To be called before each write. It fails if another process took over while this one was
    /// suspended.
    pub fn check(&self) -> Result<()> {
        let mut confirmed = locked(&self.confirmed);
        if confirmed.elapsed() > BEAT {
            if !self.is_held() {
                let folder = files::parent(&self.path).display();
                return Err(Error::input(format!("another run has taken over {folder}")));
            }
            *confirmed = Instant::now();
        }
        Ok(())
    }

    fn is_held(&self) -> bool {
        match fs::read_to_string(&self.path) {
            Ok(text) => text.contains(&self.token),
            // Windows lets no other handle read a locked file.
            Err(error) => error.kind() != ErrorKind::NotFound,
        }
    }

    /// For a process that exits without dropping it.
    pub fn release(&self) {
        if let Some((stop, thread)) = locked(&self.heart).take() {
            drop(stop);
            let _ = thread.join();
            if self.is_held() {
                // One that is left behind only makes the next run wait.
                let _ = fs::remove_file(&self.path);
            }
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.release();
    }
}

fn beat(file: &mut File, place: u64, count: u64) -> io::Result<()> {
    file.seek(SeekFrom::Start(place))?;
    file.write_all(format!("{count}\n").as_bytes())?;
    // Other nodes see only what has been synced.
    files::sync(file)
}

/// It watches the file rather than read its time, since the nodes' clocks may differ.
fn is_alive(path: &Path) -> bool {
    if files::is_locked(path) {
        return true;
    }
    if files::has_dead_owner(path) {
        return false;
    }
    let Ok(first) = fs::read(path) else { return false };
    let began = Instant::now();
    while began.elapsed() < SILENCE {
        thread::sleep(BEAT / 10);
        match fs::read(path) {
            Ok(now) if now == first => {}
            // It has beaten, or another process has just taken over or given up.
            _ => return true,
        }
    }
    false
}
