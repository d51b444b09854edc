//! A channel of a song, with its patterns and their order.

use std::fmt;
use std::str::FromStr;

use crate::cells::NOTE_COLUMNS;
use crate::grid::Position;
use indexmap::IndexMap;
use keyon_bank::{Field, Strip};

use crate::cell::EFFECT_COLUMNS;
use crate::name::{Name, NameError};
use crate::pattern::Pattern;

/// One part of a song, with a strip in the mixer. Each of its note columns plays one note at a time.
#[derive(Clone, Debug)]
pub struct Channel {
    pub name: Name,
    /// What the channel plays in each position of the song.
    pub order: Vec<Option<Entry>>,
    pub patterns: IndexMap<Name, Pattern>,
    /// The channel's gain, pan and sends in the mixer.
    pub strip: Strip,
    /// The layer that the channel is in. A game fades the channels of a layer together.
    pub layer: Option<Name>,
    /// The channel that this one echoes. While it follows, its own patterns are kept but not played.
    pub follow: Option<Follow>,
    /// How many note columns the grid shows, unless the patterns use more.
    pub note_columns: usize,
    /// How many effect columns the grid shows, unless the patterns use more.
    pub effect_columns: usize,
}

/// The order of the patterns counts, which `IndexMap`'s own `==` would ignore.
impl PartialEq for Channel {
    fn eq(&self, other: &Self) -> bool {
        let Self { name, order, patterns, strip, layer, follow, note_columns, effect_columns } = self;
        *name == other.name
            && *order == other.order
            && patterns.as_slice() == other.patterns.as_slice()
            && *strip == other.strip
            && *layer == other.layer
            && *follow == other.follow
            && *note_columns == other.note_columns
            && *effect_columns == other.effect_columns
    }
}

impl Channel {
    pub const NOTE_COLUMNS: Field = Field::new("note_columns", "", 1.0, 1.0, NOTE_COLUMNS as f32);
    pub const EFFECT_COLUMNS: Field = Field::new("effect_columns", "", 1.0, 1.0, EFFECT_COLUMNS as f32);

    /// A channel with no patterns, for a song of this many positions.
    pub fn empty(name: Name, positions: usize) -> Self {
        Self {
            name,
            order: vec![None; positions],
            patterns: IndexMap::new(),
            strip: Strip::default(),
            layer: None,
            follow: None,
            note_columns: 1,
            effect_columns: 1,
        }
    }

    /// The number of note columns that the patterns use, and at least 1.
    pub fn used_columns(&self) -> usize {
        self.patterns.values().map(|pattern| pattern.cells.column_count()).fold(1, usize::max)
    }

    /// The pattern that the order has at this position, if it has one.
    pub fn pattern_at(&self, position: Position) -> Option<&Pattern> {
        let entry = self.order[position].as_ref()?;
        self.patterns.get(&entry.pattern)
    }

    /// How many positions play this pattern.
    pub fn uses_of(&self, pattern: &Name) -> usize {
        self.order.iter().flatten().filter(|entry| entry.pattern == *pattern).count()
    }
}

/// How a channel repeats the notes of another, its leader.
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

/// A pattern's place in an order. It is written `a`, or with a transposition `a +5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub pattern: Name,
    pub transpose_semitones: i32,
}

/// Why a text is not an entry of an order.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EntryError {
    #[error(transparent)]
    Pattern(#[from] NameError),
    #[error("`{0}` needs a pattern and at most {most} semitones, like `a +5` or `a -12`", most = Entry::MOST_TRANSPOSE)]
    Transposition(String),
}

impl Entry {
    /// The furthest that an entry is transposed, up or down, in semitones.
    pub const MOST_TRANSPOSE: i32 = 96;
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.transpose_semitones {
            0 => write!(f, "{}", self.pattern),
            semitones => write!(f, "{} {semitones:+}", self.pattern),
        }
    }
}

impl FromStr for Entry {
    type Err = EntryError;

    fn from_str(text: &str) -> Result<Self, EntryError> {
        // A `-` does not end the name, as names may have one.
        let (pattern, transposition) = match text.find([' ', '+']) {
            Some(name_end) => text.split_at(name_end),
            None => (text, "0"),
        };
        let transpose_semitones = match transposition.trim().parse() {
            Ok(semitones) if (-Self::MOST_TRANSPOSE..=Self::MOST_TRANSPOSE).contains(&semitones) => semitones,
            _ => return Err(EntryError::Transposition(text.to_owned())),
        };
        Ok(Self { pattern: Name::new(pattern)?, transpose_semitones })
    }
}
