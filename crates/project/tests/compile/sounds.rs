//! Sounds in a project: in the grid, saved, and with mistakes.

use std::sync::Arc;

use keyon_project::Sound;
use keyon_project::file::ProjectText;
use keyon_tools::testing::{assert_near, play, play_first_sound, project, sound_text, tune};

#[test]
fn a_sound_in_the_grid_is_the_sound_and_other_keys_transpose_it() {
    let layers = ["wave = 'sine'; pitch = [[0, 900], [0.1, 700]]", "wave = 'noise'; start = 0.15; length = 0.02"];
    let sound = sound_text("gain = 3", &layers);
    let text = tune("sound = 's'", "", "", "0 C-4 i, 4 C-5") + sound.trim_start_matches("format = 1");

    let in_song = play(&text, 1.0);
    let alone = play_first_sound(&project(&text), 0.5);
    assert_eq!(in_song.part(0.0, 0.5).samples(), alone.samples());
    assert_near(in_song.at(0.55).hz(), 2.0 * alone.at(0.05).hz(), 2.0);
}

/// Opens a project's text, changes its first sound, and gives the text that is saved.
fn saved_after(text: &str, change: impl FnOnce(&mut Sound)) -> String {
    let opened = ProjectText::read(text).unwrap();
    let mut project = opened.project.clone();
    change(Arc::make_mut(&mut project.sounds[0]));
    ProjectText::write(&project, Some(&opened)).unwrap().text().to_owned()
}

#[test]
fn saving_keeps_the_comments_of_a_sounds_layers() {
    let first = "# first; wave = 'sine'; pitch = 'A-4'";
    let second = "# second; wave = 'saw'; phase = 0.5; pan = -1";
    let text = sound_text("", &[first, second]);

    let panned = saved_after(&text, |sound| sound.layers[1].placement.pan = 1.0);
    assert_eq!(panned, text.replace("pan = -1", "pan = 1"));

    let without_first = saved_after(&text, |sound| {
        sound.layers.remove(0);
    });
    assert_eq!(without_first, sound_text("", &[second]).replace("\n\n", "\n"));
}

/// Checks the first problem in a sound that has these keys and this one layer.
#[track_caller]
fn assert_problem(sound: &str, layer: &str, line: usize, cause: &str) {
    let problems = ProjectText::read(&sound_text(sound, &[layer])).unwrap_err();
    let problem = &problems[0];
    assert_eq!(problem.line, line, "{problem}");
    assert!(problem.cause.to_string().contains(cause), "{problem}");
}

#[test]
fn a_mistake_in_a_layer_has_its_line_and_cause() {
    assert_problem("", "wave = 'sine'; pitch = [[0.2, 100], [0.1, 200]]", 6, "order of time");
    assert_problem("", "wave = 'sine'; pitch = [100, 200]", 6, "like [[0, 880]");
    assert_problem("", "wave = 'sine'; pitch = []", 6, "1 to 64 points");
    assert_problem("", "wave = 'sine'; pitch = 'H-4'", 6, "not a note");
    assert_problem("", "wave = 'sine'; length = 0", 6, "length must be from 0.001");
    assert_problem("", "wave = 'sine'; filter = { cutoff = [[0, 100], [1, nan]] }", 6, "cutoff must be");
    assert_problem("", "wave = 'sinus'", 5, "no wave or sample `sinus`");
}

#[test]
fn a_mistake_in_a_sound_or_in_its_instrument_has_its_line_and_cause() {
    assert_problem("loop = [1, 0.5]", "wave = 'sine'", 3, "after its start");
    assert_problem("[instruments.i]\nsound = 'z'", "wave = 'sine'", 4, "no sound `z`");
    assert_problem("[instruments.i]\nsound = 's'\nwave = 'saw'", "wave = 'sine'", 4, "has only `gain`");
}
