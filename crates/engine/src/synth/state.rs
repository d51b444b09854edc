//! What a song's records have told its sound module, followed without making any sound.

use keyon_bank::Record;
use keyon_bank::limits::CHANNELS;

use super::channel::ChannelState;
use super::vgs::module::VgsModule;

/// The state of any sound module at one place in a song, from which it can start playing there.
#[derive(Clone, Copy, Debug)]
pub struct SynthState {
    pub channels: [ChannelState; CHANNELS],
    pub(super) vgs: VgsModule,
}

impl Default for SynthState {
    fn default() -> Self {
        Self { channels: [ChannelState::default(); CHANNELS], vgs: VgsModule::default() }
    }
}

impl SynthState {
    /// Follows one record. Those that are not for a sound module change nothing.
    pub fn apply(&mut self, record: Record, now_seconds: f64) {
        if let Record::Channel { channel, action } = record {
            self.channels[usize::from(channel)].apply(action, now_seconds);
        } else {
            self.vgs.apply_record(record);
        }
    }
}
