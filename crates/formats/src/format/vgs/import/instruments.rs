//! Makes an instrument of each patch and gate that a VGS song's notes have.

use indexmap::IndexMap;
use keyon_bank::{Envelope, Voice, limits};
use keyon_project::console::{self, TONE_WAVES};
use keyon_project::{Instrument, Name, Project};

use super::performance::{GateShare, VgsEvent, VgsPatch, VgsPerformance};
use crate::format::remark::RemarkCounts;

/// What sets one instrument apart from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GatedPatch {
    patch: VgsPatch,
    gate: GateShare,
}

impl GatedPatch {
    fn of(note: &VgsEvent) -> Self {
        Self { patch: note.patch, gate: note.gate }
    }
}

/// The names of a song's instruments, in the order that its channels use them.
pub struct VgsInstruments {
    names: IndexMap<GatedPatch, Name>,
}

impl VgsInstruments {
    /// Finds the instruments. If they are too many for a project, the notes lose their gates, which makes them fewer.
    pub fn choose(performance: &mut VgsPerformance) -> Self {
        let instruments = Self::of_notes(performance);
        if instruments.names.len() <= limits::INSTRUMENTS {
            return instruments;
        }
        for event in performance.channels.iter_mut().flat_map(|channel| &mut channel.events) {
            event.gate = GateShare::FULL;
        }
        Self::of_notes(performance)
    }

    /// Names instruments after the macros that set them, or else after their tones. It stops one past the limit.
    fn of_notes(performance: &VgsPerformance) -> Self {
        let mut names = IndexMap::new();
        for note in performance.notes() {
            if names.len() > limits::INSTRUMENTS {
                break;
            }
            let gated_patch = GatedPatch::of(note);
            if !names.contains_key(&gated_patch) {
                let macro_name = note.mml.and_then(|state| state.patch_macro.as_deref());
                let name = Name::from_any(macro_name.unwrap_or(wave_name(note.patch))).made_unique(names.values());
                names.insert(gated_patch, name);
            }
        }
        Self { names }
    }

    pub fn add_to(&self, project: &mut Project, remarks: &mut RemarkCounts) {
        for (&gated_patch, name) in &self.names {
            project.instruments.insert(name.clone(), instrument(gated_patch, remarks).into());
        }
    }

    pub fn for_note(&self, note: &VgsEvent) -> Option<&Name> {
        self.names.get(&GatedPatch::of(note))
    }

    /// The instrument to switch to when a patch changes between notes, if the change can be heard.
    ///
    /// Only the release and the pitch-down can, so any instrument with those will do. One with the attack too is best.
    pub fn for_change(&self, old: VgsPatch, new: VgsPatch) -> Option<&Name> {
        let has_new_tail = |patch: VgsPatch| {
            patch.release_samples == new.release_samples && patch.pitch_down_samples == new.pitch_down_samples
        };
        if has_new_tail(old) {
            return None;
        }
        let candidates = self.names.iter().filter(|(known, _)| has_new_tail(known.patch));
        let (_, name) = candidates.min_by_key(|(known, _)| known.patch.attack_samples != new.attack_samples)?;
        Some(name)
    }
}

fn wave_name(patch: VgsPatch) -> &'static str {
    TONE_WAVES[usize::from(patch.tone)]
}

fn instrument(GatedPatch { patch, gate }: GatedPatch, remarks: &mut RemarkCounts) -> Instrument {
    let envelope = Envelope {
        attack_seconds: limited_seconds(patch.attack_samples, remarks),
        release_seconds: limited_seconds(patch.release_samples, remarks),
        ..Envelope::default()
    };
    Instrument {
        voice: Voice { envelope, ..Voice::new(Name::from_any(wave_name(patch))) },
        pitch_down_seconds: limited_seconds(patch.pitch_down_samples, remarks),
        gate_percent: gate.0 as f32 / GateShare::ONE_PERCENT.0 as f32,
        ..Instrument::default()
    }
}

fn limited_seconds(samples: u32, remarks: &mut RemarkCounts) -> f32 {
    let seconds = console::seconds(samples);
    if seconds > Envelope::ATTACK.max {
        remarks.count("envelope or pitch-down times were shortened to 60 s");
    }
    seconds.min(Envelope::ATTACK.max)
}
