use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rtrb::{Producer, RingBuffer};

use crate::bank::ScoredSound;
use crate::bank::limits::SAMPLE_RATES;
use crate::bank::record::{Record, Tick};
use crate::bank::song::{Module, Song};
use crate::bank::sound::SoundBus;
use crate::bank::units::gain_from_db;
use crate::command::{Command, Remap};
use crate::driver::score::Score;
use crate::dsp::SampleRate;
use crate::mixer::Route;
use crate::monitor::{ScopeFrame, Status};
use crate::vgs::output::VgsKit;
use crate::wave::loaded::{LoadedSong, Loader};
use crate::{Bank, Error, Renderer};

const QUEUE_CAPACITY: usize = 1024;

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
    let silence = Arc::new(LoadedSong { score: Arc::new(silence), instruments: Arc::new([]), vgs: None });
    shared.store().songs.push(Arc::clone(&silence));
    let (songs, sounds) = shared.store().load(bank, rate);

    let (commands, inbox) = RingBuffer::new(QUEUE_CAPACITY);
    let renderer = Renderer::new(rate, inbox, Arc::clone(&shared), silence, bank.equalizer, scope);
    let bank = bank.clone();
    Ok((
        Handle {
            rate,
            commands,
            shared,
            bank,
            songs,
            sounds,
            current_song: None,
            play_serial: 0,
            last_sound: PlayId(0),
        },
        renderer,
    ))
}

/// Lives as long as either side, so that even without a handle the renderer frees nothing.
#[derive(Default)]
pub(crate) struct Shared {
    pub status: Status,
    /// Only the handle locks it.
    store: Mutex<Store>,
}

impl Shared {
    pub fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A reference to all that the audio thread may hold, given up once it is the last.
#[derive(Default)]
pub(crate) struct Store {
    pub loader: Loader,
    songs: Vec<Arc<LoadedSong>>,
    remaps: Vec<Arc<Remap>>,
    vgs_kit: Option<Arc<VgsKit>>,
}

impl Store {
    fn load(&mut self, bank: &Bank, rate: SampleRate) -> (Vec<Arc<LoadedSong>>, Vec<LoadedSound>) {
        let instruments: Arc<[_]> = bank.instruments.iter().map(|instrument| self.loader.load(instrument)).collect();
        let load = |score: &Arc<Score>| {
            let vgs = (score.song.module == Module::Vgs).then(|| self.vgs_kit(rate));
            Arc::new(LoadedSong { score: Arc::clone(score), instruments: Arc::clone(&instruments), vgs })
        };
        let songs: Vec<_> = bank.scores.iter().map(load).collect();
        self.songs.extend(songs.iter().cloned());
        (songs, bank.sounds.iter().map(|sound| LoadedSound { song: self.load_sound(sound), plays: 0 }).collect())
    }

    pub fn vgs_kit(&mut self, rate: SampleRate) -> Arc<VgsKit> {
        Arc::clone(self.vgs_kit.get_or_insert_with(|| Arc::new(VgsKit::new(rate))))
    }

    pub fn load_sound(&mut self, ScoredSound { sound, score }: &ScoredSound) -> Arc<LoadedSong> {
        let instruments = Arc::new([self.loader.load(&sound.instrument)]);
        let loaded = Arc::new(LoadedSong { score: Arc::clone(score), instruments, vgs: None });
        self.songs.push(Arc::clone(&loaded));
        loaded
    }

    fn free_unused(&mut self) {
        self.songs.retain(|song| Arc::strong_count(song) > 1);
        self.remaps.retain(|remap| Arc::strong_count(remap) > 1);
        self.loader.free_unused();
    }
}

struct LoadedSound {
    song: Arc<LoadedSong>,
    /// So far, which is also the number of its next variant.
    plays: u32,
}

/// Names one play of a sound. Once that is over, calls with it do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlayId(pub(crate) u64);

/// Steers a [`Renderer`] from another thread. No call waits for the audio thread.
pub struct Handle {
    pub(crate) rate: SampleRate,
    commands: Producer<Command>,
    pub(crate) shared: Arc<Shared>,
    bank: Bank,
    songs: Vec<Arc<LoadedSong>>,
    sounds: Vec<LoadedSound>,
    current_song: Option<usize>,
    pub(crate) play_serial: u64,
    last_sound: PlayId,
}

impl Handle {
    /// Plays a song from its start, in place of any other.
    pub fn play_song(&mut self, name: &str) -> Result<(), Error> {
        self.play_from(self.bank.song_index(name)?, 0)
    }

    /// Cuts the song's notes; echo and reverb die away.
    pub fn stop_song(&mut self) -> Result<(), Error> {
        self.stop_with(Command::Stop)
    }

    /// True from [`Self::play_song`] until the song ends or is stopped. Its tails may sound longer.
    pub fn is_song_playing(&self) -> bool {
        self.current_song.is_some() && self.shared.status.ended_serial.load(Ordering::Acquire) < self.play_serial
    }

    /// Plays a sound effect over whatever else is playing.
    ///
    /// The first play is the sound as designed. Later ones have its variation, the same in every run.
    pub fn play_sound(&mut self, name: &str) -> Result<PlayId, Error> {
        let index = self.bank.sound_index(name)?;
        let id = self.play_variant(index, self.sounds[index].plays)?;
        self.sounds[index].plays = self.sounds[index].plays.wrapping_add(1);
        Ok(id)
    }

    /// Lets a sound go into its release. This is how one that loops is ended.
    pub fn release_sound(&mut self, id: PlayId) -> Result<(), Error> {
        self.send(Command::ReleaseSound(id))
    }

    /// Cuts a sound; echo and reverb die away.
    pub fn stop_sound(&mut self, id: PlayId) -> Result<(), Error> {
        self.send(Command::StopSound(id))
    }

    /// True once nothing plays and every tail has ended.
    pub fn is_silent(&self) -> bool {
        let status = &self.shared.status;
        let has_started_all = status.started_sound.load(Ordering::Acquire) == self.last_sound.0;
        !self.is_song_playing() && has_started_all && !status.is_sounding.load(Ordering::Relaxed)
    }

    /// Switches to a new version of the bank. The playing song goes on from the same place, or stops
    /// if the new bank has none of its name. Tables are built on the calling thread.
    pub fn replace_bank(&mut self, bank: &Bank) -> Result<(), Error> {
        let same_song = self.current_song.and_then(|index| bank.song_index(&self.bank.scores[index].song.name).ok());
        self.replace(bank, same_song, Remap::default())
    }

    pub(crate) fn replace(&mut self, bank: &Bank, song: Option<usize>, remap: Remap) -> Result<(), Error> {
        if self.commands.slots() < 2 {
            return Err(Error::QueueFull);
        }
        (self.songs, self.sounds) = self.shared.store().load(bank, self.rate);
        self.bank = bank.clone();
        self.send(Command::SetEqualizer(bank.equalizer))?;
        self.current_song = self.current_song.and(song).filter(|&index| index < self.songs.len());
        let Some(index) = self.current_song else { return self.send(Command::Stop) };
        let remap = Arc::new(remap);
        self.shared.store().remaps.push(Arc::clone(&remap));
        self.send(Command::Swap { song: Arc::clone(&self.songs[index]), remap })
    }

    pub(crate) fn play_from(&mut self, index: usize, tick: Tick) -> Result<(), Error> {
        let song = self.songs.get(index).ok_or_else(|| Error::NoSuchSong(index.to_string()))?;
        let serial = self.play_serial + 1;
        self.send(Command::Play { song: Arc::clone(song), tick, serial })?;
        (self.current_song, self.play_serial) = (Some(index), serial);
        Ok(())
    }

    pub(crate) fn play_variant(&mut self, index: usize, variant: u32) -> Result<PlayId, Error> {
        let loaded = self.sounds.get(index).ok_or_else(|| Error::NoSuchSound(index.to_string()))?;
        let (cents, gain_db) = self.bank.sounds[index].sound.variation.of_variant(variant);
        self.start_sound(Arc::clone(&loaded.song), self.bank.sound_bus, cents, gain_db)
    }

    pub(crate) fn start_sound(
        &mut self,
        sound: Arc<LoadedSong>,
        bus: SoundBus,
        cents: f32,
        gain_db: f32,
    ) -> Result<PlayId, Error> {
        let id = PlayId(self.last_sound.0 + 1);
        let route = Route { gain: gain_from_db(gain_db), detune_cents: cents, ..Route::default() };
        self.send(Command::PlaySound { sound, id, route, effects: bus.into() })?;
        self.last_sound = id;
        Ok(id)
    }

    pub(crate) fn stop_with(&mut self, command: Command) -> Result<(), Error> {
        self.send(command)?;
        self.current_song = None;
        Ok(())
    }

    pub(crate) fn send(&mut self, command: Command) -> Result<(), Error> {
        self.shared.store().free_unused();
        self.commands.push(command).map_err(|_| Error::QueueFull)
    }
}
