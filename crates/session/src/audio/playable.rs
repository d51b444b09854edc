//! A compiled song, with the map between its rows, ticks and seconds.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use keyon_bank::{Record, TICKS_PER_BEAT, Tick};
use keyon_engine::authoring::IntoBank;
use keyon_engine::authoring::{Excerpt, Score};
use keyon_engine::{Bank, Error};

use crate::edit::Moment;
use keyon_project::compile::{CellAddress, CompileError, compile};
use keyon_project::{Name, Project, Song};

/// A record with its time, counted down the list as if nothing jumped.
#[derive(Clone, Copy, Debug)]
pub struct Listed {
    pub record: Record,
    pub tick: Tick,
    pub seconds: f64,
    seconds_per_tick: f64,
}

fn listed(records: &[Record]) -> impl Iterator<Item = Listed> {
    let (mut tick, mut seconds, mut seconds_per_tick) = (0, 0.0, 0.0);
    records.iter().map(move |&record| {
        let listed = Listed { record, tick, seconds, seconds_per_tick };
        match record {
            Record::Wait { ticks } => {
                (tick, seconds) = (tick + Tick::from(ticks), seconds + f64::from(ticks) * seconds_per_tick)
            }
            Record::Clock { milli_bpm } => seconds_per_tick = 60e3 / f64::from(milli_bpm) / f64::from(TICKS_PER_BEAT),
            _ => {}
        }
        listed
    })
}

/// The last at or before `tick`.
fn last_by(records: &[Listed], tick: Tick) -> Listed {
    records[records.partition_point(|listed| listed.tick <= tick).saturating_sub(1)]
}

/// The last version of the song that compiled.
pub struct Playable {
    pub(super) song_index: usize,
    pub(super) song: Arc<Song>,
    pub(super) bank: Bank,
    position_ticks: Vec<Tick>,
    /// Listing them takes long, and only one panel shows them.
    records: OnceCell<Vec<Listed>>,
    /// The first record, and the one after each CLOCK.
    tempo_changes: Vec<Listed>,
    pub instrument_names: Vec<Name>,
    pub seconds: f64,
    pub loop_seconds: Option<f64>,
}

impl Playable {
    pub(super) fn new(project: &Project, song_index: usize) -> Result<Self, Vec<CompileError>> {
        let compiled = compile(project, [song_index])?;
        let refused =
            |error: Error| vec![CompileError { song: song_index, spot: None, place: None, cause: error.to_string() }];
        let (bank, song) = (compiled.bank.into_bank().map_err(refused)?, Arc::clone(&project.songs[song_index]));
        let (score, mut is_change) = (Score::of(&bank, 0), true);
        let tempo_changes = listed(&score.song.records)
            .filter(|it| std::mem::replace(&mut is_change, matches!(it.record, Record::Clock { .. })));
        Ok(Self {
            position_ticks: song.position_ticks(),
            instrument_names: compiled.instrument_names,
            song_index,
            song,
            records: OnceCell::new(),
            tempo_changes: tempo_changes.collect(),
            seconds: score.seconds,
            loop_seconds: score.loop_seconds,
            bank,
        })
    }

    pub fn records(&self) -> &[Listed] {
        self.records.get_or_init(|| listed(&Score::of(&self.bank, 0).song.records).collect())
    }

    pub fn record_at(&self, tick: Tick) -> Listed {
        last_by(self.records(), tick)
    }

    pub fn seconds_at(&self, tick: Tick) -> f64 {
        let listed = last_by(&self.tempo_changes, tick);
        listed.seconds + (tick - listed.tick) as f64 * listed.seconds_per_tick
    }

    pub fn moment(&self, tick: Tick) -> Moment {
        let starts = &self.position_ticks[..self.song.positions.len()];
        let position = starts.partition_point(|&start| start <= tick).saturating_sub(1);
        Moment { position, tick_in_position: (tick - starts[position]).max(0) }
    }

    /// The ticks of a row, or of the nearest one that this version has.
    pub fn row_ticks(&self, spot: CellAddress) -> Range<Tick> {
        let position = spot.position.min(self.song.positions.len() - 1);
        let clock = self.song.channel_clock(spot.channel.min(self.song.channels.len() - 1), position);
        let (start, row) = (self.position_ticks[position], spot.row.min(clock.rows - 1));
        start + clock.start(row)..start + clock.start(row + 1)
    }

    pub(super) fn excerpt(&self, extent: &Extent) -> Option<Excerpt> {
        match extent {
            Extent::Song => None,
            Extent::Row(spot) => Some(Excerpt { ticks: self.row_ticks(*spot), repeats: false }),
            Extent::Loop(positions) => {
                let end = positions.end.clamp(1, self.song.positions.len());
                let ticks = self.position_ticks[positions.start.min(end - 1)]..self.position_ticks[end];
                Some(Excerpt { ticks, repeats: true })
            }
        }
    }
}

/// How much is played.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Extent {
    #[default]
    Song,
    Row(CellAddress),
    Loop(Range<usize>),
}
