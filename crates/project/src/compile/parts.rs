//! What the compiler's steps made of one version of a song, and how much of that holds for the next.

use std::sync::Arc;

use keyon_bank::{Echo, KeptRecords, Module, Reverb};

use super::block::Block;
use super::collect::ReadPosition;
use super::play::PlayedBlock;
use super::records::AssembledBlock;
use super::source::SourceSong;
use crate::channel::Channel;
use crate::grid::{ColumnAddress, Position};
use crate::kit::Kit;
use crate::name::Name;
use crate::song::Song;

/// The results of each step, for each position or block. The default is those of no song.
#[derive(Default)]
pub struct SongParts {
    pub(super) layout: Layout,
    pub(super) channels: Vec<Arc<Channel>>,
    pub(super) positions: Vec<Arc<ReadPosition>>,
    pub(super) blocks: Vec<Block>,
    pub(super) played: Vec<Arc<PlayedBlock>>,
    /// The bank's number for each of the project's instruments that is played.
    pub(super) instrument_numbers: Vec<Option<i16>>,
    pub(super) assembled: Vec<Arc<AssembledBlock>>,
}

/// All that a song's records depend on besides its orders and patterns. Once it changes, no part holds.
#[derive(Default, PartialEq)]
pub struct Layout {
    song_index: usize,
    /// The song without its channels, and without the settings that records do not hold.
    timing: Song,
    pub columns: Vec<ColumnAddress>,
    are_followers: Vec<bool>,
    instruments: Vec<InstrumentRole>,
}

#[derive(PartialEq)]
struct InstrumentRole {
    name: Name,
    kit: Option<Kit>,
    gate_percent: f32,
}

impl Layout {
    pub fn of(source: SourceSong<'_>) -> Self {
        let song = source.song;
        let timing = Song {
            title: String::new(),
            scale: None,
            gain_db: 0.0,
            echo: Echo::default(),
            reverb: Reverb::default(),
            channels: Vec::new(),
            ..Song::clone(song)
        };
        let instruments = source.project.instruments.iter().map(|(name, instrument)| InstrumentRole {
            name: name.clone(),
            kit: instrument.kit.clone(),
            gate_percent: instrument.gate_percent,
        });
        Self {
            song_index: source.index,
            timing,
            columns: song.columns(),
            are_followers: song.channels.iter().map(|channel| channel.follow.is_some()).collect(),
            instruments: instruments.collect(),
        }
    }
}

impl SongParts {
    /// What was read of each position, where `song`, which has the same layout, still has the same patterns.
    pub(super) fn positions_unchanged_in(&self, song: &Song) -> Vec<Option<Arc<ReadPosition>>> {
        let mut positions: Vec<_> = self.positions.iter().cloned().map(Some).collect();
        for (old, new) in self.channels.iter().zip(&song.channels).filter(|(old, new)| !Arc::ptr_eq(old, new)) {
            for position in song.all_positions().filter(|&position| !plays_the_same(old, new, position)) {
                positions[position] = None;
            }
        }
        positions
    }

    /// The records of the blocks that were taken over from an `earlier` version.
    pub(super) fn records_kept_from(&self, earlier: &Self) -> Vec<KeptRecords> {
        let mut kept: Vec<KeptRecords> = Vec::new();
        // The console's records are not those of the blocks.
        if self.layout.timing.module == Module::Vgs {
            return kept;
        }

        let mut old_start = 0;
        let mut new_start = 0;
        for (old, new) in earlier.assembled.iter().zip(&self.assembled) {
            let new_end = new_start + new.records.len();
            if Arc::ptr_eq(old, new) {
                let end_tick = new.end_tick();
                match kept.last_mut() {
                    Some(last) if last.new.end == new_start && last.old().end == old_start => {
                        last.new.end = new_end;
                        last.end_tick = end_tick;
                    }
                    _ => kept.push(KeptRecords { old_start, new: new_start..new_end, end_tick }),
                }
            }
            old_start += old.records.len();
            new_start = new_end;
        }
        kept
    }
}

fn plays_the_same(old: &Channel, new: &Channel, position: Position) -> bool {
    let notes_of = |channel: &Channel| {
        let semitones = channel.order[position].as_ref()?.transpose_semitones;
        let pattern = channel.pattern_at(position)?;
        Some((Arc::as_ptr(&pattern.cells), pattern.rows_per_beat, semitones))
    };
    notes_of(old) == notes_of(new)
}
