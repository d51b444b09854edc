use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use indexmap::IndexMap;
use keyon_bank::{Echo, Field, Module, Reverb, Strip};
use serde::{Deserialize, Serialize};

use super::{Cell, Name};

#[derive(Clone, Debug, PartialEq)]
pub struct Song {
    pub title: String,
    pub module: Module,
    /// The console's master volume, which multiplies every channel's.
    pub master: usize,
    pub bpm: f32,
    pub rows_per_beat: usize,
    pub beats_per_bar: usize,
    /// In each position that has no length of its own.
    pub rows: usize,
    pub loop_position: Option<usize>,
    /// The share of each pair of rows that the first gets.
    pub swing_percent: f32,
    /// The relative lengths of successive rows, repeated.
    pub groove: Vec<usize>,
    pub gain_db: f32,
    pub echo: Echo,
    pub reverb: Reverb,
    /// As many as each channel's order has entries.
    pub positions: Vec<PositionSettings>,
    pub channels: Vec<Arc<Channel>>,
}

impl Default for Song {
    fn default() -> Self {
        Self {
            title: String::new(),
            module: Module::default(),
            master: Self::MASTER.default as usize,
            bpm: Self::BPM.default,
            rows_per_beat: Self::ROWS_PER_BEAT.default as usize,
            beats_per_bar: Self::BEATS_PER_BAR.default as usize,
            rows: Self::ROWS.default as usize,
            loop_position: None,
            swing_percent: Self::SWING.default,
            groove: Vec::new(),
            gain_db: 0.0,
            echo: Echo::default(),
            reverb: Reverb::default(),
            positions: Vec::new(),
            channels: Vec::new(),
        }
    }
}

impl Song {
    pub const BPM: Field = Field::new("bpm", "", 120.0, 1.0, 999.0);
    pub const ROWS_PER_BEAT: Field = Field::new("rows_per_beat", "", 4.0, 1.0, 64.0);
    pub const BEATS_PER_BAR: Field = Field::new("beats_per_bar", "", 4.0, 1.0, 32.0);
    pub const ROWS: Field = Field::new("rows", "", 16.0, 1.0, Pattern::MOST_ROWS as f32);
    pub const MASTER: Field = Field::new("master", "", 1.0, 1.0, 65_535.0);
    pub const SWING: Field = Field::new("swing", "%", 50.0, 25.0, 75.0);
    pub const GROOVE_STEP: Field = Field::new("groove", "", 6.0, 1.0, 99.0);
    pub const MOST_GROOVE_STEPS: usize = 16;
    pub const MOST_POSITIONS: usize = 4096;

    /// In the song's own rows.
    pub fn rows_in(&self, position: usize) -> usize {
        self.positions[position].rows.unwrap_or(self.rows)
    }

    pub fn channel_index(&self, name: &Name) -> Option<usize> {
        self.channels.iter().position(|channel| channel.name == *name)
    }
}

/// What one position does differently from the song.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PositionSettings {
    pub rows: Option<usize>,
    /// The tempo from here on.
    pub bpm: Option<f32>,
    /// It starts here, and lasts until the next.
    pub section: Option<Section>,
    /// By the song's own rows.
    pub cues: BTreeMap<usize, Name>,
}

/// A place that a game can send the song to.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub name: Name,
    /// It goes back to its start until the game sends the song elsewhere.
    pub repeats: bool,
}

#[derive(Clone, Debug)]
pub struct Channel {
    pub name: Name,
    pub order: Vec<Option<Entry>>,
    pub patterns: IndexMap<Name, Pattern>,
    pub strip: Strip,
    /// A game fades the channels of a layer together.
    pub layer: Option<Name>,
    /// While it follows, its own patterns are kept but not played.
    pub follow: Option<Follow>,
    /// The grid shows more if the patterns use more.
    pub effect_columns: usize,
}

/// The order of the patterns counts, which `IndexMap`'s own `==` would ignore.
impl PartialEq for Channel {
    fn eq(&self, other: &Self) -> bool {
        let Self { name, order, patterns, strip, layer, follow, effect_columns } = self;
        *name == other.name
            && *order == other.order
            && patterns.as_slice() == other.patterns.as_slice()
            && *strip == other.strip
            && *layer == other.layer
            && *follow == other.follow
            && *effect_columns == other.effect_columns
    }
}

impl Channel {
    pub const EFFECT_COLUMNS: Field = Field::new("effect_columns", "", 1.0, 1.0, super::EFFECT_COLUMNS as f32);

    pub fn pattern_at(&self, position: usize) -> Option<&Pattern> {
        self.patterns.get(&self.order[position].as_ref()?.pattern)
    }

    pub fn uses_of(&self, pattern: &Name) -> usize {
        self.order.iter().flatten().filter(|entry| entry.pattern == *pattern).count()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Follow {
    pub leader: Name,
    pub delay_rows: f32,
    pub volume: f32,
    pub detune_cents: f32,
}

impl Follow {
    pub const DELAY: Field = Field::new("delay", "rows", 3.0, 0.0, 32.0);
}

/// A pattern's place in an order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub pattern: Name,
    pub transpose_semitones: i32,
}

impl Entry {
    pub const MOST_TRANSPOSE: i32 = 96;
}

/// `a`, or with a transposition `a +5`.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.transpose_semitones {
            0 => write!(f, "{}", self.pattern),
            semitones => write!(f, "{} {semitones:+}", self.pattern),
        }
    }
}

impl FromStr for Entry {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (pattern, transpose) = text.find([' ', '+']).map_or((text, "0"), |end| text.split_at(end));
        let most = Self::MOST_TRANSPOSE;
        let transpose_semitones = (transpose.trim().parse().ok())
            .filter(|semitones| (-most..=most).contains(semitones))
            .ok_or_else(|| format!("`{text}` needs a pattern and at most {most} semitones, like `a +5` or `a -12`"))?;
        Ok(Self { pattern: pattern.parse()?, transpose_semitones })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pattern {
    /// By row. None is empty; those past the position's end are kept, unplayed.
    pub cells: Arc<BTreeMap<usize, Cell>>,
    pub color: Option<PatternColor>,
    /// In place of the song's, and without its swing.
    pub rows_per_beat: Option<usize>,
}

impl Pattern {
    pub const MOST_ROWS: usize = 1024;
}

/// The theme says what each looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PatternColor {
    Red,
    Orange,
    Yellow,
    Green,
    Teal,
    Blue,
    Purple,
    Pink,
}

impl PatternColor {
    pub const ALL: [Self; 8] =
        [Self::Red, Self::Orange, Self::Yellow, Self::Green, Self::Teal, Self::Blue, Self::Purple, Self::Pink];
}
