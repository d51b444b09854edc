//! A game's calls about sound effects.

mod ledger;
mod loops;

use std::sync::atomic::Ordering;

use keyon_bank::units::gain_from_db;
use keyon_bank::{Parameters, SoundBus, Strip, VariantOffset};

use super::Handle;
use crate::error::Error;
use crate::play::{PlayId, PlayOptions, SoundMode, SoundRules};
use crate::players::sounds::{SoundControl, SoundDesign, SoundMessage, SoundStart, VOICE_LIMIT};
use crate::ranges::{PITCH, VOLUME};
use crate::renderer::requests::{Control, Message};
use crate::synth::block::Route;
use ledger::{HeldLoop, StartedPlay};

pub(super) use ledger::SoundLedger;

const CENTS_PER_SEMITONE: f32 = 100.0;
/// The list of plays keeps room for at least this many more.
const SPARE_PLAYS: usize = 16;

/// One variant of a sound, ready to be played.
pub(super) struct SoundVariant {
    pub design: SoundDesign,
    pub bus: SoundBus,
    pub offset: VariantOffset,
}

impl Handle {
    /// Plays a sound effect over whatever else is playing.
    ///
    /// The first play is the sound as designed. Later ones have its variation, the same in every run. A play within
    /// the sound's cooldown is no error, but is over at once.
    pub fn play_sound(&mut self, name: &str) -> Result<PlayId, Error> {
        self.play_sound_with(name, PlayOptions::default())
    }

    /// Does the same as [`Self::play_sound`], with the play's own volume, pan and pitch.
    pub fn play_sound_with(&mut self, name: &str, options: PlayOptions) -> Result<PlayId, Error> {
        self.play_next_variant(name, options, unplaced)
    }

    /// Gives a playing sound another volume, pan and pitch.
    pub fn adjust_sound(&mut self, id: PlayId, options: PlayOptions) -> Result<(), Error> {
        let play = self.live_play(id)?;
        let route = checked_route(options, play.offset)?;
        if let Some(held) = &mut play.held_loop {
            held.options = options;
        }
        self.set(Control::Sound(SoundControl::Route { id, route }));
        Ok(())
    }

    /// Lets a sound go into its release. This is how one that loops is ended.
    pub fn release_sound(&mut self, id: PlayId) -> Result<(), Error> {
        self.live_play(id)?;
        self.send(Message::Sound(SoundMessage::Release(id)))?;
        self.sounds.let_go(id);
        Ok(())
    }

    /// Cuts a sound; echo and reverb die away.
    pub fn stop_sound(&mut self, id: PlayId) -> Result<(), Error> {
        self.live_play(id)?;
        self.send(Message::Sound(SoundMessage::Stop(id)))?;
        self.sounds.let_go(id);
        Ok(())
    }

    /// Cuts all sounds; echo and reverb die away.
    pub fn stop_all_sounds(&mut self) -> Result<(), Error> {
        self.send(Message::Sound(SoundMessage::StopAll))?;
        self.sounds.let_go_of(|_| true);
        Ok(())
    }

    /// Whether a play goes on. This is false once it has ended, or been stopped or dropped, in a render call.
    ///
    /// One that is paused or waits for a boundary goes on, and so does a loop that waits for a voice.
    pub fn is_sound_playing(&self, id: PlayId) -> bool {
        // A free channel has the id 0.
        if id.0 == 0 || id.0 > self.sounds.last_play_id {
            return false;
        }
        let status = &self.link.shared.status;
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

    /// Sets how many sounds may play at once: 1 to 256, and at first 64.
    ///
    /// Beyond that, the least audible of the lowest priority fades out. A loop comes back when there is room for it.
    pub fn set_voice_limit(&mut self, sounds: u32) -> Result<(), Error> {
        VOICE_LIMIT.check(sounds as f32)?;
        let limit = sounds as usize;
        if limit != self.sounds.voice_limit {
            self.send(Message::Sound(SoundMessage::SetVoiceLimit(limit)))?;
            self.sounds.voice_limit = limit;
        }
        Ok(())
    }

    /// The rules that a sound is played by.
    pub fn sound_rules(&self, name: &str) -> Result<SoundRules, Error> {
        Ok(SoundRules(self.sounds.loaded[self.sounds.slot_of(name)?].design.conduct.rules))
    }

    /// Gives a sound's later plays other rules than the project's. They outlast a reload.
    pub fn set_sound_rules(&mut self, name: &str, rules: SoundRules) -> Result<(), Error> {
        rules.0.check_ranges()?;
        let slot = self.sounds.slot_of(name)?;
        self.sounds.replace_rules(slot, rules.0);
        Ok(())
    }

    /// Whether the renderer has yet to start some play.
    pub(super) fn has_waiting_plays(&self) -> bool {
        self.link.shared.status.started_play_id.load(Ordering::Acquire) != self.sounds.last_play_id
    }

    pub(super) fn live_play(&mut self, id: PlayId) -> Result<&mut StartedPlay, Error> {
        let is_playing = self.is_sound_playing(id);
        self.sounds.find_play(id).filter(|_| is_playing).ok_or(Error::StalePlay)
    }

    /// Plays the next variant of a sound. `to_message` decides which player starts it.
    pub(super) fn play_next_variant(
        &mut self,
        name: &str,
        options: PlayOptions,
        to_message: impl FnOnce(SoundStart) -> Message,
    ) -> Result<PlayId, Error> {
        let slot = self.sounds.slot_of(name)?;
        let frame = self.frames_rendered();
        let sound = &self.sounds.loaded[slot];
        let conduct = sound.design.conduct;
        let variant = self.sound_variant(slot, sound.play_count);

        let is_too_soon = sound
            .last_start_frame
            .is_some_and(|start| (self.link.rate.seconds(frame - start) as f32) < conduct.rules.cooldown_seconds);
        if is_too_soon {
            return self.start_sound(variant, options, |start| Message::Sound(SoundMessage::Skip(start.id)));
        }

        let id = self.start_sound(variant, options, to_message)?;
        let sound = &mut self.sounds.loaded[slot];
        sound.play_count = sound.play_count.wrapping_add(1);
        sound.last_start_frame = Some(frame);
        if conduct.loops {
            self.sounds.hold(id, HeldLoop::new(name, conduct.group, options));
        }
        Ok(id)
    }

    /// The variant of this number of the sound in a slot, which must exist.
    pub(super) fn sound_variant(&self, slot: usize, number: u32) -> SoundVariant {
        let sound = &self.sounds.loaded[slot];
        SoundVariant { design: sound.design.clone(), bus: self.bank.sound_bus, offset: sound.variation.offset(number) }
    }

    pub(super) fn start_sound(
        &mut self,
        variant: SoundVariant,
        options: PlayOptions,
        to_message: impl FnOnce(SoundStart) -> Message,
    ) -> Result<PlayId, Error> {
        let id = PlayId(self.sounds.last_play_id + 1);
        let offset = variant.offset;
        self.send(to_message(variant.into_start(id, options)?))?;
        self.sounds.last_play_id = id.0;

        // Only when the list would have to grow, which makes this cheap on average.
        if self.sounds.plays.len() == self.sounds.plays.capacity() {
            self.forget_finished_plays();
        }
        self.sounds.plays.push(StartedPlay { id, offset, held_loop: None });
        Ok(id)
    }

    pub(super) fn forget_finished_plays(&mut self) {
        let mut plays = std::mem::take(&mut self.sounds.plays);
        plays.retain(|play| self.is_sound_playing(play.id));
        plays.reserve(plays.len() + SPARE_PLAYS);
        self.sounds.loop_count = plays.iter().filter(|play| play.held_loop.is_some()).count();
        self.sounds.plays = plays;
    }
}

impl SoundVariant {
    fn into_start(self, id: PlayId, options: PlayOptions) -> Result<SoundStart, Error> {
        Ok(SoundStart {
            design: self.design,
            id,
            restarts: options.restarts,
            boundary: options.boundary,
            route: checked_route(options, self.offset)?,
            effects: self.bus.into(),
        })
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
