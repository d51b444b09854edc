//! What the compiler makes of a song's grid, its instruments and its names.

use keyon_bank::{BankData, Follow, TICKS_PER_BEAT};
use keyon_engine::{Boundary, EventKind};
use keyon_project::compile::compile_songs;
use keyon_tools::testing::{SINE, assert_near, listen, open_sounds, play, project, tune};

fn compile_first_song(text: &str) -> BankData {
    compile_songs(&project(text), [0]).unwrap().bank
}

#[test]
fn the_grid_becomes_waits_key_ons_and_key_offs() {
    let bank = compile_first_song(&tune(SINE, "rows = 8\nloop = 0", "", "0 C-5 i, 4 off"));

    let records: Vec<_> = bank.songs[0].records.iter().map(ToString::to_string).collect();
    let expected = "LABEL, CLOCK 120, BAR 4, INSTRUMENT 0 0, KEY-ON 0 72, WAIT 61440, KEY-OFF 0, WAIT 61440, JUMP 0";
    assert_eq!(records.join(", "), expected);
}

#[test]
fn a_bank_holds_only_the_instruments_that_are_used() {
    let text = tune("wave = 'saw'\n[instruments.spare]\nwave = 'sine'", "", "", "0 C-4 i");
    assert_eq!(compile_first_song(&text).instruments.len(), 1);
}

#[test]
fn an_order_entry_transposes_its_pattern() {
    let heard = play(&tune(SINE, "rows = 4", "order = ['a', 'a +5', 'a -12']", "0 C-5 i"), 1.5);

    for (seconds, key) in [(0.25, 72.0), (0.75, 77.0), (1.25, 60.0)] {
        assert_eq!(heard.at(seconds).key().round(), key);
    }
}

#[test]
fn the_gate_releases_each_note_and_retrigger_early() {
    let heard = play(&tune("wave = 'sine'\ngate = 50", "", "", "0 C-6 i, 4 C-6, 8 . . . T01"), 2.0);

    for (seconds, level) in [(0.2, 1.0), (0.3, 0.0), (0.7, 1.0), (0.8, 0.0), (1.4, 1.0), (1.6, 0.0)] {
        assert_eq!(heard.at(seconds).level().round(), level, "at {seconds} s");
    }
}

#[test]
fn a_follower_gets_its_leader_and_its_delay_in_ticks() {
    let follower = "[[songs.main.channels]]\nname = 'echo'\n\
                    follow = { channel = 'one', delay = 3, volume = 0.5, detune = 20 }";
    let bank = compile_first_song(&tune(SINE, "", follower, "0 A-5 i"));

    let expected = Follow { leader: 0, delay_ticks: TICKS_PER_BEAT * 3 / 4, volume: 0.5, detune_cents: 20.0 };
    assert_eq!(bank.songs[0].channels[1].follow, Some(expected));
}

#[test]
fn sections_cues_and_layers_reach_the_game() {
    let song = "rows = 32\n\
                positions.0 = { section = 'low', repeat = true, cues = { 6 = 'blink' } }\n\
                positions.1 = { section = 'high', repeat = true }";
    let channel = "order = ['a', 'b']\npatterns.b = '0 A-5 i'\nlayer = 'tune'";
    let (mut handle, mut renderer) = open_sounds(&project(&tune(SINE, song, channel, "0 A-4 i")));

    // The first section lasts 4 s, and repeats.
    handle.play_song("main").unwrap();
    assert_near(listen(&mut renderer, 5.0).part(4.5, 5.0).hz(), 440.0, 0.1);

    let mut cue_frames = Vec::new();
    while let Some(event) = handle.next_event() {
        if event.kind() == EventKind::Cue && event.name() == "blink" {
            cue_frames.push(event.frame());
        }
    }
    assert_eq!(cue_frames, [36_000, 228_000]);

    handle.enter_section("high", Boundary::Bar).unwrap();
    handle.set_layer("tune", 0.5, 0.0).unwrap();
    let second_pass = listen(&mut renderer, 6.0).part(5.5, 6.0);
    assert_near(second_pass.hz(), 880.0, 0.1);
    assert_near(second_pass.level(), 0.5, 0.01);
}
