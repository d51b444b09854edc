//! Follows a track's frames and jumps, with its speed, groove and tempo.

use std::collections::HashMap;

use super::model::{Document, Track};
use crate::format::tracker::error::TrackerError;
use crate::format::tracker::{Outline, PlayedRow, RowBudget, SourceRow};

/// A row lasts this many seconds, times the speed and divided by the tempo.
const ROW_SECONDS_AT_ONE: f64 = 2.5;
const USUAL_SPEED: u8 = 6;

/// One pass through a track.
pub fn follow(document: &Document, track: &Track, budget: &mut RowBudget) -> Result<Outline, TrackerError> {
    if track.frames.is_empty() || track.rows == 0 {
        return Err(TrackerError::NothingPlayed);
    }
    let mut pace = Pace::at_start(document, track);
    let mut outline = Outline::default();
    let mut visits = HashMap::new();
    let mut source = SourceRow { order: 0, row: 0 };

    while outline.loop_row.is_none() {
        budget.spend_row()?;
        visits.insert(source, outline.rows.len());
        let cells = (0..document.channels.len()).filter_map(|channel| track.cell(source.order, channel, source.row));
        let effects: Vec<(char, u8)> = cells.flat_map(|cell| cell.effects.iter().copied()).collect();
        for &(letter, value) in &effects {
            pace.apply(letter, value, document);
        }
        outline.rows.push(pace.play(source, document.tick_hz()));

        let last_of =
            |wanted: char| effects.iter().rfind(|&&(letter, _)| letter == wanted).map(|&(_, value)| usize::from(value));
        let next_frame = (source.order + 1) % track.frames.len();
        source = match (last_of('C'), last_of('B'), last_of('D')) {
            (Some(_), ..) => break,
            (_, Some(frame), _) => SourceRow { order: frame.min(track.frames.len() - 1), row: 0 },
            (_, _, Some(row)) => SourceRow { order: next_frame, row: row.min(track.rows - 1) },
            _ if source.row + 1 == track.rows => SourceRow { order: next_frame, row: 0 },
            _ => SourceRow { row: source.row + 1, ..source },
        };
        outline.loop_row = visits.get(&source).copied();
    }
    Ok(outline)
}

struct Pace {
    /// The speeds of the coming rows, which repeat. Without a groove there is one.
    speeds: Vec<u8>,
    /// With a tempo of 0, the speed counts ticks.
    tempo: u8,
}

impl Pace {
    fn at_start(document: &Document, track: &Track) -> Self {
        let mut pace =
            Self { speeds: vec![if track.uses_groove { USUAL_SPEED } else { track.speed }], tempo: track.tempo };
        if track.uses_groove {
            pace.apply('O', track.speed, document);
        }
        pace
    }

    fn apply(&mut self, letter: char, value: u8, document: &Document) {
        match (letter, document.grooves.get(&value)) {
            ('F', _) if value >= document.lowest_tempo.max(1) && self.tempo != 0 => self.tempo = value,
            ('F', _) => self.speeds = vec![value],
            ('O', Some(groove)) if !groove.is_empty() => self.speeds.clone_from(groove),
            _ => {}
        }
    }

    fn play(&mut self, source: SourceRow, tick_hz: f64) -> PlayedRow {
        let speed = self.speeds[0].max(1);
        self.speeds.rotate_left(1);
        let seconds = match self.tempo {
            0 => f64::from(speed) / tick_hz,
            tempo => ROW_SECONDS_AT_ONE * f64::from(speed) / f64::from(tempo),
        };
        // No row is shorter than a tick.
        let ticks = (seconds * tick_hz).max(1.0);
        PlayedRow { source, speed: speed.into(), ticks, seconds: ticks / tick_hz, song_volume: 1.0 }
    }
}
