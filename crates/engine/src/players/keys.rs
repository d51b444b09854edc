//! Keys played by hand, and the metronome. They have their own voices, so they never take one from the song.

use keyon_bank::{ChannelSetup, FULL_VOLUME};

use crate::dsp::SampleRate;
use crate::mixer::bus::{Bus, BusEffects, BusMemory};
use crate::mixer::capacity::BusCapacity;
use crate::synth::block::{Route, Stereo};
use crate::synth::live::{LiveInstrument, LiveNote, LiveSlots};

const SLOTS: usize = 32;
/// The last slot is the metronome's, and the others are for keys.
pub const METRONOME_SLOT: u8 = SLOTS as u8 - 1;
const METRONOME_BEAT_KEY: u8 = 84;
const METRONOME_BAR_KEY: u8 = 91;

/// What the editor asks of its keys.
pub enum KeyMessage {
    /// Sets the metronome's instrument, or turns it off.
    SetMetronome(Option<LiveInstrument>),
    /// Starts a note. With no effects, the bus keeps those that it has.
    Press { slot: u8, note: LiveNote, effects: Option<BusEffects> },
    /// Lets a held note follow an edit of its instrument.
    Revoice { slot: u8, instrument: LiveInstrument },
    /// Lets a note go into its release.
    Release { slot: u8 },
}

/// Plays the editor's keys and its metronome.
pub struct KeyPlayer {
    bus: Bus,
    slots: LiveSlots,
    metronome: Option<LiveInstrument>,
}

impl KeyPlayer {
    pub fn new(rate: SampleRate) -> Self {
        let memory = BusMemory::new(rate, SLOTS, BusCapacity::FULL);
        Self { bus: Bus::new(rate, SLOTS, memory, false), slots: LiveSlots::default(), metronome: None }
    }

    pub fn apply(&mut self, message: KeyMessage) {
        let rack = &mut self.bus.rack;
        match message {
            KeyMessage::SetMetronome(instrument) => self.metronome = instrument,
            KeyMessage::Press { slot, note, effects } => {
                self.slots.press(rack, slot, note);
                if let Some(effects) = effects {
                    self.bus.set_effects(effects);
                }
            }
            KeyMessage::Revoice { slot, instrument } => self.slots.revoice(rack, slot, &instrument),
            KeyMessage::Release { slot } => self.slots.release(rack, slot),
        }
    }

    pub fn is_silent(&self) -> bool {
        self.bus.is_silent()
    }

    /// Cuts the notes and their tails.
    pub fn silence(&mut self) {
        self.bus.reset(None);
        self.slots = LiveSlots::default();
    }

    /// Sounds the metronome, if it is on.
    pub fn click(&mut self, starts_bar: bool) {
        let Some(instrument) = &self.metronome else { return };
        let note = LiveNote::Instrument {
            instrument: instrument.clone(),
            key: if starts_bar { METRONOME_BAR_KEY } else { METRONOME_BEAT_KEY },
            volume: FULL_VOLUME,
            route: Route::new(0, &ChannelSetup::default(), 0.0),
        };
        self.slots.press(&mut self.bus.rack, METRONOME_SLOT, note);
    }

    /// Adds the next frames of the mixed modules, with their effects.
    pub fn render_mixed(&mut self, output: &mut Stereo, frames: usize) {
        self.bus.render(output, frames);
    }

    /// Adds the next frames of the direct modules.
    pub fn render_direct(&mut self, output: &mut Stereo, frames: usize) {
        let Bus { rack, block, .. } = &mut self.bus;
        rack.rest_if_finished();
        // Keys have no records, so nothing is ever due.
        rack.render_direct(output, block, frames, &mut |_, samples| samples);
    }
}
