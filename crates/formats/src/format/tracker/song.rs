//! Gathers an outline and its channels into a song, and the songs into a project.

use std::ops::Range;
use std::sync::Arc;

use keyon_bank::{GAIN, units};
use keyon_project::{Channel, Effect, EffectKind, Meter, Name, Position, Project, Row, Slot, Song, rounded_to_places};

use super::cells::CellWriter;
use super::error::TrackerError;
use super::outline::Outline;
use super::pace::{PaceChange, set_pace};
use super::patterns::{PatternDraft, PatternPool};
use super::row::{ChannelRow, NoteEvent};
use crate::format::remark::{RemarkCounts, RemarkPlace};

/// The level on the louder side of a plain wave that is panned fully there.
const VOICE_LEVEL: f64 = 0.25;
/// Many voices seldom peak together at more than this times the root of the sum of their squares.
const CREST: f64 = 2.0;
/// The edges of a wave overshoot its steps.
const HEADROOM_DB: f64 = 1.5;
const LOUDEST_GAIN_DB: f64 = 6.0;
/// Notes that ring on take no more columns than this, as a wider channel is hard to read.
const MOST_COLUMNS: usize = 4;
/// The channel that holds the effects which act on the whole song.
const CONTROL_CHANNEL: &str = "song";

/// Makes one song, channel by channel.
pub struct SongWriter<'a> {
    name: Name,
    song: Song,
    outline: &'a Outline,
    /// The outline's rows in each position.
    positions: Vec<Range<usize>>,
    pace_changes: Vec<PaceChange>,
    /// How many note columns a channel may take.
    most_columns: usize,
    /// For each row, the sum of its voices' levels, and that of their squares.
    levels: Vec<[f64; 2]>,
    remarks: &'a mut RemarkCounts,
}

/// A song that has no gain yet.
pub struct WrittenSong {
    name: Name,
    song: Song,
    /// The level that it is expected to reach.
    peak: f64,
}

impl<'a> SongWriter<'a> {
    /// Starts a song of `channel_count` channels. The highlights are the tracker's rows in a beat and in a bar.
    pub fn new(
        name: Name,
        title: &str,
        outline: &'a Outline,
        [beat_rows, bar_rows]: [usize; 2],
        channel_count: usize,
        remarks: &'a mut RemarkCounts,
    ) -> Result<Self, TrackerError> {
        let positions = outline.positions()?;
        let mut song = Song { title: title.to_owned(), ..Song::default() };
        if beat_rows > 1
            && Song::ROWS_PER_BEAT.check(beat_rows as f32).is_ok()
            && Meter::COUNT.check((bar_rows / beat_rows) as f32).is_ok()
        {
            song.rows_per_beat = beat_rows;
            song.meter = Meter::quarters(bar_rows / beat_rows);
        }
        let pace_changes = set_pace(&mut song, &outline.rows, &positions);
        song.loop_position = positions.iter().position(|rows| Some(rows.start) == outline.loop_row).map(Position);

        let most_columns = ((Song::MOST_COLUMNS - 1) / channel_count.max(1)).clamp(1, MOST_COLUMNS);
        let levels = vec![[0.0; 2]; outline.rows.len()];
        Ok(Self { name, song, outline, positions, pace_changes, most_columns, levels, remarks })
    }

    /// Adds a channel, which has a row for each of the outline's. `pattern_name` is asked for entries of the order.
    pub fn add_channel(&mut self, name: Name, rows: &[ChannelRow], pattern_name: impl Fn(usize) -> String) {
        let name = name.made_unique(self.song.channels.iter().map(|channel| &channel.name));
        if self.song.channels.len() + 1 == Song::MOST_CHANNELS {
            self.remarks.count("channels were left out, as an import has room for 63");
            return;
        }
        let steady_pan = steady_pan(rows);
        let mut writer = CellWriter::new(self.most_columns, steady_pan.is_none());
        let mut pool = PatternPool::default();

        for (position, indices) in self.positions.clone().into_iter().enumerate() {
            for index in indices.clone() {
                let ends_song = self.outline.loop_row.is_none() && index + 1 == rows.len();
                let row_start = writer.now;
                writer.write(&rows[index], self.outline.rows[index].seconds, ends_song);
                for note in &writer.columns.notes {
                    let level = note.level(row_start) * (1.0 + rows[index].pan.start.abs()) / 2.0;
                    self.levels[index][0] += level;
                    self.levels[index][1] += level * level;
                }
                for loss in writer.losses.drain(..) {
                    self.remark(loss, &name, Position(position), Row(index - indices.start));
                }
            }
            pool.add(writer.end_position(), pattern_name(self.outline.rows[indices.start].source.order));
        }

        let mut channel = self.channel_of(name, pool);
        channel.strip.pan = rounded_to_places(steady_pan.unwrap_or(0.0), 2);
        self.song.channels.push(Arc::new(channel));
    }

    fn channel_of(&mut self, name: Name, pool: PatternPool) -> Channel {
        let lose_effect =
            |position, row| self.remarks.count_at(PatternDraft::NO_ROOM, place(&self.name, &name, position, row));
        let (patterns, order) = pool.finish(self.most_columns, lose_effect);
        Channel { patterns, order, ..Channel::empty(name, 0) }
    }

    fn remark(&mut self, remark: &'static str, channel: &Name, position: Position, row: Row) {
        self.remarks.count_at(remark, place(&self.name, channel, position, row));
    }

    /// Adds a channel for the changes of tempo and of the song's volume, if there are any.
    pub fn finish(mut self) -> WrittenSong {
        let name = Name::from_any(CONTROL_CHANNEL).made_unique(self.song.channels.iter().map(|channel| &channel.name));
        let loudest_volume = self.outline.rows.iter().map(|row| row.song_volume).fold(f64::MIN_POSITIVE, f64::max);
        let mut pace_changes = std::mem::take(&mut self.pace_changes).into_iter().peekable();
        let mut volume = units::USUAL_SONG_VOLUME;
        let mut pool = PatternPool::default();

        for (position, indices) in self.positions.clone().into_iter().enumerate() {
            let mut draft = PatternDraft::default();
            for index in indices.clone() {
                let row = Row(index - indices.start);
                let mut effects = Vec::new();
                if let Some(change) = pace_changes.next_if(|change| change.row == index) {
                    effects = change.effects;
                    if change.is_out_of_range {
                        self.remark("tempos were held to 1 to 999 beats a minute", &name, Position(position), row);
                    }
                }
                let share = self.outline.rows[index].song_volume / loudest_volume;
                let value = (share * f64::from(units::USUAL_SONG_VOLUME)).round() as u8;
                if std::mem::replace(&mut volume, value) != value {
                    effects.push(Effect { kind: EffectKind::SongVolume, value });
                }
                for (column, effect) in effects.into_iter().enumerate() {
                    draft.cell(Slot { row, column: 0 }).effects[column] = Some(effect);
                }
            }
            pool.add(draft, "a".into());
        }

        let channel = self.channel_of(name, pool);
        if !channel.patterns.is_empty() || self.song.channels.is_empty() {
            self.song.channels.push(Arc::new(channel));
        }
        let peaks = self.levels.iter().map(|&[sum, squares]| sum.min(CREST * squares.sqrt()));
        WrittenSong { name: self.name, song: self.song, peak: VOICE_LEVEL * peaks.fold(0.0, f64::max) }
    }
}

fn place(song: &Name, channel: &Name, position: Position, row: Row) -> RemarkPlace {
    RemarkPlace { song: song.clone(), channel: Some(channel.clone()), position, row }
}

/// The channel's pan, if it stays the same from its first note on.
fn steady_pan(rows: &[ChannelRow]) -> Option<f64> {
    let mut heard = rows.iter().skip_while(|row| !matches!(row.event, Some(NoteEvent::Start(_))));
    let Some(first) = heard.next() else { return Some(0.0) };
    let pan = first.pan.start;
    (first.pan.end == pan && heard.all(|row| row.pan == first.pan)).then_some(pan)
}

/// Adds the songs to a project that has their instruments. They get one gain, which leaves the loudest unclipped.
pub fn finish_project(project: &mut Project, songs: Vec<WrittenSong>) -> Result<(), TrackerError> {
    let peak = songs.iter().map(|written| written.peak).fold(0.0, f64::max);
    let gain_db = GAIN.clamp((-20.0 * peak.log10() - HEADROOM_DB).floor().min(LOUDEST_GAIN_DB) as f32) + 0.0;
    for WrittenSong { name, song, .. } in songs {
        project.songs.insert(name, Arc::new(Song { gain_db, ..song }));
    }

    // The user has no text to look at, so the first cause is enough and its place would not help.
    project.validate().map_err(|mut problems| TrackerError::InvalidProject(problems.remove(0).cause))
}
