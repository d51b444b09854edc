//! The messages to the engine, and from it.

use bevy::prelude::*;
use keyon_engine::{Boundary, Error, Handle};

use crate::Keyon;

/// The commonest calls of a game. Those that are written before the bank has loaded wait for it.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub enum KeyonRequest {
    PlaySong(String),
    CrossfadeTo { song: String, seconds: f32 },
    FadeOutSong { seconds: f32 },
    EnterSection(String, Boundary),
    SetLayer { layer: String, volume: f32, fade_seconds: f32 },
    PlayStinger(String, Boundary),
    PlaySound(String),
}

/// A cue, a section, a beat, a bar, a loop or the end of a song.
#[derive(Message, Clone, Debug, Deref)]
pub struct KeyonEvent(keyon_engine::Event);

impl KeyonRequest {
    fn carry_out(&self, handle: &mut Handle) -> Result<(), Error> {
        match self {
            Self::PlaySong(song) => handle.play_song(song),
            Self::CrossfadeTo { song, seconds } => handle.crossfade_to(song, *seconds),
            Self::FadeOutSong { seconds } => handle.fade_out_song(*seconds),
            Self::EnterSection(section, at) => handle.enter_section(section, *at),
            Self::SetLayer { layer, volume, fade_seconds } => handle.set_layer(layer, *volume, *fade_seconds),
            Self::PlayStinger(song, at) => handle.play_stinger(song, *at),
            Self::PlaySound(sound) => handle.play_sound(sound).map(drop),
        }
    }
}

pub fn carry_out_requests(
    mut requests: MessageReader<KeyonRequest>,
    mut waiting: Local<Vec<KeyonRequest>>,
    keyon: Option<ResMut<Keyon>>,
) {
    waiting.extend(requests.read().cloned());
    let Some(mut keyon) = keyon else { return };
    for request in waiting.drain(..) {
        if let Err(error) = request.carry_out(&mut keyon) {
            error!("Keyon: {request:?}: {error}");
        }
    }
}

pub fn write_events(mut keyon: If<ResMut<Keyon>>, mut events: MessageWriter<KeyonEvent>) {
    while let Some(event) = keyon.next_event() {
        events.write(KeyonEvent(event));
    }
}
