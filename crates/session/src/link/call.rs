//! A game's calls as values.

use std::fmt;
use std::sync::Arc;

use keyon_engine::{Bank, Boundary, MusicState, SoundMode};
use serde::{Deserialize, Serialize};

use super::arguments::{HeadAngles, PlaySettings, RoomSettings, SourceSettings};
use super::number::PlayNumber;

/// A call of the [`Handle`](keyon_engine::Handle)'s method of the same name. It displays as a game would write it.
#[derive(Serialize, Deserialize)]
pub enum GameCall {
    ReplaceBank(Arc<Bank>),

    PlaySong { name: String },
    CrossfadeTo { name: String, seconds: f32 },
    PauseSong,
    ResumeSong,
    StopSong,
    FadeOutSong { seconds: f32 },
    SeekSong { seconds: f64 },
    EnterSection { name: String, at: Boundary },
    SetLayer { name: String, volume: f32, fade_seconds: f32 },
    SetMusicVolume(f32),
    SetTempoScale(f32),
    PlayStinger { name: String, at: Boundary },
    RestoreMusic { state: MusicState, fade_seconds: f32 },
    SetBeatEvents(bool),

    DuckMusic { decibels: f32, fade_seconds: f32 },
    SetMusicLowPass { hz: f32, fade_seconds: f32 },
    SetGroupVolume { name: String, volume: f32, fade_seconds: f32 },
    PauseGroup { name: String },
    ResumeGroup { name: String },
    StopGroup { name: String },

    PlaySound { name: String },
    PlaySoundWith { name: String, settings: PlaySettings },
    AdjustSound { play: PlayNumber, settings: PlaySettings },
    ReleaseSound(PlayNumber),
    StopSound(PlayNumber),
    StopAllSounds,
    SetSoundVolume(f32),
    SetSoundMode(SoundMode),
    SetVoiceLimit(u32),

    PlaySoundAt { name: String, source: SourceSettings, settings: PlaySettings },
    PlaceSound { play: PlayNumber, source: SourceSettings },
    SetListener(HeadAngles),
    SetSoundVelocity { play: PlayNumber, velocity: [f32; 3] },
    SetRoom(Option<RoomSettings>),
    SetSpeakerMode(bool),
}

impl GameCall {
    /// Whether the call sets a value, as a knob does many times while it is turned.
    pub(crate) fn sets_value(&self) -> bool {
        matches!(
            self,
            Self::SeekSong { .. }
                | Self::SetLayer { .. }
                | Self::SetMusicVolume(_)
                | Self::SetTempoScale(_)
                | Self::DuckMusic { .. }
                | Self::SetMusicLowPass { .. }
                | Self::SetGroupVolume { .. }
                | Self::SetSoundVelocity { .. }
                | Self::AdjustSound { .. }
                | Self::SetSoundVolume(_)
                | Self::SetSoundMode(_)
                | Self::SetVoiceLimit(_)
                | Self::PlaceSound { .. }
                | Self::SetListener(_)
                | Self::SetRoom(_)
                | Self::SetSpeakerMode(_)
        )
    }
}

impl fmt::Display for GameCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ReplaceBank(_) => write!(f, "replace_bank(&bank)"),

            Self::PlaySong { name } => write!(f, "play_song({name:?})"),
            Self::CrossfadeTo { name, seconds } => write!(f, "crossfade_to({name:?}, {seconds:?})"),
            Self::PauseSong => write!(f, "pause_song()"),
            Self::ResumeSong => write!(f, "resume_song()"),
            Self::StopSong => write!(f, "stop_song()"),
            Self::FadeOutSong { seconds } => write!(f, "fade_out_song({seconds:?})"),
            Self::SeekSong { seconds } => write!(f, "seek_song({seconds:?})"),
            Self::EnterSection { name, at } => write!(f, "enter_section({name:?}, Boundary::{at:?})"),
            Self::SetLayer { name, volume, fade_seconds } => {
                write!(f, "set_layer({name:?}, {volume:?}, {fade_seconds:?})")
            }
            Self::SetMusicVolume(volume) => write!(f, "set_music_volume({volume:?})"),
            Self::SetTempoScale(scale) => write!(f, "set_tempo_scale({scale:?})"),
            Self::PlayStinger { name, at } => write!(f, "play_stinger({name:?}, Boundary::{at:?})"),
            Self::RestoreMusic { fade_seconds, .. } => write!(f, "restore_music(&state, {fade_seconds:?})"),
            Self::SetBeatEvents(are_wanted) => write!(f, "set_beat_events({are_wanted})"),

            Self::DuckMusic { decibels, fade_seconds } => write!(f, "duck_music({decibels:?}, {fade_seconds:?})"),
            Self::SetMusicLowPass { hz, fade_seconds } => write!(f, "set_music_low_pass({hz:?}, {fade_seconds:?})"),
            Self::SetGroupVolume { name, volume, fade_seconds } => {
                write!(f, "set_group_volume({name:?}, {volume:?}, {fade_seconds:?})")
            }
            Self::PauseGroup { name } => write!(f, "pause_group({name:?})"),
            Self::ResumeGroup { name } => write!(f, "resume_group({name:?})"),
            Self::StopGroup { name } => write!(f, "stop_group({name:?})"),

            Self::PlaySound { name } => write!(f, "play_sound({name:?})"),
            Self::PlaySoundWith { name, settings } => write!(f, "play_sound_with({name:?}, {settings})"),
            Self::AdjustSound { settings, .. } => write!(f, "adjust_sound(id, {settings})"),
            Self::ReleaseSound(_) => write!(f, "release_sound(id)"),
            Self::StopSound(_) => write!(f, "stop_sound(id)"),
            Self::StopAllSounds => write!(f, "stop_all_sounds()"),
            Self::SetSoundVolume(volume) => write!(f, "set_sound_volume({volume:?})"),
            Self::SetSoundMode(mode) => write!(f, "set_sound_mode(SoundMode::{mode:?})"),
            Self::SetVoiceLimit(limit) => write!(f, "set_voice_limit({limit})"),

            Self::PlaySoundAt { name, source, settings } => write!(f, "play_sound_at({name:?}, {source}, {settings})"),
            Self::PlaceSound { source, .. } => write!(f, "place_sound(id, {source})"),
            Self::SetSoundVelocity { velocity, .. } => write!(f, "set_sound_velocity(id, {velocity:?})"),
            Self::SetListener(head) => write!(f, "set_listener({head})"),
            Self::SetRoom(Some(room)) => write!(f, "set_room(Some({room}))"),
            Self::SetRoom(None) => write!(f, "set_room(None)"),
            Self::SetSpeakerMode(has_speakers) => write!(f, "set_speaker_mode({has_speakers})"),
        }
    }
}
