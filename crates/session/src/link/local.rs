//! The engine's end of a link: it carries out messages and makes reports.

use std::iter;

use keyon_engine::authoring::{Authoring, Studio};
use keyon_engine::{Error, Handle, PlayId};

use super::EngineLink;
use super::call::GameCall;
use super::message::EngineMessage;
use super::number::{MessageNumber, PlayNumber};
use super::report::{EngineReport, EngineStatus, RefusedMessage};

/// A link to an engine in this process, which takes each message at once. A link to an engine that runs elsewhere
/// has one of these at its far end.
pub struct LocalLink {
    studio: Studio,
    last_message: MessageNumber,
    /// The plays that may not be over yet.
    plays: Vec<NumberedPlay>,
    /// The refusals that have not been reported yet.
    refusals: Vec<RefusedMessage>,
}

/// A play's two names: the session's and the engine's.
struct NumberedPlay {
    number: PlayNumber,
    id: PlayId,
}

impl EngineLink for LocalLink {
    fn send(&mut self, number: MessageNumber, message: EngineMessage<'_>) {
        self.last_message = number;
        if let Err(error) = self.apply(message) {
            self.refusals.push(RefusedMessage { number, error });
        }
    }

    fn poll(&mut self) -> Option<EngineReport> {
        Some(EngineReport {
            status: self.status(),
            events: iter::from_fn(|| self.studio.handle.next_event()).collect(),
            refusals: std::mem::take(&mut self.refusals),
            scope_frames: self.studio.scope_frames().collect(),
        })
    }
}

impl LocalLink {
    pub fn new(studio: Studio) -> Self {
        Self { studio, last_message: MessageNumber::default(), plays: Vec::new(), refusals: Vec::new() }
    }

    pub(super) fn handle(&mut self) -> &mut Handle {
        &mut self.studio.handle
    }

    fn status(&mut self) -> EngineStatus {
        let handle = &self.studio.handle;
        self.plays.retain(|play| handle.is_sound_playing(play.id));
        EngineStatus {
            last_message: self.last_message,
            tick: self.studio.tick(),
            song_position: handle.song_position(),
            music: handle.is_song_playing().then(|| handle.save_music()),
            is_sounding: !handle.is_silent(),
            plays: self.plays.iter().map(|play| play.number).collect(),
        }
    }

    fn apply(&mut self, message: EngineMessage<'_>) -> Result<(), Error> {
        let studio = &mut self.studio;
        match message {
            EngineMessage::SwapBank { bank, remap } => studio.swap(&bank, remap),
            EngineMessage::PlayFrom { tick, excerpt } => studio.play_from(tick, excerpt),
            EngineMessage::SetMuted { mask } => studio.handle.set_muted(mask),
            EngineMessage::SetMetronome { click } => studio.set_metronome(click.as_ref()),
            EngineMessage::PressKey { slot, instrument, press } => studio.press_key(slot, &instrument, press),
            EngineMessage::PressVgsKey { slot, note } => studio.press_vgs_key(slot, note),
            EngineMessage::RevoiceKey { slot, instrument } => studio.revoice_key(slot, &instrument),
            EngineMessage::ReleaseKey { slot } => studio.release_key(slot),
            EngineMessage::TrySound { sound, bus, cents, gain_db } => {
                studio.handle.try_sound(sound, bus, cents, gain_db).map(|id| self.add_play(id))
            }
            EngineMessage::Silence => studio.handle.silence(),
            EngineMessage::ResetControls => studio.handle.reset_controls(),
            EngineMessage::Call(call) => self.apply_call(call),
        }
    }

    fn apply_call(&mut self, call: GameCall) -> Result<(), Error> {
        let handle = &mut self.studio.handle;
        let plays = &self.plays;
        match call {
            GameCall::ReplaceBank(bank) => handle.replace_bank(&bank),

            GameCall::PlaySong { name } => handle.play_song(&name),
            GameCall::CrossfadeTo { name, seconds } => handle.crossfade_to(&name, seconds),
            GameCall::PauseSong => handle.pause_song(),
            GameCall::ResumeSong => handle.resume_song(),
            GameCall::StopSong => handle.stop_song(),
            GameCall::FadeOutSong { seconds } => handle.fade_out_song(seconds),
            GameCall::SeekSong { seconds } => handle.seek_song(seconds),
            GameCall::EnterSection { name, at } => handle.enter_section(&name, at),
            GameCall::SetLayer { name, volume, fade_seconds } => handle.set_layer(&name, volume, fade_seconds),
            GameCall::SetMusicVolume(volume) => handle.set_music_volume(volume),
            GameCall::SetTempoScale(scale) => handle.set_tempo_scale(scale),
            GameCall::PlayStinger { name, at } => handle.play_stinger(&name, at),
            GameCall::RestoreMusic { state, fade_seconds } => handle.restore_music(&state, fade_seconds),
            GameCall::SetBeatEvents(are_wanted) => {
                handle.set_beat_events(are_wanted);
                Ok(())
            }

            GameCall::DuckMusic { decibels, fade_seconds } => handle.duck_music(decibels, fade_seconds),
            GameCall::SetMusicLowPass { hz, fade_seconds } => handle.set_music_low_pass(hz, fade_seconds),
            GameCall::SetGroupVolume { name, volume, fade_seconds } => {
                handle.set_group_volume(&name, volume, fade_seconds)
            }
            GameCall::PauseGroup { name } => handle.pause_group(&name),
            GameCall::ResumeGroup { name } => handle.resume_group(&name),
            GameCall::StopGroup { name } => handle.stop_group(&name),

            GameCall::PlaySound { name } => handle.play_sound(&name).map(|id| self.add_play(id)),
            GameCall::PlaySoundWith { name, settings } => {
                handle.play_sound_with(&name, settings.into()).map(|id| self.add_play(id))
            }
            GameCall::AdjustSound { play, settings } => handle.adjust_sound(id_of(plays, play)?, settings.into()),
            GameCall::ReleaseSound(play) => handle.release_sound(id_of(plays, play)?),
            GameCall::StopSound(play) => handle.stop_sound(id_of(plays, play)?),
            GameCall::StopAllSounds => handle.stop_all_sounds(),
            GameCall::SetSoundVolume(volume) => handle.set_sound_volume(volume),
            GameCall::SetSoundMode(mode) => handle.set_sound_mode(mode),
            GameCall::SetVoiceLimit(limit) => handle.set_voice_limit(limit),

            GameCall::PlaySoundAt { name, source, settings } => {
                handle.play_sound_at(&name, source.into(), settings.into()).map(|id| self.add_play(id))
            }
            GameCall::PlaceSound { play, source } => handle.place_sound(id_of(plays, play)?, source.into()),
            GameCall::SetSoundVelocity { play, velocity } => handle.set_sound_velocity(id_of(plays, play)?, velocity),
            GameCall::SetListener(head) => handle.set_listener(head.into()),
            GameCall::SetRoom(room) => handle.set_room(room.map(Into::into)),
            GameCall::SetSpeakerMode(has_speakers) => handle.set_speaker_mode(has_speakers),
        }
    }

    /// Notes the play that the current message has started.
    fn add_play(&mut self, id: PlayId) {
        self.plays.push(NumberedPlay { number: PlayNumber(self.last_message), id });
    }
}

fn id_of(plays: &[NumberedPlay], number: PlayNumber) -> Result<PlayId, Error> {
    let play = plays.iter().find(|play| play.number == number).ok_or(Error::StalePlay)?;
    Ok(play.id)
}
