//! The disk as the editor's storage.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime};
use std::{env, thread};

use keyon_session::platform::storage::{FileWatch, SharedSink, Storage};

use super::files::Disk;
use super::waker::Waker;

/// The time between two looks at a watched file.
const POLL: Duration = Duration::from_millis(500);

/// The file system.
#[derive(Default)]
pub struct DiskStorage {
    waker: Waker,
}

impl DiskStorage {
    /// `waker` is woken when a watched file changes.
    pub fn new(waker: Waker) -> Self {
        Self { waker }
    }
}

impl Storage for DiskStorage {
    fn sink(&self) -> SharedSink {
        Arc::new(Disk)
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
    }

    fn working_folder(&self) -> PathBuf {
        env::current_dir().unwrap_or_default()
    }

    fn home_folder(&self) -> Option<PathBuf> {
        env::home_dir()
    }

    /// The watch has a thread, so that an idle editor need not draw in order to look.
    fn watch(&self, path: &Path) -> Box<dyn FileWatch> {
        let has_changed = Arc::new(AtomicBool::new(true));
        let poller = Poller {
            path: path.to_owned(),
            last_stamp: Stamp::of(path),
            has_changed: Arc::downgrade(&has_changed),
            waker: self.waker.clone(),
        };
        thread::spawn(move || poller.run());
        Box::new(DiskWatch { has_changed })
    }
}

struct DiskWatch {
    has_changed: Arc<AtomicBool>,
}

impl FileWatch for DiskWatch {
    fn take_change(&mut self) -> bool {
        self.has_changed.swap(false, Ordering::Relaxed)
    }
}

/// What shows that a file has changed, without reading it.
#[derive(PartialEq)]
struct Stamp {
    modified: Option<SystemTime>,
    bytes: u64,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        Some(Self { modified: file.modified().ok(), bytes: file.len() })
    }
}

/// The thread's side of a watch.
struct Poller {
    path: PathBuf,
    last_stamp: Option<Stamp>,
    has_changed: Weak<AtomicBool>,
    waker: Waker,
}

impl Poller {
    /// Looks at the file until the watch is dropped.
    fn run(mut self) {
        loop {
            thread::sleep(POLL);
            let Some(has_changed) = self.has_changed.upgrade() else { return };
            let stamp = Stamp::of(&self.path);
            if stamp != self.last_stamp {
                self.last_stamp = stamp;
                has_changed.store(true, Ordering::Relaxed);
                self.waker.wake();
            }
        }
    }
}
