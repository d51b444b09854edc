//! The operations that a song is made of.

use std::fmt;

use crate::vgs::{Operation, tone_and_key};

/// Divides into 256ths of a row at the usual rows a beat, triplets and fives included.
pub const TICKS_PER_BEAT: u32 = 61_440;
/// The clock's speed until a CLOCK record sets a tempo.
pub const DEFAULT_TICKS_PER_SECOND: u32 = 22_050;
pub const FULL_VOLUME: u8 = 0x7F;

/// A place in a song: the sum of the WAITs before it in the list.
pub type Tick = i64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Record {
    Wait {
        ticks: u32,
    },
    /// From here a tick is exactly 60,000 / (`milli_bpm` x [`TICKS_PER_BEAT`]) seconds.
    Clock {
        milli_bpm: u32,
    },
    /// A bar starts here, and another every `beats` beats.
    Bar {
        beats: u8,
    },
    /// The tempo and the channels' settings return to what they were on first arrival.
    Label,
    /// `target` is the index of a label.
    Jump {
        target: u32,
    },
    /// Tells the game. `name` is an index into the song's cues.
    Cue {
        name: u16,
    },
    /// Releases every note and stops.
    End,
    Channel {
        channel: u8,
        action: Action,
    },
    /// In a song for the `vgs` module, in place of [`Self::Channel`].
    Vgs {
        channel: u8,
        operation: Operation,
        value: u32,
    },
}

impl Record {
    #[inline]
    pub fn waited_ticks(self) -> Tick {
        if let Self::Wait { ticks } = self { ticks.into() } else { 0 }
    }

    #[inline]
    pub fn is_key_on(self) -> bool {
        matches!(
            self,
            Self::Channel { action: Action::KeyOn { .. }, .. } | Self::Vgs { operation: Operation::KeyOn, .. }
        )
    }
}

const _: () = assert!(size_of::<Record>() <= 8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Action {
    /// `key` is a MIDI number.
    KeyOn {
        key: u8,
    },
    KeyOff,
    Cut,
    /// Plays the last note again.
    Retrigger,
    /// Moves the note by a number of semitones; see [`units::bend_speed`](super::units::bend_speed).
    Bend {
        semitones: i8,
        speed: u8,
    },
    Set {
        setting: Setting,
        value: i16,
    },
}

/// What a channel remembers. [`units`](super::units) says what the values mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Setting {
    Instrument,
    Volume,
    Pan,
    Vibrato,
    Tremolo,
    Arpeggio,
    PitchSlide,
    Glide,
    VolumeSlide,
    FinePitch,
    Timbre,
    Cutoff,
    Resonance,
    EchoSend,
    ReverbSend,
}

impl Setting {
    /// In the order of their numbers in a bank.
    pub const ALL: [Self; 15] = [
        Self::Instrument,
        Self::Volume,
        Self::Pan,
        Self::Vibrato,
        Self::Tremolo,
        Self::Arpeggio,
        Self::PitchSlide,
        Self::Glide,
        Self::VolumeSlide,
        Self::FinePitch,
        Self::Timbre,
        Self::Cutoff,
        Self::Resonance,
        Self::EchoSend,
        Self::ReverbSend,
    ];

    #[inline]
    pub fn initial_value(self) -> i16 {
        match self {
            Self::Volume => FULL_VOLUME.into(),
            Self::Pan | Self::FinePitch => 0x80,
            _ => 0,
        }
    }

    #[inline]
    pub fn allows(self, value: i16) -> bool {
        match self {
            Self::Volume => (0..=FULL_VOLUME.into()).contains(&value),
            Self::PitchSlide => (-255..=255).contains(&value),
            _ => (0..=255).contains(&value),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Instrument => "INSTRUMENT",
            Self::Volume => "VOLUME",
            Self::Pan => "PAN",
            Self::Vibrato => "VIBRATO",
            Self::Tremolo => "TREMOLO",
            Self::Arpeggio => "ARPEGGIO",
            Self::PitchSlide => "PITCH-SLIDE",
            Self::Glide => "GLIDE",
            Self::VolumeSlide => "VOLUME-SLIDE",
            Self::FinePitch => "FINE-PITCH",
            Self::Timbre => "TIMBRE",
            Self::Cutoff => "CUTOFF",
            Self::Resonance => "RESONANCE",
            Self::EchoSend => "ECHO-SEND",
            Self::ReverbSend => "REVERB-SEND",
        }
    }
}

/// The kind, then the operands in decimal.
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
            Self::Vgs { channel, operation, value } => match operation {
                Operation::KeyOn => {
                    let [tone, key] = tone_and_key(value);
                    write!(f, "KEY-ON {channel} {key} {tone}")
                }
                Operation::KeyOff => write!(f, "KEY-OFF {channel}"),
                Operation::Attack => write!(f, "ATTACK {channel} {value}"),
                Operation::Release => write!(f, "RELEASE {channel} {value}"),
                Operation::Volume => write!(f, "VOLUME {channel} {value}"),
                Operation::PitchDown => write!(f, "PITCH-DOWN {channel} {value}"),
                Operation::Master => write!(f, "MASTER {value}"),
            },
            Self::Channel { channel, action } => match action {
                Action::KeyOn { key } => write!(f, "KEY-ON {channel} {key}"),
                Action::KeyOff => write!(f, "KEY-OFF {channel}"),
                Action::Cut => write!(f, "CUT {channel}"),
                Action::Retrigger => write!(f, "RETRIGGER {channel}"),
                Action::Bend { semitones, speed } => write!(f, "BEND {channel} {semitones} {speed}"),
                Action::Set { setting, value } => write!(f, "{} {channel} {value}", setting.name()),
            },
        }
    }
}
