//! A module of any of the four kinds, as it has been read.

use std::ops::Range;
use std::sync::Arc;

use keyon_bank::LfoShape;
use xmrs::prelude::CellNote;
use xmrs::tracker::import::raw::PatternSlot;

/// The volume at which a sample plays unchanged.
pub const FULL_VOLUME: f64 = 64.0;
/// The number of notes, from C-0.
pub const NOTES: usize = 120;
/// The rate at which a PC plays a sample that has no tuning, at its base note.
pub const PC_RATE_HZ: f64 = 8_363.0;
/// The same for a PAL Amiga.
pub const AMIGA_RATE_HZ: f64 = 8_287.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Mod,
    Xm,
    S3m,
    It,
}

impl Kind {
    /// The note that plays a sample at its own rate.
    pub fn base_note(self) -> u8 {
        if self == Self::It { 60 } else { 48 }
    }
}

/// The MIDI key that has the same name as a module's note.
pub fn key_of(note: u8) -> i32 {
    i32::from(note) + 12
}

/// How the commands in a module's cells are to be read.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub kind: Kind,
    pub has_linear_slides: bool,
    /// Whether an IT's vibrato is as in the older formats.
    pub has_old_effects: bool,
    /// Whether an IT's glide remembers the same speed as its slides.
    pub shares_glide_memory: bool,
    /// Whether an S3M's volume slides act on a row's first tick too.
    pub has_fast_volume_slides: bool,
    /// Whether arpeggios are as their authors heard them in FastTracker: `y` before `x`, and no higher than C-8.
    pub has_fast_tracker_arpeggios: bool,
    /// Whether slides stop at the ends of the Amiga's three octaves.
    pub has_amiga_limits: bool,
}

impl Dialect {
    pub fn of(kind: Kind) -> Self {
        Self {
            kind,
            has_linear_slides: false,
            has_old_effects: kind != Kind::It,
            shares_glide_memory: false,
            has_fast_volume_slides: false,
            has_fast_tracker_arpeggios: false,
            has_amiga_limits: false,
        }
    }
}

pub struct Module {
    pub dialect: Dialect,
    pub title: String,
    pub speed: u8,
    pub tempo: u8,
    /// The global volume at the start, from 0 to 1.
    pub song_volume: f64,
    /// The rows in a beat and in a bar.
    pub highlights: [usize; 2],
    pub orders: Vec<Order>,
    /// The entry of the order that follows the first song's last.
    pub restart: usize,
    pub patterns: Vec<Pattern>,
    pub channels: Vec<ChannelSetup>,
    pub instruments: Vec<ModuleInstrument>,
    pub samples: Vec<ModuleSample>,
}

impl Module {
    /// A module with nothing in it, at the usual speed and tempo.
    pub fn empty(kind: Kind) -> Self {
        Self {
            dialect: Dialect::of(kind),
            title: String::new(),
            speed: 6,
            tempo: 125,
            song_volume: 1.0,
            highlights: [4, 16],
            orders: Vec::new(),
            restart: 0,
            patterns: Vec::new(),
            channels: Vec::new(),
            instruments: Vec::new(),
            samples: Vec::new(),
        }
    }

    pub fn pattern_at(&self, order: usize) -> Option<&Pattern> {
        match self.orders.get(order)? {
            Order::Pattern(number) => self.patterns.get(*number),
            Order::Skip | Order::End => None,
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = &PatternSlot> {
        self.patterns.iter().flat_map(|pattern| pattern.rows.iter().flatten())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Pattern(usize),
    Skip,
    /// Ends a song. Others may follow.
    End,
}

pub struct Pattern {
    /// There is at least one row. A row may lack cells at its end, which are empty.
    pub rows: Vec<Vec<PatternSlot>>,
}

impl Pattern {
    pub fn has_notes(&self) -> bool {
        self.rows.iter().flatten().any(|cell| matches!(cell.note, CellNote::Play(_)))
    }
}

#[derive(Clone)]
pub struct ChannelSetup {
    pub name: String,
    /// The pan, from -1 to 1.
    pub pan: f64,
    pub volume: f64,
    pub is_muted: bool,
}

impl ChannelSetup {
    pub fn panned(pan: f64) -> Self {
        Self { name: String::new(), pan, volume: FULL_VOLUME, is_muted: false }
    }
}

#[derive(Clone, Default)]
pub struct ModuleSample {
    pub name: String,
    pub frames: Arc<[i16]>,
    pub loop_frames: Option<Range<usize>>,
    pub is_back_and_forth: bool,
    /// The rate at which the base note plays it.
    pub rate_hz: f64,
    /// The volume that its notes start with.
    pub volume: f64,
    pub gain: f64,
    /// The pan that its notes set.
    pub pan: Option<f64>,
    pub vibrato: AutoVibrato,
}

/// A vibrato that every note of a sample has.
#[derive(Clone, Copy, Default)]
pub struct AutoVibrato {
    pub shape: LfoShape,
    pub cycles_per_tick: f64,
    pub semitones: f64,
    pub fade_in_ticks: f64,
}

/// What one note of an instrument plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyAssignment {
    /// The index in the module's samples.
    pub sample: usize,
    pub note: u8,
}

#[derive(Clone, Default)]
pub struct ModuleInstrument {
    pub name: String,
    /// What each note plays, from C-0.
    pub keys: Vec<Option<KeyAssignment>>,
    pub volume_envelope: Option<Envelope>,
    pub pitch_envelope: Option<Envelope>,
    pub filter_envelope: Option<Envelope>,
    /// The share of the level that the fade-out takes in each tick.
    pub fade_per_tick: f64,
    pub gain: f64,
    pub pan: Option<f64>,
    /// IT's cutoff and resonance, from 0 to 127.
    pub cutoff: Option<u8>,
    pub resonance: u8,
    pub new_note_action: NoteAction,
    pub duplicate_check: Option<DuplicateCheck>,
    /// What it has that Keyon's instruments lack, as remarks for the report.
    pub losses: Vec<&'static str>,
}

impl ModuleInstrument {
    pub const LOST_PAN_ENVELOPE: &str = "instruments lost their pan envelopes";

    /// An instrument that plays one sample on every note.
    pub fn of_sample(name: &str, sample: usize) -> Self {
        let keys = (0..NOTES as u8).map(|note| Some(KeyAssignment { sample, note })).collect();
        Self { name: name.to_owned(), keys, gain: 1.0, ..Self::default() }
    }

    pub fn key(&self, note: u8) -> Option<KeyAssignment> {
        *self.keys.get(usize::from(note))?
    }
}

/// What becomes of an IT's note when the next one starts in its channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NoteAction {
    #[default]
    Cut,
    Continue,
    Release,
    Fade,
}

/// Another action, for when the next note has the same instrument.
#[derive(Clone, Copy)]
pub struct DuplicateCheck {
    pub needs_same_note: bool,
    pub action: NoteAction,
}

/// Straight lines between points.
#[derive(Clone, Debug, Default)]
pub struct Envelope {
    /// Each point's tick, and its value from 0 to 1. There is at least one.
    pub points: Vec<(usize, f64)>,
    /// The ticks that repeat while the note is held.
    pub sustain_ticks: Option<Range<usize>>,
    /// The ticks that repeat otherwise.
    pub loop_ticks: Option<Range<usize>>,
}
