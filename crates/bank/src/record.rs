//! The operations that a song is made of.

use std::fmt;

use crate::setting::Setting;
use crate::tick::Tick;
use crate::vgs::{self, Operation};

/// The clock's speed until a CLOCK record sets a tempo.
pub const DEFAULT_TICKS_PER_SECOND: u32 = 22_050;

/// The number of ticks that is nearest to a time, at the clock's default speed.
#[inline]
pub(crate) fn default_ticks(seconds: f32) -> u32 {
    libm::round(f64::from(seconds) * f64::from(DEFAULT_TICKS_PER_SECOND)) as u32
}

/// One operation of a song. Only [`Self::Wait`] takes time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Record {
    /// Lets time pass before the next record.
    Wait { ticks: u32 },
    /// Sets the tempo. From here a tick is exactly 60,000 / (`milli_bpm` x [`TICKS_PER_BEAT`](crate::TICKS_PER_BEAT)) seconds.
    Clock { milli_bpm: u32 },
    /// Starts a bar here, and another every `beats` beats.
    Bar { beats: u8 },
    /// Marks a place to jump to. The tempo and the channels' settings return to what they were on first arrival.
    Label,
    /// Goes on at the label whose index is `target`.
    Jump { target: u32 },
    /// Tells the game of a cue. `name` is an index into the song's cues.
    Cue { name: u16 },
    /// Releases every note and stops.
    End,
    /// Acts on a channel of a song for the `wave` module.
    Channel { channel: u8, action: Action },
    /// Acts on a channel of a song for the `vgs` module.
    Vgs { channel: u8, operation: Operation, value: u32 },
}

// A bank may hold millions of records.
const _: () = assert!(size_of::<Record>() <= 8);

/// What a record tells a channel of the `wave` module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Action {
    /// Starts a note. `key` is a MIDI number.
    KeyOn { key: u8 },
    /// Starts the note's release.
    KeyOff,
    /// Ends the note without its release.
    Cut,
    /// Plays the last note again.
    Retrigger,
    /// Moves the note by a number of semitones; see [`units::bend_speed`](crate::units::bend_speed).
    Bend { semitones: i8, speed: u8 },
    /// Moves the pitch by `value`, or the volume or the pan to it, in a straight line.
    Sweep { target: SweepTarget, value: i16, milliseconds: u16 },
    /// Changes one of the channel's settings.
    Set { setting: Setting, value: i16 },
}

/// What an [`Action::Sweep`] moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum SweepTarget {
    /// The pitch, in [`units::PITCH_STEPS_PER_SEMITONE`](crate::units::PITCH_STEPS_PER_SEMITONE).
    Pitch,
    Volume,
    Pan,
}

impl SweepTarget {
    /// Every target, in the order of their numbers in a bank.
    pub const ALL: [Self; 3] = [Self::Pitch, Self::Volume, Self::Pan];

    /// Whether a record may give the target this value.
    pub(crate) fn allows(self, value: i16) -> bool {
        match self {
            Self::Pitch => true,
            Self::Volume => Setting::Volume.allows(value),
            Self::Pan => Setting::Pan.allows(value),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Pitch => "PITCH-BY",
            Self::Volume => "VOLUME-TO",
            Self::Pan => "PAN-TO",
        }
    }
}

impl Record {
    /// The ticks that the record takes, which are 0 for all but a wait.
    #[inline]
    pub fn waited_ticks(self) -> Tick {
        match self {
            Self::Wait { ticks } => ticks.into(),
            _ => Tick::ZERO,
        }
    }

    /// Whether the record is a label, a jump or an end.
    #[inline]
    pub fn is_branch(self) -> bool {
        matches!(self, Self::Label | Self::Jump { .. } | Self::End)
    }

    /// Whether the record starts a note, in either module.
    #[inline]
    pub fn is_key_on(self) -> bool {
        match self {
            Self::Channel { action, .. } => matches!(action, Action::KeyOn { .. }),
            Self::Vgs { operation, .. } => operation == Operation::KeyOn,
            _ => false,
        }
    }
}

/// Writes a record as `keyon dump` lists it: the kind, then the operands in decimal.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Wait { ticks } => write!(f, "WAIT {ticks}"),
            Self::Clock { milli_bpm } => write!(f, "CLOCK {}", f64::from(milli_bpm) / 1e3),
            Self::Bar { beats } => write!(f, "BAR {beats}"),
            Self::Label => f.write_str("LABEL"),
            Self::Jump { target } => write!(f, "JUMP {target}"),
            Self::Cue { name } => write!(f, "CUE {name}"),
            Self::End => f.write_str("END"),
            Self::Channel { channel, action } => match action {
                Action::KeyOn { key } => write!(f, "KEY-ON {channel} {key}"),
                Action::KeyOff => write!(f, "KEY-OFF {channel}"),
                Action::Cut => write!(f, "CUT {channel}"),
                Action::Retrigger => write!(f, "RETRIGGER {channel}"),
                Action::Bend { semitones, speed } => write!(f, "BEND {channel} {semitones} {speed}"),
                Action::Sweep { target, value, milliseconds } => {
                    write!(f, "{} {channel} {value} {milliseconds}", target.name())
                }
                Action::Set { setting, value } => write!(f, "{} {channel} {value}", setting.name()),
            },
            Self::Vgs { channel, operation, value } => match operation {
                Operation::KeyOn => write!(f, "KEY-ON {channel} {} {}", vgs::key_of(value), vgs::tone_of(value)),
                Operation::KeyOff => write!(f, "KEY-OFF {channel}"),
                Operation::Attack => write!(f, "ATTACK {channel} {value}"),
                Operation::Release => write!(f, "RELEASE {channel} {value}"),
                Operation::Volume => write!(f, "VOLUME {channel} {value}"),
                Operation::PitchDown => write!(f, "PITCH-DOWN {channel} {value}"),
                Operation::Master => write!(f, "MASTER {value}"),
            },
        }
    }
}
