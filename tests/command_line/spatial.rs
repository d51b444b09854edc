//! 3D sound in exports, and through the Unity plugin.

use std::process::Command;

use keyon_tools::spectrum::zipper_db;

use super::Folder;
use super::c_library::{compile, library_path, output_of};

const RATE_HZ: u32 = 48_000;
const UNITY_PLUGIN: &str = "libaudioplugin_keyon.so";
const TONE: &str = "format = 1
[sounds.tone]
loop = [0.1, 0.4]
[[sounds.tone.layers]]
wave = 'sine'
length = 1
pitch = 1000
";

/// Splits stereo into the left ear's samples and the right's.
fn ears(interleaved: &[f32]) -> [Vec<f32>; 2] {
    [0, 1].map(|ear| interleaved.iter().skip(ear).step_by(2).copied().collect())
}

fn right_over_left_db(interleaved: &[f32]) -> f32 {
    let energy = |ear: &[f32]| ear.iter().map(|sample| sample * sample).sum::<f32>();
    let [left, right] = ears(interleaved);
    10.0 * (energy(&right) / energy(&left)).log10()
}

fn baked(folder: &Folder, input: &str, options: &str) -> Vec<f32> {
    folder.export(input, "baked.wav", &format!("--bits 32 {options}"));
    folder.floats("baked.wav")
}

#[test]
fn a_sound_or_a_recording_is_baked_at_a_place_or_in_orbit() {
    /// At two turns a second, half a turn has this many interleaved samples.
    const HALF_TURN: usize = 24_000;

    let folder = Folder::with(TONE);
    folder.export("in.keyon", "recorded.wav", "--mono --seconds 2");

    for (input, length_option) in [("in.keyon", " --seconds 2"), ("recorded.wav", "")] {
        for (place, expected_db) in [("1,0,0", 6.1), ("-2,0,0", -6.1), ("0,1,1", 0.0)] {
            let db = right_over_left_db(&baked(&folder, input, &format!("--at {place}{length_option}")));
            assert!((db - expected_db).abs() < 1.0, "{db} dB at {place}");
        }

        for turns in [2.0, -2.0] {
            let orbit = baked(&folder, input, &format!("--orbit {turns}{length_option}"));
            let first_half_db = right_over_left_db(&orbit[..HALF_TURN]);
            let second_half_db = right_over_left_db(&orbit[HALF_TURN..2 * HALF_TURN]);
            assert!(turns * first_half_db > 6.0, "{first_half_db}");
            assert!(turns * second_half_db < -6.0, "{second_half_db}");
            for ear in ears(&orbit) {
                assert!(zipper_db(&ear[..90_000], RATE_HZ) < -70.0);
            }
        }
    }
}

#[test]
fn a_loop_in_orbit_holds_whole_turns_and_has_no_click() {
    let (samples, loop_frames) = Folder::with(TONE).mono("--orbit 0.7");
    let loop_frames = loop_frames.unwrap();

    let turns = 0.7 * loop_frames.len() as f64 / f64::from(RATE_HZ);
    assert!((turns / turns.round() - 1.0).abs() <= 0.02, "{turns}");

    let played = [&samples[..], &samples[loop_frames]].concat();
    assert!(zipper_db(&played, RATE_HZ) < -60.0);
}

#[test]
fn a_host_runs_the_unity_plugin_and_hears_no_zipper() {
    let folder = Folder::with("");
    let program = compile(&folder, "tests/command_line/unity_host.c", UNITY_PLUGIN, &["-ldl"]);
    let run_host = |numbers: &[u32]| {
        let arguments = numbers.iter().map(u32::to_string);
        output_of(Command::new(&program).arg(library_path(UNITY_PLUGIN)).args(arguments))
    };

    // With no numbers the host checks the plugin's interface.
    run_host(&[]);

    for (rate_hz, block_frames) in [(48_000, 1024), (48_000, 256), (44_100, 333), (24_000, 512)] {
        let bytes = run_host(&[rate_hz, block_frames]);
        let orbit: Vec<_> = bytes.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect();
        assert!(right_over_left_db(&orbit[..10_000]) > 3.0);
        for ear in ears(&orbit) {
            let db = zipper_db(&ear, rate_hz);
            assert!(db < -70.0, "{db} dB at {rate_hz} Hz in blocks of {block_frames}");
        }
    }
}
