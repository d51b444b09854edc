//! Note columns, measured on rendered sound.

use keyon_bank::{decode, encode};
use keyon_project::compile::compile_songs;
use keyon_project::file::ProjectText;
use keyon_tools::testing::{
    RATE, SINE, Signal, SpectrumBin, assert_near, key_of_hz, play, project, render_project, tune,
};

/// One of the sines that a signal is the sum of.
struct Tone {
    key: f64,
    power: f64,
}

/// The signal's tones, from the lowest. Any that is 30 dB below the strongest does not count.
fn tones(signal: &Signal) -> Vec<Tone> {
    let bins = signal.bins();
    let strongest = bins.iter().map(|bin| bin.power).fold(0.0, f64::max);
    let is_peak =
        |near: &&[SpectrumBin]| near[4].power > 1e-3 * strongest && near.iter().all(|bin| bin.power <= near[4].power);

    let mut tones = Vec::new();
    for near in bins.windows(9).filter(is_peak) {
        let power: f64 = near.iter().map(|bin| bin.power).sum();
        let hz = near.iter().map(|bin| bin.hz * bin.power).sum::<f64>() / power;
        tones.push(Tone { key: key_of_hz(hz), power });
    }
    tones
}

#[track_caller]
fn assert_keys(signal: &Signal, keys: &[f64]) {
    let tones = tones(signal);
    assert_eq!(tones.len(), keys.len());
    for (tone, &key) in tones.iter().zip(keys) {
        assert_near(tone.key, key, 0.01);
    }
}

#[test]
fn a_triad_has_its_three_pitches_and_each_column_ends_by_itself() {
    let heard = play(&tune(SINE, "rows = 24", "", "0 C-4 i, 0:2 E-4, 0:3 G-4, 8:2 off, 16 cut, 16:3 A-4"), 3.0);

    assert_keys(&heard.part(0.1, 0.9), &[60.0, 64.0, 67.0]);
    assert_keys(&heard.part(1.1, 1.9), &[60.0, 67.0]);
    assert_keys(&heard.part(2.1, 2.9), &[69.0]);
}

#[test]
fn a_column_has_the_first_one_s_volume_until_it_has_had_its_own() {
    let heard = play(&tune(SINE, "", "", "0 C-4 i 60, 0:2 E-4, 0:3 G-4 . 30, 8 . . 18"), 2.0);

    for (from_seconds, volumes) in [(0.1, [96.0, 96.0, 48.0]), (1.1, [24.0, 24.0, 48.0])] {
        let tones = tones(&heard.part(from_seconds, from_seconds + 0.8));
        assert_eq!(tones.len(), 3);
        for (tone, volume) in tones.iter().zip(volumes) {
            assert_near((tone.power / tones[2].power).sqrt(), volume / 48.0, 0.01);
        }
    }
}

#[test]
fn a_column_has_the_first_one_s_instrument_until_it_has_had_its_own() {
    let instruments = "wave = 'sine'\n[instruments.high]\nwave = 'sine'\ntranspose = 12";
    let heard = play(&tune(instruments, "", "", "0 C-4 i, 0:2 E-4, 0:3 G-4 i, 8 C-4 high, 8:2 E-4, 8:3 G-4"), 2.0);

    assert_keys(&heard.part(0.1, 0.9), &[60.0, 64.0, 67.0]);
    assert_keys(&heard.part(1.1, 1.9), &[67.0, 72.0, 76.0]);
}

#[test]
fn a_row_s_effect_acts_on_its_column_and_a_lasting_one_on_the_channel() {
    let heard = play(&tune(SINE, "", "", "0 C-4 i, 0:2 G-4 . . S80"), 1.0);
    assert_keys(&heard.part(0.1, 0.9), &[60.0]);

    let panned = project(&tune(SINE, "", "", "0 C-4 i, 0:2 G-4 . . 800"));
    let frames = render_project(&panned, RATE, 1.0);
    assert_keys(&Signal::left_of(&frames).part(0.1, 0.9), &[60.0, 67.0]);
    assert!(Signal::right_of(&frames).part(0.1, 0.9).level() < 1e-3);
}

#[test]
fn a_follower_repeats_the_whole_chord() {
    let follower = "[[songs.main.channels]]\nname = 'echo'\nfollow = { channel = 'one', delay = 8 }";
    let heard = play(&tune(SINE, "", follower, "0 C-4 i, 0:2 G-4, 7 cut, 7:2 cut"), 2.0);
    assert_keys(&heard.part(1.05, 1.85), &[60.0, 67.0]);
}

#[test]
fn the_columns_of_a_channel_share_one_strip_also_in_a_bank_file() {
    let second = "[[songs.main.channels]]\nname = 'two'\norder = ['.']";
    let bank = compile_songs(&project(&tune(SINE, "", second, "0 C-4 i, 0:3 G-4")), [0]).unwrap().bank;

    let song = &decode(&encode(&bank).unwrap()).unwrap().songs[0];
    let owners: Vec<_> = song.channels.iter().map(|channel| channel.owner).collect();
    assert_eq!(owners, [None, None, Some(0), Some(0)]);
}

/// A song of so many channels, each with a note in the column of this number.
fn wide_song(channels: usize, column: usize) -> String {
    let mut text = "format = 1\n[instruments.i]\nwave = 'sine'\n[songs.main]\n".to_owned();
    for channel in 0..channels {
        text += &format!("[[songs.main.channels]]\nname = 'c{channel}'\norder = ['a']\n");
        text += &format!("patterns.a = '0:{column} A-4 i 01'\n");
    }
    text
}

#[test]
fn a_song_has_up_to_64_channels_and_128_columns() {
    assert_near(play(&wide_song(64, 2), 0.5).part(0.1, 0.4).level(), 64.0 / 127.0, 0.01);
    assert_near(play(&wide_song(16, 8), 0.5).part(0.1, 0.4).level(), 16.0 / 127.0, 0.01);

    for (channels, column, message) in [(65, 1, "64"), (43, 3, "128"), (1, 9, "8"), (1, 0, "8")] {
        let problem = ProjectText::read(&wide_song(channels, column)).unwrap_err()[0].to_string();
        assert!(problem.contains(message), "{problem}");
    }
}

#[test]
fn a_vgs_song_explains_that_it_has_no_chords() {
    let chord = project(&tune("wave = 'square'", "module = 'vgs'", "", "0 C-4 i, 4:2 E-4"));
    let error = compile_songs(&chord, [0]).err().unwrap()[0].to_string();
    assert!(error.starts_with("position 0, row 4:2: VGS has no chords"), "{error}");
}
