//! Exports a song for the console, which knows only samples and one loop.

use keyon_bank::{Pass, PassStep, Record, Song, vgs};

use super::container::Container;
use super::error::VgsError;
use super::song::console_song;

/// Writes a song of the `vgs` module as a song file, which plays exactly the same samples.
pub fn export(song: &Song, container: Container) -> Result<Vec<u8>, VgsError> {
    let is_from_grid = song.records.iter().any(|record| matches!(record, Record::Clock { .. } | Record::Bar { .. }));
    let records = if is_from_grid { flattened_records(song) } else { song.records.clone() };
    container.write(&console_song("", records))
}

/// Lays out one pass through the song with its waits in samples, and with no tempos and no jumps but the loop's.
fn flattened_records(song: &Song) -> Vec<Record> {
    let pass = Pass::new(song);
    let step_frames = pass.step_frames(song, vgs::RATE_HZ);

    let mut records = Vec::new();
    let mut frame = 0;
    let mut last_record = Record::End;
    for (step, PassStep { index, .. }) in pass.steps().enumerate() {
        let record = song.records[index];
        let starts_loop = Some(step) == pass.loop_step;
        if !starts_loop && !matches!(record, Record::Vgs { .. }) {
            continue;
        }

        push_waits(&mut records, step_frames[step] - frame);
        frame = step_frames[step];
        if starts_loop {
            last_record = Record::Jump { target: records.len() as u32 };
        }
        records.push(record);
    }

    push_waits(&mut records, step_frames[pass.steps().len()] - frame);
    records.push(last_record);
    records
}

/// Adds as many waits as it takes to last for `frames`.
fn push_waits(records: &mut Vec<Record>, mut frames: u64) {
    while frames > 0 {
        let ticks = u32::try_from(frames).unwrap_or(u32::MAX);
        records.push(Record::Wait { ticks });
        frames -= u64::from(ticks);
    }
}
