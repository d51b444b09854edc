//! A compiled song, with its timeline.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use keyon_bank::{Record, Tick};
use keyon_engine::Bank;
use keyon_engine::authoring::{Excerpt, Score, revise_bank};
use keyon_project::compile::{CompileError, Revision, SongParts, revise_song};
use keyon_project::{CellAddress, Name, Position, Project, Timeline};

/// How much of the song is played.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Extent {
    #[default]
    Song,
    Row(CellAddress),
    Loop(Range<Position>),
}

/// Why a version of a song cannot be played.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Compile(#[from] CompileError),
    /// It compiles, and the engine refuses it, as it does a loop that is too short.
    #[error(transparent)]
    Engine(#[from] keyon_engine::Error),
}

impl PlayError {
    /// The cell that the error is in, if it is in one.
    pub fn cell(&self) -> Option<CellAddress> {
        match self {
            Self::Compile(error) => error.cell(),
            Self::Engine(_) => None,
        }
    }
}

/// A record with its time on the song's timeline.
#[derive(Clone, Copy, Debug)]
pub struct ListedRecord {
    pub record: Record,
    pub tick: Tick,
    pub seconds: f64,
}

/// The last version of the song that compiled.
pub struct Playable {
    pub timeline: Timeline,
    /// The project's name for each of the bank's instruments.
    pub instrument_names: Vec<Name>,
    /// The length of the intro and one pass of the loop.
    pub seconds: f64,
    pub loop_seconds: Option<f64>,
    pub(super) song_index: usize,
    /// A bank that holds this song alone.
    pub(super) bank: Bank,
    /// What the compiler can take over for the next version.
    parts: SongParts,
    /// The records with their times. Listing them takes long and only one panel shows them, so it waits for that.
    records: OnceCell<Vec<ListedRecord>>,
}

impl Playable {
    /// Compiles a song. With an `earlier` version of it, only what differs takes time.
    pub(super) fn new(project: &Project, song_index: usize, earlier: Option<&Self>) -> Result<Self, Vec<PlayError>> {
        let nothing = (SongParts::default(), Bank::default());
        let (parts, bank) = earlier.map_or((&nothing.0, &nothing.1), |earlier| (&earlier.parts, &earlier.bank));
        let Revision { compiled, parts, kept } = revise_song(project, song_index, parts)
            .map_err(|errors| errors.into_iter().map(PlayError::from).collect::<Vec<_>>())?;
        let bank = revise_bank(bank, compiled.bank, &kept).map_err(|error| vec![PlayError::from(error)])?;
        let score = Score::of(&bank, 0);

        Ok(Self {
            timeline: Timeline::new(Arc::clone(&project.songs[song_index]), score.tempos()),
            instrument_names: compiled.instrument_names,
            seconds: score.seconds,
            loop_seconds: score.loop_seconds,
            song_index,
            bank,
            parts,
            records: OnceCell::new(),
        })
    }

    pub fn records(&self) -> &[ListedRecord] {
        self.records.get_or_init(|| self.list_records())
    }

    pub fn cue_name(&self, number: u16) -> Option<&str> {
        self.score().song.cues.get(usize::from(number)).map(String::as_str)
    }

    /// The last record at or before `tick`.
    pub fn record_at(&self, tick: Tick) -> ListedRecord {
        let records = self.records();
        let records_so_far = records.partition_point(|listed| listed.tick <= tick);
        records[records_so_far.saturating_sub(1)]
    }

    /// The tick that is heard while `rendered` is rendered, on a device with this latency.
    pub(super) fn heard_tick(&self, rendered: Tick, latency: Duration) -> Tick {
        let lag = self.score().tempo_at(rendered).ticks_in(latency.as_secs_f64());
        // A position may have been reached by a jump, so what came before it is not known.
        let ticks_in_position = self.timeline.time_at(rendered).tick_in_position;
        (rendered - lag.min(ticks_in_position)).max(Tick::ZERO)
    }

    /// The part that the engine is to play alone, unless that is the whole song.
    pub(super) fn excerpt(&self, extent: &Extent) -> Option<Excerpt> {
        match extent {
            Extent::Song => None,
            Extent::Row(address) => Some(Excerpt { ticks: self.timeline.row_ticks(*address), repeats: false }),
            Extent::Loop(positions) => Some(Excerpt { ticks: self.timeline.ticks_of(positions), repeats: true }),
        }
    }

    fn score(&self) -> &Score {
        Score::of(&self.bank, 0)
    }

    fn list_records(&self) -> Vec<ListedRecord> {
        let records = &self.score().song.records;
        let mut listed = Vec::with_capacity(records.len());
        let mut tick = Tick::ZERO;
        let mut seconds = 0.0;
        for &record in records {
            listed.push(ListedRecord { record, tick, seconds });
            if let Record::Wait { ticks } = record {
                tick += Tick::from(ticks);
                seconds = self.timeline.seconds_at(tick);
            }
        }
        listed
    }
}

#[cfg(test)]
mod tests {
    use keyon_tools::testing::{SINE, project, tune};

    use super::*;

    const LATENCY: Duration = Duration::from_millis(250);

    /// How many beats before the rendered beat the heard one is, in a song of 120 bpm with these rows.
    fn lag_beats(channel: &str, rows: &str, rendered_beat: i64) -> f64 {
        let playable = Playable::new(&project(&tune(SINE, "bpm = 120", channel, rows)), 0, None).unwrap();
        let rendered = Tick::BEAT * rendered_beat;
        (rendered - playable.heard_tick(rendered, LATENCY)).beats()
    }

    #[test]
    fn latency_is_corrected_at_the_tempo_that_is_playing() {
        let doubles_after_two_beats = "0 C-4 i, 8 . . . FF0";
        assert_eq!(lag_beats("", doubles_after_two_beats, 1), 0.5);
        assert_eq!(lag_beats("", doubles_after_two_beats, 3), 1.0);
    }

    #[test]
    fn a_tempo_that_the_song_jumps_over_does_not_count() {
        let two_positions = "order = ['a', '.']";
        assert_eq!(lag_beats(two_positions, "0 C-4 i, 4 . . . B01, 8 . . . FF0", 6), 0.5);
    }

    #[test]
    fn the_heard_tick_stays_in_its_position() {
        assert_eq!(lag_beats("order = ['a', 'a']", "0 C-4 i", 4), 0.0);
    }
}
