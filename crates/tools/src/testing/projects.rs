//! Reads, compiles and plays projects that a test knows to be valid.

use keyon_engine::authoring::IntoBank;
use keyon_engine::{Bank, Handle, Renderer};
use keyon_project::Project;
use keyon_project::compile::{compile_project, compile_songs};
use keyon_project::file::ProjectText;

use super::rendering::listen;
use super::signal::{RATE, Signal};

pub fn project(text: &str) -> Project {
    ProjectText::read(text).unwrap().project
}

/// The bank of a project's first song.
pub fn bank(project: &Project) -> Bank {
    compile_songs(project, [0]).unwrap().bank.into_bank().unwrap()
}

/// Renders the start of a project's first song, as stereo frames.
pub fn render_project(project: &Project, rate_hz: u32, seconds: f64) -> Vec<[f32; 2]> {
    let (mut handle, mut renderer) = keyon_engine::open(&bank(project), rate_hz).unwrap();
    handle.play_song(project.songs.keys()[0].as_str()).unwrap();

    let mut frames = vec![[0.0; 2]; (seconds * f64::from(rate_hz)) as usize];
    renderer.render(frames.as_flattened_mut());
    frames
}

/// Renders the start of the first song in a project's text.
pub fn play(text: &str, seconds: f64) -> Signal {
    Signal::of(&render_project(&project(text), RATE, seconds))
}

/// Opens all of a project's songs and sounds through a bank file, as a game does.
pub fn open_sounds(project: &Project) -> (Handle, Renderer) {
    let compiled = compile_project(project).unwrap();
    let file = keyon_bank::encode(&compiled.bank).unwrap();
    keyon_engine::open(&Bank::from_bytes(&file).unwrap(), RATE).unwrap()
}

/// Renders a project's first sound through a bank file, as a game plays it.
pub fn play_first_sound(project: &Project, seconds: f64) -> Signal {
    let (mut handle, mut renderer) = open_sounds(project);
    handle.play_sound(project.sounds.keys()[0].as_str()).unwrap();
    listen(&mut renderer, seconds)
}
