//! The editor's handle: all that a game has, and seeking, keys, mutes and scopes.

use std::sync::Arc;

use rtrb::{Consumer, RingBuffer};

use crate::bank::ScoredSound;
use crate::command::{Command, Excerpt, KeyCommand, Remap, SongCommand, VgsNote};
use crate::handle::open_with_scope;
use crate::handle::sounds::{SoundMode, VOICE_LIMIT, plainly};
use crate::mixer::Route;
use crate::mixer::bus::BusEffects;
use crate::mixer::capacity::Capacity;
use crate::monitor::ScopeFrame;
use crate::players::keys::METRONOME_SLOT;
use crate::synth::wave::loaded::LoadedInstrument;
use crate::{Bank, Error, Handle, PlayId, PlayOptions, Renderer};
use keyon_bank::ChannelSetup;
use keyon_bank::Instrument;
use keyon_bank::Tick;
use keyon_bank::{Echo, Reverb, Strip};
use keyon_bank::{Sound, SoundBus};

const SCOPE_FRAMES: usize = 32_768;

/// A key played by hand, and the mixer settings to play it through.
#[derive(Clone, Copy, Debug)]
pub struct KeyPress {
    pub key: u8,
    pub volume: u8,
    pub strip: Strip,
    pub song_gain_db: f32,
    pub echo: Echo,
    pub reverb: Reverb,
    pub bpm: f32,
}

/// What the tracker asks of a handle beyond what a game can.
pub trait Authoring {
    /// Plays the bank's first sound as the game's play of this number would, counted from 0.
    fn play_first_sound(&mut self, variant: u32) -> Result<PlayId, Error>;

    /// Plays a sound that is in no bank.
    fn try_sound(&mut self, sound: Sound, bus: SoundBus, cents: f32, gain_db: f32) -> Result<PlayId, Error>;

    /// Stops the song, the sounds, the keys and every tail.
    fn silence(&mut self) -> Result<(), Error>;

    /// One bit for each channel.
    fn set_muted(&mut self, mask: u32) -> Result<(), Error>;

    /// Undoes all that a game can set.
    fn reset_controls(&mut self) -> Result<(), Error>;
}

impl Authoring for Handle {
    fn play_first_sound(&mut self, variant: u32) -> Result<PlayId, Error> {
        self.play_variant(0, variant, PlayOptions::default(), plainly)
    }

    fn try_sound(&mut self, sound: Sound, bus: SoundBus, cents: f32, gain_db: f32) -> Result<PlayId, Error> {
        self.make_room(|| Capacity::FULL)?;
        let loaded = self.shared.store().load_sound(&ScoredSound::new(sound)?);
        self.shared.store().free_unused();
        self.start_sound(loaded, 0, bus, PlayOptions::default(), (cents, gain_db), plainly)
    }

    fn silence(&mut self) -> Result<(), Error> {
        self.stop_with(Command::Silence)
    }

    fn set_muted(&mut self, mask: u32) -> Result<(), Error> {
        self.send(Command::Song(SongCommand::SetMuted(mask)))
    }

    fn reset_controls(&mut self) -> Result<(), Error> {
        self.forget_layers();
        #[cfg(feature = "spatial")]
        self.reset_space()?;
        self.set_music_volume(1.0).and(self.set_sound_volume(1.0)).and(self.set_tempo_scale(1.0))?;
        self.set_sound_mode(SoundMode::default()).and(self.set_voice_limit(VOICE_LIMIT.default as u32))
    }
}

pub struct Studio {
    pub handle: Handle,
    scope: Consumer<ScopeFrame>,
}

impl Studio {
    /// Keys that can sound at once.
    pub const KEY_SLOTS: u8 = METRONOME_SLOT;

    pub fn open(bank: &Bank, sample_rate: u32) -> Result<(Self, Renderer), Error> {
        let (frames, scope) = RingBuffer::new(SCOPE_FRAMES);
        let (handle, renderer) = open_with_scope(bank, sample_rate, Some(frames))?;
        Ok((Self { handle, scope }, renderer))
    }

    /// Plays the bank's first song. An excerpt must hold `tick`.
    pub fn play_from(&mut self, tick: Tick, excerpt: Option<Excerpt>) -> Result<(), Error> {
        self.handle.play_from(0, tick, 0.0, excerpt)
    }

    /// Goes on in the new bank's first song.
    pub fn swap(&mut self, bank: &Bank, remap: Remap) -> Result<(), Error> {
        self.handle.replace(bank, Some(0), remap)
    }

    /// The last tick that was rendered, once the renderer has started the song.
    pub fn tick(&self) -> Option<Tick> {
        self.handle.tick()
    }

    pub fn set_metronome(&mut self, click: Option<&Instrument>) -> Result<(), Error> {
        let click = click.map(|click| self.load(click)).transpose()?;
        self.handle.send(Command::Keys(KeyCommand::SetMetronome(click)))
    }

    pub fn press_key(&mut self, slot: u8, instrument: &Instrument, press: KeyPress) -> Result<(), Error> {
        let command = KeyCommand::Press {
            slot: slot % Self::KEY_SLOTS,
            key: press.key,
            volume: press.volume,
            instrument: self.load(instrument)?,
            route: Route::new(&ChannelSetup { strip: press.strip, ..ChannelSetup::default() }, press.song_gain_db),
            effects: BusEffects {
                echo: press.echo,
                reverb: press.reverb,
                seconds_per_beat: 60.0 / f64::from(press.bpm),
            },
        };
        self.handle.send(Command::Keys(command))
    }

    pub fn press_vgs_key(&mut self, slot: u8, operations: VgsNote) -> Result<(), Error> {
        let kit = self.handle.shared.store().vgs_kit(self.handle.rate);
        self.handle.send(Command::Keys(KeyCommand::PressVgs { slot: slot % Self::KEY_SLOTS, operations, kit }))
    }

    /// Lets a held key follow an edit of its instrument.
    pub fn revoice_key(&mut self, slot: u8, instrument: &Instrument) -> Result<(), Error> {
        let instrument = self.load(instrument)?;
        self.handle.send(Command::Keys(KeyCommand::Revoice { slot: slot % Self::KEY_SLOTS, instrument }))
    }

    pub fn release_key(&mut self, slot: u8) -> Result<(), Error> {
        self.handle.send(Command::Keys(KeyCommand::Release { slot: slot % Self::KEY_SLOTS }))
    }

    /// The frames rendered since the last call.
    pub fn scope_frames(&mut self) -> impl Iterator<Item = ScopeFrame> {
        (0..self.scope.slots()).map_while(|_| self.scope.pop().ok())
    }

    fn load(&mut self, instrument: &Instrument) -> Result<Arc<LoadedInstrument>, Error> {
        instrument.check().map_err(Error::BadBank)?;
        let mut store = self.handle.shared.store();
        store.free_unused();
        Ok(store.loader.load(instrument))
    }
}
