//! What a game does with songs, on rendered frames.

use std::f32::consts::TAU;

use keyon_bank::{BankData, Song};
use keyon_engine::{Bank, Boundary, Error, EventKind, Handle};
use keyon_tools::testing::{FULL_VOICE_PEAK, RATE, assert_near, db, listen};

use crate::builder::{SONG, SongBuilder, load, play_song, sine, song_bank, start_song};
use crate::keys::{A3, A4, A5, E5};

/// The steepest step of a full A-4, with a little to spare. A steeper one is a click.
pub const SMOOTH_STEP: f32 = FULL_VOICE_PEAK * TAU * 440.0 / RATE as f32 * 1.1;
/// The layer that holds the one channel of [`two_sections`].
pub const LAYER: &str = "tune";

/// Two sections of two bars that each repeat: `low` holds an A-4 and has a cue, and `high` holds an A-5.
pub fn two_sections() -> BankData {
    repeat_then_high_section(start_of_low_section().wait_beats(6.5))
}

fn start_of_low_section() -> SongBuilder {
    SongBuilder::new().section("low").key_on(A4).wait_beats(1.5).cue("blink")
}

fn repeat_then_high_section(low_section: SongBuilder) -> BankData {
    let mut song = low_section.repeat().section("high").key_on(A5).wait_beats(8.0).repeat().build();
    song.layers.push(LAYER.to_owned());
    song.channels[0].layer = Some(0);
    song_bank(sine(), song)
}

/// What a game learns from an event of some kind.
#[derive(Debug, PartialEq)]
pub struct ReportedEvent {
    pub name: String,
    pub beat: f64,
    pub frame: u64,
}

/// Takes all the waiting events, and gives those of one kind.
pub fn take_events(handle: &mut Handle, kind: EventKind) -> Vec<ReportedEvent> {
    let mut events = Vec::new();
    while let Some(event) = handle.next_event() {
        if event.kind() == kind {
            events.push(ReportedEvent { name: event.name().to_owned(), beat: event.beat(), frame: event.frame() });
        }
    }
    events
}

#[test]
fn a_section_is_entered_on_the_very_frame_of_its_boundary() {
    let unchanged = play_song(&two_sections(), 5.0);

    for (boundary, frame) in [(Boundary::Beat, 48_000), (Boundary::Bar, 96_000), (Boundary::SectionEnd, 192_000)] {
        let (mut handle, mut renderer) = start_song(&two_sections());
        let mut heard = listen(&mut renderer, 0.7);
        handle.enter_section("high", boundary).unwrap();
        heard.append(listen(&mut renderer, 4.3));

        let first_change = heard.samples().iter().zip(unchanged.samples()).position(|(a, b)| a != b).unwrap();
        assert!((frame..=frame + 1).contains(&first_change), "{boundary:?}: {first_change}");
        assert_near(heard.part(4.5, 5.0).hz(), 880.0, 0.1);

        let entry = ReportedEvent { name: "high".to_owned(), beat: 8.0, frame: frame as u64 };
        assert!(take_events(&mut handle, EventKind::Section).contains(&entry));
    }
}

#[test]
fn a_section_that_is_asked_for_in_every_frame_is_entered_once() {
    let (mut handle, mut renderer) = start_song(&two_sections());
    listen(&mut renderer, 0.7);
    for _ in 0..150 {
        handle.enter_section("high", Boundary::Beat).unwrap();
        listen(&mut renderer, 0.02);
    }
    let names: Vec<_> = take_events(&mut handle, EventKind::Section).into_iter().map(|event| event.name).collect();
    assert_eq!(names, ["low", "high"]);
}

#[test]
fn a_layer_that_is_silenced_as_the_song_starts_is_never_heard() {
    let (mut handle, mut renderer) = start_song(&two_sections());
    handle.set_layer(LAYER, 0.0, 0.0).unwrap();
    assert!(listen(&mut renderer, 0.1).samples().iter().all(|&sample| sample == 0.0));
}

#[test]
fn a_section_that_the_song_lacks_is_refused_by_name() {
    let (mut handle, mut renderer) = start_song(&two_sections());
    listen(&mut renderer, 0.1);
    assert_eq!(handle.enter_section("none", Boundary::Bar), Err(Error::NoSuchSection("none".into())));
}

#[test]
fn cues_come_with_their_beat_and_frame_in_every_pass() {
    let (mut handle, mut renderer) = start_song(&two_sections());
    assert_near(listen(&mut renderer, 5.0).part(4.5, 5.0).hz(), 440.0, 0.1);

    let blink_at = |frame| ReportedEvent { name: "blink".to_owned(), beat: 1.5, frame };
    assert_eq!(take_events(&mut handle, EventKind::Cue), [blink_at(36_000), blink_at(228_000)]);
}

#[test]
fn a_layer_fades_and_the_music_has_a_volume() {
    let (mut handle, mut renderer) = start_song(&two_sections());
    listen(&mut renderer, 0.2);

    handle.set_layer(LAYER, 0.0, 1.0).unwrap();
    let fading = listen(&mut renderer, 1.2);
    assert_near(fading.at(0.5).level(), 0.5, 0.02);
    assert_eq!(fading.at(1.1).level(), 0.0);
    assert!(fading.steepest_step() < SMOOTH_STEP);

    handle.set_layer(LAYER, 1.0, 0.0).unwrap();
    handle.set_music_volume(0.25).unwrap();
    assert_near(listen(&mut renderer, 0.3).at(0.2).level(), 0.25, 0.01);
}

#[test]
fn a_pause_holds_the_place_and_a_seek_moves_it() {
    let song = SongBuilder::new().key_on(A4).wait_beats(2.0).key_on(A5).wait_beats(2.0).build();
    let (mut handle, mut renderer) = start_song(&song_bank(sine(), song));
    let mut heard = listen(&mut renderer, 0.5);

    handle.pause_song().unwrap();
    heard.append(listen(&mut renderer, 2.0));
    assert_near(handle.song_position().unwrap().seconds, 0.5, 0.03);

    handle.resume_song().unwrap();
    heard.append(listen(&mut renderer, 0.3));
    assert_eq!(heard.at(1.5).level(), 0.0);
    assert!(heard.part(0.1, 2.8).steepest_step() <= SMOOTH_STEP);
    assert_near(heard.part(2.6, 2.8).hz(), 440.0, 0.1);

    handle.seek_song(1.5).unwrap();
    assert_near(listen(&mut renderer, 0.25).part(0.1, 0.25).hz(), 880.0, 0.1);
    assert_near(handle.song_position().unwrap().beat, 3.5, 0.01);
    assert!(matches!(handle.seek_song(f64::NAN), Err(Error::OutOfRange(_))));
}

#[test]
fn a_tempo_scale_moves_the_notes_and_not_their_pitch() {
    let first_note = SongBuilder::new().key_on(A4).wait_beats(0.5).key_off().wait_beats(1.5);
    let song = first_note.key_on(A4).wait_beats(2.0).build();
    let (mut handle, mut renderer) = start_song(&song_bank(sine(), song));

    handle.set_tempo_scale(2.0).unwrap();
    let heard = listen(&mut renderer, 0.9);
    assert_near(heard.onsets()[1], 0.5, 0.0001);
    assert_near(heard.part(0.6, 0.9).hz(), 440.0, 0.1);
}

#[test]
fn a_crossfade_keeps_the_power_and_a_fade_out_ends_the_song() {
    let mut bank = two_sections();
    bank.songs.push(Song { name: "other".to_owned(), ..SongBuilder::new().key_on(E5).wait_beats(16.0).build() });
    let (mut handle, mut renderer) = start_song(&bank);
    let steady_rms = listen(&mut renderer, 0.5).part(0.2, 0.5).rms();

    handle.crossfade_to("other", 1.0).unwrap();
    let heard = listen(&mut renderer, 1.5);
    assert_near(db(heard.part(0.4, 0.6).rms() / steady_rms), 0.0, 0.2);
    assert_near(heard.part(1.1, 1.5).key(), E5.into(), 0.01);

    handle.fade_out_song(0.5).unwrap();
    assert_near(listen(&mut renderer, 1.0).end(), 0.5, 0.03);
    assert!(!handle.is_song_playing());
}

#[test]
fn a_new_bank_keeps_the_song_its_place_and_its_levels() {
    let (mut handle, mut renderer) = start_song(&two_sections());
    handle.set_layer(LAYER, 0.5, 0.0).unwrap();
    handle.set_music_volume(0.5).unwrap();
    let mut heard = listen(&mut renderer, 0.501);

    let with_another_note = start_of_low_section().wait_beats(0.5).key_on(A3).wait_beats(6.0);
    handle.replace_bank(&load(&repeat_then_high_section(with_another_note))).unwrap();
    assert!(Bank::from_bytes(b"KOB\x1a broken").is_err());
    heard.append(listen(&mut renderer, 1.0));

    assert!(heard.part(0.2, 0.99).steepest_step() < SMOOTH_STEP / 4.0);
    assert_near(heard.part(0.9, 0.99).hz(), 440.0, 0.1);
    assert_near(heard.part(1.02, 1.5).hz(), 220.0, 0.1);
    assert_near(heard.at(1.3).level(), 0.25, 0.01);
}

#[test]
fn a_crossfade_that_is_asked_for_in_every_frame_is_made_once_also_across_a_stall_and_a_new_rate() {
    let (mut handle, mut renderer) = start_song(&two_sections());
    let (mut asked_once, mut expected) = start_song(&two_sections());
    asked_once.crossfade_to(SONG, 0.5).unwrap();
    for seconds in [0.02, 0.02, 0.6, 0.02, 1.0, 0.34] {
        handle.crossfade_to(SONG, 0.5).unwrap();
        assert!(listen(&mut renderer, seconds).samples() == listen(&mut expected, seconds).samples());
    }

    handle.set_sample_rate(44_100).unwrap();
    handle.crossfade_to(SONG, 0.5).unwrap();
    assert_near(handle.song_position().unwrap().seconds, 2.0, 0.001);
}

#[test]
fn a_later_crossfade_to_the_same_song_starts_it_again() {
    let (mut handle, mut renderer) = start_song(&two_sections());
    for seconds in [1.0, 0.1] {
        handle.crossfade_to(SONG, 0.5).unwrap();
        listen(&mut renderer, seconds);
    }
    assert_near(handle.song_position().unwrap().seconds, 0.1, 0.001);
}

#[test]
fn the_shortest_of_fades_is_a_jump() {
    let (mut handle, mut renderer) = start_song(&two_sections());
    handle.set_layer(LAYER, 0.5, 1e-40).unwrap();
    assert_near(listen(&mut renderer, 0.1).level(), 0.5, 0.01);
}

#[test]
fn a_layer_fades_in_from_a_jump_and_a_quicker_fade_overtakes_a_slow_one() {
    let (mut handle, mut renderer) = start_song(&two_sections());
    handle.set_layer(LAYER, 0.0, 0.0).unwrap();
    handle.set_layer(LAYER, 1.0, 2.0).unwrap();
    assert_near(listen(&mut renderer, 0.6).at(0.5).level(), 0.25, 0.02);

    handle.set_layer(LAYER, 1.0, 0.0).unwrap();
    assert_near(listen(&mut renderer, 0.1).at(0.05).level(), 1.0, 0.01);
}
