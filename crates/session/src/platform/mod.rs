//! All that a session needs from the system it runs on, as traits.
//!
//! No method asks for a thread, a clock or a wait, so a browser can implement each. The program's `platform`
//! module implements them for the desktop, and [`memory`] with no system at all.

pub mod chooser;
pub mod jobs;
pub mod memory;
pub mod midi;
pub mod recovery;
pub mod sound;
pub mod storage;

use chooser::FileChooser;
use jobs::JobRunner;
use midi::MidiPorts;
use recovery::RecoveryStore;
use sound::SoundDevices;
use storage::Storage;

/// One implementation of each service.
pub struct Platform {
    pub storage: Box<dyn Storage>,
    pub recovery: Box<dyn RecoveryStore>,
    pub jobs: Box<dyn JobRunner>,
    pub sound: Box<dyn SoundDevices>,
    pub midi: Box<dyn MidiPorts>,
    pub chooser: Box<dyn FileChooser>,

    /// The address of the page that the editor runs in, which a shared link starts with.
    pub page_address: Option<String>,
}
