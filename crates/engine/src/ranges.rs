//! The ranges of the numbers in a game's calls.

use keyon_bank::Field;

use crate::dsp::low_pass::OPEN_HZ;

/// A factor on the amplitude.
pub const VOLUME: Field = Field::new("volume", "", 1.0, 0.0, 4.0);
/// The transposition of one play of a sound.
pub const PITCH: Field = Field::new("pitch", "st", 0.0, -48.0, 48.0);
/// The length of a song's or a layer's fade.
pub const FADE: Field = Field::new("fade", "s", 1.0, 0.0, 600.0);
/// A factor on the tempo of all songs.
pub const TEMPO_SCALE: Field = Field::new("tempo scale", "x", 1.0, 0.25, 4.0);
/// The cutoff of the low-pass filter on the music.
pub const LOW_PASS: Field = Field::new("low-pass", "Hz", OPEN_HZ, 20.0, OPEN_HZ);
