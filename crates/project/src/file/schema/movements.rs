//! The values that move a voice over time: a layer's curves and jumps, and an instrument's macros.

use indexmap::IndexMap;
use keyon_bank::{Curve, CurveTarget, Jump, MacroTarget, Point, Voice, units};
use serde::{Deserialize, Serialize};

use super::numbers::Number;
use super::{ReadProblems, is_default};
use crate::curves::{Curves, LISTED_CURVES};
use crate::file::error::ReadError;
use crate::macro_text::{format_macro, parse_macro};
use crate::name::Name;
use crate::note::Key;
use crate::problem::Place;
use crate::rounding::rounded;

/// The significant digits of a frequency that was written as a note.
const NOTE_HZ_DIGITS: usize = 6;

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a value, or points of seconds and a value, like [[0, 880], [0.2, 220]]")]
pub enum CurveFile {
    Level(ValueFile),
    /// Pairs of seconds and a value.
    Points(Vec<(Number, ValueFile)>),
}

impl CurveFile {
    pub fn of(layer: &Voice<Name>, target: CurveTarget) -> Self {
        let value = |point: &Point| ValueFile::Number(point.value.into());
        match &layer.curve(target).points[..] {
            [only] => Self::Level(value(only)),
            points => Self::Points(points.iter().map(|point| (point.seconds.into(), value(point))).collect()),
        }
    }

    /// Like [`Self::of`], but nothing for a property that stays at its default.
    pub fn unless_default(layer: &Voice<Name>, target: CurveTarget) -> Option<Self> {
        let is_default = layer.curve(target) == Curve::level(target.field().default);
        if is_default { None } else { Some(Self::of(layer, target)) }
    }

    pub fn into_curve(self, target: CurveTarget) -> Result<Curve, ReadError> {
        match self {
            Self::Level(value) => Ok(Curve::level(value.into_number(target)?)),
            Self::Points(pairs) => {
                let mut points = Vec::new();
                for (seconds, value) in pairs {
                    points.push(Point { seconds: seconds.get(), value: value.into_number(target)? });
                }
                Ok(Curve { points })
            }
        }
    }
}

/// Each of a layer's [`LISTED_CURVES`] that it has, by the key of its target.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CurvesFile(IndexMap<String, CurveFile>);

impl CurvesFile {
    pub fn of(layer: &Voice<Name>) -> Self {
        let entry =
            |target: CurveTarget| Some((target.field().key.to_owned(), CurveFile::unless_default(layer, target)?));
        Self(LISTED_CURVES.into_iter().filter_map(entry).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives the curves to `layer`, which is at `place`.
    pub fn read_into(self, layer: &mut Voice<Name>, place: &Place, problems: &mut ReadProblems) {
        for (key, file) in self.0 {
            let place = place.key("curves").key(&key);
            let Some(target) = LISTED_CURVES.into_iter().find(|target| target.field().key == key) else {
                problems.add(place, ReadError::UnknownCurve(key));
                continue;
            };
            match file.into_curve(target) {
                Ok(curve) => layer.set_curve(target, curve),
                Err(error) => problems.add(place, error),
            }
        }
    }
}

/// One value of a curve.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum ValueFile {
    Number(Number),
    /// A frequency that is written as a note.
    Note(String),
}

impl ValueFile {
    fn into_number(self, target: CurveTarget) -> Result<f32, ReadError> {
        match self {
            Self::Number(number) => Ok(number.get()),
            Self::Note(text) if target.is_frequency() => {
                let key = Key::parse(text.trim())?;
                Ok(rounded(units::key_hz(key.midi().into()), NOTE_HZ_DIGITS))
            }
            Self::Note(text) => Err(ReadError::TextInCurve { key: target.field().key, text }),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `at` and `by`")]
pub struct JumpFile {
    at: Number,
    by: Number,
    #[serde(default, skip_serializing_if = "is_default")]
    once: bool,
}

impl JumpFile {
    pub fn of(jump: &Jump) -> Self {
        Self { at: jump.seconds.into(), by: jump.semitones.into(), once: jump.once }
    }

    pub fn into_jump(self) -> Jump {
        Jump { seconds: self.at.get(), semitones: self.by.get(), once: self.once }
    }
}

/// The text of each of a voice's macros, by the key of its target.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MacrosFile(IndexMap<String, String>);

impl MacrosFile {
    pub fn of(voice: &Voice<Name>) -> Self {
        let mut texts = IndexMap::new();
        for target in MacroTarget::ALL {
            if let Some(sequence) = voice.macro_for(target) {
                texts.insert(target.field().key.to_owned(), format_macro(sequence));
            }
        }
        Self(texts)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives the macros to `voice`, which is at `place`.
    pub fn read_into(&self, voice: &mut Voice<Name>, place: &Place, problems: &mut ReadProblems) {
        for (key, text) in &self.0 {
            let place = place.key("macros").key(key);
            let Some(target) = MacroTarget::ALL.into_iter().find(|target| target.field().key == key) else {
                problems.add(place, ReadError::UnknownMacro(key.clone()));
                continue;
            };
            match parse_macro(text, target) {
                Ok(sequence) => voice.macros[target as usize] = sequence,
                Err(error) => problems.add(place, error),
            }
        }
    }
}
