//! Takes tempos and jumps out of a song from the grid, as the console knows only samples and one loop.

use keyon_bank::{Pass, Record, Song, vgs};

/// They play the very same samples. A song that has no tempo keeps its records.
pub fn records(song: &Song) -> Vec<Record> {
    if !song.records.iter().any(|record| matches!(record, Record::Clock { .. } | Record::Bar { .. })) {
        return song.records.clone();
    }
    let pass = Pass::new(song);
    let frames = pass.step_frames(song, vgs::RATE_HZ);
    let (mut records, mut now, mut label) = (Vec::new(), 0, None);
    let mut wait_until = |records: &mut Vec<Record>, frame: u64| {
        while now < frame {
            let ticks = u32::try_from(frame - now).unwrap_or(u32::MAX);
            records.push(Record::Wait { ticks });
            now += u64::from(ticks);
        }
    };
    for (step, &(index, _)) in pass.steps.iter().enumerate() {
        let starts_loop = Some(step) == pass.loop_step;
        if starts_loop || matches!(song.records[index], Record::Vgs { .. }) {
            wait_until(&mut records, frames[step]);
            label = label.or(starts_loop.then_some(records.len() as u32));
            records.push(song.records[index]);
        }
    }
    wait_until(&mut records, frames[pass.steps.len()]);
    records.push(label.map_or(Record::End, |target| Record::Jump { target }));
    records
}
