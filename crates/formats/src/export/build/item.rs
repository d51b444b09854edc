//! One song or sound of a build, and the names of its files.

use keyon_bank::Pass;
use keyon_engine::authoring::SectionExtent;
use keyon_project::Project;
use keyon_project::compile::CompileError;
use keyon_project::compile::{Compiled, compile_songs};

use crate::error::ExportError;
use crate::export::direction::start_in_section;
use crate::export::report::AudioFile;
use crate::export::stream::{first_records, has_notes};

/// Windows keeps these names for devices, whatever their extension.
const DEVICES: [&str; 4] = ["CON", "PRN", "AUX", "NUL"];
/// Windows keeps these too, when one digit follows.
const NUMBERED_DEVICES: [&str; 2] = ["COM", "LPT"];

const SONGS: &str = "songs";
const SOUNDS: &str = "sounds";
const SECTIONS: &str = "sections";
const LAYERS: &str = "layers";
/// The folders that a build puts audio in.
pub const FOLDERS: [&str; 4] = [SONGS, SOUNDS, SECTIONS, LAYERS];

/// A song, a sound or one section of a song, with the audio that has been written of it.
pub struct BuildItem {
    pub name: String,
    /// A bank of this item alone.
    pub compiled: Compiled,
    pub files: Vec<BuiltFile>,
    /// The files of each layer, by its name.
    pub layers: Vec<(String, Vec<BuiltFile>)>,
    pub sections: Vec<BuildItem>,
    folder: &'static str,
    /// The name of its files, without their suffixes.
    stem: String,
}

pub struct BuiltFile {
    /// The path inside the build's folder, with forward slashes on every system.
    pub relative_path: String,
    pub audio: AudioFile,
}

impl BuildItem {
    pub fn count_in(project: &Project) -> usize {
        project.songs.len() + project.sounds.len()
    }

    /// Compiles one item. `index` counts the songs and then the sounds.
    pub fn compile(project: &Project, index: usize) -> Result<Self, Vec<CompileError>> {
        let mut names = project.songs.keys().chain(project.sounds.keys());
        let name = names.nth(index).expect("the index is below the count").as_str();
        match index.checked_sub(project.songs.len()) {
            None => Ok(Self::new(name, SONGS, name, compile_songs(project, [index])?)),
            Some(sound) => {
                let compiled = compile_songs(project, [])?.with_sounds(project, sound..sound + 1);
                Ok(Self::new(name, SOUNDS, name, compiled))
            }
        }
    }

    fn new(name: &str, folder: &'static str, stem: &str, compiled: Compiled) -> Self {
        // No name has a `~`, so one that is added cannot clash.
        let escape = if is_windows_device(stem) { "~" } else { "" };
        let stem = format!("{stem}{escape}");
        Self {
            name: name.to_owned(),
            compiled,
            files: Vec::new(),
            layers: Vec::new(),
            sections: Vec::new(),
            folder,
            stem,
        }
    }

    /// Each section of a song, as a song that plays only that.
    pub fn split_into_sections(&self) -> Result<Vec<Self>, ExportError> {
        let mut items = Vec::new();
        for section in self.compiled.bank.songs.iter().flat_map(|song| &song.sections) {
            let mut compiled = Compiled::from(self.compiled.bank.clone());
            compiled.track_names.clone_from(&self.compiled.track_names);
            start_in_section(&mut compiled.bank, &section.name, SectionExtent::Alone)?;
            items.push(Self::new(&section.name, SECTIONS, &format!("{}-{}", self.name, section.name), compiled));
        }
        Ok(items)
    }

    pub fn loops(&self) -> bool {
        Pass::new(&first_records(&self.compiled.bank)).loop_step.is_some()
    }

    pub fn has_layers(&self) -> bool {
        self.compiled.bank.songs.first().is_some_and(|song| !song.layers.is_empty())
    }

    pub fn is_song_without_notes(&self) -> bool {
        self.compiled.bank.songs.first().is_some_and(|song| !has_notes(song))
    }

    /// Where its audio goes inside the build's folder. A name has no dots or slashes, so it cannot lead elsewhere.
    pub fn relative_path(&self, extension: &str, is_layered: bool) -> String {
        let folder = if is_layered { LAYERS } else { self.folder };
        format!("{folder}/{}.{extension}", self.stem)
    }
}

fn is_windows_device(name: &str) -> bool {
    let name = name.to_uppercase();
    match name.strip_suffix(|last: char| last.is_ascii_digit()) {
        Some(before_digit) => NUMBERED_DEVICES.contains(&before_digit),
        None => DEVICES.contains(&name.as_str()),
    }
}
