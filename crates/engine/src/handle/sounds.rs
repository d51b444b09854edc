//! A game's calls about sound effects.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use keyon_bank::units::gain_from_db;
use keyon_bank::{SoundBus, Strip, VariantOffset};

use super::Handle;
use crate::bank::Bank;
use crate::error::Error;
use crate::play::{PlayId, PlayOptions, SoundMode};
use crate::players::sounds::{DEFAULT_VOICE_LIMIT, SoundControl, SoundMessage, SoundStart, VOICE_LIMIT};
use crate::ranges::{PITCH, VOLUME};
use crate::renderer::requests::{Control, Message};
use crate::renderer::store::Store;
use crate::sequencer::loaded::LoadedSong;
use crate::synth::block::Route;

const CENTS_PER_SEMITONE: f32 = 100.0;
/// The list of plays keeps room for at least this many more.
const SPARE_PLAYS: usize = 16;

/// What the handle knows of the renderer's sounds.
pub(super) struct SoundLedger {
    /// The bank's sounds, by slot.
    loaded: Vec<LoadedSound>,
    /// The plays that may not be over yet.
    plays: Vec<StartedPlay>,
    last_play_id: u64,
    mode: SoundMode,
    pub voice_limit: usize,
}

struct LoadedSound {
    song: Arc<LoadedSong>,
    /// How often the game has played it, which is the number of its next variant.
    play_count: u32,
}

struct StartedPlay {
    id: PlayId,
    offset: VariantOffset,
}

/// One variant of a sound, ready to be played.
pub(super) struct SoundVariant {
    pub song: Arc<LoadedSong>,
    pub slot: usize,
    pub bus: SoundBus,
    pub offset: VariantOffset,
}

impl Default for SoundLedger {
    fn default() -> Self {
        Self {
            loaded: Vec::new(),
            plays: Vec::new(),
            last_play_id: 0,
            mode: SoundMode::default(),
            voice_limit: DEFAULT_VOICE_LIMIT,
        }
    }
}

impl SoundLedger {
    pub fn load(&mut self, bank: &Bank, store: &mut Store) {
        let load = |sound| LoadedSound { song: store.load_sound(sound), play_count: 0 };
        self.loaded = bank.sounds.iter().map(load).collect();
    }
}

impl Handle {
    /// Plays a sound effect over whatever else is playing.
    ///
    /// The first play is the sound as designed. Later ones have its variation, the same in every run.
    pub fn play_sound(&mut self, name: &str) -> Result<PlayId, Error> {
        self.play_sound_with(name, PlayOptions::default())
    }

    /// Does the same as [`Self::play_sound`], with the play's own volume, pan and pitch.
    pub fn play_sound_with(&mut self, name: &str, options: PlayOptions) -> Result<PlayId, Error> {
        self.play_next_variant(name, options, unplaced)
    }

    /// Gives a playing sound another volume, pan and pitch.
    pub fn adjust_sound(&mut self, id: PlayId, options: PlayOptions) -> Result<(), Error> {
        let route = checked_route(options, self.live_play(id)?.offset)?;
        self.set(Control::Sound(SoundControl::Route { id, route }));
        Ok(())
    }

    /// Lets a sound go into its release. This is how one that loops is ended.
    pub fn release_sound(&mut self, id: PlayId) -> Result<(), Error> {
        self.live_play(id)?;
        self.send(Message::Sound(SoundMessage::Release(id)))
    }

    /// Cuts a sound; echo and reverb die away.
    pub fn stop_sound(&mut self, id: PlayId) -> Result<(), Error> {
        self.live_play(id)?;
        self.send(Message::Sound(SoundMessage::Stop(id)))
    }

    /// Cuts all sounds; echo and reverb die away.
    pub fn stop_all_sounds(&mut self) -> Result<(), Error> {
        self.send(Message::Sound(SoundMessage::StopAll))
    }

    /// Whether a play goes on. This is false once it has ended, or been stopped or dropped, in a render call.
    pub fn is_sound_playing(&self, id: PlayId) -> bool {
        // A free channel has the id 0.
        if id.0 == 0 || id.0 > self.sounds.last_play_id {
            return false;
        }
        let status = &self.shared.status;
        let is_waiting = id.0 > status.started_play_id.load(Ordering::Acquire);
        is_waiting || status.play_ids.iter().any(|cell| cell.load(Ordering::Relaxed) == id.0)
    }

    /// Sets how sounds that overlap are combined. It also applies to the sounds that are playing.
    pub fn set_sound_mode(&mut self, mode: SoundMode) -> Result<(), Error> {
        if mode != self.sounds.mode {
            self.send(Message::Sound(SoundMessage::SetMode(mode)))?;
            self.sounds.mode = mode;
        }
        Ok(())
    }

    /// Sets how many sounds may play at once: 1 to 256, and at first 64. Beyond that the least audible fades out.
    pub fn set_voice_limit(&mut self, sounds: u32) -> Result<(), Error> {
        VOICE_LIMIT.check(sounds as f32)?;
        let limit = sounds as usize;
        if limit != self.sounds.voice_limit {
            self.send(Message::Sound(SoundMessage::SetVoiceLimit(limit)))?;
            self.sounds.voice_limit = limit;
        }
        Ok(())
    }

    /// Whether the renderer has yet to start some play.
    pub(super) fn has_waiting_plays(&self) -> bool {
        self.shared.status.started_play_id.load(Ordering::Acquire) != self.sounds.last_play_id
    }

    fn live_play(&self, id: PlayId) -> Result<&StartedPlay, Error> {
        match self.sounds.plays.iter().rfind(|play| play.id == id) {
            Some(play) if self.is_sound_playing(id) => Ok(play),
            _ => Err(Error::StalePlay),
        }
    }

    /// Plays the next variant of a sound. `to_message` decides which player starts it.
    pub(super) fn play_next_variant(
        &mut self,
        name: &str,
        options: PlayOptions,
        to_message: impl FnOnce(SoundStart) -> Message,
    ) -> Result<PlayId, Error> {
        let slot = self.bank.sound_index(name).ok_or_else(|| Error::NoSuchSound(name.to_owned()))?;
        let number = self.sounds.loaded[slot].play_count;
        let id = self.start_sound(self.sound_variant(slot, number), options, to_message)?;
        self.sounds.loaded[slot].play_count = number.wrapping_add(1);
        Ok(id)
    }

    /// The variant of this number of the sound in a slot, which must exist.
    pub(super) fn sound_variant(&self, slot: usize, number: u32) -> SoundVariant {
        SoundVariant {
            song: Arc::clone(&self.sounds.loaded[slot].song),
            slot,
            bus: self.bank.sound_bus,
            offset: self.bank.sounds[slot].sound.variation.offset(number),
        }
    }

    pub(super) fn start_sound(
        &mut self,
        variant: SoundVariant,
        options: PlayOptions,
        to_message: impl FnOnce(SoundStart) -> Message,
    ) -> Result<PlayId, Error> {
        let id = PlayId(self.sounds.last_play_id + 1);
        self.send(to_message(SoundStart {
            sound: variant.song,
            id,
            slot: variant.slot,
            restarts: options.restarts,
            route: checked_route(options, variant.offset)?,
            effects: variant.bus.into(),
        }))?;
        self.sounds.last_play_id = id.0;

        // Only when the list would have to grow, which makes this cheap on average.
        if self.sounds.plays.len() == self.sounds.plays.capacity() {
            self.forget_finished_plays();
        }
        self.sounds.plays.push(StartedPlay { id, offset: variant.offset });
        Ok(id)
    }

    fn forget_finished_plays(&mut self) {
        let mut plays = std::mem::take(&mut self.sounds.plays);
        plays.retain(|play| self.is_sound_playing(play.id));
        plays.reserve(plays.len() + SPARE_PLAYS);
        self.sounds.plays = plays;
    }
}

/// The message that starts a play with no place in space.
pub(super) fn unplaced(start: SoundStart) -> Message {
    Message::Sound(SoundMessage::Play(start))
}

fn checked_route(options: PlayOptions, offset: VariantOffset) -> Result<Route, Error> {
    VOLUME.check(options.volume)?;
    Strip::PAN.check(options.pan)?;
    PITCH.check(options.pitch_semitones)?;
    Ok(Route {
        gain: options.volume * gain_from_db(offset.gain_db),
        pan: options.pan,
        detune_cents: CENTS_PER_SEMITONE * options.pitch_semitones + offset.cents,
        ..Route::default()
    })
}
