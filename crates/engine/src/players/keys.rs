//! Keys played by hand, and the metronome. They have their own voices, so they never take one from the song.

use std::array::from_fn;
use std::slice;
use std::sync::Arc;

use crate::command::KeyCommand;
use crate::dsp::SampleRate;
use crate::dsp::ramp::Ramp;
use crate::mixer::bus::Bus;
use crate::mixer::capacity::BusCapacity;
use crate::mixer::{Buffer, Route};
use crate::synth::vgs::output::VgsOutput;
use crate::synth::vgs::{self, Operation, VgsModule};
use crate::synth::wave::loaded::LoadedInstrument;
use keyon_bank::ChannelSetup;
use keyon_bank::limits::CHANNELS;
use keyon_bank::{Action, Setting};

/// The last channel of the bus; the others are for keys.
pub const METRONOME_SLOT: u8 = CHANNELS as u8 - 1;
const METRONOME_BEAT_KEY: u8 = 84;
const METRONOME_BAR_KEY: u8 = 91;

pub struct Keys {
    pub bus: Bus,
    metronome: Option<Arc<LoadedInstrument>>,
    vgs: VgsModule,
    vgs_output: VgsOutput,
    /// The slot that holds each of the console's channels.
    vgs_slots: [Option<u8>; vgs::CHANNELS as usize],
}

impl Keys {
    pub fn new(rate: SampleRate) -> Self {
        let (bus, vgs_output) = (Bus::new(rate, CHANNELS, BusCapacity::FULL, false), VgsOutput::new(rate, false));
        Self { bus, metronome: None, vgs: VgsModule::default(), vgs_output, vgs_slots: Default::default() }
    }

    pub fn is_silent(&self) -> bool {
        self.bus.is_silent() && self.vgs.is_silent() && self.vgs_output.is_drained()
    }

    pub fn silence(&mut self) {
        self.bus.silence();
        (self.vgs, self.vgs_slots) = Default::default();
        self.vgs_output.restart(None);
    }

    pub fn obey(&mut self, command: KeyCommand) {
        let module = &mut self.bus.module;
        match command {
            KeyCommand::SetMetronome(instrument) => self.metronome = instrument,
            KeyCommand::Press { slot, key, volume, instrument, route, effects } => {
                module.set_route(slot, route);
                module.apply(slot, Action::Set { setting: Setting::Volume, value: volume.into() }, &[]);
                module.apply(slot, Action::KeyOn { key }, slice::from_ref(&instrument));
                self.bus.set_effects(effects);
            }
            KeyCommand::PressVgs { slot, operations, kit } => {
                let mut in_turn = (slot..slot + vgs::CHANNELS).map(|channel| channel % vgs::CHANNELS);
                let channel =
                    in_turn.find(|&it| self.vgs_slots[usize::from(it)].is_none()).unwrap_or(slot % vgs::CHANNELS);
                self.vgs_slots[usize::from(channel)] = Some(slot);
                operations.into_iter().for_each(|(operation, value)| self.vgs.apply(channel, operation, value));
                if !self.vgs_output.is_running() {
                    self.vgs_output.restart(Some(kit));
                }
            }
            KeyCommand::Revoice { slot, instrument } => module.revoice(slot, &instrument),
            KeyCommand::Release { slot } => {
                module.apply(slot, Action::KeyOff, &[]);
                if let Some(channel) =
                    self.vgs_slots.iter_mut().position(|held| held.take_if(|it| *it == slot).is_some())
                {
                    self.vgs.apply(channel as u8, Operation::KeyOff, 0);
                }
            }
        }
    }

    pub fn click(&mut self, starts_bar: bool) {
        if let Some(instrument) = &self.metronome {
            let key = if starts_bar { METRONOME_BAR_KEY } else { METRONOME_BEAT_KEY };
            self.bus.module.set_route(METRONOME_SLOT, Route::new(&ChannelSetup::default(), 0.0));
            self.bus.module.apply(METRONOME_SLOT, Action::KeyOn { key }, slice::from_ref(instrument));
        }
    }

    pub fn render_vgs(&mut self, master: &mut [Buffer; 2], frames: usize) {
        if self.vgs_output.is_running() && self.vgs.is_silent() && self.vgs_output.is_drained() {
            self.vgs_output.restart(None);
        }
        self.vgs_output.render(master, frames, None, |tables, samples, parts| {
            self.vgs.render(tables, &mut from_fn(|_| Ramp::at(1.0)), samples, parts)
        });
    }
}
