//! A song as audio: its length, loop, stems and loudness.

use std::fs;

use hound::WavReader;

use super::{FROG, Folder};

const INVADERS: &str = include_str!("../../songs/invaders.keyon");
const FIRST_LIGHT: &str = include_str!("../../songs/first-light.keyon");

fn greatest_difference(one: &[f32], other: &[f32]) -> f32 {
    assert_eq!(one.len(), other.len());
    one.iter().zip(other).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

#[test]
fn rate_depth_channels_and_length_are_as_asked() {
    let folder = Folder::with(FROG);
    for (options, rate_hz, bits, channels) in [("", 48_000, 16, 2), ("--rate 22050 --bits 24 --mono", 22_050, 24, 1)] {
        let wav = folder.export("in.keyon", "out.wav", &format!("--seconds 1.5 {options}"));
        let reader = WavReader::new(&wav[..]).unwrap();
        assert_eq!(reader.spec().sample_rate, rate_hz);
        assert_eq!(reader.spec().bits_per_sample, bits);
        assert_eq!(reader.spec().channels, channels);
        assert_eq!(reader.duration(), rate_hz * 3 / 2);
    }
}

#[test]
fn a_song_with_no_loop_ends_with_its_tail_and_has_no_loop_points() {
    let song = FROG.replace("loop = 0", "").replace("30 off", "");
    let (samples, loop_points) = Folder::with(&song).mono("");
    assert!((384_400..=384_480).contains(&samples.len()), "{}", samples.len());
    assert_eq!(loop_points, None);
}

#[test]
fn playing_by_the_loop_points_equals_playing_on() {
    let with_echo = FROG.replace("name = \"bass\"", "name = \"bass\"\nmix = { echo = 0.5, reverb = 0.3 }");
    let follower = "[[songs.main.channels]]\nname = 'late'\nfollow = { channel = 'bass', delay = 20 }";
    let with_follower = FROG.replace("rows = 32", "rows = 4") + follower;

    for song in [with_echo, with_follower] {
        let folder = Folder::with(&song);
        let (file, loop_points) = folder.mono("");
        let (continuous, _) = folder.mono("--seconds 30");
        let looped = file.iter().chain(file[loop_points.unwrap()].iter().cycle());
        assert!(looped.zip(continuous).all(|(a, b)| (a - b).abs() < 1e-4));
    }
}

#[test]
fn a_note_held_across_the_loop_is_crossfaded() {
    let drone = "format = 1
[instruments.i]
wave = 'sine'
[songs.main]
loop = 1
[[songs.main.channels]]
name = 'a'
order = ['a', '.']
patterns.a = '0 C-4 i'";
    let (file, loop_points) = Folder::with(drone).mono("");
    let played = [&file[..], &file[loop_points.unwrap()]].concat();
    let after_attack = &played[100..];
    assert!(after_attack.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.005));
}

#[test]
fn the_parts_of_a_loop_join_up_as_continuous_playing() {
    let folder = Folder::with(INVADERS);
    let (whole, loop_points) = folder.mono("");
    folder.succeed("export in.keyon -o x.wav --mono --bits 32 --loop split");
    let intro = folder.floats("x-intro.wav");
    let pass = folder.floats("x-loop.wav");
    assert!([&intro[..], &pass].concat() == whole);
    assert_eq!(pass.len(), loop_points.unwrap().len());

    let (loop_only, _) = folder.mono("--loop only");
    assert_eq!(loop_only.len(), pass.len());

    let looped = [&intro[..], &pass, &pass, &pass].concat();
    let (continuous, _) = folder.mono("--seconds 60");
    assert!(greatest_difference(&looped, &continuous[..looped.len()]) < 1e-4);

    let (faded, loop_points) = folder.mono("--passes 2 --fade 1");
    let fade_start = faded.len() - 48_000;
    assert_eq!(loop_points, None);
    assert!(fade_start.abs_diff(2 * pass.len()) <= 1);
    assert!(faded[..fade_start] == continuous[..fade_start]);
    assert!(faded[faded.len() - 48..].iter().all(|sample| sample.abs() < 1e-3));
}

#[test]
fn stems_add_up_to_the_mix() {
    let folder = Folder::with(FIRST_LIGHT);
    folder.succeed("export in.keyon -o mix.wav --bits 32 --seconds 20");
    folder.succeed("export in.keyon -o stem.wav --bits 32 --seconds 20 --stems");

    let mut stems = Vec::new();
    for entry in fs::read_dir(&folder.0).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.starts_with("stem-") {
            stems.push(folder.floats(&name));
        }
    }
    assert_eq!(stems.len(), 5);

    let sum_at = |index: usize| stems.iter().map(|stem| stem[index]).sum();
    let sum: Vec<f32> = (0..stems[0].len()).map(sum_at).collect();
    let difference = greatest_difference(&sum, &folder.floats("mix.wav"));
    assert!(difference < 1e-5, "the stems differ from their mix by {difference}");
}

#[test]
fn loudness_is_brought_to_its_target_and_clipping_is_reported() {
    let folder = Folder::with(FROG);
    let amplitude_at = |lufs: i32| {
        let report = folder.succeed(&format!("export in.keyon -o x.wav --bits 32 --lufs {lufs}")).stderr;
        assert!(report.contains(&format!("{lufs}.0 LUFS")), "{report}");
        assert!(!report.contains("clip"), "{report}");
        let energy: f64 = folder.floats("x.wav").iter().map(|&sample| f64::from(sample).powi(2)).sum();
        energy.sqrt()
    };
    assert!((amplitude_at(-20) / amplitude_at(-40) - 10.0).abs() < 0.05);
    assert!(folder.succeed("export in.keyon -o x.wav --lufs -5").stderr.contains("clip"));
}

#[test]
fn an_ogg_has_its_loop_in_tags_and_is_repeatable() {
    let folder = Folder::with(FROG);
    let (_, loop_points) = folder.mono("");
    let loop_points = loop_points.unwrap();

    let ogg = folder.export("in.keyon", "a.ogg", "--mono");
    for tag in [format!("LOOPSTART={}", loop_points.start), format!("LOOPLENGTH={}", loop_points.len())] {
        assert!(ogg.windows(tag.len()).any(|bytes| bytes == tag.as_bytes()), "{tag}");
    }
    assert!(ogg == folder.export("in.keyon", "b.ogg", "--mono"));
}

#[test]
fn a_vgs_stem_has_nothing_of_the_other_channels() {
    // The console has no filter, decay or sustain. The bass comes in after the end of the export.
    let lines: Vec<_> = FROG.lines().filter(|line| !line.starts_with("filter")).collect();
    let song = lines
        .join("\n")
        .replace("decay = 0.1, sustain = 0.6, ", "")
        .replace("[songs.main]", "[songs.main]\nmodule = 'vgs'")
        .replace("0 C-3 bass", "4 C-3 bass");
    let folder = Folder::with(&song);
    folder.succeed("export in.keyon -o stem.wav --seconds 0.4 --stems");

    let peak = |file: &str| {
        let mut stem = WavReader::open(folder.path(file)).unwrap();
        stem.samples::<i16>().map(Result::unwrap).max().unwrap()
    };
    assert!(peak("stem-melody.wav") > 1_000);
    assert_eq!(peak("stem-bass.wav"), 0);
}

#[test]
fn a_flac_has_the_samples_of_the_wav_and_its_tags() {
    let folder = Folder::with(&FROG.replacen("format = 1", "format = 1\nartist = 'Ünder = Ground'", 1));
    let flac = folder.export("in.keyon", "out.flac", "--mono");
    for tag in ["ARTIST=Ünder = Ground", "TITLE=Frog", "LOOPLENGTH=384000"] {
        assert!(flac.windows(tag.len()).any(|bytes| bytes == tag.as_bytes()), "{tag}");
    }
    assert_eq!(folder.export("out.flac", "back.wav", "--mono"), folder.export("in.keyon", "out.wav", "--mono"));

    assert!(folder.export("in.keyon", "deep.flac", "--bits 24").len() > flac.len());
    folder.assert_bad_usage("export in.keyon -o floats.flac --bits 32");
}

#[test]
fn a_module_exports_as_its_import_does_and_its_report_is_printed() {
    let folder = Folder::with(FROG);
    folder.write("tune.it", include_bytes!("../data/trackers/tune.it"));
    let report = folder.succeed("import tune.it -o tune.keyon").stderr;
    assert!(
        report.contains("tune.it: rows of tremor were left out: 1, first in `tune`, channel `ch2`, position 0, row 4")
    );
    assert_eq!(folder.export("tune.it", "a.wav", ""), folder.export("tune.keyon", "b.wav", ""));
}
