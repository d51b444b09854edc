//! The sound modules, which turn records into samples, and the one seam through which the layers above reach them.
//!
//! To add a module, give it a folder, a variant of [`Synth`] and of [`assets::SynthAssets`], and a place in
//! [`rack::Rack`]. Nothing outside this folder names a module.

pub mod assets;
pub mod block;
pub mod channel;
#[cfg(feature = "authoring")]
pub mod live;
pub mod rack;
pub mod slide;
pub mod state;
pub mod vgs;
pub mod wave;

use keyon_bank::{Action, Record, Setting};

use crate::dsp::SampleRate;
use assets::SynthAssets;
use block::Route;
use channel::ChannelState;
use state::SynthState;
use vgs::module::VgsModule;
use wave::module::WaveModule;

/// The sound module that a sequencer plays.
///
/// It borrows the module from a [`rack::Rack`], as the audio thread cannot build one when a song needs another.
pub enum Synth<'a> {
    Wave(&'a mut WaveModule),
    Vgs(&'a mut VgsModule),
}

impl Synth<'_> {
    /// The rate at which the module makes samples, and so the rate of its sequencer's clock.
    pub fn rate(&self) -> SampleRate {
        match self {
            Self::Wave(wave) => wave.rate(),
            Self::Vgs(_) => SampleRate(keyon_bank::vgs::RATE_HZ),
        }
    }

    /// Runs an action on one channel.
    pub fn apply(&mut self, channel: u8, action: Action, assets: &SynthAssets) {
        match self {
            Self::Wave(wave) => wave.apply(channel, action, assets.instruments()),
            Self::Vgs(_) => {}
        }
    }

    /// Runs a record of a kind that only this module understands.
    pub fn apply_native(&mut self, record: Record) {
        match self {
            Self::Wave(_) => {}
            Self::Vgs(vgs) => vgs.apply_record(record),
        }
    }

    /// The current value of a channel's setting, if the module has settings.
    pub fn setting(&self, channel: u8, setting: Setting) -> Option<i16> {
        match self {
            Self::Wave(wave) => Some(wave.setting(channel, setting)),
            Self::Vgs(_) => None,
        }
    }

    /// The key that an action has pressed on a channel, while it is down.
    pub fn held_key(&self, channel: u8) -> Option<u8> {
        match self {
            Self::Wave(wave) => wave.held_key(channel),
            Self::Vgs(_) => None,
        }
    }

    pub fn set_route(&mut self, channel: u8, route: Route) {
        match self {
            Self::Wave(wave) => wave.set_route(channel, route),
            Self::Vgs(_) => {}
        }
    }

    /// Says that the song is at this time now, for what runs on with it.
    pub fn set_song_seconds(&mut self, seconds: f64) {
        match self {
            Self::Wave(wave) => wave.set_song_seconds(seconds),
            Self::Vgs(_) => {}
        }
    }

    /// Says that the song is at this beat now, for what counts in beats.
    pub fn set_song_beats(&mut self, beats: f64, seconds_per_beat: f64) {
        match self {
            Self::Wave(wave) => wave.set_song_beats(beats, seconds_per_beat),
            Self::Vgs(_) => {}
        }
    }

    /// Starts a channel in the middle of a song, from a state whose clock reads 0 now.
    pub fn resume_channel(&mut self, channel: u8, state: ChannelState, assets: &SynthAssets) {
        match self {
            Self::Wave(wave) => wave.resume(channel, state, assets.instruments()),
            Self::Vgs(_) => {}
        }
    }

    /// Starts in the middle of a song, with what its native records have set.
    pub fn resume_native(&mut self, state: &SynthState) {
        match self {
            Self::Wave(_) => {}
            Self::Vgs(vgs) => **vgs = state.vgs.without_tails(),
        }
    }

    /// Takes what native records have set in `written`. A note goes on unless `before` held it and `written` does not.
    pub fn restore_native(&mut self, before: &SynthState, written: &SynthState) {
        match self {
            Self::Wave(_) => {}
            Self::Vgs(vgs) => vgs.restore(&before.vgs, &written.vgs),
        }
    }

    /// Releases the notes that native records have started.
    pub fn release_native(&mut self) {
        match self {
            Self::Wave(_) => {}
            Self::Vgs(vgs) => vgs.release_notes(),
        }
    }

    /// Tells the module that its records have ended or been stopped.
    pub fn halt(&mut self) {
        match self {
            Self::Wave(_) => {}
            // The console cuts its releases off.
            Self::Vgs(vgs) => **vgs = VgsModule::default(),
        }
    }

    /// Moves channels to new numbers, with their notes.
    pub fn remap(&mut self, new_channel: &dyn Fn(u8) -> Option<u8>) {
        match self {
            Self::Wave(wave) => wave.remap(new_channel),
            Self::Vgs(_) => {}
        }
    }

    /// Crossfades a channel's held note to the version of its instrument that is in `assets`.
    pub fn revoice(&mut self, channel: u8, instrument: u8, assets: &SynthAssets) {
        match self {
            Self::Wave(wave) => {
                if let Some(instrument) = assets.instruments().get(usize::from(instrument)) {
                    wave.revoice(channel, instrument);
                }
            }
            Self::Vgs(_) => {}
        }
    }
}
