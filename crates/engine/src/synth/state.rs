//! What a song's records have told its sound module, followed without making any sound.

use std::sync::Arc;

use keyon_bank::Record;
use keyon_bank::limits::CHANNELS;

use super::channel::ChannelState;
use super::vgs::module::VgsModule;

/// Room for any song's channels, which the audio thread can have without allocating.
pub type AllChannels = [ChannelState; CHANNELS];
/// Only the channels that one song has. Versions of the song share them.
pub type OwnChannels = Arc<[ChannelState]>;

/// The state of any sound module at one place in a song, from which it can start playing there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SynthState<Channels = AllChannels> {
    pub channels: Channels,
    pub(super) vgs: VgsModule,
}

impl Default for SynthState {
    fn default() -> Self {
        Self { channels: [ChannelState::default(); CHANNELS], vgs: VgsModule::default() }
    }
}

impl SynthState<OwnChannels> {
    pub fn expanded(&self) -> SynthState {
        let mut state = SynthState { vgs: self.vgs, ..SynthState::default() };
        state.channels[..self.channels.len()].copy_from_slice(&self.channels);
        state
    }
}

impl SynthState {
    /// The state of a song with this many channels, in the least memory.
    pub fn trimmed(&self, channels: usize) -> SynthState<OwnChannels> {
        SynthState { channels: self.channels[..channels].into(), vgs: self.vgs }
    }

    /// Follows one record. Those that are not for a sound module change nothing.
    pub fn apply(&mut self, record: Record, now_seconds: f64) {
        if let Record::Channel { channel, action } = record {
            self.channels[usize::from(channel)].apply(action, now_seconds);
        } else {
            self.vgs.apply_record(record);
        }
    }
}
