//! Keeps the copies of unsaved work in a folder.
//!
//! A copy's editor holds a lock on a file beside it, and the system drops that lock however the editor ends. So a
//! copy whose lock is free has been abandoned.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use keyon_project::file::EXTENSION;
use keyon_session::error::FileError;
use keyon_session::platform::recovery::{Abandoned, Claim, RecoveryStore, UnsavedWork};

use super::files;
use super::waker::Waker;

/// The least time between two copies.
const PAUSE: Duration = Duration::from_secs(2);
const LOCK_EXTENSION: &str = "lock";

/// The folder of copies, and the thread that writes this editor's.
pub struct RecoveryFolder {
    folder: PathBuf,
    tasks: Sender<WriterTask>,
    failures: Receiver<FileError>,
    thread: Option<JoinHandle<()>>,
}

/// What the writing thread is told. Telling it fails only if it has panicked, and then nothing more can be done.
enum WriterTask {
    Keep(Box<UnsavedWork>),
    /// Remove the copy so far, and go on in this place or in a new one.
    MoveTo(Option<LockedCopy>),
    /// Write the last work, and end.
    Finish,
}

impl RecoveryFolder {
    /// `waker` is woken when there is a failure to take.
    pub fn open(folder: PathBuf, waker: Waker) -> Self {
        let (tasks, inbox) = mpsc::channel();
        let (failure_sender, failures) = mpsc::channel();
        let writer = CopyWriter { folder: folder.clone(), copy: None, failures: failure_sender, waker };
        let thread = thread::spawn(move || writer.run(&inbox));
        Self { folder, tasks, failures, thread: Some(thread) }
    }

    /// Claims and reads the file at `path`, if it is a copy that no running editor has.
    fn claim_abandoned(&self, path: &Path) -> Option<Abandoned> {
        if path.extension()? != EXTENSION {
            return None;
        }
        let copy = LockedCopy::try_lock(path.to_owned()).ok()??;
        let modified = path.metadata().ok()?.modified().ok()?;
        let text = fs::read_to_string(path).ok()?;
        let claim = Box::new(ClaimedCopy { copy, tasks: self.tasks.clone() });
        Abandoned::from_copy(path, &text, modified.elapsed().unwrap_or_default(), claim)
    }
}

impl RecoveryStore for RecoveryFolder {
    fn keep(&self, work: UnsavedWork) {
        _ = self.tasks.send(WriterTask::Keep(Box::new(work)));
    }

    fn clear(&self) {
        _ = self.tasks.send(WriterTask::MoveTo(None));
    }

    fn take_failure(&self) -> Option<FileError> {
        self.failures.try_iter().last()
    }

    fn abandoned(&self) -> Vec<Abandoned> {
        let Ok(entries) = fs::read_dir(&self.folder) else { return Vec::new() };
        let mut found: Vec<_> = entries.flatten().filter_map(|entry| self.claim_abandoned(&entry.path())).collect();
        found.sort_by_key(|abandoned| abandoned.age);
        found
    }
}

/// This also runs in a panic, which so loses nothing at all.
impl Drop for RecoveryFolder {
    fn drop(&mut self) {
        _ = self.tasks.send(WriterTask::Finish);
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}

/// The place of one copy, and its lock.
struct LockedCopy {
    path: PathBuf,
    lock: File,
}

impl LockedCopy {
    /// Takes the lock of the copy at `path`. There is none to take if a running editor has it.
    fn try_lock(path: PathBuf) -> Result<Option<Self>, FileError> {
        let opened = File::options().create(true).write(true).truncate(false).open(path.with_extension(LOCK_EXTENSION));
        let lock = opened.map_err(|source| FileError::Write { path: path.clone(), source })?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // A file system without locks still gets its copy.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Self { path, lock })),
        }
    }

    /// Finds a place in `folder` that no editor has.
    fn create_in(folder: &Path) -> Result<Self, FileError> {
        fs::create_dir_all(folder).map_err(|source| FileError::CreateFolder { path: folder.to_owned(), source })?;
        loop {
            let name = format!("{:016x}.{EXTENSION}", fastrand::u64(..));
            if let Some(copy) = Self::try_lock(folder.join(name))? {
                return Ok(copy);
            }
        }
    }

    fn write(&self, work: &UnsavedWork) -> Result<(), FileError> {
        let text = work.to_copy().map_err(|source| FileError::Content { path: self.path.clone(), source })?;
        files::write(&self.path, text.as_bytes()).map_err(|source| FileError::Write { path: self.path.clone(), source })
    }

    /// Removes the copy and its lock. What cannot be removed is offered again, which loses nothing.
    fn remove(self) {
        _ = fs::remove_file(&self.path);
        drop(self.lock);
        _ = fs::remove_file(self.path.with_extension(LOCK_EXTENSION));
    }
}

/// An abandoned copy that this editor is offering.
struct ClaimedCopy {
    copy: LockedCopy,
    tasks: Sender<WriterTask>,
}

impl Claim for ClaimedCopy {
    fn take_over(self: Box<Self>) {
        _ = self.tasks.send(WriterTask::MoveTo(Some(self.copy)));
    }

    fn discard(self: Box<Self>) {
        self.copy.remove();
    }
}

/// The writing thread's state.
struct CopyWriter {
    folder: PathBuf,
    copy: Option<LockedCopy>,
    failures: Sender<FileError>,
    waker: Waker,
}

impl CopyWriter {
    /// Writes the newest work after each pause, until it is told to finish.
    fn run(mut self, tasks: &Receiver<WriterTask>) {
        let mut unwritten = None;
        let mut due = Instant::now();
        let mut is_finishing = false;
        while !is_finishing {
            let wait = if unwritten.is_some() { due.saturating_duration_since(Instant::now()) } else { Duration::MAX };
            match tasks.recv_timeout(wait) {
                Ok(WriterTask::Keep(work)) => unwritten = Some(work),
                Ok(WriterTask::MoveTo(next)) => {
                    unwritten = None;
                    self.move_to(next);
                }
                Ok(WriterTask::Finish) | Err(RecvTimeoutError::Disconnected) => is_finishing = true,
                Err(RecvTimeoutError::Timeout) => {}
            }

            let is_due = is_finishing || due <= Instant::now();
            if is_due && let Some(work) = unwritten.take() {
                if let Err(error) = self.write(&work) {
                    _ = self.failures.send(error);
                    self.waker.wake();
                }
                due = Instant::now() + PAUSE;
            }
        }
    }

    fn move_to(&mut self, next: Option<LockedCopy>) {
        if let Some(old) = self.copy.take() {
            old.remove();
        }
        self.copy = next;
    }

    fn write(&mut self, work: &UnsavedWork) -> Result<(), FileError> {
        let copy = match self.copy.take() {
            Some(copy) => copy,
            None => LockedCopy::create_in(&self.folder)?,
        };
        self.copy.insert(copy).write(work)
    }
}
