//! The keys of a voice, as an instrument has them and as a sound's layer has them.
//!
//! A new group of parameters gets a `Group` field in either struct or in both, and a line in that struct's `of`
//! and `into_…`. Its keys, defaults and ranges come from the bank.

use keyon_bank::{
    Crush, CurveTarget, Envelope, Filter, FilterEnvelope, Flanger, Fm, HardSync, Lfo, LowCut, Placement, Punch, Ring,
    Timing, Tone, Unison, Vibrato, Voice,
};
use serde::{Deserialize, Serialize};

use super::filter::FilterFile;
use super::fm::{self, OperatorsFile};
use super::group::{Group, MixedGroup};
use super::movements::{CurveFile, CurvesFile, JumpFile, MacrosFile};
use super::numbers::{Number, Whole, read_number, write_number};
use super::spellings::Spellings;
use super::zones::{ZoneFile, read_zones, write_zones};
use super::{ReadProblems, is_default};
use crate::curves::Curves;
use crate::file::error::ReadError;
use crate::instrument::{Instrument, MidiPatch};
use crate::name::Name;
use crate::problem::Place;
use crate::sound::{Sound, SoundLayer};

/// The names that an instrument may refer to.
pub struct InstrumentContext<'a> {
    pub waves: &'a Spellings,
    pub sounds: &'a Spellings,
    pub instruments: &'a Spellings,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an instrument's table")]
pub struct InstrumentFile {
    wave: Option<Name>,
    sound: Option<Name>,
    zones: Option<Vec<ZoneFile>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    more_waves: Vec<Name>,
    duty: Option<Number>,
    gain: Option<Number>,
    transpose: Option<Number>,
    gate: Option<Number>,
    pitch_down: Option<Number>,
    offset: Option<Number>,
    #[serde(default, skip_serializing_if = "is_default")]
    keep_phase: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    fm: MixedGroup<Fm>,
    operators: OperatorsFile,
    #[serde(default, skip_serializing_if = "is_default")]
    sync: Group<HardSync>,
    #[serde(default, skip_serializing_if = "is_default")]
    ring: Group<Ring>,
    #[serde(default, skip_serializing_if = "is_default")]
    unison: Group<Unison>,

    #[serde(default, skip_serializing_if = "is_default")]
    envelope: Group<Envelope>,
    filter: Option<FilterFile<Number>>,
    #[serde(default, skip_serializing_if = "is_default")]
    filter_envelope: Group<FilterEnvelope>,
    #[serde(default, skip_serializing_if = "is_default")]
    vibrato: Group<Vibrato>,
    #[serde(default, skip_serializing_if = "is_default")]
    lfo: MixedGroup<Lfo>,
    #[serde(default, skip_serializing_if = "MacrosFile::is_empty")]
    macros: MacrosFile,
    midi_program: Option<Whole<usize>>,
    midi_drum: Option<Whole<usize>>,
}

impl InstrumentFile {
    pub fn of(instrument: &Instrument) -> Self {
        let voice = &instrument.voice;
        Self {
            wave: (instrument.sound.is_none() && instrument.kit.is_none()).then(|| voice.generators[0].clone()),
            sound: instrument.sound.clone(),
            zones: instrument.kit.as_ref().map(write_zones),
            more_waves: voice.generators[1..].to_vec(),
            duty: write_number(voice.tone.duty_percent, Tone::DUTY),
            gain: write_number(voice.tone.gain_db, Tone::GAIN),
            transpose: write_number(voice.tone.transpose_semitones, Tone::TRANSPOSE),
            gate: write_number(instrument.gate_percent, Instrument::GATE),
            pitch_down: write_number(instrument.pitch_down_seconds, Instrument::PITCH_DOWN),
            keep_phase: voice.keeps_phase,
            envelope: Group(voice.envelope),
            filter: voice.filter.map(|filter| FilterFile::of(filter, filter.cutoff_hz.into())),
            filter_envelope: Group(voice.filter_envelope),
            vibrato: Group(voice.vibrato),
            offset: write_number(voice.tone.offset_seconds, Tone::OFFSET),
            fm: fm::write_settings(&voice.fm),
            operators: fm::write_operators(&voice.fm),
            sync: Group(voice.sync),
            ring: Group(voice.ring),
            unison: Group(voice.unison),
            lfo: MixedGroup(voice.lfo),
            macros: MacrosFile::of(voice),
            midi_program: match instrument.midi {
                Some(MidiPatch::Program(program)) => Some(Whole(program)),
                _ => None,
            },
            midi_drum: match instrument.midi {
                Some(MidiPatch::Drum(key)) => Some(Whole(key)),
                _ => None,
            },
        }
    }

    pub fn into_instrument(
        self,
        names: &InstrumentContext<'_>,
        place: &Place,
        problems: &mut ReadProblems,
    ) -> Instrument {
        let voice = self.voice(names.waves, place, problems);
        if self.sound.is_some() && self.shapes_voice(&voice) {
            problems.add(place.key("sound"), ReadError::VoiceBesideSound);
        }
        if self.sound.is_none() && self.wave.is_none() && self.zones.is_none() {
            problems.add(place.clone(), ReadError::NoWaveOrSound);
        }

        let instrument = Instrument {
            sound: self.sound.as_ref().map(|sound| names.sounds.correct(sound)),
            kit: None,
            voice,
            gate_percent: read_number(self.gate, Instrument::GATE),
            pitch_down_seconds: read_number(self.pitch_down, Instrument::PITCH_DOWN),
            midi: self.midi_patch(place, problems),
        };
        let Some(zones) = &self.zones else { return instrument };
        if self.wave.is_some() || instrument != Instrument::default() {
            problems.add(place.key("zones"), ReadError::KeysBesideZones);
        }
        Instrument::of_kit(read_zones(zones, names.instruments, &place.key("zones"), problems))
    }

    fn voice(&self, waves: &Spellings, place: &Place, problems: &mut ReadProblems) -> Voice<Name> {
        let mut voice = Voice {
            tone: Tone {
                gain_db: read_number(self.gain, Tone::GAIN),
                duty_percent: read_number(self.duty, Tone::DUTY),
                transpose_semitones: read_number(self.transpose, Tone::TRANSPOSE),
                offset_seconds: read_number(self.offset, Tone::OFFSET),
            },
            envelope: self.envelope.0,
            filter_envelope: self.filter_envelope.0,
            vibrato: self.vibrato.0,
            fm: fm::read_patch(self.fm, &self.operators, place, problems),
            sync: self.sync.0,
            ring: self.ring.0,
            unison: self.unison.0,
            lfo: self.lfo.0,
            keeps_phase: self.keep_phase,
            ..Instrument::default().voice
        };

        if let Some(wave) = &self.wave {
            voice.generators[0] = wave.clone();
        }
        voice.generators = voice.generators.iter().chain(&self.more_waves).map(|wave| waves.correct(wave)).collect();

        self.macros.read_into(&mut voice, place, problems);
        if let Some(file) = &self.filter {
            voice.filter = Some(Filter { cutoff_hz: file.cutoff.get(), ..file.without_cutoff(place, problems) });
        }
        voice
    }

    /// Whether these keys, which made `voice`, have any that a `sound` would leave unheard.
    fn shapes_voice(&self, voice: &Voice<Name>) -> bool {
        let has_key = self.wave.is_some()
            || self.duty.is_some()
            || self.offset.is_some()
            || self.pitch_down.is_some()
            || !self.macros.is_empty();
        let without_tone = Voice { tone: Tone::default(), ..voice.clone() };
        has_key || without_tone != Voice::new(voice.generators[0].clone())
    }

    fn midi_patch(&self, place: &Place, problems: &mut ReadProblems) -> Option<MidiPatch> {
        let program = self.midi_program.map(|program| MidiPatch::Program(program.get()));
        let drum = self.midi_drum.map(|key| MidiPatch::Drum(key.get()));
        if program.is_some() && drum.is_some() {
            problems.add(place.key("midi_drum"), ReadError::TwoMidiPatches);
        }
        drum.or(program)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a layer's table")]
pub struct LayerFile {
    wave: Name,
    start: Option<Number>,
    length: Option<Number>,
    repeat: Option<Number>,
    phase: Option<Number>,
    offset: Option<Number>,
    gain: Option<Number>,
    pitch: Option<CurveFile>,
    volume: Option<CurveFile>,
    duty: Option<CurveFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    jumps: Vec<JumpFile>,
    #[serde(default, skip_serializing_if = "is_default")]
    fm: MixedGroup<Fm>,
    operators: OperatorsFile,
    #[serde(default, skip_serializing_if = "is_default")]
    sync: Group<HardSync>,
    #[serde(default, skip_serializing_if = "is_default")]
    ring: Group<Ring>,
    #[serde(default, skip_serializing_if = "is_default")]
    unison: Group<Unison>,

    #[serde(default, skip_serializing_if = "is_default")]
    envelope: Group<Envelope>,
    #[serde(default, skip_serializing_if = "is_default")]
    punch: Group<Punch>,
    filter: Option<FilterFile<CurveFile>>,
    #[serde(default, skip_serializing_if = "is_default")]
    low_cut: Group<LowCut>,
    #[serde(default, skip_serializing_if = "is_default")]
    vibrato: Group<Vibrato>,
    #[serde(default, skip_serializing_if = "is_default")]
    flanger: Group<Flanger>,
    #[serde(default, skip_serializing_if = "is_default")]
    lfo: MixedGroup<Lfo>,
    #[serde(default, skip_serializing_if = "is_default")]
    crush: Group<Crush>,
    pan: Option<Number>,
    echo: Option<Number>,
    reverb: Option<Number>,
    #[serde(default, skip_serializing_if = "CurvesFile::is_empty")]
    curves: CurvesFile,
}

impl LayerFile {
    pub fn of(layer: &SoundLayer) -> Self {
        Self {
            wave: layer.generators[0].clone(),
            start: write_number(layer.timing.start_seconds, Timing::START),
            length: write_number(layer.timing.length_seconds, Sound::LENGTH),
            repeat: write_number(layer.timing.repeat_seconds, Timing::REPEAT),
            phase: write_number(layer.timing.phase, Timing::PHASE),
            gain: write_number(layer.tone.gain_db, Tone::GAIN),
            pitch: CurveFile::unless_default(layer, CurveTarget::Pitch),
            volume: CurveFile::unless_default(layer, CurveTarget::Volume),
            duty: CurveFile::unless_default(layer, CurveTarget::Duty),
            jumps: layer.jumps.iter().map(JumpFile::of).collect(),
            envelope: Group(layer.envelope),
            punch: Group(layer.punch),
            filter: layer.filter.map(|filter| FilterFile::of(filter, CurveFile::of(layer, CurveTarget::Cutoff))),
            low_cut: Group(layer.low_cut),
            vibrato: Group(layer.vibrato),
            offset: write_number(layer.tone.offset_seconds, Tone::OFFSET),
            fm: fm::write_settings(&layer.fm),
            operators: fm::write_operators(&layer.fm),
            sync: Group(layer.sync),
            ring: Group(layer.ring),
            unison: Group(layer.unison),
            lfo: MixedGroup(layer.lfo),
            curves: CurvesFile::of(layer),
            flanger: Group(layer.flanger),
            crush: Group(layer.crush),
            pan: write_number(layer.placement.pan, Placement::PAN),
            echo: write_number(layer.placement.echo_send, Placement::ECHO),
            reverb: write_number(layer.placement.reverb_send, Placement::REVERB),
        }
    }

    pub fn into_layer(self, waves: &Spellings, place: &Place, problems: &mut ReadProblems) -> SoundLayer {
        let mut layer = Voice {
            timing: Timing {
                start_seconds: read_number(self.start, Timing::START),
                length_seconds: read_number(self.length, Sound::LENGTH),
                repeat_seconds: read_number(self.repeat, Timing::REPEAT),
                phase: read_number(self.phase, Timing::PHASE),
            },
            tone: Tone {
                gain_db: read_number(self.gain, Tone::GAIN),
                offset_seconds: read_number(self.offset, Tone::OFFSET),
                ..Tone::default()
            },
            jumps: self.jumps.into_iter().map(JumpFile::into_jump).collect(),
            envelope: self.envelope.0,
            punch: self.punch.0,
            filter: self.filter.as_ref().map(|filter| filter.without_cutoff(place, problems)),
            low_cut: self.low_cut.0,
            vibrato: self.vibrato.0,
            fm: fm::read_patch(self.fm, &self.operators, place, problems),
            sync: self.sync.0,
            ring: self.ring.0,
            unison: self.unison.0,
            lfo: self.lfo.0,
            flanger: self.flanger.0,
            crush: self.crush.0,
            placement: Placement {
                pan: read_number(self.pan, Placement::PAN),
                echo_send: read_number(self.echo, Placement::ECHO),
                reverb_send: read_number(self.reverb, Placement::REVERB),
            },
            ..Voice::new(waves.correct(&self.wave))
        };

        let mut read_curve = |key: &str, target, file: Option<CurveFile>| {
            let Some(file) = file else { return };
            match file.into_curve(target) {
                Ok(curve) => layer.set_curve(target, curve),
                Err(error) => problems.add(place.key(key), error),
            }
        };
        read_curve("pitch", CurveTarget::Pitch, self.pitch);
        read_curve("volume", CurveTarget::Volume, self.volume);
        read_curve("filter", CurveTarget::Cutoff, self.filter.map(|filter| filter.cutoff));
        read_curve("duty", CurveTarget::Duty, self.duty);
        self.curves.read_into(&mut layer, place, problems);
        layer
    }
}
