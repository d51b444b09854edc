//! What a game is told of the playing song, and what it can ask.

use keyon_bank::{Record, Song};
use keyon_engine::{Boundary, EventKind, Handle};
use keyon_tools::testing::{assert_near, listen};

use crate::builder::{SongBuilder, sine, song_bank, start_song};
use crate::game_music::{take_events, two_sections};
use crate::keys::A4;

fn kinds_and_frames(handle: &mut Handle) -> Vec<(EventKind, u64)> {
    std::iter::from_fn(|| handle.next_event()).map(|event| (event.kind(), event.frame())).collect()
}

#[test]
fn a_game_that_has_not_looked_gets_the_newest_events_and_so_the_end() {
    let mut song = SongBuilder::new().key_on(A4);
    for number in 0..600 {
        song = song.cue(&format!("c{number}")).wait_beats(1.0 / 256.0);
    }
    let (mut handle, mut renderer) = start_song(&song_bank(sine(), song.build()));
    listen(&mut renderer, 2.0);

    let events: Vec<_> = std::iter::from_fn(|| handle.next_event()).collect();
    assert_eq!(events.len(), 256);
    assert_eq!(events[254].name(), "c599");
    assert_eq!(events[255].kind(), EventKind::End);
}

#[test]
fn beats_bars_and_loops_come_on_their_frames_once_they_are_asked_for() {
    use EventKind::{Bar, Beat, Cue, Loop, Section};

    let (mut handle, mut renderer) = start_song(&two_sections());
    listen(&mut renderer, 2.9);
    assert_eq!(kinds_and_frames(&mut handle), [(Section, 0), (Cue, 36_000)]);

    handle.set_beat_events(true);
    listen(&mut renderer, 1.2);
    let at_seam = [Loop, Section, Bar, Beat].map(|kind| (kind, 192_000));
    assert_eq!(kinds_and_frames(&mut handle), [&[(Beat, 144_000), (Beat, 168_000)][..], &at_seam].concat());
    assert_eq!(handle.frames_rendered(), 196_800);
}

#[test]
fn the_bar_the_tempo_and_the_section_are_those_that_are_heard() {
    let (mut handle, mut renderer) = start_song(&two_sections());
    assert_eq!(handle.section_name(), Some("low"));
    handle.set_tempo_scale(2.0).unwrap();
    listen(&mut renderer, 0.1);
    handle.enter_section("high", Boundary::Bar).unwrap();
    listen(&mut renderer, 2.275);

    let position = handle.song_position().unwrap();
    assert_eq!((position.bar, position.bpm), (3, 240.0));
    assert_near(position.beat_in_bar, 1.5, 0.001);
    assert_eq!((handle.song_name(), handle.section_name()), (Some("main"), Some("high")));

    handle.stop_song().unwrap();
    assert_eq!((handle.song_name(), handle.section_name()), (None, None));
}

#[test]
fn a_bar_that_a_change_of_meter_cuts_short_still_counts() {
    let mut song: Song = SongBuilder::new().key_on(A4).wait_beats(5.5).wait_beats(9.0).build();
    song.records.insert(song.records.len() - 2, Record::Bar { beats: 3 });
    let (mut handle, mut renderer) = start_song(&song_bank(sine(), song));
    handle.set_beat_events(true);
    listen(&mut renderer, 4.5);

    let bars: Vec<_> = take_events(&mut handle, EventKind::Bar).iter().map(|event| event.beat).collect();
    assert_eq!(bars, [0.0, 4.0, 5.5, 8.5]);
    assert_eq!(handle.song_position().unwrap().bar, 3);
}
