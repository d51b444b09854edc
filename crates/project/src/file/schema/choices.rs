//! The keys of an FM patch, of its operators and of an LFO that are not numbers.

use keyon_bank::{Algorithm, Fm, Lfo, LfoShape, Operator, Repeat};
use serde::de::{self, MapAccess};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize};

use super::group::Choices;
use super::numbers::Whole;
use super::spellings::as_keyon_spells;

impl Choices<Self> for Fm {
    const KEYS: &[&str] = &["algorithm", "clip"];

    fn write<M: SerializeMap>(patch: &Self, table: &mut M) -> Result<(), M::Error> {
        if patch.algorithm != Self::default().algorithm {
            table.serialize_entry("algorithm", &patch.algorithm.number())?;
        }
        write_flag(table, "clip", patch.clips)
    }

    fn read<'de, A: MapAccess<'de>>(patch: &mut Self, key: &str, table: &mut A) -> Result<(), A::Error> {
        match key {
            "algorithm" => patch.algorithm = table.next_value::<AlgorithmFile>()?.0,
            _ => patch.clips = table.next_value()?,
        }
        Ok(())
    }
}

impl Choices<Self> for Operator {
    const KEYS: &[&str] = &["repeat", "inverted"];

    fn write<M: SerializeMap>(operator: &Self, table: &mut M) -> Result<(), M::Error> {
        // An empty table would not look like an operator.
        if *operator == Self::default() {
            table.serialize_entry(Self::RATIO.key, &operator.ratio)?;
        }
        if let Some(repeat) = operator.repeat {
            table.serialize_entry("repeat", &RepeatFile(repeat))?;
        }
        write_flag(table, "inverted", operator.is_inverted)
    }

    fn read<'de, A: MapAccess<'de>>(operator: &mut Self, key: &str, table: &mut A) -> Result<(), A::Error> {
        match key {
            "repeat" => operator.repeat = Some(table.next_value::<RepeatFile>()?.0),
            _ => operator.is_inverted = table.next_value()?,
        }
        Ok(())
    }
}

impl Choices<Self> for Lfo {
    const KEYS: &[&str] = &["shape", "free"];

    fn write<M: SerializeMap>(lfo: &Self, table: &mut M) -> Result<(), M::Error> {
        if lfo.shape != LfoShape::default() {
            table.serialize_entry("shape", &ShapeFile(lfo.shape))?;
        }
        write_flag(table, "free", lfo.is_free)
    }

    fn read<'de, A: MapAccess<'de>>(lfo: &mut Self, key: &str, table: &mut A) -> Result<(), A::Error> {
        match key {
            "shape" => lfo.shape = table.next_value::<ShapeFile>()?.0,
            _ => lfo.is_free = table.next_value()?,
        }
        Ok(())
    }
}

fn write_flag<M: SerializeMap>(table: &mut M, key: &str, is_set: bool) -> Result<(), M::Error> {
    if is_set { table.serialize_entry(key, &true) } else { Ok(()) }
}

struct AlgorithmFile(Algorithm);

impl<'de> Deserialize<'de> for AlgorithmFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = Whole::<usize>::deserialize(deserializer)?.get();
        let algorithm = u8::try_from(number).ok().and_then(Algorithm::new);
        algorithm.map(Self).ok_or_else(|| de::Error::custom(format!("algorithm must be from 0 to 7, not {number}")))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct RepeatFile(#[serde(serialize_with = "RepeatName::serialize", deserialize_with = "read_repeat")] Repeat);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Repeat", rename_all = "kebab-case")]
enum RepeatName {
    Restart,
    Bounce,
    Stop,
    Hold,
}

fn read_repeat<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Repeat, D::Error> {
    RepeatName::deserialize(as_keyon_spells(deserializer)?)
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct ShapeFile(#[serde(serialize_with = "ShapeName::serialize", deserialize_with = "read_shape")] LfoShape);

#[derive(Serialize, Deserialize)]
#[serde(remote = "LfoShape", rename_all = "kebab-case")]
enum ShapeName {
    Sine,
    Triangle,
    Square,
    Saw,
    Random,
}

fn read_shape<'de, D: Deserializer<'de>>(deserializer: D) -> Result<LfoShape, D::Error> {
    ShapeName::deserialize(as_keyon_spells(deserializer)?)
}
