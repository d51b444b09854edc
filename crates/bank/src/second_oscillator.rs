//! What a second oscillator can do to a voice's wave.

use crate::field::Field;
use crate::parameters::parameters;

parameters! {
    /// Hard sync: the wave runs higher than the note, and starts again in each of the note's cycles.
    pub struct HardSync {
        /// How far above the note the wave runs.
        interval_semitones: INTERVAL = Field { key: "interval", unit: "st", default: 0.0, min: 0.0, max: 48.0 };
        /// What is added to the interval when a note starts. It goes away in a straight line.
        sweep_semitones: SWEEP = Field { key: "sweep", unit: "st", default: 0.0, min: -48.0, max: 48.0 };
        seconds: TIME = Field { key: "time", unit: "s", default: 0.3, min: 0.0, max: 30.0 };
    }
}

parameters! {
    /// Ring modulation: the wave is multiplied by a square.
    pub struct Ring {
        mix: MIX = Field { key: "mix", unit: "", default: 0.0, min: 0.0, max: 1.0 };
        /// The square's distance from the note.
        interval_semitones: INTERVAL = Field { key: "interval", unit: "st", default: 7.0, min: -48.0, max: 48.0 };
    }
}

parameters! {
    /// A detuned copy of the wave, which beats against it.
    pub struct Unison {
        /// The copy's level against the wave's.
        mix: MIX = Field { key: "mix", unit: "", default: 0.0, min: 0.0, max: 1.0 };
        /// The distance between the two. The note lies between them, nearer to the louder.
        detune_cents: DETUNE = Field { key: "detune", unit: "cents", default: 12.0, min: 0.0, max: 100.0 };
    }
}
