//! Reads an IT's instruments, in their present form and in that from before version 2.

use super::pan_of;
use crate::format::module::model::{
    DuplicateCheck, Envelope, FULL_VOLUME, KeyAssignment, ModuleInstrument, NOTES, NoteAction,
};
use crate::format::tracker::bytes::Fields;
use crate::format::tracker::error::TrackerError;

const SETTINGS_OFFSET: usize = 17;
const FILTER_OFFSET: usize = 58;
const KEYS_OFFSET: usize = 64;
const ENVELOPES_OFFSET: usize = 304;
const ENVELOPE_BYTES: usize = 82;
const OLD_POINTS_OFFSET: usize = 504;
const MOST_POINTS: usize = 25;
/// The bit that turns a setting of an instrument on, or for its pan off.
const SWITCH: u8 = 0x80;

// The flags of an envelope.
const ON: u8 = 0x01;
const LOOPS: u8 = 0x02;
const SUSTAINS: u8 = 0x04;
const MOVES_FILTER: u8 = 0x80;

pub fn read(start: Fields) -> Result<ModuleInstrument, TrackerError> {
    let mut fields = start.after(SETTINGS_OFFSET);
    let [new_note_action, duplicate_kind, duplicate_action] = fields.array()?;
    let fade_out = fields.u16()?;
    let [pan_by_pitch, _, gain, pan, random_volume, random_pan] = fields.array()?;
    let [cutoff, resonance] = start.after(FILTER_OFFSET).array()?;

    let [volume, panning, pitch] = [0, 1, 2].map(|index| start.after(ENVELOPES_OFFSET + index * ENVELOPE_BYTES));
    let mut instrument = ModuleInstrument {
        keys: keys(start)?,
        volume_envelope: envelope(volume, 0.0)?,
        fade_per_tick: f64::from(fade_out) / 1024.0,
        gain: f64::from(gain.min(128)) / 128.0,
        pan: (pan & SWITCH == 0).then(|| pan_of(pan, 64)),
        cutoff: (cutoff & SWITCH != 0).then_some(cutoff & !SWITCH),
        resonance: if resonance & SWITCH == 0 { 0 } else { resonance & !SWITCH },
        new_note_action: note_action(new_note_action),
        duplicate_check: (duplicate_kind != 0).then(|| DuplicateCheck {
            needs_same_note: duplicate_kind == 1,
            // These actions are numbered without the one that continues.
            action: if duplicate_action == 0 {
                NoteAction::Cut
            } else {
                note_action(duplicate_action.saturating_add(1))
            },
        }),
        ..ModuleInstrument::default()
    };

    if pitch.clone().byte()? & MOVES_FILTER == 0 {
        instrument.pitch_envelope = envelope(pitch, 0.5)?;
    } else {
        instrument.filter_envelope = envelope(pitch, 0.5)?;
    }
    if envelope(panning, 0.5)?.is_some() {
        instrument.losses.push(ModuleInstrument::LOST_PAN_ENVELOPE);
    }
    if pan_by_pitch != 0 || random_volume != 0 || random_pan != 0 {
        instrument.losses.push("instruments lost their random volume or pan, or their pan by pitch");
    }
    Ok(instrument)
}

pub fn read_old(start: Fields) -> Result<ModuleInstrument, TrackerError> {
    let mut fields = start.after(SETTINGS_OFFSET);
    let [flags, loops @ .., _, _] = fields.array::<7>()?;
    let fade_out = fields.u16()?;
    let [new_note_action, cuts_duplicates] = fields.array()?;

    let pairs = start.after(OLD_POINTS_OFFSET).bytes(2 * MOST_POINTS)?.as_chunks().0.iter();
    let points = pairs
        .take_while(|[tick, _]| *tick != u8::MAX)
        .map(|&[tick, value]| (tick.into(), f64::from(value) / FULL_VOLUME));
    Ok(ModuleInstrument {
        keys: keys(start)?,
        volume_envelope: envelope_of(flags, points.collect(), loops),
        fade_per_tick: f64::from(fade_out) / 512.0,
        gain: 1.0,
        new_note_action: note_action(new_note_action),
        duplicate_check: (cuts_duplicates != 0)
            .then_some(DuplicateCheck { needs_same_note: true, action: NoteAction::Cut }),
        ..ModuleInstrument::default()
    })
}

fn note_action(number: u8) -> NoteAction {
    match number {
        1 => NoteAction::Continue,
        2 => NoteAction::Release,
        3 => NoteAction::Fade,
        _ => NoteAction::Cut,
    }
}

fn keys(start: Fields) -> Result<Vec<Option<KeyAssignment>>, TrackerError> {
    let assign = |&[note, sample]: &[u8; 2]| {
        Some(KeyAssignment { sample: usize::from(sample).checked_sub(1)?, note: note.min(NOTES as u8 - 1) })
    };
    Ok(start.after(KEYS_OFFSET).bytes(2 * NOTES)?.as_chunks().0.iter().map(assign).collect())
}

/// Reads an envelope. `middle` is the value from 0 to 1 that a stored 0 stands for.
fn envelope(mut fields: Fields, middle: f64) -> Result<Option<Envelope>, TrackerError> {
    let [flags, count, loops @ ..] = fields.array::<6>()?;
    let mut points = Vec::new();
    for _ in 0..usize::from(count).min(MOST_POINTS) {
        let value = middle + f64::from(fields.byte()? as i8) / FULL_VOLUME;
        points.push((fields.u16()?.into(), value));
    }
    Ok(envelope_of(flags, points, loops))
}

fn envelope_of(
    flags: u8,
    points: Vec<(usize, f64)>,
    [loop_start, loop_end, sustain_start, sustain_end]: [u8; 4],
) -> Option<Envelope> {
    let ticks = |flag: u8, first: u8, last: u8| {
        let ticks = points.get(usize::from(first))?.0..points.get(usize::from(last))?.0 + 1;
        (flags & flag != 0 && !ticks.is_empty()).then_some(ticks)
    };
    let loop_ticks = ticks(LOOPS, loop_start, loop_end);
    let sustain_ticks = ticks(SUSTAINS, sustain_start, sustain_end);
    (flags & ON != 0 && !points.is_empty()).then_some(Envelope { points, sustain_ticks, loop_ticks })
}
