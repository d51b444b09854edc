//! The whole engine under each instruction set. This is a unit test, as only those can force the choice of a set.

use fearless_simd::Level;
use keyon_bank::vgs::{Operation, key_on_value};
use keyon_bank::*;

use crate::authoring::IntoBank;
use crate::dsp::vectors::FORCED;

/// A layer for every kind of wave, each through a filter. Two slide: across a mipmap, and across the kernels.
fn layers() -> Vec<Voice> {
    let recording = Sample { loop_frames: Some(1..5), ..Sample::new([0, 9000, -7000, 300, -20].into(), 48_000, 60) };
    let generators = [
        Generator::Table(Table::Drawn([90, 100, -100, 0].into())),
        Generator::Table(Table::Square),
        Generator::Table(Table::Triangle),
        Generator::Table(Table::Metallic),
        Generator::Noise,
        Generator::Fm,
        Generator::Table(Table::Square),
        Generator::Sample(recording.into()),
    ];
    let mut layers = generators.map(|generator| Voice { filter: Some(Filter::default()), ..Voice::new(generator) });
    layers[1].curves[CurveTarget::Pitch as usize] = Some(Curve::through([[0.0, 5000.0], [0.3, 100.0]]));
    layers[5].fm.feedback = 0.8;
    layers[5].fm.clips = true;
    layers[5].unison.mix = 0.5;
    layers[6].sync.sweep_semitones = 30.0;
    layers[6].ring.mix = 0.5;
    layers[6].filter = Some(Filter { slope: Slope::FourPoles, drive: 0.5, ..Filter::default() });
    layers[7].curves = layers[1].curves.clone();
    layers.into()
}

/// One note on the VGS console, which goes through the rate converter.
fn console_song() -> Song {
    let record = |operation, value| Record::Vgs { channel: 0, operation, value };
    let records = vec![
        record(Operation::Master, 2),
        record(Operation::Volume, 60),
        record(Operation::Attack, 900),
        record(Operation::PitchDown, 50),
        record(Operation::KeyOn, key_on_value(1, 48)),
        Record::Wait { ticks: 22_050 },
        Record::End,
    ];
    let channels = vec![ChannelSetup::default()];
    Song { name: "console".into(), module: Module::Vgs, channels, records, ..Song::default() }
}

/// The bits of half a second of each sound module, through the equalizer.
fn render_with(level: Level) -> Vec<u32> {
    FORCED.set(Some(level));
    let mut data = decode(include_bytes!("../tests/frog.kob")).unwrap();
    data.instruments[0].layers = layers();
    data.equalizer.bass_db = 3.0;
    data.songs.push(console_song());
    let (mut handle, mut renderer) = crate::open(&data.into_bank().unwrap(), 48_000).unwrap();

    let mut bits = Vec::new();
    for song in ["main", "console"] {
        let mut samples = vec![0.0; 48_000];
        handle.play_song(song).unwrap();
        renderer.render(&mut samples);
        assert!(samples[40_000..].iter().any(|sample| sample.abs() > 0.01), "{song} is silent");
        bits.extend(samples.into_iter().map(f32::to_bits));
    }
    bits
}

#[test]
fn every_instruction_set_of_this_processor_gives_the_same_bits() {
    let best = Level::new();
    let wider_levels = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2), Some(best)];
    let expected = render_with(Level::baseline());
    for level in wider_levels.into_iter().flatten() {
        assert!(render_with(level) == expected, "{level:?}");
    }
}
