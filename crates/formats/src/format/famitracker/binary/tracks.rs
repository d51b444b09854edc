//! Reads the blocks that hold the tracks: their titles, frames, patterns and grooves.

use super::{Block, TOO_OLD};
use crate::format::famitracker::chip::{ChipChannel, ChipVoice};
use crate::format::famitracker::model::{
    CellId, ChipCell, ChipNote, Document, FULL_VOLUME, MOST_FRAMES, MOST_ROWS, NOTES, Track,
};
use crate::format::tracker::bytes::Fields;
use crate::format::tracker::error::TrackerError;

/// The letter of each effect, by its number. The forks number `L`, `O` and `T` in two ways.
const EFFECT_LETTERS: &[u8] = b"-FBDCE3?HI047PGZ12VYQRASXMHIJWHIJLOTLOT???=KN";
const MOST_EFFECT_COLUMNS: usize = 4;
const INSTRUMENTS: u8 = 64;
const HOLD_INSTRUMENT: u8 = 255;

pub fn read_header(
    Block { mut fields, version }: Block,
    channel_count: usize,
    document: &mut Document,
) -> Result<(), TrackerError> {
    let track_count = if version < 2 { 1 } else { usize::from(fields.byte()?) + 1 };
    document.tracks.clear();
    for _ in 0..track_count {
        let title = if version >= 3 { fields.terminated_text()? } else { String::new() };
        document.tracks.push(Track { title, ..Track::default() });
    }

    document.channels.clear();
    for _ in 0..channel_count {
        document.channels.push(ChipChannel(fields.byte()?));
        for track in &mut document.tracks {
            track.effect_columns.push(MOST_EFFECT_COLUMNS.min(usize::from(fields.byte()?) + 1));
        }
    }
    Ok(())
}

pub fn read_frames(Block { mut fields, version }: Block, document: &mut Document) -> Result<(), TrackerError> {
    if version < 3 {
        return Err(TOO_OLD);
    }
    for track in &mut document.tracks {
        let frame_count = fields.i32_in(1..=MOST_FRAMES, "a track's number of frames")?;
        track.speed = fields.i32_in(0..=255, "a track's speed")? as u8;
        track.tempo = fields.i32_in(0..=255, "a track's tempo")? as u8;
        track.rows = fields.i32_in(1..=MOST_ROWS, "a track's number of rows")?;
        let frames = (0..frame_count).map(|_| fields.bytes(document.channels.len()).map(<[u8]>::to_vec));
        track.frames = frames.collect::<Result<_, _>>()?;
    }
    Ok(())
}

pub fn read_patterns(Block { mut fields, version }: Block, document: &mut Document) -> Result<(), TrackerError> {
    if version < 2 {
        return Err(TOO_OLD);
    }
    if document.tracks.is_empty() || document.channels.is_empty() {
        return Err(TrackerError::NothingPlayed);
    }
    while !fields.rest().is_empty() {
        let track_index = fields.i32_in(0..=document.tracks.len() - 1, "a pattern's track")?;
        let channel = fields.i32_in(0..=document.channels.len() - 1, "a pattern's channel")?;
        let pattern = fields.i32_in(0..=255, "a pattern's number")? as u8;
        let track = &mut document.tracks[track_index];
        // The FDS's notes were once written two octaves lower.
        let added_octaves = if version < 5 && document.channels[channel].voice() == ChipVoice::Fds { 2 } else { 0 };

        for _ in 0..fields.i32_in(0..=MOST_ROWS, "a pattern's number of rows")? {
            let row = if version >= 6 {
                fields.byte()?.into()
            } else {
                fields.i32_in(0..=MOST_ROWS - 1, "a row's number")?
            };
            let mut cell = read_cell(&mut fields, added_octaves)?;
            cell.effects = read_effects(&mut fields, version, track.effect_columns[channel])?;
            track.cells.insert(CellId { channel, pattern, row }, cell);
        }
    }
    Ok(())
}

fn read_cell(fields: &mut Fields, added_octaves: u32) -> Result<ChipCell, TrackerError> {
    let [note, octave, instrument, volume] = fields.array()?;
    let note = match note {
        1..=12 => {
            let number = 12 * (u32::from(octave) + added_octaves) + u32::from(note) - 1;
            Some(ChipNote::On(number.min(u32::from(NOTES) - 1) as u8))
        }
        13 => Some(ChipNote::Release),
        14 => Some(ChipNote::Cut),
        15 => Some(ChipNote::Echo(octave)),
        _ => None,
    };
    Ok(ChipCell {
        note,
        instrument: (instrument < INSTRUMENTS).then_some(instrument),
        holds_instrument: instrument == HOLD_INSTRUMENT,
        volume: (volume <= FULL_VOLUME).then_some(volume),
        effects: Vec::new(),
    })
}

/// Reads a cell's effects. Those in columns that the track hides are not played.
fn read_effects(fields: &mut Fields, version: usize, shown_columns: usize) -> Result<Vec<(char, u8)>, TrackerError> {
    let mut effects = Vec::new();
    for column in 0..if version >= 6 { MOST_EFFECT_COLUMNS } else { shown_columns } {
        let number = fields.byte()?;
        let value = if number == 0 && version >= 6 { 0 } else { fields.byte()? };
        if number != 0 && column < shown_columns {
            effects.push((EFFECT_LETTERS.get(usize::from(number)).map_or('?', |&letter| letter.into()), value));
        }
    }
    Ok(effects)
}

pub fn read_grooves(Block { mut fields, .. }: Block, document: &mut Document) -> Result<(), TrackerError> {
    for _ in 0..fields.byte()? {
        let [index, length] = fields.array()?;
        document.grooves.insert(index, fields.bytes(length.into())?.to_vec());
    }
    let track_count = fields.byte()?;
    for (track, &flag) in document.tracks.iter_mut().zip(fields.bytes(track_count.into())?) {
        track.uses_groove = flag == 1;
    }
    Ok(())
}
