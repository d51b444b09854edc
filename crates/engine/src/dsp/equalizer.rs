//! The master's three bands.

use std::f32::consts::SQRT_2;

use super::ramp::Ramp;
use super::svf::{Svf, SvfTuning, warp};
use super::{SLOW_RAMP_SECONDS, SampleRate};
use crate::bank::mix::Equalizer;

fn tunings(settings: Equalizer, rate: SampleRate) -> [SvfTuning; 3] {
    let [bass, middle, treble] =
        [settings.bass_db, settings.middle_db, settings.treble_db].map(|db| libm::exp10f(db / 40.0));
    [
        SvfTuning {
            warped_cutoff: warp(settings.bass_hz, rate) / libm::sqrtf(bass),
            damping: SQRT_2,
            mix: [1.0, SQRT_2 * bass, bass * bass],
        },
        SvfTuning {
            warped_cutoff: warp(settings.middle_hz, rate),
            damping: SQRT_2 / middle,
            mix: [1.0, SQRT_2 * middle, 1.0],
        },
        SvfTuning {
            warped_cutoff: warp(settings.treble_hz, rate) * libm::sqrtf(treble),
            damping: SQRT_2,
            mix: [treble * treble, SQRT_2 * treble, 1.0],
        },
    ]
}

/// The gain at `hz`, from the very coefficients that the master uses.
pub fn response_db(settings: Equalizer, hz: f32, sample_rate: u32) -> f32 {
    let rate = SampleRate(sample_rate);
    10.0 * libm::log10f(tunings(settings, rate).iter().map(|band| band.power_at(hz, rate)).product())
}

fn between(from: &SvfTuning, to: &SvfTuning, progress: f32) -> SvfTuning {
    let blend = |from: f32, to: f32| to - (to - from) * (1.0 - progress);
    SvfTuning {
        warped_cutoff: blend(from.warped_cutoff, to.warped_cutoff),
        damping: blend(from.damping, to.damping),
        mix: std::array::from_fn(|output| blend(from.mix[output], to.mix[output])),
    }
}

pub struct MasterEqualizer {
    rate: SampleRate,
    settings: Equalizer,
    from: [SvfTuning; 3],
    to: [SvfTuning; 3],
    progress: Ramp,
    /// For each side, for each band.
    states: [[Svf; 3]; 2],
}

impl MasterEqualizer {
    pub fn new(settings: Equalizer, rate: SampleRate) -> Self {
        let to = tunings(settings, rate);
        Self { rate, settings, from: to, to, progress: Ramp::at(1.0), states: Default::default() }
    }

    pub fn set(&mut self, settings: Equalizer) {
        if settings != self.settings {
            self.from = self.blend(self.progress.value());
            (self.settings, self.to) = (settings, tunings(settings, self.rate));
            self.progress = Ramp::at(0.0);
            self.progress.head_for(1.0, self.rate.frames(SLOW_RAMP_SECONDS));
        }
    }

    pub fn is_silent(&self) -> bool {
        self.states.as_flattened().iter().all(Svf::is_silent)
    }

    pub fn process(&mut self, mut sides: [&mut [f32]; 2]) {
        let is_flat = [self.settings.bass_db, self.settings.middle_db, self.settings.treble_db] == [0.0; 3];
        for frame in 0..sides[0].len() {
            if is_flat && self.progress.frames_left() == 0 {
                self.states = Default::default();
                return;
            }
            let progress = self.progress.advance();
            let bands = if progress < 1.0 { self.blend(progress) } else { self.to };
            for (side, states) in sides.iter_mut().zip(&mut self.states) {
                for (state, band) in states.iter_mut().zip(&bands) {
                    state.process(band, &mut side[frame..=frame]);
                    state.flush();
                }
            }
        }
    }

    fn blend(&self, progress: f32) -> [SvfTuning; 3] {
        std::array::from_fn(|band| between(&self.from[band], &self.to[band], progress))
    }
}
