//! Adds an instrument to the project for each MIDI program and drum that a file plays.

use std::collections::HashMap;

use keyon_bank::Envelope;
use keyon_project::presets::PRESETS;
use keyon_project::{Instrument, MidiPatch, Name, Project};

use super::general_midi;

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

    /// The name of a patch's instrument, which is added to the project the first time.
    pub fn get_or_add(&mut self, patch: MidiPatch) -> Name {
        self.names.entry(patch).or_insert_with(|| add_instrument(self.project, patch)).clone()
    }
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
