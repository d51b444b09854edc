//! The editor, without a window.

use keyon::Bench;
use keyon_tools::race::{median, quantile};

use crate::RATE_HZ;
use crate::songs::SeededSong;
use crate::timing::milliseconds;

const STEPS: u16 = 200;
/// A step stands for one picture at 60 a second.
const STEP_FRAMES: usize = RATE_HZ as usize / 60;

const LAYER: &str = r#"
[[sounds.two-seconds.layers]]
wave = "WAVE"
length = 1
pitch = [[0, 900], [0.5, 300], [2, 80]]
volume = [[0, 0], [2, -12]]
envelope = { release = 1 }
filter = { cutoff = [[0, 8000], [2, 400]], resonance = 0.3 }
"#;

#[derive(Clone, Copy, PartialEq)]
enum SongState {
    Playing,
    Stopped,
}

/// Writes a project with one sound, which has a layer for each wave.
fn sound_project(waves: &[&str], layer_keys: &str) -> String {
    let mut text = "format = 1\n".to_owned();
    for wave in waves {
        text += &LAYER.replace("WAVE", wave);
        text += layer_keys;
    }
    text
}

/// Returns the milliseconds of each step, which is given its number from 1. The renderer's own time is left out.
fn time_steps(project_text: &str, song: SongState, mut step: impl FnMut(&mut Bench, u16)) -> Vec<f64> {
    let (mut editor, mut renderer) = Bench::open(project_text);
    editor.frame();
    if song == SongState::Playing {
        editor.play_or_stop();
    }

    let mut times = Vec::with_capacity(STEPS.into());
    for number in 1..=STEPS {
        renderer.render(&mut [0.0; 2 * STEP_FRAMES]);
        times.push(milliseconds(|| step(&mut editor, number)));
    }
    times
}

fn report(name: &str, times: &[f64]) {
    println!("{name}: {:.1} ms, and {:.1} ms in 95 of 100", median(times), quantile(times, 0.95));
}

/// Measures typing a note into a long song while it plays.
pub fn edit() {
    for (name, positions, instrument_keys) in [
        ("27,000 notes, no gates", 39, ""),
        ("27,000 notes, all gated", 39, "gate = 80"),
        ("270,000 notes, all gated", 390, "gate = 80"),
    ] {
        let song = SeededSong { channels: 16, positions, waves: 8, instrument_keys, ..SeededSong::default() };
        let type_note = |editor: &mut Bench, number: u16| editor.type_note(i32::from(number % 17) - 30);
        let times = time_steps(&song.text(), SongState::Playing, type_note);
        report(&format!("One edit of a song of {name}"), &times);
    }
}

/// Measures drawing a wide song while it plays, and counts the frames that an idle editor asks for.
pub fn frame() {
    let text = SeededSong { channels: 32, positions: 16, waves: 8, ..SeededSong::default() }.text();
    let times = time_steps(&text, SongState::Playing, |editor, _| assert!(editor.frame()));
    report("A frame with 32 channels playing", &times);

    // The first half is for animations to end in.
    let mut repaints = 0;
    time_steps(&text, SongState::Stopped, |editor, number| {
        let wants_repaint = editor.frame();
        if wants_repaint && number > STEPS / 2 {
            repaints += 1;
        }
    });
    println!("Idle and silent: {repaints} of {} frames ask for another", STEPS / 2);
}

/// Measures drawing all the notes of a playing song in the piano roll.
pub fn roll() {
    for (name, channels, positions) in [("16 channels", 16, 40), ("one channel", 1, 636)] {
        let text = SeededSong { channels, positions, waves: 8, ..SeededSong::default() }.text();
        let mut note_count = 0;
        let times = time_steps(&text, SongState::Playing, |editor, number| {
            if number == 1 {
                note_count = editor.show_whole_roll();
            }
            editor.frame();
        });
        report(&format!("A frame with {note_count} notes of {name} in the roll"), &times);
    }
}

/// Measures a frame in which a sound changes. Its new picture is drawn on another thread.
pub fn redraw() {
    let three_waves = ["noise", "square", "saw"];
    let drag = |editor: &mut Bench, number: u16| {
        editor.set_first_pitch(900.0 + f32::from(number));
        editor.frame();
    };
    for (name, text) in [
        ("1 layer", sound_project(&["square"], "")),
        ("3 layers", sound_project(&three_waves, "")),
        ("3 layers, echo and reverb", sound_project(&three_waves, "echo = 0.2\nreverb = 0.2\n")),
        ("8 layers", sound_project(&three_waves.repeat(3)[..8], "")),
    ] {
        let times = time_steps(&text, SongState::Stopped, drag);
        report(&format!("A frame while dragging in a 2 s sound of {name}"), &times);
    }
}
