//! The engine as the editor steers it, with the tests in the place of the device.

use keyon_bank::FULL_VOLUME;
use keyon_engine::authoring::Studio;
use keyon_engine::{Bank, Renderer};

use super::live::Live;
use super::scope::triggered;
use super::*;
use crate::edit::{Draft, Editor};
use keyon_project::Key;
use keyon_project::compile::CellAddress;
use keyon_tools::testing::*;

struct Session {
    editor: Editor,
    live: Live,
    renderer: Renderer,
    has_metronome: bool,
}

impl Session {
    fn new(text: &str) -> Self {
        let (studio, renderer) = Studio::open(&Bank::default(), RATE).unwrap();
        let mut session =
            Self { editor: Editor::new(project(text)), live: Live::default(), renderer, has_metronome: false };
        session.live.connect(Some(studio));
        session.listen(0.1);
        session
    }

    fn playing(text: &str) -> Self {
        let mut session = Self::new(text);
        session.live.play(CellAddress::default(), Extent::Song);
        session
    }

    fn listen(&mut self, seconds: f64) -> Sound {
        self.live.sync(&self.editor, self.has_metronome);
        let mut frames = vec![[0.0; 2]; (seconds * f64::from(RATE)).round() as usize];
        self.renderer.render(frames.as_flattened_mut());
        Sound::of(&frames)
    }

    fn press(&mut self, key: Key) {
        self.live.press(KeySource::Midi(key), key, FULL_VOLUME, &self.editor, self.editor.project(), 0);
    }
}

#[test]
fn the_editor_plays_what_is_exported() {
    assert!(Session::playing(crate::edit::library::DEMO).listen(8.0).0 == play(crate::edit::library::DEMO, 8.0).0);
}

#[test]
fn playing_from_a_row_has_the_state_of_a_full_play_through() {
    let mut session =
        Session::new(&tune(SINE, "", "order = ['a', 'b']\npatterns.b = '6 E-6'", "0 C-6 i 40 F3C, 2 . . . PC0"));
    session.live.play(CellAddress { position: 1, channel: 0, row: 4 }, Extent::Song);
    let sound = session.listen(1.0);
    assert_near(sound.at(0.45).key(), 84.5, 0.02);
    assert_near(sound.at(0.55).key(), 88.5, 0.02);
    assert_near(sound.at(0.45).level(), 0.5, 0.01);
}

#[test]
fn a_looped_position_repeats_and_one_row_ends() {
    let mut session = Session::new(&tune(SINE, "rows = 4", "order = ['a', 'a +2', 'a +4']", "0 C-6 i, 1 G-6"));
    let second = CellAddress { position: 1, ..CellAddress::default() };
    session.live.play(second, Extent::Loop(1..2));
    let sound = session.listen(2.0);
    assert_eq!([0.05, 0.55, 1.55].map(|seconds| sound.at(seconds).key().round()), [86.0; 3]);
    session.live.play(second, Extent::Row(second));
    let sound = session.listen(0.5);
    assert_eq!((sound.at(0.1).key().round(), sound.part(0.2, 0.5).level()), (86.0, 0.0));
}

#[test]
fn an_edit_during_playback_is_heard_at_its_row_and_disturbs_nothing_before() {
    let mut session = Session::playing(&tune(SINE, "", "mix = { echo = 0.5, reverb = 0.3 }", "0 C-4 i . 437"));
    let mut heard = session.listen(0.3).0;
    session.editor.go_to_row(8);
    session.editor.enter_note("G-4".parse().unwrap(), None);
    heard.extend(session.listen(1.2).0);
    assert!(heard == Sound::of(&render_project(session.editor.project(), RATE, 1.5)).0);
}

#[test]
fn moving_any_control_while_a_note_sounds_makes_no_click() {
    fn instrument(draft: &mut Draft) -> &mut keyon_project::Instrument {
        std::sync::Arc::make_mut(&mut draft.project.instruments[0])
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
    for ((name, change), seconds) in
        changes.into_iter().flat_map(|change| [1.0, 1.002, 1.004].map(|seconds| (change, seconds)))
    {
        let mut session = Session::playing(&text);
        let mut heard = session.listen(seconds).part(0.9, seconds);
        session.editor.set(name, change);
        heard.0.extend(session.listen(0.8).0);
        // A jump over the note's whole amplitude would be 0.125; its own steepest step is under 0.004.
        assert!(heard.steepest_step() < 0.008, "{name}: {}", heard.steepest_step());
    }
}

#[test]
fn deleting_the_playing_note_channel_or_position_releases_it_and_goes_on() {
    let second = "order = ['a', 'a +7']\n[[songs.main.channels]]\nname = 'two'\norder = ['.', '.']";
    for (delete, next_key) in [
        (Editor::clear as fn(&mut Editor), None),
        (Editor::delete_channel, None),
        (Editor::delete_positions, Some(91.0)),
    ] {
        let mut session = Session::playing(&tune(SINE, "", second, "0 C-6 i"));
        session.listen(0.5);
        delete(&mut session.editor);
        let after = session.listen(0.3).part(0.1, 0.3);
        assert_eq!((after.level() > 0.0).then(|| after.key().round()), next_key);
        assert!(session.live.extent().is_some());
    }
}

#[test]
fn a_song_that_stops_compiling_plays_on_as_it_was() {
    let mut session = Session::playing(&tune(SINE, "", "", "0 C-6 i, 8 . . . F78"));
    session.editor.set("break", |draft| {
        _ = std::sync::Arc::make_mut(&mut draft.pattern(0, 0).unwrap().cells).insert(8, ". . . F00".parse().unwrap())
    });
    assert_near(session.listen(1.5).at(1.4).key(), 84.0, 0.01);
    assert_eq!(session.live.faults[0].spot, Some(CellAddress { row: 8, ..CellAddress::default() }));
}

#[test]
fn mashed_keys_sound_at_once_take_no_voice_from_the_song_and_all_end() {
    let text = tune("wave = 'sine'\ngain = -30", "", "", "0 C-4 i");
    let mut session = Session::playing(&text);
    (60..110).filter_map(Key::from_midi).for_each(|key| session.press(key));
    assert!(session.listen(0.5).part(0.0, 0.002).level() > 3.0 * play(&text, 0.1).level());
    session.live.release_all();
    assert!(session.listen(0.5).part(0.2, 0.5).0 == play(&text, 1.0).part(0.7, 1.0).0);
}

#[test]
fn mute_silences_a_channel_and_the_metronome_marks_beats() {
    let mut session = Session::new(&tune(SINE, "", "", "0 C-4 i"));
    session.editor.toggle_mute(0);
    session.has_metronome = true;
    session.listen(0.1);
    session.live.play(CellAddress::default(), Extent::Song);
    let onsets = session.listen(1.9).onsets();
    assert_eq!(onsets.iter().map(|onset| (1e3 * onset).round()).collect::<Vec<_>>(), [0.0, 500.0, 1000.0, 1500.0]);
}

#[test]
fn a_steady_note_stands_still_in_the_waveform() {
    let sound = play(&tune("wave = 'saw'", "", "", "0 D-3 i"), 1.0);
    let [first, later] = [0.5, 0.7713].map(|end| triggered(&sound.part(end - 0.17, end).0, 1200)[..100].to_vec());
    assert!(first.iter().zip(later).all(|(a, b)| (a - b).abs() < 0.005));
}
