//! What a handle tells the renderer. Everything behind an `Arc` is also held by the handle's side,
//! so dropping a command frees nothing.

use std::ops::Range;
use std::sync::Arc;

use crate::dsp::SampleRate;
use crate::handle::sounds::{PlayId, SoundMode};
use crate::mixer::Route;
use crate::mixer::bus::{BusEffects, BusMemory};
use crate::mixer::capacity::BusCapacity;
use crate::players::{songs as song_players, sounds as sound_players};
use crate::sequencer::sections::Boundary;
#[cfg(feature = "spatial")]
use crate::spatial::space::{Space, SpaceCommand};
use crate::synth::vgs::Operation;
use crate::synth::vgs::output::VgsKit;
use crate::synth::wave::loaded::{LoadedInstrument, LoadedSong};
use keyon_bank::Equalizer;
use keyon_bank::Tick;
use keyon_bank::limits::CHANNELS;

pub enum Command {
    Song(SongCommand),
    Sound(SoundCommand),
    Keys(KeyCommand),
    SetEqualizer(Equalizer),
    SetMusicVolume(f32),
    SetSoundVolume(f32),
    Silence,
    /// It is sent once at most.
    Grow(Box<Growth>),
    #[cfg(feature = "spatial")]
    OpenSpace(Box<Space>),
    #[cfg(feature = "spatial")]
    Space(SpaceCommand),
}

/// The most memory that any bank needs.
pub struct Growth {
    pub songs: [BusMemory; song_players::PLAYERS],
    pub sounds: BusMemory,
}

impl Growth {
    pub fn new(rate: SampleRate) -> Self {
        let memory = |channels| BusMemory::new(rate, channels, BusCapacity::FULL);
        Self { songs: std::array::from_fn(|_| memory(CHANNELS)), sounds: memory(sound_players::PLAYERS) }
    }
}

/// For each channel.
pub type LayerLevels = [f32; CHANNELS];

pub enum SongCommand {
    Play {
        song: Arc<LoadedSong>,
        tick: Tick,
        serial: u64,
        levels: LayerLevels,
        fade_seconds: f32,
        excerpt: Option<Excerpt>,
    },
    Seek {
        song: Arc<LoadedSong>,
        tick: Tick,
        levels: LayerLevels,
    },
    Stop,
    FadeOut {
        seconds: f32,
    },
    SetPaused(bool),
    Swap {
        song: Arc<LoadedSong>,
        remap: Arc<Remap>,
    },
    EnterSection {
        section: usize,
        at: Boundary,
    },
    SetLayers {
        levels: LayerLevels,
        seconds: f32,
    },
    SetTempoScale(f32),
    SetMuted(u32),
}

pub enum SoundCommand {
    Play { sound: Arc<LoadedSong>, id: PlayId, slot: usize, restarts: bool, route: Route, effects: BusEffects },
    Adjust { id: PlayId, route: Route },
    Release(PlayId),
    Stop(PlayId),
    StopAll,
    SetMode(SoundMode),
    SetLimit(usize),
}

pub enum KeyCommand {
    SetMetronome(Option<Arc<LoadedInstrument>>),
    Press { slot: u8, key: u8, volume: u8, instrument: Arc<LoadedInstrument>, route: Route, effects: BusEffects },
    PressVgs { slot: u8, operations: VgsNote, kit: Arc<VgsKit> },
    Revoice { slot: u8, instrument: Arc<LoadedInstrument> },
    Release { slot: u8 },
}

/// The master volume, the channel's four settings and a key-on.
pub type VgsNote = [(Operation, u32); 6];

/// How the places of a song carry over to its next version.
#[derive(Clone, Debug, Default)]
pub struct Remap {
    /// In rising order of `old_start`. With none, every tick stays where it is.
    pub stretches: Vec<Stretch>,
    /// The new number of each old channel. With none, every channel stays.
    pub channels: Option<Vec<Option<u8>>>,
    /// In the new version's ticks.
    pub excerpt: Option<Excerpt>,
}

/// A part of a song that the editor plays alone. It lasts longer than a frame.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub ticks: Range<Tick>,
    pub repeats: bool,
}

/// The ticks from `old_start` to the next stretch move to `new`; those beyond its end stop there.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub old_start: Tick,
    pub new: Range<Tick>,
}

impl Remap {
    pub fn tick(&self, old: Tick) -> Tick {
        let after = self.stretches.partition_point(|stretch| stretch.old_start <= old);
        self.stretches[..after]
            .last()
            .map_or(old, |stretch| (stretch.new.start + old - stretch.old_start).min(stretch.new.end - 1))
    }

    pub fn channel(&self, old: u8) -> Option<u8> {
        self.channels.as_ref().map_or(Some(old), |channels| *channels.get(usize::from(old))?)
    }
}
