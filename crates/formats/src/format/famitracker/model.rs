//! A FamiTracker file, as it has been read from its binary or its text.

use std::collections::{BTreeMap, HashMap};

use super::chip::ChipChannel;

pub const FULL_VOLUME: u8 = 15;
/// The number of notes, from C-0.
pub const NOTES: u8 = 96;
pub const MOST_ROWS: usize = 256;
pub const MOST_FRAMES: usize = 256;

pub struct Document {
    pub title: String,
    pub author: String,
    pub is_pal: bool,
    /// The ticks a second, if they are not the machine's own.
    pub custom_tick_hz: Option<f64>,
    /// From this value on, `Fxx` sets the tempo and not the speed.
    pub lowest_tempo: u8,
    pub has_linear_pitch: bool,
    pub tuning_semitones: f64,
    /// The rows in a beat and in a bar.
    pub highlights: [usize; 2],
    pub n163_channels: usize,
    pub channels: Vec<ChipChannel>,
    pub instruments: BTreeMap<u8, ChipInstrument>,
    pub sequences: HashMap<SequenceId, Sequence>,
    pub samples: HashMap<u8, DpcmSample>,
    /// The speeds of each groove.
    pub grooves: HashMap<u8, Vec<u8>>,
    pub tracks: Vec<Track>,
}

impl Default for Document {
    fn default() -> Self {
        Self {
            title: String::new(),
            author: String::new(),
            is_pal: false,
            custom_tick_hz: None,
            lowest_tempo: 21,
            has_linear_pitch: false,
            tuning_semitones: 0.0,
            highlights: [4, 16],
            n163_channels: 1,
            channels: Vec::new(),
            instruments: BTreeMap::new(),
            sequences: HashMap::new(),
            samples: HashMap::new(),
            grooves: HashMap::new(),
            tracks: Vec::new(),
        }
    }
}

impl Document {
    pub fn tick_hz(&self) -> f64 {
        let machine_hz = if self.is_pal { 50.0 } else { 60.0 };
        self.custom_tick_hz.map_or(machine_hz, |hz| hz.clamp(1.0, 1_000.0))
    }

    pub fn clock_hz(&self) -> f64 {
        if self.is_pal { 1_662_607.0 } else { 1_789_773.0 }
    }

    /// An instrument's sequence of one kind, unless that is off or empty.
    pub fn sequence(&self, instrument: &ChipInstrument, kind: SequenceKind) -> Option<&Sequence> {
        let id =
            SequenceId { family: instrument.family, kind: kind as u8, index: instrument.sequences[kind as usize]? };
        self.sequences.get(&id).filter(|sequence| !sequence.steps.is_empty())
    }
}

/// The chip that an instrument is made for. Each has its own sequences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Family {
    #[default]
    Nes,
    Vrc6,
    Fds,
    N163,
    /// One whose channels Keyon leaves out.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SequenceKind {
    Volume,
    Arpeggio,
    Pitch,
    /// A pitch in steps of 16.
    CoarsePitch,
    Duty,
}

impl SequenceKind {
    pub const ALL: [Self; 5] = [Self::Volume, Self::Arpeggio, Self::Pitch, Self::CoarsePitch, Self::Duty];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SequenceId {
    pub family: Family,
    pub kind: u8,
    pub index: u8,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sequence {
    pub steps: Vec<i8>,
    /// These two are negative where there is none.
    pub loop_step: i32,
    pub release_step: i32,
    pub mode: i32,
}

#[derive(Clone, Debug, Default)]
pub struct ChipInstrument {
    pub name: String,
    pub family: Family,
    /// The index of its sequence of each kind. An FDS instrument's have its own number.
    pub sequences: [Option<u8>; SequenceKind::ALL.len()],
    /// What each note plays on the DPCM channel.
    pub dpcm_keys: BTreeMap<u8, DpcmKey>,
    /// The waves of the FDS or the N163, in the chip's levels.
    pub waves: Vec<Vec<u8>>,
    pub has_modulation: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DpcmKey {
    pub sample: u8,
    /// The rate's number, from 0 to 15.
    pub rate: u8,
    pub loops: bool,
    pub start_level: Option<u8>,
}

impl DpcmKey {
    pub const HIGHEST_LEVEL: u8 = 127;
}

#[derive(Clone, Debug, Default)]
pub struct DpcmSample {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl DpcmSample {
    /// This is four times what the chip can play.
    pub const MOST_BYTES: usize = 0x4000;
}

#[derive(Default)]
pub struct Track {
    pub title: String,
    pub rows: usize,
    /// The speed, or with `uses_groove` the number of the groove.
    pub speed: u8,
    pub uses_groove: bool,
    pub tempo: u8,
    pub effect_columns: Vec<usize>,
    /// For each frame, the number of each channel's pattern.
    pub frames: Vec<Vec<u8>>,
    pub cells: HashMap<CellId, ChipCell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CellId {
    pub channel: usize,
    pub pattern: u8,
    pub row: usize,
}

impl Track {
    pub fn pattern_number(&self, frame: usize, channel: usize) -> u8 {
        self.frames[frame].get(channel).copied().unwrap_or(0)
    }

    pub fn cell(&self, frame: usize, channel: usize, row: usize) -> Option<&ChipCell> {
        self.cells.get(&CellId { channel, pattern: self.pattern_number(frame, channel), row })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChipCell {
    pub note: Option<ChipNote>,
    pub instrument: Option<u8>,
    /// Whether its note leaves the instrument's sequences running.
    pub holds_instrument: bool,
    pub volume: Option<u8>,
    /// Each effect's letter and value.
    pub effects: Vec<(char, u8)>,
}

impl ChipCell {
    pub fn effect(&self, letter: char) -> Option<u8> {
        self.effects.iter().rfind(|&&(own, _)| own == letter).map(|&(_, value)| value)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChipNote {
    /// A note, counted from C-0.
    On(u8),
    Release,
    Cut,
    /// The note that came this many before the last.
    Echo(u8),
}
