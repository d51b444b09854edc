//! What Keyon and libopenmpt add to a sampled sine.

use keyon_tools::testing::Signal;

use crate::engine::start_playing;
use crate::songs::{SeededNote, key_name, looped_sample};
use crate::{RATE_HZ, impulse_tracker, openmpt};

/// Cycles that are exact sines even in 8 bits.
const SINES: [&[i8]; 2] = [&[0, 100, 0, -100], &[0, 100, 100, 0, -100, -100]];

pub fn compare() {
    let mut keyon_db = f64::NEG_INFINITY;
    let mut openmpt_db = f64::NEG_INFINITY;
    let mut frames = vec![[0.0; 2]; 2 * RATE_HZ as usize];

    for cycle in SINES {
        for key in 48..84 {
            let sample = cycle.repeat(256);
            let (_handle, mut renderer) = start_playing(&project(sample.clone(), key), RATE_HZ);
            renderer.render(frames.as_flattened_mut());
            keyon_db = keyon_db.max(impurity_db(&frames));

            let note = SeededNote { key, volume: 64, pan: 128 };
            let module = impulse_tracker::module_of(
                |_| sample.clone(),
                false,
                |channel, row| (channel == 0 && row == 0).then_some(note),
            );
            openmpt::play(&module)(&mut frames);
            openmpt_db = openmpt_db.max(impurity_db(&frames));
        }
    }
    println!("Aliasing of a sampled sine at its worst key: Keyon {keyon_db:.1} dB, libopenmpt {openmpt_db:.1} dB");
}

fn project(sample: Vec<i8>, key: u8) -> String {
    let channel = format!("name = 'c'\norder = ['a']\npatterns.a = '0 {} i'", key_name(key));
    let song = format!("[songs.main]\nrows = 64\n[[songs.main.channels]]\n{channel}");
    format!("format = 1\n{}[instruments.i]\nwave = 'w0'\n{song}\n", looped_sample(0, sample))
}

/// All power below 20 kHz that is over 20 Hz from the strongest tone, against that tone's.
fn impurity_db(frames: &[[f32; 2]]) -> f64 {
    let bins = Signal::left_of(frames).part(0.5, 2.0).bins();
    let tone_hz = bins.iter().max_by(|a, b| a.power.total_cmp(&b.power)).unwrap().hz;
    let mut tone_power = 0.0;
    let mut other_power = 0.0;
    for bin in bins.iter().filter(|bin| (20.0..20_000.0).contains(&bin.hz)) {
        if (bin.hz - tone_hz).abs() <= 20.0 {
            tone_power += bin.power;
        } else {
            other_power += bin.power;
        }
    }
    10.0 * (other_power / tone_power).log10()
}
