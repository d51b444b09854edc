//! Which wavetable a generator reads, and how that is built.

use keyon_bank::{Table, Voice};

use crate::dsp::noise;
use crate::dsp::tables::Wavetable;

/// The step of a drawn wave that would be at full scale.
const FULL_SCALE_STEP: f64 = 128.0;

/// All that one wavetable depends on.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum TableSource {
    Shape(Table),

    /// What a triangle with a duty is made of.
    Parabola,
}

impl TableSource {
    /// The table that a layer reads for a shape.
    pub(crate) fn of(layer: &Voice, shape: &Table) -> Self {
        match shape {
            Table::Triangle if layer.is_skewed() => Self::Parabola,
            // A square is read as two saws.
            Table::Square => Self::Shape(Table::Saw),
            _ => Self::Shape(shape.clone()),
        }
    }

    /// The tables that some layers read, each once.
    #[cfg(feature = "prepared")]
    pub fn all_of<'a>(layers: impl IntoIterator<Item = &'a Voice>) -> Vec<Self> {
        let mut sources = Vec::new();
        for layer in layers {
            let ring_modulator = layer.has_ring().then_some(keyon_bank::Generator::Table(Table::Square));
            for generator in layer.generators.iter().chain(&ring_modulator) {
                if let keyon_bank::Generator::Table(shape) = generator
                    && !sources.contains(&Self::of(layer, shape))
                {
                    sources.push(Self::of(layer, shape));
                }
            }
        }
        sources
    }

    pub(crate) fn build(&self) -> Wavetable {
        match self {
            Self::Parabola => Wavetable::parabola(),
            Self::Shape(Table::Triangle) => Wavetable::triangle(),
            Self::Shape(Table::Saw | Table::Square) => Wavetable::saw(),
            Self::Shape(Table::Sine) => Wavetable::sine(),
            Self::Shape(Table::Metallic) => Wavetable::stepped(&noise::metallic_steps()),
            Self::Shape(Table::GameBoyMetallic) => Wavetable::stepped(&noise::game_boy_steps()),
            Self::Shape(Table::Drawn(steps)) => {
                let levels: Vec<f64> = steps.iter().map(|&step| f64::from(step) / FULL_SCALE_STEP).collect();
                Wavetable::drawn(&levels)
            }
        }
    }
}
