//! What the layers of a sound effect have beyond those of an instrument.

use super::parameters::{Field, Parameters};
use crate::parameters;

parameters! {
    Timing {
        /// After the key-on.
        start_seconds, START = ("start", "s", 0.0, 0.0, 30.0);
        /// From its start until it releases itself. With 0 it waits for the key-off.
        length_seconds, LENGTH = ("length", "s", 0.0, 0.0, 30.0);
        /// The jumps and curves that end within this time start again. 0 is never.
        repeat_seconds, REPEAT = ("repeat", "s", 0.0, 0.0, 10.0);
        /// How far into its cycle the wave starts.
        phase, PHASE = ("phase", "", 0.0, 0.0, 1.0);
    }
}

impl Timing {
    #[inline]
    pub fn release_starts_seconds(self) -> f32 {
        self.start_seconds + self.length_seconds
    }

    /// Where in its course something that lasts `own_seconds` is, after `seconds`.
    #[inline]
    pub fn repeated(self, seconds: f64, own_seconds: f32) -> f32 {
        let repeats = self.repeat_seconds > 0.0 && own_seconds <= self.repeat_seconds;
        (if repeats { seconds % f64::from(self.repeat_seconds) } else { seconds }) as f32
    }
}

/// A step in pitch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Jump {
    pub seconds: f32,
    pub semitones: f32,
    /// It stays when the layer repeats.
    pub once: bool,
}

impl Jump {
    pub const AT: Field = Field::new("at", "s", 0.08, 0.0, 30.0);
    pub const BY: Field = Field::new("by", "st", 5.0, -96.0, 96.0);
}

impl Default for Jump {
    fn default() -> Self {
        Self { seconds: Self::AT.default, semitones: Self::BY.default, once: false }
    }
}

impl Parameters for Jump {
    const FIELDS: &[Field] = &[Self::AT, Self::BY];

    fn values(&mut self) -> impl IntoIterator<Item = &mut f32> + AsMut<[&mut f32]> {
        [&mut self.seconds, &mut self.semitones]
    }
}

parameters! {
    /// Extra level once the attack is over, which falls away in a straight line.
    Punch {
        gain_db, GAIN = ("gain", "dB", 0.0, -18.0, 18.0);
        seconds, TIME = ("time", "s", 0.05, 0.0, 30.0);
    }
}

parameters! {
    /// Adds a late copy. A delay that changes its sign passes through zero and grows again.
    Flanger {
        mix, MIX = ("mix", "", 0.0, 0.0, 1.0);
        from_milliseconds, FROM = ("from", "ms", 0.5, -10.0, 10.0);
        to_milliseconds, TO = ("to", "ms", 3.0, -10.0, 10.0);
        seconds, TIME = ("time", "s", 0.5, 0.0, 30.0);
    }
}

parameters! {
    /// Each is off at its default.
    Crush {
        bits, BITS = ("bits", "bit", 16.0, 1.0, 16.0);
        rate_hz, RATE = ("rate", "Hz", 48_000.0, 100.0, 48_000.0);
    }
}

parameters! {
    /// A one-pole high-pass after the filter. It is off at its defaults.
    LowCut {
        cutoff_hz, CUTOFF = ("cutoff", "Hz", 1.0, 1.0, 6_000.0);
        octaves_per_second, SWEEP = ("sweep", "oct/s", 0.0, -40.0, 40.0);
    }
}

parameters! {
    /// Added to the channel's own pan and sends.
    Placement {
        pan, PAN = ("pan", "", 0.0, -1.0, 1.0);
        echo_send, ECHO = ("echo", "", 0.0, 0.0, 1.0);
        reverb_send, REVERB = ("reverb", "", 0.0, 0.0, 1.0);
    }
}

parameters! {
    /// What the layers of an instrument share.
    Playback {
        gain_db, GAIN = ("gain", "dB", 0.0, -120.0, 36.0);
        loop_start_seconds, LOOP_START = ("start", "s", 0.0, 0.0, 30.0);
        /// 0 is no loop.
        loop_end_seconds, LOOP_END = ("end", "s", 0.0, 0.0, 30.0);
    }
}

/// What a layer does while the key is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopRole {
    Once,
    /// It spans the loop, so it sounds on while its curves go round.
    Sustained,
    /// It starts inside the loop, and again in each pass.
    Recurring,
    /// It lies after the loop, and waits for the key-off.
    Closing,
}

impl Playback {
    pub const SHORTEST_LOOP_SECONDS: f32 = 0.01;
    /// Times that were typed alike may differ by this once they are added up.
    const SLACK_SECONDS: f32 = 1e-5;

    #[inline]
    pub fn loops(self) -> bool {
        self.loop_end_seconds > 0.0
    }

    pub fn check_loop(self) -> Result<(), String> {
        self.check()?;
        let seconds = self.loop_end_seconds - self.loop_start_seconds;
        if self.loops() && seconds + Self::SLACK_SECONDS < Self::SHORTEST_LOOP_SECONDS {
            return Err(format!(
                "a loop ends at least {} s after its start",
                super::parameters::Shown(Self::SHORTEST_LOOP_SECONDS)
            ));
        }
        Ok(())
    }

    #[inline]
    pub fn role_of(self, timing: Timing) -> LoopRole {
        let lasts = timing.length_seconds == 0.0
            || timing.release_starts_seconds() + Self::SLACK_SECONDS >= self.loop_end_seconds;
        match timing.start_seconds {
            _ if !self.loops() => LoopRole::Once,
            start if start >= self.loop_end_seconds => LoopRole::Closing,
            start if start <= self.loop_start_seconds && lasts => LoopRole::Sustained,
            start if start >= self.loop_start_seconds => LoopRole::Recurring,
            _ => LoopRole::Once,
        }
    }
}
