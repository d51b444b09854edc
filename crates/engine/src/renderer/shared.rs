//! What a renderer and its handle both hold.

use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::events::EventQueue;
use super::store::Store;
use crate::dsp::SampleRate;
use crate::players::sounds::SOUND_CHANNELS;

/// The part that lives as long as either side, so that even without a handle the renderer frees nothing.
pub struct Shared {
    pub status: RenderStatus,
    pub events: EventQueue,
    store: Mutex<Store>,
}

impl Shared {
    pub fn new(rate: SampleRate) -> Self {
        Self { status: RenderStatus::default(), events: EventQueue::default(), store: Mutex::new(Store::new(rate)) }
    }

    /// Locks the store, which the audio thread never does.
    pub fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What flows out of the audio thread without a lock, as of the end of the last render call.
#[derive(Debug)]
pub struct RenderStatus {
    /// The serial number of the last song that has been started.
    pub started_song_serial: AtomicU64,
    /// The serial number of the last song that has ended or been stopped.
    pub ended_song_serial: AtomicU64,
    /// The last tick that the current song has played.
    pub tick: AtomicI64,
    /// The tick from which a new start of the current song would go on.
    pub next_tick: AtomicI64,
    /// Whether the current song waits to enter a section.
    pub awaits_section: AtomicBool,
    /// How many messages have been carried out.
    pub messages_taken: AtomicU64,
    pub frames: AtomicU64,
    /// The id of the last play of a sound that has been started.
    pub started_play_id: AtomicU64,
    /// The id of the play on each channel of the sounds' bus, or 0.
    pub play_ids: [AtomicU64; SOUND_CHANNELS],
    pub is_sounding: AtomicBool,
}

impl RenderStatus {
    pub fn frames_rendered(&self) -> u64 {
        self.frames.load(Ordering::Relaxed)
    }
}

impl Default for RenderStatus {
    fn default() -> Self {
        Self {
            started_song_serial: AtomicU64::new(0),
            ended_song_serial: AtomicU64::new(0),
            tick: AtomicI64::new(0),
            next_tick: AtomicI64::new(0),
            awaits_section: AtomicBool::new(false),
            messages_taken: AtomicU64::new(0),
            frames: AtomicU64::new(0),
            started_play_id: AtomicU64::new(0),
            play_ids: [const { AtomicU64::new(0) }; SOUND_CHANNELS],
            is_sounding: AtomicBool::new(false),
        }
    }
}
