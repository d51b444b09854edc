//! A browser: downloads for files, its storage for the work, and an AudioWorklet for the sound.
//!
//! The browser's own interfaces are called from `web/editor`, through [`host::Host`].

mod files;
pub mod host;
mod jobs;
mod libc;
mod midi;
mod sound;
mod store;
mod worklet;

use keyon_session::platform::Platform;

use host::Host;

pub use files::{BrowserFiles, SETTINGS_PATH};

pub fn platform(host: &Host, files: &BrowserFiles) -> Platform {
    Platform {
        storage: Box::new(files.clone()),
        recovery: Box::new(store::BrowserStore::new(host.store())),
        jobs: Box::new(jobs::TimerRunner),
        sound: Box::new(sound::BrowserSound(host.sound())),
        midi: Box::new(midi::BrowserMidi(host.midi())),
        chooser: Box::new(files.clone()),
        page_address: Some(host.page_address()),
    }
}
