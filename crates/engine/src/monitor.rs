//! What flows out of the audio thread, without a lock.

use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64};

use crate::players::sounds::PLAYERS;
use keyon_bank::limits::CHANNELS;

/// As of the end of the last render call.
#[derive(Debug)]
pub struct Status {
    /// The serial number of the latest play request that has been taken.
    pub started_serial: AtomicU64,
    /// The same, once that song has ended or been stopped.
    pub ended_serial: AtomicU64,
    /// The id of the latest sound that has been started.
    pub started_sound: AtomicU64,
    /// Of the sounds that are playing, and zeros.
    pub play_ids: [AtomicU64; PLAYERS],
    pub tick: AtomicI64,
    pub is_sounding: AtomicBool,
}

impl Default for Status {
    fn default() -> Self {
        Self {
            started_serial: 0.into(),
            ended_serial: 0.into(),
            started_sound: 0.into(),
            play_ids: [0; PLAYERS].map(AtomicU64::new),
            tick: 0.into(),
            is_sounding: false.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ScopeFrame {
    /// What the device gets.
    pub master: [f32; 2],
    /// The song's channels, before pan.
    pub channels: [f32; CHANNELS],
}
