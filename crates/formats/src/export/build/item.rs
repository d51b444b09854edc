//! One song or sound of a build, and the names of its files.

use keyon_project::compile::CompileError;
use keyon_project::compile::{Compiled, compile_songs};
use keyon_project::{Name, Project};

use crate::export::report::AudioFile;
use crate::export::stream::has_notes;

/// Windows keeps these names for devices, whatever their extension.
const DEVICES: [&str; 4] = ["CON", "PRN", "AUX", "NUL"];
/// Windows keeps these too, when one digit follows.
const NUMBERED_DEVICES: [&str; 2] = ["COM", "LPT"];

/// A song or a sound, with the audio that has been written of it.
pub struct BuildItem<'a> {
    pub name: &'a str,
    /// A bank of this item alone.
    pub compiled: Compiled,
    pub files: Vec<BuiltFile>,
}

pub struct BuiltFile {
    /// The path inside the build's folder, with forward slashes on every system.
    pub relative_path: String,
    pub audio: AudioFile,
}

impl<'a> BuildItem<'a> {
    /// Every song and then every sound. Each is compiled only when the iterator comes to it.
    pub fn all_of(project: &'a Project) -> impl Iterator<Item = Result<Self, Vec<CompileError>>> {
        let songs = project.songs.keys().enumerate().map(|(index, name)| {
            let compiled = compile_songs(project, [index])?;
            Ok(Self::new(name, compiled))
        });
        let sounds = project.sounds.keys().enumerate().map(|(index, name)| {
            let compiled = compile_songs(project, [])?.with_sounds(project, index..index + 1);
            Ok(Self::new(name, compiled))
        });
        songs.chain(sounds)
    }

    fn new(name: &'a Name, compiled: Compiled) -> Self {
        Self { name: name.as_str(), compiled, files: Vec::new() }
    }

    pub fn is_song_without_notes(&self) -> bool {
        self.compiled.bank.songs.first().is_some_and(|song| !has_notes(song))
    }

    /// Where its audio goes inside the build's folder. A name has no dots or slashes, so it cannot lead elsewhere.
    pub fn relative_path(&self, extension: &str) -> String {
        let folder = if self.compiled.bank.songs.is_empty() { "sounds" } else { "songs" };
        // No name has a `~`, so one that is added cannot clash.
        let escape = if is_windows_device(self.name) { "~" } else { "" };
        format!("{folder}/{}{escape}.{extension}", self.name)
    }
}

fn is_windows_device(name: &str) -> bool {
    let name = name.to_uppercase();
    match name.strip_suffix(|last: char| last.is_ascii_digit()) {
        Some(before_digit) => NUMBERED_DEVICES.contains(&before_digit),
        None => DEVICES.contains(&name.as_str()),
    }
}
