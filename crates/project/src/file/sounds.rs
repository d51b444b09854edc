//! The keys of sounds, read and written.

use keyon_bank::{
    Crush, Curve, CurveTarget, Envelope, Flanger, GAIN, Jump, LowCut, Placement, Playback, Punch, Timing, Variation,
    Vibrato, units,
};
use serde::{Deserialize, Serialize};

use super::read::{self, Spellings};
use super::schema::FilterFile;
use super::values::{Group, Number, is_default};
use super::write;
use crate::{Curves, Key, Name, Place, Problem, Sound, SoundLayer, rounded};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a sound's table")]
pub struct SoundFile {
    gain: Option<Number>,
    r#loop: Option<[Number; 2]>,
    #[serde(default, skip_serializing_if = "is_default")]
    variation: Group<Variation>,
    #[serde(default)]
    layers: Vec<LayerFile>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a layer's table")]
struct LayerFile {
    wave: Name,
    start: Option<Number>,
    length: Option<Number>,
    repeat: Option<Number>,
    phase: Option<Number>,
    gain: Option<Number>,
    pitch: Option<CurveFile>,
    volume: Option<CurveFile>,
    duty: Option<CurveFile>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    jumps: Vec<JumpFile>,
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
    crush: Group<Crush>,
    pan: Option<Number>,
    echo: Option<Number>,
    reverb: Option<Number>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `at` and `by`")]
struct JumpFile {
    at: Number,
    by: Number,
    #[serde(default, skip_serializing_if = "is_default")]
    once: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a value, or points of seconds and a value, like [[0, 880], [0.2, 220]]")]
enum CurveFile {
    Level(ValueFile),
    Points(Vec<(Number, ValueFile)>),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum ValueFile {
    Number(Number),
    /// For a frequency.
    Note(String),
}

impl CurveFile {
    fn read(self, target: CurveTarget) -> Result<Curve, String> {
        let value = |value| match value {
            ValueFile::Number(number) => Ok(number.get()),
            ValueFile::Note(note) if target.is_frequency() => {
                note.trim().parse::<Key>().map(|key| rounded(units::key_hz(key.midi().into()), 6))
            }
            ValueFile::Note(text) => Err(format!("{} is a number, not the text `{text}`", target.field().key)),
        };
        match self {
            Self::Level(level) => value(level).map(Curve::level),
            Self::Points(points) => {
                let points = points.into_iter().map(|(seconds, it)| Ok([seconds.get(), value(it)?]));
                points.collect::<Result<Vec<_>, String>>().map(Curve::through)
            }
        }
    }

    fn of(layer: &SoundLayer, target: CurveTarget) -> Self {
        let value = |value: f32| ValueFile::Number(value.into());
        match &layer.curve(target).points[..] {
            [only] => Self::Level(value(only.value)),
            points => Self::Points(points.iter().map(|point| (point.seconds.into(), value(point.value))).collect()),
        }
    }
}

impl SoundFile {
    pub fn read(self, waves: &Spellings, place: &Place, problems: &mut Vec<Problem>) -> Sound {
        let [loop_start_seconds, loop_end_seconds] = self.r#loop.map_or([0.0; 2], |seconds| seconds.map(Number::get));
        if self.r#loop.is_some() && loop_end_seconds == 0.0 {
            problems.push(place.key("loop").problem("a loop is its start and then its end, in seconds"));
        }
        let layers = self.layers.into_iter().enumerate();
        Sound {
            playback: Playback { gain_db: read::number(self.gain, GAIN), loop_start_seconds, loop_end_seconds },
            variation: self.variation.0,
            layers: layers.map(|(index, it)| it.read(waves, &place.key("layers").index(index), problems)).collect(),
        }
    }

    pub fn of(sound: &Sound) -> Self {
        let Playback { gain_db, loop_start_seconds, loop_end_seconds } = sound.playback;
        Self {
            gain: write::number(gain_db, GAIN),
            r#loop: sound.playback.loops().then(|| [loop_start_seconds.into(), loop_end_seconds.into()]),
            variation: Group(sound.variation),
            layers: sound.layers.iter().map(LayerFile::of).collect(),
        }
    }
}

impl LayerFile {
    fn read(self, waves: &Spellings, place: &Place, problems: &mut Vec<Problem>) -> SoundLayer {
        let jump = |jump: &JumpFile| Jump { seconds: jump.at.get(), semitones: jump.by.get(), once: jump.once };
        let mut layer = SoundLayer {
            timing: Timing {
                start_seconds: read::number(self.start, Timing::START),
                length_seconds: read::number(self.length, Sound::LENGTH),
                repeat_seconds: read::number(self.repeat, Timing::REPEAT),
                phase: read::number(self.phase, Timing::PHASE),
            },
            placement: Placement {
                pan: read::number(self.pan, Placement::PAN),
                echo_send: read::number(self.echo, Placement::ECHO),
                reverb_send: read::number(self.reverb, Placement::REVERB),
            },
            filter: self.filter.as_ref().map(|filter| read::filter(filter, place, problems)),
            jumps: self.jumps.iter().map(jump).collect(),
            envelope: self.envelope.0,
            punch: self.punch.0,
            low_cut: self.low_cut.0,
            vibrato: self.vibrato.0,
            flanger: self.flanger.0,
            crush: self.crush.0,
            ..SoundLayer::new(waves.correct(&self.wave))
        };
        layer.tone.gain_db = read::number(self.gain, GAIN);
        let curves = [self.pitch, self.volume, self.filter.map(|filter| filter.cutoff), self.duty];
        for (target, file) in CurveTarget::ALL.into_iter().zip(curves) {
            let key = if target == CurveTarget::Cutoff { "filter" } else { target.field().key };
            match file.map(|file| file.read(target)) {
                Some(Ok(curve)) => layer.set_curve(target, curve),
                Some(Err(cause)) => problems.push(place.key(key).problem(cause)),
                None => {}
            }
        }
        layer
    }

    fn of(layer: &SoundLayer) -> Self {
        let curve = |target: CurveTarget| {
            (layer.curve(target) != Curve::level(target.field().default)).then(|| CurveFile::of(layer, target))
        };
        let jump = |jump: &Jump| JumpFile { at: jump.seconds.into(), by: jump.semitones.into(), once: jump.once };
        Self {
            wave: layer.generators[0].clone(),
            start: write::number(layer.timing.start_seconds, Timing::START),
            length: write::number(layer.timing.length_seconds, Sound::LENGTH),
            repeat: write::number(layer.timing.repeat_seconds, Timing::REPEAT),
            phase: write::number(layer.timing.phase, Timing::PHASE),
            gain: write::number(layer.tone.gain_db, GAIN),
            pitch: curve(CurveTarget::Pitch),
            volume: curve(CurveTarget::Volume),
            duty: curve(CurveTarget::Duty),
            jumps: layer.jumps.iter().map(jump).collect(),
            envelope: Group(layer.envelope),
            punch: Group(layer.punch),
            filter: layer.filter.map(|filter| write::filter(filter, CurveFile::of(layer, CurveTarget::Cutoff))),
            low_cut: Group(layer.low_cut),
            vibrato: Group(layer.vibrato),
            flanger: Group(layer.flanger),
            crush: Group(layer.crush),
            pan: write::number(layer.placement.pan, Placement::PAN),
            echo: write::number(layer.placement.echo_send, Placement::ECHO),
            reverb: write::number(layer.placement.reverb_send, Placement::REVERB),
        }
    }
}
