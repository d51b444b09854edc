//! The steps of time that the roll's notes and cursor keep to.

use keyon_bank::Tick;
use keyon_project::Position;
use strum::{Display, EnumIter};

use super::clock::RollClock;

/// The shortest note that the roll makes.
pub const SHORTEST_NOTE: Tick = Tick(Tick::BEAT.0 / 64);

/// A step of time. A beat is a quarter note.
#[derive(Clone, Copy, Debug, Default, Display, EnumIter, PartialEq, Eq)]
pub enum Snap {
    #[default]
    Row,
    Bar,
    #[strum(to_string = "1/2")]
    Half,
    #[strum(to_string = "1/4")]
    Quarter,
    #[strum(to_string = "1/8")]
    Eighth,
    #[strum(to_string = "1/16")]
    Sixteenth,
    #[strum(to_string = "1/32")]
    ThirtySecond,
    #[strum(to_string = "1/4 triplet")]
    QuarterTriplet,
    #[strum(to_string = "1/8 triplet")]
    EighthTriplet,
    #[strum(to_string = "1/16 triplet")]
    SixteenthTriplet,
    Off,
}

impl Snap {
    /// The length of a step in a position, in ticks. Where something must have a step, that of `Off` is a row.
    pub fn step_ticks(self, clock: &RollClock, position: Position) -> f64 {
        let beats = match self {
            Self::Row | Self::Off => 1.0 / clock.rows(position).clock.rows_per_beat as f64,
            Self::Bar => clock.song.meter_at(position).bar_beats(),
            Self::Half => 2.0,
            Self::Quarter => 1.0,
            Self::Eighth => 1.0 / 2.0,
            Self::Sixteenth => 1.0 / 4.0,
            Self::ThirtySecond => 1.0 / 8.0,
            Self::QuarterTriplet => 2.0 / 3.0,
            Self::EighthTriplet => 1.0 / 3.0,
            Self::SixteenthTriplet => 1.0 / 6.0,
        };
        beats * Tick::BEAT.0 as f64
    }

    /// The length of the step at a tick.
    pub fn step(self, clock: &RollClock, tick: Tick) -> Tick {
        Tick(self.step_ticks(clock, clock.position_at(tick)).round() as i64)
    }

    /// The shortest that a drag makes a note at a tick.
    pub fn shortest(self, clock: &RollClock, tick: Tick) -> Tick {
        if self == Self::Off { SHORTEST_NOTE } else { self.step(clock, tick) }
    }

    /// The start of the step that has `tick`.
    pub fn floor(self, clock: &RollClock, tick: Tick) -> Tick {
        if self == Self::Off { tick } else { self.line(clock, tick, f64::floor) }
    }

    pub fn nearest(self, clock: &RollClock, tick: Tick) -> Tick {
        if self == Self::Off { tick } else { self.line(clock, tick, f64::round) }
    }

    /// The start of the step after the one that has `tick`.
    pub fn next(self, clock: &RollClock, tick: Tick) -> Tick {
        self.line(clock, tick + SHORTEST_NOTE / 2, |steps| steps.floor() + 1.0)
    }

    /// The start of the last step that starts before `tick`.
    pub fn previous(self, clock: &RollClock, tick: Tick) -> Tick {
        self.line(clock, (tick - SHORTEST_NOTE / 2).max(Tick::ZERO), f64::floor)
    }

    /// The start of a step near `tick`. Steps begin anew with each position, and after the song's end.
    fn line(self, clock: &RollClock, tick: Tick, round: impl Fn(f64) -> f64) -> Tick {
        let position = clock.position_at(tick);
        let bounds = if tick < clock.end() { clock.position_ticks(position) } else { clock.end()..Tick(i64::MAX) };
        let step = self.step_ticks(clock, position);
        let steps = round(((tick - bounds.start).0 as f64 + 0.5) / step);
        (bounds.start + Tick((steps * step).round() as i64)).min(bounds.end)
    }
}
