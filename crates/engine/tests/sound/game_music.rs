//! What a game does with songs, on rendered frames.

use keyon_engine::authoring::IntoBank;
use keyon_engine::{Bank, Boundary, Error, EventKind, Handle, Renderer};

use keyon_tools::testing::*;

/// Two sections of two bars at 120 BPM: a held A-4 and then a held A-5, each repeating.
fn sections() -> String {
    let song = "rows = 32\npositions.0 = { section = 'low', repeat = true, cues = { 6 = 'blink' } }\n\
                positions.1 = { section = 'high', repeat = true }";
    tune(SINE, song, "order = ['a', 'b']\npatterns.b = '0 A-5 i'\nlayer = 'tune'", "0 A-4 i")
}

fn playing(text: &str) -> (Handle, Renderer) {
    let (mut handle, renderer) = open_sounds(&project(text));
    handle.play_song("main").unwrap();
    (handle, renderer)
}

fn events(handle: &mut Handle) -> Vec<(EventKind, String, f64, u64)> {
    std::iter::from_fn(|| handle.next_event()).map(|it| (it.kind(), it.name().into(), it.beat(), it.frame())).collect()
}

/// Of a full A-4, with a little to spare.
const SMOOTH_STEP: f32 = 0.125 * std::f32::consts::TAU * 440.0 / RATE as f32 * 1.1;

#[test]
fn a_section_is_entered_on_the_very_frame_of_its_boundary() {
    let unchanged = listen(&mut playing(&sections()).1, 5.0);
    for (boundary, frame) in [(Boundary::Beat, 48_000), (Boundary::Bar, 96_000), (Boundary::SectionEnd, 192_000)] {
        let (mut handle, mut renderer) = playing(&sections());
        let mut heard = listen(&mut renderer, 0.7);
        handle.enter_section("high", boundary).unwrap();
        heard.0.extend(listen(&mut renderer, 4.3).0);
        let first_change = heard.0.iter().zip(&unchanged.0).position(|(a, b)| a != b).unwrap();
        assert!((frame..=frame + 1).contains(&first_change), "{boundary:?}: {first_change}");
        assert_near(heard.part(4.5, 5.0).hz(), 880.0, 0.1);
        assert!(events(&mut handle).contains(&(EventKind::Section, "high".into(), 8.0, frame as u64)));
    }
}

#[test]
fn cues_come_with_their_beat_and_frame_in_every_pass() {
    let (mut handle, mut renderer) = playing(&sections());
    assert_near(listen(&mut renderer, 5.0).part(4.5, 5.0).hz(), 440.0, 0.1);
    let cues: Vec<_> = events(&mut handle).into_iter().filter(|event| event.0 == EventKind::Cue).collect();
    assert_eq!(cues, [36_000, 228_000].map(|frame| (EventKind::Cue, "blink".into(), 1.5, frame)));
    assert_eq!(handle.enter_section("none", Boundary::Bar), Err(Error::NoSuchSection("none".into())));
}

#[test]
fn a_layer_fades_and_the_music_has_a_volume() {
    let (mut handle, mut renderer) = playing(&sections());
    listen(&mut renderer, 0.2);
    handle.set_layer("tune", 0.0, 1.0).unwrap();
    let fading = listen(&mut renderer, 1.2);
    assert_near(fading.at(0.5).level(), 0.5, 0.02);
    assert!(fading.at(1.1).level() == 0.0 && fading.steepest_step() < SMOOTH_STEP);
    handle.set_layer("tune", 1.0, 0.0).and(handle.set_music_volume(0.25)).unwrap();
    assert_near(listen(&mut renderer, 0.3).at(0.2).level(), 0.25, 0.01);
}

#[test]
fn a_pause_holds_the_place_and_a_seek_moves_it() {
    let (mut handle, mut renderer) = playing(&tune(SINE, "", "", "0 A-4 i, 8 A-5 i"));
    let mut heard = listen(&mut renderer, 0.5);
    handle.pause_song().unwrap();
    heard.0.extend(listen(&mut renderer, 2.0).0);
    assert_near(handle.song_position().unwrap().seconds, 0.5, 0.03);
    handle.resume_song().unwrap();
    heard.0.extend(listen(&mut renderer, 0.3).0);
    assert_eq!(heard.at(1.5).level(), 0.0);
    assert_near(heard.part(0.1, 2.8).steepest_step(), 0.0, SMOOTH_STEP.into());
    assert_near(heard.part(2.6, 2.8).hz(), 440.0, 0.1);
    handle.seek_song(1.5).unwrap();
    assert_near(listen(&mut renderer, 0.25).part(0.1, 0.25).hz(), 880.0, 0.1);
    assert_near(handle.song_position().unwrap().beat, 3.5, 0.01);
    assert!(matches!(handle.seek_song(f64::NAN), Err(Error::OutOfRange(_))));
}

#[test]
fn a_tempo_scale_moves_the_notes_and_not_their_pitch() {
    let (mut handle, mut renderer) = playing(&tune(SINE, "", "", "0 A-4 i, 2 off, 8 A-4 i"));
    handle.set_tempo_scale(2.0).unwrap();
    let heard = listen(&mut renderer, 0.9);
    assert_near(heard.onsets()[1], 0.5, 0.0001);
    assert_near(heard.part(0.6, 0.9).hz(), 440.0, 0.1);
}

#[test]
fn a_crossfade_keeps_the_power_and_a_fade_out_ends_the_song() {
    let other = "[songs.other]\nrows = 64\n[[songs.other.channels]]\nname = 'x'\norder = ['a']\npatterns.a = '0 E-5 i'";
    let (mut handle, mut renderer) = playing(&(sections() + other));
    let power = listen(&mut renderer, 0.5).part(0.2, 0.5).rms();
    handle.crossfade_to("other", 1.0).unwrap();
    let heard = listen(&mut renderer, 1.5);
    assert_near(db(heard.part(0.4, 0.6).rms() / power), 0.0, 0.2);
    assert_near(heard.part(1.1, 1.5).key(), 76.0, 0.01);
    handle.fade_out_song(0.5).unwrap();
    assert_near(listen(&mut renderer, 1.0).end(), 0.5, 0.03);
    assert!(!handle.is_song_playing());
}

#[test]
fn a_new_bank_keeps_the_song_its_place_and_its_levels() {
    let (mut handle, mut renderer) = playing(&sections());
    handle.set_layer("tune", 0.5, 0.0).and(handle.set_music_volume(0.5)).unwrap();
    let mut heard = listen(&mut renderer, 0.501);
    handle.replace_bank(&bank(&project(&sections().replace("0 A-4 i", "0 A-4 i\n8 A-3 i")))).unwrap();
    assert!(Bank::from_bytes(b"KOB\x1a broken").is_err());
    heard.0.extend(listen(&mut renderer, 1.0).0);
    assert!(heard.part(0.2, 0.99).steepest_step() < SMOOTH_STEP / 4.0);
    assert_near(heard.part(0.9, 0.99).hz(), 440.0, 0.1);
    assert_near(heard.part(1.02, 1.5).hz(), 220.0, 0.1);
    assert_near(heard.at(1.3).level(), 0.25, 0.01);
}

#[test]
fn every_call_refuses_what_is_no_number_and_the_sound_goes_on_unchanged() {
    let project = project(include_str!("../../../../tests/frozen/format-1.keyon"));
    let bank =
        keyon_project::compile::compile(&project, [0]).unwrap().with_sounds(&project, 0..2).bank.into_bank().unwrap();
    let [calm, troubled] = [&[][..], &[f32::NAN, f32::INFINITY, f32::NEG_INFINITY]].map(|numbers| {
        let (mut handle, mut renderer) = keyon_engine::open(&bank, RATE).unwrap();
        let id = handle.play_song("notes").and(handle.play_sound("engine")).unwrap();
        for &number in numbers {
            let usual = keyon_engine::PlayOptions::default();
            let mut outcomes = vec![
                handle.set_music_volume(number),
                handle.set_sound_volume(number),
                handle.crossfade_to("notes", number),
                handle.fade_out_song(number),
                handle.seek_song(number.into()),
                handle.set_tempo_scale(number),
                handle.set_layer("top", number, 0.0),
                handle.set_layer("top", 0.5, number),
            ];
            for options in [usual.volume(number), usual.pan(number), usual.pitch(number)] {
                outcomes.extend([handle.adjust_sound(id, options), handle.play_sound_with("zap", options).map(drop)]);
            }
            assert!(outcomes.iter().all(|outcome| matches!(outcome, Err(Error::OutOfRange(_)))), "{outcomes:?}");
        }
        frames(&mut renderer, 0.3)
    });
    assert!(calm == troubled && peak(calm.as_flattened()) > 0.05);
}
