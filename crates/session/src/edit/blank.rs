//! What new songs, channels, patterns and sound layers start as.

use std::sync::Arc;

use keyon_bank::{Curve, CurveTarget};
use keyon_project::{Channel, Curves, Name, PositionSettings, Song, Sound, SoundLayer};

const SONG_ROWS: usize = 32;
const CHANNEL_NAMES: [&str; 4] = ["melody", "chords", "bass", "drums"];
const LAYER_PITCH_HZ: f32 = 440.0;
const LAYER_RELEASE_SECONDS: f32 = 0.15;

/// Returns a song of one empty position.
pub fn song() -> Song {
    let channels = CHANNEL_NAMES.map(|name| channel(Name::from_any(name), 1));
    Song { rows: SONG_ROWS, channels: channels.into(), positions: vec![PositionSettings::default()], ..Song::default() }
}

/// Returns an empty channel for a song of `position_count` positions.
pub fn channel(name: Name, position_count: usize) -> Arc<Channel> {
    Arc::new(Channel::empty(name, position_count))
}

/// Returns a layer that plays a short, steady note on the built-in `wave`.
pub fn sound_layer(wave: &str) -> SoundLayer {
    let mut layer = Sound::plain_layer(Name::from_any(wave));
    layer.envelope.release_seconds = LAYER_RELEASE_SECONDS;
    layer.set_curve(CurveTarget::Pitch, Curve::level(LAYER_PITCH_HZ));
    layer
}

/// Returns the first of the names a, b, ... z, a2, b2, ... that no pattern of `channel` has.
pub fn pattern_name(channel: &Channel) -> Name {
    let patterns = &channel.patterns;
    // The exact lookup comes first because it is much quicker than `among`, which ignores case.
    let is_taken = |name: &Name| patterns.contains_key(name) || name.among(patterns.keys()).is_some();

    let first_gap = (0..patterns.len()).map(nth_pattern_name).find(|name| !is_taken(name));
    first_gap.unwrap_or_else(|| nth_pattern_name(patterns.len()))
}

fn nth_pattern_name(index: usize) -> Name {
    const LETTERS: usize = 26;
    let mut name = String::from(char::from(b'a' + (index % LETTERS) as u8));
    if index >= LETTERS {
        name += &(index / LETTERS + 1).to_string();
    }
    Name::from_any(&name)
}
