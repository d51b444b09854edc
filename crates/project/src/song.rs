//! A song: channels side by side, played position by position.

use std::collections::BTreeMap;
use std::sync::Arc;

use keyon_bank::{Echo, Field, Module, Reverb, limits};

use crate::channel::Channel;
use crate::grid::{ColumnAddress, Position, Row};
use crate::meter::Meter;
use crate::name::Name;
use crate::pattern::Pattern;
use crate::scale::Scale;

/// A piece of music as it is written.
#[derive(Clone, Debug, PartialEq)]
pub struct Song {
    pub title: String,
    /// The sound module that plays the song.
    pub module: Module,
    /// The VGS console's master volume, which multiplies every channel's.
    pub master: usize,
    /// The tempo at the start.
    pub bpm: f32,
    pub rows_per_beat: usize,
    /// The meter at the start.
    pub meter: Meter,
    /// The key and scale, which only guide the piano roll.
    pub scale: Option<Scale>,
    /// The rows in each position that has no length of its own.
    pub rows: usize,
    /// The position that follows the last, if the song loops.
    pub loop_position: Option<Position>,
    /// The share of each pair of rows that the first gets.
    pub swing_percent: f32,
    /// The relative lengths of successive rows, repeated.
    pub groove: Vec<usize>,
    pub gain_db: f32,
    pub echo: Echo,
    pub reverb: Reverb,
    /// The settings of each position. Every channel's order has as many entries.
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
            meter: Meter::default(),
            scale: None,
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
    pub const ROWS: Field = Field::new("rows", "", 16.0, 1.0, Pattern::MOST_ROWS as f32);
    pub const MASTER: Field = Field::new("master", "", 1.0, 1.0, 65_535.0);
    pub const SWING: Field = Field::new("swing", "%", 50.0, 25.0, 75.0);
    pub const GROOVE_STEP: Field = Field::new("groove", "", 6.0, 1.0, 99.0);
    pub const MOST_GROOVE_STEPS: usize = 16;
    pub const MOST_CHANNELS: usize = limits::STRIPS;
    /// The most note columns that the channels use together.
    pub const MOST_COLUMNS: usize = limits::CHANNELS;
    pub const MOST_POSITIONS: usize = 4096;

    /// Every position, in order.
    pub fn all_positions(&self) -> impl DoubleEndedIterator<Item = Position> + use<> {
        (0..self.positions.len()).map(Position)
    }

    /// The last position. A valid song has at least one.
    pub fn last_position(&self) -> Position {
        Position(self.positions.len() - 1)
    }

    /// The length of a position in the song's own rows. A pattern may divide it differently.
    pub fn rows_in(&self, position: Position) -> usize {
        self.positions[position].rows.unwrap_or(self.rows)
    }

    /// The meter of a position: the last one that is set up to there.
    pub fn meter_at(&self, position: Position) -> Meter {
        let mut so_far = self.positions[..=position.index()].iter().rev();
        so_far.find_map(|settings| settings.meter).unwrap_or(self.meter)
    }

    pub fn channel_index(&self, name: &Name) -> Option<usize> {
        self.channels.iter().position(|channel| channel.name == *name)
    }

    /// The channel whose patterns a channel plays: its leader, or else itself.
    pub fn played_channel(&self, channel: usize) -> usize {
        let follow = self.channels[channel].follow.as_ref();
        follow.and_then(|follow| self.channel_index(&follow.leader)).unwrap_or(channel)
    }

    /// The note columns in the order of the engine's channels: each channel's first, and then all further ones.
    pub fn columns(&self) -> Vec<ColumnAddress> {
        let channels = 0..self.channels.len();
        let mut columns: Vec<_> = channels.clone().map(|channel| ColumnAddress { channel, column: 0 }).collect();
        for channel in channels {
            let count = self.channels[self.played_channel(channel)].used_columns();
            columns.extend((1..count).map(|column| ColumnAddress { channel, column }));
        }
        columns
    }

    /// Each section, after the position at which it starts.
    pub fn sections(&self) -> impl Iterator<Item = (Position, &Section)> {
        let positions = self.all_positions().zip(&self.positions);
        positions.filter_map(|(position, settings)| Some((position, settings.section.as_ref()?)))
    }

    /// The name of each cue, as often as it is used.
    pub(crate) fn cue_names(&self) -> impl Iterator<Item = &Name> {
        self.positions.iter().flat_map(|settings| settings.cues.values())
    }

    /// The positions that differ from the song in any way, each with its settings.
    pub(crate) fn positions_with_settings(&self) -> impl Iterator<Item = (Position, &PositionSettings)> {
        self.all_positions().zip(&self.positions).filter(|(_, settings)| **settings != PositionSettings::default())
    }
}

/// What one position does differently from the song.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PositionSettings {
    pub rows: Option<usize>,
    /// The tempo from this position on.
    pub bpm: Option<f32>,
    /// The meter from this position on.
    pub meter: Option<Meter>,
    /// The section that starts at this position, and lasts until the next one starts.
    pub section: Option<Section>,
    /// The cues that the game is told of, by the song's own rows.
    pub cues: BTreeMap<Row, Name>,
}

/// A place that a game can send the song to.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub name: Name,
    /// Whether the section goes back to its start until the game sends the song elsewhere.
    pub repeats: bool,
}
