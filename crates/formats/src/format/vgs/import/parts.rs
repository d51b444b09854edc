//! Turns each channel of a VGS song into a part of a score.

use keyon_bank::{FULL_VOLUME, vgs};
use keyon_project::Key;

use super::instruments::VgsInstruments;
use super::performance::{VgsEvent, VgsPerformance};
use crate::format::remark::RemarkCounts;
use crate::format::score::expression::Expression;
use crate::format::score::{ScoreColumn, ScorePart, SettingChange, TimedNote};

/// A song's master volume cannot be 0.
const LOWEST_MASTER_VOLUME: u16 = 1;

/// Makes a part for each of the console's channels, even for a silent one.
pub fn parts(performance: &VgsPerformance, instruments: &VgsInstruments, remarks: &mut RemarkCounts) -> Vec<ScorePart> {
    let channels = performance.channels.iter().enumerate();
    channels.map(|(number, channel)| part(number, &channel.events, instruments, remarks)).collect()
}

fn part(number: usize, events: &[VgsEvent], instruments: &VgsInstruments, remarks: &mut RemarkCounts) -> ScorePart {
    let mut part =
        ScorePart { name: format!("ch{number}"), columns: vec![ScoreColumn::default()], ..ScorePart::default() };
    let mut previous = None;
    for event in events {
        let key = event.key.and_then(|key| Key::from_midi((key + vgs::LOWEST_MIDI_KEY).into()));
        if let Some(key) = key {
            let Some(note) = note(event, key, instruments, remarks) else { continue };
            part.columns[0].notes.push(note);
        } else if let Some(previous) = previous {
            part.changes.push(setting_change(previous, event, instruments));
        }
        previous = Some(event);
    }
    part
}

/// Gives `None` for a note whose instrument found no room in the project.
fn note(event: &VgsEvent, key: Key, instruments: &VgsInstruments, remarks: &mut RemarkCounts) -> Option<TimedNote> {
    let Some(instrument) = instruments.for_note(event) else {
        remarks.count_at_time("notes were dropped, as a project has 256 instruments", event.seconds);
        return None;
    };
    if event.volume > FULL_VOLUME {
        remarks.count_at_time("notes were lowered to volume 7F", event.seconds);
    }
    Some(TimedNote {
        start_seconds: event.seconds,
        release_seconds: event.release_seconds,
        key,
        instrument: instrument.clone(),
        volume: event.volume.min(FULL_VOLUME),
        expression: Expression::default(),
        gate_percent: event.gate.percent(),
    })
}

fn setting_change(previous: &VgsEvent, event: &VgsEvent, instruments: &VgsInstruments) -> SettingChange {
    let changes_volume = event.volume != previous.volume;
    SettingChange {
        seconds: event.seconds,
        instrument: instruments.for_change(previous.patch, event.patch).cloned(),
        volume: changes_volume.then_some(event.volume.min(FULL_VOLUME)),
        master_volume: None,
    }
}

/// Returns the master volume that the song starts with, and puts its later changes into the first part.
pub fn place_master_volumes(performance: &VgsPerformance, parts: &mut [ScorePart], remarks: &mut RemarkCounts) -> u16 {
    let first_notes = parts.iter().filter_map(|part| part.notes().next());
    let first_onset_seconds = first_notes.map(|note| note.start_seconds).fold(f64::MAX, f64::min);
    let loop_start_seconds = performance.loop_start_seconds;

    let mut initial_volume = LOWEST_MASTER_VOLUME;
    for change in &performance.master_volumes {
        let seconds = change.seconds;
        let is_initial = seconds <= first_onset_seconds && loop_start_seconds.is_none_or(|start| seconds <= start);
        if is_initial {
            initial_volume = change.volume.max(LOWEST_MASTER_VOLUME);
        }

        // A change at the loop's start must come again with each pass.
        if !is_initial || Some(seconds) == loop_start_seconds {
            if change.volume > u16::from(u8::MAX) {
                remarks.count_at_time("master volumes were lowered to 255", seconds);
            }
            let master_volume = Some(u8::try_from(change.volume).unwrap_or(u8::MAX));
            parts[0].changes.push(SettingChange { seconds, master_volume, ..SettingChange::default() });
        }
    }
    initial_volume
}
