//! The engine as the editor steers it, with the tests in the place of the device.

use std::sync::Arc;

use keyon_bank::FULL_VOLUME;
use keyon_engine::authoring::Studio;
use keyon_engine::{Bank, Renderer};
use keyon_project::CellAddress;
use keyon_project::Position;
use keyon_project::Row;
use keyon_project::{Instrument, Key, Slot};
use keyon_tools::testing::{RATE, SINE, Signal, assert_near, play, project, render_project, tune};

use super::key_slots::KeySource;
use super::live::{Keystroke, Live};
use super::playable::Extent;
use super::scope::triggered;
use crate::edit::library::DEMO;
use crate::edit::{Draft, Editor};

/// An editor with an engine, whose renderer the test drives.
struct LiveRig {
    editor: Editor,
    live: Live,
    renderer: Renderer,
    has_metronome: bool,
}

impl LiveRig {
    fn new(text: &str) -> Self {
        let (studio, renderer) = Studio::open(&Bank::default(), RATE).unwrap();
        let editor = Editor::new(project(text));
        let mut rig = Self { editor, live: Live::default(), renderer, has_metronome: false };
        rig.live.connect(Some(studio));
        rig.listen(0.1);
        rig
    }

    fn playing(text: &str) -> Self {
        let mut rig = Self::new(text);
        rig.live.play(CellAddress::default(), Extent::Song);
        rig
    }

    fn listen(&mut self, seconds: f64) -> Signal {
        self.live.sync(&self.editor, self.has_metronome);
        let mut frames = vec![[0.0; 2]; (seconds * f64::from(RATE)).round() as usize];
        self.renderer.render(frames.as_flattened_mut());
        Signal::of(&frames)
    }

    fn press(&mut self, key: Key) {
        let stroke = Keystroke { source: KeySource::Midi(key), key, volume: FULL_VOLUME };
        self.live.press(stroke, &self.editor, self.editor.project(), 0);
    }
}

#[test]
fn the_editor_plays_what_is_exported() {
    let heard = LiveRig::playing(DEMO).listen(8.0);
    assert!(heard.0 == play(DEMO, 8.0).0);
}

#[test]
fn playing_from_a_row_has_the_state_of_a_full_play_through() {
    let text = tune(SINE, "", "order = ['a', 'b']\npatterns.b = '6 E-6'", "0 C-6 i 40 F3C, 2 . . . PC0");
    let mut rig = LiveRig::new(&text);
    rig.live.play(CellAddress { position: Position(1), row: Row(4), ..CellAddress::default() }, Extent::Song);

    let heard = rig.listen(1.0);
    assert_near(heard.at(0.45).key(), 84.5, 0.02);
    assert_near(heard.at(0.55).key(), 88.5, 0.02);
    assert_near(heard.at(0.45).level(), 0.5, 0.01);
}

#[test]
fn a_looped_position_repeats_and_one_row_ends() {
    let mut rig = LiveRig::new(&tune(SINE, "rows = 4", "order = ['a', 'a +2', 'a +4']", "0 C-6 i, 1 G-6"));
    let second_position = CellAddress { position: Position(1), ..CellAddress::default() };

    rig.live.play(second_position, Extent::Loop(Position(1)..Position(2)));
    let looped = rig.listen(2.0);
    for seconds in [0.05, 0.55, 1.55] {
        assert_eq!(looped.at(seconds).key().round(), 86.0);
    }

    rig.live.play(second_position, Extent::Row(second_position));
    let row = rig.listen(0.5);
    assert_eq!(row.at(0.1).key().round(), 86.0);
    assert_eq!(row.part(0.2, 0.5).level(), 0.0);
}

#[test]
fn an_edit_during_playback_is_heard_at_its_row_and_disturbs_nothing_before() {
    let mut rig = LiveRig::playing(&tune(SINE, "", "mix = { echo = 0.5, reverb = 0.3 }", "0 C-4 i . 437"));
    let mut heard = rig.listen(0.3).0;
    rig.editor.go_to_row(Row(8));
    rig.editor.enter_note("G-4".parse().unwrap(), None);
    heard.extend(rig.listen(1.2).0);

    let exported = Signal::of(&render_project(rig.editor.project(), RATE, 1.5));
    assert!(heard == exported.0);
}

#[test]
fn moving_any_control_while_a_note_sounds_makes_no_click() {
    fn instrument(draft: &mut Draft) -> &mut Instrument {
        Arc::make_mut(&mut draft.project.instruments[0])
    }
    type Change = fn(&mut Draft);
    let changes: [(&str, Change); 17] = [
        ("gain", |draft| draft.channel(0).strip.gain_db = -30.0),
        ("pan", |draft| draft.channel(0).strip.pan = 1.0),
        ("echo send", |draft| draft.channel(0).strip.echo_send = 0.0),
        ("reverb send", |draft| draft.channel(0).strip.reverb_send = 0.0),
        ("song gain", |draft| draft.song().gain_db = -30.0),
        ("tempo", |draft| draft.song().bpm = 133.0),
        ("echo delay", |draft| draft.song().echo.delay_beats = 0.31),
        ("feedback", |draft| draft.song().echo.feedback = 0.0),
        ("ping pong", |draft| draft.song().echo.ping_pong = 1.0),
        ("reverb decay", |draft| draft.song().reverb.decay_seconds = 0.1),
        ("damping", |draft| draft.song().reverb.damping = 1.0),
        ("equalizer", |draft| draft.project.equalizer.bass_db = -18.0),
        ("instrument gain", |draft| instrument(draft).voice.tone.gain_db = -30.0),
        ("sustain", |draft| instrument(draft).voice.envelope.sustain = 0.1),
        ("cutoff", |draft| instrument(draft).voice.filter.as_mut().unwrap().cutoff_hz = 40.0),
        ("no filter", |draft| instrument(draft).voice.filter = None),
        ("wave", |draft| instrument(draft).voice.generators[0] = "triangle".parse().unwrap()),
    ];
    let text =
        tune("wave = 'sine'\nfilter = { cutoff = 150 }", "rows = 64", "mix = { echo = 0.5, reverb = 0.3 }", "0 A-2 i");

    for (name, change) in changes {
        // Each time meets the wave at another place in its cycle.
        for seconds in [1.0, 1.002, 1.004] {
            let mut rig = LiveRig::playing(&text);
            let mut heard = rig.listen(seconds).part(0.9, seconds);
            rig.editor.set(name, change);
            heard.0.extend(rig.listen(0.8).0);
            // A jump over the note's whole amplitude would be 0.125; its own steepest step is under 0.004.
            assert!(heard.steepest_step() < 0.008, "{name}: {}", heard.steepest_step());
        }
    }
}

#[test]
fn deleting_the_playing_note_channel_or_position_releases_it_and_goes_on() {
    let heard_after = |delete: fn(&mut Editor)| {
        let channels = "order = ['a', 'a +7']\n[[songs.main.channels]]\nname = 'two'\norder = ['.', '.']";
        let mut rig = LiveRig::playing(&tune(SINE, "", channels, "0 C-6 i"));
        rig.listen(0.5);
        delete(&mut rig.editor);
        let heard = rig.listen(0.3).part(0.1, 0.3);

        rig.live.sync(&rig.editor, false);
        assert!(rig.live.extent().is_some());
        heard
    };
    assert_eq!(heard_after(Editor::clear).level(), 0.0);
    assert_eq!(heard_after(Editor::delete_channel).level(), 0.0);

    let next_position = heard_after(Editor::delete_positions);
    assert!(next_position.level() > 0.0);
    assert_eq!(next_position.key().round(), 91.0);
}

#[test]
fn a_song_that_stops_compiling_plays_on_as_it_was() {
    let mut rig = LiveRig::playing(&tune(SINE, "", "", "0 C-6 i, 8 . . . F78"));
    rig.editor.set("break", |draft| {
        let cells = Arc::make_mut(&mut draft.pattern(0, Position::FIRST).unwrap().cells);
        cells.set(Slot { row: Row(8), column: 0 }, ". . . F00".parse().unwrap());
    });
    assert_near(rig.listen(1.5).at(1.4).key(), 84.0, 0.01);
    assert_eq!(rig.live.errors[0].cell(), Some(CellAddress { row: Row(8), ..CellAddress::default() }));
}

#[test]
fn an_edit_and_the_metronome_reach_an_engine_whose_queue_was_full() {
    let mut rig = LiveRig::new(&tune(SINE, "", "", ""));
    for _ in 0..2000 {
        rig.live.stop();
    }
    rig.editor.set("slow down", |draft| draft.song().bpm = 60.0);
    rig.has_metronome = true;
    rig.listen(0.1);
    rig.listen(0.1);

    rig.live.play(CellAddress::default(), Extent::Song);
    assert_eq!(onset_milliseconds(&rig.listen(1.9)), [0.0, 1000.0]);
}

#[test]
fn mashed_keys_sound_at_once_take_no_voice_from_the_song_and_all_end() {
    let text = tune("wave = 'sine'\ngain = -30", "", "", "0 C-4 i");
    let mut rig = LiveRig::playing(&text);
    for key in (60..110).filter_map(Key::from_midi) {
        rig.press(key);
    }
    assert!(rig.listen(0.5).part(0.0, 0.002).level() > 3.0 * play(&text, 0.1).level());

    rig.live.release_all();
    assert!(rig.listen(0.5).part(0.2, 0.5).0 == play(&text, 1.0).part(0.7, 1.0).0);
}

#[test]
fn mute_silences_a_channel_and_the_metronome_marks_beats() {
    let mut rig = LiveRig::new(&tune(SINE, "", "", "0 C-4 i"));
    rig.editor.toggle_mute(0);
    rig.has_metronome = true;
    rig.listen(0.1);

    rig.live.play(CellAddress::default(), Extent::Song);
    assert_eq!(onset_milliseconds(&rig.listen(1.9)), [0.0, 500.0, 1000.0, 1500.0]);
}

#[test]
fn a_steady_note_stands_still_in_the_waveform() {
    let note = play(&tune("wave = 'saw'", "", "", "0 D-3 i"), 1.0);
    let shown_at = |seconds: f64| triggered(&note.part(seconds - 0.17, seconds).0, 1200)[..100].to_vec();
    for (earlier, later) in shown_at(0.5).into_iter().zip(shown_at(0.7713)) {
        assert!((earlier - later).abs() < 0.005);
    }
}

fn onset_milliseconds(signal: &Signal) -> Vec<f64> {
    signal.onsets().iter().map(|seconds| (1e3 * seconds).round()).collect()
}
