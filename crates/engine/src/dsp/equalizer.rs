//! The master's three bands.

use std::f32::consts::SQRT_2;

use fearless_simd::{Level, dispatch};

use super::ramp::Ramp;
use super::svf::{SvfTuning, warp};
use super::two_state::TwoStateFilter;
use super::{SLOW_RAMP_SECONDS, SampleRate, vectors};
use keyon_bank::Equalizer;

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

/// Between two steps of a change, and between two looks for the end of a tail.
const CHANGING_FRAMES: usize = 8;
const STEADY_FRAMES: usize = 64;

pub struct MasterEqualizer {
    rate: SampleRate,
    vectors: Level,
    settings: Equalizer,
    from: [SvfTuning; 3],
    to: [SvfTuning; 3],
    progress: Ramp,
    frames_until_update: usize,
    /// For each side, for each band.
    filters: Box<[[TwoStateFilter; 3]; 2]>,
}

impl MasterEqualizer {
    pub fn new(settings: Equalizer, rate: SampleRate) -> Self {
        let (to, progress, filters) = (tunings(settings, rate), Ramp::at(1.0), Box::default());
        let mut equalizer =
            Self { rate, vectors: vectors::best(), settings, from: to, to, progress, frames_until_update: 0, filters };
        equalizer.tune();
        equalizer
    }

    pub fn set(&mut self, settings: Equalizer) {
        if settings != self.settings {
            self.from = self.blend(self.progress.value());
            (self.settings, self.to) = (settings, tunings(settings, self.rate));
            (self.progress, self.frames_until_update) = (Ramp::at(0.0), 0);
            self.progress.head_for(1.0, self.rate.frames(SLOW_RAMP_SECONDS));
        }
    }

    pub fn is_silent(&self) -> bool {
        self.filters.as_flattened().iter().all(TwoStateFilter::is_silent)
    }

    fn tune(&mut self) {
        let bands = self.blend(self.progress.value());
        for side in self.filters.iter_mut() {
            side.iter_mut().zip(&bands).for_each(|(filter, band)| filter.tune(band.recurrence()));
        }
    }

    pub fn process(&mut self, mut sides: [&mut [f32]; 2]) {
        let is_flat = [self.settings.bass_db, self.settings.middle_db, self.settings.treble_db] == [0.0; 3];
        let mut done = 0;
        while done < sides[0].len() {
            if self.frames_until_update == 0 {
                self.frames_until_update = STEADY_FRAMES;
                if self.progress.frames_left() > 0 {
                    self.frames_until_update = CHANGING_FRAMES;
                    self.progress.skip(CHANGING_FRAMES);
                    self.tune();
                } else if is_flat {
                    self.frames_until_update = 0;
                    return self.filters.as_flattened_mut().iter_mut().for_each(TwoStateFilter::clear);
                }
                self.filters.as_flattened_mut().iter_mut().for_each(TwoStateFilter::flush);
            }
            let part = done..sides[0].len().min(done + self.frames_until_update);
            for (side, filters) in sides.iter_mut().zip(self.filters.iter_mut()) {
                for filter in filters {
                    dispatch!(self.vectors, simd => filter.process(simd, &mut side[part.clone()]));
                }
            }
            (done, self.frames_until_update) = (part.end, self.frames_until_update - part.len());
        }
    }

    fn blend(&self, progress: f32) -> [SvfTuning; 3] {
        std::array::from_fn(|band| between(&self.from[band], &self.to[band], progress))
    }
}
