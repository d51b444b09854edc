//! Keeps a copy of unsaved work for the next start, in case this one ends badly.
//!
//! A copy is a project file with one more comment on top. Its editor holds a lock on a file beside it, and the system
//! drops that lock however the editor ends. So a copy whose lock is free has been abandoned.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::watch::Checksum;
use keyon_formats::Failure;
use keyon_formats::files;
use keyon_project::Project;
use keyon_project::file::{EXTENSION, ProjectText};

/// Between two copies.
const PAUSE: Duration = Duration::from_secs(2);
const HEADING: &str = "# Unsaved work: ";

/// Where the work came from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    pub name: String,
    pub path: Option<String>,
    /// Of that file, as the work last knew it.
    pub checksum: Option<Checksum>,
}

pub struct Work {
    pub origin: Origin,
    pub project: Project,
    pub text: Option<Arc<ProjectText>>,
}

/// The place of one copy, and its lock.
struct Slot {
    path: PathBuf,
    lock: File,
}

impl Slot {
    /// None if a running editor has it.
    fn claim(path: PathBuf) -> Result<Option<Self>, Failure> {
        files::create_folder_of(&path)?;
        let lock = File::options().create(true).write(true).truncate(false).open(path.with_extension("lock"));
        let lock = lock.map_err(|error| Failure::in_file(&path, error))?;
        Ok((!matches!(lock.try_lock(), Err(TryLockError::WouldBlock))).then_some(Self { path, lock }))
    }

    fn write(&self, Work { origin, project, text }: &Work) -> Result<(), Failure> {
        let text = ProjectText::write(project, text.as_deref()).map_err(|cause| Failure::in_file(&self.path, cause))?;
        let origin = serde_json::to_string(origin).map_err(|error| Failure::in_file(&self.path, error))?;
        // JSON lets this one control character through, and a TOML comment does not.
        let origin = origin.replace('\u{7F}', "\\u007f");
        files::write(&self.path, format!("{HEADING}{origin}\n{}", text.text()).as_bytes())
    }

    /// What cannot be removed is offered again, which loses nothing.
    fn remove(self) {
        _ = fs::remove_file(&self.path);
        drop(self.lock);
        _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

/// No other editor offers it for as long as this lives.
pub struct Abandoned {
    slot: Slot,
    pub origin: Origin,
    pub age: Duration,
    text: String,
}

impl Abandoned {
    fn claim(path: PathBuf) -> Option<Self> {
        let slot = Slot::claim(path).ok()??;
        let age = slot.path.metadata().and_then(|file| file.modified()).ok()?.elapsed().unwrap_or_default();
        let whole = fs::read_to_string(&slot.path).ok()?;
        let (origin, text) = whole.strip_prefix(HEADING)?.split_once('\n')?;
        Some(Self { origin: serde_json::from_str(origin).ok()?, age, text: text.to_owned(), slot })
    }

    pub fn read(&self) -> Result<ProjectText, Failure> {
        ProjectText::parse(&self.text).map_err(|problems| Failure::in_file(&self.slot.path, &problems[0].cause))
    }

    pub fn discard(self) {
        self.slot.remove();
    }
}

enum Order {
    Keep(Box<Work>),
    /// The copy so far is no longer needed.
    Replace(Option<Slot>),
}

/// Ends once the editor has gone and its last work is written.
fn keep_copies(folder: &Path, orders: &Receiver<Order>, report: impl Fn(Failure)) {
    let (mut slot, mut unwritten, mut due) = (None::<Slot>, None, Instant::now());
    loop {
        let order = match unwritten {
            None => orders.recv().map_err(Into::into),
            Some(_) => orders.recv_timeout(due.saturating_duration_since(Instant::now())),
        };
        let is_last = matches!(order, Err(mpsc::RecvTimeoutError::Disconnected));
        match order {
            Ok(Order::Keep(work)) => unwritten = Some(work),
            Ok(Order::Replace(other)) => {
                unwritten = None;
                std::mem::replace(&mut slot, other).into_iter().for_each(Slot::remove);
            }
            Err(_) => {}
        }
        if let Some(work) = unwritten.take_if(|_| is_last || due <= Instant::now()) {
            write(folder, &mut slot, &work).unwrap_or_else(&report);
            due = Instant::now() + PAUSE;
        }
        if is_last {
            return;
        }
    }
}

fn write(folder: &Path, slot: &mut Option<Slot>, work: &Work) -> Result<(), Failure> {
    while slot.is_none() {
        *slot = Slot::claim(folder.join(format!("{:016x}.{EXTENSION}", fastrand::u64(..))))?;
    }
    slot.iter().try_for_each(|slot| slot.write(work))
}

struct Writer {
    folder: PathBuf,
    orders: Sender<Order>,
    failures: Receiver<Failure>,
    thread: JoinHandle<()>,
}

/// Until it is started it keeps nothing.
#[derive(Default)]
pub struct Recovery(Option<Writer>);

impl Recovery {
    /// `wake` is called when there is a failure to take.
    pub fn start(folder: PathBuf, wake: impl Fn() + Send + 'static) -> Self {
        let ((orders, inbox), (outbox, failures), own_folder) = (mpsc::channel(), mpsc::channel(), folder.clone());
        let report = move |failure| outbox.send(failure).map_or((), |()| wake());
        let thread = thread::spawn(move || keep_copies(&own_folder, &inbox, report));
        Self(Some(Writer { folder, orders, failures, thread }))
    }

    fn send(&self, order: Order) {
        if let Some(Writer { orders, .. }) = &self.0 {
            _ = orders.send(order);
        }
    }

    /// With none, all is saved or given up.
    pub fn keep(&self, work: Option<Work>) {
        self.send(work.map_or(Order::Replace(None), |work| Order::Keep(work.into())));
    }

    /// Its file becomes this editor's copy, so the work is never without one.
    pub fn take_over(&self, abandoned: Abandoned) {
        self.send(Order::Replace(Some(abandoned.slot)));
    }

    pub fn failure(&self) -> Option<Failure> {
        self.0.as_ref()?.failures.try_iter().last()
    }

    /// Newest first.
    pub fn abandoned(&self) -> Vec<Abandoned> {
        let entries =
            self.0.iter().flat_map(|it| fs::read_dir(&it.folder)).flatten().flatten().map(|entry| entry.path());
        let mut found: Vec<_> =
            entries.filter(|path| files::extension(path) == EXTENSION).filter_map(Abandoned::claim).collect();
        found.sort_by_key(|abandoned| abandoned.age);
        found
    }
}

/// This also runs in a panic, which so loses nothing at all.
impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some(Writer { orders, thread, .. }) = self.0.take() {
            drop(orders);
            _ = thread.join();
        }
    }
}
