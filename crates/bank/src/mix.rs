//! The mixer's settings: channel strips, the echo, the reverb and the equalizer.

use crate::field::Field;
use crate::parameters::parameters;

/// The gain of an instrument, a channel or a song.
pub const GAIN: Field = Field { key: "gain", unit: "dB", default: 0.0, min: -60.0, max: 18.0 };

parameters! {
    /// A channel's place in the mix.
    pub struct Strip {
        gain_db: GAIN = GAIN;
        pan: PAN = Field { key: "pan", unit: "", default: 0.0, min: -1.0, max: 1.0 };
        echo_send: ECHO = Field { key: "echo", unit: "", default: 0.0, min: 0.0, max: 1.0 };
        reverb_send: REVERB = Field { key: "reverb", unit: "", default: 0.0, min: 0.0, max: 1.0 };
    }
}

parameters! {
    /// The echo that a song's channels send to. Its delay follows the tempo.
    pub struct Echo {
        delay_beats: DELAY = Field { key: "delay", unit: "beats", default: 0.75, min: 0.01, max: 4.0 };
        /// The level of each repeat against the one before. It stays below 1, so that every tail ends.
        feedback: FEEDBACK = Field { key: "feedback", unit: "", default: 0.35, min: 0.0, max: 0.95 };
        /// How far the repeats alternate between left and right.
        ping_pong: PING_PONG = Field { key: "ping_pong", unit: "", default: 0.0, min: 0.0, max: 1.0 };
    }
}

parameters! {
    /// The reverb that a song's channels send to.
    pub struct Reverb {
        /// The time to fall by 60 dB, in the bass and middle.
        decay_seconds: DECAY = Field { key: "decay", unit: "s", default: 1.5, min: 0.1, max: 20.0 };
        /// How much sooner the treble dies.
        damping: DAMPING = Field { key: "damping", unit: "", default: 0.4, min: 0.0, max: 1.0 };
    }
}

parameters! {
    /// The equalizer on a bank's whole output: a low shelf, a bell and a high shelf.
    pub struct Equalizer {
        bass_db: BASS = Field { key: "bass", unit: "dB", default: 0.0, min: -18.0, max: 18.0 };
        bass_hz: BASS_HZ = Field { key: "bass_hz", unit: "Hz", default: 200.0, min: 30.0, max: 1_000.0 };
        middle_db: MIDDLE = Field { key: "middle", unit: "dB", default: 0.0, min: -18.0, max: 18.0 };
        middle_hz: MIDDLE_HZ = Field { key: "middle_hz", unit: "Hz", default: 1_000.0, min: 100.0, max: 10_000.0 };
        treble_db: TREBLE = Field { key: "treble", unit: "dB", default: 0.0, min: -18.0, max: 18.0 };
        treble_hz: TREBLE_HZ = Field { key: "treble_hz", unit: "Hz", default: 5_000.0, min: 1_000.0, max: 16_000.0 };
    }
}
