//! The game's side of the engine.

pub mod songs;
pub mod sounds;
pub mod store;

use std::sync::Arc;
use std::sync::atomic::Ordering;

use rtrb::{Consumer, Producer, RingBuffer};

use crate::command::{Command, Growth, Remap, SongCommand};
use crate::dsp::{SLOW_RAMP_SECONDS, SampleRate};
use crate::mixer::capacity::Capacity;
use crate::monitor::ScopeFrame;
use crate::renderer::Queues;
use crate::sequencer::score::Score;
use crate::synth::wave::loaded::LoadedSong;
use crate::{Bank, Error, Event, Renderer};
use keyon_bank::Field;
use keyon_bank::Record;
use keyon_bank::Song;
use keyon_bank::limits::SAMPLE_RATES;
use sounds::{LoadedSound, Play};
use store::Shared;

const COMMAND_CAPACITY: usize = 1024;
const EVENT_CAPACITY: usize = 256;
/// A factor on the amplitude.
pub const VOLUME: Field = Field::new("volume", "", 1.0, 0.0, 4.0);

/// Prepares a bank for playing at a rate from 8,000 to 192,000 Hz.
///
/// Keep the handle in the game and move the renderer to the audio thread.
pub fn open(bank: &Bank, sample_rate: u32) -> Result<(Handle, Renderer), Error> {
    open_with_scope(bank, sample_rate, None)
}

pub(crate) fn open_with_scope(
    bank: &Bank,
    sample_rate: u32,
    scope: Option<Producer<ScopeFrame>>,
) -> Result<(Handle, Renderer), Error> {
    if !SAMPLE_RATES.contains(&sample_rate) {
        return Err(Error::SampleRate(sample_rate));
    }
    let (shared, rate) = (Arc::new(Shared::default()), SampleRate(sample_rate));
    let silence = Score::new(Song { records: vec![Record::End], ..Song::default() }).map_err(Error::BadBank)?;
    let silence = shared.store().keep(LoadedSong { score: Arc::new(silence), instruments: Arc::new([]), vgs: None });
    let ((commands, inbox), (outbox, events)) = (RingBuffer::new(COMMAND_CAPACITY), RingBuffer::new(EVENT_CAPACITY));
    let capacity = if scope.is_some() { Capacity::FULL } else { Capacity::for_bank(bank) };
    let queues = Queues { commands: inbox, events: outbox, scope };
    let renderer = Renderer::new(rate, queues, Arc::clone(&shared), &silence, bank.equalizer, capacity);
    let mut handle = Handle {
        rate,
        capacity,
        commands,
        events,
        shared,
        bank: Bank::default(),
        songs: Vec::new(),
        current_song: None,
        play_serial: 0,
        layers: Vec::new(),
        sounds: Vec::new(),
        plays: Vec::new(),
        last_play_id: 0,
        #[cfg(feature = "spatial")]
        space: Default::default(),
    };
    handle.load(bank);
    Ok((handle, renderer))
}

/// Steers a [`Renderer`] from another thread. No call waits for the audio thread.
///
/// Each request takes effect on the first frame of the next render call. If 1,024 are waiting, the next fails with
/// [`Error::QueueFull`] and changes nothing.
pub struct Handle {
    pub(crate) rate: SampleRate,
    capacity: Capacity,
    commands: Producer<Command>,
    events: Consumer<Event>,
    pub(crate) shared: Arc<Shared>,
    pub(crate) bank: Bank,
    songs: Vec<Arc<LoadedSong>>,
    current_song: Option<usize>,
    play_serial: u64,
    /// The volumes that the game has set, by name.
    layers: Vec<(String, f32)>,
    sounds: Vec<LoadedSound>,
    /// Those that may still be playing.
    plays: Vec<Play>,
    last_play_id: u64,
    #[cfg(feature = "spatial")]
    pub(crate) space: crate::spatial::calls::SpaceLedger,
}

impl Handle {
    /// Scales all songs, by 0 to 4.
    pub fn set_music_volume(&mut self, volume: f32) -> Result<(), Error> {
        VOLUME.check(volume)?;
        self.send(Command::SetMusicVolume(volume))
    }

    /// Scales all sounds, by 0 to 4.
    pub fn set_sound_volume(&mut self, volume: f32) -> Result<(), Error> {
        VOLUME.check(volume)?;
        self.send(Command::SetSoundVolume(volume))
    }

    /// The oldest cue, section start or song end that has been rendered and not yet taken. Up to 256 wait.
    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop().ok()
    }

    /// True once nothing plays and every tail has ended.
    pub fn is_silent(&self) -> bool {
        let status = &self.shared.status;
        let has_started_all = status.started_sound.load(Ordering::Acquire) == self.last_play_id;
        !self.is_song_playing() && has_started_all && !status.is_sounding.load(Ordering::Relaxed)
    }

    /// Switches to a new version of the bank, without a click.
    ///
    /// The playing song goes on from the same place, or stops if the new bank has none of its name. Layers and
    /// volumes stay, and sounds that are playing end as they began. Tables are built on the calling thread.
    pub fn replace_bank(&mut self, bank: &Bank) -> Result<(), Error> {
        let same_song = self.current_song.and_then(|index| bank.song_index(&self.bank.scores[index].song.name).ok());
        self.replace(bank, same_song, Remap::default())
    }

    fn load(&mut self, bank: &Bank) {
        let mut store = self.shared.store();
        self.songs = store.load_songs(bank, self.rate);
        self.sounds = bank.sounds.iter().map(|sound| LoadedSound { song: store.load_sound(sound), plays: 0 }).collect();
        self.bank = bank.clone();
    }

    pub(crate) fn replace(&mut self, bank: &Bank, song: Option<usize>, remap: Remap) -> Result<(), Error> {
        if self.commands.slots() < 4 {
            return Err(Error::QueueFull);
        }
        self.make_room(|| Capacity::for_bank(bank))?;
        self.load(bank);
        self.shared.store().free_unused();
        self.send(Command::SetEqualizer(bank.equalizer))?;
        let had_song = self.current_song.is_some();
        self.current_song = self.current_song.and(song).filter(|&index| index < self.songs.len());
        let Some(index) = self.current_song else {
            return if had_song { self.send(Command::Song(SongCommand::Stop)) } else { Ok(()) };
        };
        let remap = self.shared.store().keep_remap(remap);
        self.send(Command::Song(SongCommand::Swap { song: Arc::clone(&self.songs[index]), remap }))?;
        self.send(Command::Song(SongCommand::SetLayers {
            levels: self.layer_levels(index),
            seconds: SLOW_RAMP_SECONDS,
        }))
    }

    pub(crate) fn make_room(&mut self, needed: impl FnOnce() -> Capacity) -> Result<(), Error> {
        if !self.capacity.holds(Capacity::FULL) && !self.capacity.holds(needed()) {
            self.send(Command::Grow(Box::new(Growth::new(self.rate))))?;
            self.capacity = Capacity::FULL;
        }
        Ok(())
    }

    pub(crate) fn send(&mut self, command: Command) -> Result<(), Error> {
        self.commands.push(command).map_err(|_| Error::QueueFull)
    }
}
