//! What the compiler makes: a bank, and the names that a bank does not keep.

use std::ops::Range;

use keyon_bank::{self as bank, BankData};

use crate::instrument::MidiPatch;
use crate::name::Name;
use crate::project::Project;

/// A bank, with what the editor and the exporters need to know besides.
pub struct Compiled {
    pub bank: BankData,
    /// The project's name for each of the bank's instruments.
    pub instrument_names: Vec<Name>,
    /// What each of the bank's instruments becomes in a MIDI file.
    pub midi_voices: Vec<Option<MidiPatch>>,
    /// The first song's title, and then the names of its channels.
    pub track_names: Vec<String>,
}

impl From<BankData> for Compiled {
    fn from(bank: BankData) -> Self {
        Self { bank, instrument_names: Vec::new(), midi_voices: Vec::new(), track_names: Vec::new() }
    }
}

impl Compiled {
    /// Puts compiled songs together with the instruments that their records refer to.
    pub(super) fn of_songs(project: &Project, songs: Vec<bank::Song>, instrument_names: Vec<Name>) -> Self {
        let used = || instrument_names.iter().map(|name| &project.instruments[name]);
        let instruments = used().map(|instrument| instrument.resolve(project)).collect();
        let midi_voices = used().map(|instrument| instrument.midi).collect();
        let track_names = songs.first().and_then(|song| track_names(project, song)).unwrap_or_default();

        let bank = BankData { equalizer: project.equalizer, songs, instruments, ..BankData::default() };
        Self { bank, instrument_names, midi_voices, track_names }
    }

    /// Gives the bank the project's sounds of these indices.
    pub fn with_sounds(mut self, project: &Project, indices: Range<usize>) -> Self {
        let sounds = project.sounds[indices].iter();
        self.bank.sounds = sounds.map(|(name, sound)| sound.resolve(name.as_str(), project)).collect();
        if !self.bank.sounds.is_empty() {
            self.bank.sound_bus = project.sound_bus;
        }
        self
    }
}

fn track_names(project: &Project, compiled: &bank::Song) -> Option<Vec<String>> {
    let song = project.songs.get(&Name::from_any(&compiled.name))?;
    let title = [&song.title, &project.title].into_iter().find(|title| !title.is_empty()).unwrap_or(&compiled.name);

    let mut names = vec![title.clone()];
    names.extend(song.channels.iter().map(|channel| channel.name.to_string()));
    Some(names)
}
