//! The whole projects that come with Keyon, compiled and played.

use std::ops::Range;

use keyon_bank::{decode, encode};
use keyon_engine::{Bank, Renderer};
use keyon_project::Project;
use keyon_project::compile::compile_songs;
use keyon_project::file::ProjectText;
use keyon_tools::testing::{RATE, SINE, bank, listen, open_sounds, peak, play, project, render_project, tune};

const FROG: &str = include_str!("../../../../tests/data/frog.keyon");
const DEMO: &str = include_str!("../../../../songs/first-light.keyon");
const PACK: &str = include_str!("../../../../songs/arcade-pack.keyon");

/// Renders `frames` with many calls, and gives their interleaved samples.
fn render_in_buffers(renderer: &mut Renderer, buffer_frames: usize, frames: usize) -> Vec<f32> {
    let mut samples = vec![f32::NAN; 2 * frames];
    for buffer in samples.chunks_mut(2 * buffer_frames) {
        renderer.render(buffer);
    }
    samples
}

#[test]
fn a_project_and_its_bank_render_the_same_samples_in_buffers_of_any_size() {
    for text in [FROG, DEMO] {
        let project = project(text);
        let expected = render_project(&project, RATE, 9.0);
        assert!(peak(expected.as_flattened()) > 0.1);

        let file = encode(&compile_songs(&project, [0]).unwrap().bank).unwrap();
        for bank in [bank(&project), Bank::from_bytes(&file).unwrap()] {
            for buffer_frames in [1, 64, 1000, 4096] {
                let (mut handle, mut renderer) = keyon_engine::open(&bank, RATE).unwrap();
                handle.play_song("main").unwrap();
                let samples = render_in_buffers(&mut renderer, buffer_frames, expected.len());
                assert!(samples == expected.as_flattened(), "{buffer_frames}");
            }
        }
    }
}

#[test]
fn a_bank_decodes_to_what_went_in() {
    let compiled = compile_songs(&project(DEMO), [0]).unwrap().bank;
    let file = encode(&compiled).unwrap();
    assert_eq!(decode(&file).unwrap(), compiled);
}

#[test]
fn the_frog_song_plays_its_tune() {
    let melody_alone = FROG.replace("order = [\"a\", \"a\"]", "order = [\".\", \".\"]");
    let heard = play(&melody_alone, 12.0);

    let key_on_beat = |beat| heard.at(0.5 * f64::from(beat) + 0.3).key().round();
    let keys = [0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 16].map(key_on_beat);
    assert_eq!(keys, [72.0, 74.0, 76.0, 77.0, 76.0, 74.0, 72.0, 76.0, 77.0, 79.0, 81.0, 72.0]);
}

/// Renders a song of one note, if it is named, together with some of the pack's sounds.
fn render_with_pack(song: Option<&str>, sounds: &[&str], buffer_frames: usize) -> Vec<f32> {
    let (_header, pack_sounds) = PACK.split_once("\n\n").unwrap();
    let text = tune(SINE, "", "", "0 C-5 i") + pack_sounds;

    let (mut handle, mut renderer) = open_sounds(&project(&text));
    if let Some(song) = song {
        handle.play_song(song).unwrap();
    }
    for sound in sounds {
        handle.play_sound(sound).unwrap();
    }
    render_in_buffers(&mut renderer, buffer_frames, 60_000)
}

#[test]
fn the_packs_sounds_add_to_a_song_and_do_not_depend_on_the_buffer() {
    let sounds = ["engine", "rapid-fire", "missile", "gem"];
    let together = render_with_pack(Some("main"), &sounds, 4096);
    for buffer_frames in [1, 64, 1000] {
        assert!(render_with_pack(Some("main"), &sounds, buffer_frames) == together, "{buffer_frames}");
    }

    let song_alone = render_with_pack(Some("main"), &[], 4096);
    let sounds_alone = render_with_pack(None, &sounds, 4096);
    for (index, sample) in together.iter().enumerate() {
        assert!((song_alone[index] + sounds_alone[index] - sample).abs() < 1e-6, "sample {index}");
    }
}

/// The size of a bank file with these of a project's sounds, and no song.
fn bank_bytes(project: &Project, sounds: Range<usize>) -> usize {
    let compiled = compile_songs(project, []).unwrap().with_sounds(project, sounds);
    encode(&compiled.bank).unwrap().len()
}

#[test]
fn the_packs_sounds_are_small() {
    let pack = project(PACK);
    let count = pack.sounds.len();
    assert!(count >= 24);

    let empty_bytes = bank_bytes(&pack, 0..0);
    let mut sizes: Vec<_> = (0..count).map(|index| bank_bytes(&pack, index..index + 1) - empty_bytes).collect();
    sizes.sort_unstable();

    let whole_bytes = bank_bytes(&pack, 0..count);
    println!("{whole_bytes} bytes; alone, median {} and most {}", sizes[count / 2], sizes[count - 1]);
    assert!(sizes[count * 9 / 10] < 150);
}

#[test]
fn the_packs_sounds_are_heard_unclipped_and_end() {
    let pack = project(PACK);
    let (mut handle, mut renderer) = open_sounds(&pack);

    for name in pack.sounds.keys() {
        let id = handle.play_sound(name.as_str()).unwrap();
        let peak = listen(&mut renderer, 1.0).peak();
        assert!((0.05..0.7).contains(&peak), "{name} peaks at {peak}");

        if handle.is_sound_playing(id) {
            handle.release_sound(id).unwrap();
        }
        listen(&mut renderer, 4.0);
        assert!(handle.is_silent(), "{name} does not end");
    }
}

#[test]
fn saving_keeps_every_key_of_the_packs_sounds() {
    let pack = project(PACK);
    assert_eq!(ProjectText::write(&pack, None).unwrap().project, pack);
}
