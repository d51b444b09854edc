//! Turns a module's instruments into Keyon's. One with several samples, or with notes moved, becomes a kit.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexSet;
use keyon_bank::{Envelope as Adsr, Filter, GAIN, Lfo, MacroTarget, Tone, Voice, limits};
use keyon_project::{Instrument, Key, KeyRange, Kit, Name, Project, Zone, rounded_to_places};

use super::model::{AutoVibrato, KeyAssignment, Kind, Module, ModuleInstrument, NOTES, NoteAction, key_of};
use super::samples::{Wave, add_wave};
use crate::format::remark::RemarkCounts;
use crate::format::tracker::CROSSFADE_SECONDS;
use crate::format::tracker::naming::{numbered_name, words_of};
use crate::format::tracker::pitch::ratio_of;

/// IT's filter is open at this cutoff, unless it has a resonance.
const OPEN_CUTOFF: u8 = 127;
/// A pitch envelope goes this far each way.
const PITCH_ENVELOPE_CENTS: f64 = 1_600.0;

/// The frequency of IT's cutoff, which takes 24 steps to an octave.
pub fn cutoff_hz(cutoff: u8) -> f64 {
    110.0 * ratio_of(3.0 + f64::from(cutoff) / 2.0)
}

/// Keyon's resonance for IT's. Both are highest at a peak of 24 dB.
pub fn resonance(value: u8) -> f64 {
    f64::from(value) / 128.0
}

/// What the notes of one sample in one instrument need to know.
#[derive(Clone)]
pub struct Playable {
    /// The name to write in the grid.
    pub name: Name,
    pub peak: f64,
    pub is_drawn: bool,
    /// The time after which the envelope has silenced a held note, and a released one.
    pub held_seconds: f64,
    pub release_seconds: f64,
}

/// The project's instruments, by the module's numbers of instrument and sample.
pub struct InstrumentLibrary {
    playables: HashMap<(usize, usize), Playable>,
}

impl InstrumentLibrary {
    /// Adds the instruments to `project`. Those that the patterns name come first, in case there is no room for all.
    pub fn new(module: &Module, tick_hz: f64, project: &mut Project, remarks: &mut RemarkCounts) -> Self {
        let used: HashSet<usize> = module.cells().filter_map(|cell| cell.instrument).collect();
        let mut numbers: Vec<usize> = (0..module.instruments.len()).collect();
        numbers.sort_by_key(|number| !used.contains(number));

        let swapped_in =
            module.cells().filter(|cell| cell.note.pitch().is_none()).filter_map(|cell| cell.instrument).collect();
        let mut maker = InstrumentMaker {
            module,
            tick_hz,
            project,
            waves: HashMap::new(),
            playables: HashMap::new(),
            numbers: HashMap::new(),
            swapped_in,
        };
        for number in numbers {
            let source = &module.instruments[number];
            if !maker.add(number, source) {
                remarks.count("instruments were left out, as a project has 256");
            } else if used.contains(&number) {
                for loss in &source.losses {
                    remarks.count(loss);
                }
                if source.volume_envelope.as_ref().is_some_and(|envelope| envelope.is_thinned()) {
                    remarks.count("long volume envelopes were given fewer steps");
                }
            }
        }
        // The members of kits go last, so that the list starts as the module's does.
        maker.project.instruments.sort_by_cached_key(|name, _| maker.numbers.get(name).copied().unwrap_or(usize::MAX));
        Self { playables: maker.playables }
    }

    pub fn playable(&self, instrument: usize, sample: usize) -> Option<&Playable> {
        self.playables.get(&(instrument, sample))
    }
}

struct InstrumentMaker<'a> {
    module: &'a Module,
    tick_hz: f64,
    project: &'a mut Project,
    /// The waves so far, by the module's numbers of their samples.
    waves: HashMap<usize, Wave>,
    playables: HashMap<(usize, usize), Playable>,
    /// The module's number of each instrument that is not a kit's member.
    numbers: HashMap<Name, usize>,
    /// The instruments that are named in a cell with no note.
    swapped_in: HashSet<usize>,
}

impl InstrumentMaker<'_> {
    /// Returns whether there was room.
    fn add(&mut self, number: usize, source: &ModuleInstrument) -> bool {
        let has_frames =
            |key: &KeyAssignment| self.module.samples.get(key.sample).is_some_and(|sample| !sample.frames.is_empty());
        let keys: Vec<_> =
            (0..NOTES as u8).filter_map(|note| Some((note, source.key(note).filter(has_frames)?))).collect();
        let samples: IndexSet<usize> = keys.iter().map(|(_, key)| key.sample).collect();
        let is_kit = samples.len() > 1 || keys.iter().any(|&(note, key)| key.note != note);
        if self.project.instruments.len() + samples.len() + usize::from(is_kit) > limits::INSTRUMENTS {
            return false;
        }
        let Some(&first_sample) = samples.first() else { return true };

        let label = format!("{:02}", number + 1);
        let has_name = !words_of(&source.name).is_empty();
        let own_name =
            numbered_name(if has_name { &source.name } else { &self.module.samples[first_sample].name }, &label);
        self.numbers.insert(own_name.clone(), number);

        let mut members = HashMap::new();
        for sample in samples {
            let (mut voice, playable) = self.voice(source, sample, &own_name);
            // Chip tunes change from wave to wave in the middle of a note.
            voice.keeps_phase =
                playable.is_drawn && self.swapped_in.contains(&number) && self.module.dialect.kind != Kind::It;
            if voice.keeps_phase {
                voice.envelope.attack_seconds = CROSSFADE_SECONDS;
            }
            let member_name =
                || numbered_name(&self.module.samples[sample].name, &format!("{label}s{}", members.len() + 1));
            let name = if is_kit { member_name() } else { own_name.clone() };
            self.project.instruments.insert(name.clone(), Arc::new(Instrument::of(voice)));
            self.playables.insert((number, sample), playable);
            members.insert(sample, name);
        }
        if is_kit {
            self.project.instruments.insert(own_name, Arc::new(Instrument::of_kit(kit(&keys, &members))));
        }
        true
    }

    fn voice(&mut self, source: &ModuleInstrument, sample_number: usize, name: &Name) -> (Voice<Name>, Playable) {
        let sample = &self.module.samples[sample_number];
        let wave = self.waves.entry(sample_number).or_insert_with(|| {
            let name = numbered_name(&sample.name, &format!("{:02}", sample_number + 1));
            add_wave(self.project, &name, sample, key_of(self.module.dialect.kind.base_note()))
        });
        let wave = wave.clone();

        let mut voice = Voice::new(wave.name);
        let gain = source.gain * sample.gain;
        voice.tone.gain_db = GAIN.clamp(rounded_to_places(20.0 * (gain * wave.gain).max(1e-6).log10(), 1));
        voice.tone.transpose_semitones = Tone::TRANSPOSE.clamp(rounded_to_places(wave.transpose_semitones, 2));
        voice.lfo = self.lfo(sample.vibrato);
        self.set_pitch_and_filter(&mut voice, source);

        let (held_seconds, release_seconds) = self.set_volume(&mut voice, source);
        let playable = Playable {
            name: name.clone(),
            peak: gain * wave.peak,
            is_drawn: wave.is_drawn,
            held_seconds,
            release_seconds,
        };
        (voice, playable)
    }

    fn lfo(&self, vibrato: AutoVibrato) -> Lfo {
        if vibrato.semitones == 0.0 || vibrato.cycles_per_tick == 0.0 {
            return Lfo::default();
        }
        Lfo {
            shape: vibrato.shape,
            rate_hz: Lfo::RATE.clamp(rounded_to_places(vibrato.cycles_per_tick * self.tick_hz, 2)),
            pitch_cents: Lfo::PITCH.clamp(rounded_to_places(100.0 * vibrato.semitones, 0)),
            fade_in_seconds: Lfo::FADE_IN.clamp(rounded_to_places(vibrato.fade_in_ticks / self.tick_hz, 2)),
            ..Lfo::default()
        }
    }

    fn set_pitch_and_filter(&self, voice: &mut Voice<Name>, source: &ModuleInstrument) {
        if let Some(envelope) = &source.pitch_envelope {
            let cents = |value: f64, _| (PITCH_ENVELOPE_CENTS * (2.0 * value - 1.0)).round();
            voice.macros[MacroTarget::Pitch as usize] = Some(envelope.to_macro(self.tick_hz, cents));
        }

        let cutoff = source.cutoff.unwrap_or(OPEN_CUTOFF);
        if cutoff < OPEN_CUTOFF || source.resonance > 0 || source.filter_envelope.is_some() {
            let cutoff_hz = rounded_to_places(cutoff_hz(cutoff), 0);
            voice.filter = Some(Filter {
                cutoff_hz,
                resonance: rounded_to_places(resonance(source.resonance), 2),
                ..Filter::default()
            });
        }
        if let Some(envelope) = &source.filter_envelope {
            // The envelope multiplies the cutoff, whose steps are half semitones.
            let semitones = |value: f64, _| (value - 1.0) * f64::from(cutoff) / 2.0;
            voice.macros[MacroTarget::Cutoff as usize] = Some(envelope.to_macro(self.tick_hz, semitones));
        }
    }

    /// Sets the volume macro, and the fade-out as the envelope. Returns how long a held and a released note last.
    fn set_volume(&self, voice: &mut Voice<Name>, source: &ModuleInstrument) -> (f64, f64) {
        let is_it = self.module.dialect.kind == Kind::It;
        let fade_seconds = 1.0 / (source.fade_per_tick * self.tick_hz);
        let Some(envelope) = &source.volume_envelope else {
            return (
                f64::INFINITY,
                if is_it { set_release(voice, fade_seconds) } else { voice.envelope.release_seconds.into() },
            );
        };

        // In an IT, a key-off leaves the fade to the end of an envelope that has one.
        let fades_at_end = is_it && envelope.loop_ticks.is_none();
        let fades_at_key_off = !fades_at_end || source.new_note_action == NoteAction::Fade;
        let fade_per_tick = if fades_at_key_off { source.fade_per_tick } else { 0.0 };
        let full = f64::from(MacroTarget::Volume.field().max);
        let level =
            |value: f64, released_ticks: usize| full * value * (1.0 - fade_per_tick * released_ticks as f64).max(0.0);
        let steps = envelope.to_macro(self.tick_hz, level);

        let macro_seconds = steps.steps.len() as f64 / f64::from(steps.rate_hz);
        let ends_in_silence =
            steps.steps.last() == Some(&0.0) && steps.loop_start.is_none_or(|start| steps.release_start > Some(start));
        let plays_once = steps.loop_start.is_none() && steps.release_start.is_none();
        let own_release_seconds = envelope.release_ticks() as f64 / self.tick_hz;

        let mut held_seconds = f64::INFINITY;
        if plays_once && ends_in_silence {
            held_seconds = macro_seconds;
        } else if plays_once && fades_at_end && fade_seconds.is_finite() {
            voice.envelope.hold_seconds = Adsr::HOLD.clamp(rounded_to_places(macro_seconds, 2));
            voice.envelope.decay_seconds = Adsr::DECAY.clamp(rounded_to_places(fade_seconds, 2));
            voice.envelope.sustain = 0.0;
            held_seconds = macro_seconds + fade_seconds;
        }

        let last_seconds = match (steps.release_start, fades_at_key_off) {
            (Some(_), _) if ends_in_silence => 0.0,
            (_, true) => (fade_seconds - own_release_seconds).max(0.0),
            (Some(_), false) => fade_seconds,
            (None, false) => f64::INFINITY,
        };
        voice.macros[MacroTarget::Volume as usize] = Some(steps);
        (held_seconds, own_release_seconds + set_release(voice, last_seconds))
    }
}

/// Gives a voice a release as near to `seconds` as it can have, and returns that. An endless one stays up longest.
fn set_release(voice: &mut Voice<Name>, seconds: f64) -> f64 {
    voice.envelope.release_seconds =
        rounded_to_places(seconds.clamp(Adsr::RELEASE.default.into(), Adsr::RELEASE.max.into()), 2);
    if seconds > Adsr::RELEASE.max.into() {
        voice.envelope.release_curve = Adsr::RELEASE_CURVE.min;
    }
    voice.envelope.release_seconds.into()
}

/// A zone for each run of keys that plays one sample, either as written or at one note.
fn kit(keys: &[(u8, KeyAssignment)], members: &HashMap<usize, Name>) -> Kit {
    let mut zones: Vec<Zone> = Vec::new();
    for &(written, assignment) in keys {
        let Some(key) = Key::from_midi(key_of(written)) else { continue };
        let instrument = members[&assignment.sample].clone();
        let played = Key::from_midi(key_of(assignment.note)).unwrap_or(Key::HIGHEST);
        match zones.last_mut() {
            Some(last) if last.instrument == instrument && last.note_for(key) == played => last.keys.highest = key,
            _ => zones.push(Zone { keys: KeyRange::of_one(key), instrument, note: (played != key).then_some(played) }),
        }
    }
    Kit { zones }
}
