//! A game's calls about sound effects.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::{Handle, VOLUME};
use crate::Error;
use crate::command::{Command, SoundCommand};
use crate::mixer::Route;
use crate::players::sounds::{PLAYERS, USUAL_VOICE_LIMIT};
use crate::synth::wave::loaded::LoadedSong;
use keyon_bank::Field;
use keyon_bank::SoundBus;
use keyon_bank::Strip;
use keyon_bank::units::gain_from_db;

pub const PITCH: Field = Field::new("pitch", "st", 0.0, -48.0, 48.0);
pub const VOICE_LIMIT: Field = Field::new("voice limit", "", USUAL_VOICE_LIMIT as f32, 1.0, PLAYERS as f32);

/// Names one play of a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlayId(pub(crate) u64);

impl PlayId {
    /// A number above 0, for passing through other languages.
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// The reverse. A number that names no play gives an id that is stale.
    pub fn from_bits(bits: u64) -> Self {
        Self(bits)
    }
}

/// How sounds that overlap are combined. A sound's slot is its place in the project, from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundMode {
    /// All are added up.
    #[default]
    Mix,
    /// Only the sound in the lowest slot is heard, as in early arcade games. The others are cancelled.
    Priority,
}

/// How one play of a sound differs from the sound as designed.
///
/// ```
/// let far_left = keyon_engine::PlayOptions::default().volume(0.5).pan(-0.8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayOptions {
    volume: f32,
    pan: f32,
    pitch_semitones: f32,
    restarts: bool,
}

impl Default for PlayOptions {
    fn default() -> Self {
        Self { volume: VOLUME.default, pan: Strip::PAN.default, pitch_semitones: PITCH.default, restarts: false }
    }
}

impl PlayOptions {
    /// A factor from 0 to 4.
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// From -1, left, to 1.
    pub fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// In semitones, from -48 to 48.
    pub fn pitch(self, pitch_semitones: f32) -> Self {
        Self { pitch_semitones, ..self }
    }

    /// Whether earlier plays of the same sound stop, rather than overlap with this one.
    pub fn restart(self, restarts: bool) -> Self {
        Self { restarts, ..self }
    }

    fn route(self, (cents, gain_db): Offsets) -> Result<Route, Error> {
        VOLUME.check(self.volume).and(Strip::PAN.check(self.pan)).and(PITCH.check(self.pitch_semitones))?;
        let (gain, detune_cents) = (self.volume * gain_from_db(gain_db), 100.0 * self.pitch_semitones + cents);
        Ok(Route { gain, pan: self.pan, detune_cents, ..Route::default() })
    }
}

/// The cents and decibels of a variant.
type Offsets = (f32, f32);

/// Makes the command that starts a play.
pub(crate) trait Wrap: FnOnce(SoundCommand, PlayId) -> Command {}

impl<F: FnOnce(SoundCommand, PlayId) -> Command> Wrap for F {}

pub(crate) fn plainly(play: SoundCommand, _: PlayId) -> Command {
    Command::Sound(play)
}

pub(super) struct LoadedSound {
    pub song: Arc<LoadedSong>,
    /// So far, which is also the number of its next variant.
    pub plays: u32,
}

pub(super) struct Play {
    id: PlayId,
    offsets: Offsets,
}

impl Handle {
    /// Plays a sound effect over whatever else is playing.
    ///
    /// The first play is the sound as designed. Later ones have its variation, the same in every run.
    pub fn play_sound(&mut self, name: &str) -> Result<PlayId, Error> {
        self.play_sound_with(name, PlayOptions::default())
    }

    /// The same, with its own volume, pan and pitch.
    pub fn play_sound_with(&mut self, name: &str, options: PlayOptions) -> Result<PlayId, Error> {
        self.play_sound_through(name, options, plainly)
    }

    /// Gives a playing sound another volume, pan and pitch.
    pub fn adjust_sound(&mut self, id: PlayId, options: PlayOptions) -> Result<(), Error> {
        let route = options.route(self.play(id)?.offsets)?;
        self.send(Command::Sound(SoundCommand::Adjust { id, route }))
    }

    /// Lets a sound go into its release. This is how one that loops is ended.
    pub fn release_sound(&mut self, id: PlayId) -> Result<(), Error> {
        self.play(id)?;
        self.send(Command::Sound(SoundCommand::Release(id)))
    }

    /// Cuts a sound; echo and reverb die away.
    pub fn stop_sound(&mut self, id: PlayId) -> Result<(), Error> {
        self.play(id)?;
        self.send(Command::Sound(SoundCommand::Stop(id)))
    }

    /// Cuts them all.
    pub fn stop_all_sounds(&mut self) -> Result<(), Error> {
        self.send(Command::Sound(SoundCommand::StopAll))
    }

    /// False once it has ended, or been stopped or dropped, in a render call.
    pub fn is_sound_playing(&self, id: PlayId) -> bool {
        let status = &self.shared.status;
        let is_waiting = (status.started_sound.load(Ordering::Acquire) + 1..=self.last_play_id).contains(&id.0);
        is_waiting || id.0 > 0 && status.play_ids.iter().any(|cell| cell.load(Ordering::Relaxed) == id.0)
    }

    /// It also applies to the sounds that are playing.
    pub fn set_sound_mode(&mut self, mode: SoundMode) -> Result<(), Error> {
        self.send(Command::Sound(SoundCommand::SetMode(mode)))
    }

    /// How many sounds may play at once: 1 to 256, and at first 64. Beyond that the least audible fades out.
    pub fn set_voice_limit(&mut self, sounds: u32) -> Result<(), Error> {
        VOICE_LIMIT.check(sounds as f32)?;
        self.send(Command::Sound(SoundCommand::SetLimit(sounds as usize)))?;
        #[cfg(feature = "spatial")]
        {
            self.space.voice_limit = sounds as usize;
        }
        Ok(())
    }

    fn play(&self, id: PlayId) -> Result<&Play, Error> {
        self.plays.iter().rfind(|play| play.id == id).filter(|_| self.is_sound_playing(id)).ok_or(Error::StalePlay)
    }

    pub(crate) fn play_sound_through(
        &mut self,
        name: &str,
        options: PlayOptions,
        wrap: impl Wrap,
    ) -> Result<PlayId, Error> {
        let slot = self.bank.sound_index(name)?;
        let id = self.play_variant(slot, self.sounds[slot].plays, options, wrap)?;
        self.sounds[slot].plays = self.sounds[slot].plays.wrapping_add(1);
        Ok(id)
    }

    pub(crate) fn play_variant(
        &mut self,
        slot: usize,
        variant: u32,
        options: PlayOptions,
        wrap: impl Wrap,
    ) -> Result<PlayId, Error> {
        let sound = Arc::clone(&self.sounds.get(slot).ok_or_else(|| Error::NoSuchSound(slot.to_string()))?.song);
        let offsets = self.bank.sounds[slot].sound.variation.of_variant(variant);
        self.start_sound(sound, slot, self.bank.sound_bus, options, offsets, wrap)
    }

    pub(crate) fn start_sound(
        &mut self,
        sound: Arc<LoadedSong>,
        slot: usize,
        bus: SoundBus,
        options: PlayOptions,
        offsets: Offsets,
        wrap: impl Wrap,
    ) -> Result<PlayId, Error> {
        let (id, route) = (PlayId(self.last_play_id + 1), options.route(offsets)?);
        let play = SoundCommand::Play { sound, id, slot, restarts: options.restarts, route, effects: bus.into() };
        self.send(wrap(play, id))?;
        self.last_play_id = id.0;
        // Only when the list would have to grow, which makes this cheap on average.
        if self.plays.len() == self.plays.capacity() {
            let mut plays = std::mem::take(&mut self.plays);
            plays.retain(|play| self.is_sound_playing(play.id));
            plays.reserve(plays.len() + 16);
            self.plays = plays;
        }
        self.plays.push(Play { id, offsets });
        Ok(id)
    }
}
