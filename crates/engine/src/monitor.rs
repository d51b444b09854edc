//! What flows out of the audio thread, without a lock.

use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64};

use crate::bank::limits::CHANNELS;

/// As of the end of the last render call.
#[derive(Debug, Default)]
pub struct Status {
    /// The serial number of the latest play request that has been taken.
    pub started_serial: AtomicU64,
    /// The same, once that song has ended or been stopped.
    pub ended_serial: AtomicU64,
    /// The id of the latest sound that has been started.
    pub started_sound: AtomicU64,
    pub tick: AtomicI64,
    pub is_sounding: AtomicBool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ScopeFrame {
    /// What the device gets.
    pub master: [f32; 2],
    /// The song's channels, before pan.
    pub channels: [f32; CHANNELS],
}
