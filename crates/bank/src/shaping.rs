//! The parameter groups that shape a voice's level, pitch, colour and place in the mix.

use crate::field::Field;
use crate::mix::{GAIN, Strip};
use crate::parameters::parameters;

parameters! {
    /// A voice's gain, duty and transposition, and where its sample starts.
    pub struct Tone {
        gain_db: GAIN = GAIN;
        /// How much of its cycle a square is high, or a triangle rises.
        duty_percent: DUTY = Field { key: "duty", unit: "%", default: 50.0, min: 1.0, max: 99.0 };
        transpose_semitones: TRANSPOSE = Field { key: "transpose", unit: "st", default: 0.0, min: -60.0, max: 60.0 };
        /// How much of a sample's start is left out.
        offset_seconds: OFFSET = Field { key: "offset", unit: "s", default: 0.0, min: 0.0, max: 60.0 };
    }
}

parameters! {
    /// A voice's level over time. The release starts from the current level.
    ///
    /// A segment is straight with a curve of 0. Above 0 it starts fast and slows down, and below 0 the other way.
    pub struct Envelope {
        attack_seconds: ATTACK = Field { key: "attack", unit: "s", default: 0.0, min: 0.0, max: 60.0 };
        decay_seconds: DECAY = Field { key: "decay", unit: "s", default: 0.0, min: 0.0, max: 60.0 };
        sustain: SUSTAIN = Field { key: "sustain", unit: "", default: 1.0, min: 0.0, max: 1.0 };
        release_seconds: RELEASE = Field { key: "release", unit: "s", default: 0.01, min: 0.0, max: 60.0 };
        /// The time at the peak, between the attack and the decay.
        hold_seconds: HOLD = Field { key: "hold", unit: "s", default: 0.0, min: 0.0, max: 60.0 };
        attack_curve: ATTACK_CURVE = Field { key: "attack_curve", unit: "", default: 0.0, min: -1.0, max: 1.0 };
        decay_curve: DECAY_CURVE = Field { key: "decay_curve", ..Self::ATTACK_CURVE };
        release_curve: RELEASE_CURVE = Field { key: "release_curve", ..Self::ATTACK_CURVE };
    }
}

impl Envelope {
    /// How far from half-way a full curve has come in the middle of its segment.
    pub const MOST_BEND: f32 = 0.47;

    /// How far a segment with this curve has come, from 0 to 1, when `progress` of its time has passed.
    #[inline]
    pub fn curved(progress: f32, curve: f32) -> f32 {
        let middle = 0.5 + Self::MOST_BEND * curve;
        let ahead = progress * middle;
        ahead / (ahead + (1.0 - progress) * (1.0 - middle))
    }

    /// The time from a note's start to its sustain.
    pub fn settling_seconds(&self) -> f32 {
        self.attack_seconds + self.hold_seconds + self.decay_seconds
    }

    /// The level of a note that has been held for `seconds`.
    pub fn held_level(&self, seconds: f32) -> f32 {
        let decayed_seconds = seconds - self.attack_seconds - self.hold_seconds;
        if seconds < self.attack_seconds {
            Self::curved(seconds / self.attack_seconds, self.attack_curve)
        } else if decayed_seconds < 0.0 {
            1.0
        } else if decayed_seconds < self.decay_seconds {
            1.0 - (1.0 - self.sustain) * Self::curved(decayed_seconds / self.decay_seconds, self.decay_curve)
        } else {
            self.sustain
        }
    }
}

parameters! {
    /// A sine that moves a voice's pitch, starting after a delay.
    pub struct Vibrato {
        /// How far the pitch moves each way. With a depth below zero it moves down first.
        depth_cents: DEPTH = Field { key: "depth", unit: "cents", default: 0.0, min: -1_200.0, max: 1_200.0 };
        rate_hz: RATE = Field { key: "rate", unit: "Hz", default: 6.0, min: 0.1, max: 100.0 };
        delay_seconds: DELAY = Field { key: "delay", unit: "s", default: 0.0, min: 0.0, max: 10.0 };
    }
}

parameters! {
    /// Extra level once the attack is over, which falls away in a straight line.
    pub struct Punch {
        gain_db: GAIN = Field { key: "gain", unit: "dB", default: 0.0, min: -18.0, max: 18.0 };
        seconds: TIME = Field { key: "time", unit: "s", default: 0.05, min: 0.0, max: 30.0 };
    }
}

parameters! {
    /// A late copy of a voice, added to it. A delay that changes its sign passes through zero and grows again.
    pub struct Flanger {
        mix: MIX = Field { key: "mix", unit: "", default: 0.0, min: 0.0, max: 1.0 };
        from_milliseconds: FROM = Field { key: "from", unit: "ms", default: 0.5, min: -10.0, max: 10.0 };
        to_milliseconds: TO = Field { key: "to", unit: "ms", default: 3.0, min: -10.0, max: 10.0 };
        seconds: TIME = Field { key: "time", unit: "s", default: 0.5, min: 0.0, max: 30.0 };
    }
}

parameters! {
    /// A bit crusher, which lowers a voice's resolution and its sample rate. Each is off at its default.
    pub struct Crush {
        bits: BITS = Field { key: "bits", unit: "bit", default: 16.0, min: 1.0, max: 16.0 };
        rate_hz: RATE = Field { key: "rate", unit: "Hz", default: 48_000.0, min: 100.0, max: 48_000.0 };
    }
}

parameters! {
    /// A voice's own pan and sends, which are added to those of its channel.
    pub struct Placement {
        pan: PAN = Strip::PAN;
        echo_send: ECHO = Strip::ECHO;
        reverb_send: REVERB = Strip::REVERB;
    }
}
