//! Puts the desktop's services together for the editor, and knows its folders.

use std::path::PathBuf;

use directories::ProjectDirs;
use keyon_session::platform::Platform;
use keyon_session::platform::recovery::{NoRecovery, RecoveryStore};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use super::chooser::SystemChooser;
use super::jobs::ThreadRunner;
use super::midi::MidirPorts;
use super::recovery::RecoveryFolder;
use super::sound::CpalDevices;
use super::storage::DiskStorage;
use super::waker::Waker;

/// The desktop as a platform. `wake` is called from other threads when the window has something to take.
pub fn platform(
    window: &(impl HasWindowHandle + HasDisplayHandle),
    wake: impl Fn() + Send + Sync + 'static,
) -> Platform {
    let waker = Waker::new(wake);
    let recovery: Box<dyn RecoveryStore> = match own_folders() {
        Some(folders) => Box::new(RecoveryFolder::open(folders.data_local_dir().join("recovery"), waker.clone())),
        None => Box::new(NoRecovery),
    };
    Platform {
        storage: Box::new(DiskStorage::new(waker.clone())),
        recovery,
        jobs: Box::new(ThreadRunner::default()),
        sound: Box::new(CpalDevices),
        midi: Box::new(MidirPorts::new(waker.clone())),
        chooser: Box::new(SystemChooser { blank: rfd::AsyncFileDialog::new().set_parent(window), waker }),
        page_address: None,
    }
}

/// Where the settings are kept, if the user has a home folder.
pub fn settings_path() -> Option<PathBuf> {
    own_folders().map(|folders| folders.config_dir().join("settings.toml"))
}

fn own_folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "Keyon")
}
