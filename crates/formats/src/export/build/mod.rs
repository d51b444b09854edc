//! Everything that a game needs of a project, in one folder.

mod constants;
mod manifest;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use keyon_bank::{BankData, encode};
use keyon_engine::authoring::IntoBank;

use super::{AudioFile, AudioOptions, Progress, Subject, has_notes};
use crate::error::Failure;
use crate::files;
use crate::format::wav::{Encoding, WavFormat};
use keyon_project::compile::{Compiled, compile};
use keyon_project::{BuildFormat, Project};

const BANK_FILE: &str = "bank.kob";
/// Windows keeps these for devices, whatever their extension.
const DEVICES: [&str; 4] = ["CON", "PRN", "AUX", "NUL"];
const NUMBERED_DEVICES: [&str; 2] = ["COM", "LPT"];

/// A song or a sound, with its audio.
struct Item<'a> {
    /// A bank of it alone.
    compiled: Compiled,
    name: &'a str,
    /// With their paths inside the folder.
    files: Vec<(String, AudioFile)>,
}

/// Remembers what it has written, so that another build renders only what has changed.
#[derive(Default)]
pub struct Builder {
    written: HashMap<PathBuf, (BankData, Vec<String>, WavFormat, AudioFile)>,
}

/// A name has no dots or slashes, so it cannot leave its folder. No name has a `~`, so one added cannot clash.
fn file_stem(name: &str) -> String {
    let upper = name.to_uppercase();
    let is_numbered = |device: &&str| {
        upper.strip_prefix(device).is_some_and(|rest| rest.len() == 1 && rest.chars().all(|it| it.is_ascii_digit()))
    };
    if DEVICES.contains(&upper.as_str()) || NUMBERED_DEVICES.iter().any(is_numbered) {
        format!("{name}~")
    } else {
        name.to_owned()
    }
}

impl Builder {
    /// `whole` is all of `project`, compiled. Returns warnings.
    pub fn build(
        &mut self,
        project: &Project,
        whole: &BankData,
        origin: &Path,
        folder: &Path,
        progress: &Progress,
    ) -> Result<Vec<String>, Failure> {
        let in_origin = |cause: String| Failure::in_file(origin, cause);
        if whole.sounds.is_empty() && !whole.songs.iter().any(has_notes) {
            return Err(in_origin("it has no notes".into()));
        }
        let constants = constants::of(whole).map_err(in_origin)?;
        let bank =
            whole.clone().into_bank().and_then(|_| Ok(encode(whole)?)).map_err(|error| in_origin(error.to_string()))?;
        // First, so that a game that reloads it need not wait for the audio.
        write_if_changed(&folder.join(BANK_FILE), &bank)?;

        let songs = project.songs.keys().enumerate().map(|(index, name)| (name, compile(project, [index])));
        let sounds = project.sounds.keys().enumerate();
        let sounds = sounds
            .map(|(index, name)| (name, compile(project, []).map(|it| it.with_sounds(project, index..index + 1))));
        let (mut formats, mut items, mut warnings) = (project.build.formats.clone(), Vec::new(), Vec::new());
        formats.sort();
        formats.dedup();
        progress.expect_steps(formats.len() * (project.songs.len() + project.sounds.len()));
        for (name, compiled) in songs.chain(sounds) {
            let compiled = compiled.map_err(|faults| in_origin(faults[0].to_string()))?;
            let mut item = Item { compiled, name: name.as_str(), files: Vec::new() };
            let is_empty = item.compiled.bank.songs.first().is_some_and(|song| !has_notes(song));
            warnings.extend(is_empty.then(|| format!("warning: song `{name}` has no notes, and gets no audio")));
            for &format in formats.iter().filter(|_| !is_empty) {
                item.files.push(self.audio(&item, format, project.build.rate_hz as u32, origin, folder, progress)?);
            }
            warnings
                .extend(item.files.iter().any(|(_, file)| file.is_clipped).then(|| format!("warning: `{name}` clips")));
            items.push(item);
        }
        write_if_changed(&folder.join("manifest.json"), manifest::text(project, &items).as_bytes())?;
        write_if_changed(&folder.join("names.rs"), constants::rust(&constants).as_bytes())?;
        write_if_changed(&folder.join("names.h"), constants::c(&constants).as_bytes()).map(|()| warnings)
    }

    fn audio(
        &mut self,
        item: &Item,
        format: BuildFormat,
        rate_hz: u32,
        origin: &Path,
        folder: &Path,
        progress: &Progress,
    ) -> Result<(String, AudioFile), Failure> {
        let Compiled { bank, track_names: names, .. } = &item.compiled;
        let (encoding, extension) =
            if format == BuildFormat::Ogg { (Encoding::Ogg, "ogg") } else { (Encoding::Wav, "wav") };
        let inside =
            format!("{}/{}.{extension}", if bank.songs.is_empty() { "sounds" } else { "songs" }, file_stem(item.name));
        let (path, format) = (folder.join(&inside), WavFormat { rate_hz, encoding, ..WavFormat::default() });
        if let Some((.., file)) =
            self.written.get(&path).filter(|it| (&it.0, &it.1, it.2) == (bank, names, format) && path.exists())
        {
            progress.finish_step();
            return Ok((inside, file.clone()));
        }
        files::create_folder_of(&path)?;
        let options = AudioOptions { format, ..AudioOptions::default() };
        let file = Subject { bank, variant: 0, names, origin }.write(options, &path, progress)?.remove(0);
        self.written.insert(path, (bank.clone(), names.clone(), format, file.clone()));
        Ok((inside, file))
    }
}

/// A file that stays as it is does not set off the game's own build or reload.
fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    files::create_folder_of(path)?;
    if files::read(path).is_ok_and(|old| old == bytes) { Ok(()) } else { files::write(path, bytes) }
}
