//! Songs play sample for sample as they do on the console.

use std::path::Path;

use keyon_bank::vgs::RATE_HZ;
use keyon_tools::testing::{Signal, assert_near};

use super::{console_samples, open, render};
use crate::format::vgs::container::fixed;
use crate::format::vgs::{Container, export};

#[test]
fn the_worked_example_has_the_consoles_records_bytes_and_samples() {
    let song = open(r"Ch1 v10 @2 o7 \s4 l2048 %50 a").song;
    assert_eq!(song.records.len(), 26);
    assert!(export(&song, Container::V).unwrap().ends_with(&[0xB0, 0x0A, 0x61, 0xB0, 0x0B]));

    let expected: [i16; 12] = [1200, 2400, 3600, -4800, -4800, -4800, 4800, 4800, 4800, -4800, 0, 0];
    assert_eq!(console_samples(&song, 12), expected.map(f32::from));
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:08x}", crc32fast::hash(bytes))
}

#[test]
fn the_consoles_own_samples_come_out() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/data/vgs");
    let manifest = std::fs::read_to_string(folder.join("checksums.txt")).unwrap();
    for line in manifest.lines().filter(|line| !line.starts_with('#')) {
        let fields: Vec<_> = line.split(' ').collect();
        let [name, seconds, records_checksum, samples_checksum] = fields[..] else { panic!("{line}") };

        let song = open(std::fs::read(folder.join(name)).unwrap()).song;
        assert_eq!(checksum(&fixed::write(&song.records)), records_checksum, "{name}");

        let frames = RATE_HZ as usize * seconds.parse::<usize>().unwrap();
        let samples = console_samples(&song, frames);
        let bytes: Vec<_> = samples.iter().flat_map(|&sample| (sample as i16).to_le_bytes()).collect();
        assert_eq!(checksum(&bytes), samples_checksum, "{name}");
    }
}

#[test]
fn other_rates_have_the_same_sound_at_the_same_time_for_any_buffer() {
    let song = open(r"Ch1 v10 \s900 \e900 r4 o4 a2").song;
    let console = console_samples(&song, 30_000);
    let doubled = render(&song, 44_100, 60_000, 4096);
    assert!(doubled.iter().step_by(2).zip(&console).all(|(a, b)| (a - b).abs() < 150.0));

    let resampled = render(&song, 48_000, 60_000, 4096);
    for block_frames in [1, 1000] {
        assert!(render(&song, 48_000, 60_000, block_frames) == resampled, "blocks of {block_frames}");
    }

    let steady = Signal(resampled).part(0.6, 1.2);
    assert_near(steady.hz(), 441.0, 0.01);

    let spectrum = steady.bins();
    let power_above =
        |lowest_hz: f64| spectrum.iter().filter(|bin| bin.hz > lowest_hz).map(|bin| bin.power).sum::<f64>();
    let images_db = 10.0 * (power_above(11_025.0) / power_above(0.0)).log10();
    assert!(images_db < -100.0);
}
