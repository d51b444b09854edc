//! Songs, sounds and instruments as plain data, with their limits and their file format (`.kob`).
//!
//! A [`BankData`] holds [`Song`]s, which are lists of [`Record`]s, and the [`Instrument`]s that they play.
//! An instrument is one or more layers, each described by a [`Voice`]. A [`Sound`] is an instrument that a game
//! plays by name. [`encode`] and [`decode`] turn a bank into a file and back.
//!
//! This crate has no stable API. A game uses `keyon-engine`, which pins its exact version.

#![forbid(unsafe_code)]

mod clock;
mod curve;
mod data;
mod error;
mod field;
mod file;
mod filter;
mod fm;
mod game;
mod generator;
mod instrument;
mod lfo;
pub mod limits;
mod macros;
mod mix;
pub mod noise;
pub mod order;
mod parameters;
mod pass;
mod playback;
mod record;
mod sample;
mod second_oscillator;
mod setting;
mod shaping;
mod song;
mod sound;
mod tick;
mod timing;
pub mod units;
pub mod vgs;
mod voice;

pub use clock::{Clock, Tempo};
pub use curve::{Curve, CurveError, CurveTarget, Point};
pub use data::BankData;
pub use error::{DecodeError, Error, Malformation, UnknownPart};
pub use field::{Field, OutOfRange, Shown};
pub use file::body::{decode, encode};
pub use file::container::{Packing, has_signature, seal, seal_unpacked, unseal};
pub use filter::{Filter, FilterEnvelope, FilterMode, LowCut, Slope};
pub use fm::{Algorithm, Fm, OPERATORS, Operator, Repeat};
pub use game::{DEFAULT_GROUP, Ducking, GameMix, Rules};
pub use generator::{Generator, GeneratorError, Table};
pub use instrument::{Instrument, InstrumentError};
pub use lfo::{Lfo, LfoShape};
pub use macros::{Macro, MacroError, MacroTarget};
pub use mix::{Echo, Equalizer, GAIN, Reverb, Strip};
pub use parameters::Parameters;
pub use pass::{Pass, PassFrames, PassSeconds, PassStep};
pub use playback::{LoopRole, Playback, PlaybackError};
pub use record::{Action, DEFAULT_TICKS_PER_SECOND, Record, SweepTarget};
pub use sample::{LoopStyle, Sample, SampleError};
pub use second_oscillator::{HardSync, Ring, Unison};
pub use setting::{FULL_VOLUME, MOST_CUTOFF_SHIFT, MOST_DUTY_SHIFT, Setting, WIDE_VIBRATO};
pub use shaping::{Crush, Envelope, Flanger, Placement, Punch, Tone, Vibrato};
pub use song::{ChannelSetup, Follow, KeptRecords, Module, Section, Song, SongError};
pub use sound::{Sound, SoundBus, SoundError, VariantOffset, Variation};
pub use tick::{TICKS_PER_BEAT, Tick};
pub use timing::{Jump, Timing};
pub use voice::{Voice, VoiceError, VoiceGroup};
