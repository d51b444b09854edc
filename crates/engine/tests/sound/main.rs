//! From project text to records, and on to rendered sound.

mod effects;
mod frozen;
mod game_music;
mod game_sounds;
mod instruments;
mod mixer;
mod purity;
mod sounds;
mod timing;

use keyon_bank::{decode, encode};
use keyon_engine::Bank;

use keyon_project::compile::*;
use keyon_tools::testing::*;

const FROG: &str = include_str!("../../../../tests/data/frog.keyon");
const DEMO: &str = include_str!("../../../../songs/first-light.keyon");

fn render_in_buffers(bank: &Bank, buffer_frames: usize, frames: usize) -> Vec<f32> {
    let (mut handle, mut renderer) = keyon_engine::open(bank, RATE).unwrap();
    handle.play_song("main").unwrap();
    let mut samples = vec![f32::NAN; 2 * frames];
    samples.chunks_mut(2 * buffer_frames).for_each(|buffer| renderer.render(buffer));
    samples
}

#[test]
fn a_project_and_its_bank_render_the_same_samples_in_buffers_of_any_size() {
    for text in [FROG, DEMO] {
        let (project, frames) = (project(text), 9 * RATE as usize);
        let expected = render_project(&project, RATE, 9.0);
        assert!(peak(expected.as_flattened()) > 0.1);
        let from_file = Bank::from_bytes(&encode(&compile(&project, [0]).unwrap().bank).unwrap()).unwrap();
        for bank in [bank(&project), from_file] {
            for buffer_frames in [1, 64, 1000, 4096] {
                assert!(render_in_buffers(&bank, buffer_frames, frames) == expected.as_flattened(), "{buffer_frames}");
            }
        }
    }
}

#[test]
fn a_bank_decodes_to_what_went_in_and_holds_only_what_is_used() {
    let compiled = compile(&project(DEMO), [0]).unwrap().bank;
    assert_eq!(decode(&encode(&compiled).unwrap()).unwrap(), compiled);
    let spare = tune("wave = 'saw'\n[instruments.spare]\nwave = 'sine'", "", "", "0 C-4 i");
    assert_eq!(compile(&project(&spare), [0]).unwrap().bank.instruments.len(), 1);
}

#[test]
fn the_grid_becomes_waits_key_ons_and_key_offs() {
    let bank = compile(&project(&tune(SINE, "rows = 8\nloop = 0", "", "0 C-5 i, 4 off")), [0]).unwrap().bank;
    let records: Vec<_> = bank.songs[0].records.iter().map(ToString::to_string).collect();
    let expected = "LABEL, CLOCK 120, BAR 4, INSTRUMENT 0 0, KEY-ON 0 72, WAIT 61440, KEY-OFF 0, WAIT 61440, JUMP 0";
    assert_eq!(records.join(", "), expected);
}

#[test]
fn the_frog_song_plays_its_tune() {
    let sound = play(&FROG.replace("order = [\"a\", \"a\"]", "order = [\".\", \".\"]"), 12.0);
    let keys: Vec<_> =
        [0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 16].map(|beat| sound.at(0.5 * f64::from(beat) + 0.3).key().round()).into();
    assert_eq!(keys, [72.0, 74.0, 76.0, 77.0, 76.0, 74.0, 72.0, 76.0, 77.0, 79.0, 81.0, 72.0]);
}

#[test]
fn what_cannot_compile_is_told_with_its_row() {
    for (rows, cause) in [
        ("0 C-4 i, 3 . . . F00", "position 0, row 3: F00 would stop time"),
        ("0 C-4 i, 5 . . . B07", "position 0, row 5: B07 jumps to position 7"),
        ("2 C-4", "position 0, row 2: this note comes before any instrument"),
        ("1 C-4 nobody", "position 0, row 1: there is no instrument `nobody`"),
    ] {
        let Err(faults) = compile(&project(&tune(SINE, "", "", rows)), [0]) else { panic!("{rows} compiles") };
        assert!(faults[0].to_string().starts_with(cause), "{}", faults[0]);
    }
}
