//! Notices that another program has written a file.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use serde::{Deserialize, Serialize};

const POLL: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checksum(u32);

impl Checksum {
    pub fn of(bytes: &[u8]) -> Self {
        Self(crc32fast::hash(bytes))
    }
}

/// It has a thread, so that an idle editor need not draw in order to look.
pub struct Watch(Arc<AtomicBool>);

impl Watch {
    pub fn start(path: &Path, wake: impl Fn() + Send + 'static) -> Self {
        let (path, is_touched) = (path.to_owned(), Arc::new(AtomicBool::new(true)));
        let stamp = move || path.metadata().ok().map(|file| (file.modified().ok(), file.len()));
        let (mut last, watched) = (stamp(), Arc::downgrade(&is_touched));
        thread::spawn(move || {
            while watched.strong_count() > 0 {
                thread::sleep(POLL);
                let is_new = std::mem::replace(&mut last, stamp()) != last;
                if let Some(is_touched) = watched.upgrade().filter(|_| is_new) {
                    is_touched.store(true, Ordering::Relaxed);
                    wake();
                }
            }
        });
        Self(is_touched)
    }

    /// Whether the file may have changed since the last call.
    pub fn take_touch(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}
