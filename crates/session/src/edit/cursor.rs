//! Where the cursor is, and how it moves.

use super::{Editor, Selection};
use keyon_project::{Cell, Channel};

pub const OCTAVES: std::ops::RangeInclusive<i32> = 0..=8;
pub const LONGEST_STEP: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Field {
    #[default]
    Note,
    Instrument,
    Volume,
    Effect(usize),
}

impl Field {
    /// In the order of a cell's text.
    pub fn from_index(index: usize) -> Self {
        [Self::Note, Self::Instrument, Self::Volume]
            .get(index)
            .copied()
            .unwrap_or(Self::Effect(index.saturating_sub(3)))
    }

    pub fn index(self) -> usize {
        match self {
            Self::Note => 0,
            Self::Instrument => 1,
            Self::Volume => 2,
            Self::Effect(column) => 3 + column,
        }
    }

    /// The places that the cursor stops at.
    pub fn digits(self) -> usize {
        match self {
            Self::Note => 1,
            Self::Instrument | Self::Volume => 2,
            Self::Effect(_) => 3,
        }
    }

    pub fn copy(self, from: &Cell, to: &mut Cell) {
        match self {
            Self::Note => to.note = from.note,
            Self::Instrument => to.instrument.clone_from(&from.instrument),
            Self::Volume => to.volume = from.volume,
            Self::Effect(column) => to.effects[column] = from.effects[column],
        }
    }

    /// How many a channel shows: those asked for, and any more that hold something.
    pub fn count_in(channel: &Channel) -> usize {
        let cells = channel.patterns.values().flat_map(|pattern| pattern.cells.values());
        let last_used = cells.filter_map(|cell| cell.effects.iter().rposition(Option::is_some)).max();
        3 + channel.effect_columns.max(last_used.map_or(0, |column| column + 1))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Column {
    pub field: Field,
    pub digit: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    pub song: usize,
    pub position: usize,
    pub channel: usize,
    /// In the rows of its channel's pattern.
    pub row: usize,
    pub column: Column,
    pub sound: usize,
    pub layer: usize,
}

pub fn wrap(index: usize, by: isize, count: usize) -> usize {
    (index as isize + by).rem_euclid(count as isize) as usize
}

impl Editor {
    pub fn rows(&self) -> usize {
        self.song().channel_clock(self.cursor.channel, self.cursor.position).rows
    }

    /// Brings the cursor and the selection back inside the project.
    pub fn settle(&mut self) {
        self.cursor.song = self.cursor.song.min(self.project.songs.len() - 1);
        let (last_position, last_channel) = (self.song().positions.len() - 1, self.song().channels.len() - 1);
        self.cursor.position = self.cursor.position.min(last_position);
        self.cursor.channel = self.cursor.channel.min(last_channel);
        self.cursor.row = self.cursor.row.min(self.rows() - 1);
        let field = self.cursor.column.field.min(Field::from_index(Field::count_in(self.channel()) - 1));
        self.cursor.column = Column { field, digit: self.cursor.column.digit.min(field.digits() - 1) };
        self.instrument = self.instrument.min(self.project.instruments.len().saturating_sub(1));
        self.cursor.sound = self.cursor.sound.min(self.project.sounds.len().saturating_sub(1));
        self.cursor.layer = self.cursor.layer.min(self.sound().map_or(0, |sound| sound.layers.len() - 1));
        match &mut self.selection {
            Selection::None => {}
            Selection::Grid { anchor, end } => {
                [anchor, end].into_iter().for_each(|corner| corner.channel = corner.channel.min(last_channel));
            }
            Selection::Order { position, channel } => {
                (*position, *channel) = ((*position).min(last_position), (*channel).min(last_channel));
            }
        }
    }

    /// Goes on into the neighbouring positions, and round the song's ends.
    pub fn move_rows(&mut self, rows: isize) {
        self.selection = Selection::None;
        let mut row = self.cursor.row as isize + rows;
        while row < 0 {
            self.cursor.position = wrap(self.cursor.position, -1, self.song().positions.len());
            row += self.rows() as isize;
        }
        while row >= self.rows() as isize {
            row -= self.rows() as isize;
            self.cursor.position = wrap(self.cursor.position, 1, self.song().positions.len());
        }
        self.cursor.row = row as usize;
    }

    pub fn rows_in_a_bar(&self) -> isize {
        let rows_per_beat = self.song().channel_clock(self.cursor.channel, self.cursor.position).rows_per_beat;
        (rows_per_beat * self.song().beats_per_bar) as isize
    }

    pub fn move_bars(&mut self, bars: isize) {
        self.move_rows(bars * self.rows_in_a_bar());
    }

    pub fn go_to_row(&mut self, row: usize) {
        (self.cursor.row, self.selection) = (row, Selection::None);
        self.settle();
    }

    pub fn move_right(&mut self) {
        let Column { field, digit } = self.cursor.column;
        self.selection = Selection::None;
        if digit + 1 < field.digits() {
            self.cursor.column.digit += 1;
        } else if field.index() + 1 < Field::count_in(self.channel()) {
            self.cursor.column = Column { field: Field::from_index(field.index() + 1), digit: 0 };
        } else {
            self.move_channels(1);
        }
    }

    pub fn move_left(&mut self) {
        let Column { field, digit } = self.cursor.column;
        self.selection = Selection::None;
        if field == Field::Note {
            self.move_channels(-1);
        }
        self.cursor.column = match (field, digit) {
            (Field::Note, _) => Column { field: Field::Effect(usize::MAX), digit: usize::MAX },
            (_, 0) => Column { field: Field::from_index(field.index() - 1), digit: usize::MAX },
            _ => Column { field, digit: digit - 1 },
        };
        self.settle();
    }

    pub fn move_channels(&mut self, channels: isize) {
        self.go_to_channel(wrap(self.cursor.channel, channels, self.song().channels.len()));
        (self.cursor.column, self.selection) = (Column::default(), Selection::None);
    }

    /// Stays at the same time, which is another row where the channel has its own rows a beat.
    pub fn go_to_channel(&mut self, channel: usize) {
        let clock = |channel| self.song().channel_clock(channel, self.cursor.position);
        self.cursor.row = clock(channel).row_at(clock(self.cursor.channel).start(self.cursor.row));
        self.cursor.channel = channel;
        self.settle();
    }

    pub fn move_positions(&mut self, positions: isize) {
        self.cursor.position = wrap(self.cursor.position, positions, self.song().positions.len());
        self.selection = Selection::None;
        self.settle();
    }

    pub fn change_step(&mut self, rows: isize) {
        self.step = self.step.saturating_add_signed(rows).min(LONGEST_STEP);
    }

    pub fn move_octave(&mut self, octaves: i32) {
        self.octave = (self.octave + octaves).clamp(*OCTAVES.start(), *OCTAVES.end());
    }
}
