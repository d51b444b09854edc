//! A platform that needs no system: its files are in memory and it has no devices. Tests run a session on it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use keyon_formats::MemorySink;

use super::Platform;
use super::chooser::{Access, FileChooser};
use super::jobs::{JobMaker, JobRunner};
use super::midi::{MidiInputError, MidiKey, MidiPorts};
use super::recovery::NoRecovery;
use super::sound::{DeviceChoice, DeviceError, DeviceName, InputError, OpenDevice, SoundDevices, SoundInput};
use super::storage::{FileWatch, SharedSink, Storage};

impl Platform {
    /// A platform with no files yet, on which each job runs to its end at once.
    pub fn in_memory() -> Self {
        Self {
            storage: Box::new(MemoryStorage::default()),
            recovery: Box::new(NoRecovery),
            jobs: Box::new(RunAtOnce),
            sound: Box::new(NoDevices),
            midi: Box::new(NoDevices),
            chooser: Box::new(NoDevices),
            page_address: None,
        }
    }
}

#[derive(Clone, Default)]
struct MemoryStorage {
    files: MemorySink,
}

impl Storage for MemoryStorage {
    fn sink(&self) -> SharedSink {
        Arc::new(self.files.clone())
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn working_folder(&self) -> PathBuf {
        PathBuf::new()
    }

    fn home_folder(&self) -> Option<PathBuf> {
        None
    }

    fn watch(&self, path: &Path) -> Box<dyn FileWatch> {
        Box::new(MemoryWatch { storage: self.clone(), path: path.to_owned(), is_new: true, last_bytes: None })
    }
}

struct MemoryWatch {
    storage: MemoryStorage,
    path: PathBuf,
    is_new: bool,
    last_bytes: Option<Vec<u8>>,
}

impl FileWatch for MemoryWatch {
    fn take_change(&mut self) -> bool {
        let bytes = self.storage.read(&self.path).ok();
        let has_changed = self.is_new || bytes != self.last_bytes;
        self.is_new = false;
        self.last_bytes = bytes;
        has_changed
    }
}

struct RunAtOnce;

impl JobRunner for RunAtOnce {
    fn start(&mut self, make_job: JobMaker) {
        make_job().finish();
    }
}

struct NoDevices;

impl SoundDevices for NoDevices {
    fn list(&self) -> Vec<DeviceName> {
        Vec::new()
    }

    fn open(&self, _: &DeviceChoice) -> Result<OpenDevice, DeviceError> {
        Err(DeviceError::NoDevice)
    }

    fn record(&self) -> Result<Box<dyn SoundInput>, InputError> {
        Err(InputError::NoDevice)
    }
}

impl MidiPorts for NoDevices {
    fn names(&self) -> Result<Vec<String>, MidiInputError> {
        Ok(Vec::new())
    }

    fn connect(&mut self, name: &str, _: Sender<MidiKey>) -> Result<(), MidiInputError> {
        Err(MidiInputError::NotPluggedIn(name.to_owned()))
    }

    fn disconnect(&mut self) {}
}

impl FileChooser for NoDevices {
    fn is_available(&self, _: Access) -> bool {
        false
    }

    fn choose(&self, _: &Path, _: &[&str], _: Access) -> Receiver<PathBuf> {
        let (_, never_picked) = mpsc::channel();
        never_picked
    }
}
