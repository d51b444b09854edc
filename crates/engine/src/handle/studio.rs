//! The editor's handle: all that a game has, and also seeking, keys, a metronome and scopes.

use keyon_bank::{ChannelSetup, Echo, Instrument, Reverb, Strip, Tick};
use rtrb::{Consumer, RingBuffer};

use super::{Handle, open_with_capacity};
use crate::bank::Bank;
use crate::error::Error;
use crate::mixer::bus::BusEffects;
use crate::players::keys::{KeyMessage, METRONOME_SLOT};
use crate::renderer::Renderer;
use crate::renderer::capacity::Capacity;
use crate::renderer::monitor::ScopeFrame;
use crate::renderer::requests::Message;
use crate::sequencer::remap::{Excerpt, Remap};
use crate::synth::block::Route;
use crate::synth::live::{LiveInstrument, LiveNote, VgsNote};

/// How many frames can wait for the scopes.
const SCOPE_FRAMES: usize = 32_768;
const SECONDS_PER_MINUTE: f64 = 60.0;

/// A key played by hand, and the mixer settings to play it through.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct KeyPress {
    /// The key, as a MIDI number.
    pub key: u8,
    pub volume: u8,
    pub strip: Strip,
    pub song_gain_db: f32,
    pub echo: Echo,
    pub reverb: Reverb,
    /// The tempo that the echo follows.
    pub bpm: f32,
}

/// The editor's side of a renderer. A key is played in a *slot*, which holds one note.
pub struct Studio {
    pub handle: Handle,
    scope: Consumer<ScopeFrame>,
}

impl Studio {
    /// The number of slots, and so of keys that can sound at once.
    pub const KEY_SLOTS: u8 = METRONOME_SLOT;

    /// Does the same as [`open`](crate::open), with room for any bank.
    pub fn open(bank: &Bank, sample_rate: u32) -> Result<(Self, Renderer), Error> {
        let capacity = Capacity { has_scopes: true, ..Capacity::FULL };
        let (handle, mut renderer) = open_with_capacity(bank, sample_rate, capacity)?;
        let (scope_producer, scope) = RingBuffer::new(SCOPE_FRAMES);
        renderer.attach_monitor(handle.link.rate, scope_producer);
        Ok((Self { handle, scope }, renderer))
    }

    /// Plays the bank's first song from a tick, which an excerpt must hold.
    pub fn play_from(&mut self, tick: Tick, excerpt: Option<Excerpt>) -> Result<(), Error> {
        if self.handle.bank.scores.is_empty() {
            return Err(Error::NoSuchSong("0".to_owned()));
        }
        self.handle.start_song(0, tick, 0.0, excerpt)
    }

    /// Switches to a new bank, and goes on in its first song.
    pub fn swap(&mut self, bank: &Bank, remap: Remap) -> Result<(), Error> {
        let handle = &mut self.handle;
        handle.take_first_bank(bank)?;
        handle.load_banks();
        handle.retire_groups();
        handle.swap_song(Some(0), remap)
    }

    /// The last tick that was rendered, once the renderer has started the song.
    pub fn tick(&self) -> Option<Tick> {
        self.handle.played_tick()
    }

    /// Plays an instrument on every beat of the song or, with none, stops doing so.
    pub fn set_metronome(&mut self, click: Option<&Instrument>) -> Result<(), Error> {
        let click = click.map(|click| self.load(click)).transpose()?;
        self.send(KeyMessage::SetMetronome(click))
    }

    pub fn press_key(&mut self, slot: u8, instrument: &Instrument, press: KeyPress) -> Result<(), Error> {
        let setup = ChannelSetup { strip: press.strip, ..ChannelSetup::default() };
        let note = LiveNote::Instrument {
            instrument: self.load(instrument)?,
            key: press.key,
            volume: press.volume,
            route: Route::new(0, &setup, press.song_gain_db),
        };
        let seconds_per_beat = SECONDS_PER_MINUTE / f64::from(press.bpm);
        let effects = BusEffects { echo: press.echo, reverb: press.reverb, seconds_per_beat };
        self.send(KeyMessage::Press { slot: slot % Self::KEY_SLOTS, note, effects: Some(effects) })
    }

    pub fn press_vgs_key(&mut self, slot: u8, note: VgsNote) -> Result<(), Error> {
        let note = self.handle.link.shared.store().loader.load_vgs_note(note);
        self.send(KeyMessage::Press { slot: slot % Self::KEY_SLOTS, note, effects: None })
    }

    /// Lets a held key follow an edit of its instrument.
    pub fn revoice_key(&mut self, slot: u8, instrument: &Instrument) -> Result<(), Error> {
        let instrument = self.load(instrument)?;
        self.send(KeyMessage::Revoice { slot: slot % Self::KEY_SLOTS, instrument })
    }

    pub fn release_key(&mut self, slot: u8) -> Result<(), Error> {
        self.send(KeyMessage::Release { slot: slot % Self::KEY_SLOTS })
    }

    /// Takes the frames that have been rendered since the last call.
    pub fn scope_frames(&mut self) -> impl Iterator<Item = ScopeFrame> {
        let waiting = self.scope.slots();
        std::iter::from_fn(|| self.scope.pop().ok()).take(waiting)
    }

    fn load(&mut self, instrument: &Instrument) -> Result<LiveInstrument, Error> {
        instrument.validate().map_err(|cause| Error::BadBank(cause.to_string()))?;
        let mut store = self.handle.link.shared.store();
        store.free_unused();
        Ok(store.loader.load_live_instrument(instrument))
    }

    fn send(&mut self, message: KeyMessage) -> Result<(), Error> {
        self.handle.send(Message::Key(message))
    }
}
