//! Notes that are played by hand, on any sound module.

use std::slice;
use std::sync::Arc;

use keyon_bank::vgs::{self, Operation};
use keyon_bank::{Action, Instrument, Setting};

use super::assets::SynthLoader;
use super::block::Route;
use super::rack::Rack;
use super::vgs::output::VgsKit;
use super::wave::loaded::LoadedInstrument;

/// A note for the VGS console, with all of its channel's settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct VgsNote {
    pub master_volume: u32,
    pub volume: u32,
    pub attack_samples: u32,
    pub release_samples: u32,
    /// The samples that the pitch takes to fall by a semitone, or 0 if it stays.
    pub pitch_down_samples: u32,
    /// The tone and the key, from [`vgs::key_on_value`].
    pub key_on: u32,
}

/// An instrument that is ready to be played by hand.
#[derive(Clone)]
pub struct LiveInstrument(Arc<LoadedInstrument>);

/// A note with all that its sound module needs to play it.
pub enum LiveNote {
    Instrument { instrument: LiveInstrument, key: u8, volume: u8, route: Route },
    Vgs { note: VgsNote, kit: Arc<VgsKit> },
}

impl SynthLoader {
    pub fn load_live_instrument(&mut self, instrument: &Instrument) -> LiveInstrument {
        LiveInstrument(self.wave.load(instrument))
    }

    pub fn load_vgs_note(&mut self, note: VgsNote) -> LiveNote {
        LiveNote::Vgs { note, kit: self.vgs_kit() }
    }
}

/// Plays notes on a rack by slot. A slot holds one note, and is the number of a channel where a module has enough.
#[derive(Default)]
pub struct LiveSlots {
    /// The slot that holds each of the console's few channels.
    vgs_holders: [Option<u8>; vgs::CHANNELS as usize],
}

impl LiveSlots {
    pub fn press(&mut self, rack: &mut Rack, slot: u8, note: LiveNote) {
        match note {
            LiveNote::Instrument { instrument, key, volume, route } => {
                rack.wave.set_route(slot, route);
                rack.wave.apply(slot, Action::Set { setting: Setting::Volume, value: volume.into() }, &[]);
                rack.wave.apply(slot, Action::KeyOn { key }, slice::from_ref(&instrument.0));
            }
            LiveNote::Vgs { note, kit } => {
                let channel = self.take_vgs_channel(slot);
                let module = &mut rack.vgs.module;
                module.apply(channel, Operation::Master, note.master_volume);
                module.apply(channel, Operation::Volume, note.volume);
                module.apply(channel, Operation::Attack, note.attack_samples);
                module.apply(channel, Operation::Release, note.release_samples);
                module.apply(channel, Operation::PitchDown, note.pitch_down_samples);
                module.apply(channel, Operation::KeyOn, note.key_on);
                rack.vgs.wake(kit);
            }
        }
    }

    pub fn release(&mut self, rack: &mut Rack, slot: u8) {
        rack.wave.apply(slot, Action::KeyOff, &[]);
        if let Some(channel) = self.vgs_holders.iter().position(|&holder| holder == Some(slot)) {
            self.vgs_holders[channel] = None;
            rack.vgs.module.apply(channel as u8, Operation::KeyOff, 0);
        }
    }

    /// Crossfades a slot's held note to a new version of its instrument.
    pub fn revoice(&self, rack: &mut Rack, slot: u8, instrument: &LiveInstrument) {
        rack.wave.revoice(slot, &instrument.0);
    }

    /// Takes the first free channel from the slot's own on or, if all are held, the slot's own.
    fn take_vgs_channel(&mut self, slot: u8) -> u8 {
        let mut candidates = (slot..slot + vgs::CHANNELS).map(|channel| channel % vgs::CHANNELS);
        let free = candidates.find(|&channel| self.vgs_holders[usize::from(channel)].is_none());
        let channel = free.unwrap_or(slot % vgs::CHANNELS);
        self.vgs_holders[usize::from(channel)] = Some(slot);
        channel
    }
}
