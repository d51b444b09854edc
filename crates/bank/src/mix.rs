//! Mixer settings.

use super::parameters::{Field, Parameters};
use crate::parameters;

/// The gain of an instrument, a channel or a song.
pub const GAIN: Field = Field::new("gain", "dB", 0.0, -60.0, 18.0);

parameters! {
    /// A channel's place in the mix.
    Strip {
        gain_db, GAIN = ("gain", GAIN.unit, GAIN.default, GAIN.min, GAIN.max);
        pan, PAN = ("pan", "", 0.0, -1.0, 1.0);
        echo_send, ECHO = ("echo", "", 0.0, 0.0, 1.0);
        reverb_send, REVERB = ("reverb", "", 0.0, 0.0, 1.0);
    }
}

parameters! {
    Echo {
        delay_beats, DELAY = ("delay", "beats", 0.75, 0.01, 4.0);
        /// Stays below 1, so that every tail ends.
        feedback, FEEDBACK = ("feedback", "", 0.35, 0.0, 0.95);
        /// How far the repeats alternate between left and right.
        ping_pong, PING_PONG = ("ping_pong", "", 0.0, 0.0, 1.0);
    }
}

parameters! {
    Reverb {
        /// The time to fall by 60 dB, in the bass and middle.
        decay_seconds, DECAY = ("decay", "s", 1.5, 0.1, 20.0);
        /// How much sooner the treble dies.
        damping, DAMPING = ("damping", "", 0.4, 0.0, 1.0);
    }
}

parameters! {
    /// A low shelf, a bell and a high shelf.
    Equalizer {
        bass_db, BASS = ("bass", "dB", 0.0, -18.0, 18.0);
        bass_hz, BASS_HZ = ("bass_hz", "Hz", 200.0, 30.0, 1_000.0);
        middle_db, MIDDLE = ("middle", "dB", 0.0, -18.0, 18.0);
        middle_hz, MIDDLE_HZ = ("middle_hz", "Hz", 1_000.0, 100.0, 10_000.0);
        treble_db, TREBLE = ("treble", "dB", 0.0, -18.0, 18.0);
        treble_hz, TREBLE_HZ = ("treble_hz", "Hz", 5_000.0, 1_000.0, 16_000.0);
    }
}
