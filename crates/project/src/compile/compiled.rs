//! What the compiler makes: a bank, and the names that a bank does not keep.

use std::collections::BTreeMap;
use std::ops::Range;

use keyon_bank::{self as bank, BankData, Tick};

use super::error::CompileError;
use crate::instrument::MidiPatch;
use crate::meter::Meter;
use crate::name::Name;
use crate::project::Project;
use crate::song::Song;

/// A bank, with what the editor and the exporters need to know besides.
pub struct Compiled {
    pub bank: BankData,
    /// The project's name for each of the bank's instruments.
    pub instrument_names: Vec<Name>,
    /// What each of the bank's instruments becomes in a MIDI file.
    pub midi_voices: Vec<Option<MidiPatch>>,
    /// The first song's title, and then the names of its channels.
    pub track_names: Vec<String>,
    pub artist: String,
    /// The first song's meter from each tick on. A bank has only the number of beats in a bar.
    pub meters: BTreeMap<Tick, Meter>,
    /// What compiles, but is likely not what was meant.
    pub warnings: Vec<CompileError>,
}

impl From<BankData> for Compiled {
    fn from(bank: BankData) -> Self {
        Self {
            bank,
            instrument_names: Vec::new(),
            midi_voices: Vec::new(),
            track_names: Vec::new(),
            artist: String::new(),
            meters: BTreeMap::new(),
            warnings: Vec::new(),
        }
    }
}

impl Compiled {
    /// Puts compiled songs together with the instruments that their records refer to.
    pub(super) fn of_songs(project: &Project, songs: Vec<bank::Song>, instrument_names: Vec<Name>) -> Self {
        let used = || instrument_names.iter().map(|name| &project.instruments[name]);
        let instruments = used().map(|instrument| instrument.resolve(project)).collect();
        let midi_voices = used().map(|instrument| instrument.midi).collect();
        let first_song = songs.first().and_then(|song| project.songs.get_key_value(&Name::from_any(&song.name)));
        let track_names = first_song.map(|(name, song)| track_names(project, name, song)).unwrap_or_default();
        let meters = first_song.map(|(_, song)| meters(song)).unwrap_or_default();

        let bank = BankData { equalizer: project.equalizer, songs, instruments, ..BankData::default() };
        Self {
            bank,
            instrument_names,
            midi_voices,
            track_names,
            artist: project.artist.clone(),
            meters,
            warnings: Vec::new(),
        }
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

fn track_names(project: &Project, name: &Name, song: &Song) -> Vec<String> {
    let title = [&song.title, &project.title].into_iter().find(|title| !title.is_empty());

    let mut names = vec![title.cloned().unwrap_or_else(|| name.to_string())];
    names.extend(song.channels.iter().map(|channel| channel.name.to_string()));
    names
}

fn meters(song: &Song) -> BTreeMap<Tick, Meter> {
    let mut meters = BTreeMap::from([(Tick::ZERO, song.meter)]);
    for (settings, start) in song.positions.iter().zip(song.position_ticks()) {
        if let Some(meter) = settings.meter {
            meters.insert(start, meter);
        }
    }
    meters
}
