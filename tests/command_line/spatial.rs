//! 3D sound in exports, and through the Unity plugin.

use std::path::Path;

use keyon_tools::spectrum::zipper_db;

use super::*;

const TONE: &str =
    "format = 1\n[sounds.tone]\nloop = [0.1, 0.4]\n[[sounds.tone.layers]]\nwave = 'sine'\nlength = 1\npitch = 1000\n";

fn ears(interleaved: &[f32]) -> [Vec<f32>; 2] {
    [0, 1].map(|ear| interleaved.iter().skip(ear).step_by(2).copied().collect())
}

fn right_over_left_db(interleaved: &[f32]) -> f32 {
    let [left, right] = ears(interleaved).map(|ear| ear.iter().map(|sample| sample * sample).sum::<f32>());
    10.0 * (right / left).log10()
}

fn baked(folder: &Folder, input: &str, options: &str) -> Vec<f32> {
    folder.export(input, "baked.wav", &format!("--bits 32 {options}"));
    folder.floats("baked.wav")
}

#[test]
fn a_sound_or_a_recording_is_baked_at_a_place_or_in_orbit() {
    let folder = Folder::with(TONE);
    folder.export("in.keyon", "recorded.wav", "--mono --seconds 2");
    for (input, length) in [("in.keyon", " --seconds 2"), ("recorded.wav", "")] {
        for (place, db) in [("1,0,0", 6.1), ("-2,0,0", -6.1), ("0,1,1", 0.0)] {
            assert!((right_over_left_db(&baked(&folder, input, &format!("--at {place}{length}"))) - db).abs() < 1.0);
        }
        for turns in [2.0, -2.0] {
            let orbit = baked(&folder, input, &format!("--orbit {turns}{length}"));
            let [first_half, second_half] = [0, 24_000].map(|start| right_over_left_db(&orbit[start..][..24_000]));
            assert!(turns * first_half > 6.0 && turns * second_half < -6.0, "{first_half}, {second_half}");
            assert!(ears(&orbit).iter().all(|ear| zipper_db(&ear[..90_000], 48_000) < -70.0));
        }
    }
}

#[test]
fn a_loop_in_orbit_holds_whole_turns_and_has_no_click() {
    let (file, looped) = Folder::with(TONE).mono("--orbit 0.7");
    let looped = looped.unwrap();
    let turns = 0.7 * looped.len() as f64 / 48_000.0;
    assert!((turns / turns.round() - 1.0).abs() <= 0.02, "{turns}");
    let played = [&file[..], &file[looped]].concat();
    assert!(zipper_db(&played, 48_000) < -60.0);
}

#[test]
fn a_host_runs_the_unity_plugin_and_hears_no_zipper() {
    let (folder, name) = (Folder::with(""), "libaudioplugin_keyon.so");
    let program = c_library::compile(&folder, "tests/command_line/unity_host.c", name, &["-ldl"]);
    let run = |arguments: &[&str]| {
        let library = Path::new(env!("CARGO_BIN_EXE_keyon")).with_file_name(name);
        let output = Command::new(program.get_program()).arg(library).args(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Vec::from_iter(output.stdout.as_chunks().0.iter().map(|&bytes| f32::from_ne_bytes(bytes)))
    };
    run(&[]);
    for [rate, block] in [["48000", "1024"], ["48000", "256"], ["44100", "333"], ["24000", "512"]] {
        let orbit = run(&[rate, block]);
        assert!(right_over_left_db(&orbit[..10_000]) > 3.0);
        let zippers = ears(&orbit).map(|ear| zipper_db(&ear, rate.parse().unwrap()));
        assert!(zippers.iter().all(|&db| db < -70.0), "{zippers:?} dB at {rate} Hz in blocks of {block}");
    }
}
