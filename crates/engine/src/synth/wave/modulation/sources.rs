//! The controls of a voice's FM operators, and of its second oscillator.

use keyon_bank::{CurveTarget, FULL_VOLUME, HardSync, MacroTarget};

use super::{ModulationInputs, progress};
use crate::synth::wave::fm::FmControls;
use crate::synth::wave::pair::PairControls;

impl ModulationInputs<'_> {
    pub(super) fn fm(&self) -> FmControls {
        let softness = 1.0 - self.channel.state.volume.at(self.time.now) / f32::from(FULL_VOLUME);
        let brightness_db = self.offset(MacroTarget::Brightness, CurveTarget::Brightness)
            + self.layer.lfo.brightness_db * self.lfo.swing
            - self.layer.fm.velocity_db * softness;

        FmControls {
            brightness_db,
            levels_db: std::array::from_fn(|index| {
                self.offset(MacroTarget::OPERATORS[index], CurveTarget::OPERATORS[index])
            }),
            is_released: self.time.released_at.is_some(),
        }
    }

    pub(super) fn pair(&self) -> PairControls {
        let sync = self.layer.sync;
        let sweep_left = 1.0 - progress(self.time.along_curves as f32, sync.seconds);
        let semitones = sync.interval_semitones
            + sync.sweep_semitones * sweep_left
            + self.offset(MacroTarget::Sync, CurveTarget::Sync)
            + self.layer.lfo.sync_semitones * self.lfo.swing;

        PairControls {
            sync_ratio: libm::exp2f(HardSync::INTERVAL.clamp(semitones) / 12.0),
            ring_ratio: libm::exp2f(self.layer.ring.interval_semitones / 12.0),
            ring_mix: self.layer.ring.mix,
        }
    }

    /// What a macro and a curve add to the layer's own value.
    fn offset(&self, by_macro: MacroTarget, by_curve: CurveTarget) -> f32 {
        self.macro_value(by_macro).unwrap_or(0.0) + self.curve_value(by_curve).unwrap_or(0.0)
    }
}
