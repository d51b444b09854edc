//! The gain and the loop that the layers of an instrument share.

use crate::field::{Field, OutOfRange, Shown};
use crate::parameters::{Parameters, parameters};
use crate::record::default_ticks;
use crate::timing::Timing;

/// Times that were typed alike may differ by this much once they are added up.
const SLACK_SECONDS: f32 = 1e-5;

parameters! {
    /// The gain and the loop that the layers of an instrument share.
    pub struct Playback {
        gain_db: GAIN = Field { key: "gain", unit: "dB", default: 0.0, min: -120.0, max: 36.0 };
        loop_start_seconds: LOOP_START = Field { key: "start", unit: "s", default: 0.0, min: 0.0, max: 30.0 };
        /// The end of the loop, or 0 for an instrument that has none.
        loop_end_seconds: LOOP_END = Field { key: "end", unit: "s", default: 0.0, min: 0.0, max: 30.0 };
    }
}

/// What a layer does in its instrument's loop, while the key is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopRole {
    /// The layer plays once, as there is no loop or the layer belongs to the intro.
    Once,
    /// The layer spans the loop, so it sounds on while its curves go round.
    Sustained,
    /// The layer starts inside the loop, and again in each pass.
    Recurring,
    /// The layer lies after the loop, and waits for the key-off.
    Closing,
}

/// Why a [`Playback`] is refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum PlaybackError {
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error("a loop ends at least {} s after its start", Shown(Playback::SHORTEST_LOOP_SECONDS))]
    LoopTooShort,
}

impl Playback {
    pub const SHORTEST_LOOP_SECONDS: f32 = 0.01;

    #[inline]
    pub fn loops(self) -> bool {
        self.loop_end_seconds > 0.0
    }

    /// The ticks before the loop, at the clock's default speed.
    #[inline]
    pub fn intro_ticks(self) -> u32 {
        default_ticks(self.loop_start_seconds)
    }

    /// The ticks of one pass of the loop, at the clock's default speed.
    #[inline]
    pub fn looped_ticks(self) -> u32 {
        default_ticks(self.loop_end_seconds).saturating_sub(self.intro_ticks())
    }

    /// Checks the numbers' ranges, and that a loop is long enough.
    pub fn validate(self) -> Result<(), PlaybackError> {
        self.check_ranges()?;

        let loop_seconds = self.loop_end_seconds - self.loop_start_seconds;
        if self.loops() && loop_seconds + SLACK_SECONDS < Self::SHORTEST_LOOP_SECONDS {
            return Err(PlaybackError::LoopTooShort);
        }
        Ok(())
    }

    /// What a layer with this timing does in the loop.
    #[inline]
    pub fn role_of(self, timing: Timing) -> LoopRole {
        if !self.loops() {
            return LoopRole::Once;
        }

        let waits_for_key_off = timing.length_seconds == 0.0;
        let reaches_loop_end =
            waits_for_key_off || timing.release_starts_seconds() + SLACK_SECONDS >= self.loop_end_seconds;

        if timing.start_seconds >= self.loop_end_seconds {
            LoopRole::Closing
        } else if timing.start_seconds <= self.loop_start_seconds && reaches_loop_end {
            LoopRole::Sustained
        } else if timing.start_seconds >= self.loop_start_seconds {
            LoopRole::Recurring
        } else {
            LoopRole::Once
        }
    }
}
