//! Adds an instrument to the project for each MIDI program that a file plays, and a kit for its drums.

use std::collections::HashMap;
use std::sync::Arc;

use keyon_bank::Envelope;
use keyon_project::presets::PRESETS;
use keyon_project::{Instrument, Key, KeyRange, MidiPatch, Name, Project, Zone};

use super::general_midi;

pub const KIT_NAME: &str = "drums";
const SHORTEST_DRUM_RELEASE_SECONDS: f32 = 0.25;

/// The instruments that have been copied from the presets into a project.
pub struct PresetInstruments<'a> {
    project: &'a mut Project,
    names: HashMap<MidiPatch, Name>,
}

impl<'a> PresetInstruments<'a> {
    pub fn new(project: &'a mut Project) -> Self {
        Self { project, names: HashMap::new() }
    }

    /// The name of the instrument for a note of this patch and key. What it needs is added the first time.
    pub fn get_or_add(&mut self, patch: MidiPatch, key: Key) -> Name {
        let is_drum = matches!(patch, MidiPatch::Drum(_));
        let patch = if is_drum { MidiPatch::Drum(key.midi().into()) } else { patch };
        let add = || {
            let name = add_instrument(self.project, patch);
            if is_drum { add_to_kit(self.project, key, name) } else { name }
        };
        self.names.entry(patch).or_insert_with(add).clone()
    }
}

/// Gives a drum its zone in the kit, and returns the kit's name.
fn add_to_kit(project: &mut Project, key: Key, drum: Name) -> Name {
    let name = Name::from_any(KIT_NAME);
    let instrument = Arc::make_mut(project.instruments.entry(name.clone()).or_default());
    let zones = &mut instrument.kit.get_or_insert_default().zones;

    // The drum presets are tuned to be played at C-4.
    zones.push(Zone { keys: KeyRange::of_one(key), instrument: drum, note: Some(Key::MIDDLE_C) });
    zones.sort_by_key(|zone| zone.keys.lowest);
    name
}

fn add_instrument(project: &mut Project, patch: MidiPatch) -> Name {
    let preset_name = Name::from_any(general_midi::preset(patch));
    let mut instrument = Instrument::clone(&PRESETS.instruments[&preset_name]);
    instrument.midi = Some(patch);
    if let MidiPatch::Drum(_) = patch {
        let_ring(&mut instrument.voice.envelope);
    }

    for (wave_name, wave) in &PRESETS.waves {
        if instrument.voice.generators.contains(wave_name) {
            project.waves.insert(wave_name.clone(), wave.clone());
        }
    }

    let name = preset_name.made_unique(project.instruments.keys());
    project.instruments.insert(name.clone(), instrument.into());
    name
}

/// Lets a drum ring on after its note-off, which often comes at once.
fn let_ring(envelope: &mut Envelope) {
    let ring_seconds = if envelope.sustain == 0.0 { envelope.decay_seconds } else { SHORTEST_DRUM_RELEASE_SECONDS };
    envelope.release_seconds = envelope.release_seconds.max(ring_seconds);
}
